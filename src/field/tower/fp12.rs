//! Canonical elements of Fp12.

use super::operators::extension_operators;
use super::{Dodecic, Fp2, Fp6, Tower};
use crate::backend::field::{Field, Job};
use crate::field::PlainWords;
use crate::formulas::fp12::Element;
use subtle::{ConstantTimeEq, CtOption};

/// An element `c0 + c1 w` of Fp6\[w\]/(w² - v). Everything runs in constant time.
#[derive(Clone, Copy, Default, Debug)]
pub struct Fp12<T: Tower> {
    /// The constant coefficient.
    pub c0: Fp6<T>,
    /// The coefficient of w.
    pub c1: Fp6<T>,
}

extension_operators!(Fp12<Tower> { c0, c1 });

impl<T: Tower> Fp12<T> {
    /// 0
    pub const ZERO: Self = Self { c0: Fp6::ZERO, c1: Fp6::ZERO };

    /// 1
    pub const ONE: Self = Self { c0: Fp6::ONE, c1: Fp6::ZERO };

    /// From the coefficients of 1, v, v², w, vw and v²w.
    pub const fn from_coefficients([g0, g1, g2, h0, h1, h2]: [Fp2<T::Fp>; 6]) -> Self {
        Self { c0: Fp6 { c0: g0, c1: g1, c2: g2 }, c1: Fp6 { c0: h0, c1: h1, c2: h2 } }
    }

    /// The coefficients of 1, v, v², w, vw and v²w.
    pub const fn coefficients(&self) -> [Fp2<T::Fp>; 6] {
        [self.c0.c0, self.c0.c1, self.c0.c2, self.c1.c0, self.c1.c1, self.c1.c2]
    }

    /// `c0 - c1 w`, the p⁶-th power. For the value of a pairing it is the inverse.
    pub fn conjugate(&self) -> Self {
        Self { c0: self.c0, c1: -self.c1 }
    }

    /// The product with itself.
    pub fn square(&self) -> Self {
        T::Fp::run(Unary(Operation::Square, self))
    }

    /// The inverse, or none for zero.
    pub fn invert(&self) -> CtOption<Self> {
        CtOption::new(T::Fp::run(Unary(Operation::Invert, self)), !self.ct_eq(&Self::ZERO))
    }

    /// The p-th power.
    pub fn frobenius(&self) -> Self {
        T::Fp::run(Unary(Operation::Frobenius, self))
    }

    fn product(&self, other: &Self) -> Self {
        T::Fp::run(Product(self, other))
    }

    pub(crate) fn load<F: Field>(&self, f: &F) -> Element<F> {
        let Self { c0: g, c1: h } = self;
        [&g.c0, &h.c1, &h.c0, &g.c2, &g.c1, &h.c2].map(|part| part.load(f))
    }

    pub(crate) fn store<F: Field>(f: &F, element: &Element<F>) -> Self {
        let [g0, h1, h0, g2, g1, h2] = element;
        Self::from_coefficients([g0, g1, g2, h0, h1, h2].map(|pair| Fp2::store(f, pair)))
    }
}

enum Operation {
    Square,
    Invert,
    Frobenius,
}

struct Unary<'a, T: Tower>(Operation, &'a Fp12<T>);

impl<T: Tower> Job for Unary<'_, T> {
    type Output = Fp12<T>;

    fn run<F: Field>(self, f: &F) -> Fp12<T> {
        let (tower, mut a) = (Dodecic::new::<T>(f), self.1.load(f));
        match self.0 {
            Operation::Square => tower.square(&mut a),
            Operation::Invert => a = tower.invert(&a),
            Operation::Frobenius => a = tower.frobenius(&a, 1),
        }
        Fp12::store(f, &a)
    }
}

struct Product<'a, T: Tower>(&'a Fp12<T>, &'a Fp12<T>);

impl<T: Tower> Job for Product<'_, T> {
    type Output = Fp12<T>;

    fn run<F: Field>(self, f: &F) -> Fp12<T> {
        Fp12::store(f, &Dodecic::new::<T>(f).mul(&self.0.load(f), &self.1.load(f)))
    }
}
