//! Agreement with the `rsa` crate.

use super::{assert_same, json};
use crate::common::rng::seeded;

macro_rules! program {
    ($(#[$attribute:meta])* $name:ident, $($library:ident)::+) => {
        $(#[$attribute])*
        mod $name {
            use super::{json, seeded};
            use sha2::{Digest, Sha256};
            use std::collections::HashSet;
            use $($library)::+::pkcs1::EncodeRsaPublicKey;
            use $($library)::+::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
            use $($library)::+::signature::{Keypair, RandomizedSigner, SignatureEncoding, Signer, Verifier};
            use $($library)::+::traits::PublicKeyParts;
            use $($library)::+::{Oaep, Pkcs1v15Encrypt, Pkcs1v15Sign, Pss, RsaPrivateKey, RsaPublicKey, pkcs1v15, pss};

            const PEM: &str = include_str!("../data/keys/rsa.pem");
            const MESSAGE: &[u8] = b"message";

            pub fn transcript() -> Vec<Vec<u8>> {
                let (key, digest) = (RsaPrivateKey::from_pkcs8_pem(PEM).unwrap(), Sha256::digest(MESSAGE));
                let public = key.to_public_key();
                assert!(key == key.clone() && RsaPublicKey::from(&key) == public);
                assert_eq!(HashSet::from([public.clone(), RsaPublicKey::from(key.clone())]).len(), 1);

                let signer = pkcs1v15::SigningKey::<Sha256>::from_pkcs8_pem(PEM).unwrap();
                let spki = signer.verifying_key().to_public_key_der().unwrap();
                let verifier = pkcs1v15::VerifyingKey::<Sha256>::from_public_key_der(spki.as_bytes()).unwrap();
                let signature: pkcs1v15::Signature = signer.sign(MESSAGE);
                verifier.verify(MESSAGE, &pkcs1v15::Signature::try_from(&*signature.to_bytes()).unwrap()).unwrap();
                assert!(verifier == signer.verifying_key() && RsaPrivateKey::from(signer.clone()) == key);

                let bare = pkcs1v15::SigningKey::<Sha256>::new_unprefixed(key.clone()).sign(MESSAGE);
                pkcs1v15::VerifyingKey::<Sha256>::new_unprefixed(public.clone()).verify(MESSAGE, &bare).unwrap();
                assert!(verifier.verify(MESSAGE, &bare).is_err());
                let prefixed = key.sign(Pkcs1v15Sign::new::<Sha256>(), &digest).unwrap();
                public.verify(Pkcs1v15Sign::new::<Sha256>(), &digest, &prefixed).unwrap();
                vec![
                    signer.to_pkcs8_der().unwrap().as_bytes().to_vec(),
                    spki.into_vec(),
                    public.to_pkcs1_der().unwrap().into_vec(),
                    [&public.n_bytes()[..], &key.e_bytes(), &key.size().to_be_bytes()].concat(),
                    format!("{signature} {signature:x}").into_bytes(),
                    bare.to_vec(),
                    prefixed,
                    key.sign(Pkcs1v15Sign::new_unprefixed(), &[7; 36]).unwrap(),
                    key.pkcs1v15_sign::<Sha256>(MESSAGE).unwrap(),
                    json!(key),
                    json!(public),
                    json!(signature),
                    json!(verifier),
                ]
            }

            /// What each library draws differently, for the other to check.
            pub fn randomized() -> [Vec<u8>; 6] {
                let (key, rng) = (RsaPrivateKey::from_pkcs8_pem(PEM).unwrap(), &mut seeded(1));
                let public = key.to_public_key();
                [
                    pss::BlindedSigningKey::<Sha256>::new(key.clone()).sign_with_rng(rng, MESSAGE).to_vec(),
                    key.sign_with_rng(rng, Pss::<Sha256>::new_with_salt(20), &Sha256::digest(MESSAGE)).unwrap(),
                    key.pss_sign::<Sha256>(MESSAGE).unwrap(),
                    public.encrypt(rng, Oaep::<Sha256>::new(), MESSAGE).unwrap(),
                    public.oaep_encrypt::<Sha256>(MESSAGE).unwrap(),
                    public.encrypt(rng, Pkcs1v15Encrypt, MESSAGE).unwrap(),
                ]
            }

            pub fn check([first, second, third, oaep, other_oaep, legacy]: [Vec<u8>; 6]) {
                let key = RsaPrivateKey::from_pkcs8_pem(PEM).unwrap();
                let public = key.to_public_key();
                let verifier = pss::VerifyingKey::<Sha256>::new_with_salt_len(public.clone(), 32);
                verifier.verify(MESSAGE, &pss::Signature::try_from(&first[..]).unwrap()).unwrap();
                assert!(verifier.verify(MESSAGE, &pss::Signature::try_from(&second[..]).unwrap()).is_err());
                public.verify(Pss::<Sha256>::new_with_salt(20), &Sha256::digest(MESSAGE), &second).unwrap();
                public.pss_verify::<Sha256>(MESSAGE, &third).unwrap();
                assert!(public.pkcs1v15_verify::<Sha256>(MESSAGE, &third).is_err());
                assert_eq!(key.decrypt_blinded(&mut seeded(2), Oaep::<Sha256>::new(), &oaep).unwrap(), MESSAGE);
                assert_eq!(key.oaep_decrypt::<Sha256>(&other_oaep).unwrap(), MESSAGE);
                assert_eq!(key.decrypt(Pkcs1v15Encrypt, &legacy).unwrap(), MESSAGE);
            }
        }
    };
}

program!(ours, twinlane::rsa);
program!(
    #[expect(deprecated, reason = "most programs still use these names")]
    theirs,
    rsa
);

#[test]
fn a_program_for_the_rsa_crate_prints_the_same_bytes() {
    assert_same(ours::transcript(), theirs::transcript());
}

#[test]
fn each_library_accepts_what_the_other_randomizes() {
    ours::check(theirs::randomized());
    theirs::check(ours::randomized());
}
