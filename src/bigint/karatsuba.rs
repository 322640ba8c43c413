//! Constant-time Karatsuba multiplication and squaring over operand scanning.

use super::scanning::{cos, dos};
use crate::backend::bigint::Products;
use crate::words::Mask;
use crate::words::long::{WORD_BITS, Word, add, add_if, copy, negate_if, sub, take};

/// Operands of at most this many words are multiplied directly.
const BASE: usize = 512 / WORD_BITS;
/// Operands split between 64-bit limbs.
const LIMB: usize = 64 / WORD_BITS;

/// How Karatsuba's method forms its middle product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Karatsuba {
    /// From the sums of the halves, whose carries select masked corrections.
    Additive,
    /// From the absolute differences of the halves, whose signs select a masked negation.
    Subtractive,
}

/// Writes `a * b`, or `a^2` without a `b`, over zeros. The operands have one length.
#[inline]
pub(crate) fn multiply(kernels: &Products, form: Karatsuba, product: &mut [Word], a: &[Word], b: Option<&[Word]>) {
    kernels.scratch.lend(scratch_len(a.len()), &mut |space| recurse(kernels, form, product, a, b, space));
}

#[inline]
fn low_len(len: usize) -> usize {
    len.div_ceil(2).next_multiple_of(LIMB)
}

#[inline]
fn scratch_len(len: usize) -> usize {
    if len <= BASE { 0 } else { 4 * low_len(len) + 1 + scratch_len(low_len(len)) }
}

#[inline]
fn recurse(
    kernels: &Products,
    form: Karatsuba,
    product: &mut [Word],
    a: &[Word],
    b: Option<&[Word]>,
    mut space: &mut [Word],
) {
    if a.len() <= BASE {
        return match b {
            Some(b) => cos(kernels, product, a, b),
            None => dos(kernels, product, a),
        };
    }
    let half = low_len(a.len());
    let (low, high) = product.split_at_mut(2 * half);
    recurse(kernels, form, low, &a[..half], b.map(|b| &b[..half]), space);
    recurse(kernels, form, high, &a[half..], b.map(|b| &b[half..]), space);

    let (a_mixed, b_mixed, middle) = (take(&mut space, half), take(&mut space, half), take(&mut space, 2 * half + 1));
    let a_flag = mix_halves(form, a_mixed, a);
    let b_flag = b.map_or(a_flag, |b| mix_halves(form, b_mixed, b));
    let b_mixed = b.map(|_| &*b_mixed);
    middle.fill(0);
    recurse(kernels, form, &mut middle[..2 * half], a_mixed, b_mixed, space);
    match form {
        Karatsuba::Additive => {
            middle[2 * half] = (a_flag & b_flag).word() & 1;
            add_if(&mut middle[half..], b_mixed.unwrap_or(a_mixed), a_flag);
            add_if(&mut middle[half..], a_mixed, b_flag);
            sub(middle, low);
            sub(middle, high);
        }
        Karatsuba::Subtractive => {
            negate_if(middle, !(a_flag ^ b_flag));
            add(middle, low);
            add(middle, high);
        }
    }
    add(&mut product[half..], middle);
}

/// Writes the sum of the halves and returns its carry, or their absolute difference and whether it was negative.
#[inline]
fn mix_halves(form: Karatsuba, mixed: &mut [Word], operand: &[Word]) -> Mask {
    copy(mixed, operand);
    let high = &operand[mixed.len()..];
    match form {
        Karatsuba::Additive => Mask::from_bit(add(mixed, high)),
        Karatsuba::Subtractive => {
            let negative = Mask::from_bit(sub(mixed, high));
            negate_if(mixed, negative);
            negative
        }
    }
}
