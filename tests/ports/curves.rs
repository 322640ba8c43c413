//! Agreement with the `p256`, `p521` and `k256` crates.

use super::{assert_same, json};
use crate::common::rng::{random_bytes, seeded};

/// Everything that one program prints, when only its imports name the library.
macro_rules! transcript {
    ($($library:ident)::+, $integer:ident) => {{
        use $($library)::+::elliptic_curve::bigint::$integer;
        use $($library)::+::ecdh::diffie_hellman;
        use $($library)::+::ecdsa::signature::{RandomizedSigner, Signer, Verifier};
        use $($library)::+::ecdsa::{DerSignature, Signature, SigningKey, VerifyingKey};
        use $($library)::+::elliptic_curve::group::{Curve, Group, GroupEncoding};
        use $($library)::+::elliptic_curve::ops::{LinearCombination, Reduce};
        use $($library)::+::elliptic_curve::{PrimeField, scalar::IsHigh, sec1::ToSec1Point};
        use $($library)::+::pkcs8::{DecodePrivateKey, EncodePrivateKey, EncodePublicKey};
        use $($library)::+::{AffinePoint, FieldBytes, ProjectivePoint, PublicKey, Scalar, Sec1Point, SecretKey};

        let mut rng = seeded(8);
        let mut lines: Vec<Vec<u8>> = Vec::new();
        let constants = [Scalar::TWO_INV, Scalar::ROOT_OF_UNITY, Scalar::ROOT_OF_UNITY_INV, Scalar::DELTA];
        lines.extend(constants.map(|constant| constant.to_bytes().to_vec()));
        lines.push(Scalar::reduce(&$integer::MAX).to_bytes().to_vec());
        lines.push(ProjectivePoint::IDENTITY.to_bytes().to_vec());
        assert_eq!(AffinePoint::from_bytes(&Default::default()).unwrap(), AffinePoint::IDENTITY);

        for length in 0..8 {
            let [ours, theirs] = [(); 2].map(|()| SecretKey::from_slice(&[&[1][..], &random_bytes(&mut rng, size_of::<FieldBytes>() - 1)].concat()).unwrap());
            let peer = PublicKey::from_sec1_bytes(theirs.public_key().to_sec1_point(true).as_bytes()).unwrap();
            lines.push(diffie_hellman(ours.to_nonzero_scalar(), peer.as_affine()).raw_secret_bytes().to_vec());
            lines.push(Sec1Point::from(*peer.as_affine()).as_bytes().to_vec());
            lines.push(peer.to_sec1_bytes().to_vec());
            lines.push(peer.to_public_key_der().unwrap().into_vec());
            lines.push(ours.to_sec1_der().unwrap().to_vec());
            let pkcs8 = ours.to_pkcs8_der().unwrap();
            lines.push(pkcs8.as_bytes().to_vec());

            let (key, message) = (SigningKey::from_pkcs8_der(pkcs8.as_bytes()).unwrap(), random_bytes(&mut rng, 20 * length));
            let signature: Signature = key.sign(&message);
            let hedged: DerSignature = key.sign_with_rng(&mut rng, &message);
            assert!(key.verifying_key().verify(&message, &hedged).is_ok());
            assert!(key.verifying_key().verify(b"another message", &signature).is_err());
            let (recoverable, id) = key.sign_recoverable(&message);
            assert_eq!(VerifyingKey::recover_from_msg(&message, &recoverable, id).unwrap(), *key.verifying_key());
            lines.extend([signature.to_vec(), hedged.as_bytes().to_vec(), vec![id.to_byte()]]);

            let a = Scalar::reduce(&FieldBytes::from_fn(|index| if index < size_of::<FieldBytes>() - 32 { 1 } else { random_bytes(&mut rng, 1)[0] }));
            let b = a.square() - Scalar::from(7_u64) * a.invert().unwrap();
            lines.extend([(-b).to_repr().to_vec(), vec![a.is_high().unwrap_u8(), b.is_odd().unwrap_u8()]]);
            let p = peer.to_projective() * a - AffinePoint::GENERATOR;
            let points = [p, Group::double(&p), p - p, ProjectivePoint::lincomb(&[(p, a), (ProjectivePoint::GENERATOR, b)])];
            let mut affine = [AffinePoint::IDENTITY; 4];
            ProjectivePoint::batch_normalize(&points, &mut affine);
            lines.extend(affine.map(|point| point.to_sec1_point(false).as_bytes().to_vec()));
            assert_eq!(ProjectivePoint::from_bytes(&p.to_bytes()).unwrap(), p);
            lines.push(p.to_bytes().to_vec());
            lines.extend([json!(a), json!(affine[0]), json!(peer), json!(signature), json!(*key.verifying_key())]);
        }

        use $($library)::+::{ecdh::EphemeralSecret, elliptic_curve::Generate};
        let (key, [ours, theirs]) = (SigningKey::generate(), [EphemeralSecret::generate(), EphemeralSecret::generate()]);
        assert_ne!(key, SigningKey::generate());
        let shared = [ours.diffie_hellman(&theirs.public_key()), theirs.diffie_hellman(&ours.public_key())];
        assert_eq!(shared[0].raw_secret_bytes(), shared[1].raw_secret_bytes());
        lines
    }};
}

/// What only `k256` has.
macro_rules! bitcoin_transcript {
    ($($library:ident)::+) => {{
        use $($library)::+::elliptic_curve::ops::{Reduce, ReduceNonZero};
        use $($library)::+::elliptic_curve::{Generate, bigint::U512};
        use $($library)::+::schnorr::signature::{RandomizedSigner, Signer, Verifier, hazmat::PrehashSigner};
        use $($library)::+::schnorr::{Signature, SigningKey, VerifyingKey};
        use $($library)::+::{Scalar, WideBytes};

        let (mut rng, mut lines) = (seeded(9), Vec::new());
        for bytes in [vec![0; 64], vec![0xff; 64], random_bytes(&mut rng, 64)] {
            let (wide, integer) = (WideBytes::try_from(&bytes[..]).unwrap(), U512::from_be_slice(&bytes));
            let scalars = [Scalar::reduce(&wide), Scalar::reduce(&integer).negate(), Scalar::reduce_nonzero(&wide), Scalar::reduce_nonzero(&integer)];
            lines.extend(scalars.map(|scalar| scalar.to_bytes().to_vec()));
        }
        for length in 0..12 {
            let (key, message) = (SigningKey::from_slice(&random_bytes(&mut rng, 32)).unwrap(), random_bytes(&mut rng, 13 * length));
            let public = VerifyingKey::from_bytes(&key.verifying_key().to_bytes()).unwrap();
            let signatures = [key.sign(&message), key.sign_with_rng(&mut rng, &message), key.sign_prehash(&message).unwrap()];
            let verdicts = signatures.map(|signature| public.verify(&message, &Signature::try_from(&signature.to_bytes()[..]).unwrap()));
            lines.extend(signatures.map(|signature| signature.to_bytes().to_vec()));
            lines.extend([key.to_bytes().to_vec(), json!(key), json!(public), verdicts.map(|verdict| verdict.is_ok().into()).into()]);
        }
        assert_ne!(SigningKey::generate().to_bytes(), SigningKey::generate().to_bytes());
        lines
    }};
}

#[test]
fn a_program_for_the_p256_crate_prints_the_same_bytes() {
    assert_same(transcript!(twinlane::curve::p256, U256), transcript!(p256, U256));
}

#[test]
fn a_program_for_the_p521_crate_prints_the_same_bytes() {
    assert_same(transcript!(twinlane::curve::p521, U576), transcript!(p521, U576));
}

#[test]
fn a_program_for_the_k256_crate_prints_the_same_bytes() {
    assert_same(transcript!(twinlane::curve::secp256k1, U256), transcript!(k256, U256));
}

#[test]
fn schnorr_signatures_and_wide_scalars_are_the_k256_crates() {
    assert_same(bitcoin_transcript!(twinlane::curve::secp256k1), bitcoin_transcript!(k256));
}

#[test]
fn scalars_multiply_as_the_p256_crates_do() {
    macro_rules! product {
        ($scalar:ty) => {
            <$scalar>::from(u128::MAX).square().multiply(&<$scalar>::from(u64::MAX)).to_bytes()
        };
    }
    assert_eq!(product!(twinlane::curve::p256::Scalar), product!(p256::Scalar));
}

/// The `p521` crate lacks these.
#[test]
fn scalars_shift_and_reduce_as_the_p256_and_k256_crates_do() {
    use p256::elliptic_curve::ops::ReduceNonZero;
    macro_rules! results {
        ($scalar:ty) => {
            [0, 9, 63, 200].map(|bits| (-<$scalar>::reduce_nonzero(&p256::U256::MAX)).shr_vartime(bits).to_bytes())
        };
    }
    assert_eq!(results!(twinlane::curve::p256::Scalar), results!(p256::Scalar));
    assert_eq!(results!(twinlane::curve::secp256k1::Scalar), results!(k256::Scalar));
}
