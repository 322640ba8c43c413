//! Products in Fp6 and Fp12.
//!
//! Karatsuba's method takes its transposed form here: the additions fall on the factors, and every coefficient is a
//! plain sum of three products, so the generator reduces it once.
//!
//! `xi` is the real part of ξ = `xi` + i. Fused kernels are found by the prime, so the curves of one prime have one ξ.

use super::fp2::{mul, times_xi};
use super::{Formula, Lanes, Slot, Slots};

/// The coefficients of 1, w³, w, w⁴, w² and w⁵: three elements of Fp4 = Fp2\[w³\] in a row.
///
/// As g + hw with g and h in Fp6, that is `[g0, h1, h0, g2, g1, h2]`.
pub type Element<L> = [<L as Lanes>::Pair; 6];

/// The place of each power of w in an [`Element`].
pub const PLACES: [usize; 6] = [0, 2, 4, 1, 3, 5];

/// g in g + hw.
pub fn even<L: Lanes>([g0, _, _, g2, g1, _]: &Element<L>) -> [&L::Pair; 3] {
    [g0, g1, g2]
}

/// h in g + hw.
pub fn odd<L: Lanes>([_, h1, h0, _, _, h2]: &Element<L>) -> [&L::Pair; 3] {
    [h0, h1, h2]
}

/// `a + b - c`
pub(super) fn add_sub<L: Lanes>(f: &L, a: &L::Pair, b: &L::Pair, c: &L::Pair) -> L::Pair {
    f.combine([(a, [1, 1]), (b, [1, 1]), (c, [-1, -1])])
}

/// `a + b + c`
fn add_three<L: Lanes>(f: &L, a: &L::Pair, b: &L::Pair, c: &L::Pair) -> L::Pair {
    f.combine([(a, [1, 1]), (b, [1, 1]), (c, [1, 1])])
}

fn difference<L: Lanes>(f: &L, a: [&L::Pair; 3], b: [&L::Pair; 3]) -> [L::Pair; 3] {
    [f.sub(a[0], b[0]), f.sub(a[1], b[1]), f.sub(a[2], b[2])]
}

/// The product in Fp6, from six in Fp2.
#[inline(never)]
pub fn mul_sextic<L: Lanes>(f: &L, xi: i32, [a0, a1, a2]: [&L::Pair; 3], [b0, b1, b2]: [&L::Pair; 3]) -> [L::Pair; 3] {
    let (xi_a1, xi_a2) = (times_xi(f, xi, a1), times_xi(f, xi, a2));
    let x = mul(f, a1, &f.sub(b1, b0));
    let y = mul(f, a0, &f.sub(b0, b2));
    let z = mul(f, &xi_a2, &f.sub(b2, b1));
    [
        add_sub(f, &mul(f, &add_three(f, a0, &xi_a1, &xi_a2), b2), &y, &z),
        add_sub(f, &mul(f, &add_three(f, a0, a1, &xi_a2), b1), &z, &x),
        add_sub(f, &mul(f, &add_three(f, a0, a1, a2), b0), &x, &y),
    ]
}

/// (g + hw)(g' + h'w) = gg' + vhh' + (gg' + hh' - (g - h)(g' - h'))w
#[derive(Clone, Copy)]
pub struct Product {
    pub xi: i32,
}

impl Formula<6, 6, 6> for Product {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 6, 6, 6> {
        slots.fp12_product
    }

    fn evaluate<L: Lanes>(self, f: &L, a: &Element<L>, b: &Element<L>) -> Element<L> {
        let Self { xi } = self;
        let gg = mul_sextic(f, xi, even::<L>(a), even::<L>(b));
        let hh = mul_sextic(f, xi, odd::<L>(a), odd::<L>(b));
        let [left, right] = [a, b].map(|factor| difference(f, even::<L>(factor), odd::<L>(factor)));
        let mixed = mul_sextic(f, xi, left.each_ref(), right.each_ref());
        let h = |k: usize| add_sub(f, &gg[k], &hh[k], &mixed[k]);
        let g0 = f.add(&gg[0], &times_xi(f, xi, &hh[2]));
        [g0, h(1), h(0), f.add(&gg[2], &hh[1]), f.add(&gg[1], &hh[0]), h(2)]
    }
}

/// (g + hw)² = (g - h)(g - vh) + (1 + v)gh + 2ghw
#[derive(Clone, Copy)]
pub struct Square {
    pub xi: i32,
}

impl Formula<6, 0, 6> for Square {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 6, 0, 6> {
        slots.fp12_square
    }

    fn evaluate<L: Lanes>(self, f: &L, a: &Element<L>, _: &[L::Pair; 0]) -> Element<L> {
        let Self { xi } = self;
        let (g, h) = (even::<L>(a), odd::<L>(a));
        let gh = mul_sextic(f, xi, h, g);
        let (left, right) = (difference(f, g, [&times_xi(f, xi, h[2]), h[0], h[1]]), difference(f, g, h));
        let mixed = mul_sextic(f, xi, left.each_ref(), right.each_ref());
        let g = |k: usize, shifted: &L::Pair| add_three(f, &mixed[k], &gh[k], shifted);
        let h = |k: usize| f.scale(&gh[k], [2, 2]);
        [g(0, &times_xi(f, xi, &gh[2])), h(1), h(0), g(2, &gh[1]), g(1, &gh[0]), h(2)]
    }
}
