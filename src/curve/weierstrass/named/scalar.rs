//! Integers modulo a declared curve's order.

use super::DeclaredCurve;
use crate::field::{Arithmetic, Declared, FieldElement, PlainWords};
use crate::words;
use core::fmt;
use core::iter::Product;
use elliptic_curve::bigint::{Limb, NonZero, Uint, Word};
use elliptic_curve::ops::{BatchInvert, Invert, Reduce, ReduceNonZero, Retrieve, Shr, ShrAssign};
use elliptic_curve::scalar::{FromUintUnchecked, IsHigh};
use elliptic_curve::{FieldBytes, Generate, NonZeroScalar, ScalarValue, SecretKey};
use ff::{Field, FromUniformBytes, PrimeField};
use rand_core::{TryCryptoRng, TryRng};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// An integer modulo the order of the curve `C`. Its encoding is big-endian, and `Debug` does not print it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scalar<C: DeclaredCurve>(pub(super) C::Residue);

impl<C: DeclaredCurve> Scalar<C> {
    /// 0
    pub const ZERO: Self = Self(C::Residue::ZERO);

    /// 1
    pub const ONE: Self = Self(C::Residue::ONE);

    /// The big-endian encoding.
    pub fn to_bytes(&self) -> FieldBytes<C> {
        super::element_bytes::<C, _>(&self.0)
    }

    /// Whether this is zero.
    pub fn is_zero(&self) -> Choice {
        self.0.is_zero()
    }

    /// Whether the reduced integer is odd.
    pub fn is_odd(&self) -> Choice {
        self.0.is_odd()
    }

    /// Whether the reduced integer is even.
    pub fn is_even(&self) -> Choice {
        self.0.is_even()
    }

    /// `self + self`
    #[must_use]
    pub fn double(&self) -> Self {
        Self(self.0.double())
    }

    /// `-self`
    #[must_use]
    pub fn negate(&self) -> Self {
        -self
    }

    /// `self * factor`
    #[must_use]
    pub fn multiply(&self, factor: &Self) -> Self {
        self * factor
    }

    /// `self * self`
    #[must_use]
    pub fn square(&self) -> Self {
        Self(self.0.square())
    }

    /// The inverse, or none for zero.
    pub fn invert(&self) -> CtOption<Self> {
        self.0.invert().map(Self)
    }

    /// The inverse of a public scalar, or none for zero.
    pub fn invert_vartime(&self) -> CtOption<Self> {
        CtOption::new(Self(self.0.invert_vartime().unwrap_or_default()), !self.is_zero())
    }

    /// The reduced integer, shifted right by a public count.
    #[must_use]
    pub fn shr_vartime(&self, count: u32) -> Self {
        let word = |index: usize| u128::from(self.0.words().get(index + count as usize / 64).copied().unwrap_or(0));
        let mut shifted = Self::ZERO;
        for (index, out) in shifted.0.words_mut().iter_mut().enumerate() {
            *out = ((word(index) | word(index + 1) << 64) >> (count % 64)) as u64;
        }
        shifted
    }

    /// From the limbs of an integer that is below the order, or that the caller goes on to reduce.
    fn from_limbs(limbs: &[Limb]) -> Self {
        let mut scalar = Self::ZERO;
        for (word, limbs) in scalar.0.words_mut().iter_mut().zip(limbs.chunks(8 / Limb::BYTES)) {
            *word = limbs.iter().rev().fold(0, |high: u64, &limb| high.unbounded_shl(Limb::BITS) | u64::from(limb));
        }
        scalar
    }
}

/// The integer with these little-endian words, which must fit.
pub const fn uint_from_words<const LIMBS: usize>(words: &[u64]) -> Uint<LIMBS> {
    let (mut limbs, mut index) = ([0; LIMBS], 0);
    while index < 8 * words.len() / Limb::BYTES {
        limbs[index] = (words[index * Limb::BYTES / 8] >> (index * Limb::BITS as usize % 64)) as Word;
        index += 1;
    }
    Uint::from_words(limbs)
}

impl<C: DeclaredCurve> Field for Scalar<C> {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        C::Residue::try_random(rng).map(Self)
    }

    fn square(&self) -> Self {
        self.square()
    }

    fn double(&self) -> Self {
        self.double()
    }

    fn invert(&self) -> CtOption<Self> {
        self.invert()
    }

    fn sqrt(&self) -> CtOption<Self> {
        self.0.sqrt().map(Self)
    }

    fn sqrt_ratio(numerator: &Self, denominator: &Self) -> (Choice, Self) {
        let (is_square, root) = C::Residue::sqrt_ratio(&numerator.0, &denominator.0);
        (is_square, Self(root))
    }
}

impl<C: DeclaredCurve> PrimeField for Scalar<C> {
    type Repr = FieldBytes<C>;

    const MODULUS: &'static str = C::Residue::MODULUS;
    const NUM_BITS: u32 = C::Residue::NUM_BITS;
    const CAPACITY: u32 = C::Residue::CAPACITY;
    const TWO_INV: Self = Self(C::Residue::TWO_INV);
    const MULTIPLICATIVE_GENERATOR: Self = Self(C::Residue::MULTIPLICATIVE_GENERATOR);
    const S: u32 = C::Residue::S;
    const ROOT_OF_UNITY: Self = Self(C::Residue::ROOT_OF_UNITY);
    const ROOT_OF_UNITY_INV: Self = Self(C::Residue::ROOT_OF_UNITY_INV);
    const DELTA: Self = Self(C::Residue::DELTA);

    fn from_repr(bytes: FieldBytes<C>) -> CtOption<Self> {
        Declared::FIELD.from_be_bytes(&bytes).map(Self)
    }

    fn to_repr(&self) -> FieldBytes<C> {
        self.to_bytes()
    }

    fn is_odd(&self) -> Choice {
        self.is_odd()
    }
}

impl<C: DeclaredCurve> FromUniformBytes<64> for Scalar<C> {
    fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        const { assert!(Self::NUM_BITS <= 384, "64 bytes are too few for a uniform scalar of this curve") };
        Self(C::Residue::reduce_be_bytes(bytes))
    }
}

impl<C: DeclaredCurve> Generate for Scalar<C> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::try_random(rng)
    }
}

impl<C: DeclaredCurve> Invert for Scalar<C> {
    type Output = CtOption<Self>;

    fn invert(&self) -> CtOption<Self> {
        self.invert()
    }

    fn invert_vartime(&self) -> CtOption<Self> {
        self.invert_vartime()
    }
}

impl<C: DeclaredCurve> BatchInvert for Scalar<C> {}

impl<C: DeclaredCurve> IsHigh for Scalar<C> {
    fn is_high(&self) -> Choice {
        FieldElement::is_high(&self.0)
    }
}

impl<C: DeclaredCurve> Reduce<FieldBytes<C>> for Scalar<C> {
    fn reduce(bytes: &FieldBytes<C>) -> Self {
        Self(C::Residue::reduce_be_bytes(bytes))
    }
}

impl<C: DeclaredCurve<Uint = Uint<LIMBS>>, const LIMBS: usize> Reduce<Uint<LIMBS>> for Scalar<C> {
    fn reduce(value: &Uint<LIMBS>) -> Self {
        if const { Uint::<LIMBS>::BITS > Self::NUM_BITS } {
            return Self(C::Residue::reduce_be_bytes(&value.to_be_bytes()));
        }
        let (order, mut scalar) = (C::Residue::MODULUS_WORDS, Self::from_limbs(value.as_limbs()));
        words::reduce_once(scalar.0.words_mut(), 0, order);
        scalar
    }
}

impl<C: DeclaredCurve<Uint = Uint<LIMBS>>, const LIMBS: usize> ReduceNonZero<Uint<LIMBS>> for Scalar<C> {
    /// One more than the remainder by n - 1.
    fn reduce_nonzero(value: &Uint<LIMBS>) -> Self {
        let divisor = NonZero::<Uint<LIMBS>>::new_unwrap(C::ORDER.wrapping_sub(&Uint::ONE));
        Self::from_limbs(value.rem(&divisor).as_limbs()) + Self::ONE
    }
}

impl<C: DeclaredCurve<Uint = Uint<LIMBS>>, const LIMBS: usize> ReduceNonZero<FieldBytes<C>> for Scalar<C> {
    fn reduce_nonzero(bytes: &FieldBytes<C>) -> Self {
        Self::reduce_nonzero(&elliptic_curve::field::bytes_to_uint::<C>(bytes))
    }
}

impl<C: DeclaredCurve> FromUintUnchecked for Scalar<C> {
    type Uint = C::Uint;

    fn from_uint_unchecked(value: C::Uint) -> Self {
        Self::from_limbs(value.as_ref())
    }
}

impl<C: DeclaredCurve> Retrieve for Scalar<C> {
    type Output = C::Uint;

    fn retrieve(&self) -> C::Uint {
        elliptic_curve::field::bytes_to_uint::<C>(&self.to_bytes())
    }
}

impl<C: DeclaredCurve<Uint = Uint<LIMBS>>, const LIMBS: usize> From<Scalar<C>> for Uint<LIMBS> {
    fn from(scalar: Scalar<C>) -> Self {
        Self::from(&scalar)
    }
}

impl<C: DeclaredCurve<Uint = Uint<LIMBS>>, const LIMBS: usize> From<&Scalar<C>> for Uint<LIMBS> {
    fn from(scalar: &Scalar<C>) -> Self {
        uint_from_words(scalar.0.words())
    }
}

/// Implements `From` for a source and for a reference to it.
macro_rules! conversions {
    ($($source:ty => $target:ty, |$value:ident| $body:expr;)*) => {$(
        impl<C: DeclaredCurve> From<&$source> for $target {
            fn from($value: &$source) -> Self {
                $body
            }
        }

        impl<C: DeclaredCurve> From<$source> for $target {
            fn from(value: $source) -> Self {
                Self::from(&value)
            }
        }
    )*};
}
pub(super) use conversions;

conversions! {
    Scalar<C> => FieldBytes<C>, |scalar| scalar.to_bytes();
    Scalar<C> => ScalarValue<C>, |scalar| Self::from_uint_unchecked(scalar.retrieve());
    ScalarValue<C> => Scalar<C>, |value| Self::from_uint_unchecked(*value.as_uint());
    NonZeroScalar<C> => Scalar<C>, |scalar| **scalar;
    SecretKey<C> => Scalar<C>, |key| *key.to_nonzero_scalar();
}

impl<C: DeclaredCurve> TryFrom<Scalar<C>> for NonZeroScalar<C> {
    type Error = elliptic_curve::Error;

    fn try_from(scalar: Scalar<C>) -> elliptic_curve::Result<Self> {
        Self::new(scalar).into_option().ok_or(elliptic_curve::Error)
    }
}

impl<C: DeclaredCurve> From<u32> for Scalar<C> {
    fn from(value: u32) -> Self {
        u64::from(value).into()
    }
}

impl<C: DeclaredCurve> From<u64> for Scalar<C> {
    fn from(value: u64) -> Self {
        Self(value.into())
    }
}

impl<C: DeclaredCurve> From<u128> for Scalar<C> {
    fn from(value: u128) -> Self {
        Self(C::Residue::reduce_be_bytes(&value.to_be_bytes()))
    }
}

impl<C: DeclaredCurve> AsRef<Self> for Scalar<C> {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl<C: DeclaredCurve> Shr<usize> for Scalar<C> {
    type Output = Self;

    fn shr(self, count: usize) -> Self {
        self.shr_vartime(count.try_into().unwrap_or(u32::MAX))
    }
}

impl<C: DeclaredCurve> ShrAssign<usize> for Scalar<C> {
    fn shr_assign(&mut self, count: usize) {
        *self = *self >> count;
    }
}

impl<C: DeclaredCurve> Product for Scalar<C> {
    fn product<I: Iterator<Item = Self>>(factors: I) -> Self {
        factors.fold(Self::ONE, |product, factor| product * factor)
    }
}

impl<'a, C: DeclaredCurve> Product<&'a Self> for Scalar<C> {
    fn product<I: Iterator<Item = &'a Self>>(factors: I) -> Self {
        factors.copied().product()
    }
}

impl<C: DeclaredCurve> ConditionallySelectable for Scalar<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(C::Residue::conditional_select(&a.0, &b.0, choice))
    }
}

impl<C: DeclaredCurve> ConstantTimeEq for Scalar<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

impl<C: DeclaredCurve> fmt::Debug for Scalar<C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Scalar").finish_non_exhaustive()
    }
}
