//! Which ladder serves which multiplication of a declared curve.

use super::{AffinePoint, DeclaredCurve, ProjectivePoint, Scalar, law};
use crate::curve::weierstrass::group_law::GroupLaw;
use crate::curve::weierstrass::jobs::{CHUNK, Fixed, FixedAndVariable, Many, TwoVariable, Variable};
use crate::field::PlainWords;
use elliptic_curve::ops::{LinearCombination, MulByGeneratorVartime};
use group::Group;

impl<C: DeclaredCurve> ProjectivePoint<C> {
    /// `scalar * GENERATOR`, from a table where the curve has one.
    pub fn mul_by_generator(scalar: &Scalar<C>) -> Self {
        if const { C::COMB.is_none() } {
            return Self::GENERATOR * scalar;
        }
        C::COMB.map_or(Self::IDENTITY, |comb| Self(law::<C>().evaluate(Fixed { comb, scalar: scalar.0.words() })))
    }

    /// `scalar * self`, for public operands.
    #[must_use]
    pub fn mul_vartime(&self, scalar: &Scalar<C>) -> Self {
        self.multiply::<false>(scalar)
    }

    pub(super) fn multiply<const CONSTANT_TIME: bool>(&self, scalar: &Scalar<C>) -> Self {
        let (point, scalar) = (law::<C>().words(&self.0), scalar.0.words());
        Self(law::<C>().evaluate(Variable::<CONSTANT_TIME> { point, scalar, map: C::ENDOMORPHISM }))
    }

    fn sum_of_two_vartime(terms: [&(Self, Scalar<C>); 2]) -> Self {
        let curve = law::<C>();
        Self(curve.evaluate(TwoVariable(terms.map(|(point, scalar)| (curve.words(&point.0), scalar.0.words())))))
    }

    #[inline(never)]
    fn sum_of_chunk_vartime(terms: &[(Self, Scalar<C>)]) -> Self {
        let mut points = [AffinePoint::IDENTITY; CHUNK];
        Self::normalize(terms.iter().map(|(point, _)| point), &mut points[..terms.len()]);
        let finite = points.iter().zip(terms).filter(|(point, _)| !bool::from(point.is_identity()));
        let mut words = finite.map(|(point, (_, scalar))| [point.x.words(), point.y.words(), scalar.0.words()]);
        Self(law::<C>().evaluate(Many(&mut words)))
    }
}

impl<C: DeclaredCurve> MulByGeneratorVartime for ProjectivePoint<C> {
    fn mul_by_generator_vartime(scalar: &Scalar<C>) -> Self {
        Self::mul_by_generator(scalar)
    }

    fn mul_by_generator_and_mul_add_vartime(a: &Scalar<C>, b: &Scalar<C>, point: &Self) -> Self {
        if const { C::ODD_MULTIPLES.is_none() } {
            return Self::sum_of_two_vartime([&(Self::GENERATOR, *a), &(*point, *b)]);
        }
        let (point, b) = if point.is_identity().into() { (&Self::GENERATOR, &Scalar::ZERO) } else { (point, b) };
        let (curve, odd_multiples, map) = (law::<C>(), C::ODD_MULTIPLES.unwrap_or_default(), C::ENDOMORPHISM);
        let (point, scalars) = (curve.words(&point.0), [a.0.words(), b.0.words()]);
        Self(curve.evaluate(FixedAndVariable { odd_multiples, point, scalars, map }))
    }
}

impl<C: DeclaredCurve> LinearCombination<[(Self, Scalar<C>)]> for ProjectivePoint<C> {
    fn lincomb_vartime(terms: &[(Self, Scalar<C>)]) -> Self {
        match terms {
            [(point, scalar)] => point.mul_vartime(scalar),
            [first, second] => Self::sum_of_two_vartime([first, second]),
            _ => terms.chunks(CHUNK).map(Self::sum_of_chunk_vartime).sum(),
        }
    }
}

impl<C: DeclaredCurve, const N: usize> LinearCombination<[(Self, Scalar<C>); N]> for ProjectivePoint<C> {
    fn lincomb_vartime(terms: &[(Self, Scalar<C>); N]) -> Self {
        Self::lincomb_vartime(terms.as_slice())
    }
}
