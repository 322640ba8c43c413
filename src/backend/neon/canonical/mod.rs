//! Kernels on canonical elements, which are plain reduced integers: products and inversion.

pub(crate) mod barrett;
pub(crate) mod blocks;
mod divsteps;
pub(crate) mod dual_sos;
#[rustfmt::skip]
mod generated;
use generated as kernels;
pub(crate) mod sparse;
