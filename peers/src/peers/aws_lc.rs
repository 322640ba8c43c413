//! aws-lc-rs, with its keys parsed beforehand. It always blinds RSA signatures.

use super::{MESSAGE, Runner, measured, rsa_keys, wants_any};
use aws_lc_rs::agreement::{self, PrivateKey, UnparsedPublicKey};
use aws_lc_rs::rand::SystemRandom;
use aws_lc_rs::signature::{self, EcdsaKeyPair, KeyPair, ParsedPublicKey, RsaKeyPair};

pub fn run(runner: &mut dyn Runner) {
    let rng = &SystemRandom::new();
    for (name, der) in rsa_keys(runner) {
        let key = RsaKeyPair::from_pkcs8(der.as_bytes()).unwrap();
        let mut output = vec![0; key.public_modulus_len()];
        measured(runner, name, "sign", || key.sign(&signature::RSA_PKCS1_SHA256, rng, &MESSAGE, &mut output).unwrap());
        let verifier = ParsedPublicKey::new(&signature::RSA_PKCS1_2048_8192_SHA256, key.public_key()).unwrap();
        measured(runner, name, "verify", || verifier.verify_sig(&MESSAGE, &output).unwrap());
    }
    let p256 = (&signature::ECDSA_P256_SHA256_FIXED_SIGNING, &signature::ECDSA_P256_SHA256_FIXED);
    let p384 = (&signature::ECDSA_P384_SHA384_FIXED_SIGNING, &signature::ECDSA_P384_SHA384_FIXED);
    for (name, ecdsa, ecdh) in [("p256", p256, &agreement::ECDH_P256), ("p384", p384, &agreement::ECDH_P384)] {
        if wants_any(runner, name, &["sign", "verify", "ecdh"]) {
            let signer = EcdsaKeyPair::generate(ecdsa.0).unwrap();
            let verifier = ParsedPublicKey::new(ecdsa.1, signer.public_key()).unwrap();
            let output = measured(runner, name, "sign", || signer.sign(rng, &MESSAGE).unwrap());
            measured(runner, name, "verify", || verifier.verify_sig(&MESSAGE, output.as_ref()).unwrap());
            let secret = PrivateKey::generate(ecdh).unwrap();
            let peer = agreement::ParsedPublicKey::try_from(UnparsedPublicKey::new(ecdh, signer.public_key())).unwrap();
            measured(runner, name, "ecdh", || {
                agreement::agree(&secret, peer.clone(), (), |shared| Ok(shared[0])).unwrap()
            });
        }
    }
}
