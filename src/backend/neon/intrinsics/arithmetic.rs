//! Products and linear combinations of pairs.

use crate::backend::table::MAX_LIMBS;
use core::arch::aarch64::*;

/// The binary point of [`Modulus::reciprocal`].
const RECIPROCAL_BITS: u32 = 20;

/// A table's digits, by name.
#[derive(Clone, Copy)]
pub(super) struct Modulus<'a, const L: usize> {
    /// -1/p modulo one limb.
    neg_inverse: i32,
    /// 2^`BOUND` divided by the aligned modulus.
    reciprocal: i32,
    /// Of p, balanced about zero.
    digits: &'a [i32; L],
    /// Of p shifted to just below 2^`BOUND`.
    aligned: &'a [i32; L],
}

#[inline]
#[target_feature(enable = "neon")]
fn shift_right(a: int64x2_t, bits: u32) -> int64x2_t {
    vshlq_s64(a, vdupq_n_s64(-i64::from(bits)))
}

#[inline]
#[target_feature(enable = "neon")]
fn low_bits<const BITS: u32>(a: int32x2_t) -> int32x2_t {
    vand_s32(a, vdup_n_s32((1 << BITS) - 1))
}

/// Keeps the optimiser from moving a lone product of this factor to the scalar multiplier, which may end early.
#[inline]
#[target_feature(enable = "neon")]
fn in_a_vector(mut factor: int32x2_t) -> int32x2_t {
    // SAFETY: the block is empty.
    unsafe { core::arch::asm!("/* {:d} */", inout(vreg) factor, options(pure, nomem, nostack, preserves_flags)) };
    factor
}

/// Limbs in `0..2^BITS`, but for the top one, which takes the rest.
#[inline]
#[target_feature(enable = "neon")]
fn carry<const L: usize, const BITS: u32>(columns: &[int64x2_t; L]) -> [int32x2_t; L] {
    let (mut limbs, mut carried) = ([vdup_n_s32(0); L], vdupq_n_s64(0));
    for (index, (limb, &column)) in limbs.iter_mut().zip(columns).enumerate() {
        let sum = vaddq_s64(column, carried);
        *limb = if index + 1 == L { vmovn_s64(sum) } else { low_bits::<BITS>(vmovn_s64(sum)) };
        carried = shift_right(sum, BITS);
    }
    limbs
}

impl<'a, const L: usize> Modulus<'a, L> {
    #[inline(always)]
    pub(super) fn new(words: &'a [i32; 4 + 2 * MAX_LIMBS]) -> Self {
        let row = |start: usize| words[start..].first_chunk().expect("no format is longer");
        Self { neg_inverse: words[0], reciprocal: words[1], digits: row(4), aligned: row(4 + MAX_LIMBS) }
    }

    /// The sum of one or two products, divided by the radix: operand scanning, with Montgomery's step after each row.
    ///
    /// The quotient is not negative, so the result is less than p above the plain sum's share.
    #[inline(never)]
    #[target_feature(enable = "neon")]
    pub(super) fn sum_of_products<const BITS: u32, const K: usize>(
        self,
        terms: [[&[int32x2_t; L]; 2]; K],
    ) -> [int32x2_t; L] {
        let mut columns = [vdupq_n_s64(0); L];
        for row in 0..L {
            let with_row = |mut column: int64x2_t, index: usize| {
                for [a, b] in terms {
                    column = vmlal_s32(column, a[index], b[row]);
                }
                column
            };
            let lowest = with_row(columns[0], 0);
            let quotient = low_bits::<BITS>(vmul_n_s32(vmovn_s64(lowest), self.neg_inverse));
            let carried = shift_right(vmlal_n_s32(lowest, quotient, self.digits[0]), BITS);
            for index in 1..L {
                columns[index - 1] = vmlal_n_s32(with_row(columns[index], index), quotient, self.digits[index]);
            }
            columns[0] = vaddq_s64(columns[0], carried);
        }
        carry::<L, BITS>(&columns)
    }

    /// A product in Fp2, as `a * b.0 + (i * a) * b.1`.
    #[target_feature(enable = "neon")]
    pub(super) fn complex_product<const BITS: u32>(self, a: &[int32x2_t; L], b: &[int32x2_t; L]) -> [int32x2_t; L] {
        let [mut rotated, mut real, mut imaginary] = [*a; 3];
        for index in 0..L {
            rotated[index] = vext_s32::<1>(vneg_s32(a[index]), a[index]);
            (real[index], imaginary[index]) = (vdup_lane_s32::<0>(b[index]), vdup_lane_s32::<1>(b[index]));
        }
        self.sum_of_products::<BITS, 2>([[a, &real], [&rotated, &imaginary]])
    }

    /// A sum of multiples whose factors add up to at most 2^12, less the multiple of the aligned modulus that its top
    /// column suggests. That estimate is off by less than a half before it is rounded down.
    #[inline(never)]
    #[target_feature(enable = "neon")]
    pub(super) fn combine<const BITS: u32, const BOUND: u32>(
        self,
        terms: &[&[int32x2_t; L]],
        factors: &[int32x2_t],
    ) -> [int32x2_t; L] {
        /// Dropped from the top column, so that it fits a lane.
        const COARSE_BITS: u32 = 10;
        let mut columns = [vdupq_n_s64(0); L];
        for (term, &factor) in terms.iter().zip(factors) {
            for (column, &limb) in columns.iter_mut().zip(*term) {
                *column = vmlal_s32(*column, limb, factor);
            }
        }
        let (top, top_bits) = (vmovn_s64(shift_right(columns[L - 1], COARSE_BITS)), BOUND - (L as u32 - 1) * BITS);
        let scaled = vmull_s32(in_a_vector(top), in_a_vector(vdup_n_s32(self.reciprocal)));
        let quotient = in_a_vector(vmovn_s64(shift_right(scaled, RECIPROCAL_BITS + top_bits - COARSE_BITS)));
        for (column, &digit) in columns.iter_mut().zip(self.aligned) {
            *column = vmlsl_n_s32(*column, quotient, digit);
        }
        carry::<L, BITS>(&columns)
    }
}
