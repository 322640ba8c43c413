//! Constant-time arithmetic on single residues, held in slices.

use super::constants::{LEADING_BITS, RECIPROCAL_BITS};
use super::product::{add_row, sub_row};
use super::{Constants, Limb, MAX_WORDS, Mask, add, copy_if, sub, sub_mod};

/// The `N` of a [`Ring`] that reads its length at run time.
pub const ANY_LENGTH: usize = 0;

/// The most products that share one reduction.
pub const MAX_TERMS: usize = 4095;

/// A double-length integer with a word to spare.
type Wide = [u64; 2 * MAX_WORDS + 1];

/// The integers modulo an odd p of `N` words. Operands and results are below p, in slices at least that long.
#[derive(Clone, Copy)]
pub struct Ring<'a, const N: usize>(pub &'a Constants);

impl<const N: usize> Ring<'_, N> {
    #[inline(always)]
    pub(crate) fn len(self) -> usize {
        if N == ANY_LENGTH { self.0.len.clamp(1, MAX_WORDS) } else { N }
    }

    #[inline(never)]
    pub fn add(self, out: &mut [u64], a: &[u64], b: &[u64]) {
        let n = self.len();
        let mut sum = [0; MAX_WORDS];
        sum[..n].copy_from_slice(&a[..n]);
        let carry = add(&mut sum[..n], &b[..n]);
        self.reduce_once(out, &sum, carry);
    }

    #[inline(never)]
    pub fn sub(self, out: &mut [u64], a: &[u64], b: &[u64]) {
        let n = self.len();
        out[..n].copy_from_slice(&a[..n]);
        sub_mod(&mut out[..n], &b[..n], &self.0.modulus[..n]);
    }

    /// `a * b / R mod p`. One operand may be any integer below R.
    #[inline(never)]
    pub fn mul(self, out: &mut [u64], a: &[u64], b: &[u64]) {
        let n = self.len();
        let (a, modulus) = (&a[..n], &self.0.modulus[..n]);
        let (mut sum, mut top) = ([0u64; MAX_WORDS], false);
        for &factor in &b[..n] {
            let high = add_row(&mut sum[..n], a, factor);
            let quotient = sum[0].low_mul(self.0.neg_inverse);
            let mut carry = modulus[0].mul_add(quotient, sum[0], 0).1;
            for index in 1..n {
                (sum[index - 1], carry) = modulus[index].mul_add(quotient, sum[index], carry);
            }
            (sum[n - 1], top) = high.add_carry(carry, top);
        }
        self.finish(out, &sum, top.into());
    }

    /// The sum of up to [`MAX_TERMS`] products, divided by R, with one reduction.
    #[inline]
    pub fn sum_of_products<'t>(self, out: &mut [u64], terms: impl Iterator<Item = (&'t [u64], &'t [u64])>) {
        let mut sum = [0; _];
        terms.for_each(|(a, b)| self.add_product(&mut sum, a, b));
        self.reduce_wide(out, &mut sum);
    }

    /// The sum of small public multiples, whose absolute factors add up to at most 4096.
    #[inline]
    pub fn combine<'t>(self, out: &mut [u64], terms: impl Iterator<Item = (&'t [u64], i32)>) {
        let n = self.len();
        let mut sum = [0; MAX_WORDS + 1];
        for (mut term, factor) in terms.filter(|term| term.1 != 0) {
            let negated;
            if factor < 0 {
                let mut difference = self.0.modulus;
                sub(&mut difference[..n], &term[..n]);
                negated = difference;
                term = &negated;
            }
            let carry = add_row(&mut sum[..n], &term[..n], factor.unsigned_abs().into());
            sum[n] = sum[n].wrapping_add(carry);
        }
        self.reduce_small(out, &mut sum);
    }

    #[inline(never)]
    fn add_product(self, sum: &mut Wide, a: &[u64], b: &[u64]) {
        let n = self.len();
        let mut top = false;
        for (row, &factor) in b[..n].iter().enumerate() {
            let carry = add_row(&mut sum[row..row + n], &a[..n], factor);
            (sum[row + n], top) = sum[row + n].add_carry(carry, top);
        }
        sum[2 * n] = sum[2 * n].add_carry(0, top).0;
    }

    #[inline(never)]
    fn reduce_wide(self, out: &mut [u64], sum: &mut Wide) {
        let n = self.len();
        let mut top = false;
        for row in 0..n {
            let quotient = sum[row].low_mul(self.0.neg_inverse);
            let carry = add_row(&mut sum[row..row + n], &self.0.modulus[..n], quotient);
            (sum[row + n], top) = sum[row + n].add_carry(carry, top);
        }
        sum[2 * n] = sum[2 * n].add_carry(0, top).0;
        self.reduce_small(out, &mut sum[n..]);
    }

    /// Reduces a value of at most 4096p, one word longer than p. The estimated quotient is at most one too small.
    #[inline(never)]
    fn reduce_small(self, out: &mut [u64], value: &mut [u64]) {
        let n = self.len();
        let dropped = self.0.bits.saturating_sub(LEADING_BITS);
        let (index, shift) = (dropped as usize / 64, dropped % 64);
        let leading = (value[index] >> shift | value[index + 1] << 1 << (63 - shift)) as u32;
        let quotient = (u64::from(leading).low_mul(self.0.reciprocal) >> RECIPROCAL_BITS) as u32;
        let borrow = sub_row(&mut value[..n], &self.0.modulus[..n], quotient.into());
        self.finish(out, value, value[n].wrapping_sub(borrow));
    }

    /// [`reduce_once`](Self::reduce_once), out of line where a call costs little beside what came before.
    #[inline(never)]
    fn finish(self, out: &mut [u64], value: &[u64], carry: u64) {
        self.reduce_once(out, value, carry);
    }

    /// Reduces `value + carry * R`, which is below 2p.
    #[inline(always)]
    pub fn reduce_once(self, out: &mut [u64], value: &[u64], carry: u64) {
        let n = self.len();
        out[..n].copy_from_slice(&value[..n]);
        let borrow = sub(&mut out[..n], &self.0.modulus[..n]);
        copy_if(&mut out[..n], &value[..n], Mask::from_bit(borrow & !carry));
    }
}
