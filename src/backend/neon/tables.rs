//! Puts a prime field's table together from the families of kernels.

use super::field::{self, best_set, general_set, on_tier};
use crate::backend::field::Formulas;
use crate::backend::portable::field::divsteps;
use crate::backend::table::{Fused, MAX_LIMBS, Table};
use crate::formulas::Slot;
use crate::words::{ANY_LENGTH, Constants};

/// Inverts plain words. Only a processor with NEON may call it.
pub(crate) fn invert(out: &mut [u64], value: &[u64], modulus: &[u64], is_public: bool) {
    // SAFETY: `select` gives this function out only where the processor has NEON.
    divsteps::invert(unsafe { super::Neon::assume() }, out, value, modulus, is_public);
}

/// For a prime known at compile time, with the schedules for wide cores or the others. Only what it names is linked.
pub(crate) const fn declared<const N: usize, const L: usize, const WIDE: bool>(
    constants: &Constants,
    formulas: Formulas,
) -> Table<L> {
    let set = on_tier::<WIDE>(best_set(constants));
    let fused = match formulas {
        Formulas::None => Fused::UNFUSED,
        Formulas::DoubleAndAdd => Fused { jacobian_add_sharing_z: Slot::Unfused, xyzz_add: Slot::Unfused, ..set.fused },
        #[cfg(feature = "pairing")]
        Formulas::Tower => super::tower::fused_for::<WIDE>(constants.modulus()).or(set.fused),
        _ => set.fused,
    };
    field::table::<N, L>(constants, set, fused, invert)
}

/// For a modulus of up to 256 bits.
#[inline]
pub(crate) fn common<const WIDE: bool>(constants: &Constants) -> Table<9> {
    let set = const { on_tier::<WIDE>(general_set(256)) };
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
