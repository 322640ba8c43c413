//! Long integers of run-time length, as slices of 64-bit limbs, so that one test covers every size.
//!
//! Everything is `inline` or generic, so that only the tests that call it pay to compile it.

mod modular;
#[cfg(feature = "alloc")]
mod plain;

pub use modular::Moduli;
#[cfg(feature = "alloc")]
pub use plain::*;
