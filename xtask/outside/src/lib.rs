//! Signing and verifying in each family, with neither `std` nor an allocator. Each function panics on a wrong answer.

#![no_std]

mod answers;

use core::hint::black_box;
use twinlane::encoding::FromKeyFile;
use twinlane::fourq::schnorrq;
use twinlane::pairing::bls12_381 as bls;
use twinlane::rsa::signature::{Signer, Verifier};
use twinlane::rsa::{pkcs1v15, sha2::Sha256};

/// A private key of 2048 bits, as a file.
pub const RSA_KEY: &[u8] = answers::RSA.secret;

/// Hides the answer from the optimiser, and leaves out the half that is not needed, which would add to a program's size.
macro_rules! given {
    ($answer:path, $key:ident) => {{
        const PARTS: (&[u8], &[u8], &[u8]) = ($answer.$key, $answer.message, $answer.signature);
        black_box(PARTS)
    }};
}

fn accepts_only(message: &[u8], verify: impl Fn(&[u8]) -> bool) {
    assert!(verify(message) && !verify(b"another message"));
}

pub fn rsa_sign() {
    let (secret, message, signature) = given!(answers::RSA, secret);
    let key = pkcs1v15::SigningKey::<Sha256>::new(FromKeyFile::from_key_file(secret).unwrap());
    assert!(key.sign(message).as_ref() == signature);
}

pub fn rsa_verify() {
    let (public, message, signature) = given!(answers::RSA, public);
    let key = pkcs1v15::VerifyingKey::<Sha256>::new(FromKeyFile::from_key_file(public).unwrap());
    accepts_only(message, |message| key.verify(message, &signature.try_into().unwrap()).is_ok());
}

macro_rules! ecdsa {
    ($curve:ident, $answer:path, $sign:ident, $verify:ident) => {
        pub fn $sign() {
            use twinlane::curve::$curve::ecdsa::{Signature, SigningKey};
            let (secret, message, signature) = given!($answer, secret);
            let ours: Signature = SigningKey::from_slice(secret).unwrap().sign(message);
            assert!(ours.to_bytes()[..] == *signature);
        }

        pub fn $verify() {
            use twinlane::curve::$curve::ecdsa::{Signature, VerifyingKey};
            let (public, message, signature) = given!($answer, public);
            let (key, signature) =
                (VerifyingKey::from_sec1_bytes(public).unwrap(), Signature::from_slice(signature).unwrap());
            accepts_only(message, |message| key.verify(message, &signature).is_ok());
        }
    };
}

ecdsa!(p256, answers::P256, p256_sign, p256_verify);
#[cfg(feature = "more-curves")]
ecdsa!(p384, answers::P384, p384_sign, p384_verify);
#[cfg(feature = "more-curves")]
ecdsa!(secp256k1, answers::SECP256K1, secp256k1_sign, secp256k1_verify);

pub fn fourq_sign() {
    let (secret, message, signature) = given!(answers::FOURQ, secret);
    let key: schnorrq::SigningKey = schnorrq::SigningKey::from_bytes(secret.try_into().unwrap());
    assert!(key.sign(message).to_bytes() == *signature);
}

pub fn fourq_verify() {
    let (public, message, signature) = given!(answers::FOURQ, public);
    let key: schnorrq::VerifyingKey = public.try_into().unwrap();
    accepts_only(message, |message| key.verify(message, &signature.try_into().unwrap()).is_ok());
}

pub fn bls_sign() {
    let (secret, message, signature) = given!(answers::BLS, secret);
    assert!(AsRef::<[u8]>::as_ref(&bls::SecretKey::from_bytes(secret).unwrap().sign(message).to_bytes()) == signature);
}

/// This one takes pairings.
pub fn bls_verify() {
    let (public, message, signature) = given!(answers::BLS, public);
    let (key, signature) =
        (bls::PublicKey::from_bytes(public).unwrap(), bls::Signature::from_bytes(signature).unwrap());
    accepts_only(message, |message| key.verify(message, &signature).is_ok());
}

/// RFC 8032's second test.
pub fn ed25519_verify() {
    use twinlane::curve::ed25519::{Signature, VerifyingKey};

    let key = hex_literal::hex!("3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c");
    let signature = Signature::from_components(
        hex_literal::hex!("92a009a9f0d4cab8720e820b5f642540a2b27b5416503f8fb3762223ebdb69da"),
        hex_literal::hex!("085ac1e43e15996e458f3613d0f11d8c387b2eaeb4302aeeb00d291612bb0c00"),
    );
    let verdict =
        VerifyingKey::from_bytes(&black_box(key)).and_then(|key| key.verify_strict(&[0x72], black_box(&signature)));
    assert!(verdict.is_ok());
}
