//! Elements of a declared prime field.

use super::arithmetic::Arithmetic;
use super::declare::{Modulus, checked_modulus};
use super::element::{Declared, FieldElement, PlainWords};
use super::operator_macros::inherent;
use super::power::Ladder;
use super::products;
use crate::backend::field::{Job, Prime};
use crate::backend::select;
use crate::backend::working::AnyTable;
use crate::words::public::{Words, from_hex, increment, is_less, resize, shift_right};
use crate::words::{self, Constants, MAX_WORDS, Ring};
use core::marker::PhantomData;
use ff::{Field, PrimeField};
use rand_core::TryRng;
use subtle::{Choice, CtOption};

/// An integer modulo the prime `M` of `N` 64-bit words, fully reduced and the same on every target.
///
/// Its arithmetic comes from the operators, [`ff::PrimeField`] and [`FieldElement`]. The encoding is big-endian, and
/// the order is that of the integers. `Debug` prints the value, so keep a secret one inside a type that does not.
#[repr(transparent)]
pub struct Fp<M, const N: usize>(pub(super) [u64; N], PhantomData<fn() -> M>);

impl<M: Modulus<N>, const N: usize> Fp<M, N> {
    const PRIME: [u64; N] = checked_modulus::<M, N>();
    const ODD_PART: Words = shift_right(&Self::CONSTANTS.modulus, Self::S);
    pub(super) const RING: Ring<'static, N> = Ring(Self::CONSTANTS);

    /// A constant, from big-endian hexadecimal with an optional `0x`. Not for secrets.
    ///
    /// # Panics
    ///
    /// Unless the text is an integer below the modulus. In a `const` that is a compile error.
    ///
    /// ```compile_fail,E0080
    /// twinlane::prime_field! { type Element = Fp<Small>; modulus = "0x101"; generator = 3; }
    /// const TOO_LARGE: Element = Element::from_hex("0x101");
    /// ```
    pub const fn from_hex(hex: &str) -> Self {
        Self::constant(from_hex(hex))
    }

    /// A constant, from little-endian words. Panics unless it is below the modulus.
    pub(crate) const fn constant(words: [u64; N]) -> Self {
        assert!(is_less(&words, &Self::PRIME), "the constant must be below the modulus");
        Self::from_reduced(words)
    }

    /// The caller knows that the integer is below the modulus.
    pub(crate) const fn from_reduced(words: [u64; N]) -> Self {
        Self(words, PhantomData)
    }

    /// The element with these little-endian words, if they are below the modulus.
    pub fn from_words(words: [u64; N]) -> CtOption<Self> {
        let valid = words::less(&words, &Self::PRIME);
        CtOption::new(Self::from_reduced(words.map(|word| word & valid.u64())), valid.into())
    }

    /// The reduced integer in little-endian words.
    pub const fn as_words(&self) -> &[u64; N] {
        &self.0
    }

    /// Reads the **little-endian** encoding, which the `bls12_381` crate and arkworks write. `from_repr` is big-endian.
    ///
    /// There is none unless the bytes are as long as the modulus, and the integer is below it.
    pub fn from_le_bytes(bytes: &[u8]) -> CtOption<Self> {
        let mut repr = M::Repr::default();
        if bytes.len() != repr.as_ref().len() {
            return CtOption::new(Self::ZERO, Choice::from(0));
        }
        repr.as_mut().copy_from_slice(bytes);
        repr.as_mut().reverse();
        Self::from_repr(repr)
    }

    /// The **little-endian** encoding. `to_repr` is big-endian.
    pub fn to_le_bytes(&self) -> M::Repr {
        let mut bytes = self.to_repr();
        bytes.as_mut().reverse();
        bytes
    }

    /// The generator to a power, at compile time.
    const fn generator_to(exponent: &Words) -> Self {
        Self::from_reduced(resize(&Self::CONSTANTS.pow_plain(&[M::GENERATOR as u64], exponent)))
    }
}

inherent!(impl[M: Modulus<N>, const N: usize] Fp<M, N> {
    Field::square(&self) -> Self;
    Field::double(&self) -> Self;
    Field::invert(&self) -> CtOption<Self>;
});

impl<M: Modulus<N>, const N: usize> Prime for Fp<M, N> {
    const WORDS: &'static [u64] = &Self::PRIME;
}

impl<M: Modulus<N>, const N: usize> PlainWords for Fp<M, N> {
    const MODULUS_WORDS: &'static [u64] = Self::WORDS;
    const CONSTANTS: &'static Constants = Self::DERIVED;
    const NON_RESIDUE: u32 = M::GENERATOR;
    const WORKING_TABLE: fn() -> &'static dyn AnyTable = select::any_table::<Self, N>;

    #[inline(always)]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline(always)]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline]
    fn run<J: Job>(job: J) -> J::Output {
        select::run::<Self, N, J>(job)
    }
}

impl<M: Modulus<N>, const N: usize> FieldElement for Fp<M, N> {
    #[inline(never)]
    fn mul_dual(a: [&Self; 2], b: [&Self; 2]) -> [Self; 2] {
        let [first, second] = products::mul_dual::<Self, N>([&a[0].0, &a[1].0], [&b[0].0, &b[1].0]);
        [Self::from_reduced(first), Self::from_reduced(second)]
    }
}

impl<M: Modulus<N>, const N: usize> Field for Fp<M, N> {
    const ZERO: Self = Self::constant([0; N]);
    const ONE: Self = Self::constant(resize(&[1]));

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Declared::FIELD.try_random(rng)
    }

    fn square(&self) -> Self {
        self * self
    }

    fn double(&self) -> Self {
        self + self
    }

    fn invert(&self) -> CtOption<Self> {
        Declared::FIELD.invert(self)
    }

    fn sqrt(&self) -> CtOption<Self> {
        Declared::FIELD.sqrt(self)
    }

    /// Where the ratio is no square, gives the root of its product with the generator.
    fn sqrt_ratio(numerator: &Self, denominator: &Self) -> (Choice, Self) {
        let ratio = denominator.invert().unwrap_or(Self::ZERO) * numerator;
        let [root, other] = Self::sqrt_dual([&ratio, &(ratio * Self::MULTIPLICATIVE_GENERATOR)]);
        let is_square = root.is_some() & (numerator.is_zero() | !denominator.is_zero());
        (is_square, root.unwrap_or(other.unwrap_or(Self::ZERO)))
    }

    fn pow<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
        let mut power = Self::ZERO;
        Self::run(Ladder { out: &mut power.0, base: &self.0, exponent: exponent.as_ref() });
        power
    }

    fn pow_vartime<S: AsRef<[u64]>>(&self, exponent: S) -> Self {
        Declared::FIELD.pow_dual_vartime([self; 2], exponent.as_ref())[0]
    }
}

impl<M: Modulus<N>, const N: usize> PrimeField for Fp<M, N> {
    type Repr = M::Repr;

    const MODULUS: &'static str = M::HEX;
    const NUM_BITS: u32 = Self::CONSTANTS.bits;
    const CAPACITY: u32 = Self::NUM_BITS - 1;
    const TWO_INV: Self = Self::constant(resize(&increment(shift_right(&Self::CONSTANTS.modulus, 1))));
    const MULTIPLICATIVE_GENERATOR: Self = Self::constant(resize(&[M::GENERATOR as u64]));
    const S: u32 = Self::CONSTANTS.two_adicity();
    const ROOT_OF_UNITY: Self = match Self::S {
        1 => Self::constant(resize(&Self::CONSTANTS.minus_one())),
        _ => Self::generator_to(&Self::ODD_PART),
    };
    const ROOT_OF_UNITY_INV: Self = {
        let order_less_one = shift_right(&[u64::MAX; MAX_WORDS], 64 * MAX_WORDS as u32 - Self::S);
        Self::constant(resize(&Self::CONSTANTS.pow_plain(&Self::ROOT_OF_UNITY.0, &order_less_one)))
    };
    const DELTA: Self =
        Self::generator_to(&increment(shift_right(&[u64::MAX; MAX_WORDS], 64 * MAX_WORDS as u32 - Self::S)));

    fn from_repr(repr: M::Repr) -> CtOption<Self> {
        Declared::FIELD.from_be_bytes(repr.as_ref())
    }

    fn to_repr(&self) -> M::Repr {
        let mut repr = M::Repr::default();
        Declared::FIELD.write_be_bytes(self, repr.as_mut());
        repr
    }

    fn is_odd(&self) -> Choice {
        Declared::FIELD.is_odd(self)
    }
}
