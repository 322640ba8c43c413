//! Fp2 as a backend field, so that the curve formulas serve curves over it.

use crate::backend::field::Field;
#[cfg(feature = "pairing")]
use crate::backend::field::Job;
use crate::formulas::fp2::{self, dot};
use crate::formulas::{Lane, Lanes};
use crate::words::Mask;
use core::array::from_fn;

/// Fp\[i\]/(i² + 1) over any prime field with p = 3 mod 4.
///
/// Its pair is two pairs of the base field, each one element with its halves in the two lanes. In plain words an
/// element is its real part and then its imaginary part.
pub(crate) struct Quadratic<'f, F>(pub(crate) &'f F);

type Both<F> = [<F as Lanes>::Pair; 2];

/// Runs a job in the quadratic extension of the field.
#[cfg(feature = "pairing")]
pub(crate) struct OverFp2<J>(pub(crate) J);

#[cfg(feature = "pairing")]
impl<J: Job> Job for OverFp2<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run<F: Field>(self, field: &F) -> J::Output {
        self.0.run(&Quadratic(field))
    }
}

impl<F: Field> Quadratic<'_, F> {
    /// Converts one element.
    pub(crate) fn load_element(&self, words: &[u64]) -> F::Pair {
        let (real, imaginary) = words.split_at(self.0.words());
        self.0.load(real, imaginary)
    }

    /// Inverts one element, by way of its norm. Zero stays zero.
    #[inline(never)]
    pub(crate) fn invert_element(&self, a: &F::Pair) -> F::Pair {
        let (f, squares) = (self.0, self.0.square(a));
        f.mul(&fp2::conjugate(f, a), &f.invert_first(&f.add(&squares, &f.swap(&squares))))
    }

    /// One lane of a sum of products, reduced once for every three terms.
    #[inline(always)]
    fn sum_in_lane(&self, terms: &[(&Both<F>, &Both<F>)], lane: usize) -> F::Pair {
        let f = self.0;
        let sums = terms.chunks(3).map(|chunk| {
            let term = |index: usize| (&chunk[index].0[lane], &chunk[index].1[lane]);
            match chunk.len() {
                1 => dot::<F, 1>(f, from_fn(term)),
                2 => dot::<F, 2>(f, from_fn(term)),
                _ => dot::<F, 3>(f, from_fn(term)),
            }
        });
        sums.reduce(|total, sum| f.add(&total, &sum)).unwrap_or_else(|| f.zero())
    }
}

impl<F: Field> Lanes for Quadratic<'_, F> {
    type Pair = [F::Pair; 2];

    #[inline(never)]
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        [fp2::mul(self.0, &a[0], &b[0]), fp2::mul(self.0, &a[1], &b[1])]
    }

    #[inline(never)]
    fn square(&self, a: &Self::Pair) -> Self::Pair {
        [fp2::square(self.0, &a[0]), fp2::square(self.0, &a[1])]
    }

    #[inline(never)]
    fn sum_of_products<const K: usize>(&self, terms: [(&Self::Pair, &Self::Pair); K]) -> Self::Pair {
        [self.sum_in_lane(&terms, 0), self.sum_in_lane(&terms, 1)]
    }

    #[inline(never)]
    fn combine<const K: usize>(&self, terms: [(&Self::Pair, [i32; 2]); K]) -> Self::Pair {
        [
            self.0.combine(terms.map(|(a, [factor, _])| (&a[0], [factor; 2]))),
            self.0.combine(terms.map(|(a, [_, factor])| (&a[1], [factor; 2]))),
        ]
    }

    #[inline(always)]
    fn pick(&self, first: (&Self::Pair, Lane), second: (&Self::Pair, Lane)) -> Self::Pair {
        [first.0[first.1 as usize], second.0[second.1 as usize]]
    }
}

impl<F: Field> Field for Quadratic<'_, F> {
    type Base = F;

    const DEGREE: usize = 2;

    #[inline(always)]
    fn base(&self) -> &F {
        self.0
    }

    #[inline(always)]
    fn parts(pairs: &[Self::Pair]) -> &[F::Pair] {
        pairs.as_flattened()
    }

    #[inline(always)]
    fn parts_mut(pairs: &mut [Self::Pair]) -> &mut [F::Pair] {
        pairs.as_flattened_mut()
    }

    fn modulus(&self) -> &[u64] {
        self.0.modulus()
    }

    fn load(&self, first: &[u64], second: &[u64]) -> Self::Pair {
        [self.load_element(first), self.load_element(second)]
    }

    fn load_unscaled(&self, first: &[u64], second: &[u64]) -> Self::Pair {
        self.load(first, second)
    }

    fn radix(&self) -> Self::Pair {
        self.one()
    }

    fn store(&self, a: &Self::Pair, first: &mut [u64], second: &mut [u64]) {
        for (element, words) in a.iter().zip([first, second]) {
            let (real, imaginary) = words.split_at_mut(self.0.words());
            self.0.store(element, real, imaginary);
        }
    }

    fn zero(&self) -> Self::Pair {
        [self.0.zero(); 2]
    }

    #[inline(never)]
    fn one(&self) -> Self::Pair {
        [self.0.blend(&self.0.one(), &self.0.zero()); 2]
    }

    fn is_zero(&self, a: &Self::Pair) -> [Mask; 2] {
        a.each_ref().map(|element| {
            let [real, imaginary] = self.0.is_zero(element);
            real & imaginary
        })
    }

    fn invert_first(&self, a: &Self::Pair) -> Self::Pair {
        [self.invert_element(&a[0]); 2]
    }

    fn conjugate(&self, a: &Self::Pair) -> Self::Pair {
        [fp2::conjugate(self.0, &a[0]), fp2::conjugate(self.0, &a[1])]
    }

    fn assign(&self, target: &mut [Self::Pair], source: &[Self::Pair], masks: [Mask; 2]) {
        for (target, source) in target.iter_mut().zip(source) {
            for ((target, source), mask) in target.iter_mut().zip(source).zip(masks) {
                self.0.assign_one(target, source, [mask; 2]);
            }
        }
    }

    fn negate(&self, a: &mut Self::Pair, masks: [Mask; 2]) {
        for (element, mask) in a.iter_mut().zip(masks) {
            self.0.negate(element, [mask; 2]);
        }
    }

    #[inline(always)]
    fn lookup(&self, out: &mut [Self::Pair], table: &[Self::Pair], index: u32) {
        self.0.lookup(out.as_flattened_mut(), table.as_flattened(), index);
    }

    fn lookup_words(&self, out: &mut [u64], table: &[u64], entries: usize, index: u32) {
        self.0.lookup_words(out, table, entries, index);
    }

    fn wipe(&self, pairs: &mut [Self::Pair]) {
        self.0.wipe(pairs.as_flattened_mut());
    }
}
