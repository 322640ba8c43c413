//! Points in standard projective coordinates.

use super::scalar::conversions;
use super::{AffinePoint, DeclaredCurve, Scalar, law};
use crate::curve::weierstrass::group_law::GroupLaw;
use crate::curve::weierstrass::jobs::Twice;
use crate::field::FieldElement;
use elliptic_curve::ops::Double;
use elliptic_curve::{BatchNormalize, Generate, PublicKey};
use ff::Field;
use group::cofactor::CofactorGroup;
use group::prime::{PrimeCurve, PrimeGroup};
use group::{Curve, CurveAffine, Group};
use rand_core::{TryCryptoRng, TryRng};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// A point of the curve `C` as (X : Y : Z). Its group law is right for every input.
///
/// Everything runs in constant time, unless its name ends in `_vartime`.
#[derive(Clone, Copy, Debug)]
pub struct ProjectivePoint<C: DeclaredCurve>(pub(super) [C::Base; 3]);

impl<C: DeclaredCurve> ProjectivePoint<C> {
    /// The point at infinity.
    pub const IDENTITY: Self = Self([C::Base::ZERO, C::Base::ONE, C::Base::ZERO]);

    /// The curve's base point.
    pub const GENERATOR: Self = Self([C::GENERATOR[0], C::GENERATOR[1], C::Base::ONE]);

    /// The same point as (x, y). It costs an inversion.
    pub fn to_affine(&self) -> AffinePoint<C> {
        AffinePoint::new(law::<C>().affine(&self.0))
    }

    /// `self + self`
    #[must_use]
    pub fn double(&self) -> Self {
        let twice = Self(law::<C>().evaluate(Twice(law::<C>().words(&self.0))));
        Self::conditional_select(&twice, &Self::IDENTITY, self.is_identity())
    }

    /// Converts points with one inversion for each 32.
    pub(super) fn normalize<'a>(points: impl Iterator<Item = &'a Self> + Clone, out: &mut [AffinePoint<C>]) {
        const BATCH: usize = 32;
        let (mut denominators, mut points) = (points.clone().map(|point| point.0[2]), points);
        for batch in out.chunks_mut(BATCH) {
            let mut inverses = [C::Base::ZERO; BATCH];
            let inverses = &mut inverses[..batch.len()];
            inverses.iter_mut().zip(&mut denominators).for_each(|(inverse, z)| *inverse = z);
            C::Base::batch_invert(inverses);
            for ((out, inverse), Self([x, y, _])) in batch.iter_mut().zip(&*inverses).zip(&mut points) {
                *out = AffinePoint::new(C::Base::mul_dual([x, y], [inverse; 2]));
            }
        }
    }
}

impl<C: DeclaredCurve> Group for ProjectivePoint<C> {
    type Scalar = Scalar<C>;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        // Hashing to the curve by trial hides the point's logarithm; a stuck source still ends, by counting up.
        let (mut x, y_is_odd) = (C::Base::try_random(rng)?, Choice::from(rng.try_next_u32()? as u8 & 1));
        loop {
            if let Some(point) = law::<C>().decompress(ff::PrimeField::to_repr(&x).as_ref(), y_is_odd).into_option() {
                return Ok(AffinePoint::new(point).into());
            }
            x += C::Base::try_random(rng)? + C::Base::ONE;
        }
    }

    fn identity() -> Self {
        Self::IDENTITY
    }

    fn generator() -> Self {
        Self::GENERATOR
    }

    fn is_identity(&self) -> Choice {
        self.0[2].is_zero()
    }

    fn double(&self) -> Self {
        self.double()
    }

    fn mul_by_generator(scalar: &Scalar<C>) -> Self {
        Self::mul_by_generator(scalar)
    }
}

impl<C: DeclaredCurve> Curve for ProjectivePoint<C> {
    type Affine = AffinePoint<C>;

    fn batch_normalize(points: &[Self], out: &mut [AffinePoint<C>]) {
        assert_eq!(points.len(), out.len(), "the slices must have the same length");
        Self::normalize(points.iter(), out);
    }

    fn to_affine(&self) -> AffinePoint<C> {
        self.to_affine()
    }
}

impl<C: DeclaredCurve, const N: usize> BatchNormalize<[Self; N]> for ProjectivePoint<C> {
    type Output = [AffinePoint<C>; N];

    fn batch_normalize(points: &[Self; N]) -> Self::Output {
        let mut out = [AffinePoint::IDENTITY; N];
        Self::normalize(points.iter(), &mut out);
        out
    }
}

#[cfg(feature = "alloc")]
impl<C: DeclaredCurve> BatchNormalize<[Self]> for ProjectivePoint<C> {
    type Output = alloc::vec::Vec<AffinePoint<C>>;

    fn batch_normalize(points: &[Self]) -> Self::Output {
        let mut out = alloc::vec![AffinePoint::IDENTITY; points.len()];
        Self::normalize(points.iter(), &mut out);
        out
    }
}

impl<C: DeclaredCurve> PrimeGroup for ProjectivePoint<C> {}

impl<C: DeclaredCurve> PrimeCurve for ProjectivePoint<C> {}

impl<C: DeclaredCurve> CofactorGroup for ProjectivePoint<C> {
    type Subgroup = Self;

    fn clear_cofactor(&self) -> Self {
        *self
    }

    fn into_subgroup(self) -> CtOption<Self> {
        CtOption::new(self, Choice::from(1))
    }

    fn is_torsion_free(&self) -> Choice {
        Choice::from(1)
    }
}

impl<C: DeclaredCurve> Double for ProjectivePoint<C> {
    fn double(&self) -> Self {
        self.double()
    }
}

impl<C: DeclaredCurve> Generate for ProjectivePoint<C> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Self::try_random(rng)
    }
}

impl<C: DeclaredCurve> Default for ProjectivePoint<C> {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl<C: DeclaredCurve> CurveAffine for AffinePoint<C> {
    type Curve = ProjectivePoint<C>;
    type Scalar = Scalar<C>;

    fn identity() -> Self {
        Self::IDENTITY
    }

    fn generator() -> Self {
        Self::GENERATOR
    }

    fn is_identity(&self) -> Choice {
        self.is_identity()
    }

    fn to_curve(&self) -> ProjectivePoint<C> {
        self.into()
    }
}

impl<C: DeclaredCurve> Generate for AffinePoint<C> {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        ProjectivePoint::try_generate_from_rng(rng).map(Self::from)
    }
}

conversions! {
    ProjectivePoint<C> => AffinePoint<C>, |point| point.to_affine();
    AffinePoint<C> => ProjectivePoint<C>, |point| {
        Self::conditional_select(&Self([point.x, point.y, C::Base::ONE]), &Self::IDENTITY, point.is_identity())
    };
    PublicKey<C> => ProjectivePoint<C>, |key| key.as_affine().into();
}

impl<C: DeclaredCurve> ConditionallySelectable for ProjectivePoint<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self([0, 1, 2].map(|index| C::Base::conditional_select(&a.0[index], &b.0[index], choice)))
    }
}

impl<C: DeclaredCurve> ConstantTimeEq for ProjectivePoint<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        law::<C>().equal(&self.0, &other.0)
    }
}

impl<C: DeclaredCurve> PartialEq<AffinePoint<C>> for ProjectivePoint<C> {
    fn eq(&self, other: &AffinePoint<C>) -> bool {
        *self == Self::from(other)
    }
}

impl<C: DeclaredCurve> PartialEq<ProjectivePoint<C>> for AffinePoint<C> {
    fn eq(&self, other: &ProjectivePoint<C>) -> bool {
        other == self
    }
}
