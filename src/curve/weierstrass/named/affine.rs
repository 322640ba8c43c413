//! Points in affine coordinates.

use super::scalar::conversions;
use super::{DeclaredCurve, element_bytes, law};
use crate::curve::weierstrass::group_law::GroupLaw;
use elliptic_curve::point::{AffineCoordinates, DecompressPoint};
use elliptic_curve::{FieldBytes, PublicKey};
use ff::{Field, PrimeField};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// A point of the curve `C` as (x, y), or the identity, whose coordinates read as zero.
#[derive(Clone, Copy, Default, Debug)]
pub struct AffinePoint<C: DeclaredCurve> {
    pub(super) x: C::Base,
    /// Zero for the identity alone, as the curve has no point of order two.
    pub(super) y: C::Base,
}

impl<C: DeclaredCurve> AffinePoint<C> {
    /// The point at infinity.
    pub const IDENTITY: Self = Self::new([C::Base::ZERO; 2]);

    /// The curve's base point.
    pub const GENERATOR: Self = Self::new(C::GENERATOR);

    pub(super) const fn new([x, y]: [C::Base; 2]) -> Self {
        Self { x, y }
    }

    /// Whether this is the point at infinity.
    pub fn is_identity(&self) -> Choice {
        self.y.is_zero()
    }
}

impl<C: DeclaredCurve> AffineCoordinates for AffinePoint<C> {
    type FieldRepr = FieldBytes<C>;

    fn from_coordinates(x: &FieldBytes<C>, y: &FieldBytes<C>) -> CtOption<Self> {
        law::<C>().decode_affine(x, y).map(Self::new)
    }

    fn x(&self) -> FieldBytes<C> {
        element_bytes::<C, _>(&self.x)
    }

    fn y(&self) -> FieldBytes<C> {
        element_bytes::<C, _>(&self.y)
    }

    fn x_is_odd(&self) -> Choice {
        self.x.is_odd()
    }

    fn y_is_odd(&self) -> Choice {
        self.y.is_odd()
    }
}

impl<C: DeclaredCurve> DecompressPoint<C> for AffinePoint<C> {
    fn decompress(x: &FieldBytes<C>, y_is_odd: Choice) -> CtOption<Self> {
        law::<C>().decompress(x, y_is_odd).map(Self::new)
    }
}

conversions! {
    PublicKey<C> => AffinePoint<C>, |key| *key.as_affine();
}

impl<C: DeclaredCurve> ConditionallySelectable for AffinePoint<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self::new([C::Base::conditional_select(&a.x, &b.x, choice), C::Base::conditional_select(&a.y, &b.y, choice)])
    }
}

impl<C: DeclaredCurve> ConstantTimeEq for AffinePoint<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.x.ct_eq(&other.x) & self.y.ct_eq(&other.y)
    }
}
