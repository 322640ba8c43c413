//! The methods of Seo, Liu, Großschädl and Kim, *Efficient Arithmetic on ARM-NEON and Its Application for High-Speed RSA
//! Implementation*, under their own names.
//!
//! They work on full 32-bit words. [`Uint::widening_mul`] and [`Modulus`](super::Modulus) choose faster ones where those
//! exist. Without NEON the schoolbook product takes the place of the cascade.
//!
//! ```
//! use twinlane::bigint::U2048;
//! use twinlane::bigint::methods::{Karatsuba, cos, kdos};
//!
//! let a = U2048::from_limbs([u64::MAX; 32]);
//! assert_eq!(kdos(&a, Karatsuba::Subtractive), cos(&a, &a));
//! ```

pub use super::karatsuba::Karatsuba;
use super::words::{self, WORD_BITS, Word};
use super::{Error, Product, Uint, karatsuba, scanning};
use crate::backend::portable::bigint::negated_inverse;
use crate::words::Mask;
use crate::words::product::add_long_row;
use core::fmt;
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

/// Cascade operand scanning: each row's carries move up one column, so no row waits for a chain of them.
pub fn cos<const N: usize>(a: &Uint<N>, b: &Uint<N>) -> Product<N> {
    Product::from_words(|product| scanning::cos(product, a.words(), b.words()))
}

/// Double operand scanning (Algorithm 1): a square whose repeated products are taken once, with a doubled operand.
pub fn dos<const N: usize>(a: &Uint<N>) -> Product<N> {
    Product::from_words(|product| scanning::dos(product, a.words()))
}

/// Karatsuba multiplication over [`cos`] (Algorithm 2 is the additive form).
pub fn kcos<const N: usize>(a: &Uint<N>, b: &Uint<N>, form: Karatsuba) -> Product<N> {
    Product::from_words(|product| karatsuba::multiply(form, product, a.words(), Some(b.words())))
}

/// Karatsuba squaring over [`dos`] (Algorithm 3 is the subtractive form).
pub fn kdos<const N: usize>(a: &Uint<N>, form: Karatsuba) -> Product<N> {
    Product::from_words(|product| karatsuba::multiply(form, product, a.words(), None))
}

/// Separated Montgomery reduction (Algorithm 4) with the radix `R = 2^(64 N)`. It is wiped on drop.
///
/// The reduction is incomplete: a result is below `R`, and so fit for the next product, but may exceed the modulus.
#[derive(Clone)]
pub struct SeparatedMontgomery<const N: usize> {
    modulus: Uint<N>,
    /// `-1 / modulus mod R`.
    inverse: Uint<N>,
}

impl<const N: usize> SeparatedMontgomery<N> {
    /// Prepares a modulus, which must be odd and greater than one.
    pub fn new(modulus: &Uint<N>) -> Result<Self, Error> {
        if !words::is_modulus(modulus.words()) {
            return Err(Error::UnusableModulus);
        }
        // The inverse is the multiple of the modulus that clears 1, word by word.
        let (mut inverse, mut rest) = (Uint::ZERO, Uint::<N>::from(1));
        let word_inverse = negated_inverse(modulus.words()[0]);
        for (index, word) in inverse.words_mut().iter_mut().enumerate() {
            let rest = &mut rest.words_mut()[index..];
            *word = Word::wrapping_mul(rest[0], word_inverse);
            add_long_row(rest, &modulus.words()[..64 * N / WORD_BITS - index], *word);
        }
        Ok(Self { modulus: *modulus, inverse })
    }

    /// An integer congruent to `product / R`.
    pub fn reduce(&self, product: &Product<N>) -> Uint<N> {
        let mut quotient = Zeroizing::new(Uint::<N>::ZERO);
        scanning::cos_low(quotient.words_mut(), product.low().words(), self.inverse.words());
        let mut sum = kcos(&quotient, &self.modulus, Karatsuba::Additive).high();
        // The low halves add up to R, unless both are zero.
        let mut carry = words::add_if(sum.words_mut(), &[1], !words::is_zero(product.low().words()));
        carry |= words::add(sum.words_mut(), product.high().words());
        words::sub_if(sum.words_mut(), self.modulus.words(), Mask::from_bit(carry));
        sum
    }

    /// An integer congruent to `a * b / R`, by additive [`kcos`].
    pub fn mul(&self, a: &Uint<N>, b: &Uint<N>) -> Uint<N> {
        self.reduce(&kcos(a, b, Karatsuba::Additive))
    }

    /// An integer congruent to `a^2 / R`, by subtractive [`kdos`].
    pub fn square(&self, a: &Uint<N>) -> Uint<N> {
        self.reduce(&kdos(a, Karatsuba::Subtractive))
    }
}

impl<const N: usize> Drop for SeparatedMontgomery<N> {
    fn drop(&mut self) {
        self.modulus.zeroize();
        self.inverse.zeroize();
    }
}

impl<const N: usize> ZeroizeOnDrop for SeparatedMontgomery<N> {}

impl<const N: usize> fmt::Debug for SeparatedMontgomery<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SeparatedMontgomery").finish_non_exhaustive()
    }
}
