//! Points in a backend's working form: conversion, the endomorphisms and the group law.

use super::coordinates::Coordinates;
use super::generated::constants::{ADDEND_FACTORS, ISOGENIES, PHI_HAT, PSI_HAT};
use crate::backend::fourq::{Pair, Table, Working};
use crate::formulas::Lanes;
use crate::formulas::fourq::ToAddend;

/// Room for a point.
pub(crate) const BLANK: Working = [Pair::ZERO; 2];

#[inline(never)]
pub(crate) fn load(f: &Table, &Coordinates { x, y, z }: &Coordinates) -> Working {
    f.load(&[[x, z], [y, z]])
}

/// Converts a point, and wipes its working form.
#[inline(never)]
pub(crate) fn take(f: &Table, point: &mut Working) -> Coordinates {
    f.project.update(point, &[]);
    let ([x, z], [y, _]) = ((f.elements)(&point[0]), (f.elements)(&point[1]));
    wipe(point);
    Coordinates { x: x.to_words(), y: y.to_words(), z: z.to_words() }
}

#[inline(never)]
pub(crate) fn wipe(pairs: &mut [Pair]) {
    crate::words::wipe(pairs, Pair::ZERO);
}

#[inline(never)]
pub(crate) fn to_addend(f: &Table, out: &mut Working, point: &Working) {
    f.to_summand.apply(out, point, &[]);
    *out = f.apply(ToAddend, out, &f.load(&ADDEND_FACTORS));
}

/// Fills a table of addends from `distance` on: each is the one that far before it, plus `point`.
#[inline(never)]
pub(crate) fn continue_table(f: &Table, table: &mut [Working], distance: usize, point: &Working) {
    let mut operands = [Pair::ZERO, Pair::ZERO, f.load(&ADDEND_FACTORS)[0]];
    f.to_summand.apply(operands.first_chunk_mut().expect("two of three"), point, &[]);
    for entry in distance..table.len() {
        let (known, rest) = table.split_at_mut(entry);
        f.next_addend.apply(&mut rest[0], &known[entry - distance], &operands);
    }
    wipe(&mut operands);
}

/// Writes phi(P), psi(P) and psi(phi(P)). They are multiples of P only if it lies in the subgroup of prime order.
#[inline(never)]
pub(crate) fn images(f: &Table, [phi, psi, psi_phi]: &mut [Working; 3], point: &Working) {
    let (isogenies, psi_hat) = (f.load(&ISOGENIES), f.load(&PSI_HAT));
    let there = |out: &mut Working, point: &Working| {
        f.double.apply(out, point, &[]);
        f.tau.update(out, &isogenies);
    };
    let back = |conjugate: &mut Working| {
        conjugate.iter_mut().for_each(f.conjugate);
        f.double.update(conjugate, &[]);
        f.tau_dual.update(conjugate, &isogenies);
    };
    there(psi, point);
    f.phi_hat.apply(phi, psi, &f.load(&PHI_HAT));
    back(phi);
    there(psi_phi, phi);
    for image in [psi, psi_phi] {
        f.psi_hat.update(image, &psi_hat);
        back(image);
    }
}

pub(crate) fn sum(f: &Table, a: &Coordinates, b: &Coordinates) -> Coordinates {
    let (mut point, mut addend) = (load(f, a), BLANK);
    to_addend(f, &mut addend, &load(f, b));
    f.add.update(&mut point, &addend);
    take(f, &mut point)
}

pub(crate) fn double(f: &Table, point: &Coordinates) -> Coordinates {
    let mut point = load(f, point);
    f.double.update(&mut point, &[]);
    take(f, &mut point)
}

/// Multiplies by 392 = 8(16(2 + 1) + 1).
pub(crate) fn clear_cofactor(f: &Table, point: &Coordinates) -> Coordinates {
    let (point, mut addend) = (&mut load(f, point), BLANK);
    to_addend(f, &mut addend, point);
    let double = |point: &mut Working, times: u32| (0..times).for_each(|_| f.double.update(point, &[]));
    double(point, 1);
    f.add.update(point, &addend);
    double(point, 4);
    f.add.update(point, &addend);
    double(point, 3);
    take(f, point)
}
