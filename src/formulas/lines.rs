//! The doublings and additions on the twist, with their lines.
//!
//! A pair holds one element of Fp2. The line `[a, b, c]` has the value `a y - b x + c` at a point of G1, but for
//! powers of w. The projective formulas are those of Costello, Lange and Naehrig in homogeneous coordinates.

use super::fp2::{dot, mul, square, times, times_xi};
use super::fp12::{Element, add_sub};
use super::{Formula, Lanes, Slot, Slots};

/// What the formulas need to know of a twist.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The real part of ξ.
    pub xi: i32,
    pub is_divisive: bool,
    /// The two parts of the twist's coefficient, where they are small. Only one curve of a prime may give them.
    pub small_b: Option<[i32; 2]>,
}

/// Doubles (X : Y : Z), and puts the tangent after it, with its first two coefficients multiplied by two elements of
/// the prime field. Those two, and three times the twist's coefficient, are the second operand.
#[derive(Clone, Copy)]
pub struct Double(pub Shape);

impl Formula<6, 3, 6> for Double {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 6, 3, 6> {
        if self.0.small_b.is_some() { slots.double_small_b } else { slots.double }
    }

    fn evaluate<L: Lanes>(
        self,
        f: &L,
        [x, y, z, ..]: &[L::Pair; 6],
        [first, second, twist_3b]: &[L::Pair; 3],
    ) -> [L::Pair; 6] {
        let (xx, yy, zz) = (square(f, x), square(f, y), square(f, z));
        let twice_product = |other, its_square| {
            f.combine([(&square(f, &f.sub(y, other)), [-1, -1]), (&yy, [1, 1]), (its_square, [1, 1])])
        };
        let (two_xy, two_yz) = (twice_product(x, &xx), twice_product(z, &zz));
        let e = match self.0.small_b {
            Some([real, imaginary]) => times(f, &zz, [3 * real, 3 * imaginary]),
            None => mul(f, twist_3b, &zz),
        };
        let sum = f.combine([(&yy, [1, 1]), (&e, [3, 3])]);
        [
            mul(f, &two_xy, &f.combine([(&yy, [1, 1]), (&e, [-3, -3])])),
            f.combine([(&square(f, &sum), [1, 1]), (&square(f, &e), [-12, -12])]),
            mul(f, &two_yz, &f.scale(&yy, [4, 4])),
            f.mul(&two_yz, first),
            f.mul(&f.scale(&xx, [3, 3]), second),
            f.sub(&yy, &e),
        ]
    }
}

/// The product with a line that has been evaluated at a point of G1.
#[derive(Clone, Copy)]
pub struct TimesLine(pub Shape);

impl Formula<6, 3, 6> for TimesLine {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 6, 3, 6> {
        if self.0.is_divisive { slots.times_d_line } else { slots.times_m_line }
    }

    fn evaluate<L: Lanes>(self, f: &L, value: &Element<L>, [a, b, c]: &[L::Pair; 3]) -> Element<L> {
        let (power, coefficients) = if self.0.is_divisive { (1, [a, b, c]) } else { (2, [c, b, a]) };
        mul_sparse(f, self.0.xi, value, power, coefficients)
    }
}

/// The same for a line whose first coefficient is 1, and is left out.
#[derive(Clone, Copy)]
pub struct TimesMonicLine(pub Shape);

impl Formula<6, 2, 6> for TimesMonicLine {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 6, 2, 6> {
        if self.0.is_divisive { slots.times_monic_d_line } else { slots.times_monic_m_line }
    }

    fn evaluate<L: Lanes>(self, f: &L, value: &Element<L>, line: &[L::Pair; 2]) -> Element<L> {
        mul_sparse_monic(f, self.0.xi, value, if self.0.is_divisive { [0, 1, 3] } else { [3, 2, 0] }, line)
    }
}

/// Adds an affine point to (X : Y : Z), and gives the chord. The two must have different x.
#[inline(never)]
pub fn add<L: Lanes>(f: &L, point: &mut [L::Pair; 3], [x2, y2]: &[L::Pair; 2]) -> [L::Pair; 3] {
    let [x, y, z] = &*point;
    let (rise, run) = (f.sub(y, &mul(f, y2, z)), f.sub(x, &mul(f, x2, z)));
    let run_squared = square(f, &run);
    let (run_cubed, g) = (mul(f, &run, &run_squared), mul(f, x, &run_squared));
    let h = f.combine([(&run_cubed, [1, 1]), (&mul(f, z, &square(f, &rise)), [1, 1]), (&g, [-2, -2])]);
    *point = [mul(f, &run, &h), dot(f, [(&rise, &f.sub(&g, &h)), (&f.neg(y), &run_cubed)]), mul(f, z, &run_cubed)];
    [run, rise, dot(f, [(&rise, x2), (&f.neg(&run), y2)])]
}

/// Adds `other` to an affine point, or else doubles it. The line's first coefficient is 1, and is left out.
#[inline(never)]
pub fn step_affine<L: Lanes>(
    f: &L,
    point: &mut [L::Pair; 2],
    other: Option<&[L::Pair; 2]>,
    invert: impl Fn(&L::Pair) -> L::Pair,
) -> [L::Pair; 2] {
    let [x, y] = &*point;
    let (rise, run, x2) = match other {
        Some([x2, y2]) => (f.sub(y, y2), f.sub(x, x2), x2),
        None => (f.scale(&square(f, x), [3, 3]), f.scale(y, [2, 2]), x),
    };
    let slope = mul(f, &rise, &invert(&run));
    let constant = f.sub(&mul(f, &slope, x), y);
    let x3 = f.combine([(&square(f, &slope), [1, 1]), (x, [-1, -1]), (x2, [-1, -1])]);
    *point = [x3, f.sub(&constant, &mul(f, &slope, &x3))];
    [slope, constant]
}

/// For each power of w, the coefficient that a product with `w^power` moves there. Indexing these takes no multiplication.
#[inline(always)]
fn moved_by<L: Lanes>(power: usize, [g0, h1, h0, g2, g1, h2]: &Element<L>) -> [&L::Pair; 6] {
    let twice = [[g0, h0, g1, h1, g2, h2]; 2];
    core::array::from_fn(|k| twice.as_flattened()[k + 6 - power])
}

/// The product with `constant + middle w^power + cubic w³`, for a power of 1 or 2, from 15 in Fp2.
#[inline]
fn mul_sparse<L: Lanes>(
    f: &L,
    xi: i32,
    a: &Element<L>,
    power: usize,
    [constant, middle, cubic]: [&L::Pair; 3],
) -> Element<L> {
    let (wrapped, negated) = (times_xi(f, xi, middle), f.neg(constant));
    let for_low = f.sub(&times_xi(f, xi, cubic), constant);
    let for_high = f.sub(cubic, constant);
    let (unmoved, moved) = (moved_by::<L>(0, a), moved_by::<L>(power, a));
    // The coefficients of w^k and w^(k + 3) are an element of Fp4, and share one product.
    let quartic = |k: usize| {
        let (low, high) = (unmoved[k], unmoved[k + 3]);
        let shared = mul(f, &negated, &f.add(low, high));
        [(k, &for_low, high), (k + 3, &for_high, low)].map(|(k, factor, other)| {
            let shifted = mul(f, if k < power { &wrapped } else { middle }, moved[k]);
            add_sub(f, &shifted, &mul(f, factor, other), &shared)
        })
    };
    let [[g0, h1], [h0, g2], [g1, h2]] = [0, 1, 2].map(quartic);
    [g0, h1, h0, g2, g1, h2]
}

/// The product with `w^powers[0] + b w^powers[1] + c w^powers[2]`, from 12 in Fp2.
#[inline]
fn mul_sparse_monic<L: Lanes>(f: &L, xi: i32, a: &Element<L>, powers: [usize; 3], [b, c]: &[L::Pair; 2]) -> Element<L> {
    let (xi_b, xi_c) = (times_xi(f, xi, b), times_xi(f, xi, c));
    let moved = powers.map(|power| moved_by::<L>(power, a));
    let [g0, h0, g1, h1, g2, h2] = core::array::from_fn(|k| {
        let [x, y, z] = moved.each_ref().map(|coefficients| coefficients[k]);
        let rest = dot(f, [(if k < powers[1] { &xi_b } else { b }, y), (if k < powers[2] { &xi_c } else { c }, z)]);
        if k < powers[0] { f.add(&rest, &times_xi(f, xi, x)) } else { f.add(&rest, x) }
    });
    [g0, h1, h0, g2, g1, h2]
}
