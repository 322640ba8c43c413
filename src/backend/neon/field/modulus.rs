//! A modulus as the kernels read it.

use super::kernel_set::KernelSet;
use super::limbs::{both, limb_at};
use crate::backend::table::{MAX_LIMBS, Pair};
use crate::words::Constants;

/// The binary point of the reciprocal.
const RECIPROCAL_BITS: u32 = 20;

/// The words that the generator expects:
///
/// | Words | Hold |
/// |---|---|
/// | 0 | -1/p modulo one limb |
/// | 1 | 2^`bound_bits` divided by the aligned modulus |
/// | 4.. | The digits of p, balanced about zero, which halves their products |
/// | 28.. | Those of the aligned modulus: p shifted to just below 2^`bound_bits`. Sums are reduced by this multiple |
#[inline]
pub(super) const fn digits(constants: &Constants, set: &KernelSet) -> [i32; 4 + 2 * MAX_LIMBS] {
    let mut words = [0; _];
    let (plain, aligned) = words.split_at_mut(4).1.split_at_mut(MAX_LIMBS);
    balance(plain, constants.modulus(), 0, set);
    balance(aligned, constants.modulus(), set.bound_bits - constants.bits, set);
    let top_bits = set.bound_bits - set.limb_bits * (set.limbs as u32 - 1);
    words[1] = ((1u64 << (RECIPROCAL_BITS + top_bits)) / aligned[set.limbs - 1] as u64) as i32;
    words[0] = constants.neg_inverse as i32 & ((1 << set.limb_bits) - 1);
    words
}

#[inline]
const fn balance(digits: &mut [i32], words: &[u64], shift: u32, set: &KernelSet) {
    let (mut index, mut carry) = (0, 0);
    while index < set.limbs {
        let digit = limb_at(words, (index as u32 * set.limb_bits) as i32 - shift as i32, set.limb_bits) + carry;
        carry = (index + 1 < set.limbs && digit >> (set.limb_bits - 1) != 0) as i32;
        digits[index] = digit - (carry << set.limb_bits);
        index += 1;
    }
}

/// The Montgomery radix to this power, in both lanes.
pub(super) const fn radix_power<const L: usize>(constants: &Constants, power: u32, set: &KernelSet) -> Pair<L> {
    let radix_bits = if set.is_montgomery { set.limbs as u32 * set.limb_bits } else { 0 };
    let words = constants.power_of_two(power * radix_bits);
    let (mut pair, mut index) = ([0; L], 0);
    while index < L {
        pair[index] = both([limb_at(&words, (index as u32 * set.limb_bits) as i32, set.limb_bits); 2]);
        index += 1;
    }
    Pair(pair)
}
