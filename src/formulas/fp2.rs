//! Arithmetic in Fp2 = Fp\[i\]/(i² + 1), on pairs that each hold one element.

use super::{Formula, Lanes, Slot, Slots};
use core::array::from_ref;

/// A sum of up to three products, reduced once.
#[inline(always)]
pub fn dot<L: Lanes, const K: usize>(f: &L, terms: [(&L::Pair, &L::Pair); K]) -> L::Pair {
    f.sum_of_complex_products(terms)
}

#[inline(always)]
pub fn mul<L: Lanes>(f: &L, a: &L::Pair, b: &L::Pair) -> L::Pair {
    dot(f, [(a, b)])
}

#[inline]
pub fn square<L: Lanes>(f: &L, a: &L::Pair) -> L::Pair {
    let [square] = f.apply(Square, from_ref(a), &[]);
    square
}

pub fn conjugate<L: Lanes>(f: &L, a: &L::Pair) -> L::Pair {
    f.scale(a, [1, -1])
}

/// The product with a small constant.
#[inline]
pub fn times<L: Lanes>(f: &L, a: &L::Pair, [real, imaginary]: [i32; 2]) -> L::Pair {
    f.combine([(a, [real, real]), (&f.swap(a), [-imaginary, imaginary])])
}

/// The product with `xi` + i.
pub fn times_xi<L: Lanes>(f: &L, xi: i32, a: &L::Pair) -> L::Pair {
    times(f, a, [xi, 1])
}

/// (x + yi)² = (x + y)(x - y) + 2xyi, in one product of pairs.
#[derive(Clone, Copy)]
pub struct Square;

impl Formula<1, 0, 1> for Square {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 1, 0, 1> {
        slots.fp2_square
    }

    fn evaluate<L: Lanes>(self, f: &L, [a]: &[L::Pair; 1], _: &[L::Pair; 0]) -> [L::Pair; 1] {
        let y_x = f.swap(a);
        let sum_2x = f.add(&f.firsts(a, a), &y_x);
        let difference_y = f.combine([(a, [1, 1]), (&y_x, [-1, 0])]);
        [f.mul(&sum_2x, &difference_y)]
    }
}
