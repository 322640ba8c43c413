//! Points in a backend's working form: conversion, the endomorphisms and the group law.

use super::generated::constants::{ADDEND_FACTORS, ISOGENIES, PHI_HAT, PSI_HAT};
use crate::backend::fourq::{Element, Job, QuadraticField};
use crate::backend::portable::fourq::{Fp, Fp2, P};
use crate::field::inversion::invert_words;
use crate::formulas::Lanes;
use crate::formulas::fourq::{Add, Double, NextAddend, PhiHat, Project, PsiHat, Tau, TauDual, ToAddend, ToSummand};
use crate::words::Mask;

/// A point, a summand or an addend, laid out as [`formulas`](crate::formulas::fourq) describes.
pub(crate) type Working<F> = [<F as Lanes>::Pair; 2];

const ZERO: Element = [0; 4];
const ONE: Element = [1, 0, 0, 0];

/// Projective coordinates in canonical words: x = X/Z and y = Y/Z.
#[derive(Clone, Copy)]
pub(crate) struct Coordinates {
    pub(crate) x: Element,
    pub(crate) y: Element,
    pub(crate) z: Element,
}

impl Default for Coordinates {
    fn default() -> Self {
        Self::NEUTRAL
    }
}

impl zeroize::DefaultIsZeroes for Coordinates {}

impl Coordinates {
    pub(crate) const NEUTRAL: Self = Self { x: ZERO, y: ONE, z: ONE };

    pub(crate) fn from_affine(x: Fp2, y: Fp2) -> Self {
        Self { x: x.to_words(), y: y.to_words(), z: ONE }
    }

    pub(crate) fn to_affine(self) -> [Fp2; 2] {
        let inverse = invert(Fp2::from_words(&self.z));
        [self.x, self.y].map(|words| Fp2::from_words(&words) * inverse)
    }

    pub(crate) fn is_neutral(&self) -> Mask {
        // On the curve, y = 1 implies x = 0.
        (Fp2::from_words(&self.y) - Fp2::from_words(&self.z)).is_zero()
    }

    pub(crate) fn equals(&self, other: &Self) -> Mask {
        let product = |a: &Element, b: &Element| Fp2::from_words(a) * Fp2::from_words(b);
        let same = |own: &Element, theirs: &Element| (product(own, &other.z) - product(theirs, &self.z)).is_zero();
        same(&self.x, &other.x) & same(&self.y, &other.y)
    }

    pub(crate) fn negated(&self) -> Self {
        Self { x: (-Fp2::from_words(&self.x)).to_words(), ..*self }
    }

    pub(crate) fn select(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        let pick = |a: &Element, b: &Element| core::array::from_fn(|i| mask.select(a[i], b[i]));
        Self { x: pick(&if_true.x, &if_false.x), y: pick(&if_true.y, &if_false.y), z: pick(&if_true.z, &if_false.z) }
    }

    #[inline(never)]
    pub(crate) fn load<F: QuadraticField>(&self, f: &F) -> Working<F> {
        f.load_all(&[[self.x, self.z], [self.y, self.z]])
    }

    /// Converts a point, and wipes its working form.
    #[inline(never)]
    pub(crate) fn take<F: QuadraticField>(f: &F, point: &mut Working<F>) -> Self {
        let mut out = Self::NEUTRAL;
        f.update(Project, point, &[]);
        f.store(&point[0], &mut out.x, &mut out.z);
        f.store(&point[1], &mut out.y, &mut [0; 4]);
        f.wipe(point);
        out
    }
}

/// Zero gives zero. Division steps are faster here than Fermat's power.
pub(crate) fn invert(a: Fp2) -> Fp2 {
    let words = |value: u128| [value as u64, (value >> 64) as u64];
    let mut inverse = [0; 2];
    invert_words(&mut inverse, &words(a.norm().canonical()), &words(P));
    a.conjugate().scale(Fp::new(u128::from(inverse[0]) | u128::from(inverse[1]) << 64))
}

/// Room for a point.
#[inline(always)]
pub(crate) fn blank<F: QuadraticField>(f: &F) -> Working<F> {
    [f.zero(); 2]
}

#[inline(never)]
pub(crate) fn to_addend<F: QuadraticField>(f: &F, out: &mut Working<F>, point: &Working<F>) {
    f.apply_into(ToSummand, out, point, &[]);
    f.update(ToAddend, out, &f.load_all(&ADDEND_FACTORS));
}

/// Fills a table of addends from `distance` on: each is the one that far before it, plus `point`.
#[inline(never)]
pub(crate) fn continue_table<F: QuadraticField>(f: &F, table: &mut [Working<F>], distance: usize, point: &Working<F>) {
    let mut operands = [f.zero(), f.zero(), f.load_all(&ADDEND_FACTORS)[0]];
    f.apply_into(ToSummand, operands.first_chunk_mut().expect("two of three"), point, &[]);
    for entry in distance..table.len() {
        let (known, rest) = table.split_at_mut(entry);
        f.apply_into(NextAddend, &mut rest[0], &known[entry - distance], &operands);
    }
    f.wipe(&mut operands);
}

/// Writes phi(P), psi(P) and psi(phi(P)). They are multiples of P only if it lies in the subgroup of prime order.
#[inline(never)]
pub(crate) fn images<F: QuadraticField>(f: &F, [phi, psi, psi_phi]: &mut [Working<F>; 3], point: &Working<F>) {
    let (isogenies, psi_hat) = (f.load_all(&ISOGENIES), f.load_all(&PSI_HAT));
    let there = |out: &mut Working<F>, point: &Working<F>| {
        f.apply_into(Double, out, point, &[]);
        f.update(Tau, out, &isogenies);
    };
    let back = |conjugate: &mut Working<F>| {
        conjugate.iter_mut().for_each(|pair| f.conjugate(pair));
        f.update(Double, conjugate, &[]);
        f.update(TauDual, conjugate, &isogenies);
    };
    there(psi, point);
    f.apply_into(PhiHat, phi, psi, &f.load_all(&PHI_HAT));
    back(phi);
    there(psi_phi, phi);
    for image in [psi, psi_phi] {
        f.update(PsiHat, image, &psi_hat);
        back(image);
    }
}

/// Multiplies by 392 = 8(16(2 + 1) + 1).
fn clear_cofactor<F: QuadraticField>(f: &F, point: &mut Working<F>) {
    let mut addend = blank(f);
    to_addend(f, &mut addend, point);
    let double = |point: &mut Working<F>, times: u32| (0..times).for_each(|_| f.update(Double, point, &[]));
    double(point, 1);
    f.update(Add, point, &addend);
    double(point, 4);
    f.update(Add, point, &addend);
    double(point, 3);
}

/// The group law on plain coordinates.
pub(crate) enum Law<'a> {
    Add(&'a Coordinates, &'a Coordinates),
    Double(&'a Coordinates),
    ClearCofactor(&'a Coordinates),
}

impl Job for Law<'_> {
    type Output = Coordinates;

    fn run<F: QuadraticField>(self, f: &F) -> Coordinates {
        let (Self::Add(point, _) | Self::Double(point) | Self::ClearCofactor(point)) = self;
        let mut point = point.load(f);
        match self {
            Self::Add(_, other) => {
                let mut addend = blank(f);
                to_addend(f, &mut addend, &other.load(f));
                f.update(Add, &mut point, &addend);
            }
            Self::Double(_) => f.update(Double, &mut point, &[]),
            Self::ClearCofactor(_) => clear_cofactor(f, &mut point),
        }
        Coordinates::take(f, &mut point)
    }
}
