//! Prime fields in native words.

pub(crate) mod divsteps;
#[allow(unsafe_code)]
mod kernels;

#[cfg(all(twinlane_neon, target_arch = "aarch64"))]
pub(crate) use kernels::twice;
pub(crate) use kernels::{invert, table};
