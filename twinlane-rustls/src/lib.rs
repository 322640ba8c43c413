//! A [rustls] provider on [twinlane]: TLS 1.3, TLS 1.2 and QUIC for ARM boards, with no C compiler.
//!
//! ```
//! twinlane_rustls::provider().install_default().expect("the program's first provider");
//! # assert_eq!(rustls::crypto::CryptoProvider::get_default().unwrap().kx_groups.len(), 4);
//! ```
//!
//! Depend on rustls with `default-features = false`, or it brings aws-lc-rs along. To offer less, filter the lists of
//! the provider before you install it. **Neither crate has been audited.** `docs/tls.md` lists what is offered.

#![forbid(unsafe_code)]

mod aead;
mod hashes;
mod key_exchange;
mod quic;
mod signing;
mod suites;
mod tickets;
mod tls12;
mod tls13;
mod verifying;

pub use rustls;
pub use signing::signing_key;
pub use tickets::ticketer;
pub use twinlane;

use rustls::crypto::{CryptoProvider, GetRandomFailed, SecureRandom};
use zeroize::Zeroizing;

/// Everything that this crate has. ChaCha20-Poly1305 comes first unless AES runs on the processor's own instructions.
pub fn provider() -> CryptoProvider {
    CryptoProvider {
        cipher_suites: suites::in_order(),
        kx_groups: key_exchange::GROUPS.to_vec(),
        signature_verification_algorithms: verifying::ALGORITHMS,
        secure_random: &SystemRandom,
        key_provider: &signing::Loader,
    }
}

#[derive(Debug)]
struct SystemRandom;

impl SecureRandom for SystemRandom {
    fn fill(&self, bytes: &mut [u8]) -> Result<(), GetRandomFailed> {
        getrandom::fill(bytes).map_err(|_| GetRandomFailed)
    }
}

fn random<const N: usize>() -> Result<Zeroizing<[u8; N]>, GetRandomFailed> {
    let mut bytes = Zeroizing::new([0; N]);
    SystemRandom.fill(&mut *bytes).map(|()| bytes)
}
