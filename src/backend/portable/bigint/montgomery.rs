//! Montgomery arithmetic in native words, one lane after another.
//!
//! A value holds its lanes in turn, each as long as a modulus. Products and sums are fully reduced.

use crate::backend::bigint::{Shape, Workspace};
use crate::words::long::{self, WORD_BITS, Word};
use crate::words::product::{self, add_long_row};
use crate::words::{self, Limb, Mask};

pub(super) fn shape(lanes: usize, len: usize) -> Shape {
    let (radix_bits, width) = (len * WORD_BITS, lanes * len);
    Shape { lanes, len, blocks: len, radix_bits, width, constants: lanes, scratch: 2 * len }
}

pub(super) fn prepare(shape: &Shape, constants: &mut [Word], moduli: &[Word], _: &mut [Word]) {
    for (lane, inverse) in constants.iter_mut().enumerate() {
        *inverse = long::negated_inverse(moduli[lane * shape.len]);
    }
}

pub(super) fn load(&Shape { len, .. }: &Shape, value: &mut [Word], lane: usize, integer: &[Word], place: usize) {
    long::copy(&mut value[lane * len..][..len], integer.get(place * len..).unwrap_or_default());
}

pub(super) fn store(work: &mut Workspace<'_>, integer: &mut [Word], product: &[Word], lane: usize) {
    long::copy(integer, &product[lane * work.shape.len..]);
}

#[inline]
pub(super) fn mul(work: &mut Workspace<'_>, value: &mut [Word], factor: &[Word]) {
    let len = work.shape.blocks;
    for lane in 0..work.shape.lanes {
        let value = &mut value[lane * len..][..len];
        product::mul(work.scratch, value, &factor[lane * len..][..len]);
        reduce(work, value, lane);
    }
}

#[inline]
pub(super) fn square(work: &mut Workspace<'_>, value: &mut [Word], times: u32) {
    let len = work.shape.blocks;
    for lane in 0..work.shape.lanes {
        let value = &mut value[lane * len..][..len];
        for _ in 0..times {
            product::square(work.scratch, value);
            reduce(work, value, lane);
        }
    }
}

/// `out = product / R`, for a product in the scratch space that is below `R` times the modulus.
#[inline(never)]
fn reduce(work: &mut Workspace<'_>, out: &mut [Word], lane: usize) {
    let (modulus, inverse, product) = (work.modulus(lane), work.constants[lane], &mut *work.scratch);
    let (len, mut carry) = (modulus.len(), false);
    for row in 0..len {
        let window = &mut product[row..=row + len];
        let high = add_long_row(window, modulus, window[0].wrapping_mul(inverse));
        (window[len], carry) = window[len].add_carry(high, carry);
    }
    let unreduced = &product[len..];
    out.copy_from_slice(unreduced);
    let borrow = long::sub(out, modulus);
    long::copy_if(out, unreduced, Mask::from_bit(borrow) & !Mask::from_bit(carry));
}

pub(super) fn add(work: &mut Workspace<'_>, value: &mut [Word], addend: &[Word]) {
    let len = work.shape.len;
    for lane in 0..work.shape.lanes {
        words::add_mod(&mut value[lane * len..][..len], &addend[lane * len..][..len], work.modulus(lane));
    }
}

pub(super) fn insert(table: &mut [Word], _: u32, index: usize, value: &[Word]) {
    table[index * value.len()..][..value.len()].copy_from_slice(value);
}

pub(super) fn select(&Shape { len, .. }: &Shape, value: &mut [Word], table: &[Word], _: u32, indices: [u32; 2]) {
    for (position, entry) in (0u32..).zip(table.chunks_exact(value.len())) {
        for ((lane, entry), index) in value.chunks_exact_mut(len).zip(entry.chunks_exact(len)).zip(indices) {
            long::copy_if(lane, entry, Mask::equal(position, index));
        }
    }
}
