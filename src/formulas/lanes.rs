//! Arithmetic on two field elements at a time: all that a formula may use.

use super::slots::{Slot, Slots};

/// One of the two elements of a pair.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Lane {
    First,
    Second,
}

/// The most that the absolute factors of one lane of [`Lanes::combine`] may add up to.
pub const MAX_WEIGHT: i32 = 1 << 12;

/// The most terms of one [`Lanes::sum_of_products`].
pub const MAX_PRODUCTS: usize = 12;

/// A field, as a value. Every operation takes any pair that another has returned: bounds are the backend's business.
pub trait Lanes: Sized {
    /// Two elements in the backend's working form.
    type Pair: Copy;

    fn mul(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair;

    fn square(&self, a: &Self::Pair) -> Self::Pair;

    /// Adds the products unreduced, and reduces once.
    fn sum_of_products<const K: usize>(&self, terms: [(&Self::Pair, &Self::Pair); K]) -> Self::Pair;

    /// A sum of small public multiples, with one factor for each lane. It costs about as much as one addition.
    fn combine<const K: usize>(&self, terms: [(&Self::Pair, [i32; 2]); K]) -> Self::Pair;

    /// The pair of the two named elements.
    fn pick(&self, first: (&Self::Pair, Lane), second: (&Self::Pair, Lane)) -> Self::Pair;

    /// A sum of one to three products in Fp\[i\]/(i^2 + 1), with one reduction. A pair is a real and an imaginary part.
    #[inline(always)]
    fn sum_of_complex_products<const K: usize>(&self, terms: [(&Self::Pair, &Self::Pair); K]) -> Self::Pair {
        complex_products_by_lanes(self, terms)
    }

    /// Evaluates a formula, with a fused kernel where the backend has one.
    #[inline(always)]
    fn apply<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &self,
        formula: F,
        a: &[Self::Pair; A],
        b: &[Self::Pair; B],
    ) -> [Self::Pair; O] {
        formula.evaluate(self, a, b)
    }

    /// Like [`apply`](Self::apply), with the result in place of the first operand.
    #[inline(never)]
    fn update<F: Formula<A, B, A>, const A: usize, const B: usize>(
        &self,
        formula: F,
        a: &mut [Self::Pair; A],
        b: &[Self::Pair; B],
    ) {
        *a = self.apply(formula, a, b);
    }

    #[inline(always)]
    fn add(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        self.combine([(a, [1, 1]), (b, [1, 1])])
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        self.combine([(a, [1, 1]), (b, [-1, -1])])
    }

    #[inline(always)]
    fn neg(&self, a: &Self::Pair) -> Self::Pair {
        self.scale(a, [-1, -1])
    }

    #[inline(always)]
    fn scale(&self, a: &Self::Pair, factors: [i32; 2]) -> Self::Pair {
        self.combine([(a, factors)])
    }

    /// `a` plus a multiple of `b` that is too large for [`combine`](Self::combine): by the product of two factors.
    #[inline(always)]
    fn add_large_multiple(&self, a: &Self::Pair, b: &Self::Pair, [first, second]: [[i32; 2]; 2]) -> Self::Pair {
        self.combine([(a, [1, 1]), (&self.scale(b, first), second)])
    }

    /// `(a.1, a.0)`
    #[inline(always)]
    fn swap(&self, a: &Self::Pair) -> Self::Pair {
        self.pick((a, Lane::Second), (a, Lane::First))
    }

    /// `(a.0, b.0)`
    #[inline(always)]
    fn firsts(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        self.pick((a, Lane::First), (b, Lane::First))
    }

    /// `(a.1, b.1)`
    #[inline(always)]
    fn seconds(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        self.pick((a, Lane::Second), (b, Lane::Second))
    }

    /// `(a.0, b.1)`
    #[inline(always)]
    fn blend(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        self.pick((a, Lane::First), (b, Lane::Second))
    }

    /// `(a.1, b.0)`
    #[inline(always)]
    fn cross(&self, a: &Self::Pair, b: &Self::Pair) -> Self::Pair {
        self.pick((a, Lane::Second), (b, Lane::First))
    }
}

/// [`Lanes::sum_of_complex_products`] from the other operations: `a * b = a * b.0 + (i * a) * b.1`.
pub fn complex_products_by_lanes<L: Lanes, const K: usize>(f: &L, terms: [(&L::Pair, &L::Pair); K]) -> L::Pair {
    const { assert!(K >= 1 && K <= 3) };
    let parts = terms.map(|(a, b)| [f.firsts(b, b), f.scale(&f.swap(a), [-1, 1]), f.seconds(b, b)]);
    let term = |index: usize| {
        let [real, rotated, imaginary] = &parts[index / 2];
        if index.is_multiple_of(2) { (terms[index / 2].0, real) } else { (rotated, imaginary) }
    };
    match K {
        1 => f.sum_of_products::<2>(core::array::from_fn(term)),
        2 => f.sum_of_products::<4>(core::array::from_fn(term)),
        _ => f.sum_of_products::<6>(core::array::from_fn(term)),
    }
}

/// Straight-line arithmetic from operands of `A` and `B` pairs to `O` pairs.
pub trait Formula<const A: usize, const B: usize, const O: usize>: Copy {
    /// Where a prime field's table keeps the fused kernel.
    fn slot<K: Copy>(self, _: &Slots<K>) -> Slot<K, A, B, O> {
        Slot::Unfused
    }

    fn evaluate<L: Lanes>(self, f: &L, a: &[L::Pair; A], b: &[L::Pair; B]) -> [L::Pair; O];
}
