//! RSA signatures and encryption (RFC 8017), with two-prime keys of 2048 to 8192 bits.
//!
//! A [`PrivateKey`] or [`PublicKey`] comes from a key file, from its components or from [`PrivateKey::generate`].
//! [`pkcs1v15`] and [`pss`] sign with it, and [`oaep`] encrypts. PKCS#1 v1.5 encryption is in `legacy`, behind the
//! feature `rsa-legacy`. Only writing a key, and the keys' own methods that give vectors, need an allocator.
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
#[cfg(feature = "alloc")]
mod calls;
mod crt;
mod error;
mod factoring;
pub(crate) mod fault;
mod formats;
pub(crate) mod generate;
pub mod hazmat;
mod in_place;
#[cfg(feature = "rsa-legacy")]
pub mod legacy;
mod mgf1;
pub mod oaep;
#[cfg(feature = "alloc")]
mod padding;
pub mod pkcs1v15;
mod private_key;
pub mod pss;
mod public_key;
mod random;
mod secrets;
mod signer;
mod unpadding;

pub use block::{Ciphertext, Signature};
pub use error::Error;
pub use generate::Progress;
pub use oaep::Oaep;
#[cfg(all(feature = "alloc", feature = "rsa-legacy"))]
pub use padding::Pkcs1v15Encrypt;
#[cfg(feature = "alloc")]
pub use padding::{Pkcs1v15Sign, Pss};
pub use private_key::{Components, PrivateKey};
pub use public_key::PublicKey;
pub use {pkcs1, pkcs8, rand_core, sha2, signature};

/// Where the `rsa` crate has its traits.
#[cfg(feature = "alloc")]
pub mod traits {
    pub use super::calls::PublicKeyParts;
}

/// The `rsa` crate's older name.
pub type RsaPrivateKey = PrivateKey;
/// The `rsa` crate's older name.
pub type RsaPublicKey = PublicKey;

pub(crate) const MIN_BITS: usize = 2048;
pub(crate) const MIN_LEGACY_BITS: usize = 512;
const MAX_BYTES: usize = crate::words::long::MAX_BITS / 8;
