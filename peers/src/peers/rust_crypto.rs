//! The `rsa`, `p256`, `p384` and `k256` crates.

use super::{MESSAGE, Runner, measured, rsa_keys, wants_any};
use rsa::pkcs8::DecodePrivateKey;
use sha2::Sha256;
use signature::Keypair;
use signature::hazmat::{PrehashSigner, PrehashVerifier};

macro_rules! curve {
    ($runner:ident, $name:literal, $curve:ident, $bytes:literal) => {
        if wants_any($runner, $name, &["sign", "verify", "ecdh"]) {
            let key = $curve::ecdsa::SigningKey::from_slice(&[0x5a; $bytes]).unwrap();
            let (digest, public) = ([0xa5; $bytes], key.verifying_key());
            let signed: $curve::ecdsa::Signature =
                measured($runner, $name, "sign", || key.sign_prehash(&digest).unwrap());
            measured($runner, $name, "verify", || public.verify_prehash(&digest, &signed).unwrap());
            measured($runner, $name, "ecdh", || {
                $curve::ecdh::diffie_hellman(key.as_nonzero_scalar(), public.as_affine())
            });
        }
    };
}

pub fn run(runner: &mut dyn Runner) {
    for (name, der) in rsa_keys(runner) {
        let key = rsa::pkcs1v15::SigningKey::<Sha256>::new(rsa::PrivateKey::from_pkcs8_der(der.as_bytes()).unwrap());
        let public = key.verifying_key();
        let signed = measured(runner, name, "sign", || key.sign_prehash(&MESSAGE).unwrap());
        measured(runner, name, "verify", || public.verify_prehash(&MESSAGE, &signed).unwrap());
    }
    curve!(runner, "p256", p256, 32);
    curve!(runner, "p384", p384, 48);
    curve!(runner, "secp256k1", k256, 32);
}
