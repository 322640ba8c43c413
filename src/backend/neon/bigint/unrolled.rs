//! Two Montgomery products in straight-line code, which the generator's `bigint::unrolled` describes.

use super::limbs::{BLOCK, address, address_mut, view_mut};
use super::pair::PairKernels;
use crate::words::Word;

/// The limbs of the inverse, which is also how far a fold moves a column.
pub(super) const FOLD: usize = 12;

pub(super) const fn has_mul(blocks: usize) -> bool {
    blocks == 2
}

pub(super) const fn has_square(blocks: usize) -> bool {
    matches!(blocks, 2 | 3)
}

/// The words of the constants and of the scratch space.
pub(super) const fn lengths(blocks: usize) -> (usize, usize) {
    let (twos, triple) = (blocks * BLOCK + FOLD / 2, 24 / size_of::<Word>());
    // The scalar multiplier hands over six vectors of sums, which take four triples.
    ((twos + 3) * triple, (twos + 4) * triple)
}

/// Writes the modulus, the folding factor and the inverse as the differences that Karatsuba's identity takes.
pub(super) fn prepare(constants: &mut [Word], integers: &[&[i32]]) {
    let mut triples = view_mut::<[[i32; 2]; 3]>(constants).iter_mut();
    for integer in integers {
        let (mut below, mut limbs) = ([0; 2], integer.as_chunks().0.iter());
        for triple in triples.by_ref().take(integer.len() / 4 + 1) {
            let [even_0, even_1, odd_0, odd_1] = *limbs.next().unwrap_or(&[0; 4]);
            *triple = [[below[0] - even_0, below[1] - even_1], [even_0, even_1], [odd_0 - even_0, odd_1 - even_1]];
            below = [odd_0, odd_1];
        }
    }
}

/// `value = value * factor / R`, or `value^2 / R` without a factor, at a length for which there is a kernel.
#[inline(always)]
pub(super) fn multiply(
    kernels: &PairKernels,
    blocks: usize,
    value: &mut [Word],
    factor: Option<&[Word]>,
    constants: &[Word],
    scratch: &mut [Word],
) {
    assert!(size_of_val(value) == 8 * BLOCK * blocks && factor.is_none_or(|factor| factor.len() == value.len()));
    assert!(constants.len() >= lengths(blocks).0 && scratch.len() >= lengths(blocks).1);
    let (value, scratch, constants) = (address_mut(value), address_mut(scratch), address(constants));
    // SAFETY: NEON is there, and the lengths have been checked.
    unsafe {
        match (blocks, factor) {
            (2, Some(factor)) => (kernels.mul_36)(value, scratch, constants, address(factor)),
            (2, None) => (kernels.square_36)(value, scratch, constants),
            (3, None) => (kernels.square_54)(value, scratch, constants),
            _ => unreachable!("no kernel has this length"),
        }
    }
}
