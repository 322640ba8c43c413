//! Multiword integers, as little-endian slices, and secret conditions.
//!
//! Long integers are slices of the machine's [`Word`]. Field elements are slices of `u64` on every target, so that
//! their constants are the same everywhere. One set of functions serves both, through [`Limb`].
//!
//! Time depends on lengths alone, except in [`public`] and [`Constants`].

#[cfg(feature = "field")]
pub mod barrett;
mod bytes;
#[cfg(feature = "field")]
mod constants;
#[cfg(feature = "bigint")]
#[allow(unsafe_code)]
mod in_place;
#[allow(unsafe_code)]
mod limb;
#[cfg(feature = "bigint")]
pub mod long;
#[allow(unsafe_code)]
mod mask;
pub mod product;
#[cfg(feature = "field")]
pub mod public;
#[cfg(feature = "field")]
mod ring;
mod slices;
#[cfg(feature = "field")]
mod sparse;
#[allow(unsafe_code)]
mod stack;

pub use bytes::{read_be, write_be};
#[cfg(feature = "bigint")]
pub use in_place::{build_in_place, build_over_zeros, retyped};
pub use limb::{Limb, Word, long_product, short};
pub use mask::Mask;
pub use slices::*;
pub use stack::{touch_stack, with_large_frame};
#[cfg(feature = "field")]
pub use {
    constants::Constants,
    public::MAX_WORDS,
    ring::{ANY_LENGTH, MAX_TERMS, Ring},
    sparse::SparsePrime,
};
