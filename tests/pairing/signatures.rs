//! BLS signatures.

use crate::common::rng::{Failing, Stuck, seeded};
use crate::pairing::support::{Scalar, bytes, constants, integer, is_bn, items, parse, reference, text};
use ff::PrimeField;
use group::{Curve, CurveAffine, GroupEncoding};
use twinlane::pairing::bls::{ProofOfPossession, ProvenKey, PublicKey, SecretKey, Signature, verify_batch};
use twinlane::pairing::{Affine, Error, G1, G2, PairingCurve, Projective, Subgroup};

const INVALID: Result<(), Error> = Err(Error::InvalidSignature);

fn key<G: Subgroup>(seed: u64) -> SecretKey<G> {
    SecretKey::generate(&mut seeded(seed)).unwrap()
}

fn from_scalar<G: Subgroup>(scalar: Scalar<G>) -> Result<SecretKey<G>, Error> {
    SecretKey::from_bytes(scalar.to_repr().as_ref())
}

fn check_recorded<G: Subgroup>(key: &SecretKey<G>, message: &[u8], recorded: &serde_json::Value) -> Signature<G> {
    let [secret, public, signature, proof] =
        ["secret", "public", "signature", "proof"].map(|name| bytes(&recorded[name]));
    assert_eq!(key.to_bytes().as_ref(), secret);
    let key = SecretKey::<G>::from_bytes(&secret).unwrap();
    assert_eq!(key.public_key().to_bytes().as_ref(), public);
    assert_eq!(key.sign(message).to_bytes().as_ref(), signature);
    assert_eq!(key.prove_possession().to_bytes().as_ref(), proof);
    let signature = Signature::from_bytes(&signature).unwrap();
    assert_eq!(PublicKey::from_bytes(&public).unwrap().verify(message, &signature), Ok(()));
    signature
}

pub fn keys_and_signatures_equal_the_recorded_ones<C: PairingCurve>() {
    if is_bn::<G1<C>>() {
        let seed: Vec<u8> = (0..32).collect();
        check_recorded(&SecretKey::<G1<C>>::from_seed(&seed, &[]).unwrap(), b"abc", reference::<G1<C>>());
        check_recorded(&SecretKey::<G2<C>>::from_seed(&seed, &[]).unwrap(), b"abc", reference::<G2<C>>());
    } else {
        let recorded = parse(include_str!("../data/pairing/ietf_bls.json"));
        let signatures = items(&recorded["signers"]).iter().map(|signer| {
            let key = SecretKey::<G2<C>>::from_seed(&bytes(&signer["seed"]), text(&signer["info"]).as_bytes()).unwrap();
            check_recorded(&key, text(&recorded["message"]).as_bytes(), signer)
        });
        let aggregate = Signature::aggregate(&signatures.collect::<Vec<_>>()).unwrap();
        assert_eq!(aggregate.to_bytes().as_ref(), bytes(&recorded["aggregate"]));
    }
}

#[cfg(all(feature = "bls12_381", feature = "alloc"))]
#[test]
fn the_basic_scheme_gives_the_recorded_bytes_and_refuses_a_repeated_message() {
    let recorded = parse(include_str!("../data/pairing/ietf_bls_basic.json"));
    let mut signed = Vec::new();
    for signer in items(&recorded["signers"]) {
        let key =
            SecretKey::<G2<twinlane::pairing::bls12_381::Bls12381>>::from_bytes(&bytes(&signer["secret"])).unwrap();
        let (public, message) = (key.public_key(), text(&signer["message"]).as_bytes());
        let signature = key.sign_basic(message);
        assert_eq!(signature.to_bytes().as_ref(), bytes(&signer["signature"]));
        assert_eq!([public.verify_basic(message, &signature), public.verify(message, &signature)], [Ok(()), INVALID]);
        signed.push((public, message));
    }
    let aggregate = Signature::from_bytes(&bytes(&recorded["aggregate"])).unwrap();
    let verdicts = [&signed, &signed[1..], &[signed[0]; 2], &[]].map(|signed| aggregate.verify_aggregate_basic(signed));
    assert_eq!(verdicts, [Ok(()), INVALID, Err(Error::RepeatedMessage), Err(Error::EmptyList)]);
}

pub fn a_signature_verifies_only_for_its_key_and_message<G: Subgroup>() {
    use signature::{Keypair, Signer, Verifier};
    let (secret, other) = (key::<G>(1), key::<G>(2).public_key());
    let (public, signature) = (secret.verifying_key(), secret.try_sign(b"").unwrap());
    Verifier::verify(&public, b"", &signature).unwrap();
    Verifier::verify(&public, b"\0", &signature).unwrap_err();
    assert_eq!(other.verify(b"", &signature), INVALID);
    for point in [-signature.to_point(), Affine::identity()] {
        assert_eq!(public.verify(b"", &Signature::from_point(point)), INVALID);
    }
}

pub fn aggregates_verify_only_for_their_signers_and_messages<G: Subgroup>() {
    let signers = [1, 2, 3].map(key::<G>);
    let keys = signers.each_ref().map(SecretKey::proven_key);
    let same = Signature::aggregate(&signers.each_ref().map(|signer| signer.sign(b"same"))).unwrap();
    assert_eq!(same.verify_same_message(&keys, b"same"), Ok(()));
    assert_eq!(same.verify_same_message(&keys[1..], b"same"), INVALID);
    assert_eq!(same.verify_same_message(&keys, b"other"), INVALID);

    let messages: [&[u8]; 3] = [b"repeated", b"repeated", b"single"];
    let aggregate = Signature::aggregate(&[0, 1, 2].map(|index| signers[index].sign(messages[index]))).unwrap();
    let signed = [0, 1, 2].map(|index| (keys[index], messages[index]));
    assert_eq!(aggregate.verify_aggregate(&signed), Ok(()));
    assert_eq!(aggregate.verify_aggregate(&signed[1..]), INVALID);
    assert_eq!(aggregate.verify_aggregate(&[0, 1, 2].map(|index| (keys[index], messages[2 - index]))), INVALID);
}

pub fn zero_keys_and_empty_lists_are_refused<G: Subgroup>() {
    let order = integer(&constants::<G>()["r"]).to_bytes_be();
    assert_eq!(from_scalar::<G>(0.into()).err(), Some(Error::ZeroKey));
    assert_eq!(SecretKey::<G>::from_bytes(&order).err(), Some(Error::NotCanonical));
    assert_eq!(SecretKey::<G>::from_bytes(&[1]).err(), Some(Error::WrongLength { expected: order.len(), found: 1 }));
    assert_eq!(PublicKey::<G>::from_bytes(Affine::<G::Partner>::identity().to_bytes().as_ref()), Err(Error::ZeroKey));

    let signers = [Scalar::<G>::from(5), -Scalar::<G>::from(5)].map(|scalar| from_scalar::<G>(scalar).unwrap());
    let keys = signers.each_ref().map(SecretKey::proven_key);
    let identity = Signature::aggregate(&signers.each_ref().map(|signer| signer.sign(b"message"))).unwrap();
    assert_eq!(Signature::from_bytes(identity.to_bytes().as_ref()), Ok(Signature::<G>::from_point(Affine::identity())));
    assert_eq!(identity.verify_same_message(&keys, b"message"), Err(Error::ZeroKey));
    assert_eq!(identity.verify_aggregate(&keys.map(|key| (key, &b"message"[..]))), INVALID);

    assert_eq!(Signature::<G>::aggregate(&[]), Err(Error::EmptyList));
    assert_eq!(ProvenKey::<G>::aggregate(&[]), Err(Error::EmptyList));
    let empty = [identity.verify_same_message(&[], b""), identity.verify_aggregate(&[]), verify_batch::<G>(&[])];
    assert_eq!(empty, [Err(Error::EmptyList); 3]);
}

pub fn a_rogue_key_cannot_be_proven<G: Subgroup>() {
    let (honest, other) = (key::<G>(1), key::<G>(2));
    assert_eq!(honest.public_key().verify_possession(&honest.prove_possession()), Ok(honest.proven_key()));
    let difference = other.public_key().to_point().to_curve() - honest.public_key().to_point();
    let rogue = PublicKey::<G>::from_point(difference.to_affine()).unwrap();
    let forged =
        other.sign(b"message").verify_same_message(&[honest.proven_key(), rogue.assume_possession()], b"message");
    assert_eq!(forged, Ok(()), "the key is rogue");
    assert_eq!(rogue.verify_possession(&other.prove_possession()), Err(Error::InvalidSignature));

    let signed_key = honest.sign(honest.public_key().to_bytes().as_ref()).to_bytes();
    let proof = ProofOfPossession::from_bytes(signed_key.as_ref()).unwrap();
    assert_eq!(honest.public_key().verify_possession(&proof), Err(Error::InvalidSignature));
}

pub fn wrong_signatures_cannot_cancel_in_a_batch<G: Subgroup>() {
    let messages: [&[u8]; 3] = [b"one", b"two", b"two"];
    let batch = [0, 1, 2].map(|index| {
        let key = key::<G>(index as u64);
        (key.public_key(), messages[index], key.sign(messages[index]))
    });
    assert_eq!(verify_batch(&batch), Ok(()));
    let mut shifted = batch;
    for (item, shift) in shifted.iter_mut().zip([Projective::generator(), -Projective::<G>::generator()]) {
        item.2 = Signature::from_point((shift + item.2.to_point()).to_affine());
    }
    assert_eq!(verify_batch(&shifted), INVALID);
    assert_eq!(
        verify_batch(&[batch[0], (batch[1].0, batch[1].1, batch[2].2), (batch[2].0, batch[2].1, batch[1].2)]),
        INVALID
    );
}

#[cfg(feature = "alt_bn128")]
#[test]
fn a_batch_is_checked_beyond_its_first_chunk() {
    let key = key::<G1<twinlane::pairing::alt_bn128::AltBn128>>(1);
    let mut batch = [(key.public_key(), &b"message"[..], key.sign(b"message")); 34];
    assert_eq!(verify_batch(&batch), Ok(()));
    batch[33].1 = b"another";
    assert_eq!(verify_batch(&batch), INVALID);
}

pub fn a_bad_random_source_or_seed_gives_no_key<G: Subgroup>() {
    for byte in [0, 0x55, 0xff] {
        assert_eq!(SecretKey::<G>::generate(&mut Stuck(byte)).err(), Some(Error::RandomSource));
    }
    assert_eq!(SecretKey::<G>::generate(&mut Failing).err(), Some(Error::RandomSource));
    assert_eq!(SecretKey::<G>::from_seed(&[1; 31], &[]).err(), Some(Error::ShortSeed));
}

pub fn debug_prints_no_secret<G: Subgroup>() {
    assert_eq!(format!("{:?}", key::<G>(1)), "SecretKey { .. }");
}
