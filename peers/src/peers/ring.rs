//! ring. It parses the public key in every verification, and draws a new secret for every key agreement.

use super::{MESSAGE, Runner, measured, rsa_keys, wants_any};
use ring::agreement::{self, EphemeralPrivateKey};
use ring::rand::SystemRandom;
use ring::signature::{self, EcdsaKeyPair, KeyPair, RsaKeyPair, UnparsedPublicKey};

pub fn run(runner: &mut dyn Runner) {
    let rng = &SystemRandom::new();
    for (name, der) in rsa_keys(runner) {
        let key = RsaKeyPair::from_pkcs8(der.as_bytes()).unwrap();
        let mut signed = vec![0; key.public().modulus_len()];
        measured(runner, name, "sign", || key.sign(&signature::RSA_PKCS1_SHA256, rng, &MESSAGE, &mut signed).unwrap());
        let public = UnparsedPublicKey::new(&signature::RSA_PKCS1_2048_8192_SHA256, key.public_key());
        measured(runner, name, "verify", || public.verify(&MESSAGE, &signed).unwrap());
    }
    for (name, signing, verifying, agreeing) in [
        (
            "p256",
            &signature::ECDSA_P256_SHA256_FIXED_SIGNING,
            &signature::ECDSA_P256_SHA256_FIXED,
            &agreement::ECDH_P256,
        ),
        (
            "p384",
            &signature::ECDSA_P384_SHA384_FIXED_SIGNING,
            &signature::ECDSA_P384_SHA384_FIXED,
            &agreement::ECDH_P384,
        ),
    ] {
        if wants_any(runner, name, &["sign", "verify", "ecdh"]) {
            let der = EcdsaKeyPair::generate_pkcs8(signing, rng).unwrap();
            let key = EcdsaKeyPair::from_pkcs8(signing, der.as_ref(), rng).unwrap();
            let signed = measured(runner, name, "sign", || key.sign(rng, &MESSAGE).unwrap());
            let public = UnparsedPublicKey::new(verifying, key.public_key());
            measured(runner, name, "verify", || public.verify(&MESSAGE, signed.as_ref()).unwrap());
            let peer = agreement::UnparsedPublicKey::new(agreeing, key.public_key());
            let secret = || EphemeralPrivateKey::generate(agreeing, rng).unwrap();
            measured(runner, name, "ecdh", || agreement::agree_ephemeral(secret(), &peer, |shared| shared[0]).unwrap());
        }
    }
}
