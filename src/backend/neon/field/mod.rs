//! Prime fields on NEON: signed limbs with headroom, two elements interleaved, in Montgomery form unless the prime is
//! so near a power of two that folding is faster.
//!
//! Whatever names a set is `inline` or generic, so that its kernels are assembled only where they are used.

#[rustfmt::skip]
mod generated;
mod kernel_set;
pub(in crate::backend) mod limbs;
mod modulus;
#[cfg(target_arch = "aarch64")]
mod sets;
#[cfg(test)]
mod tests;

use crate::backend::table::{FEWEST_OF_MOST_LIMBS, Fused, Header, Inversion, MAX_LIMBS, Table};
use crate::words::public::is_equal;
use crate::words::{ANY_LENGTH, Constants};
#[cfg(target_arch = "aarch64")]
pub(crate) use generated::SCANS;
pub(crate) use kernel_set::KernelSet;

/// The set for this prime: its own if it has one.
#[inline]
pub(crate) const fn best_set(constants: &Constants) -> &'static KernelSet {
    match own_set(generated::SETS, constants.modulus()) {
        Some(set) => set,
        None => general_set(constants.bits),
    }
}

#[inline]
const fn own_set(mut sets: &'static [KernelSet], modulus: &[u64]) -> Option<&'static KernelSet> {
    while let [set, others @ ..] = sets {
        if is_equal(set.modulus, modulus) {
            return Some(set);
        }
        sets = others;
    }
    None
}

/// It names the general sets alone, so that a program with run-time fields links no special prime's kernels.
#[inline]
pub(crate) const fn general_set(bits: u32) -> &'static KernelSet {
    core::cfg_select! {
        target_arch = "aarch64" => { shortest(sets::GENERAL, bits) }
        _ => { shortest(generated::GENERAL_SETS, bits) }
    }
}

/// A general set has other schedules for wide cores, which want more sums side by side and no third lane.
#[inline]
pub(crate) const fn on_tier<const WIDE: bool>(set: &'static KernelSet) -> &'static KernelSet {
    #[cfg(target_arch = "aarch64")]
    if WIDE && set.modulus.is_empty() && set.limbs < MAX_LIMBS {
        return shortest(generated::WIDE_SETS, set.bound_bits);
    }
    set
}

/// The set in `core::arch` for a modulus of this length.
#[cfg(target_arch = "aarch64")]
#[inline]
pub(crate) const fn intrinsics_set(bits: u32) -> &'static KernelSet {
    shortest(sets::INTRINSICS, bits)
}

const fn shortest(sets: &'static [KernelSet], bits: u32) -> &'static KernelSet {
    let mut index = 0;
    while bits > sets[index].bound_bits {
        index += 1;
    }
    &sets[index]
}

/// The table of a modulus of `N` words, or of any length if `N` is [`ANY_LENGTH`]. The set is one for that modulus, and
/// the fused kernels are for both. Only a processor with NEON may use it.
pub(crate) const fn table<const N: usize, const L: usize>(
    constants: &Constants,
    set: &KernelSet,
    fused: Fused,
    invert: Inversion,
) -> Table<L> {
    assert!(
        (set.limbs == L || L == MAX_LIMBS && set.limbs >= FEWEST_OF_MOST_LIMBS) && set.limb_bits == limbs::limb_bits(L)
    );
    assert!(N == constants.len || N == ANY_LENGTH);
    let (digits, is_montgomery) = (modulus::digits(constants, set), set.is_montgomery);
    let scans = &generated::SCANS;
    Table {
        header: Header { digits, kernels: set.kernels, scans, invert, is_montgomery, constants: *constants },
        fused,
        split: limbs::split::<N, L>,
        store: limbs::store::<N, L>,
        one: modulus::radix_power(constants, 1, set),
        radix: modulus::radix_power(constants, 2, set),
    }
}
