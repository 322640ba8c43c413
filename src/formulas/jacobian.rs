//! Modified Jacobian coordinates (Cohen, Miyaji and Ono), for multiplying a variable base.
//!
//! A point is `[(X, Y), (W, Z)]` with x = X/Z^2, 2y = Y/Z^3 and W = aZ^4; an affine operand is `(x, 2y)`. The factor 2
//! keeps the doubling's coefficients small. Where a = 0 (`a_is_zero`), W is ignored and holds anything.
//!
//! No formula reads a or b, so all of them run on any isomorphic curve as well. Additions are incomplete: equal or
//! opposite operands give Z = 0, and every later result keeps Z = 0.

use super::{Formula, Lanes, Slot, Slots};

/// Doubles a point.
///
/// | Round | a = 0 | any a |
/// |---|---|---|
/// | 1 | X^2, Y^2 | X^2, Y^2 |
/// | 2 | L^2, S = X Y^2 | L^2, E = Y^4 |
/// | 3 | 2LD + Y^4, YZ | S = X Y^2, YZ |
/// | 4 | | WE, LD |
///
/// Here L = 3X^2 + W, X' = L^2 - 2S and D = X' - S.
#[derive(Clone, Copy)]
pub struct Double {
    pub a_is_zero: bool,
}

impl Formula<2, 0, 2> for Double {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 2, 0, 2> {
        if self.a_is_zero { slots.jacobian_double_a0 } else { slots.jacobian_double }
    }

    fn evaluate<L: Lanes>(self, f: &L, [x_y, w_z]: &[L::Pair; 2], _: &[L::Pair; 0]) -> [L::Pair; 2] {
        let xx_yy = f.square(x_y);
        if self.a_is_zero {
            let l_yy = f.scale(&xx_yy, [3, 1]);
            let ll_s = f.mul(&l_yy, &f.firsts(&l_yy, x_y));
            let d_x3 = f.combine([(&ll_s, [1, -2]), (&f.swap(&ll_s), [-3, 1])]);
            let yy_0 = f.scale(&f.swap(&xx_yy), [1, 0]);
            // Both Y and Z come out negated, which is the same point.
            let y3_z3 =
                f.sum_of_products([(&f.scale(&f.blend(&l_yy, w_z), [2, -1]), &f.blend(&d_x3, x_y)), (&yy_0, &yy_0)]);
            [f.cross(&d_x3, &y3_z3), y3_z3]
        } else {
            let l_yy = f.combine([(&xx_yy, [3, 1]), (w_z, [1, 0])]);
            let ll_e = f.square(&l_yy);
            let s_z3 = f.mul(x_y, &f.seconds(&xx_yy, w_z));
            let d_e = f.combine([(&ll_e, [1, 1]), (&s_z3, [-3, 0])]);
            let w3_ld = f.mul(&f.firsts(w_z, &l_yy), &f.swap(&d_e));
            [f.combine([(&ll_e, [1, -1]), (&s_z3, [-2, 0]), (&w3_ld, [0, -2])]), f.blend(&w3_ld, &s_z3)]
        }
    }
}

/// Adds an affine point (Bernstein and Lange's mixed addition).
///
/// | Round | a = 0 | any a |
/// |---|---|---|
/// | 1 | Z^2, yZ | the same |
/// | 2 | H = xZ^2 - X, R = yZ^3 - Y | the same |
/// | 3 | I = 4H^2, R^2 | the same |
/// | 4 | J = HI, V = XI | the same |
/// | 5 | RD - YJ, 2HZ | 2HW, 2HZ |
/// | 6 | | 2HW J, RD - YJ |
///
/// Here X' = R^2 - J - 2V and D = V - X'.
#[derive(Clone, Copy)]
pub struct AddAffine {
    pub a_is_zero: bool,
}

impl Formula<2, 1, 2> for AddAffine {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 2, 1, 2> {
        if self.a_is_zero { slots.jacobian_add_a0 } else { slots.jacobian_add }
    }

    fn evaluate<L: Lanes>(self, f: &L, [x_y, w_z]: &[L::Pair; 2], [affine]: &[L::Pair; 1]) -> [L::Pair; 2] {
        let [h_r, h2_r, j_v, rr_rr] = first_rounds_of_addition(f, [x_y, w_z], affine);
        let v_j = f.swap(&j_v);
        if self.a_is_zero {
            let d_x3 = f.combine([(&rr_rr, [-1, 1]), (&j_v, [1, -2]), (&v_j, [3, -1])]);
            let y3_z3 = f.sum_of_products([
                (&f.seconds(&h_r, w_z), &f.blend(&d_x3, &f.swap(&h_r))),
                (&f.scale(&f.swap(x_y), [-1, 0]), &j_v),
            ]);
            let y3_z3 = f.scale(&y3_z3, [2, 2]);
            [f.cross(&d_x3, &y3_z3), y3_z3]
        } else {
            let x3_d = f.combine([(&rr_rr, [1, -1]), (&j_v, [-1, 3]), (&v_j, [-2, 1])]);
            let wh_z3 = f.mul(w_z, &f.firsts(&h2_r, &h2_r));
            let w3_y3 =
                f.sum_of_products([(&f.blend(&wh_z3, &h_r), &f.blend(&j_v, &x3_d)), (&f.scale(x_y, [0, -1]), &v_j)]);
            let w3_y3 = f.scale(&w3_y3, [2, 2]);
            [f.blend(&x3_d, &w3_y3), f.blend(&w3_y3, &wh_z3)]
        }
    }
}

/// `(H, R)`, `(2H, R)`, `(J, V)`, and R^2 in both lanes.
#[inline(always)]
pub fn first_rounds_of_addition<L: Lanes>(f: &L, [x_y, w_z]: [&L::Pair; 2], affine: &L::Pair) -> [L::Pair; 4] {
    let zz_yz = f.mul(&f.seconds(w_z, w_z), &f.seconds(w_z, affine));
    let h_r = f.sub(&f.mul(&f.firsts(&zz_yz, &zz_yz), &f.blend(affine, &zz_yz)), x_y);
    let h2_r = f.scale(&h_r, [2, 1]);
    let i_rr = f.square(&h2_r);
    let j_v = f.mul(&f.firsts(&h_r, x_y), &f.firsts(&i_rr, &i_rr));
    [h_r, h2_r, j_v, f.seconds(&i_rr, &i_rr)]
}

/// Meloni's addition of two points `(X, Y)` that share their Z, in three rounds.
///
/// It returns the first operand and the sum, both over the new Z = uZ, and then `(u^2, u^3)`.
#[derive(Clone, Copy)]
pub struct AddSharingZ;

impl Formula<1, 1, 3> for AddSharingZ {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 1, 1, 3> {
        slots.jacobian_add_sharing_z
    }

    fn evaluate<L: Lanes>(self, f: &L, [x_y]: &[L::Pair; 1], [other]: &[L::Pair; 1]) -> [L::Pair; 3] {
        let h_r = f.sub(other, x_y);
        let i_rr = f.square(&f.scale(&h_r, [2, 1]));
        let v_j = f.mul(&f.firsts(x_y, &h_r), &f.firsts(&i_rr, &i_rr));
        let x3_d = f.combine([(&f.seconds(&i_rr, &i_rr), [1, -1]), (&v_j, [-2, 1]), (&f.swap(&v_j), [-1, 3])]);
        let rd_yj = f.mul(&f.seconds(&h_r, x_y), &f.seconds(&x3_d, &v_j));
        [
            f.scale(&f.blend(&v_j, &rd_yj), [1, 2]),
            f.combine([(&f.firsts(&x3_d, &rd_yj), [1, 2]), (&rd_yj, [0, -2])]),
            f.scale(&f.blend(&i_rr, &v_j), [1, 2]),
        ]
    }
}
