//! Short Weierstrass curves. The pairings' groups share their [`arithmetic`].

pub(crate) mod arithmetic;
pub(crate) mod generated;

#[cfg(any(
    feature = "p192",
    feature = "p256",
    feature = "p384",
    feature = "p521",
    feature = "secp256k1",
    feature = "numsp256d1"
))]
pub(super) mod builtin;
#[cfg(feature = "ecdsa")]
mod checks;
#[cfg(feature = "ecdsa")]
mod decoding;
#[cfg(feature = "ecdsa")]
pub(super) mod error;
#[cfg(feature = "ecdsa")]
mod group_law;
#[cfg(feature = "ecdsa")]
mod jobs;
#[cfg(feature = "ecdsa")]
pub(crate) mod named;
#[cfg(feature = "ecdsa")]
pub mod runtime;
