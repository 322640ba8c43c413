//! The field traits, as calls of kernels.
//!
//! Every call is sound for the same reasons: a `NeonField` holds proof of NEON, its kernels and modulus are of one
//! format, and a `Pair<L>` has room for that format.

use super::kernel_set::{Fused, KernelSet};
use super::limbs::{Pair, join};
use super::modulus::Modulus;
use super::scan::scan;
use crate::backend::Neon;
use crate::backend::field::Field;
use crate::backend::lanes::{Formula, Lane, Lanes, MAX_PRODUCTS, MAX_WEIGHT, complex_products_by_lanes};
use crate::words::Mask;
use crate::words::{self, MAX_WORDS};
use core::mem::MaybeUninit;
use core::ptr;

/// Where a field's kernels and modulus come from. The format has at most `L` limbs.
pub(super) trait Source<const L: usize> {
    /// The set if it is known at compile time, with the modulus if that is too. The format then has exactly `L` limbs.
    const FUSABLE: Option<(&'static KernelSet, &'static [u64])>;

    fn set(&self) -> &KernelSet;

    fn modulus(&self) -> &Modulus<L>;
}

pub(super) struct NeonField<S, const L: usize> {
    neon: Neon,
    source: S,
}

#[inline(always)]
fn words<T>(value: &T) -> *const u32 {
    ptr::from_ref(value).cast()
}

impl<S: Source<L>, const L: usize> NeonField<S, L> {
    #[inline(always)]
    pub(super) fn new(neon: Neon, source: S) -> Self {
        Self { neon, source }
    }

    /// Calls a kernel with room for its result, and the modulus.
    ///
    /// # Safety
    /// `T` is made of pairs, and `call` writes all of their limbs that the format has.
    #[inline(always)]
    unsafe fn result<T>(&self, call: impl FnOnce(&KernelSet, *mut u32, *const u32)) -> T {
        let mut out = if S::FUSABLE.is_some() { MaybeUninit::<T>::uninit() } else { MaybeUninit::zeroed() };
        call(self.source.set(), out.as_mut_ptr().cast(), words(self.source.modulus()));
        // SAFETY: the limbs beyond the format's, if there are any, are zeros.
        unsafe { out.assume_init() }
    }

    /// A sum of one to four multiples.
    #[inline(always)]
    fn combine_few(&self, terms: &[(&Pair<L>, [i32; 2])]) -> Pair<L> {
        let mut factors = [MaybeUninit::<[i32; 2]>::uninit(); 4];
        factors.iter_mut().zip(terms).for_each(|(slot, term)| *slot = MaybeUninit::new(term.1));
        let (factors, term) = (words(&factors), |index: usize| words(terms[index].0));
        // SAFETY: see the module. Each kernel reads the factors of its own terms only.
        unsafe {
            self.result(
                #[inline(always)]
                |set, out, modulus| match terms.len() {
                    1 => (set.combine1)(out, factors, modulus, term(0)),
                    2 => (set.combine2)(out, factors, modulus, term(0), term(1)),
                    3 => (set.combine3)(out, factors, modulus, term(0), term(1), term(2)),
                    _ => (set.combine4)(out, factors, modulus, term(0), term(1), term(2), term(3)),
                },
            )
        }
    }

    /// A sum of one or two products.
    #[inline(always)]
    fn few_products(&self, terms: &[(&Pair<L>, &Pair<L>)]) -> Pair<L> {
        let &[(a, b), (c, d)] = terms else { return self.mul(terms[0].0, terms[0].1) };
        // SAFETY: see the module.
        unsafe {
            self.result(|set, out, modulus| (set.two_products)(out, words(a), words(b), modulus, words(c), words(d)))
        }
    }
}

impl<S: Source<L>, const L: usize> Lanes for NeonField<S, L> {
    type Pair = Pair<L>;

    #[inline(always)]
    fn mul(&self, a: &Pair<L>, b: &Pair<L>) -> Pair<L> {
        // SAFETY: see the module.
        unsafe { self.result(|set, out, modulus| (set.mul)(out, words(a), words(b), modulus)) }
    }

    #[inline(always)]
    fn square(&self, a: &Pair<L>) -> Pair<L> {
        // SAFETY: see the module.
        unsafe { self.result(|set, out, modulus| (set.square)(out, words(a), words(a), modulus)) }
    }

    #[inline]
    fn sum_of_products<const K: usize>(&self, terms: [(&Pair<L>, &Pair<L>); K]) -> Pair<L> {
        const { assert!(K >= 1 && K <= MAX_PRODUCTS) };
        let (first, rest) = terms.split_at(K.min(2));
        rest.chunks(2).fold(self.few_products(first), |sum, terms| self.add(&sum, &self.few_products(terms)))
    }

    #[inline(always)]
    fn sum_of_complex_products<const K: usize>(&self, terms: [(&Pair<L>, &Pair<L>); K]) -> Pair<L> {
        let (a, b) = (|index: usize| words(terms[index].0), |index: usize| words(terms[index].1));
        let set = self.source.set();
        // SAFETY: see the module.
        unsafe {
            match (K, set.complex1, set.complex2, set.complex3) {
                (1, Some(kernel), ..) => self.result(|_, out, modulus| kernel(out, a(0), b(0), modulus)),
                (2, _, Some(kernel), _) => self.result(|_, out, modulus| kernel(out, a(0), b(0), modulus, a(1), b(1))),
                (3, .., Some(kernel)) => {
                    self.result(|_, out, modulus| kernel(out, a(0), b(0), modulus, a(1), b(1), a(2), b(2)))
                }
                (_, Some(kernel), ..) => {
                    let product =
                        |index: usize| self.result(|_, out, modulus| kernel(out, a(index), b(index), modulus));
                    let products: [Pair<L>; K] = core::array::from_fn(product);
                    self.combine(products.each_ref().map(|product| (product, [1, 1])))
                }
                _ => complex_products_by_lanes(self, terms),
            }
        }
    }

    #[inline(always)]
    fn combine<const K: usize>(&self, terms: [(&Pair<L>, [i32; 2]); K]) -> Pair<L> {
        debug_assert!((0..2).all(|lane| terms.iter().map(|term| term.1[lane].abs()).sum::<i32>() <= MAX_WEIGHT));
        if K <= 4 {
            return self.combine_few(&terms);
        }
        let (first, rest) = terms.split_at(4);
        rest.chunks(4).fold(self.combine_few(first), |sum, terms| {
            self.combine_few(&[(&sum, [1, 1]), (&self.combine_few(terms), [1, 1])])
        })
    }

    #[inline(always)]
    fn pick(&self, (a, first): (&Pair<L>, Lane), (b, second): (&Pair<L>, Lane)) -> Pair<L> {
        // SAFETY: see the module.
        unsafe { self.result(|set, out, _| set.pick[2 * first as usize + second as usize](out, words(a), words(b))) }
    }

    #[inline(always)]
    fn apply<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &self,
        _formula: F,
        a: &[Pair<L>; A],
        b: &[Pair<L>; B],
    ) -> [Pair<L>; O] {
        if const { Fused::find(S::FUSABLE, F::NAME, [A, B, O]).is_none() } {
            return F::evaluate(self, a, b);
        }
        let Some(kernel) = (const { Fused::find(S::FUSABLE, F::NAME, [A, B, O]) }) else { unreachable!() };
        // SAFETY: see the module. The kernel was found by these numbers of pairs.
        unsafe { self.result(|_, out, modulus| kernel(out, words(a), words(b), modulus)) }
    }

    #[inline(always)]
    fn update<F: Formula<A, B, A>, const A: usize, const B: usize>(
        &self,
        formula: F,
        a: &mut [Pair<L>; A],
        b: &[Pair<L>; B],
    ) {
        let Some(kernel) = (const { Fused::find(S::FUSABLE, F::NAME, [A, B, A]) }) else {
            *a = self.apply(formula, a, b);
            return;
        };
        let a: *mut u32 = a.as_mut_ptr().cast();
        // SAFETY: as in `apply`. A fused kernel may write over its first operand.
        unsafe { kernel(a, a, words(b), words(self.source.modulus())) }
    }
}

impl<S: Source<L>, const L: usize> Field for NeonField<S, L> {
    #[inline(always)]
    fn words(&self) -> usize {
        self.source.modulus().len
    }

    fn load(&self, first: &[u64], second: &[u64]) -> Pair<L> {
        let unscaled = self.load_unscaled(first, second);
        if self.source.set().is_montgomery { self.mul(&unscaled, &self.source.modulus().radix) } else { unscaled }
    }

    #[inline(never)]
    fn load_unscaled(&self, first: &[u64], second: &[u64]) -> Pair<L> {
        Pair::split(&first[..self.words()], &second[..self.words()], self.source.set().limb_bits)
    }

    fn radix(&self) -> Pair<L> {
        self.source.modulus().radix
    }

    #[inline(never)]
    fn store(&self, a: &Pair<L>, first: &mut [u64], second: &mut [u64]) {
        // A Montgomery product with a plain 1 is within 0..=p, and a folded one little outside that.
        let mut plain = Pair::ZERO;
        plain.0[0] = [1, 1];
        plain = self.mul(a, &plain);
        let (set, modulus) = (self.source.set(), &self.source.modulus().words[..self.words()]);
        for (lane, out) in [first, second].into_iter().enumerate() {
            join(&mut out[..modulus.len()], &plain.0[..set.limbs], lane, set.limb_bits, modulus);
        }
    }

    #[inline]
    fn zero(&self) -> Pair<L> {
        Pair::ZERO
    }

    #[inline]
    fn one(&self) -> Pair<L> {
        self.source.modulus().one
    }

    fn is_zero(&self, a: &Pair<L>) -> [Mask; 2] {
        let [mut first, mut second] = [[0; MAX_WORDS]; 2];
        self.store(a, &mut first, &mut second);
        [first, second].map(|lane| words::is_zero(&lane[..self.words()]))
    }

    #[inline]
    fn assign(&self, target: &mut [Pair<L>], source: &[Pair<L>], masks: [Mask; 2]) {
        let [first, second] = masks.map(|mask| mask.word() as usize);
        for (target, source) in target.iter_mut().zip(source) {
            // SAFETY: see the module.
            unsafe { (self.source.set().assign)(ptr::from_mut(target).cast(), words(source), first, second) }
        }
    }

    #[inline]
    fn negate(&self, a: &mut Pair<L>, masks: [Mask; 2]) {
        let (signs, a) = (masks.map(|mask| mask.u32() | 1), ptr::from_mut(a).cast());
        // SAFETY: see the module. The kernel may write over its term.
        unsafe { (self.source.set().combine1)(a, words(&signs), words(self.source.modulus()), a) }
    }

    #[inline(always)]
    fn lookup(&self, out: &mut [Pair<L>], table: &[Pair<L>], index: u32) {
        // SAFETY: a pair is plain integers, in units of 8 bytes.
        unsafe { scan(self.neon, out, table, index) }
    }

    #[inline(always)]
    fn lookup_words(&self, out: &mut [u64], table: &[u64], index: u32) {
        // SAFETY: so is a word.
        unsafe { scan(self.neon, out, table, index) }
    }

    fn wipe(&self, pairs: &mut [Pair<L>]) {
        pairs.fill(Pair::ZERO);
        zeroize::optimization_barrier(pairs);
    }
}
