//! Products of plain integers, with Barrett's reduction.
//!
//! The modulus and one factor are shifted until the modulus, now m, fills its n limbs of base B. With x the product,
//! the quotient is estimated from x / B^(n-1) and B^(2n+1) / m, without the columns of their product below the nth.
//! Those three truncations lose less than (n + 4) / B together, so the estimate is at most one too small.

use super::product::add_row_widely;
use super::{Constants, Limb, MAX_WORDS, Mask, add, copy_if};

/// One word longer than the longest modulus.
pub type LongWords = [u64; MAX_WORDS + 1];

/// What Barrett's reduction needs of an odd modulus of `len` words.
#[derive(Clone)]
pub struct Barrett {
    pub len: usize,
    /// The leading zeros of the modulus.
    shift: u32,
    /// -m.
    pub complement: LongWords,
    /// 2^(128 * `len` + 64) / m. Its word above `len + 1` is always 1.
    pub reciprocal: LongWords,
}

/// The low words of 2^`power` / p, rounded down, for a power above p. It is an exact division, of 2^`power` less its
/// residue.
#[inline]
pub const fn power_over_modulus(constants: &Constants, power: u32) -> LongWords {
    let residue = constants.power_of_two(power);
    let (mut quotient, mut rest, mut index) = ([0; _], [0; MAX_WORDS + 1], 0);
    while index <= MAX_WORDS {
        let zeros = power.saturating_sub(64 * index as u32);
        rest[index] = u64::MAX.unbounded_shl(zeros) | if index < MAX_WORDS { residue[index] } else { 0 };
        index += 1;
    }
    let mut row = 0;
    while row <= MAX_WORDS {
        quotient[row] = rest[row].wrapping_mul(constants.neg_inverse);
        let (mut index, mut sum) = (row, 0);
        while index <= MAX_WORDS {
            let word = if index - row < MAX_WORDS { constants.modulus[index - row] } else { 0 };
            sum = quotient[row] as u128 * word as u128 + rest[index] as u128 + (sum >> 64);
            rest[index] = sum as u64;
            index += 1;
        }
        row += 1;
    }
    quotient
}

/// -p * 2^`shift`, for a shift below 64.
#[inline]
pub const fn negated_modulus(constants: &Constants, shift: u32) -> LongWords {
    let (mut negated, mut below, mut index) = ([0; _], 0, 0);
    while index <= MAX_WORDS {
        // The modulus is odd, so its negation borrows nothing from the lowest word.
        let word = !(if index < MAX_WORDS { constants.modulus[index] } else { 0 }) | (index == 0) as u64;
        negated[index] = word << shift | below >> 1 >> (63 - shift);
        (below, index) = (word, index + 1);
    }
    negated
}

#[inline(always)]
fn limb<W: Limb>(words: &[u64], index: usize) -> W {
    let position = index * W::BITS as usize;
    W::truncate(words[position / 64] >> (position % 64))
}

/// Fills `limbs` from the bits of `words`, but for the lowest `skipped` limbs.
#[inline(always)]
fn split<W: Limb>(limbs: &mut [W], words: &[u64], skipped: usize) {
    limbs.iter_mut().enumerate().for_each(|(index, slot)| *slot = limb(words, index + skipped));
}

impl Barrett {
    #[inline]
    pub const fn new(constants: &Constants) -> Self {
        let (len, shift) = (constants.len, 64 * constants.len as u32 - constants.bits);
        let reciprocal = power_over_modulus(constants, 128 * len as u32 + 64 - shift);
        Self { len, shift, complement: negated_modulus(constants, shift), reciprocal }
    }

    /// `a * b` by products of `W`, for a modulus of `N` words and at most ten such limbs. 64-bit ones are the wide tier's.
    #[inline(always)]
    pub fn mul<W: Limb, const N: usize>(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.shifted_back(self.mul_shifted::<W, N>(&self.shifted(*a), b))
    }

    /// A factor, shifted as far as the modulus is.
    #[inline(always)]
    pub fn shifted<const N: usize>(&self, mut a: [u64; N]) -> [u64; N] {
        let (shift, mut below) = (self.shift % 64, 0);
        if shift != 0 {
            a.iter_mut().for_each(|word| (*word, below) = (*word << shift | below, *word >> (64 - shift)));
        }
        a
    }

    #[inline(always)]
    pub fn shifted_back<const N: usize>(&self, mut a: [u64; N]) -> [u64; N] {
        let (shift, mut above) = (self.shift % 64, 0);
        if shift != 0 {
            a.iter_mut().rev().for_each(|word| (*word, above) = (*word >> shift | above, *word << (64 - shift)));
        }
        a
    }

    #[inline(never)]
    fn mul_shifted<W: Limb, const N: usize>(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        const ROOM: usize = MAX_WORDS + 2;
        let per_word = (64 / W::BITS) as usize;
        let n = N * per_word;

        let (mut left, mut product) = ([W::ZERO; ROOM], [W::ZERO; 2 * ROOM]);
        split(&mut left[..n], a, 0);
        for row in 0..n {
            product[row + n] = add_row_widely(&mut product[row..], &left[..n], limb(b, row));
        }

        // Columns n and up. The quotient starts at the third.
        let (mut constant, mut estimate) = ([W::ZERO; ROOM], [W::ZERO; ROOM]);
        split(&mut constant[..n + 1], &self.reciprocal, per_word - 1);
        for row in 0..n + 1 {
            estimate[row + 1] = add_row_widely(&mut estimate, &constant[n - row..n + 1], product[n - 1 + row]);
        }
        add(&mut estimate[1..n + 2], &product[n - 1..2 * n]);

        split(&mut constant[..n + 1], &self.complement, 0);
        for row in 0..n {
            add_row_widely(&mut product[row..], &constant[..n + 1 - row], estimate[row + 2]);
        }
        let mut remainder = [0; MAX_WORDS + 1];
        for (index, &limb) in product[..n + 1].iter().enumerate() {
            remainder[index / per_word] |= limb.into() << (index % per_word * 32);
        }
        subtract_once(&remainder, &self.complement)
    }
}

/// Reduces a value of `N + 1` words that is below twice the modulus, whose negation is `complement`.
#[inline(always)]
pub fn subtract_once<const N: usize>(value: &[u64], complement: &LongWords) -> [u64; N] {
    let (mut reduced, mut carry) = ([0; N], false);
    for ((reduced, &value), &complement) in reduced.iter_mut().zip(&value[..N]).zip(complement) {
        (*reduced, carry) = value.add_carry(complement, carry);
    }
    let is_below = Mask::from_bit(!(value[N] | u64::from(carry)));
    copy_if(&mut reduced, &value[..N], is_below);
    reduced
}
