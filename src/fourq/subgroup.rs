//! Membership of the subgroup of prime order, by Tate pairings.
//!
//! The points of small order form Z/8 x Z/7 x Z/7, and GF(p^2) has the 56th roots of unity. So a point is a multiple of
//! 392 exactly when it pairs trivially with a generator of each factor; see Koshelev, "Subgroup membership testing on
//! elliptic curves via the Tate pairing". That takes three powers of 125 bits, a tenth of a multiplication by the order.

use super::curve::{Coordinates, Working, blank};
use super::generated::constants::{EIGHTH_LINES, ONE_PLUS_D, SEVENTH_LINES};
use crate::backend::fourq::{Element, Job, QuadraticField};
use crate::backend::portable::fourq::{Fp, Fp2, geometric_power};
use crate::formulas::fourq::{Extend, Lines, MillerStep};
use crate::words::Mask;
use core::array::{from_mut, from_ref};

/// Whether a point of the curve has the prime order or is neutral, in constant time.
pub(crate) struct IsInSubgroup<'a>(pub(crate) &'a Coordinates);

impl Job for IsInSubgroup<'_> {
    type Output = Mask;

    fn run<F: QuadraticField>(self, f: &F) -> Mask {
        // The functions have their zeros and poles at points of small order, which then fail as they should.
        let point = f.apply(Extend, &self.0.load(f), &[]);
        let (sevenths, eighth) = (seventh_classes(f, &point), eighth_class(f, &point));

        // The sevenths need the power (p - 1)/7 = 2(1 + 8 + ... + 8^41). The eighth z needs (p^2 - 1)/8, which is z over
        // its conjugate squared 124 times. That has norm 1, so its real part c/m alone is followed.
        let parts = [(sevenths[0], eighth.square().real), (sevenths[1], eighth.norm())];
        let [first, second] = parts.map(|(real, imaginary)| Fp2 { real, imaginary }.to_words());
        let mut powers = geometric_power(f.load_all(&[[first, second]])[0], 42, |mut power, steps, factor| {
            f.square_residues(&mut power, 3 * steps);
            f.mul_residues(&mut power, &factor);
            power
        });
        f.square_residues(&mut powers, 1);
        let [first, second] = elements(f, &powers);
        let is_trivial = (first - second).is_zero() & (first.real - Fp::ONE).is_zero() & !first.imaginary.is_zero();
        is_trivial | self.0.is_neutral()
    }
}

#[inline(never)]
fn elements<F: QuadraticField>(f: &F, pair: &F::Pair) -> [Fp2; 2] {
    let [mut first, mut second]: [Element; 2] = Default::default();
    f.store(pair, &mut first, &mut second);
    [Fp2::from_words(&first), Fp2::from_words(&second)]
}

fn miller_step<F: QuadraticField>(f: &F, value: &mut F::Pair, line: &F::Pair) {
    f.update(MillerStep, from_mut(value), from_ref(line));
}

/// For both generators of order 7, the norm of Miller's function at P over that at -P, up to seventh powers.
///
/// The vertical lines cancel in this ratio. It is the square of the pairing, which loses nothing at an odd order.
fn seventh_classes<F: QuadraticField>(f: &F, point: &Working<F>) -> [Fp; 2] {
    let (mut values, mut lines) = (blank(f), blank(f));
    f.apply_into(Lines, &mut values, point, &f.load_all(&SEVENTH_LINES[0]));
    for tangents in &SEVENTH_LINES[1..] {
        f.apply_into(Lines, &mut lines, point, &f.load_all(tangents));
        values.iter_mut().zip(&lines).for_each(|(value, line)| miller_step(f, value, line));
    }
    let [above, below] = values.each_ref().map(|value| elements(f, value).map(Fp2::norm));
    [0, 1].map(|lane| {
        let cube = below[lane] * below[lane] * below[lane];
        above[lane] * cube * cube
    })
}

/// Miller's function of the generator of order 8, up to factors in GF(p), which are all eighth powers.
///
/// With the tangents L and M at the generator and its double, it is (L/T)^4 (M/(X - T))^2 (1 + d)(Z - Y)/(Z + Y).
fn eighth_class<F: QuadraticField>(f: &F, point @ [x_z, t_y]: &Working<F>) -> Fp2 {
    let [tangents, _] = &f.apply(Lines, point, &f.load_all(&EIGHTH_LINES));
    let verticals = f.combine([(&f.firsts(t_y, t_y), [1, -1]), (&f.swap(x_z), [0, 1])]);
    let last = f.combine([(&f.seconds(x_z, x_z), [1, 1]), (&f.seconds(t_y, t_y), [-1, 1])]);
    let mut value = f.firsts(tangents, &verticals);
    miller_step(f, &mut value, &f.seconds(tangents, &verticals));
    miller_step(f, &mut value, &last);
    let [numerator, denominator] = elements(f, &value);
    numerator * denominator.conjugate() * Fp2::from_words(&ONE_PLUS_D)
}
