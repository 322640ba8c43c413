//! A pair that carries its table, so that its type names no size and it stays valid whichever core has it.

use super::field::Field;
use super::table::{Header, In, MAX_LIMBS, Out, Pair, Table};
use crate::words::wipe;
use core::ptr;

/// A [`Table`] of any size of pair. A shorter pair lies at the start of the longest.
pub trait AnyTable: Sync + core::panic::RefUnwindSafe {
    fn enter(&self, first: &[u64], second: &[u64]) -> Working<'_>;

    fn leave(&self, pair: &Pair<MAX_LIMBS>, out: [&mut [u64]; 2]);
}

impl<const L: usize> AnyTable for Table<L> {
    fn enter(&self, first: &[u64], second: &[u64]) -> Working<'_> {
        let mut pair = Pair([0; MAX_LIMBS]);
        pair.0[..L].copy_from_slice(&self.load(first, second).0);
        Working { table: self, header: &self.header, pair }
    }

    fn leave(&self, pair: &Pair<MAX_LIMBS>, [first, second]: [&mut [u64]; 2]) {
        self.store(&Pair(*pair.0.first_chunk().expect("no pair is longer")), first, second);
    }
}

/// Two elements in a table's working form.
///
/// Its calls are sound whatever table the other operand has: every pair here is of the longest size, and initialised.
#[derive(Clone)]
pub struct Working<'table> {
    table: &'table dyn AnyTable,
    header: &'table Header,
    pair: Pair<MAX_LIMBS>,
}

impl Working<'_> {
    /// Writes the two plain integers.
    #[inline]
    pub(crate) fn store(&self, out: [&mut [u64]; 2]) {
        self.table.leave(&self.pair, out);
    }

    /// A kernel's `out`, which is its first operand too, and its `modulus`.
    #[inline(always)]
    fn arguments(&mut self) -> (Out, In) {
        (self.pair.0.as_mut_ptr().cast(), ptr::from_ref(self.header).cast())
    }

    #[inline]
    pub(crate) fn mul(&mut self, other: &Working<'_>) {
        let (own, modulus) = self.arguments();
        // SAFETY: see the type.
        unsafe { (self.header.kernels.mul)(own, own, other.pair.0.as_ptr().cast(), modulus) }
    }

    #[inline]
    pub(crate) fn square(&mut self) {
        let (own, modulus) = self.arguments();
        // SAFETY: see the type.
        unsafe { (self.header.kernels.square)(own, own, own, modulus) }
    }

    #[inline(always)]
    fn combine(&mut self, other: &Working<'_>, factors: &[[i32; 2]; 2]) {
        let ((own, modulus), other) = (self.arguments(), other.pair.0.as_ptr().cast());
        // SAFETY: see the type.
        unsafe { (self.header.kernels.combine2)(own, factors.as_ptr().cast(), modulus, own, other) }
    }

    #[inline]
    pub(crate) fn add(&mut self, other: &Working<'_>) {
        self.combine(other, &[[1, 1], [1, 1]]);
    }

    #[inline]
    pub(crate) fn sub(&mut self, other: &Working<'_>) {
        self.combine(other, &[[1, 1], [-1, -1]]);
    }
}

impl Drop for Working<'_> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.pair.0, 0);
    }
}
