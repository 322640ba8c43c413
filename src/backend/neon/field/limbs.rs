//! Pairs of interleaved signed limbs, lowest first, and their conversion from and to 64-bit words.

use crate::backend::table::{Header, Pair};
use crate::words::{self, MAX_WORDS, Mask, Ring};
use core::ops::Range;
use core::ptr;

/// The width of a limb, in a pair with room for this many.
pub(super) const fn limb_bits(limbs: usize) -> u32 {
    if limbs <= 9 { 29 } else { 28 }
}

/// One limb of each lane.
#[inline(always)]
pub(super) const fn both([first, second]: [i32; 2]) -> u64 {
    first as u32 as u64 | (second as u64) << 32
}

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
pub(super) const fn limb_at(words: &[u64], position: i32, width: u32) -> i32 {
    let (index, shift) = (position >> 5, position as u32 & 31);
    let bits = half_word(words, index) >> shift | half_word(words, index + 1) << 1 << (31 - shift);
    (bits & ((1 << width) - 1)) as i32
}

#[inline(never)]
pub(crate) fn split<const N: usize, const L: usize>(header: &Header, first: &[u64], second: &[u64]) -> Pair<L> {
    let len = Ring::<N>(&header.constants).len();
    let (first, second, mut pair) = (&first[..len], &second[..len], [0; L]);
    // The optimiser works out the positions only in a loop of up to ten turns.
    split_limbs(&mut pair, 0..L.min(10), first, second);
    split_limbs(&mut pair, L.min(10)..L, first, second);
    Pair(pair)
}

#[inline(always)]
fn split_limbs<const L: usize>(pair: &mut [u64; L], limbs: Range<usize>, first: &[u64], second: &[u64]) {
    for index in limbs {
        let position = (index as u32 * limb_bits(L)) as i32;
        pair[index] = both([limb_at(first, position, limb_bits(L)), limb_at(second, position, limb_bits(L))]);
    }
}

/// # Safety
/// The header is that of a table of such pairs, which the processor can run.
#[inline(never)]
pub(crate) unsafe fn store<const N: usize, const L: usize>(header: &Header, a: &Pair<L>, out: [&mut [u64]; 2]) {
    // A Montgomery product with a plain 1 is within 0..=p, and a folded one little outside that.
    let (mut one, mut plain) = ([0; L], [0; L]);
    one[0] = both([1, 1]);
    // SAFETY: as the caller says.
    unsafe {
        (header.kernels.mul)(
            plain.as_mut_ptr().cast(),
            a.0.as_ptr().cast(),
            one.as_ptr().cast(),
            ptr::from_ref(header).cast(),
        );
    }
    let modulus = &header.constants.modulus[..Ring::<N>(&header.constants).len()];
    for (lane, out) in out.into_iter().enumerate() {
        join(&mut out[..modulus.len()], &plain, lane, limb_bits(L), modulus);
    }
}

/// Writes the residue of one lane of carried limbs, whose value is above -p and below 2p.
#[inline]
fn join(out: &mut [u64], limbs: &[u64], lane: usize, limb_bits: u32, modulus: &[u64]) {
    // One word more than the modulus, for the sign and the excess.
    let mut halves = [0u32; 2 * MAX_WORDS + 2];
    let (mut limbs, mut pending, mut pending_bits) = (limbs.iter(), 0i64, 0);
    for half in &mut halves[..2 * modulus.len() + 1] {
        while pending_bits < 32 {
            pending +=
                i64::from(limbs.next().map_or(0, |&limb| if lane == 0 { limb as i32 } else { (limb >> 32) as i32 }))
                    << pending_bits;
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
