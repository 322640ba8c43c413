//! Testing for the subgroup of prime order, and moving a point into it, with multiples of the curve's parameter x.
//!
//! The time depends on the point only where it has a small order. The generator checks that the tests are sound.

use super::Working;
use crate::backend::field::Field;
use crate::curve::weierstrass::arithmetic::Projective;
use crate::pairing::arithmetic::Family;
use crate::words::Mask;

impl<F: Field> Working<'_, F> {
    /// For a point of the curve. The tests are Scott's for BLS12, and that of Dai, Lin, Zhao and Zhou for BN.
    #[inline(never)]
    pub fn is_in_subgroup(&self, p: &Projective<F>) -> Mask {
        let curve = &self.curve;
        match (self.constants.family, F::DEGREE) {
            (Family::Bn, 1) => Mask::TRUE,
            (Family::Bn, _) => {
                // (x + 1) + x psi + x psi^2 = 2x psi^3
                let xp = self.times_x(p);
                let once = self.image(&xp);
                let twice = self.image(&once);
                self.same_point(&self.sum(p, [&xp, &once, &twice]), &curve.double(&self.image(&twice)))
            }
            (Family::Bls12, 1) => self.same_point(&self.image(p), &self.negative(&self.times_x(&self.times_x(p)))),
            (Family::Bls12, _) => self.same_point(&self.image(p), &self.times_x(p)),
        }
    }

    /// RFC 9380's multiples for BLS12, and that of Fuentes-Castañeda, Knapp and Rodríguez-Henríquez for BN.
    #[inline(never)]
    pub fn clear_cofactor(&self, p: &Projective<F>) -> Projective<F> {
        let curve = &self.curve;
        match (self.constants.family, F::DEGREE) {
            (Family::Bn, 1) => *p,
            (Family::Bn, _) => {
                // x + 3x psi + x psi^2 + psi^3
                let xp = self.times_x(p);
                let inner = self.image(&curve.add(&xp, &self.image(p)));
                curve.add(&xp, &self.image(&self.sum(&inner, [&xp, &xp, &xp])))
            }
            (Family::Bls12, 1) => curve.add(p, &self.negative(&self.times_x(p))),
            (Family::Bls12, _) => {
                // (x - 1)(x + psi) - 1 + 2 psi^2
                let once = self.image(p);
                let inner = curve.add(&self.times_x(p), &once);
                let subtracted = self.negative(&curve.add(&inner, p));
                self.sum(&self.times_x(&inner), [&subtracted, &curve.double(&self.image(&once))])
            }
        }
    }

    #[inline(never)]
    fn times_x(&self, p: &Projective<F>) -> Projective<F> {
        let product = self.curve.mul_vartime(p, self.constants.x, None);
        if self.constants.x_is_negative { self.negative(&product) } else { product }
    }

    /// The point under the group's endomorphism.
    #[inline(never)]
    fn image(&self, [x_y, z_z]: &Projective<F>) -> Projective<F> {
        let f = self.field;
        [f.mul(&f.conjugate(x_y), &self.endomorphism().factors), f.conjugate(z_z)]
    }

    fn negative(&self, [x_y, z_z]: &Projective<F>) -> Projective<F> {
        [self.field.scale(x_y, [1, -1]), *z_z]
    }

    fn sum<const N: usize>(&self, first: &Projective<F>, rest: [&Projective<F>; N]) -> Projective<F> {
        rest.into_iter().fold(*first, |sum, point| self.curve.add(&sum, point))
    }
}
