//! Standard projective coordinates: `[(X, Y), (Z, Z)]` with x = X/Z and y = Y/Z. The identity is (0 : 1 : 0).

use super::{Formula, Lanes, Slot, Slots};

/// Renes, Costello and Batina's addition, which is right for any two points of a curve of odd order.
///
/// The second operand is followed by `(3b, 3b)` and `(a, a)`. Write xx for X1 X2, xy for X1 Y2 + X2 Y1, and so on. With
/// m = 3xx + a zz, u = 3b xz + a (xx - a zz) and v = 3b zz + a xz, the sum is
///
/// ```text
/// X = xy (yy - v) - yz u      Y = m u + (yy + v)(yy - v)      Z = yz (yy + v) + xy m
/// ```
///
/// An operand (0, 0, 0), which is no point, gives (0, 0, 0).
#[derive(Clone, Copy)]
pub struct Add {
    pub a_is_zero: bool,
}

impl Formula<2, 4, 2> for Add {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 2, 4, 2> {
        if self.a_is_zero { slots.projective_add_a0 } else { slots.projective_add }
    }

    fn evaluate<L: Lanes>(self, f: &L, [x1_y1, z1]: &[L::Pair; 2], [x2_y2, z2, b3, a]: &[L::Pair; 4]) -> [L::Pair; 2] {
        // (Z, X + Y)
        let z_sum = |x_y: &L::Pair, z: &L::Pair| f.combine([(&f.firsts(z, x_y), [1, 1]), (x_y, [0, 1])]);

        let xx_yy = f.mul(x1_y1, x2_y2);
        let yy_xx = f.swap(&xx_yy);
        let zz_xy =
            f.combine([(&f.mul(&z_sum(x1_y1, z1), &z_sum(x2_y2, z2)), [1, 1]), (&xx_yy, [0, -1]), (&yy_xx, [0, -1])]);
        let xz_yz = f.combine([
            (&f.mul(&f.add(x1_y1, z1), &f.add(x2_y2, z2)), [1, 1]),
            (&xx_yy, [-1, -1]),
            (&f.firsts(&zz_xy, &zz_xy), [-1, -1]),
        ]);

        let xz_zz = f.firsts(&xz_yz, &zz_xy);
        let (u_v, yy_m) = if self.a_is_zero {
            (f.mul(b3, &xz_zz), f.scale(&yy_xx, [1, 3]))
        } else {
            let axz_azz = f.mul(a, &xz_zz);
            let by_a = f.combine([(&f.firsts(&xx_yy, &xz_yz), [1, 1]), (&f.swap(&axz_azz), [-1, 0])]);
            (f.sum_of_products([(b3, &xz_zz), (a, &by_a)]), f.combine([(&yy_xx, [1, 3]), (&axz_azz, [0, 1])]))
        };
        let minus_plus = f.combine([(&f.seconds(&xx_yy, &xx_yy), [1, 1]), (&f.seconds(&u_v, &u_v), [-1, 1])]);

        let x3_y3 = f.sum_of_products([
            (&f.seconds(&zz_xy, &minus_plus), &f.firsts(&minus_plus, &minus_plus)),
            (&f.scale(&f.seconds(&xz_yz, &yy_m), [-1, 1]), &f.firsts(&u_v, &u_v)),
        ]);
        let z3_terms = f.mul(&f.seconds(&xz_yz, &zz_xy), &f.seconds(&minus_plus, &yy_m));
        [x3_y3, f.add(&z3_terms, &f.swap(&z3_terms))]
    }
}

/// Doubles a finite point of a curve of odd order, with paired products (Cuiman Márquez et al., section 4.1).
///
/// The second operand is `(a, a)`. The identity gives (0, 0, 0).
///
/// | Round | Products |
/// |---|---|
/// | 1 | X^2, and YZ where a = 0; otherwise X^2, Z^2 and then aZ^2, YZ |
/// | 2 | w^2, R = Ys |
/// | 3 | XR, s^2 |
/// | 4 | X' = hs, Z' = s^3 |
/// | 5 | w(2XR - h), R^2 |
///
/// Here w = 3X^2 + aZ^2, s = 2YZ, h = w^2 - 4XR and Y' = w(2XR - h) - 2R^2.
#[derive(Clone, Copy)]
pub struct Double {
    pub a_is_zero: bool,
}

impl Formula<2, 1, 2> for Double {
    fn evaluate<L: Lanes>(self, f: &L, [x_y, z_z]: &[L::Pair; 2], [a]: &[L::Pair; 1]) -> [L::Pair; 2] {
        let x_z = f.blend(x_y, z_z);
        let w_s = if self.a_is_zero {
            f.scale(&f.mul(x_y, &x_z), [3, 2])
        } else {
            let xx_zz = f.square(&x_z);
            f.combine([(&f.mul(&f.blend(a, x_y), &f.seconds(&xx_zz, z_z)), [1, 2]), (&xx_zz, [3, 0])])
        };
        let ww_r = f.mul(&w_s, &f.blend(&w_s, x_y));
        let xr_ss = f.mul(&f.blend(x_y, &w_s), &f.seconds(&ww_r, &w_s));
        let x3_z3 = f.mul(&f.combine([(&ww_r, [1, 0]), (&xr_ss, [-4, 1])]), &f.seconds(&w_s, &w_s));
        let y3_terms = f.mul(&f.blend(&w_s, &ww_r), &f.combine([(&ww_r, [-1, 2]), (&xr_ss, [6, 0])]));
        [f.combine([(&f.firsts(&x3_z3, &y3_terms), [1, 1]), (&y3_terms, [0, -1])]), f.seconds(&x3_z3, &x3_z3)]
    }
}
