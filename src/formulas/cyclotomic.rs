//! Granger and Scott's square of a + bw + cw² in the cyclotomic subgroup, over Fp4 = Fp2\[s\] with s = w³.
//!
//! A bar is the conjugate over Fp2. The new b and c do not depend on a, which is Karabina's compression.

use super::fp2::mul;
use super::{Formula, Lanes, Slot, Slots};

/// The square of x + ys is `mixed + (1 + ξ) product + 2 product s`.
struct QuarticSquare<L: Lanes> {
    /// (x - y)(x - ξy)
    mixed: L::Pair,
    product: L::Pair,
    swapped_product: L::Pair,
    xi: i32,
}

impl<L: Lanes> QuarticSquare<L> {
    #[inline]
    fn new(f: &L, xi: i32, x: &L::Pair, y: &L::Pair) -> Self {
        let twisted = f.combine([(x, [1, 1]), (y, [-xi, -xi]), (&f.swap(y), [1, -1])]);
        let product = mul(f, y, x);
        Self { mixed: mul(f, &twisted, &f.sub(x, y)), product, swapped_product: f.swap(&product), xi }
    }

    /// Three times the constant coefficient, less twice `old`.
    fn constant(&self, f: &L, old: &L::Pair) -> L::Pair {
        let Self { mixed, product, swapped_product, xi } = self;
        f.combine([(mixed, [3, 3]), (product, [3 + 3 * xi; 2]), (swapped_product, [-3, 3]), (old, [-2, -2])])
    }

    /// Three times the coefficient of s, plus twice `old`.
    fn linear(&self, f: &L, old: &L::Pair) -> L::Pair {
        f.combine([(&self.product, [6, 6]), (old, [2, 2])])
    }

    /// Three times ξ times the coefficient of s, plus twice `old`.
    fn wrapped(&self, f: &L, old: &L::Pair) -> L::Pair {
        f.combine([(&self.product, [6 * self.xi; 2]), (&self.swapped_product, [-6, 6]), (old, [2, 2])])
    }
}

/// a becomes 3a² - 2ā.
#[derive(Clone, Copy)]
pub struct SquareHead {
    pub xi: i32,
}

impl Formula<2, 0, 2> for SquareHead {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 2, 0, 2> {
        slots.square_head
    }

    fn evaluate<L: Lanes>(self, f: &L, [a0, a1]: &[L::Pair; 2], _: &[L::Pair; 0]) -> [L::Pair; 2] {
        let aa = QuarticSquare::new(f, self.xi, a0, a1);
        [aa.constant(f, a0), aa.linear(f, a1)]
    }
}

/// b becomes 3c²s + 2b̄, and c becomes 3b² - 2c̄.
#[derive(Clone, Copy)]
pub struct SquareTail {
    pub xi: i32,
}

impl Formula<4, 0, 4> for SquareTail {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 4, 0, 4> {
        slots.square_tail
    }

    fn evaluate<L: Lanes>(self, f: &L, [b0, b1, c0, c1]: &[L::Pair; 4], _: &[L::Pair; 0]) -> [L::Pair; 4] {
        let (bb, cc) = (QuarticSquare::new(f, self.xi, b0, b1), QuarticSquare::new(f, self.xi, c0, c1));
        [cc.wrapped(f, b0), cc.constant(f, b1), bb.constant(f, c0), bb.linear(f, c1)]
    }
}
