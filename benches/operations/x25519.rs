//! X25519, from 32 bytes to 32 bytes.

use super::{Runner, measured};
use std::hint::black_box;
use twinlane::curve::x25519::{PublicKey, StaticSecret, X25519_BASEPOINT_BYTES, x25519};

const SECRETS: [[u8; 32]; 5] = [[0x6b; 32], [0; 32], [0xff; 32], [0x55; 32], [0x80; 32]];

fn public(secret: [u8; 32]) -> [u8; 32] {
    PublicKey::from(&StaticSecret::from(secret)).to_bytes()
}

pub fn run(runner: &mut dyn Runner) {
    for (prefix, secrets) in [("", &SECRETS[..1]), ("ct/", &SECRETS)] {
        let [keygen, ecdh] = ["keygen", "ecdh"].map(|operation| format!("{prefix}x25519/{operation}"));
        for &secret in if runner.wants(&keygen) { secrets } else { &[] } {
            assert_eq!(measured(runner, &keygen, || public(black_box(secret))), x25519(secret, X25519_BASEPOINT_BYTES));
        }
        for &secret in if runner.wants(&ecdh) { secrets } else { &[] } {
            let peer = public([0x17; 32]);
            let shared = measured(runner, &ecdh, || x25519(black_box(secret), black_box(peer)));
            assert_eq!(shared, x25519([0x17; 32], public(secret)));
        }
    }
}
