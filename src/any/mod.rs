//! One type for whichever key a file holds, with the scheme chosen at run time.
//!
//! [`AnyPrivateKey`] and [`AnyPublicKey`] take RSA, X25519, Ed25519 and each named curve, if its feature is on.
//! They read all that
//! [`FromKeyFile`](crate::encoding::FromKeyFile) does, and with these features more:
//!
//! | Feature | Reads |
//! |---|---|
//! | `x509` | The key in a certificate, the leaf of a chain, or a certificate request. **Nothing is validated but the key** |
//! | `openssh` | OpenSSH's private keys, and a line of a `.pub`, `authorized_keys` or `known_hosts` file, without its options |
//! | `jwk` | A JSON Web Key, or a set of one |
//! | `encrypted-keys` | PKCS#8 under a password, and with `openssh` that format too |
//!
//! ```
//! # #[cfg(feature = "rsa")] {
//! use twinlane::any::{Hash, Scheme};
//! use twinlane::{AnyPrivateKey, AnyPublicKey};
//!
//! # let file = include_bytes!("../../benches/keys/rsa2048.pem");
//! let key = AnyPrivateKey::from_key_file(file)?;
//! let scheme = key.public_key().scheme(Hash::Sha256);
//! assert_eq!(scheme, Scheme::Pkcs1v15(Hash::Sha256));
//!
//! let signature = key.sign(scheme, &mut getrandom::SysRng, b"firmware 1.4")?;
//! AnyPublicKey::from_key_file(file)?.verify(scheme, b"firmware 1.4", &signature)?;
//! # }
//! # Ok::<(), twinlane::any::Error>(())
//! ```
//!
//! Every function here is generic or `inline`, so that only a program that uses these types compiles them.
#![cfg_attr(
    not(all(feature = "rsa", feature = "p256")),
    allow(dead_code, unused_variables, unreachable_code, reason = "each family uses its own share")
)]

#[cfg(any(feature = "p192", feature = "p256", feature = "p384", feature = "p521", feature = "secp256k1"))]
mod curves;
#[cfg(any(feature = "x25519", feature = "ed25519"))]
mod edwards;
mod error;
mod family;
mod private_key;
mod public_key;
#[cfg(feature = "rsa")]
mod rsa;
mod scheme;

pub use error::Error;
pub use private_key::AnyPrivateKey;
pub use public_key::AnyPublicKey;
pub use scheme::{Hash, Scheme, Signature};
