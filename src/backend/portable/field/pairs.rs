//! The portable working form: two reduced Montgomery residues side by side.

use crate::backend::field::Field;
use crate::backend::lanes::{Lane, Lanes};
use crate::words::Mask;
use crate::words::{self, Constants, MAX_WORDS, Ring};
use zeroize::Zeroize;

type Pair<const CAPACITY: usize> = [[u64; CAPACITY]; 2];

/// A prime field of `N` words, or of a length read at run time, whose elements have room for `CAPACITY` words.
///
/// The modulus is data, so all the fields of one size share their code.
pub(crate) struct Portable<'a, const N: usize, const CAPACITY: usize>(Ring<'a, N>);

impl<'a, const N: usize, const CAPACITY: usize> Portable<'a, N, CAPACITY> {
    pub(crate) fn new(constants: &'a Constants) -> Self {
        Self(Ring(constants))
    }

    #[inline(always)]
    fn each_lane(compute: impl Fn(&mut [u64], usize)) -> Pair<CAPACITY> {
        let mut pair = [[0; CAPACITY]; 2];
        for (lane, out) in pair.iter_mut().enumerate() {
            compute(out, lane);
        }
        pair
    }

    #[inline(never)]
    fn sum_of_any_products(&self, terms: &[(&Pair<CAPACITY>, &Pair<CAPACITY>)]) -> Pair<CAPACITY> {
        Self::each_lane(|out, lane| {
            self.0.sum_of_products(out, terms.iter().map(|(a, b)| (&a[lane][..], &b[lane][..])));
        })
    }

    #[inline(never)]
    fn combine_any(&self, terms: &[(&Pair<CAPACITY>, [i32; 2])]) -> Pair<CAPACITY> {
        Self::each_lane(|out, lane| self.combine_lane(out, terms, lane))
    }

    #[inline(never)]
    fn combine_lane(&self, out: &mut [u64], terms: &[(&Pair<CAPACITY>, [i32; 2])], lane: usize) {
        match *terms {
            [(a, factors)] if factors[lane] == 1 => out.copy_from_slice(&a[lane]),
            [(a, factors)] if factors[lane] == 2 => self.0.add(out, &a[lane], &a[lane]),
            [(a, x), (b, y)] if (x[lane], y[lane]) == (1, 1) => self.0.add(out, &a[lane], &b[lane]),
            [(a, x), (b, y)] if (x[lane], y[lane]) == (1, -1) => self.0.sub(out, &a[lane], &b[lane]),
            _ => self.0.combine(out, terms.iter().map(|(a, factors)| (&a[lane][..], factors[lane]))),
        }
    }
}

impl<const N: usize, const CAPACITY: usize> Lanes for Portable<'_, N, CAPACITY> {
    type Pair = Pair<CAPACITY>;

    #[inline(never)]
    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        Self::each_lane(|out, lane| self.0.mul(out, &a[lane], &b[lane]))
    }

    fn square(&self, a: &Self::Pair) -> Self::Pair {
        self.mul(a, a)
    }

    fn sum_of_products<const K: usize>(&self, terms: [(&Self::Pair, &Self::Pair); K]) -> Self::Pair {
        self.sum_of_any_products(&terms)
    }

    fn combine<const K: usize>(&self, terms: [(&Self::Pair, [i32; 2]); K]) -> Self::Pair {
        self.combine_any(&terms)
    }

    #[inline]
    fn pick(&self, first: (&Self::Pair, Lane), second: (&Self::Pair, Lane)) -> Self::Pair {
        [first.0[first.1 as usize], second.0[second.1 as usize]]
    }

    #[inline(never)]
    fn add(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        Self::each_lane(|out, lane| self.0.add(out, &a[lane], &b[lane]))
    }

    #[inline(never)]
    fn sub(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        Self::each_lane(|out, lane| self.0.sub(out, &a[lane], &b[lane]))
    }

    fn neg(&self, a: &Self::Pair) -> Self::Pair {
        self.sub(&self.zero(), a)
    }
}

impl<const N: usize, const CAPACITY: usize> Field for Portable<'_, N, CAPACITY> {
    fn words(&self) -> usize {
        self.0.len()
    }

    fn load(&self, first: &[u64], second: &[u64]) -> Self::Pair {
        Self::each_lane(|out, lane| self.0.mul(out, [first, second][lane], &self.0.0.r_squared))
    }

    fn store(&self, a: &Self::Pair, first: &mut [u64], second: &mut [u64]) {
        let mut unit = [0; MAX_WORDS];
        unit[0] = 1;
        self.0.mul(first, &a[0], &unit);
        self.0.mul(second, &a[1], &unit);
    }

    fn zero(&self) -> Self::Pair {
        [[0; CAPACITY]; 2]
    }

    fn one(&self) -> Self::Pair {
        Self::each_lane(|out, _| out.copy_from_slice(&self.0.0.one[..CAPACITY]))
    }

    fn is_zero(&self, a: &Self::Pair) -> [Mask; 2] {
        [words::is_zero(&a[0]), words::is_zero(&a[1])]
    }

    fn assign(&self, target: &mut [Self::Pair], source: &[Self::Pair], masks: [Mask; 2]) {
        let n = self.words();
        for (target, source) in target.iter_mut().zip(source) {
            for lane in 0..2 {
                words::copy_if(&mut target[lane][..n], &source[lane][..n], masks[lane]);
            }
        }
    }

    fn negate(&self, a: &mut Self::Pair, masks: [Mask; 2]) {
        let negated = self.neg(a);
        self.assign(core::slice::from_mut(a), &[negated], masks);
    }

    fn lookup(&self, out: &mut [Self::Pair], table: &[Self::Pair], index: u32) {
        self.lookup_words(out.as_flattened_mut().as_flattened_mut(), table.as_flattened().as_flattened(), index);
    }

    fn lookup_words(&self, out: &mut [u64], table: &[u64], index: u32) {
        words::lookup(out, table, index);
    }

    fn wipe(&self, pairs: &mut [Self::Pair]) {
        pairs.as_flattened_mut().as_flattened_mut().iter_mut().zeroize();
    }
}
