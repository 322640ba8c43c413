//! Point and tower formulas, on two field elements at a time.
//!
//! The kernel generator compiles this folder too, and runs each [`Formula`] on symbols to make one kernel of it. So
//! nothing here imports from the rest of the crate.
//!
//! A local named `u_v` holds u in its first lane and v in its second. In the towers a pair holds one element of Fp2,
//! with the real part first.

#[cfg(feature = "pairing")]
pub mod cyclotomic;
#[cfg(feature = "curve25519")]
pub mod edwards;
#[cfg(feature = "fourq")]
pub mod fourq;
pub mod fp12;
pub mod fp2;
#[cfg(any(feature = "ecdsa", feature = "pairing"))]
pub mod jacobian;
mod lanes;
#[cfg(feature = "pairing")]
pub mod lines;
#[cfg(any(feature = "ecdsa", feature = "pairing"))]
pub mod projective;
mod slots;
#[cfg(any(feature = "ecdsa", feature = "pairing"))]
pub mod twist;
#[cfg(any(feature = "ecdsa", feature = "pairing"))]
pub mod xyzz;

pub use lanes::{Formula, Lane, Lanes, MAX_PRODUCTS, MAX_WEIGHT, complex_products_by_lanes};
pub use slots::{Slot, Slots};
