//! The formats of limbs with kernels in `core::arch`, and where those stand in for generated ones.

use super::generated::GENERAL_SETS;
use super::kernel_set::KernelSet;
use crate::backend::neon::intrinsics;
use crate::backend::table::{Fused, MAX_LIMBS};

const fn set<const L: usize, const BITS: u32, const BOUND: u32>() -> KernelSet {
    let (kernels, fused) = (intrinsics::kernels::<L, BITS, BOUND>(), Fused::UNFUSED);
    KernelSet { modulus: &[], is_montgomery: true, limbs: L, limb_bits: BITS, bound_bits: BOUND, kernels, fused }
}

/// Every format, shortest first.
pub(crate) const INTRINSICS: &[KernelSet; 7] = &[
    set::<7, 29, 192>(),
    set::<9, 29, 256>(),
    set::<14, 28, 384>(),
    set::<17, 28, 468>(),
    set::<19, 28, 526>(),
    set::<23, 28, 638>(),
    set::<MAX_LIMBS, 28, 664>(),
];

/// For each format its generated set, if it has one. The last serves only moduli of 639 and 640 bits, and needs none.
pub(super) const GENERAL: &[KernelSet; 7] = &{
    let (mut sets, mut index) = (*INTRINSICS, 0);
    while sets[index].limbs < MAX_LIMBS {
        let mut generated = GENERAL_SETS;
        while let [set, others @ ..] = generated {
            if set.limbs == sets[index].limbs {
                sets[index] = *set;
            }
            generated = others;
        }
        index += 1;
    }
    sets
};
