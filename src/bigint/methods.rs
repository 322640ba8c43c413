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
use super::{Error, Product, Uint, karatsuba, scanning};
use crate::backend::bigint::Products;
use crate::backend::select::long_products;
use crate::words::{Mask, is_zero, long};
use core::fmt;
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

/// Cascade operand scanning: each row's carries move up one column, so no row waits for a chain of them.
pub fn cos<const N: usize>(a: &Uint<N>, b: &Uint<N>) -> Product<N> {
    Product::from_words(|product| scanning::cos(long_products(), product, a.words(), b.words()))
}

/// Double operand scanning (Algorithm 1): a square whose repeated products are taken once, with a doubled operand.
pub fn dos<const N: usize>(a: &Uint<N>) -> Product<N> {
    Product::from_words(|product| scanning::dos(long_products(), product, a.words()))
}

/// Karatsuba multiplication over [`cos`] (Algorithm 2 is the additive form).
pub fn kcos<const N: usize>(a: &Uint<N>, b: &Uint<N>, form: Karatsuba) -> Product<N> {
    by_karatsuba(long_products(), form, a, Some(b))
}

/// Karatsuba squaring over [`dos`] (Algorithm 3 is the subtractive form).
pub fn kdos<const N: usize>(a: &Uint<N>, form: Karatsuba) -> Product<N> {
    by_karatsuba(long_products(), form, a, None)
}

fn by_karatsuba<const N: usize>(kernels: &Products, form: Karatsuba, a: &Uint<N>, b: Option<&Uint<N>>) -> Product<N> {
    Product::from_words(|product| karatsuba::multiply(kernels, form, product, a.words(), b.map(Uint::words)))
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
        if !long::is_modulus(modulus.words()) {
            return Err(Error::UnusableModulus);
        }
        let mut inverse = Uint::from_limbs([u64::MAX; N]);
        long::divide_exactly(inverse.words_mut(), modulus.words());
        Ok(Self { modulus: *modulus, inverse })
    }

    /// An integer congruent to `product / R`.
    pub fn reduce(&self, product: &Product<N>) -> Uint<N> {
        self.reduce_with(long_products(), product)
    }

    fn reduce_with(&self, kernels: &Products, product: &Product<N>) -> Uint<N> {
        let mut quotient = Zeroizing::new(Uint::<N>::ZERO);
        scanning::cos_low(kernels, quotient.words_mut(), product.low().words(), self.inverse.words());
        let mut sum = by_karatsuba(kernels, Karatsuba::Additive, &quotient, Some(&self.modulus)).high();
        // The low halves add up to R, unless both are zero.
        let mut carry = long::add_if(sum.words_mut(), &[1], !is_zero(product.low().words()));
        carry |= long::add(sum.words_mut(), product.high().words());
        long::sub_if(sum.words_mut(), self.modulus.words(), Mask::from_bit(carry));
        sum
    }

    /// An integer congruent to `a * b / R`, by additive [`kcos`].
    pub fn mul(&self, a: &Uint<N>, b: &Uint<N>) -> Uint<N> {
        let kernels = long_products();
        self.reduce_with(kernels, &by_karatsuba(kernels, Karatsuba::Additive, a, Some(b)))
    }

    /// An integer congruent to `a^2 / R`, by subtractive [`kdos`].
    pub fn square(&self, a: &Uint<N>) -> Uint<N> {
        let kernels = long_products();
        self.reduce_with(kernels, &by_karatsuba(kernels, Karatsuba::Subtractive, a, None))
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
