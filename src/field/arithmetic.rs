//! Arithmetic on canonical elements with the field as a value, written once for declared and run-time fields.

use super::bytes::{read_be, write_be};
use super::inversion::{invert_words, invert_words_vartime};
use super::power::{Power, SquareRoot};
use crate::backend::field::Job;
use crate::words::Mask;
use crate::words::public::{increment, shift_right};
use crate::words::{self, ANY_LENGTH, Constants, MAX_TERMS, MAX_WORDS, Ring};
use core::fmt::Debug;
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};
use zeroize::{Zeroize, Zeroizing};

/// The crate's own view of a field. It seals [`Arithmetic`].
pub trait Representation<E> {
    /// Known at compile time, so that the general square root need not be linked.
    const IS_THREE_MOD_FOUR: bool = false;

    fn constants(&self) -> &Constants;

    fn non_residue(&self) -> u32;

    /// The plain integer, little-endian, as long as the modulus.
    fn words<'a>(&self, element: &'a E) -> &'a [u64];

    /// The caller leaves a value below the modulus.
    fn words_mut<'a>(&self, element: &'a mut E) -> &'a mut [u64];

    /// Chooses the backend, and runs a whole operation on it.
    fn run<J: Job>(&self, job: J) -> J::Output;

    fn modulus(&self) -> &[u64] {
        self.constants().modulus()
    }
}

/// A prime field as a value. Everything runs in constant time, unless its name ends in `_vartime`.
///
/// An element of another field gives a meaningless result.
#[allow(clippy::wrong_self_convention, reason = "the field makes its elements")]
pub trait Arithmetic: Representation<<Self as Arithmetic>::Element> {
    /// A fully reduced integer. The default is zero.
    type Element: Copy + Default + Eq + Debug + Send + Sync + ConditionallySelectable + ConstantTimeEq + Zeroize;

    /// `a + b`
    fn add(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;

    /// `a - b`
    fn sub(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;

    /// `a * b`
    fn mul(&self, a: &Self::Element, b: &Self::Element) -> Self::Element;

    /// The length of the modulus in bits.
    fn bits(&self) -> u32 {
        self.constants().bits
    }

    /// The length of the modulus, and of an encoded element, in bytes.
    fn byte_len(&self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    /// 0
    fn zero(&self) -> Self::Element {
        Self::Element::default()
    }

    /// 1
    fn one(&self) -> Self::Element {
        build(self, |words| words[0] = 1)
    }

    /// The integer, reduced.
    fn from_u64(&self, value: u64) -> Self::Element {
        match self.modulus() {
            [_] => self.reduce_be_bytes(&value.to_be_bytes()),
            _ => build(self, |words| words[0] = value),
        }
    }

    /// Decodes exactly [`byte_len`](Self::byte_len) big-endian bytes, of an integer below the modulus.
    fn from_be_bytes(&self, bytes: &[u8]) -> CtOption<Self::Element> {
        let mut element = self.zero();
        let valid = decode(self.words_mut(&mut element), bytes, self.constants());
        CtOption::new(element, valid.into())
    }

    /// Reduces a big-endian integer of any length.
    fn reduce_be_bytes(&self, bytes: &[u8]) -> Self::Element {
        build(self, |words| reduce(words, bytes, self.constants()))
    }

    /// Fills `out` with the big-endian integer, padded with zeros. Below [`byte_len`](Self::byte_len) the top is lost.
    fn write_be_bytes(&self, a: &Self::Element, out: &mut [u8]) {
        write_be(out, self.words(a));
    }

    /// An element within 2^-128 of uniform.
    fn try_random<R: TryRng + ?Sized>(&self, rng: &mut R) -> Result<Self::Element, R::Error> {
        const EXTRA_BYTES: usize = 16;
        let mut buffer = Zeroizing::new([0; 8 * MAX_WORDS + EXTRA_BYTES]);
        let bytes = &mut buffer[..self.byte_len() + EXTRA_BYTES];
        rng.try_fill_bytes(bytes)?;
        Ok(self.reduce_be_bytes(bytes))
    }

    /// Whether `a` is zero.
    fn is_zero(&self, a: &Self::Element) -> Choice {
        words::is_zero(self.words(a)).into()
    }

    /// Whether the reduced integer is odd.
    fn is_odd(&self, a: &Self::Element) -> Choice {
        Choice::from(self.words(a)[0] as u8 & 1)
    }

    /// Whether the reduced integer is above half the modulus.
    fn is_high(&self, a: &Self::Element) -> Choice {
        words::less(self.words(&self.neg(a)), self.words(a)).into()
    }

    /// `-a`
    fn neg(&self, a: &Self::Element) -> Self::Element {
        self.sub(&self.zero(), a)
    }

    /// `a * a`
    fn square(&self, a: &Self::Element) -> Self::Element {
        self.mul(a, a)
    }

    /// `[a[0] * b[0], a[1] * b[1]]`, for less than two single products cost.
    fn mul_dual(&self, a: [&Self::Element; 2], b: [&Self::Element; 2]) -> [Self::Element; 2] {
        [self.mul(a[0], b[0]), self.mul(a[1], b[1])]
    }

    /// Two squares, likewise.
    fn square_dual(&self, a: [&Self::Element; 2]) -> [Self::Element; 2] {
        self.mul_dual(a, a)
    }

    /// The sum of any number of products, added unreduced and reduced together.
    fn sum_of_products<'a>(
        &self,
        terms: impl IntoIterator<Item = (&'a Self::Element, &'a Self::Element)>,
    ) -> Self::Element
    where
        Self::Element: 'a,
    {
        let mut terms = terms.into_iter().map(|(a, b)| (self.words(a), self.words(b))).peekable();
        let (ring, mut sum) = (Ring::<ANY_LENGTH>(self.constants()), self.zero());
        while terms.peek().is_some() {
            let part = build(self, |out| ring.sum_of_products(out, terms.by_ref().take(MAX_TERMS)));
            sum = self.add(&sum, &part);
        }
        build(self, |out| ring.mul(out, self.words(&sum), &self.constants().r_squared))
    }

    /// `1 / a`, or none for zero.
    fn invert(&self, a: &Self::Element) -> CtOption<Self::Element> {
        CtOption::new(build(self, |out| invert_words(out, self.words(a), self.modulus())), !self.is_zero(a))
    }

    /// `1 / a` for a public `a`, or none for zero.
    fn invert_vartime(&self, a: &Self::Element) -> Option<Self::Element> {
        (*a != self.zero()).then(|| build(self, |out| invert_words_vartime(out, self.words(a), self.modulus())))
    }

    /// Inverts every element but the zeros, which stay. Each 32 elements share one inversion, and nothing is allocated.
    fn batch_invert(&self, elements: &mut [Self::Element]) {
        const BATCH: usize = 32;
        let nonzero = |a: &Self::Element| Self::Element::conditional_select(a, &self.one(), self.is_zero(a));
        // Each of these products divides by the Montgomery radix, and the inversion makes those factors cancel.
        let ring = Ring::<ANY_LENGTH>(self.constants());
        let mul = |a: &Self::Element, b: &Self::Element| build(self, |out| ring.mul(out, self.words(a), self.words(b)));
        let mut prefixes = Zeroizing::new([self.zero(); BATCH]);
        for batch in elements.chunks_mut(BATCH) {
            let mut product = self.one();
            for (element, prefix) in batch.iter().zip(prefixes.iter_mut()) {
                *prefix = product;
                product = mul(&product, &nonzero(element));
            }
            let mut inverse = self.invert(&product).unwrap_or(product);
            for (element, prefix) in batch.iter_mut().zip(prefixes.iter()).rev() {
                let (own, rest) = (mul(&inverse, prefix), mul(&inverse, &nonzero(element)));
                element.conditional_assign(&own, !self.is_zero(element));
                inverse = rest;
            }
        }
    }

    /// Raises two elements to one public power, given in little-endian words. The bases may be secret.
    fn pow_dual_vartime(&self, bases: [&Self::Element; 2], exponent: &[u64]) -> [Self::Element; 2] {
        build_dual(self, |out| self.run(Power { out, bases: bases.map(|base| self.words(base)), exponent }))
    }

    /// A square root, if there is one. Which of the two is not specified.
    fn sqrt(&self, a: &Self::Element) -> CtOption<Self::Element> {
        let [root, _] = root_candidates(self, [a, a]);
        CtOption::new(root, self.square(&root).ct_eq(a))
    }

    /// Two square roots, one in each lane.
    fn sqrt_dual(&self, a: [&Self::Element; 2]) -> [CtOption<Self::Element>; 2] {
        let roots = root_candidates(self, a);
        [0, 1].map(|lane| CtOption::new(roots[lane], self.square(&roots[lane]).ct_eq(a[lane])))
    }
}

/// The square roots of those that are squares.
fn root_candidates<A: Arithmetic + ?Sized>(field: &A, a: [&A::Element; 2]) -> [A::Element; 2] {
    let (constants, non_residue) = (field.constants(), field.non_residue());
    if A::IS_THREE_MOD_FOUR {
        return field.pow_dual_vartime(a, &increment(shift_right(&constants.modulus, 2)));
    }
    let squares = a.map(|a| field.words(a));
    build_dual(field, |out| field.run(SquareRoot { out, squares, constants, non_residue }))
}

/// The element whose words `fill` writes over zeros.
#[inline(always)]
pub(super) fn build<A: Arithmetic + ?Sized>(field: &A, fill: impl FnOnce(&mut [u64])) -> A::Element {
    let mut element = field.zero();
    fill(field.words_mut(&mut element));
    element
}

#[inline(always)]
pub(super) fn build_dual<A: Arithmetic + ?Sized>(field: &A, fill: impl FnOnce([&mut [u64]; 2])) -> [A::Element; 2] {
    let mut elements = [field.zero(); 2];
    fill(elements.each_mut().map(|element| field.words_mut(element)));
    elements
}

/// Leaves zero in `out` when the encoding is not valid.
fn decode(out: &mut [u64], bytes: &[u8], constants: &Constants) -> Mask {
    if bytes.len() != constants.bits.div_ceil(8) as usize {
        return Mask::FALSE;
    }
    read_be(out, bytes);
    let valid = words::less(out, constants.modulus());
    out.iter_mut().for_each(|word| *word &= valid.u64());
    valid
}

/// Horner's rule in the Montgomery radix. `out` starts as zero.
#[inline]
fn reduce(out: &mut [u64], bytes: &[u8], constants: &Constants) {
    let ring = Ring::<ANY_LENGTH>(constants);
    let mut scratch = Zeroizing::new([[0; MAX_WORDS]; 2]);
    let [high, low] = &mut *scratch;
    for (index, chunk) in bytes.rchunks(8 * ring.len()).rev().enumerate() {
        read_be(high, chunk);
        match 8 * chunk.len() <= constants.bits as usize {
            true => ring.reduce_once(low, high, 0),
            false => ring.mul(low, high, &constants.one),
        }
        if index == 0 {
            out.copy_from_slice(&low[..out.len()]);
            continue;
        }
        ring.mul(high, out, &constants.r_squared);
        ring.add(out, high, low);
    }
}
