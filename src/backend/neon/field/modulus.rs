//! A modulus as the kernels read it.

use super::kernel_set::{KernelSet, MAX_LIMBS};
use super::limbs::{Pair, bits_at};
use crate::words::Constants;
use crate::words::public::{Words, resize};

/// The binary point of the reciprocal.
const RECIPROCAL_BITS: u32 = 20;

/// The generator knows the layout as far as `aligned_digits`.
#[derive(Clone)]
#[repr(C, align(16))]
pub(super) struct Modulus<const L: usize> {
    /// -1/p modulo one limb.
    neg_inverse: u32,
    /// 2^`bound_bits` divided by the aligned modulus.
    reciprocal: u32,
    padding: [u32; 2],
    /// Balanced about zero, which halves their products.
    digits: [i32; MAX_LIMBS],
    /// Of p times the power of two that brings it just below 2^`bound_bits`. Sums are reduced by this multiple.
    aligned_digits: [i32; MAX_LIMBS],
    /// The working forms of one and of the Montgomery radix.
    pub one: Pair<L>,
    pub radix: Pair<L>,
    pub words: Words,
    pub len: usize,
}

const fn balanced_digits(words: &[u64], shift: u32, set: &KernelSet) -> [i32; MAX_LIMBS] {
    let (mut digits, mut index, mut carry) = ([0; MAX_LIMBS], 0, 0);
    while index < set.limbs {
        let digit = bits_at(words, (index as u32 * set.limb_bits) as i32 - shift as i32, set.limb_bits) + carry;
        carry = (index + 1 < set.limbs && digit >> (set.limb_bits - 1) != 0) as i32;
        digits[index] = digit - (carry << set.limb_bits);
        index += 1;
    }
    digits
}

/// The Montgomery radix to this power, in both lanes.
const fn radix_power<const L: usize>(constants: &Constants, power: u64, set: &KernelSet) -> Pair<L> {
    let radix_bits = if set.is_montgomery { set.limbs as u64 * set.limb_bits as u64 } else { 0 };
    let words = constants.pow_plain(&[2], &[power * radix_bits]);
    let (mut pair, mut index) = (Pair::ZERO, 0);
    while index < L {
        pair.0[index] = [bits_at(&words, (index as u32 * set.limb_bits) as i32, set.limb_bits); 2];
        index += 1;
    }
    pair
}

impl<const L: usize> Modulus<L> {
    pub(super) const fn new(constants: &Constants, set: &KernelSet) -> Self {
        let words = constants.modulus();
        let aligned_digits = balanced_digits(words, set.bound_bits - constants.bits, set);
        let top_bits = set.bound_bits - set.limb_bits * (set.limbs as u32 - 1);
        Self {
            neg_inverse: constants.neg_inverse as u32 & ((1 << set.limb_bits) - 1),
            reciprocal: ((1u64 << (RECIPROCAL_BITS + top_bits)) / aligned_digits[set.limbs - 1] as u64) as u32,
            padding: [0; 2],
            digits: balanced_digits(words, 0, set),
            aligned_digits,
            one: radix_power(constants, 1, set),
            radix: radix_power(constants, 2, set),
            words: resize(words),
            len: words.len(),
        }
    }
}
