//! Integers as balanced 29-bit limbs, which lie within `2^28` of zero, so that a 64-bit column holds 127 products.

use crate::words::long::{WORD_BITS, negated_inverse};
use crate::words::{Word, word_at};
use core::array::from_fn;

pub(super) const BITS: usize = 29;
/// Lengths are multiples of this many limbs: 512 bits and ten to spare.
pub(super) const BLOCK: usize = 18;

/// Eight limbs are 29 whole bytes, so within such a group every shift is a constant.
const GROUP: usize = 8;
type GroupWords = [Word; 256 / WORD_BITS];

/// The blocks that hold an integer of this many words, with six bits to spare.
#[inline]
pub(super) const fn blocks(len: usize) -> usize {
    ((len * WORD_BITS + 6) as u32).div_ceil((BITS * BLOCK) as u32) as usize
}

/// A type for which any bits are a value.
///
/// # Safety
///
/// The type has no padding and no invalid bit pattern.
pub(super) unsafe trait Plain: Copy {}
// SAFETY: an integer.
unsafe impl Plain for u8 {}
// SAFETY: an integer.
unsafe impl Plain for i32 {}
// SAFETY: an integer.
unsafe impl Plain for i64 {}
// SAFETY: an array adds no padding.
unsafe impl<T: Plain, const N: usize> Plain for [T; N] {}

/// The whole items that fit in suitably aligned words.
#[inline(always)]
pub(super) fn view<T: Plain>(words: &[Word]) -> &[T] {
    assert!(words.as_ptr().cast::<T>().is_aligned());
    // SAFETY: the items are aligned, lie within the words, and are valid whatever their bits.
    unsafe {
        core::slice::from_raw_parts(words.as_ptr().cast(), (size_of_val(words) as u32 / size_of::<T>() as u32) as usize)
    }
}

/// As [`view`], for writing.
#[inline(always)]
pub(super) fn view_mut<T: Plain>(words: &mut [Word]) -> &mut [T] {
    let len = view::<T>(words).len();
    // SAFETY: as in `view`; and whatever is written is valid as words.
    unsafe { core::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), len) }
}

/// A kernel's input.
#[inline(always)]
pub(in crate::backend) fn address<T>(items: &[T]) -> *const u32 {
    items.as_ptr().cast()
}

/// A kernel's output.
#[inline(always)]
pub(in crate::backend) fn address_mut<T>(items: &mut [T]) -> *mut u32 {
    items.as_mut_ptr().cast()
}

/// Splits a column into its limb and its carry.
#[inline(always)]
pub(super) fn split(column: i64) -> (i32, i64) {
    ((column as i32) << (32 - BITS) >> (32 - BITS), column.wrapping_add(1 << (BITS - 1)) >> BITS)
}

/// The 256 bits from bit `start` on.
#[inline(always)]
fn read_group(integer: &[Word], start: usize) -> GroupWords {
    let (first, shift) = (start / WORD_BITS, start % WORD_BITS);
    match view::<u8>(integer).get(start / 8..).and_then(<[u8]>::first_chunk::<32>) {
        Some(bytes) if start.is_multiple_of(8) => from_fn(|at| Word::from_le_bytes(bytes.as_chunks().0[at])),
        _ => from_fn(|at| {
            word_at(integer, first + at) >> shift | word_at(integer, first + at + 1) << 1 << (WORD_BITS - 1 - shift)
        }),
    }
}

/// Fills a lane with the bits of `integer` from `start` on. The top limb is not balanced: it lies in `0..=2^29`.
#[inline(always)]
pub(super) fn unpack<const LANES: usize>(limbs: &mut [[i32; LANES]], lane: usize, integer: &[Word], mut start: usize) {
    let mut borrowed = 0;
    let mut fill = |limbs: &mut [[i32; LANES]], words: GroupWords| {
        for (index, limb) in limbs.iter_mut().take(GROUP).enumerate() {
            let (at, shift) = (index * BITS / WORD_BITS, index * BITS % WORD_BITS);
            let above = if shift + BITS > WORD_BITS { words[at + 1] << (WORD_BITS - shift) } else { 0 };
            let balanced = ((words[at] >> shift | above) as i32) << (32 - BITS) >> (32 - BITS);
            (limb[lane], borrowed) = (balanced - borrowed, balanced >> 31);
        }
    };
    let (groups, rest) = limbs.as_chunks_mut::<GROUP>();
    for group in groups {
        fill(group, read_group(integer, start));
        start += GROUP * BITS;
    }
    if !rest.is_empty() {
        fill(rest, read_group(integer, start));
    }
    if let Some(top) = limbs.last_mut() {
        top[lane] -= borrowed << BITS;
    }
}

/// Carries limbs or columns into `integer`, which takes the low words in two's complement. Returns the sign bit.
#[inline(always)]
pub(super) fn pack<T>(integer: &mut [Word], columns: &[T], value: impl Fn(&T) -> i64) -> u32 {
    let (mut bytes, mut carry) = (view_mut::<u8>(integer), 0i64);
    let mut gather = |columns: &[T]| {
        let mut words: GroupWords = [0; _];
        for (index, column) in columns.iter().take(GROUP).enumerate() {
            let sum = value(column).wrapping_add(carry);
            let (limb, at, shift) =
                (sum as Word & ((1 << BITS) - 1), index * BITS / WORD_BITS, index * BITS % WORD_BITS);
            words[at] |= limb << shift;
            if shift + BITS > WORD_BITS {
                words[at + 1] = limb >> (WORD_BITS - shift);
            }
            carry = sum >> BITS;
        }
        words
    };
    let (groups, rest) = columns.as_chunks::<GROUP>();
    for group in groups {
        bytes = write_group(bytes, &gather(group));
    }
    if !rest.is_empty() {
        write_group(bytes, &gather(rest));
    }
    (carry >> 63) as u32 & 1
}

/// Writes as much of a group as fits, and returns the room above its 29 bytes.
#[inline(always)]
fn write_group<'a>(bytes: &'a mut [u8], words: &GroupWords) -> &'a mut [u8] {
    match bytes.first_chunk_mut::<32>() {
        Some(whole) => whole.copy_from_slice(view(words)),
        None => {
            // Pieces of a fixed size cost less than a call of `memcpy`.
            let mut done = 0;
            for size in [16, 8, 4, 2, 1] {
                if bytes.len() & size != 0 {
                    bytes[done..][..size].copy_from_slice(&view(words)[done..][..size]);
                    done += size;
                }
            }
        }
    }
    bytes.get_mut(BITS..).unwrap_or_default()
}

/// Solves `1 + inverse * modulus = fold * 2^(29 k)` in each lane, where `inverse` has `k` limbs.
///
/// So `fold` is congruent to `2^(-29 k)`, and its size is at most about half the modulus.
#[inline(never)]
pub(super) fn solve<const LANES: usize>(
    inverse: &mut [[i32; LANES]],
    fold: &mut [[i32; LANES]],
    modulus: &[[i32; LANES]],
) {
    fold.fill([0; LANES]);
    for lane in 0..LANES {
        let limb_inverse = negated_inverse(modulus[0][lane] as u32) as i32;
        fold[0][lane] = 1;
        for digit in &mut *inverse {
            digit[lane] = split(fold[0][lane].wrapping_mul(limb_inverse).into()).0;
            let column = |fold: i32, modulus: i32| i64::from(fold) + i64::from(digit[lane]) * i64::from(modulus);
            let mut carry = column(fold[0][lane], modulus[0][lane]) >> BITS;
            for index in 1..fold.len() {
                (fold[index - 1][lane], carry) = split(column(fold[index][lane], modulus[index][lane]) + carry);
            }
            fold[fold.len() - 1][lane] = carry as i32;
        }
    }
}
