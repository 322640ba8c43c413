//! Signed integers, and their digits.
#![cfg_attr(not(feature = "ecdsa"), allow(dead_code, reason = "each family uses its own share"))]

use crate::words::{MAX_WORDS, Mask, public, short};
use zeroize::Zeroize;

/// Room for the longest scalar, its sign, and a window that starts in the sign's limb.
const LIMBS: usize = 2 * MAX_WORDS + 2;

/// The number of significant bits of a public integer.
pub fn bit_length(words: &[u64]) -> usize {
    public::bit_length(words) as usize
}

/// An integer in two's complement.
pub struct Signed(pub [u32; LIMBS]);

impl Signed {
    pub const ZERO: Self = Self([0; LIMBS]);

    pub fn from_words(words: &[u64]) -> Self {
        let mut value = Self::ZERO;
        for (limbs, &word) in value.0.as_chunks_mut().0.iter_mut().zip(words) {
            *limbs = [word as u32, (word >> 32) as u32];
        }
        value
    }

    /// Whichever of `scalar` and `scalar - order` is odd.
    pub fn odd_residue(scalar: &[u64], order: &[u64]) -> Self {
        let mut value = Self::from_words(scalar);
        let even = Mask::from_bit(!value.0[0]).u32();
        let mut borrow = 0;
        for (limb, subtrahend) in value.0.iter_mut().zip(Self::from_words(order).0) {
            let difference = i64::from(*limb) - i64::from(subtrahend & even) + borrow;
            (*limb, borrow) = (difference as u32, difference >> 32);
        }
        value
    }

    /// `count` bits, at most 31, from `position` up.
    #[inline]
    pub fn bits(&self, position: usize, count: usize) -> u32 {
        let (index, shift) = (position / 32, position % 32);
        (self.0[index] >> shift | (self.0[index + 1] << 1) << (31 - shift)) & ((1 << count) - 1)
    }

    /// Replaces an odd integer below 2^`length` in magnitude by the bits e(i) that make it the sum of
    /// (2e(i) - 1) 2^i over all i below `length`.
    pub fn recode_as_signs(&mut self, length: usize) {
        for index in 0..length.div_ceil(32) {
            self.0[index] = self.0[index] >> 1 | self.0[index + 1] << 31;
        }
        self.0[(length - 1) / 32] ^= 1 << ((length - 1) % 32);
    }

    /// Of an integer that is [recoded as signs](Self::recode_as_signs), one step of Hamburg's signed comb: `count` signs,
    /// `spacing` apart from `position` up, as [`sign_and_index`] splits them.
    #[inline(always)]
    pub fn teeth(&self, position: usize, count: usize, spacing: usize) -> (Mask, u32) {
        let span = short(count) * short(spacing);
        if span >= 32 {
            let lower =
                |higher: u32, tooth: usize| higher << 1 | self.bits(position + short(tooth) * short(spacing), 1);
            return sign_and_index((0..count).rev().fold(0, lower), count);
        }
        let (mut spread, mut gathered) = (self.bits(position, span), 0);
        for tooth in 0..count {
            gathered |= (spread & 1) << tooth;
            spread >>= spacing;
        }
        sign_and_index(gathered, count)
    }

    /// Writes the non-adjacent form of an integer below 2^`length` in magnitude, lowest digit first, and returns the
    /// digits written. They are odd, below 2^(`width` - 1) in magnitude, and at least `width` positions apart.
    pub fn write_wnaf_vartime(&self, length: usize, width: usize, digits: &mut [Digit]) -> usize {
        let (mut position, mut carry, mut count) = (0, 0, 0);
        while position <= length {
            let ahead = self.bits(position, 31) + carry;
            if ahead & 1 == 0 {
                position += (ahead | 1 << 30).trailing_zeros() as usize;
                continue;
            }
            let window = ahead & ((1 << width) - 1);
            carry = window >> (width - 1);
            digits[count] =
                Digit { position: position as u16, value: (window as i32 - (carry << width) as i32) as i16 };
            count += 1;
            position += width;
        }
        count
    }
}

/// A term `value * 2^position` of a non-adjacent form.
#[derive(Clone, Copy, Default)]
pub struct Digit {
    pub position: u16,
    pub value: i16,
}

impl Drop for Signed {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

/// Splits `count` signs into the highest, as "is negative", and an index: the others, relative to it.
#[inline]
pub fn sign_and_index(signs: u32, count: usize) -> (Mask, u32) {
    let negative = Mask::from_bit(!signs >> (count - 1));
    (negative, (signs ^ negative.u32()) & ((1 << (count - 1)) - 1))
}
