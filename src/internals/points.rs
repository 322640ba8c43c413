//! Single operations on the points of run-time curves, in each system of coordinates.

pub use crate::curve::weierstrass::arithmetic::study::{Steps, System};

/// Runs a chain from a point over Fp that has just been read.
#[cfg(feature = "ecdsa")]
#[inline]
pub fn chain(point: crate::curve::runtime::Point<'_>, steps: Steps) -> crate::curve::runtime::Point<'_> {
    point.chain(steps)
}

/// The same over Fp2.
#[cfg(feature = "pairing")]
#[inline]
pub fn chain_on_twist(point: crate::pairing::runtime::Point<'_>, steps: Steps) -> crate::pairing::runtime::Point<'_> {
    point.chain(steps)
}
