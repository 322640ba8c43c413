//! Variable-time sums of many multiples, by Pippenger's buckets with signed digits, and with no allocation.
//!
//! Buckets are filled and summed by incomplete additions. An exceptional one turns the bucket, and then the window's total, into
//! (0, 0, 0); that window is then done again with the complete formula.

use super::{Projective, Weierstrass};
use crate::backend::field::Field;
use crate::curve::digits::bit_length;
use crate::formulas::Lanes;
use crate::formulas::xyzz;
use crate::words::Mask;
use core::array;

const MAX_WIDTH: usize = 6;

/// Fewer terms are cheaper two at a time.
const FEWEST_TERMS: usize = 16;

/// An affine point `(x, y)` and its scalar.
type Term<'a, F> = (<F as Lanes>::Pair, &'a [u64]);

/// Booth's digit at `position`: at most 2^(`width` - 1) in magnitude, and independent of the other digits.
fn booth_digit(scalar: &[u64], position: usize, width: usize) -> i32 {
    let word = |index: usize| u128::from(scalar.get(index).copied().unwrap_or(0));
    let bits = match position.checked_sub(1) {
        Some(below) => (word(below / 64) | word(below / 64 + 1) << 64) >> (below % 64),
        None => word(0) << 1,
    };
    let signed = (bits as i32) << (31 - width) >> (31 - width);
    (signed + 1) >> 1
}

impl<F: Field> Weierstrass<'_, F> {
    /// The sum of `scalar * (x, y)` over the terms, of which `CHUNK` at a time are held on the stack.
    #[inline(never)]
    pub fn sum_of_multiples_vartime<'s, const CHUNK: usize>(
        &self,
        terms: impl IntoIterator<Item = Term<'s, F>>,
    ) -> Projective<F> {
        let mut terms = terms.into_iter();
        let mut chunk = [(self.field.zero(), [].as_slice()); CHUNK];
        let mut sum = self.identity();
        loop {
            let count = chunk.iter_mut().zip(&mut terms).map(|(slot, term)| *slot = term).count();
            sum = self.add(&sum, &self.sum_chunk(&chunk[..count]));
            if count < CHUNK {
                return sum;
            }
        }
    }

    #[inline(never)]
    fn sum_chunk(&self, terms: &[Term<F>]) -> Projective<F> {
        let mut sum = self.identity();
        if terms.len() < FEWEST_TERMS {
            let one = self.field.one();
            for few in terms.chunks(2) {
                let part = match few {
                    [(p, a), (q, b)] => self.mul_two_vartime([(&[*p, one], a), (&[*q, one], b)]),
                    _ => self.mul_vartime(&[few[0].0, one], few[0].1, None),
                };
                sum = self.add(&sum, &part);
            }
            return sum;
        }

        // In dual products, a window costs 5 for each term and about 14 for each bucket, of which the first term is free.
        let cost = |width: &usize| 60 * (5 * terms.len() + (9 << (width - 1))) / width;
        let width = (2..=MAX_WIDTH).min_by_key(cost).unwrap_or(MAX_WIDTH);
        let bits = terms.iter().map(|(_, scalar)| bit_length(scalar)).max().unwrap_or(0);
        for window in (0..=bits / width).rev() {
            for _ in 0..width {
                sum = self.double(&sum);
            }
            let mut total = self.sum_window(terms, window * width, width, false);
            let [y_is_zero, z_is_zero] = self.field.is_zero(&self.field.seconds(&total[0], &total[1]));
            if (y_is_zero & z_is_zero).reveal() {
                total = self.sum_window(terms, window * width, width, true);
            }
            sum = self.add(&sum, &total);
        }
        sum
    }

    /// The sum of the points times their digits at `position`. Buckets are projective if `complete`, otherwise XYZZ.
    #[inline(never)]
    fn sum_window(&self, terms: &[Term<F>], position: usize, width: usize, complete: bool) -> Projective<F> {
        let f = self.field;
        let mut buckets: [Option<[F::Pair; 2]>; 1 << (MAX_WIDTH - 1)] = [None; _];
        for (point, scalar) in terms {
            let digit = booth_digit(scalar, position, width);
            let Some(index) = (digit.unsigned_abs() as usize).checked_sub(1) else { continue };
            let mut point = *point;
            if digit < 0 {
                self.negate_y(&mut point, Mask::TRUE);
            }
            match &mut buckets[index] {
                Some(bucket) if complete => *bucket = self.add(bucket, &[point, f.one()]),
                Some(bucket) => f.update(xyzz::AddAffine, bucket, array::from_ref(&point)),
                empty => *empty = Some([point, f.one()]),
            }
        }

        let accumulate = |sum: &mut Option<[F::Pair; 2]>, point: &[F::Pair; 2]| match sum {
            Some(sum) if complete => *sum = self.add(sum, point),
            Some(sum) => self.add_xyzz(sum, point),
            None => *sum = Some(*point),
        };
        let (mut running, mut total) = (None, None);
        for bucket in buckets.iter().rev() {
            bucket.iter().for_each(|bucket| accumulate(&mut running, bucket));
            running.iter().for_each(|running| accumulate(&mut total, running));
        }
        match total {
            Some(total) if complete => total,
            Some([x_y, zz_zzz]) => self.projective(&x_y, &zz_zzz),
            None => self.identity(),
        }
    }

    /// On the curve that is scaled by its own Z, the addend is affine.
    #[inline(never)]
    fn add_xyzz(&self, sum: &mut [F::Pair; 2], [x_y, zz_zzz]: &[F::Pair; 2]) {
        let f = self.field;
        f.mul_assign(&mut sum[0], zz_zzz);
        f.update(xyzz::AddAffine, sum, array::from_ref(x_y));
        f.mul_assign(&mut sum[1], zz_zzz);
    }
}
