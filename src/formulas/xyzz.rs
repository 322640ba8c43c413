//! Sutherland's XYZZ coordinates, for long runs of additions: `[(X, Y), (Z^2, Z^3)]` with x = X/Z^2 and y = Y/Z^3.

use super::{Formula, Lanes, Slot, Slots};

/// Adds an affine point `(x, y)`, with no idle lane. Equal or opposite operands give Z = 0, which then stays.
///
/// | Round | Products |
/// |---|---|
/// | 1 | H = xZ^2 - X, R = yZ^3 - Y |
/// | 2 | H^2, R^2 |
/// | 3 | V = X H^2, H^3 |
/// | 4 | Z^2 H^2, Z^3 H^3 |
/// | 5 | R (V - X'), Y H^3 |
///
/// A factor that divides the affine operand and multiplies `(Z^2, Z^3)` cancels, and stays in the result's second pair.
#[derive(Clone, Copy)]
pub struct AddAffine;

impl Formula<2, 1, 2> for AddAffine {
    #[inline(always)]
    fn slot<K: Copy>(self, slots: &Slots<K>) -> Slot<K, 2, 1, 2> {
        slots.xyzz_add
    }

    fn evaluate<L: Lanes>(self, f: &L, [x_y, zz_zzz]: &[L::Pair; 2], [affine]: &[L::Pair; 1]) -> [L::Pair; 2] {
        let h_r = f.sub(&f.mul(affine, zz_zzz), x_y);
        let hh_rr = f.square(&h_r);
        let v_hhh = f.mul(&f.firsts(x_y, &h_r), &f.firsts(&hh_rr, &hh_rr));
        let next_zz_zzz = f.mul(zz_zzz, &f.blend(&hh_rr, &v_hhh));
        let x3_d = f.combine([(&f.seconds(&hh_rr, &hh_rr), [1, -1]), (&v_hhh, [-2, 1]), (&f.swap(&v_hhh), [-1, 3])]);
        let rd_yhhh = f.mul(&f.seconds(&h_r, x_y), &f.seconds(&x3_d, &v_hhh));
        [f.combine([(&f.firsts(&x3_d, &rd_yhhh), [1, 1]), (&rd_yhhh, [0, -1])]), next_zz_zzz]
    }
}
