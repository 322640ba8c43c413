//! What the crate's own tests, benchmarks and macros need. Nothing here is stable.

#[cfg(feature = "bigint")]
pub mod bigint;
#[cfg(feature = "ecdsa")]
pub mod curve;
#[cfg(feature = "field")]
pub mod field;
#[cfg(feature = "fourq")]
pub mod fourq;
#[cfg(feature = "pairing")]
pub mod pairing;
#[cfg(any(feature = "ecdsa", feature = "pairing"))]
pub mod points;
#[cfg(feature = "rsa")]
pub mod rsa;
#[cfg(feature = "pairing")]
pub mod tower;

pub use crate::backend::select::Backend;

/// The multiword library.
pub mod words {
    pub use crate::words::*;
}
