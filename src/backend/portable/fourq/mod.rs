//! FourQ's fields in native words. Every backend uses these for the serial work: decoding and square roots.

mod mersenne;
mod quadratic;

pub(crate) use mersenne::{Fp, P, geometric_power};
pub(crate) use quadratic::Fp2;

use crate::backend::fourq::Field;
use crate::backend::fourq::QuadraticField;
use crate::formulas::{Lane, Lanes};
use crate::words::Mask;
use zeroize::Zeroize;

/// GF(p^2), with a pair held as two separate elements.
pub(crate) struct Portable;

/// `sum + factor * a`, or the product alone for the first term. Factors are constants, so the branches fold away.
#[inline(always)]
fn add_multiple(sum: Option<Fp2>, a: Fp2, factor: i32) -> Option<Fp2> {
    let multiple = match factor.unsigned_abs() {
        0 => return sum,
        1 => a,
        2 => a + a,
        other => a.scale(Fp::new(other.into())),
    };
    let term = if factor < 0 { -multiple } else { multiple };
    Some(sum.map_or(term, |sum| sum + term))
}

impl Lanes for Portable {
    type Pair = [Fp2; 2];

    #[inline(always)]
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        [a[0] * b[0], a[1] * b[1]]
    }

    #[inline(always)]
    fn square(&self, a: &Self::Pair) -> Self::Pair {
        [a[0].square(), a[1].square()]
    }

    #[inline]
    fn sum_of_products<const K: usize>(&self, terms: [(&Self::Pair, &Self::Pair); K]) -> Self::Pair {
        terms.iter().fold(self.zero(), |sum, (a, b)| self.add(&sum, &self.mul(a, b)))
    }

    #[inline(always)]
    fn combine<const K: usize>(&self, terms: [(&Self::Pair, [i32; 2]); K]) -> Self::Pair {
        let (mut first, mut second) = (None, None);
        for (a, factors) in terms {
            first = add_multiple(first, a[0], factors[0]);
            second = add_multiple(second, a[1], factors[1]);
        }
        [first.unwrap_or(Fp2::ZERO), second.unwrap_or(Fp2::ZERO)]
    }

    #[inline(always)]
    fn pick(&self, first: (&Self::Pair, Lane), second: (&Self::Pair, Lane)) -> Self::Pair {
        [first.0[first.1 as usize], second.0[second.1 as usize]]
    }
}

impl Field for Portable {
    #[inline]
    fn load(&self, first: &[u64], second: &[u64]) -> Self::Pair {
        [Fp2::from_words(first), Fp2::from_words(second)]
    }

    fn store(&self, a: &Self::Pair, first: &mut [u64], second: &mut [u64]) {
        first.copy_from_slice(&a[0].to_words());
        second.copy_from_slice(&a[1].to_words());
    }

    fn zero(&self) -> Self::Pair {
        [Fp2::ZERO; 2]
    }

    fn one(&self) -> Self::Pair {
        [Fp2::ONE; 2]
    }

    fn is_zero(&self, a: &Self::Pair) -> [Mask; 2] {
        a.map(Fp2::is_zero)
    }

    #[inline]
    fn assign(&self, target: &mut [Self::Pair], source: &[Self::Pair], masks: [Mask; 2]) {
        for (target, source) in target.iter_mut().zip(source) {
            *target = [Fp2::select(masks[0], source[0], target[0]), Fp2::select(masks[1], source[1], target[1])];
        }
    }

    #[inline]
    fn negate(&self, a: &mut Self::Pair, masks: [Mask; 2]) {
        *a = [a[0].negated_if(masks[0]), a[1].negated_if(masks[1])];
    }

    #[inline]
    fn lookup(&self, out: &mut [Self::Pair], table: &[Self::Pair], index: u32) {
        out.fill(self.zero());
        for (position, entry) in (0u32..).zip(table.chunks_exact(out.len())) {
            self.assign(out, entry, [Mask::equal(position, index); 2]);
        }
    }

    #[inline]
    fn lookup_words(&self, out: &mut [u64], table: &[u64], index: u32) {
        out.fill(0);
        for (position, entry) in (0u32..).zip(table.chunks_exact(out.len())) {
            let mask = Mask::equal(position, index).u64();
            out.iter_mut().zip(entry).for_each(|(out, word)| *out |= word & mask);
        }
    }

    fn wipe(&self, pairs: &mut [Self::Pair]) {
        pairs.as_flattened_mut().zeroize();
    }
}

impl QuadraticField for Portable {
    fn conjugate(&self, a: &mut Self::Pair) {
        *a = a.map(Fp2::conjugate);
    }

    fn square_residues(&self, [first, second]: &mut Self::Pair, count: u32) {
        for _ in 0..count {
            for part in [&mut first.real, &mut second.real, &mut first.imaginary, &mut second.imaginary] {
                *part = part.square();
            }
            first.imaginary = first.imaginary + first.imaginary - second.imaginary;
        }
    }

    fn mul_residues(&self, a: &mut Self::Pair, b: &Self::Pair) {
        a.iter_mut().zip(b).for_each(|(a, b)| a.real = a.real * b.real);
    }
}
