//! Jacobian doubling and mixed addition on y² = x³ + b over Fp2, on pairs that each hold one element.
//!
//! They take the place of the formulas for pairs of elements, which fill an idle lane with terms that cost nothing in
//! Fp but whole products here. The coordinates are the same: `[X, Y, Z]` with x = X/Z² and 2y = Y/Z³, and `[x, 2y]`
//! for an affine point.

use super::fp2::{dot, mul, square};
use super::{Formula, Lanes, Slot, Slots};

/// With L = 3X² and S = XY², it gives X' = L² - 2S, Y' = 2L(S - X') - Y⁴ and Z' = YZ.
#[derive(Clone, Copy)]
pub struct Double;

impl Formula<3, 0, 3> for Double {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 3, 0, 3> {
        slots.twist_double
    }

    #[inline(always)]
    fn evaluate<L: Lanes>(self, f: &L, [x, y, z]: &[L::Pair; 3], _: &[L::Pair; 0]) -> [L::Pair; 3] {
        let (xx, yy) = (square(f, x), square(f, y));
        let (xxxx, s) = (square(f, &xx), mul(f, x, &yy));
        let product = mul(f, &xx, &f.combine([(&s, [1; 2]), (&xxxx, [-3; 2])]));
        [
            f.combine([(&xxxx, [9; 2]), (&s, [-2; 2])]),
            f.combine([(&product, [18; 2]), (&square(f, &yy), [-1; 2])]),
            mul(f, y, z),
        ]
    }
}

/// With H = X - xZ², R = Y - 2yZ³, J = 4H³ and V = 4XH², it gives X' = R² + J - 2V, Y' = 2(R(V - X') - YJ) and
/// Z' = 2HZ. Equal or opposite operands give Z' = 0.
#[derive(Clone, Copy)]
pub struct AddAffine;

impl Formula<3, 2, 3> for AddAffine {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 3, 2, 3> {
        slots.twist_add
    }

    #[inline(always)]
    fn evaluate<L: Lanes>(self, f: &L, [x1, y1, z1]: &[L::Pair; 3], [x2, y2]: &[L::Pair; 2]) -> [L::Pair; 3] {
        let (zz, yz) = (square(f, z1), mul(f, y2, z1));
        let (h, minus_r) = (f.sub(x1, &mul(f, x2, &zz)), f.sub(&mul(f, &yz, &zz), y1));
        let h2 = f.scale(&h, [2; 2]);
        let (hh4, rr) = (square(f, &h2), square(f, &minus_r));
        let (j, v) = (mul(f, &h, &hh4), mul(f, x1, &hh4));
        let difference = f.combine([(&v, [3; 2]), (&rr, [-1; 2]), (&j, [-1; 2])]);
        [
            f.combine([(&rr, [1; 2]), (&j, [1; 2]), (&v, [-2; 2])]),
            f.scale(&dot(f, [(&minus_r, &difference), (y1, &j)]), [-2; 2]),
            mul(f, &h2, z1),
        ]
    }
}
