//! Reads key files as people have them.
//!
//! [`FromKeyFile`] loads RSA and elliptic-curve keys from PKCS#8, SPKI, PKCS#1 and SEC1, in DER or PEM, and works out
//! the format for itself. A PEM file may have any line ending, width or indentation, a byte-order mark, UTF-16 text,
//! and other text or blocks around the key. Where there is no usable key, the [`Error`] names the cause.
//!
//! `AnyPrivateKey` and `AnyPublicKey` also read certificates, OpenSSH's formats, JSON Web Keys and encrypted keys.
//! The `pkcs8` and `spki` traits, which the key types also implement, stay strict.
//!
//! ```
//! # #[cfg(feature = "rsa")] {
//! use twinlane::encoding::{Error, FromKeyFile};
//! use twinlane::rsa::{self, PublicKey};
//!
//! # let pem = include_str!("../../benches/keys/rsa2048.pem");
//! let untidy = format!("\u{feff}Our signing key:\r\n{}", pem.replace('\n', "\r\n  "));
//! assert_eq!(PublicKey::from_key_file(untidy.as_bytes())?.bits(), 2048);
//!
//! let refusal = PublicKey::from_key_file(b"ssh-rsa AAAAB3NzaC1yc2E").unwrap_err();
//! assert_eq!(refusal, rsa::Error::File(Error::OpenSsh));
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![cfg_attr(
    not(all(feature = "rsa", feature = "p256", feature = "alloc")),
    allow(dead_code, reason = "each family uses its own share")
)]

mod algorithm;
#[cfg(feature = "encrypted-keys")]
mod encrypted;
mod error;
#[cfg(feature = "alloc")]
mod every_format;
#[cfg(feature = "jwk")]
mod jwk;
mod key;
mod key_file;
#[cfg(feature = "openssh")]
mod openssh;
mod pem;
mod sequence;
mod structure;
mod text;
pub(crate) mod usage;
#[cfg(feature = "x509")]
mod x509;

pub use algorithm::Algorithm;
pub use error::Error;
#[cfg(feature = "alloc")]
#[allow(unused_imports, reason = "it serves only the families of keys")]
pub(crate) use every_format::read_every_format;
pub use key_file::MAX_FILE_SIZE;
#[allow(unused_imports, reason = "each family uses its own share")]
pub(crate) use {
    algorithm::RSA_PSS,
    key::{EcKey, Key, RawKey, RsaKey},
    key_file::{Receiver, Wanted, guarded, read, read_one},
};

/// A key that can be loaded from a file of unknown format.
pub trait FromKeyFile: Sized {
    /// Why the file, or the key in it, was refused.
    type Error;

    /// Finds the key in the contents of a PEM or DER file, and validates it.
    ///
    /// A public key is taken from the private key if the file holds nothing else. If it holds both, they must agree.
    fn from_key_file(contents: &[u8]) -> Result<Self, Self::Error>;
}
