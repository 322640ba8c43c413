//! The operators, in every mix of values and references, and the other traits that several types implement alike.

use super::{AffinePoint, DeclaredCurve, ProjectivePoint, Scalar, law};
use crate::curve::weierstrass::group_law::GroupLaw;
use crate::field::operator_macros::{assigning, by_reference, folding, negation};
use core::borrow::Borrow;
use core::ops::{Add, Mul, MulAssign};
use elliptic_curve::ops::MulVartime;
use elliptic_curve::point::NonIdentity;
use elliptic_curve::{Error, PublicKey, ctutils};
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::DefaultIsZeroes;

by_reference! {
    impl[C: DeclaredCurve] Add::add(a: Scalar<C>, b: Scalar<C>) -> Scalar<C> { Scalar(a.0 + b.0) }
    impl[C: DeclaredCurve] Sub::sub(a: Scalar<C>, b: Scalar<C>) -> Scalar<C> { Scalar(a.0 - b.0) }
    impl[C: DeclaredCurve] Mul::mul(a: Scalar<C>, b: Scalar<C>) -> Scalar<C> { Scalar(a.0 * b.0) }
    impl[C: DeclaredCurve] Mul::mul(k: Scalar<C>, p: ProjectivePoint<C>) -> ProjectivePoint<C> { p * k }
    impl[C: DeclaredCurve] Mul::mul(k: Scalar<C>, p: AffinePoint<C>) -> ProjectivePoint<C> { p * k }
    impl[C: DeclaredCurve] Add::add(p: ProjectivePoint<C>, q: ProjectivePoint<C>) -> ProjectivePoint<C> {
        ProjectivePoint(law::<C>().add_points(&p.0, &q.0))
    }
    impl[C: DeclaredCurve] Add::add(p: ProjectivePoint<C>, q: AffinePoint<C>) -> ProjectivePoint<C> {
        p + ProjectivePoint::from(q)
    }
    impl[C: DeclaredCurve] Sub::sub(p: ProjectivePoint<C>, q: ProjectivePoint<C>) -> ProjectivePoint<C> { p.add(-q) }
    impl[C: DeclaredCurve] Sub::sub(p: ProjectivePoint<C>, q: AffinePoint<C>) -> ProjectivePoint<C> { p.add(-q) }
}

assigning! {
    impl[C: DeclaredCurve] AddAssign::add_assign(Scalar<C>, Scalar<C>) = Add::add;
    impl[C: DeclaredCurve] SubAssign::sub_assign(Scalar<C>, Scalar<C>) = Sub::sub;
    impl[C: DeclaredCurve] MulAssign::mul_assign(Scalar<C>, Scalar<C>) = Mul::mul;
    impl[C: DeclaredCurve] AddAssign::add_assign(ProjectivePoint<C>, ProjectivePoint<C>) = Add::add;
    impl[C: DeclaredCurve] SubAssign::sub_assign(ProjectivePoint<C>, ProjectivePoint<C>) = Sub::sub;
    impl[C: DeclaredCurve] AddAssign::add_assign(ProjectivePoint<C>, AffinePoint<C>) = Add::add;
    impl[C: DeclaredCurve] SubAssign::sub_assign(ProjectivePoint<C>, AffinePoint<C>) = Sub::sub;
}

folding! {
    impl[C: DeclaredCurve] Sum::sum(Scalar<C>) = Add::add from Self::default();
    impl[C: DeclaredCurve] Sum::sum(ProjectivePoint<C>) = Add::add from Self::default();
}

/// Products of a point and anything that lends a scalar, as `NonZeroScalar` does.
macro_rules! products {
    ($($point:ty, |$this:ident| $projective:expr;)*) => {$(
        impl<C: DeclaredCurve, S: Borrow<Scalar<C>>> Mul<S> for $point {
            type Output = ProjectivePoint<C>;

            fn mul($this, scalar: S) -> ProjectivePoint<C> {
                $projective.multiply::<true>(scalar.borrow())
            }
        }

        impl<C: DeclaredCurve, S: Borrow<Scalar<C>>> MulVartime<S> for $point {
            fn mul_vartime($this, scalar: S) -> ProjectivePoint<C> {
                $projective.multiply::<false>(scalar.borrow())
            }
        }

        impl<C: DeclaredCurve> MulVartime<$point> for Scalar<C> {
            fn mul_vartime(self, point: $point) -> ProjectivePoint<C> {
                MulVartime::mul_vartime(point, self)
            }
        }

        impl<C: DeclaredCurve> MulVartime<$point> for &Scalar<C> {
            fn mul_vartime(self, point: $point) -> ProjectivePoint<C> {
                MulVartime::mul_vartime(point, self)
            }
        }
    )*};
}

products! {
    ProjectivePoint<C>, |self| self;
    &ProjectivePoint<C>, |self| self;
    AffinePoint<C>, |self| ProjectivePoint::from(self);
    &AffinePoint<C>, |self| ProjectivePoint::from(self);
}

impl<C: DeclaredCurve, S: Borrow<Scalar<C>>> MulAssign<S> for ProjectivePoint<C> {
    fn mul_assign(&mut self, scalar: S) {
        *self = *self * scalar;
    }
}

/// What scalars and both kinds of point share.
macro_rules! values {
    ($($type:ident, |$value:ident| $negative:expr;)*) => {$(
        negation!(impl[C: DeclaredCurve] ($value: $type<C>) { $negative });

        impl<C: DeclaredCurve> ctutils::CtEq for $type<C> {
            fn ct_eq(&self, other: &Self) -> ctutils::Choice {
                ConstantTimeEq::ct_eq(self, other).into()
            }
        }

        impl<C: DeclaredCurve> ctutils::CtSelect for $type<C> {
            fn ct_select(&self, other: &Self, choice: ctutils::Choice) -> Self {
                Self::conditional_select(self, other, choice.into())
            }
        }

        impl<C: DeclaredCurve> DefaultIsZeroes for $type<C> {}
    )*};
}

values! {
    Scalar, |scalar| Scalar(-scalar.0);
    AffinePoint, |point| AffinePoint::new([point.x, -point.y]);
    ProjectivePoint, |point| ProjectivePoint([point.0[0], -point.0[1], point.0[2]]);
}

/// What both kinds of point share.
macro_rules! points {
    ($($point:ident),*) => {$(
        impl<C: DeclaredCurve> PartialEq for $point<C> {
            fn eq(&self, other: &Self) -> bool {
                self.ct_eq(other).into()
            }
        }

        impl<C: DeclaredCurve> Eq for $point<C> {}

        impl<C: DeclaredCurve> From<NonIdentity<Self>> for $point<C> {
            fn from(point: NonIdentity<Self>) -> Self {
                point.to_point()
            }
        }

        impl<C: DeclaredCurve> TryFrom<$point<C>> for NonIdentity<$point<C>> {
            type Error = Error;

            fn try_from(point: $point<C>) -> Result<Self, Error> {
                Self::new(point).into_option().ok_or(Error)
            }
        }

        impl<C: DeclaredCurve> TryFrom<$point<C>> for PublicKey<C> {
            type Error = Error;

            fn try_from(point: $point<C>) -> Result<Self, Error> {
                Self::from_affine(point.into())
            }
        }

        impl<C: DeclaredCurve> TryFrom<&$point<C>> for PublicKey<C> {
            type Error = Error;

            fn try_from(point: &$point<C>) -> Result<Self, Error> {
                Self::try_from(*point)
            }
        }
    )*};
}

points!(AffinePoint, ProjectivePoint);
