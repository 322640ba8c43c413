//! What a backend adds to [`Lanes`] to make a whole field: conversion, tests and secret choices.

use super::lanes::Lanes;
use crate::words::Mask;

/// A field in a backend's working form. Everything here runs in constant time.
pub trait Field: Lanes {
    /// The number of 64-bit words of one element: the modulus's for a prime field, twice that for Fp2.
    fn words(&self) -> usize;

    /// Converts two plain integers below the modulus, each [`words`](Self::words) long and little-endian.
    fn load(&self, first: &[u64], second: &[u64]) -> Self::Pair;

    /// A cheaper [`load`](Self::load) that gives the integers divided by [`radix`](Self::radix).
    #[inline(always)]
    fn load_unscaled(&self, first: &[u64], second: &[u64]) -> Self::Pair {
        self.load(first, second)
    }

    #[inline(always)]
    fn radix(&self) -> Self::Pair {
        self.one()
    }

    /// The inverse of [`load`](Self::load). It costs about two products.
    fn store(&self, a: &Self::Pair, first: &mut [u64], second: &mut [u64]);

    fn zero(&self) -> Self::Pair;

    fn one(&self) -> Self::Pair;

    /// For each lane. It costs as much as [`store`](Self::store), so keep it out of inner loops.
    fn is_zero(&self, a: &Self::Pair) -> [Mask; 2];

    /// Copies `source` over `target`, of the same length, in the lanes whose mask holds.
    fn assign(&self, target: &mut [Self::Pair], source: &[Self::Pair], masks: [Mask; 2]);

    /// Negates the lanes whose mask holds.
    fn negate(&self, a: &mut Self::Pair, masks: [Mask; 2]);

    /// Reads all of `table`, and copies entry `index` of `out.len()` pairs. An index past the end gives zeros.
    fn lookup(&self, out: &mut [Self::Pair], table: &[Self::Pair], index: u32);

    /// Like [`lookup`](Self::lookup), in a table of plain words whose entries have an even length.
    fn lookup_words(&self, out: &mut [u64], table: &[u64], index: u32);

    /// Overwrites secrets with zeros, in a way that the optimiser keeps.
    fn wipe(&self, pairs: &mut [Self::Pair]);
}

/// One whole operation, written once for every backend.
pub trait Job {
    type Output;

    fn run<F: Field>(self, field: &F) -> Self::Output;
}
