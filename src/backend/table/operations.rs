//! The field traits, as calls of a table's kernels.
//!
//! Every call is sound for the same reason: it passes whole pairs, and the [`Table`] promises the rest.

use super::scan::scan;
use super::{FEWEST_OF_MOST_LIMBS, In, Kernels, MAX_LIMBS, Out, Pair, Table, unfused};
use crate::backend::field::Field;
use crate::formulas::{Formula, Lane, Lanes, MAX_PRODUCTS, MAX_WEIGHT};
use crate::words::{self, Constants, MAX_WORDS, Mask, short};
use core::mem::MaybeUninit;
use core::ptr;
use zeroize::Zeroizing;

#[inline(always)]
fn address<T>(value: &T) -> In {
    ptr::from_ref(value).cast()
}

impl<const L: usize> Table<L> {
    pub(crate) fn constants(&self) -> &Constants {
        &self.header.constants
    }

    /// Calls a kernel with room for its result, and the modulus.
    ///
    /// # Safety
    /// `T` is made of pairs, and `call` has a kernel write them all.
    #[inline(always)]
    unsafe fn result<T>(&self, call: impl FnOnce(&Kernels, Out, In)) -> T {
        let mut out = MaybeUninit::<T>::uninit();
        if L == MAX_LIMBS {
            // A result of several pairs comes from an unfused formula, which writes them whole.
            let written =
                if size_of::<T>() == size_of::<Pair<L>>() { FEWEST_OF_MOST_LIMBS } else { size_of::<T>() / 8 };
            // SAFETY: these words lie within `out`.
            unsafe { out.as_mut_ptr().cast::<u64>().add(written).write_bytes(0, size_of::<T>() / 8 - written) };
        }
        call(&self.header.kernels, out.as_mut_ptr().cast(), address(self));
        // SAFETY: what the kernel may leave unwritten is zeros.
        unsafe { out.assume_init() }
    }

    /// A sum of one to four multiples.
    #[inline(always)]
    fn combine_few(&self, terms: &[(&Pair<L>, [i32; 2])]) -> Pair<L> {
        let mut factors = [MaybeUninit::<[i32; 2]>::uninit(); 4];
        factors.iter_mut().zip(terms).for_each(|(slot, term)| *slot = MaybeUninit::new(term.1));
        let (factors, term) = (address(&factors), |index: usize| address(terms[index].0));
        // SAFETY: see the module. Each kernel reads the factors of its own terms only.
        unsafe {
            self.result(
                #[inline(always)]
                |kernels, out, modulus| match terms.len() {
                    1 => (kernels.combine1)(out, factors, modulus, term(0)),
                    2 => (kernels.combine2)(out, factors, modulus, term(0), term(1)),
                    3 => (kernels.combine3)(out, factors, modulus, term(0), term(1), term(2)),
                    _ => (kernels.combine4)(out, factors, modulus, term(0), term(1), term(2), term(3)),
                },
            )
        }
    }

    /// A sum of one or two products.
    #[inline(always)]
    fn few_products(&self, terms: &[(&Pair<L>, &Pair<L>)]) -> Pair<L> {
        let &[(a, b), (c, d)] = terms else { return self.mul(terms[0].0, terms[0].1) };
        let [a, b, c, d] = [address(a), address(b), address(c), address(d)];
        let kernel = self.header.kernels.two_products.unwrap_or(unfused::two_products::<L>);
        // SAFETY: see the module.
        unsafe { self.result(|_, out, modulus| kernel(out, a, b, modulus, c, d)) }
    }

    /// Evaluates a formula, with its fused kernel if there is one.
    ///
    /// # Safety
    /// The buffers have the formula's numbers of pairs. `out` may be `a`.
    #[inline(always)]
    unsafe fn call<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &self,
        formula: F,
        out: Out,
        a: In,
        b: In,
    ) {
        let fused = formula.slot(&self.fused).kernel();
        // SAFETY: the slot's type has these numbers of pairs, and `formula` shows that there is a value of its type.
        unsafe {
            if const { size_of::<F>() == 0 } {
                // With a single call, the compiler has it write the result in its final place.
                return fused.unwrap_or(unfused::constant_formula::<L, F, A, B, O>)(out, a, b, address(self));
            }
            match fused {
                Some(kernel) => kernel(out, a, b, address(self)),
                None => unfused::formula(formula, out, a, b, self),
            }
        }
    }
}

impl<const L: usize> Lanes for Table<L> {
    type Pair = Pair<L>;

    #[inline(always)]
    fn mul(&self, a: &Pair<L>, b: &Pair<L>) -> Pair<L> {
        // SAFETY: see the module.
        unsafe { self.result(|kernels, out, modulus| (kernels.mul)(out, address(a), address(b), modulus)) }
    }

    #[inline(always)]
    fn square(&self, a: &Pair<L>) -> Pair<L> {
        // SAFETY: see the module.
        unsafe { self.result(|kernels, out, modulus| (kernels.square)(out, address(a), address(a), modulus)) }
    }

    #[inline]
    fn sum_of_products<const K: usize>(&self, terms: [(&Pair<L>, &Pair<L>); K]) -> Pair<L> {
        const { assert!(K >= 1 && K <= MAX_PRODUCTS) };
        if const { K <= 2 } {
            return self.few_products(&terms);
        }
        let (first, rest) = terms.split_at(2);
        rest.chunks(2).fold(self.few_products(first), |sum, terms| self.add(&sum, &self.few_products(terms)))
    }

    #[inline(always)]
    fn sum_of_complex_products<const K: usize>(&self, terms: [(&Pair<L>, &Pair<L>); K]) -> Pair<L> {
        const { assert!(K >= 1 && K <= 3) };
        let (a, b) = (|index: usize| address(terms[index].0), |index: usize| address(terms[index].1));
        // SAFETY: see the module.
        unsafe {
            self.result(
                #[inline(always)]
                |kernels, out, modulus| match K {
                    1 => kernels.complex1.unwrap_or(unfused::complex1::<L>)(out, a(0), b(0), modulus),
                    2 => kernels.complex2.unwrap_or(unfused::complex2::<L>)(out, a(0), b(0), modulus, a(1), b(1)),
                    _ => kernels.complex3.unwrap_or(unfused::complex3::<L>)(
                        out,
                        a(0),
                        b(0),
                        modulus,
                        a(1),
                        b(1),
                        a(2),
                        b(2),
                    ),
                },
            )
        }
    }

    #[inline(always)]
    fn combine<const K: usize>(&self, terms: [(&Pair<L>, [i32; 2]); K]) -> Pair<L> {
        debug_assert!(is_light(&terms));
        if const { K <= 4 } {
            return self.combine_few(&terms);
        }
        let (first, rest) = terms.split_at(4);
        rest.chunks(4).fold(self.combine_few(first), |sum, terms| {
            self.combine_few(&[(&sum, [1, 1]), (&self.combine_few(terms), [1, 1])])
        })
    }

    #[inline(always)]
    fn pick(&self, (a, first): (&Pair<L>, Lane), (b, second): (&Pair<L>, Lane)) -> Pair<L> {
        let lanes = 2 * first as usize + second as usize;
        // SAFETY: see the module.
        unsafe { self.result(|kernels, out, _| kernels.pick[lanes](out, address(a), address(b))) }
    }

    #[inline(always)]
    fn apply<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &self,
        formula: F,
        a: &[Pair<L>; A],
        b: &[Pair<L>; B],
    ) -> [Pair<L>; O] {
        let (a, b) = (address(a), address(b));
        // SAFETY: see the module.
        unsafe {
            self.result(
                #[inline(always)]
                |_, out, _| self.call(formula, out, a, b),
            )
        }
    }

    #[inline(always)]
    fn update<F: Formula<A, B, A>, const A: usize, const B: usize>(
        &self,
        formula: F,
        a: &mut [Pair<L>; A],
        b: &[Pair<L>; B],
    ) {
        let a: Out = a.as_mut_ptr().cast();
        // SAFETY: see the module.
        unsafe { self.call(formula, a, a, address(b)) }
    }
}

/// Whether the factors of each lane are within [`MAX_WEIGHT`].
#[inline(never)]
fn is_light<P>(terms: &[(&P, [i32; 2])]) -> bool {
    let (mut first, mut second) = (0, 0);
    for (_, factors) in terms {
        (first, second) = (first + factors[0].abs(), second + factors[1].abs());
    }
    first <= MAX_WEIGHT && second <= MAX_WEIGHT
}

impl<const L: usize> Field for Table<L> {
    type Base = Self;

    const DEGREE: usize = 1;

    #[inline(always)]
    fn base(&self) -> &Self {
        self
    }

    #[inline(always)]
    fn parts(pairs: &[Pair<L>]) -> &[Pair<L>] {
        pairs
    }

    #[inline(always)]
    fn parts_mut(pairs: &mut [Pair<L>]) -> &mut [Pair<L>] {
        pairs
    }

    #[inline]
    fn modulus(&self) -> &[u64] {
        self.header.constants.modulus()
    }

    #[inline(always)]
    fn words(&self) -> usize {
        short(self.header.constants.len)
    }

    #[inline(never)]
    fn load(&self, first: &[u64], second: &[u64]) -> Pair<L> {
        let unscaled = self.load_unscaled(first, second);
        if self.header.is_montgomery { self.mul(&unscaled, &self.radix) } else { unscaled }
    }

    #[inline(always)]
    fn load_unscaled(&self, first: &[u64], second: &[u64]) -> Pair<L> {
        (self.split)(&self.header, first, second)
    }

    #[inline]
    fn radix(&self) -> Pair<L> {
        self.radix
    }

    #[inline(always)]
    fn store(&self, a: &Pair<L>, first: &mut [u64], second: &mut [u64]) {
        // SAFETY: see the module.
        unsafe { (self.store)(&self.header, a, [first, second]) }
    }

    #[inline]
    fn zero(&self) -> Pair<L> {
        Pair([0; L])
    }

    #[inline]
    fn one(&self) -> Pair<L> {
        self.one
    }

    #[inline(never)]
    fn is_zero(&self, a: &Pair<L>) -> [Mask; 2] {
        let [first, second] = &mut [[0; MAX_WORDS]; 2];
        self.store(a, first, second);
        [words::is_zero(first), words::is_zero(second)]
    }

    #[inline(never)]
    fn invert_first(&self, a: &Pair<L>) -> Pair<L> {
        let mut words = Zeroizing::new([[0; MAX_WORDS]; 2]);
        let [value, inverse] = words.each_mut().map(|words| &mut words[..self.words()]);
        self.store(a, value, inverse);
        (self.header.invert)(inverse, value, self.modulus(), false);
        self.load(inverse, inverse)
    }

    #[inline(always)]
    fn mul_assign(&self, product: &mut Pair<L>, factor: &Pair<L>) {
        let product = ptr::from_mut(product).cast();
        // SAFETY: see the module.
        unsafe { (self.header.kernels.mul)(product, product, address(factor), address(self)) }
    }

    #[inline]
    fn assign(&self, target: &mut [Pair<L>], source: &[Pair<L>], [first, second]: [Mask; 2]) {
        let (first, second) = (first.word() as usize, second.word() as usize);
        for (target, source) in target.iter_mut().zip(source) {
            // SAFETY: see the module.
            unsafe { (self.header.kernels.assign)(ptr::from_mut(target).cast(), address(source), first, second) }
        }
    }

    #[inline]
    fn negate(&self, a: &mut Pair<L>, [first, second]: [Mask; 2]) {
        let (signs, a) = ([first.u32() | 1, second.u32() | 1], ptr::from_mut(a).cast());
        // SAFETY: see the module.
        unsafe { (self.header.kernels.negate)(a, address(&signs), address(self), a) }
    }

    #[inline(always)]
    fn lookup(&self, out: &mut [Pair<L>], table: &[Pair<L>], index: u32) {
        // SAFETY: see the module.
        unsafe { scan(self.header.scans, out, table, (table.len() as u32 / out.len() as u32) as usize, index) }
    }

    #[inline(always)]
    fn lookup_words(&self, out: &mut [u64], table: &[u64], entries: usize, index: u32) {
        // SAFETY: see the module.
        unsafe { scan(self.header.scans, out, table, entries, index) }
    }

    fn wipe(&self, pairs: &mut [Pair<L>]) {
        let count = short(pairs.len());
        words::wipe(&mut pairs[..count], self.zero());
    }
}
