//! Prime fields in native words.

pub(crate) mod divsteps;
#[allow(unsafe_code)]
mod kernels;

pub(crate) use kernels::{invert, table};
