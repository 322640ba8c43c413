//! ChaCha20-Poly1305, in place, with the five bytes of associated data that a TLS record has.

use super::{Runner, measured};
use std::hint::black_box;
use twinlane::chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};

const SECRETS: [u8; 4] = [0x6b, 0, 0xff, 0x80];

pub fn run(runner: &mut dyn Runner) {
    for (name, length, secrets) in [
        ("chacha20poly1305/seal16k", 16_384, &SECRETS[..1]),
        ("chacha20poly1305/seal100", 100, &SECRETS[..1]),
        ("ct/chacha20poly1305/seal16k", 16_384, &SECRETS),
    ] {
        let (mut message, nonce) = (vec![0; length], [9; 12].into());
        for &secret in if runner.wants(name) { secrets } else { &[] } {
            let cipher = ChaCha20Poly1305::new(&[secret; 32].into());
            message.fill(secret);
            let seal = || black_box(&cipher).encrypt_inout_detached(&nonce, b"head.", message[..].as_mut().into());
            let tag = measured(runner, name, seal).unwrap();
            cipher.decrypt_inout_detached(&nonce, b"head.", message[..].as_mut().into(), &tag).unwrap();
        }
    }
}
