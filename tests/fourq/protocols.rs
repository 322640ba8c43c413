//! Key agreement and SchnorrQ.

use crate::common::rng::{Failing, Stuck, seeded};
use crate::fourq::model::{Model, N, SMALL_ORDER, from_bytes, to_bytes};
use num_bigint::BigInt;
use num_integer::Integer;
use sha2::digest::consts::U64;
use sha2::digest::{FixedOutput, HashMarker, Output, OutputSizeUser, Update};
use sha2::{Digest, Sha512};
use twinlane::fourq::Error;
use twinlane::fourq::ecdh::{PublicKey, SecretKey};
use twinlane::fourq::schnorrq::{self, Signature};
use twinlane::fourq::signature::{Keypair, MultipartSigner, MultipartVerifier, Signer, Verifier};

type SigningKey = schnorrq::SigningKey;
type VerifyingKey = schnorrq::VerifyingKey;

/// SHA-512 backwards.
#[derive(Clone, Default)]
struct OtherHash(Sha512);

impl HashMarker for OtherHash {}

impl OutputSizeUser for OtherHash {
    type OutputSize = U64;
}

impl Update for OtherHash {
    fn update(&mut self, data: &[u8]) {
        Update::update(&mut self.0, data);
    }
}

impl FixedOutput for OtherHash {
    fn finalize_into(self, out: &mut Output<Self>) {
        *out = self.0.finalize();
        out.reverse();
    }
}

#[test]
fn all_392_keys_of_small_order_are_refused() {
    for point in SMALL_ORDER.iter() {
        let (compressed, uncompressed) = (point.compressed(), point.uncompressed());
        assert_eq!(PublicKey::from_slice(&compressed), Err(Error::SmallOrder));
        assert_eq!(PublicKey::from_slice(&uncompressed), Err(Error::SmallOrder));
        assert_eq!(VerifyingKey::from_bytes(&compressed), Err(Error::SmallOrder));
    }
}

#[test]
fn a_key_of_mixed_order_agrees_like_its_prime_part_and_cannot_verify() {
    let secret = SecretKey::from_bytes(&[7; 32]).unwrap();
    let expected = Model::generator().times(&(from_bytes(&[7; 32]) * 392)).uncompressed();
    for small in SMALL_ORDER.iter().skip(1).step_by(29) {
        let mixed = Model::generator().plus(small).compressed();
        assert_eq!(secret.diffie_hellman(&PublicKey::from_slice(&mixed).unwrap()).as_bytes()[..], expected[32..]);
        assert_eq!(VerifyingKey::from_bytes(&mixed), Err(Error::NotInSubgroup));
    }
}

#[test]
fn a_derived_public_key_works_like_a_decoded_one() {
    let mut rng = seeded(20);
    let [alice, bob] = [(); 2].map(|()| SecretKey::generate(&mut rng).unwrap());
    let decoded = PublicKey::from_slice(&alice.public_key().to_bytes()).unwrap();
    assert_eq!(decoded, alice.public_key());
    assert_ne!(decoded, bob.public_key());
    assert_eq!(alice.diffie_hellman(&bob.public_key()).as_bytes(), bob.diffie_hellman(&decoded).as_bytes());
    assert_eq!(SecretKey::from_bytes(alice.as_bytes()).unwrap().public_key(), decoded);
}

#[test]
fn secrets_are_reduced_and_multiples_of_the_order_are_refused() {
    let largest = u32::try_from((BigInt::from(1) << 256) / &*N).unwrap();
    for multiple in (0..largest).step_by(97).chain([1, largest]).map(|factor| factor * &*N) {
        assert_eq!(SecretKey::from_bytes(&to_bytes(&multiple)).err(), Some(Error::ZeroSecret));
        let public = |secret: BigInt| SecretKey::from_bytes(&to_bytes(&secret)).unwrap().public_key().to_bytes();
        assert_eq!(public(&multiple + 1), Model::generator().compressed());
        if multiple > BigInt::ZERO {
            assert_eq!(public(&multiple - 1), Model::generator().negated().compressed());
        }
    }
}

#[test]
fn a_broken_random_source_gives_an_error_and_no_key() {
    for byte in [0, 0x5a, 0xff] {
        assert_eq!(SecretKey::generate(&mut Stuck(byte)).err(), Some(Error::RandomSource));
        assert_eq!(SigningKey::generate(&mut Stuck(byte)).err(), Some(Error::RandomSource));
    }
    assert_eq!(SecretKey::generate(&mut Failing).err(), Some(Error::RandomSource));
    assert_eq!(SigningKey::generate(&mut Failing).err(), Some(Error::RandomSource));
}

#[test]
fn debug_prints_no_secret() {
    let (secret, signer) = (SecretKey::from_bytes(&[0xab; 32]).unwrap(), SigningKey::from_bytes(&[0xab; 32]));
    let shared = secret.diffie_hellman(&secret.public_key());
    let public = hex::encode(signer.verifying_key().to_bytes());
    assert_eq!(format!("{secret:?} {shared:?}"), "SecretKey { .. } SharedSecret { .. }");
    assert_eq!(format!("{signer:?}"), format!("SigningKey {{ public: VerifyingKey({public}), .. }}"));
}

#[test]
fn another_hash_signs_as_the_specification_says() {
    let (secret, message) = ([3; 32], b"a message");
    let low = |parts: &[&[u8]]| from_bytes(&OtherHash::digest(parts.concat())[..32]);
    let (a, nonce) = (low(&[&secret]), low(&[&OtherHash::digest(secret)[32..], message]));
    let [public, r] = [&a, &nonce].map(|k| Model::generator().times(k).compressed());
    let s = (nonce - a * low(&[&r, &public, message])).mod_floor(&N);

    let key = schnorrq::SigningKey::<OtherHash>::from_bytes(&secret);
    let signature = key.sign(message);
    assert_eq!(key.verifying_key().to_bytes(), public);
    assert_eq!(signature.to_bytes()[..], [r, to_bytes(&s)].concat());
    assert!(key.verifying_key().verify(message, &signature).is_ok());
    assert!(VerifyingKey::from_bytes(&public).unwrap().verify(message, &signature).is_err());
}

#[test]
fn a_message_in_parts_is_the_same_message() {
    let key = SigningKey::generate(&mut seeded(21)).unwrap();
    let signature = key.multipart_sign(&[b"one", b"", b" two"]);
    assert_eq!(signature, SigningKey::from_bytes(key.as_bytes()).sign(b"one two"));
    assert!(key.verifying_key().multipart_verify(&[b"one ", b"two"], &signature).is_ok());
    assert!(key.verifying_key().multipart_verify(&[b"one ", b"too"], &signature).is_err());
}

#[test]
fn no_changed_byte_of_a_signature_verifies() {
    let key = SigningKey::from_bytes(&[5; 32]);
    for index in 0..64 {
        let mut bytes = key.sign(b"").to_bytes();
        bytes[index] ^= 1 << (index % 8);
        assert!(!Signature::from_bytes(&bytes).is_ok_and(|changed| key.verifying_key().verify(b"", &changed).is_ok()));
    }
}

#[test]
fn second_spellings_of_a_signature_are_refused() {
    let valid = SigningKey::from_bytes(&[6; 32]).sign(b"").to_bytes();
    let with = |r: &[u8], s: &BigInt| Signature::try_from(&[r, &to_bytes(s)].concat()[..]);
    let (r, s) = (&valid[..32], from_bytes(&valid[32..]));
    for out_of_range in [&s + &*N, N.clone(), &*N + 1, (BigInt::from(1) << 256) - 1] {
        assert_eq!(with(r, &out_of_range), Err(Error::ScalarOutOfRange));
    }
    assert_eq!(with(&to_bytes(&(from_bytes(r) + (BigInt::from(1) << 127))), &s), Err(Error::NonCanonical));
    assert!(with(r, &(&*N - 1)).is_ok());
}

#[test]
fn every_wrong_length_is_refused() {
    for found in 0..130 {
        let (bytes, error) = (vec![0; found], Some(Error::Length { found }));
        assert_eq!(Signature::try_from(&bytes[..]).err() == error, found != 64);
        assert_eq!(VerifyingKey::try_from(&bytes[..]).err() == error, found != 32);
        assert_eq!(PublicKey::from_slice(&bytes).err() == error, found != 32 && found != 64);
    }
}

#[cfg(feature = "alloc")]
#[test]
fn a_failed_verification_names_its_cause() {
    let key = SigningKey::from_bytes(&[8; 32]);
    let error = key.verifying_key().verify(b"other", &key.sign(b"message")).unwrap_err();
    assert_eq!(std::error::Error::source(&error).unwrap().downcast_ref(), Some(&Error::BadSignature));
}
