//! Prime fields of up to 640 bits, declared at compile time or chosen at run time.
//!
//! [`prime_field!`](crate::prime_field) declares a field. Its elements are [`Fp`] values, which implement
//! [`ff::PrimeField`] and [`FieldElement`].
//!
//! ```
//! use twinlane::field::FieldElement;
//! use twinlane::field::ff::Field;
//!
//! twinlane::prime_field! {
//!     /// The integers modulo 2^255 - 19.
//!     pub type Element = Fp<Prime25519>;
//!     modulus = "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed";
//!     generator = 2;
//! }
//!
//! let (a, b) = (Element::from(6), Element::from_hex("0x7"));
//! assert_eq!(Element::mul_dual([&a, &b], [&b, &b]), [Element::from(42), Element::from(49)]);
//! assert_eq!(a * a.invert().unwrap(), Element::ONE);
//! ```
//!
//! An element is the plain integer. Products are reduced by folding where the prime is that of a built-in ECDSA curve,
//! and otherwise by Barrett's method. A long loop is faster still in a [`WorkingPair`].
//!
//! A [`RuntimeField`] takes its modulus as data, and does its arithmetic through [`Arithmetic`].
//!
//! ```
//! use twinlane::field::{Arithmetic, RuntimeField};
//!
//! let field = RuntimeField::new(&[0x01, 0x01])?;
//! let two = field.from_u64(2);
//! let root = field.sqrt(&two).unwrap();
//! assert_eq!(field.square(&root), two);
//! # Ok::<(), twinlane::field::ModulusError>(())
//! ```

mod arithmetic;
pub(crate) mod bytes;
pub(crate) mod declare;
pub(crate) mod element;
mod fp;
pub(crate) mod inversion;
pub(crate) mod operator_macros;
mod operators;
mod power;
mod primality;
mod products;
mod runtime;
pub(crate) mod tower;
mod working;

pub use arithmetic::Arithmetic;
pub use bytes::Bytes;
pub use declare::Modulus;
pub use element::FieldElement;
pub use ff;
pub use fp::Fp;
pub use runtime::{ModulusError, RuntimeElement, RuntimeField};
pub use tower::{ExtensionError, Fp2, Fp6, Fp12, RuntimeFp2, Tower};
pub use working::WorkingPair;

pub(crate) use arithmetic::Representation;
pub(crate) use element::{Declared, PlainWords};
#[cfg(feature = "pairing")]
pub(crate) use power::Power;

#[cfg(feature = "curve25519")]
pub(crate) use power::square_repeatedly;
