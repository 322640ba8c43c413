//! Puts a prime field's table together from the families of kernels.

use super::field::{self, best_set, general_set};
use crate::backend::portable::field::divsteps;
use crate::backend::table::{Fused, MAX_LIMBS, Table};
use crate::words::{ANY_LENGTH, Constants};

/// Inverts plain words. Only a processor with NEON may call it.
pub(crate) fn invert(out: &mut [u64], value: &[u64], modulus: &[u64], is_public: bool) {
    // SAFETY: `select` gives this function out only where the processor has NEON.
    divsteps::invert(unsafe { super::Neon::assume() }, out, value, modulus, is_public);
}

/// For a prime known at compile time. Only the kernels that it names are linked.
pub(crate) const fn declared<const N: usize, const L: usize>(constants: &Constants, with_formulas: bool) -> Table<L> {
    let set = best_set(constants);
    let fused = set.fused;
    #[cfg(feature = "pairing")]
    let fused = super::tower::fused_for(constants.modulus()).or(fused);
    field::table::<N, L>(constants, set, if with_formulas { fused } else { Fused::UNFUSED }, invert)
}

/// For a modulus of up to 256 bits.
#[inline]
pub(crate) fn common(constants: &Constants) -> Table<9> {
    let set = const { general_set(256) };
    field::table::<ANY_LENGTH, _>(constants, set, set.fused, invert)
}

/// For any longer modulus. Its pairs have room for the largest format, which leaves gaps that no fused kernel expects.
#[inline]
pub(crate) fn large(constants: &Constants) -> Table<MAX_LIMBS> {
    field::table::<ANY_LENGTH, _>(constants, general_set(constants.bits), Fused::UNFUSED, invert)
}

/// With no generated field kernel. The format is that of a modulus of `bits` bits.
#[cfg(target_arch = "aarch64")]
pub(crate) const fn intrinsics<const N: usize, const L: usize>(constants: &Constants, bits: u32) -> Table<L> {
    let set = field::intrinsics_set(bits);
    let mut table = field::table::<N, L>(constants, set, Fused::UNFUSED, invert);
    table.header.scans = &super::intrinsics::SCANS;
    table
}
