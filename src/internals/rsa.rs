//! Internals of `rsa`.

pub use crate::rsa::fault::{Part, flip_bit};
pub use crate::rsa::generate::steps::GenerationSteps;
