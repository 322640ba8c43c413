//! Full products by operand scanning, a strip of one operand at a time. Each one writes over zeros.

use crate::backend::bigint::{Products, STRIP};
use crate::words::long::{WORD_BITS, Word, copy};
use crate::words::shift_left_one;

#[inline]
pub(crate) fn cos(kernels: &Products, product: &mut [Word], a: &[Word], b: &[Word]) {
    for (index, strip) in a.chunks(STRIP).enumerate() {
        (kernels.add_strip)(&mut product[index * STRIP..][..strip.len() + b.len()], strip, b);
    }
}

/// The low half of a product of two integers as long as `low`.
#[inline]
pub(crate) fn cos_low(kernels: &Products, low: &mut [Word], a: &[Word], b: &[Word]) {
    kernels.scratch.lend(low.len() + STRIP, &mut |sum| {
        for (index, strip) in a.chunks(STRIP).enumerate() {
            let (sum, rows) = (&mut sum[index * STRIP..], &b[..b.len() - index * STRIP]);
            // Dropping what lies beyond the low half keeps the sum from overflowing.
            sum[rows.len()..].fill(0);
            (kernels.add_strip)(&mut sum[..strip.len() + rows.len()], strip, rows);
        }
        copy(low, sum);
    });
}

/// Multiplies each strip by itself plus twice what lies above it.
#[inline]
pub(crate) fn dos(kernels: &Products, product: &mut [Word], a: &[Word]) {
    let strip_len = if a.len() > STRIP { STRIP } else { STRIP / 2 };
    // The bit that doubling shifts out makes one more 64-bit row.
    kernels.scratch.lend(a.len() + 64 / WORD_BITS, &mut |doubled| {
        copy(doubled, a);
        shift_left_one(&mut doubled[strip_len.min(a.len())..], 0);
        for (start, strip) in (0..).step_by(strip_len).zip(a.chunks(strip_len)) {
            let (sum, end) = (&mut product[2 * start..], start + strip.len());
            if end == a.len() {
                return (kernels.add_strip)(sum, strip, strip);
            }
            doubled[start..end].copy_from_slice(strip);
            doubled[end] &= !1;
            let len = sum.len().min(strip.len() + doubled.len() - start);
            (kernels.add_strip)(&mut sum[..len], strip, &doubled[start..][..len - strip.len()]);
        }
    });
}

/// The fastest `a * b`, or `a^2` without a `b`. The operands have one length.
#[inline(always)]
pub(crate) fn fastest(kernels: &Products, product: &mut [Word], a: &[Word], b: Option<&[Word]>) {
    if a.len() < kernels.shortest_product {
        cos(kernels, product, a, b.unwrap_or(a));
    } else {
        (kernels.product)(product, a, b);
    }
}
