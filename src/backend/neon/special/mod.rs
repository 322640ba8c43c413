//! Kernels on canonical elements: inversion, and products on full 32-bit limbs.

mod divsteps;
pub(crate) mod dual_sos;
#[rustfmt::skip]
mod generated;
use generated as kernels;
pub(crate) mod smcos;
