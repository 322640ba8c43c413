//! The extended coordinates of Hisil, Wong, Carter and Dawson on -x^2 + y^2 = 1 + d x^2 y^2.
//!
//! A point is `[(X, Y), (T, Z)]` with x = X/Z, y = Y/Z and xy = T/Z. One that is to be added is kept as
//! `[(Y - X, Y + X), (2dT, 2Z)]`. Since d is no square, every formula is right for all points of the curve.

use super::{Formula, Lanes, Slot, Slots};

/// `(u - v, u + v)` from `(u, v)`.
#[inline(always)]
pub fn difference_and_sum<L: Lanes>(f: &L, u_v: &L::Pair) -> L::Pair {
    f.combine([(u_v, [1, 1]), (&f.swap(u_v), [-1, 1])])
}

/// `(v - u, v + u)` from `(u, v)`.
#[inline(always)]
pub fn reversed_difference_and_sum<L: Lanes>(f: &L, u_v: &L::Pair) -> L::Pair {
    f.combine([(&f.swap(u_v), [1, 1]), (u_v, [-1, 1])])
}

/// The point (E/G, H/F).
#[inline(always)]
fn from_fractions<L: Lanes>(f: &L, e_h: &L::Pair, f_g: &L::Pair) -> [L::Pair; 2] {
    [f.mul(e_h, f_g), f.mul(&f.firsts(e_h, f_g), &f.seconds(e_h, f_g))]
}

/// Doubles a point, whose T may hold anything. So may the result's, unless `gives_t`.
#[derive(Clone, Copy)]
pub struct Double {
    pub gives_t: bool,
}

impl Formula<2, 0, 2> for Double {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 2, 0, 2> {
        if self.gives_t { slots.edwards_double } else { slots.edwards_double_without_t.or(slots.edwards_double) }
    }

    fn evaluate<L: Lanes>(self, f: &L, [x_y, t_z]: &[L::Pair; 2], _: &[L::Pair; 0]) -> [L::Pair; 2] {
        let g_h = reversed_difference_and_sum(f, &f.square(x_y));
        let ss_zz = f.square(&f.add(&f.blend(x_y, t_z), &f.scale(&f.swap(x_y), [1, 0])));
        // F and H have the opposite signs to the paper's, which cancel.
        let e_f = f.combine([(&ss_zz, [1, 2]), (&f.swap(&g_h), [-1, -1])]);
        let x_y = f.mul(&f.blend(&e_f, &g_h), &f.cross(&e_f, &g_h));
        if self.gives_t {
            [x_y, f.mul(&e_f, &f.swap(&g_h))]
        } else {
            [x_y, f.mul(&f.seconds(&e_f, &e_f), &f.firsts(&g_h, &g_h))]
        }
    }
}

/// Adds a point that is kept for that. If `is_affine`, its 2Z must be 2.
#[derive(Clone, Copy)]
pub struct Add {
    pub is_affine: bool,
}

impl Formula<2, 2, 2> for Add {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 2, 2, 2> {
        if self.is_affine { slots.edwards_add_affine.or(slots.edwards_add) } else { slots.edwards_add }
    }

    fn evaluate<L: Lanes>(self, f: &L, [x_y, t_z]: &[L::Pair; 2], [sums, rest]: &[L::Pair; 2]) -> [L::Pair; 2] {
        let a_b = f.mul(&reversed_difference_and_sum(f, x_y), sums);
        let f_g = if self.is_affine {
            let c_c = f.mul(&f.firsts(t_z, t_z), &f.firsts(rest, rest));
            f.combine([(&f.seconds(t_z, t_z), [2, 2]), (&c_c, [-1, 1])])
        } else {
            reversed_difference_and_sum(f, &f.mul(t_z, rest))
        };
        from_fractions(f, &reversed_difference_and_sum(f, &a_b), &f_g)
    }
}

/// A step of Montgomery's ladder on the same curve, as RFC 7748 has it.
///
/// Its points are `(X, Z)`. It takes two, and then one of them again and their difference's u in the first lane. It
/// returns twice that one, and the sum.
#[derive(Clone, Copy)]
pub struct LadderStep;

impl Formula<2, 2, 2> for LadderStep {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 2, 2, 2> {
        slots.ladder_step
    }

    fn evaluate<L: Lanes>(self, f: &L, [first, second]: &[L::Pair; 2], [doubled, u]: &[L::Pair; 2]) -> [L::Pair; 2] {
        let bb_aa = f.square(&difference_and_sum(f, doubled));
        let c_d = f.combine([(&f.swap(second), [1, 1]), (second, [1, -1])]);
        let cb_da = f.mul(&difference_and_sum(f, first), &c_d);
        let aa_e = f.combine([(&f.seconds(&bb_aa, &bb_aa), [1, 1]), (&f.firsts(&bb_aa, &bb_aa), [0, -1])]);
        let factors = f.add_large_multiple(&f.firsts(&bb_aa, &bb_aa), &aa_e, LADDER_FACTOR);
        // The sum's Z over u, and its X.
        let t_x = f.square(&difference_and_sum(f, &cb_da));
        [f.mul(&aa_e, &factors), f.cross(&t_x, &f.mul(&t_x, u))]
    }
}

/// (486662 + 2) / 4, in the second lane.
const LADDER_FACTOR: [[i32; 2]; 2] = [[0, 254], [0, 479]];

/// Both lanes to the power 32, for a square root.
#[derive(Clone, Copy)]
pub struct FiveSquarings;

impl Formula<1, 0, 1> for FiveSquarings {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 1, 0, 1> {
        slots.five_squarings
    }

    fn evaluate<L: Lanes>(self, f: &L, [a]: &[L::Pair; 1], _: &[L::Pair; 0]) -> [L::Pair; 1] {
        [f.square(&f.square(&f.square(&f.square(&f.square(a)))))]
    }
}
