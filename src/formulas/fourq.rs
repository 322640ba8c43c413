//! FourQ's formulas, on pairs of elements of GF(p^2).
//!
//! | Operand | First pair | Second pair | |
//! |---|---|---|---|
//! | A point | (E, G) | (H, F) | x = E/G and y = H/F |
//! | An extended point | (X, Z) | (T, Y) | x = X/Z, y = Y/Z and xy = T/Z |
//! | A summand | (X + Y, Z) | (T, Y - X) | the left side of an addition |
//! | An addend | (X + Y, 2Z) | (2dT, X - Y) | the right side |
//!
//! Doubling and addition are those of Hisil, Wong, Carter and Dawson, "Twisted Edwards curves revisited", and have no
//! exceptional inputs. Their last four products are left to the next formula, which skips T if it has no use for it.
//! A product by one element in both lanes needs no shuffle, and one of two such operands costs little more than half.

use super::{Formula, Lanes};

/// Declares a formula from its name, the lengths of its operands and result, and its body.
macro_rules! formula {
    ($(#[$doc:meta])* $name:ident<$a:literal, $b:literal, $o:literal>($f:ident, $first:pat, $second:pat) $body:block) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Default)]
        pub(crate) struct $name;

        impl Formula<$a, $b, $o> for $name {
            fn evaluate<L: Lanes>(self, $f: &L, $first: &[L::Pair; $a], $second: &[L::Pair; $b]) -> [L::Pair; $o] $body
        }
    };
}

#[inline(always)]
fn first<L: Lanes>(f: &L, a: &L::Pair) -> L::Pair {
    f.firsts(a, a)
}

#[inline(always)]
fn second<L: Lanes>(f: &L, a: &L::Pair) -> L::Pair {
    f.seconds(a, a)
}

#[inline(always)]
fn extend<L: Lanes>(f: &L, [e_g, h_f]: &[L::Pair; 2]) -> [L::Pair; 2] {
    let (h, ff) = (first(f, h_f), second(f, h_f));
    [f.mul(e_g, &ff), f.mul(e_g, &h)]
}

#[inline(always)]
fn summand<L: Lanes>(f: &L, point: &[L::Pair; 2]) -> [L::Pair; 2] {
    let [x_z, t_y] = &extend(f, point);
    [f.combine([(x_z, [1, 1]), (&f.swap(t_y), [1, 0])]), f.combine([(t_y, [1, 1]), (&f.swap(x_z), [0, -1])])]
}

/// The sum, from the products of a summand's pairs with an addend's.
#[inline(always)]
fn butterfly<L: Lanes>(f: &L, pp_zz: &L::Pair, tt_mm: &L::Pair) -> [L::Pair; 2] {
    let mm_tt = f.swap(tt_mm);
    [f.add(pp_zz, &mm_tt), f.sub(pp_zz, &mm_tt)]
}

formula! {
    /// (X, Z) and (Y, Y) of a point.
    Project<2, 0, 2>(f, [e_g, h_f], _) {
        let (h, ff) = (first(f, h_f), second(f, h_f));
        [f.mul(e_g, &ff), first(f, &f.mul(&second(f, e_g), &h))]
    }
}

formula! {
    /// Makes an extended point of a point.
    Extend<2, 0, 2>(f, point, _) {
        extend(f, point)
    }
}

formula! {
    /// Doubles a point: E = 2XY, G = Y^2 - X^2, H = Y^2 + X^2 and F = 2Z^2 - G.
    Double<2, 0, 2>(f, point, _) {
        let [x_z, y_y] = &Project.evaluate(f, point, &[]);
        let k_y = f.combine([(y_y, [1, 1]), (x_z, [1, 0])]);
        let zz_xx = f.swap(&f.square(x_z));
        let kk_yy = f.square(&k_y);
        let any_h = f.add(&kk_yy, &zz_xx);
        let e_g = f.sub(&kk_yy, &f.seconds(&any_h, &zz_xx));
        let any_f = f.combine([(&f.swap(&zz_xx), [2, 2]), (&e_g, [-1, -1])]);
        [e_g, f.seconds(&any_h, &any_f)]
    }
}

formula! {
    /// Adds an addend to a point.
    Add<2, 2, 2>(f, point, [p_z, dt_m]) {
        let own = summand(f, point);
        butterfly(f, &f.mul(&own[0], p_z), &f.mul(&own[1], dt_m))
    }
}

formula! {
    /// Like [`Add`], for an addend with 2Z = 1.
    AddAffine<2, 2, 2>(f, point, [p_z, dt_m]) {
        let own = summand(f, point);
        let tt_mm = f.mul(&own[1], dt_m);
        butterfly(f, &f.blend(&f.mul(&first(f, &own[0]), &first(f, p_z)), &own[0]), &tt_mm)
    }
}

formula! {
    /// Makes a summand of a point.
    ToSummand<2, 0, 2>(f, point, _) {
        summand(f, point)
    }
}

formula! {
    /// Makes an addend of a summand, given (2d, -1).
    ToAddend<2, 1, 2>(f, [p_z, t_m], [factors]) {
        [f.scale(p_z, [1, 2]), f.mul(t_m, factors)]
    }
}

formula! {
    /// The sum of an addend and a summand as an addend. The summand is followed by (2d, -1).
    NextAddend<2, 3, 2>(f, [p_z, dt_m], [other_p_z, t_m, factors]) {
        let [x_z, t_y] = &extend(f, &butterfly(f, &f.mul(other_p_z, p_z), &f.mul(t_m, dt_m)));
        let (p_z, any_m) = (f.combine([(x_z, [1, 2]), (&f.swap(t_y), [1, 0])]), f.sub(&f.swap(x_z), t_y));
        [p_z, f.blend(&f.mul(&first(f, t_y), &first(f, factors)), &any_m)]
    }
}

formula! {
    /// Makes a point of an addend.
    FromAddend<2, 0, 2>(f, [p_z, dt_m], _) {
        let m = second(f, dt_m);
        [1, -1].map(|sign| f.combine([(p_z, [1, 1]), (&m, [sign, 0])]))
    }
}

formula! {
    /// Turns the result of [`Double`] into the image under the isogeny tau, given half of its constant and of its dual's.
    Tau<2, 1, 2>(f, [e_g, h_f], [factors]) {
        [f.blend(&f.mul(&first(f, e_g), &first(f, factors)), &first(f, h_f)), f.seconds(h_f, e_g)]
    }
}

formula! {
    /// The same for the dual isogeny.
    TauDual<2, 1, 2>(f, [e_g, h_f], [factors]) {
        [f.blend(&f.mul(&first(f, e_g), &second(f, factors)), h_f), f.cross(e_g, h_f)]
    }
}

formula! {
    /// The conjugate of phi-hat: (x, y) goes to (x A/B, C/(y K)), but for constant factors.
    ///
    /// With u = H^2 and v = F^2, each of A, B, C and K is u^2 plus multiples of uv and v^2. The constants are those
    /// multiples for (A, B) and for (C, K), and then the two factors.
    PhiHat<2, 5, 2>(f, [e_g, h_f], [ab_uv, ab_vv, ck_uv, ck_vv, factors]) {
        let u_v = f.square(h_f);
        let uv = first(f, &f.mul(&first(f, &u_v), &second(f, &u_v)));
        let uu_vv = f.square(&u_v);
        let (uu, vv) = (first(f, &uu_vv), second(f, &uu_vv));
        let scaled = f.mul(&f.blend(e_g, h_f), factors);
        let form = |of_uv, of_vv| f.add(&uu, &f.sum_of_products([(of_uv, &uv), (of_vv, &vv)]));
        [f.mul(&f.blend(&scaled, e_g), &form(ab_uv, ab_vv)), f.mul(&f.cross(&scaled, h_f), &form(ck_uv, ck_vv))]
    }
}

formula! {
    /// The conjugate of psi-hat, given the conjugates of its constants: (x, y) goes to
    /// (g1 x / (y (x^2 + g2)), -(x^2 + g3)/(x^2 + g4)).
    PsiHat<2, 2, 2>(f, [e_g, h_f], [g1_g2, g3_g4]) {
        let eg = f.mul(&first(f, e_g), &second(f, e_g));
        let u_v = f.square(e_g);
        let factors = f.combine([(&f.mul(&f.seconds(h_f, &u_v), g1_g2), [1, 1]), (&f.swap(&u_v), [0, 1])]);
        let x = f.mul(&f.firsts(&eg, h_f), &factors);
        [x, f.scale(&f.add(&f.mul(g3_g4, &second(f, &u_v)), &first(f, &u_v)), [-1, 1])]
    }
}

formula! {
    /// Two tangent lines Z + Y - aX - bT, at an extended point and at its negative.
    Lines<2, 2, 2>(f, [x_z, t_y], [a, b]) {
        let odd = f.sum_of_products([(a, &first(f, x_z)), (b, &first(f, t_y))]);
        let even = second(f, &f.add(x_z, t_y));
        [f.sub(&even, &odd), f.add(&even, &odd)]
    }
}

formula! {
    /// One doubling of Miller's loop: the square of the value so far, times a line.
    MillerStep<1, 1, 1>(f, [value], [line]) {
        [f.mul(&f.square(value), line)]
    }
}
