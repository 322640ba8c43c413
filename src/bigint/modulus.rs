//! The public modulus, and residues in Montgomery form.

use super::moduli::StoredModuli;
use super::{Error, Uint};
use crate::backend::select::one_modulus;
use crate::words::build_in_place;
use crate::words::long::{self, Word, wipe};
use core::fmt;
use subtle::CtOption;
use zeroize::ZeroizeOnDrop;

/// An odd modulus above one, prepared for Montgomery arithmetic. It is wiped on drop.
///
/// Only the number of machine words that it fills is public.
#[derive(Clone)]
pub struct Modulus<const N: usize>(StoredModuli<N>);

/// A residue in the Montgomery form of the [`Modulus`] that made it. It is wiped on drop.
///
/// With any other modulus it gives meaningless results.
#[derive(Clone)]
#[repr(align(16))]
pub struct Residue<const N: usize>([[Word; 16 / size_of::<Word>()]; N]);

impl<const N: usize> Modulus<N> {
    /// Prepares a modulus, which must be odd and greater than one.
    pub fn new(modulus: &Uint<N>) -> Result<Self, Error> {
        build_in_place(|| const { Ok(Self(StoredModuli::BLANK)) }, &mut |Self(prepared)| {
            prepared.choose(one_modulus());
            prepared.set(&[modulus.words()]).then_some(()).ok_or(Error::UnusableModulus)
        })
    }

    /// Reduces any integer, and takes it into Montgomery form.
    pub fn residue(&self, integer: &Uint<N>) -> Residue<N> {
        let mut residue = Residue([[0; _]; N]);
        self.0.enter(residue.0.as_flattened_mut(), integer.words());
        residue
    }

    /// The least non-negative integer that a residue stands for.
    pub fn retrieve(&self, residue: &Residue<N>) -> Uint<N> {
        let mut integer = Uint::ZERO;
        self.0.leave(integer.words_mut(), residue.0.as_flattened());
        integer
    }

    /// Multiplies `value` by `factor`, in place.
    pub fn mul(&self, value: &mut Residue<N>, factor: &Residue<N>) {
        self.0.mul_values(value.0.as_flattened_mut(), Some(factor.0.as_flattened()));
    }

    /// Squares `value`, in place.
    pub fn square(&self, value: &mut Residue<N>) {
        self.0.mul_values(value.0.as_flattened_mut(), None);
    }

    /// The least residue of `base^exponent`, for any base. Zero to the power zero is one.
    pub fn pow<const E: usize>(&self, base: &Uint<N>, exponent: &Uint<E>) -> Uint<N> {
        let mut power = Uint::ZERO;
        self.0.pow(power.words_mut(), &[base.words(); 2], &[exponent.words(); 2]);
        power
    }

    /// The least residue of `1 / integer`, unless the integer shares a factor with the modulus.
    pub fn invert(&self, integer: &Uint<N>) -> CtOption<Uint<N>> {
        let (modulus, mut inverse) = (self.0.modulus(0), Uint::ZERO);
        let exists = self.0.scratch().compute(5 * modulus.len(), |space| {
            let (reduced, scratch) = space.split_at_mut(modulus.len());
            self.0.reduce(reduced, integer.words());
            long::invert(inverse.words_mut(), reduced, modulus, scratch)
        });
        CtOption::new(inverse, exists.into())
    }
}

impl<const N: usize> Drop for Residue<N> {
    fn drop(&mut self) {
        wipe(self.0.as_flattened_mut());
    }
}

impl<const N: usize> ZeroizeOnDrop for Modulus<N> {}
impl<const N: usize> ZeroizeOnDrop for Residue<N> {}

impl<const N: usize> fmt::Debug for Modulus<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Modulus").finish_non_exhaustive()
    }
}

impl<const N: usize> fmt::Debug for Residue<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Residue").finish_non_exhaustive()
    }
}
