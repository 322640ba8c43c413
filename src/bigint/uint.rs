//! The public integer type.

use super::{Error, scanning};
use crate::backend::select::long_products;
use crate::words::long::{self, MAX_BITS, WORD_BITS, Word};
use crate::words::{build_over_zeros, retyped};
use core::{array, fmt};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, ConstantTimeGreater, ConstantTimeLess};
use zeroize::Zeroize;

/// The words of one 64-bit limb.
pub(super) type Limb = [Word; 64 / WORD_BITS];

/// An unsigned integer of `N` 64-bit limbs, for `N` from 8 to 128.
///
/// Like a primitive integer it is `Copy` and prints its value. Keep a secret one in [`zeroize::Zeroizing`].
#[derive(Clone, Copy, Eq)]
#[repr(align(8))]
pub struct Uint<const N: usize>([Limb; N]);

/// A 512-bit integer.
pub type U512 = Uint<8>;
/// A 1024-bit integer.
pub type U1024 = Uint<16>;
/// A 2048-bit integer.
pub type U2048 = Uint<32>;
/// A 3072-bit integer.
pub type U3072 = Uint<48>;
/// A 4096-bit integer.
pub type U4096 = Uint<64>;
/// An 8192-bit integer.
pub type U8192 = Uint<128>;

/// The full product of two integers: `low + high * 2^(64 N)`.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub struct Product<const N: usize>([[Limb; N]; 2]);

impl<const N: usize> Product<N> {
    /// Lets `fill` write the product over zeros.
    #[inline]
    pub(super) fn from_words(fill: impl FnOnce(&mut [Word])) -> Self {
        build_over_zeros(|| Self([[[0; _]; N]; 2]), |product| fill(product.0.as_flattened_mut().as_flattened_mut()))
    }

    /// The less significant half.
    pub fn low(&self) -> Uint<N> {
        Uint(self.0[0])
    }

    /// The more significant half.
    pub fn high(&self) -> Uint<N> {
        Uint(self.0[1])
    }
}

impl<const N: usize> PartialEq for Product<N> {
    fn eq(&self, other: &Self) -> bool {
        (self.low().ct_eq(&other.low()) & self.high().ct_eq(&other.high())).into()
    }
}

impl<const N: usize> Eq for Product<N> {}

impl<const N: usize> Zeroize for Product<N> {
    fn zeroize(&mut self) {
        self.0.as_flattened_mut().as_flattened_mut().zeroize();
    }
}

impl<const N: usize> fmt::Debug for Product<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Product").field("low", &self.low()).field("high", &self.high()).finish()
    }
}

impl<const N: usize> Uint<N> {
    /// Zero.
    pub const ZERO: Self = {
        assert!(N >= 8 && 64 * N <= MAX_BITS, "an integer has 8 to 128 limbs");
        Self([[0; _]; N])
    };

    /// Takes limbs, least significant first.
    pub fn from_limbs(limbs: [u64; N]) -> Self {
        let mut integer = Self::ZERO;
        integer.0 = limbs.map(long::from_u64);
        integer
    }

    /// The limbs, least significant first.
    pub fn to_limbs(&self) -> [u64; N] {
        array::from_fn(|index| long::to_u64(self.0[index]))
    }

    /// Reads big-endian bytes of any length, provided that the value fits.
    pub fn from_be_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let mut integer = Self::ZERO;
        let fits = long::read_be(integer.words_mut(), bytes);
        fits.reveal().then_some(integer).ok_or(Error::TooLarge)
    }

    /// Fills `bytes` with the big-endian value and leading zeros, or leaves it alone if the value does not fit.
    pub fn write_be_bytes(&self, bytes: &mut [u8]) -> Result<(), Error> {
        let excess = (bytes.len()..8 * N).fold(0, |any, byte| any | long::bits_at(self.words(), 8 * byte, 8));
        if excess != 0 {
            return Err(Error::TooLarge);
        }
        long::write_be(bytes, self.words());
        Ok(())
    }

    /// The sum modulo `2^(64 N)`, and whether it wrapped.
    pub fn overflowing_add(&self, other: &Self) -> (Self, Choice) {
        let mut sum = *self;
        let carry = long::add(sum.words_mut(), other.words());
        (sum, Choice::from(carry as u8))
    }

    /// The difference modulo `2^(64 N)`, and whether it wrapped.
    pub fn overflowing_sub(&self, other: &Self) -> (Self, Choice) {
        let mut difference = *self;
        let borrow = long::sub(difference.words_mut(), other.words());
        (difference, Choice::from(borrow as u8))
    }

    /// The full product, by the fastest method for this size and processor.
    pub fn widening_mul(&self, other: &Self) -> Product<N> {
        self.widening(Some(other))
    }

    /// The full square, by the fastest method for this size and processor.
    pub fn widening_square(&self) -> Product<N> {
        self.widening(None)
    }

    #[inline(always)]
    fn widening(&self, other: Option<&Self>) -> Product<N> {
        let (kernels, a, b) = (long_products(), self.words(), other.map(Self::words));
        if let (Some(product_512), Some(a), Some(b)) = (kernels.product_512, a.as_array(), b.unwrap_or(a).as_array()) {
            return Product(retyped(product_512(a, b)));
        }
        Product::from_words(|product| scanning::fastest(kernels, product, a, b))
    }

    pub(super) fn words(&self) -> &[Word] {
        self.0.as_flattened()
    }

    pub(super) fn words_mut(&mut self) -> &mut [Word] {
        self.0.as_flattened_mut()
    }
}

impl<const N: usize> Default for Uint<N> {
    fn default() -> Self {
        Self::ZERO
    }
}

impl<const N: usize> From<u64> for Uint<N> {
    fn from(value: u64) -> Self {
        let mut integer = Self::ZERO;
        integer.0[0] = long::from_u64(value);
        integer
    }
}

impl<const N: usize> ConstantTimeEq for Uint<N> {
    fn ct_eq(&self, other: &Self) -> Choice {
        long::equal(self.words(), other.words()).into()
    }
}

impl<const N: usize> PartialEq for Uint<N> {
    fn eq(&self, other: &Self) -> bool {
        self.ct_eq(other).into()
    }
}

impl<const N: usize> ConstantTimeGreater for Uint<N> {
    fn ct_gt(&self, other: &Self) -> Choice {
        long::less(other.words(), self.words()).into()
    }
}

impl<const N: usize> ConstantTimeLess for Uint<N> {}

impl<const N: usize> ConditionallySelectable for Uint<N> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mut selected = *a;
        long::copy_if(selected.words_mut(), b.words(), choice.into());
        selected
    }
}

impl<const N: usize> Zeroize for Uint<N> {
    fn zeroize(&mut self) {
        self.words_mut().zeroize();
    }
}

impl<const N: usize> fmt::Debug for Uint<N> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("0x")?;
        self.to_limbs().iter().rev().try_for_each(|limb| write!(formatter, "{limb:016x}"))
    }
}
