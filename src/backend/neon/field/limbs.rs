//! Pairs of interleaved limbs, and their conversion from and to 64-bit words.

use crate::words::Mask;
use crate::words::{self, MAX_WORDS};

/// Two field elements in `L` signed limbs, lowest first.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Pair<const L: usize>(pub(crate) [[i32; 2]; L]);

/// The 32-bit word at this index, or zero outside the integer.
#[inline(always)]
const fn half_word(words: &[u64], index: i32) -> u32 {
    let word = (index >> 1) as usize;
    if index < 0 || word >= words.len() {
        0
    } else if index & 1 == 0 {
        words[word] as u32
    } else {
        (words[word] >> 32) as u32
    }
}

/// The `width` bits from a public position, which may be negative.
#[inline(always)]
pub(super) const fn bits_at(words: &[u64], position: i32, width: u32) -> i32 {
    let (index, shift) = (position >> 5, position as u32 & 31);
    let bits = half_word(words, index) >> shift | half_word(words, index + 1) << 1 << (31 - shift);
    (bits & ((1 << width) - 1)) as i32
}

impl<const L: usize> Pair<L> {
    pub(super) const ZERO: Self = Self([[0; 2]; L]);

    #[inline(always)]
    pub(super) fn split(first: &[u64], second: &[u64], limb_bits: u32) -> Self {
        let mut pair = Self::ZERO;
        for (index, limb) in pair.0.iter_mut().enumerate() {
            let position = (index as u32 * limb_bits) as i32;
            *limb = [bits_at(first, position, limb_bits), bits_at(second, position, limb_bits)];
        }
        pair
    }
}

/// Writes the residue of one lane of carried limbs, whose value is above -p and below 2p.
pub(super) fn join(out: &mut [u64], limbs: &[[i32; 2]], lane: usize, limb_bits: u32, modulus: &[u64]) {
    // One word more than the modulus, for the sign and the excess.
    let mut halves = [0u32; 2 * MAX_WORDS + 2];
    let (mut limbs, mut pending, mut pending_bits) = (limbs.iter(), 0i64, 0);
    for half in &mut halves[..2 * modulus.len() + 1] {
        while pending_bits < 32 {
            pending += i64::from(limbs.next().map_or(0, |limb| limb[lane & 1])) << pending_bits;
            pending_bits += limb_bits;
        }
        *half = pending as u32;
        (pending, pending_bits) = (pending >> 32, pending_bits - 32);
    }
    for (word, halves) in out.iter_mut().zip(halves.as_chunks::<2>().0) {
        *word = u64::from(halves[0]) | u64::from(halves[1]) << 32;
    }
    let excess = halves[2 * modulus.len()];
    let is_negative = Mask::from_bit(excess >> 31);
    let is_too_large = !is_negative & (Mask::from_bit(excess) | !words::less(out, modulus));
    let mut carry = is_too_large.u64() & 1;
    for (word, &digit) in out.iter_mut().zip(modulus) {
        let addend = is_negative.u64() & digit | is_too_large.u64() & !digit;
        let sum = u128::from(*word) + u128::from(addend) + u128::from(carry);
        (*word, carry) = (sum as u64, (sum >> 64) as u64);
    }
}
