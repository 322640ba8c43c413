//! Kernels for aarch64 cores with a fast 64-bit multiplier that never ends early, and with several NEON multipliers.
//!
//! They are right on any aarch64 core with NEON, but on others their time may depend on secrets.

#[cfg(feature = "bigint")]
pub(crate) mod bigint;
#[cfg(feature = "field")]
pub(crate) mod field;
