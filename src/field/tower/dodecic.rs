//! Fp6 and Fp12 in a backend's working form.

use super::{Quadratic, Tower};
use crate::backend::field::Field;
use crate::formulas::fp2::{self, dot};
use crate::formulas::fp12::{Element, PLACES, Product, Square, even, mul_sextic, odd};
use crate::words::short;

/// The arithmetic of a tower over its prime field `F`.
pub(crate) struct Dodecic<'f, F> {
    pub(crate) field: &'f F,
    pub(crate) xi: i32,
    frobenius: &'static [&'static [u64]; 3],
}

impl<'f, F: Field> Dodecic<'f, F> {
    pub(crate) fn new<T: Tower>(field: &'f F) -> Self {
        Self { field, xi: T::XI, frobenius: &const { T::FROBENIUS } }
    }

    #[cfg(feature = "pairing")]
    pub(crate) fn one(&self) -> Element<F> {
        let mut one = [self.field.zero(); 6];
        one[0] = Quadratic(self.field).one()[0];
        one
    }

    #[inline(always)]
    pub(super) fn times_xi(&self, a: &F::Pair) -> F::Pair {
        fp2::times_xi(self.field, self.xi, a)
    }

    /// The inverse in Fp2. Zero stays zero.
    pub(crate) fn invert_quadratic(&self, a: &F::Pair) -> F::Pair {
        Quadratic(self.field).invert_element(a)
    }

    /// The inverse in Fp6. Zero stays zero.
    pub(super) fn invert_sextic(&self, [a0, a1, a2]: &[F::Pair; 3]) -> [F::Pair; 3] {
        let (f, xi_a1, xi_a2) = (self.field, self.times_xi(a1), self.times_xi(a2));
        let (minus_a0, minus_a1) = (f.neg(a0), f.neg(a1));
        let c0 = dot(f, [(a0, a0), (&minus_a1, &xi_a2)]);
        let c1 = dot(f, [(a2, &xi_a2), (&minus_a0, a1)]);
        let c2 = dot(f, [(a1, a1), (&minus_a0, a2)]);
        let inverse = self.invert_quadratic(&dot(f, [(a0, &c0), (&xi_a2, &c1), (&xi_a1, &c2)]));
        [&c0, &c1, &c2].map(|cofactor| fp2::mul(f, cofactor, &inverse))
    }

    #[inline(never)]
    pub(crate) fn mul(&self, a: &Element<F>, b: &Element<F>) -> Element<F> {
        self.field.apply(Product { xi: self.xi }, a, b)
    }

    #[inline(never)]
    pub(crate) fn square(&self, a: &mut Element<F>) {
        self.field.update(Square { xi: self.xi }, a, &[]);
    }

    /// The p⁶-th power.
    #[inline(never)]
    pub(crate) fn conjugate(&self, [g0, h1, h0, g2, g1, h2]: &Element<F>) -> Element<F> {
        let f = self.field;
        [*g0, f.neg(h1), f.neg(h0), *g2, *g1, f.neg(h2)]
    }

    /// Zero stays zero.
    #[inline(never)]
    pub(crate) fn invert(&self, a: &Element<F>) -> Element<F> {
        let conjugate = self.conjugate(a);
        let norm = self.mul(a, &conjugate);
        let inverse = self.invert_sextic(&even::<F>(&norm).map(|part| *part));
        let [g0, g1, g2] = mul_sextic(self.field, self.xi, even::<F>(&conjugate), inverse.each_ref());
        let [h0, h1, h2] = mul_sextic(self.field, self.xi, odd::<F>(&conjugate), inverse.each_ref());
        [g0, h1, h0, g2, g1, h2]
    }

    /// Raises to the power p, p² or p³.
    #[inline(never)]
    pub(crate) fn frobenius(&self, a: &Element<F>, degree: usize) -> Element<F> {
        let (f, quadratic) = (self.field, Quadratic(self.field));
        let mut image = *a;
        if degree % 2 == 1 {
            image.iter_mut().for_each(|part| *part = fp2::conjugate(f, part));
        }
        let mut factors = self.frobenius[degree - 1].chunks(quadratic.words());
        for &place in &PLACES[1..] {
            let (part, factor) = (&mut image[short(place)], factors.next().expect("one for each place"));
            *part = fp2::mul(f, part, &quadratic.load_element(factor));
        }
        image
    }
}
