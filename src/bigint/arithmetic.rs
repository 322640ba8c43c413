//! A backend's Montgomery kernels, bound to prepared moduli and to scratch space.

use crate::backend::bigint::{Montgomery, Workspace};
use crate::words::long::{WORD_BITS, Word};

/// One integer for each lane. With one modulus, the second is not read.
pub(crate) type Integers<'a> = [&'a [Word]; 2];

pub(super) const ONES: Integers<'static> = [&[1], &[1]];

pub(super) struct Arithmetic<'a> {
    pub(super) kernels: &'a Montgomery,
    pub(super) workspace: Workspace<'a>,
    pub(super) radix_squared: &'a [Word],
    /// The words of each modulus, without leading zeros.
    pub(super) lens: [usize; 2],
}

impl Arithmetic<'_> {
    #[inline]
    pub(super) fn mul(&mut self, value: &mut [Word], factor: &[Word]) {
        (self.kernels.mul)(&mut self.workspace, value, factor);
    }

    #[inline]
    pub(super) fn square(&mut self, value: &mut [Word], times: u32) {
        (self.kernels.square)(&mut self.workspace, value, times);
    }

    /// Takes the digit of weight `R^place` of each integer into Montgomery form.
    #[inline(never)]
    pub(super) fn enter_digit(&mut self, value: &mut [Word], integers: &Integers<'_>, place: usize) {
        self.load(value, integers, place);
        self.mul(value, self.radix_squared);
    }

    /// Takes integers of any length into Montgomery form, by Horner's rule in `R`. `digit` is scratch.
    #[inline(never)]
    pub(super) fn enter(&mut self, value: &mut [Word], integers: &Integers<'_>, digit: &mut [Word]) {
        let top = (longest(integers) * WORD_BITS).saturating_sub(1) / self.workspace.shape.radix_bits;
        self.enter_digit(value, integers, top);
        for place in (0..top).rev() {
            self.mul(value, self.radix_squared);
            self.enter_digit(digit, integers, place);
            (self.kernels.add)(&mut self.workspace, value, digit);
        }
    }

    /// Multiplies a value in Montgomery form by plain residues, and writes the plain residues that result.
    #[inline(never)]
    pub(super) fn leave(&mut self, out: &mut [Word], value: &mut [Word], factors: &Integers<'_>, spare: &mut [Word]) {
        self.load(spare, factors, 0);
        self.mul(value, spare);
        let (first, rest) = out.split_at_mut(self.lens[0]);
        let (second, padding) = rest.split_at_mut(self.lens[1]);
        (self.kernels.store)(&mut self.workspace, first, value, 0);
        if !second.is_empty() {
            (self.kernels.store)(&mut self.workspace, second, value, 1);
        }
        padding.fill(0);
    }

    fn load(&self, value: &mut [Word], [first, second]: &Integers<'_>, place: usize) {
        (self.kernels.load)(self.workspace.shape, value, 0, first, place);
        if self.workspace.shape.lanes == 2 {
            (self.kernels.load)(self.workspace.shape, value, 1, second, place);
        }
    }
}

#[inline]
pub(super) fn longest([first, second]: &Integers<'_>) -> usize {
    first.len().max(second.len())
}
