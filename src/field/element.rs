//! [`Fp`](super::Fp) without its parameters.

use super::arithmetic::{Arithmetic, Representation};
use crate::backend::field::Job;
use crate::backend::working::AnyTable;
use crate::words::Constants;
use core::marker::PhantomData;
use subtle::{Choice, CtOption};

/// An element as the words of its plain integer, with their modulus. It seals [`FieldElement`].
pub trait PlainWords: Sized {
    /// The modulus, little-endian.
    const MODULUS_WORDS: &'static [u64];
    const CONSTANTS: &'static Constants;
    const NON_RESIDUE: u32;
    /// Chooses the backend, and gives its table.
    const WORKING_TABLE: fn() -> &'static dyn AnyTable;

    /// The plain integer, little-endian.
    fn words(&self) -> &[u64];

    /// The caller leaves a value below the modulus.
    fn words_mut(&mut self) -> &mut [u64];

    /// Chooses the backend, and runs a whole operation on it.
    fn run<J: Job>(job: J) -> J::Output;
}

/// An element of a declared field: any [`Fp`](super::Fp), whatever its length.
///
/// Everything runs in constant time, unless its name ends in `_vartime`.
pub trait FieldElement: ff::PrimeField + zeroize::DefaultIsZeroes + Ord + PlainWords {
    /// Reduces a big-endian integer of any length.
    fn reduce_be_bytes(bytes: &[u8]) -> Self {
        Declared::FIELD.reduce_be_bytes(bytes)
    }

    /// Whether the reduced integer is above half the modulus.
    fn is_high(&self) -> Choice {
        Declared::FIELD.is_high(self)
    }

    /// `[a[0] * b[0], a[1] * b[1]]`, for less than two single products cost.
    fn mul_dual(a: [&Self; 2], b: [&Self; 2]) -> [Self; 2] {
        [*a[0] * b[0], *a[1] * b[1]]
    }

    /// Two squares, likewise.
    fn square_dual(a: [&Self; 2]) -> [Self; 2] {
        Self::mul_dual(a, a)
    }

    /// The sum of any number of products, added unreduced and reduced together.
    fn sum_of_products<'a>(terms: impl IntoIterator<Item = (&'a Self, &'a Self)>) -> Self {
        Declared::FIELD.sum_of_products(terms)
    }

    /// The inverse of a public element, or none for zero.
    fn invert_vartime(&self) -> Option<Self> {
        Declared::FIELD.invert_vartime(self)
    }

    /// Inverts every element but the zeros, which stay. Each 32 elements share one inversion, and nothing is allocated.
    fn batch_invert(elements: &mut [Self]) {
        Declared::FIELD.batch_invert(elements);
    }

    /// Two square roots, one in each lane.
    fn sqrt_dual(a: [&Self; 2]) -> [CtOption<Self>; 2] {
        Declared::FIELD.sqrt_dual(a)
    }
}

/// The field of `F` as a value of no size, for code that also serves run-time fields.
#[derive(Clone, Copy, Default)]
pub struct Declared<F>(PhantomData<F>);

impl<F> Declared<F> {
    /// The only value.
    pub const FIELD: Self = Self(PhantomData);
}

impl<F: FieldElement> Representation<F> for Declared<F> {
    const IS_THREE_MOD_FOUR: bool = F::MODULUS_WORDS[0] % 4 == 3;

    #[inline(always)]
    fn constants(&self) -> &Constants {
        F::CONSTANTS
    }

    fn non_residue(&self) -> u32 {
        F::NON_RESIDUE
    }

    #[inline(always)]
    fn words<'a>(&self, element: &'a F) -> &'a [u64] {
        element.words()
    }

    #[inline(always)]
    fn words_mut<'a>(&self, element: &'a mut F) -> &'a mut [u64] {
        element.words_mut()
    }

    #[inline(always)]
    fn run<J: Job>(&self, job: J) -> J::Output {
        F::run(job)
    }
}

impl<F: FieldElement> Arithmetic for Declared<F> {
    type Element = F;

    fn add(&self, a: &F, b: &F) -> F {
        *a + b
    }

    fn sub(&self, a: &F, b: &F) -> F {
        *a - b
    }

    fn mul(&self, a: &F, b: &F) -> F {
        *a * b
    }

    fn mul_dual(&self, a: [&F; 2], b: [&F; 2]) -> [F; 2] {
        F::mul_dual(a, b)
    }
}
