//! What version 0.1.0 wrote must open for ever. Add files for a later version, and never change these.

use sha2::Sha256;
use twinlane::encoding::FromKeyFile;
use twinlane::rsa::pkcs1::{EncodeRsaPrivateKey, EncodeRsaPublicKey};
use twinlane::rsa::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding::LF};
use twinlane::rsa::signature::{Keypair, Signer, Verifier};
use twinlane::rsa::{PrivateKey, PublicKey, Signature, oaep::Oaep, pkcs1v15, pss};

const MESSAGE: &[u8] = b"twinlane 0.1.0";

macro_rules! released {
    ($name:literal) => {
        &include_bytes!(concat!("../data/rsa/0.1.0/", $name))[..]
    };
}

fn key() -> PrivateKey {
    PrivateKey::from_key_file(released!("test-only-private.pkcs8.pem")).unwrap()
}

#[test]
fn keys_still_open_and_are_written_the_same() {
    let key = key();
    let private: [(&[u8], Vec<u8>); 4] = [
        (released!("test-only-private.pkcs8.pem"), key.to_pkcs8_pem(LF).unwrap().as_bytes().into()),
        (released!("test-only-private.pkcs8.der"), key.to_pkcs8_der().unwrap().as_bytes().into()),
        (released!("test-only-private.pkcs1.pem"), key.to_pkcs1_pem(LF).unwrap().as_bytes().into()),
        (released!("test-only-private.pkcs1.der"), key.to_pkcs1_der().unwrap().as_bytes().into()),
    ];
    for (file, written) in private {
        assert_eq!(file, written);
        assert_eq!(PrivateKey::from_key_file(file).unwrap().public_key(), key.public_key());
    }
    let key = key.public_key();
    let public: [(&[u8], Vec<u8>); 4] = [
        (released!("public.spki.pem"), key.to_public_key_pem(LF).unwrap().into()),
        (released!("public.spki.der"), key.to_public_key_der().unwrap().into_vec()),
        (released!("public.pkcs1.pem"), key.to_pkcs1_pem(LF).unwrap().into()),
        (released!("public.pkcs1.der"), key.to_pkcs1_der().unwrap().into_vec()),
    ];
    for (file, written) in public {
        assert_eq!(file, written);
        assert_eq!(PublicKey::from_key_file(file).as_ref(), Ok(key));
    }
}

#[test]
fn signatures_and_ciphertexts_still_open() {
    let key = key();
    let [v15, pss] = [released!("pkcs1v15-sha256.sig"), released!("pss-sha256.sig")].map(Signature::try_from);
    let signer = pkcs1v15::SigningKey::<Sha256>::new(key.clone());
    assert_eq!(Ok(signer.sign(MESSAGE)), v15);
    signer.verifying_key().verify(MESSAGE, &v15.unwrap()).unwrap();
    pss::VerifyingKey::<Sha256>::new(key.public_key().clone()).verify(MESSAGE, &pss.unwrap()).unwrap();
    let mut message = [0; MESSAGE.len()];
    assert_eq!(Oaep::<Sha256>::new().decrypt(&key, released!("oaep-sha256.bin"), &mut message), Ok(MESSAGE.len()));
    assert_eq!(message, MESSAGE);
}
