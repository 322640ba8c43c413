//! Ed25519 over 32 bytes.

use super::{Runner, measured};
use std::hint::black_box;
use twinlane::curve::ed25519::{Signer, SigningKey, Verifier, VerifyingKey, verify_batch};

const MESSAGE: [u8; 32] = [0x5a; 32];
const SEEDS: [[u8; 32]; 4] = [[0x6b; 32], [0; 32], [0xff; 32], [0x55; 32]];

pub fn run(runner: &mut dyn Runner) {
    for (name, seeds) in [("ed25519/sign", &SEEDS[..1]), ("ct/ed25519/sign", &SEEDS)] {
        for seed in if runner.wants(name) { seeds } else { &[] } {
            let key = SigningKey::from_bytes(seed);
            let signature = measured(runner, name, || black_box(&key).sign(black_box(&MESSAGE)));
            key.verifying_key().verify_strict(&MESSAGE, &signature).unwrap();
        }
    }
    for &seed in if runner.wants("ct/ed25519/load") { &SEEDS[..] } else { &[] } {
        let key = measured(runner, "ct/ed25519/load", || SigningKey::from_bytes(black_box(&seed)));
        key.verify(&MESSAGE, &key.sign(&MESSAGE)).unwrap();
    }
    if runner.wants("ed25519/verify") {
        let key = SigningKey::from_bytes(&SEEDS[0]);
        let (public, signature) = (key.verifying_key().to_bytes(), key.sign(&MESSAGE));
        let verify = |message| VerifyingKey::from_bytes(black_box(&public))?.verify(message, black_box(&signature));
        measured(runner, "ed25519/verify", || verify(&MESSAGE)).unwrap();
        verify(b"another").unwrap_err();
    }
    if runner.wants("ed25519/batch16") {
        let keys: Vec<_> = (0..16).map(|seed| SigningKey::from_bytes(&[seed; 32])).collect();
        let (signatures, keys): (Vec<_>, Vec<_>) =
            keys.iter().map(|key| (key.sign(&MESSAGE), key.verifying_key())).unzip();
        measured(runner, "ed25519/batch16", || verify_batch(&[&MESSAGE[..]; 16], black_box(&signatures), &keys))
            .unwrap();
    }
}
