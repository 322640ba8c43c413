//! Full products by operand scanning, a strip of one operand at a time. Each one writes over zeros.

use super::scratch::with_scratch;
use super::words::{WORD_BITS, Word, copy, shift_left_one};
#[cfg(twinlane_neon)]
use crate::backend::{Neon, neon};
use crate::words::product;

/// The words of a 512-bit strip, which is as much of an operand as stays in registers.
const STRIP: usize = 512 / WORD_BITS;

/// Adds `strip * rows` to `sum`, which is as long as both and does not overflow.
#[inline]
fn add_strip(sum: &mut [Word], strip: &[Word], rows: &[Word]) {
    #[cfg(twinlane_neon)]
    if let Some(neon) = Neon::detect()
        && neon::bigint::cascade(neon, sum, strip, rows)
    {
        return;
    }
    product::add_product(sum, rows, strip);
}

pub(crate) fn cos(product: &mut [Word], a: &[Word], b: &[Word]) {
    for (index, strip) in a.chunks(STRIP).enumerate() {
        add_strip(&mut product[index * STRIP..][..strip.len() + b.len()], strip, b);
    }
}

/// The low half of a product of two integers as long as `low`.
pub(crate) fn cos_low(low: &mut [Word], a: &[Word], b: &[Word]) {
    with_scratch(low.len() + STRIP, |sum| {
        for (index, strip) in a.chunks(STRIP).enumerate() {
            let (sum, rows) = (&mut sum[index * STRIP..], &b[..b.len() - index * STRIP]);
            // Dropping what lies beyond the low half keeps the sum from overflowing.
            sum[rows.len()..].fill(0);
            add_strip(&mut sum[..strip.len() + rows.len()], strip, rows);
        }
        copy(low, sum);
    });
}

/// Multiplies each strip by itself plus twice what lies above it.
pub(crate) fn dos(product: &mut [Word], a: &[Word]) {
    let strip_len = if a.len() > STRIP { STRIP } else { STRIP / 2 };
    // The bit that doubling shifts out makes one more 64-bit row.
    with_scratch(a.len() + 64 / WORD_BITS, |doubled| {
        copy(doubled, a);
        shift_left_one(&mut doubled[strip_len.min(a.len())..], 0);
        for (start, strip) in (0..).step_by(strip_len).zip(a.chunks(strip_len)) {
            let (sum, end) = (&mut product[2 * start..], start + strip.len());
            if end == a.len() {
                return add_strip(sum, strip, strip);
            }
            doubled[start..end].copy_from_slice(strip);
            doubled[end] &= !1;
            let len = sum.len().min(strip.len() + doubled.len() - start);
            add_strip(&mut sum[..len], strip, &doubled[start..][..len - strip.len()]);
        }
    });
}

/// The halves of `a * b`, where one kernel makes it. They come by value, which spares clearing and copying a buffer.
#[inline(always)]
#[cfg_attr(not(twinlane_neon), allow(unused_variables))]
pub(crate) fn short(a: &[Word], b: &[Word]) -> Option<[[Word; STRIP]; 2]> {
    #[cfg(twinlane_neon)]
    if a.len() == STRIP {
        return Neon::detect().map(|neon| neon::bigint::product_512(neon, a, b));
    }
    None
}

/// But for [`short`], the fastest `a * b`, or `a^2` without a `b`. The operands have one length.
#[inline]
pub(crate) fn fastest(product: &mut [Word], a: &[Word], b: Option<&[Word]>) {
    #[cfg(twinlane_neon)]
    if let Some(neon) = Neon::detect() {
        // Up to here, converting to limbs and back costs more than it saves.
        if a.len() < 2 * STRIP {
            return cos(product, a, b.unwrap_or(a));
        }
        if a.len() == 2 * STRIP {
            return neon::bigint::product_1024(neon, product, a, b);
        }
        let len = neon::bigint::product_scratch(a.len());
        return with_scratch(len, |scratch| neon::bigint::product(neon, product, a, b, scratch));
    }
    match b {
        Some(b) => product::mul(product, a, b),
        None => product::square(product, a),
    }
}
