//! Constant-time public-key arithmetic for ARM NEON, with a portable backend.
//!
//! **This crate has not been audited**, and on ARM it has run only under emulation. `docs/security.md` says what is
//! checked and what is assumed.
//!
//! ```
//! # #[cfg(feature = "p256")] {
//! use twinlane::curve::p256::ecdsa::signature::{Signer, Verifier};
//! use twinlane::curve::p256::ecdsa::{Signature, SigningKey};
//!
//! let key = SigningKey::from(twinlane::curve::generate_key(&mut getrandom::SysRng)?);
//! let signature: Signature = key.sign(b"firmware 1.4");
//! key.verifying_key().verify(b"firmware 1.4", &signature)?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Modules and features
//!
//! | Module | Offers | Features |
//! |---|---|---|
//! | `any` | One type for whichever key a file holds | `alloc`; `x509`, `openssh`, `jwk` and `encrypted-keys` for more formats |
//! | `rsa` | Signatures, OAEP and key generation | `rsa`; `rsa-legacy` for PKCS#1 v1.5 encryption |
//! | `curve` | ECDSA and ECDH; BIP-340 on secp256k1 | `p192`, `p256`, `p384`, `p521`, `secp256k1`, `numsp256d1`; `ecdsa` for a curve of your own |
//! | `curve::x25519`, `curve::ed25519` | X25519, Ed25519 | `x25519`, `ed25519` |
//! | `fourq` | SchnorrQ and ECDH | `fourq` |
//! | `pairing` | Pairings, hashing to curves, BLS signatures | `bls12_381`, `alt_bn128`, `bn254`, `bn446`, `bn462`, `bn638` |
//! | `chacha20poly1305` | Authenticated encryption | `chacha20poly1305` |
//! | `encoding` | Reading key files | Comes with the keys that have files |
//! | `bigint`, `field` | Long integers, prime fields | `bigint`, `field` |
//!
//! The default features are `std`, `rsa` and `p256`. The crate is `no_std`; writing a key file needs `alloc`, which
//! `std` includes. `getrandom` adds the calls that take the system's random source, and `serde` serialises RSA's and the
//! curves' keys and signatures. `backend-switch` is for this crate's benchmarks.
//!
//! # Conventions
//!
//! - Time and memory addresses do not depend on secrets, except in verification and in functions named `_vartime`.
//! - Operations on this crate's own keys run under [`guard`], and leave no secret in the stack.
//! - Randomness comes from the caller, as a `TryCryptoRng` of `rand_core` 0.10, such as `getrandom::SysRng`.
//! - The backend is chosen without configuration, and [`backend_name`] tells which runs. Every backend gives the same
//!   bytes.

#![no_std]
#![deny(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(test, feature = "std"))]
extern crate std;

#[allow(unsafe_code)]
mod backend;
#[cfg(feature = "field")]
#[allow(missing_docs, reason = "only the tests see it, through `internals`")]
mod formulas;
#[cfg(any(feature = "rsa", feature = "fourq", feature = "pairing", feature = "curve25519"))]
mod random;
#[allow(missing_docs, reason = "only the tests see it, through `internals`")]
mod words;

#[cfg(all(feature = "alloc", any(feature = "rsa", feature = "ecdsa", feature = "x25519", feature = "ed25519")))]
pub mod any;
#[cfg(feature = "bigint")]
pub mod bigint;
#[cfg(feature = "chacha20poly1305")]
pub mod chacha20poly1305;
#[cfg(feature = "curve")]
pub mod curve;
#[cfg(all(feature = "fourq", not(feature = "curve")))]
mod curve;
#[cfg(feature = "encoding")]
pub mod encoding;
#[cfg(feature = "field")]
pub mod field;
#[cfg(feature = "fourq")]
pub mod fourq;
#[cfg(feature = "pairing")]
pub mod pairing;
#[cfg(feature = "rsa")]
pub mod rsa;

#[doc(hidden)]
pub mod internals;

#[cfg(all(feature = "alloc", any(feature = "rsa", feature = "ecdsa", feature = "x25519", feature = "ed25519")))]
pub use any::{AnyPrivateKey, AnyPublicKey};
pub use backend::guard::{guard, guard_to_depth};
pub use backend::select::backend_name;

#[cfg(all(doctest, feature = "std", feature = "rsa", feature = "p256"))]
#[doc = include_str!("../README.md")]
struct Readme;
