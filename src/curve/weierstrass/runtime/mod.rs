//! Curves of prime order chosen at run time, over fields of 128 to 640 bits, on the formulas of the built-in ones.
//!
//! Integers are big-endian bytes, with any number of leading zeros. Points, keys and signatures borrow their
//! [`Curve`]. Nothing is allocated, and everything that takes a secret runs in constant time.
//!
//! ```
//! use sha2::Sha224;
//! use twinlane::curve::runtime::{Curve, Parameters, PublicKey, SecretKey, Signature};
//!
//! let p224 = Curve::new(&Parameters {
//!     p: &hex::decode("ffffffffffffffffffffffffffffffff000000000000000000000001")?,
//!     a: &hex::decode("fffffffffffffffffffffffffffffffefffffffffffffffffffffffe")?,
//!     b: &hex::decode("b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4")?,
//!     x: &hex::decode("b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21")?,
//!     y: &hex::decode("bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34")?,
//!     n: &hex::decode("ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d")?,
//! })?;
//!
//! let key = SecretKey::generate(&p224, &mut getrandom::SysRng)?;
//! let (sec1, der) = (key.public_key().to_sec1(true), key.sign::<Sha224>(b"message").to_der());
//! PublicKey::from_sec1(&p224, &sec1)?.verify::<Sha224>(b"message", &Signature::from_der(&p224, &der)?)?;
//!
//! let peer = SecretKey::generate(&p224, &mut getrandom::SysRng)?;
//! assert_eq!(key.diffie_hellman(&peer.public_key())?, peer.diffie_hellman(&key.public_key())?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The functions here are `inline`, so that only a program that uses them compiles the arithmetic of every size.

mod bytes;
mod curve;
mod ecdsa;
mod keys;
mod point;

pub use bytes::{Bytes, SecretBytes};
pub use curve::{Curve, Parameters};
pub use ecdsa::Signature;
pub use keys::{PublicKey, SecretKey};
pub use point::Point;
