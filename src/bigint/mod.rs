//! Unsigned integers of 512 to 8192 bits: full products, and Montgomery arithmetic modulo any odd number.
//!
//! Time depends on the type's size, and on how many machine words the modulus fills, but on no other value.
//!
//! ```
//! use twinlane::bigint::{Modulus, U1024};
//!
//! // The Mersenne prime 2^521 - 1.
//! let mut bytes = [0xff; 66];
//! bytes[0] = 1;
//! let prime = U1024::from_be_bytes(&bytes)?;
//! let modulus = Modulus::new(&prime)?;
//!
//! // Fermat's little theorem.
//! let three = U1024::from(3);
//! assert_eq!(modulus.pow(&three, &prime), three);
//!
//! // A chain of products stays in Montgomery form.
//! let mut value = modulus.residue(&three);
//! modulus.square(&mut value);
//! modulus.mul(&mut value, &modulus.residue(&three));
//! assert_eq!(modulus.retrieve(&value), U1024::from(27));
//!
//! assert_eq!(three.widening_square().low(), U1024::from(9));
//! # Ok::<(), twinlane::bigint::Error>(())
//! ```

mod arithmetic;
mod error;
pub(crate) mod karatsuba;
pub mod methods;
pub(crate) mod moduli;
mod modulus;
mod power;
pub(crate) mod scanning;
mod uint;

pub(crate) use arithmetic::Integers;
pub use error::Error;
pub use modulus::{Modulus, Residue};
pub use uint::{Product, U512, U1024, U2048, U3072, U4096, U8192, Uint};
