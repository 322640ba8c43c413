//! RSA signatures and encryption (RFC 8017), with two-prime keys of 2048 to 8192 bits.
//!
//! A [`PrivateKey`] or [`PublicKey`] comes from a key file, from its components or from [`PrivateKey::generate`].
//! [`pkcs1v15`] and [`pss`] sign with it, and [`oaep`] encrypts. There is no PKCS#1 v1.5 encryption, which cannot be
//! decrypted safely. Only writing a key needs an allocator.
//!
//! Private operations run the two halves of the Chinese remainder theorem in the two lanes, in constant time, and check
//! each result against the public key before releasing it. Those that are given a random source also blind.
//!
//! ```
//! use twinlane::encoding::FromKeyFile;
//! use twinlane::rsa::signature::{Keypair, Signer, Verifier};
//! use twinlane::rsa::{PrivateKey, pkcs1v15::SigningKey, sha2::Sha256};
//!
//! # let file = include_bytes!("../../benches/keys/rsa2048.pem");
//! let signer = SigningKey::<Sha256>::new(PrivateKey::from_key_file(file)?);
//! let signature = signer.try_sign(b"firmware 1.4")?;
//!
//! let verifier = signer.verifying_key();
//! assert!(verifier.verify(b"firmware 1.4", &signature).is_ok());
//! assert!(verifier.verify(b"firmware 1.5", &signature).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod block;
mod crt;
mod error;
pub(crate) mod fault;
mod formats;
pub(crate) mod generate;
pub mod hazmat;
mod in_place;
mod mgf1;
pub mod oaep;
pub mod pkcs1v15;
mod private_key;
pub mod pss;
mod public_key;
mod random;
mod signer;

pub use block::{Ciphertext, Signature};
pub use error::Error;
pub use generate::Progress;
pub use private_key::{Components, PrivateKey};
pub use public_key::PublicKey;
pub use {pkcs1, pkcs8, sha2, signature};

const MIN_BITS: usize = 2048;
const MIN_LEGACY_BITS: usize = 512;
const MAX_BYTES: usize = crate::words::long::MAX_BITS / 8;
