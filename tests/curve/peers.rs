//! Agreement with the `p256` and `k256` crates.

use crate::common::rng::{random_bytes, seeded};

/// Everything that one program prints, when only its imports name the library.
macro_rules! transcript {
    ($($library:ident)::+) => {{
        use $($library)::+::ecdh::diffie_hellman;
        use $($library)::+::ecdsa::signature::{RandomizedSigner, Signer, Verifier};
        use $($library)::+::ecdsa::{DerSignature, Signature, SigningKey, VerifyingKey};
        use $($library)::+::elliptic_curve::group::{Curve, Group, GroupEncoding};
        use $($library)::+::elliptic_curve::ops::{LinearCombination, Reduce, ReduceNonZero};
        use $($library)::+::elliptic_curve::{PrimeField, scalar::IsHigh, sec1::ToSec1Point};
        use $($library)::+::pkcs8::{DecodePrivateKey, EncodePrivateKey, EncodePublicKey};
        use $($library)::+::{AffinePoint, FieldBytes, ProjectivePoint, PublicKey, Scalar, Sec1Point, SecretKey, U256};

        let mut rng = seeded(8);
        let mut lines: Vec<Vec<u8>> = Vec::new();
        let constants = [Scalar::TWO_INV, Scalar::ROOT_OF_UNITY, Scalar::ROOT_OF_UNITY_INV, Scalar::DELTA];
        lines.extend(constants.map(|constant| constant.to_bytes().to_vec()));
        lines.push(Scalar::reduce(&U256::MAX).to_bytes().to_vec());
        lines.push(Scalar::reduce_nonzero(&U256::MAX).to_bytes().to_vec());
        lines.push(ProjectivePoint::IDENTITY.to_bytes().to_vec());
        assert_eq!(AffinePoint::from_bytes(&Default::default()).unwrap(), AffinePoint::IDENTITY);

        for length in 0..8 {
            let [ours, theirs] = [(); 2].map(|()| SecretKey::from_slice(&random_bytes(&mut rng, 32)).unwrap());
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

            let a = Scalar::reduce(&FieldBytes::try_from(&random_bytes(&mut rng, 32)[..]).unwrap());
            let b = (a.square() - Scalar::from(7_u64) * a.invert().unwrap()).shr_vartime(9 * length as u32);
            lines.extend([(-b).to_repr().to_vec(), vec![a.is_high().unwrap_u8(), b.is_odd().unwrap_u8()]]);
            let p = peer.to_projective() * a - AffinePoint::GENERATOR;
            let points = [p, Group::double(&p), p - p, ProjectivePoint::lincomb(&[(p, a), (ProjectivePoint::GENERATOR, b)])];
            let mut affine = [AffinePoint::IDENTITY; 4];
            ProjectivePoint::batch_normalize(&points, &mut affine);
            lines.extend(affine.map(|point| point.to_sec1_point(false).as_bytes().to_vec()));
            assert_eq!(ProjectivePoint::from_bytes(&p.to_bytes()).unwrap(), p);
            lines.push(p.to_bytes().to_vec());
        }
        lines
    }};
}

fn assert_same(ours: Vec<Vec<u8>>, theirs: Vec<Vec<u8>>) {
    assert_eq!(ours.len(), theirs.len());
    for (index, (ours, theirs)) in ours.iter().zip(&theirs).enumerate() {
        assert_eq!(ours, theirs, "line {index}");
    }
}

#[test]
fn a_program_for_the_p256_crate_prints_the_same_bytes() {
    assert_same(transcript!(twinlane::curve::p256), transcript!(p256));
}

#[test]
fn a_program_for_the_k256_crate_prints_the_same_bytes() {
    assert_same(transcript!(twinlane::curve::secp256k1), transcript!(k256));
}
