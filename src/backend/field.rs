//! What a backend adds to [`Lanes`] to make a whole field: conversion, tests and secret choices.

use crate::formulas::Lanes;
use crate::words::{Constants, Mask};
use core::slice;

/// An odd prime known at compile time.
pub trait Prime {
    /// Little-endian, with a last word that is not zero.
    const WORDS: &'static [u64];

    const DERIVED: &'static Constants = &Constants::new(Self::WORDS);
}

/// A pair of the prime field under `F`.
pub type Part<F> = <<F as Field>::Base as Lanes>::Pair;

/// Fp or Fp2, in a backend's working form. Everything here runs in constant time.
pub trait Field: Lanes {
    /// Fp.
    type Base: Field;

    /// The degree over Fp: 1 or 2.
    const DEGREE: usize;

    fn base(&self) -> &Self::Base;

    /// The same pairs in Fp; in Fp2 their elements, each with its real and imaginary parts in the two lanes.
    fn parts(pairs: &[Self::Pair]) -> &[Part<Self>];

    fn parts_mut(pairs: &mut [Self::Pair]) -> &mut [Part<Self>];

    /// The words of p.
    fn modulus(&self) -> &[u64];

    /// The number of 64-bit words of one element.
    #[inline(always)]
    fn words(&self) -> usize {
        Self::DEGREE * self.modulus().len()
    }

    /// Converts two plain integers below the modulus, each [`words`](Self::words) long and little-endian.
    fn load(&self, first: &[u64], second: &[u64]) -> Self::Pair;

    /// A cheaper [`load`](Self::load) that gives the integers divided by [`radix`](Self::radix).
    fn load_unscaled(&self, first: &[u64], second: &[u64]) -> Self::Pair;

    fn radix(&self) -> Self::Pair;

    /// The inverse of [`load`](Self::load). It costs about two products.
    fn store(&self, a: &Self::Pair, first: &mut [u64], second: &mut [u64]);

    fn zero(&self) -> Self::Pair;

    fn one(&self) -> Self::Pair;

    /// For each lane. It costs as much as [`store`](Self::store), so keep it out of inner loops.
    fn is_zero(&self, a: &Self::Pair) -> [Mask; 2];

    /// The inverse of the first element, in both lanes. Zero stays.
    fn invert_first(&self, a: &Self::Pair) -> Self::Pair;

    /// A product in place, which saves a backend a copy.
    #[inline(always)]
    fn mul_assign(&self, product: &mut Self::Pair, factor: &Self::Pair) {
        *product = self.mul(product, factor);
    }

    /// The p-th power of both elements.
    #[inline]
    fn conjugate(&self, a: &Self::Pair) -> Self::Pair {
        *a
    }

    /// Copies `source` over `target`, of the same length, in the lanes whose mask holds.
    fn assign(&self, target: &mut [Self::Pair], source: &[Self::Pair], masks: [Mask; 2]);

    #[inline(always)]
    fn assign_one(&self, target: &mut Self::Pair, source: &Self::Pair, masks: [Mask; 2]) {
        self.assign(slice::from_mut(target), slice::from_ref(source), masks);
    }

    /// Negates the lanes whose mask holds.
    fn negate(&self, a: &mut Self::Pair, masks: [Mask; 2]);

    /// Reads all of `table`, and copies entry `index` of `out.len()` pairs. An index past the end gives zeros.
    fn lookup(&self, out: &mut [Self::Pair], table: &[Self::Pair], index: u32);

    /// Like [`lookup`](Self::lookup), among the first `entries` of a table of plain words, at least two to an entry.
    fn lookup_words(&self, out: &mut [u64], table: &[u64], entries: usize, index: u32);

    /// Overwrites secrets with zeros, in a way that the optimiser keeps.
    fn wipe(&self, pairs: &mut [Self::Pair]);
}

/// The formulas that a job applies.
#[derive(Clone, Copy)]
pub enum Formulas {
    None,
    /// A long run of Jacobian doublings and additions, and few others.
    #[cfg_attr(not(feature = "ecdsa"), allow(dead_code))]
    DoubleAndAdd,
    /// Those of a curve over the prime field.
    Curve,
    /// Those over its extensions too.
    Tower,
}

impl Formulas {
    /// By discriminant, as only that can be a generic argument.
    #[cfg(twinlane_neon)]
    pub(super) const ALL: [Self; 4] = [Self::None, Self::DoubleAndAdd, Self::Curve, Self::Tower];
}

/// One whole operation. It is compiled once for each number of limbs, and serves every prime and backend.
pub trait Job {
    type Output;

    /// A job that needs fewer says so, which links less, and lets a wide core use its 64-bit kernels.
    const FORMULAS: Formulas = Formulas::Tower;

    fn run<F: Field>(self, field: &F) -> Self::Output;
}
