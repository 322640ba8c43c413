//! SEC1 encodings of a declared curve's points.

use super::{AffinePoint, DeclaredCurve, ProjectivePoint};
use elliptic_curve::point::{AffineCoordinates, DecompressPoint};
use elliptic_curve::sec1::{CompressedPoint, Coordinates, FromSec1Point, Sec1Point, ToSec1Point};
use elliptic_curve::{Error, FieldBytes, ctutils};
use group::GroupEncoding;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

impl<C: DeclaredCurve> FromSec1Point<C> for AffinePoint<C> {
    /// The "compact" tag 5 is not SEC1's, and is refused.
    fn from_sec1_point(encoded: &Sec1Point<C>) -> ctutils::CtOption<Self> {
        match encoded.coordinates() {
            Coordinates::Identity => CtOption::new(Self::IDENTITY, Choice::from(1)),
            Coordinates::Compact { .. } => CtOption::new(Self::IDENTITY, Choice::from(0)),
            Coordinates::Compressed { x, y_is_odd } => Self::decompress(x, Choice::from(u8::from(y_is_odd))),
            Coordinates::Uncompressed { x, y } => Self::from_coordinates(x, y),
        }
        .into()
    }
}

impl<C: DeclaredCurve> FromSec1Point<C> for ProjectivePoint<C> {
    fn from_sec1_point(encoded: &Sec1Point<C>) -> ctutils::CtOption<Self> {
        AffinePoint::from_sec1_point(encoded).map(Self::from)
    }
}

impl<C: DeclaredCurve> ToSec1Point<C> for AffinePoint<C> {
    /// The encoding's length shows whether the point is the identity, and so may the time taken.
    fn to_sec1_point(&self, compress: bool) -> Sec1Point<C> {
        if self.is_identity().into() {
            return Sec1Point::<C>::identity();
        }
        Sec1Point::<C>::from_affine_coordinates(&self.x(), &self.y(), compress)
    }
}

impl<C: DeclaredCurve> ToSec1Point<C> for ProjectivePoint<C> {
    fn to_sec1_point(&self, compress: bool) -> Sec1Point<C> {
        self.to_affine().to_sec1_point(compress)
    }
}

impl<C: DeclaredCurve> From<AffinePoint<C>> for Sec1Point<C> {
    fn from(point: AffinePoint<C>) -> Self {
        point.to_sec1_point(C::COMPRESS_POINTS)
    }
}

impl<C: DeclaredCurve> TryFrom<&Sec1Point<C>> for AffinePoint<C> {
    type Error = Error;

    fn try_from(encoded: &Sec1Point<C>) -> Result<Self, Error> {
        Self::from_sec1_point(encoded).into_option().ok_or(Error)
    }
}

impl<C: DeclaredCurve> TryFrom<Sec1Point<C>> for AffinePoint<C> {
    type Error = Error;

    fn try_from(encoded: Sec1Point<C>) -> Result<Self, Error> {
        Self::try_from(&encoded)
    }
}

/// The compressed SEC1 point, or as many zeros for the identity.
impl<C: DeclaredCurve> GroupEncoding for AffinePoint<C> {
    type Repr = CompressedPoint<C>;

    fn from_bytes(bytes: &Self::Repr) -> CtOption<Self> {
        let (tag, x) = (bytes[0], FieldBytes::<C>::from_fn(|index| bytes[index + 1]));
        let finite = Self::decompress(&x, Choice::from(tag & 1));
        let is_finite = finite.is_some() & (tag | 1).ct_eq(&3);
        CtOption::new(finite.unwrap_or(Self::IDENTITY), is_finite)
            .or_else(|| CtOption::new(Self::IDENTITY, bytes.iter().fold(0, |bits, byte| bits | byte).ct_eq(&0)))
    }

    fn from_bytes_unchecked(bytes: &Self::Repr) -> CtOption<Self> {
        Self::from_bytes(bytes)
    }

    fn to_bytes(&self) -> Self::Repr {
        let mut bytes = Self::Repr::default();
        bytes[0] = u8::conditional_select(&(2 | self.y_is_odd().unwrap_u8()), &0, self.is_identity());
        bytes[1..].copy_from_slice(&self.x());
        bytes
    }
}

impl<C: DeclaredCurve> GroupEncoding for ProjectivePoint<C> {
    type Repr = CompressedPoint<C>;

    fn from_bytes(bytes: &Self::Repr) -> CtOption<Self> {
        AffinePoint::from_bytes(bytes).map(Self::from)
    }

    fn from_bytes_unchecked(bytes: &Self::Repr) -> CtOption<Self> {
        Self::from_bytes(bytes)
    }

    fn to_bytes(&self) -> Self::Repr {
        self.to_affine().to_bytes()
    }
}
