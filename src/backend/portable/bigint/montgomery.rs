//! Montgomery arithmetic in native words, one lane after another.

use crate::backend::bigint::{Montgomery, Shape};
use crate::words::Mask;
use crate::words::product::{self, add_long_row};
use crate::words::{Limb, Word};
use crate::words::{add_mod, copy, copy_if, sub};

/// `-1 / odd` modulo the word size.
pub(crate) fn negated_inverse(odd: Word) -> Word {
    // An odd number is its own inverse modulo 8, and each Newton step doubles the correct bits.
    let step = |inverse: Word, _| inverse.wrapping_mul(odd.wrapping_mul(inverse).wrapping_add(2));
    (0..5).fold(odd.wrapping_neg(), step)
}

/// A value holds its lanes one after another, each as long as a modulus. Products and sums are fully reduced.
pub(crate) struct WordMontgomery<'a, const LANES: usize> {
    moduli: [&'a [Word]; LANES],
    inverses: &'a [Word],
    product: &'a mut [Word],
}

impl<'a, const LANES: usize> WordMontgomery<'a, LANES> {
    pub(crate) fn shape(len: usize) -> Shape {
        Shape { len, radix_bits: len * Word::BITS as usize, width: LANES * len, constants: LANES, scratch: 2 * len }
    }

    pub(crate) fn prepare(constants: &mut [Word], moduli: [&[Word]; LANES]) {
        constants.copy_from_slice(&moduli.map(|modulus| negated_inverse(modulus[0])));
    }

    /// Takes moduli of one length.
    pub(crate) fn new(moduli: [&'a [Word]; LANES], constants: &'a [Word], scratch: &'a mut [Word]) -> Self {
        Self { moduli, inverses: constants, product: scratch }
    }

    fn len(&self) -> usize {
        self.moduli[0].len()
    }

    /// `out = product / R`, for a product below `R` times the modulus.
    fn reduce(&mut self, out: &mut [Word], lane: usize) {
        let (modulus, len) = (self.moduli[lane], self.len());
        let mut carry = false;
        for row in 0..len {
            let window = &mut self.product[row..=row + len];
            let quotient = window[0].wrapping_mul(self.inverses[lane]);
            let high = add_long_row(window, modulus, quotient);
            (window[len], carry) = window[len].add_carry(high, carry);
        }
        let unreduced = &self.product[len..];
        out.copy_from_slice(unreduced);
        let borrow = sub(out, modulus);
        copy_if(out, unreduced, Mask::from_bit(borrow & !Word::from(carry)));
    }
}

impl<const LANES: usize> Montgomery<LANES> for WordMontgomery<'_, LANES> {
    fn load(&self, value: &mut [Word], integers: [&[Word]; LANES], place: usize) {
        for (lane, integer) in value.chunks_exact_mut(self.len()).zip(integers) {
            copy(lane, integer.get(place * self.len()..).unwrap_or_default());
        }
    }

    fn store(&mut self, integers: &mut [&mut [Word]; LANES], product: &[Word]) {
        for (integer, lane) in integers.iter_mut().zip(product.chunks_exact(self.len())) {
            copy(integer, lane);
        }
    }

    fn mul(&mut self, value: &mut [Word], factor: &[Word]) {
        let len = self.len();
        for lane in 0..LANES {
            let value = &mut value[lane * len..][..len];
            product::mul(self.product, value, &factor[lane * len..][..len]);
            self.reduce(value, lane);
        }
    }

    fn square(&mut self, value: &mut [Word], times: u32) {
        let len = self.len();
        for lane in 0..LANES {
            let value = &mut value[lane * len..][..len];
            for _ in 0..times {
                product::square(self.product, value);
                self.reduce(value, lane);
            }
        }
    }

    fn add(&mut self, value: &mut [Word], addend: &[Word]) {
        let len = self.len();
        for (lane, modulus) in self.moduli.into_iter().enumerate() {
            add_mod(&mut value[lane * len..][..len], &addend[lane * len..][..len], modulus);
        }
    }

    fn insert(&self, table: &mut [Word], _: u32, index: usize, value: &[Word]) {
        table[index * value.len()..][..value.len()].copy_from_slice(value);
    }

    fn select(&self, value: &mut [Word], table: &[Word], _: u32, indices: [u32; LANES]) {
        let len = self.len();
        for (position, entry) in (0u32..).zip(table.chunks_exact(value.len())) {
            for (lane, index) in indices.into_iter().enumerate() {
                copy_if(&mut value[lane * len..][..len], &entry[lane * len..][..len], Mask::equal(position, index));
            }
        }
    }
}
