//! Canonical elements of Fp6.

use super::operators::extension_operators;
use super::{Dodecic, Fp2, Tower};
use crate::backend::field::{Field, Formulas, Job};
use crate::field::PlainWords;
use crate::formulas::fp12::mul_sextic;
use ff::Field as _;
use subtle::{ConstantTimeEq, CtOption};

/// An element `c0 + c1 v + c2 v²` of Fp2\[v\]/(v³ - ξ). Everything runs in constant time.
#[derive(Clone, Copy, Default, Debug)]
pub struct Fp6<T: Tower> {
    /// The constant coefficient.
    pub c0: Fp2<T::Fp>,
    /// The coefficient of v.
    pub c1: Fp2<T::Fp>,
    /// The coefficient of v².
    pub c2: Fp2<T::Fp>,
}

extension_operators!(Fp6<Tower> { c0, c1, c2 });

impl<T: Tower> Fp6<T> {
    /// 0
    pub const ZERO: Self = Self { c0: Fp2::ZERO, c1: Fp2::ZERO, c2: Fp2::ZERO };

    /// 1
    pub const ONE: Self = Self { c0: Fp2::ONE, ..Self::ZERO };

    /// The inverse, or none for zero.
    pub fn invert(&self) -> CtOption<Self> {
        CtOption::new(T::Fp::run(Inverse(self)), !self.ct_eq(&Self::ZERO))
    }

    fn product(&self, other: &Self) -> Self {
        T::Fp::run(Product(self, other))
    }

    fn load<F: Field>(&self, f: &F) -> [F::Pair; 3] {
        [&self.c0, &self.c1, &self.c2].map(|part| part.load(f))
    }

    fn store<F: Field>(f: &F, pairs: &[F::Pair; 3]) -> Self {
        let [c0, c1, c2] = pairs.each_ref().map(|pair| Fp2::store(f, pair));
        Self { c0, c1, c2 }
    }
}

struct Product<'a, T: Tower>(&'a Fp6<T>, &'a Fp6<T>);

impl<T: Tower> Job for Product<'_, T> {
    type Output = Fp6<T>;

    const FORMULAS: Formulas = Formulas::None;

    fn run<F: Field>(self, f: &F) -> Fp6<T> {
        Fp6::store(f, &mul_sextic(f, T::XI, self.0.load(f).each_ref(), self.1.load(f).each_ref()))
    }
}

struct Inverse<'a, T: Tower>(&'a Fp6<T>);

impl<T: Tower> Job for Inverse<'_, T> {
    type Output = Fp6<T>;

    const FORMULAS: Formulas = Formulas::None;

    fn run<F: Field>(self, f: &F) -> Fp6<T> {
        Fp6::store(f, &Dodecic::new::<T>(f).invert_sextic(&self.0.load(f)))
    }
}
