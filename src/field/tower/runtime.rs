//! Fp2 over a prime chosen at run time.

use super::Fp2;
use crate::backend::field::{Field, Formulas, Job};
use crate::field::{Arithmetic, Representation, RuntimeElement, RuntimeField};
use crate::formulas::fp2;
use core::fmt;
use subtle::CtOption;

type Element = Fp2<RuntimeElement>;

/// Why a prime field has no extension Fp\[i\]/(i² + 1).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum ExtensionError {
    /// The prime is 1 mod 4.
    MinusOneIsSquare,
}

impl fmt::Display for ExtensionError {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the prime is 1 mod 4, so i^2 = -1 gives no field; choose one that is 3 mod 4")
    }
}

impl core::error::Error for ExtensionError {}

/// The field Fp\[i\]/(i² + 1) as a value. Everything runs in constant time.
///
/// The parts of its elements belong to the prime field. Those of another field give a meaningless result.
///
/// ```
/// use twinlane::field::{Arithmetic, Fp2, RuntimeField, RuntimeFp2};
///
/// let base = RuntimeField::new(&[0x01, 0x07])?;
/// let field = RuntimeFp2::new(&base)?;
/// let a = Fp2 { c0: base.from_u64(3), c1: base.from_u64(4) };
/// assert_eq!(field.mul(&a, &field.conjugate(&a)).c0, base.from_u64(25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct RuntimeFp2<'f>(&'f RuntimeField);

impl<'f> RuntimeFp2<'f> {
    /// Extends a field whose prime is 3 mod 4.
    #[inline]
    pub fn new(base: &'f RuntimeField) -> Result<Self, ExtensionError> {
        if base.modulus()[0] % 4 == 3 { Ok(Self(base)) } else { Err(ExtensionError::MinusOneIsSquare) }
    }

    /// `a + b`
    #[inline]
    pub fn add(&self, a: &Element, b: &Element) -> Element {
        Fp2 { c0: self.0.add(&a.c0, &b.c0), c1: self.0.add(&a.c1, &b.c1) }
    }

    /// `a - b`
    #[inline]
    pub fn sub(&self, a: &Element, b: &Element) -> Element {
        Fp2 { c0: self.0.sub(&a.c0, &b.c0), c1: self.0.sub(&a.c1, &b.c1) }
    }

    /// `c0 - c1 i`
    #[inline]
    pub fn conjugate(&self, a: &Element) -> Element {
        Fp2 { c0: a.c0, c1: self.0.neg(&a.c1) }
    }

    /// `a * b`, with one reduction for both parts.
    #[inline]
    pub fn mul(&self, a: &Element, b: &Element) -> Element {
        self.0.run(Product { base: self.0, factors: [a, b] })
    }

    /// `a * a`, in one dual product.
    #[inline]
    pub fn square(&self, Fp2 { c0, c1 }: &Element) -> Element {
        let base = self.0;
        let [c0, c1] = base.mul_dual([&base.add(c0, c1), &base.add(c0, c0)], [&base.sub(c0, c1), c1]);
        Fp2 { c0, c1 }
    }

    /// `1 / a`, or none for zero.
    #[inline]
    pub fn invert(&self, a: &Element) -> CtOption<Element> {
        let base = self.0;
        let [first, second] = base.square_dual([&a.c0, &a.c1]);
        let inverse = base.invert(&base.add(&first, &second));
        let [c0, c1] = base.mul_dual([&a.c0, &base.neg(&a.c1)], [&inverse.unwrap_or(base.zero()); 2]);
        CtOption::new(Fp2 { c0, c1 }, inverse.is_some())
    }
}

struct Product<'a> {
    base: &'a RuntimeField,
    factors: [&'a Element; 2],
}

impl Job for Product<'_> {
    type Output = Element;

    const FORMULAS: Formulas = Formulas::None;

    fn run<F: Field>(self, f: &F) -> Element {
        let (base, [a, b]) = (self.base, self.factors);
        let [a, b] = [a, b].map(|factor| f.load(base.words(&factor.c0), base.words(&factor.c1)));
        let mut product = Element::default();
        f.store(&fp2::mul(f, &a, &b), base.words_mut(&mut product.c0), base.words_mut(&mut product.c1));
        product
    }
}
