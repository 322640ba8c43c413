//! Membership of the subgroup of prime order, by Tate pairings.
//!
//! The points of small order form Z/8 x Z/7 x Z/7, and GF(p^2) has the 56th roots of unity. So a point is a multiple of
//! 392 exactly when it pairs trivially with a generator of each factor; see Koshelev, "Subgroup membership testing on
//! elliptic curves via the Tate pairing". That takes three powers of 125 bits, a tenth of a multiplication by the order.

use super::coordinates::Coordinates;
use super::generated::constants::{EIGHTH_LINES, ONE_PLUS_D, SEVENTH_LINES};
use super::working::{BLANK, load};
use crate::backend::fourq::{Fp, Fp2, Pair, Table, Working, geometric_power};
use crate::formulas::Lanes;
use crate::formulas::fourq::Extend;
use crate::words::Mask;
use core::array::{from_mut, from_ref};

/// Whether a point of the curve has the prime order or is neutral, in constant time.
#[inline(never)]
pub(crate) fn is_in_subgroup(f: &Table, p: &Coordinates) -> Mask {
    // The functions have their zeros and poles at points of small order, which then fail as they should.
    let point = f.apply(Extend, &load(f, p), &[]);
    let (sevenths, eighth) = (seventh_classes(f, &point), eighth_class(f, &point));

    // The sevenths need the power (p - 1)/7 = 2(1 + 8 + ... + 8^41). The eighth z needs (p^2 - 1)/8, which is z over
    // its conjugate squared 124 times. That has norm 1, so its real part c/m alone is followed.
    let (aa, bb) = (eighth.real.square(), eighth.imaginary.square());
    let parts = [(sevenths[0], aa - bb), (sevenths[1], aa + bb)];
    let [first, second] = parts.map(|(real, imaginary)| Fp2 { real, imaginary }.unreduced_words());
    let mut powers = geometric_power(f.load(&[[first, second]])[0], 42, |mut power, steps, factor| {
        (f.square_residues)(&mut power, 3 * steps);
        (f.mul_residues)(&mut power, &factor);
        power
    });
    (f.square_residues)(&mut powers, 1);
    let [first, second] = (f.elements)(&powers);
    let is_trivial = (first - second).is_zero() & (first.real - Fp::ONE).is_zero() & !first.imaginary.is_zero();
    is_trivial | p.is_neutral()
}

fn miller_step(f: &Table, value: &mut Pair, line: &Pair) {
    f.miller_step.update(from_mut(value), from_ref(line));
}

/// For both generators of order 7, the norm of Miller's function at P over that at -P, up to seventh powers.
///
/// The vertical lines cancel in this ratio. It is the square of the pairing, which loses nothing at an odd order.
fn seventh_classes(f: &Table, point: &Working) -> [Fp; 2] {
    let (mut values, mut lines) = (BLANK, BLANK);
    f.lines.apply(&mut values, point, &f.load(&SEVENTH_LINES[0]));
    for tangents in &SEVENTH_LINES[1..] {
        f.lines.apply(&mut lines, point, &f.load(tangents));
        values.iter_mut().zip(&lines).for_each(|(value, line)| miller_step(f, value, line));
    }
    let [above, below] = values.each_ref().map(|value| (f.elements)(value).map(Fp2::norm));
    [0, 1].map(|lane| above[lane] * (below[lane].square() * below[lane]).square())
}

/// Miller's function of the generator of order 8, up to factors in GF(p), which are all eighth powers.
///
/// With the tangents L and M at the generator and its double, it is (L/T)^4 (M/(X - T))^2 (1 + d)(Z - Y)/(Z + Y).
fn eighth_class(f: &Table, point @ [x_z, t_y]: &Working) -> Fp2 {
    let mut lines = BLANK;
    f.lines.apply(&mut lines, point, &f.load(&EIGHTH_LINES));
    let [tangents, _] = &lines;
    let verticals = f.combine([(&f.firsts(t_y, t_y), [1, -1]), (&f.swap(x_z), [0, 1])]);
    let last = f.combine([(&f.seconds(x_z, x_z), [1, 1]), (&f.seconds(t_y, t_y), [-1, 1])]);
    let mut value = f.firsts(tangents, &verticals);
    miller_step(f, &mut value, &f.seconds(tangents, &verticals));
    miller_step(f, &mut value, &last);
    let [numerator, denominator] = (f.elements)(&value);
    numerator * denominator.conjugate() * Fp2::from_words(&ONE_PLUS_D)
}
