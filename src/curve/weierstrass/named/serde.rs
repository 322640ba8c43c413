//! Scalars and points in the forms of RustCrypto's curves: hexadecimal in text formats, and bytes in the others.

use super::{AffinePoint, DeclaredCurve, Scalar};
use elliptic_curve::ScalarValue;
use elliptic_curve::sec1::{Sec1Point, ToSec1Point};
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer, de};

impl<C: DeclaredCurve> Serialize for Scalar<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ScalarValue::<C>::from(self).serialize(serializer)
    }
}

impl<'de, C: DeclaredCurve> Deserialize<'de> for Scalar<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        ScalarValue::<C>::deserialize(deserializer).map(Self::from)
    }
}

/// As a compressed SEC1 point.
impl<C: DeclaredCurve> Serialize for AffinePoint<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_sec1_point(true).serialize(serializer)
    }
}

impl<'de, C: DeclaredCurve> Deserialize<'de> for AffinePoint<C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let encoded = Sec1Point::<C>::deserialize(deserializer)?;
        Self::try_from(encoded).map_err(|_| de::Error::custom(crate::curve::weierstrass::error::Error::NotOnCurve))
    }
}
