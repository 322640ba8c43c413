//! What the generator writes for each format of limbs, and for each prime with kernels of its own.

use crate::backend::table::{Fused, Kernels};

/// The kernels of one format of limbs, for any modulus below 2^`bound_bits` or for one alone.
///
/// Each takes and leaves pairs whose limbs are within 8 of `0..2^limb_bits`, but for the top one, which keeps the value
/// within 3.5 * 2^`bound_bits` of zero. `out` may be `a`.
#[derive(Clone, Copy)]
pub(crate) struct KernelSet {
    /// Empty if any will do.
    pub modulus: &'static [u64],
    pub is_montgomery: bool,
    pub limbs: usize,
    pub limb_bits: u32,
    pub bound_bits: u32,
    pub kernels: Kernels,
    pub fused: Fused,
}
