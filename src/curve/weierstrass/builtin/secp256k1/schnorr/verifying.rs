//! Public keys, and verification.

use super::super::{AffinePoint, FieldBytes, ProjectivePoint, PublicKey};
use super::encoded::Signature;
use super::tags::challenge;
use super::{Cause, Error, refusal};
use elliptic_curve::ops::MulByGeneratorVartime;
use elliptic_curve::point::{AffineCoordinates, DecompressPoint};
use sha2::{Digest, Sha256};
use signature::hazmat::PrehashVerifier;

/// A public key: a point with an even y, written as its x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct VerifyingKey(pub(super) AffinePoint);

impl VerifyingKey {
    /// Refuses an x that is not below p, or that no point has.
    #[inline]
    pub fn from_bytes(x: &FieldBytes) -> Result<Self, Error> {
        AffinePoint::decompress(x, 0.into()).into_option().map(Self).ok_or_else(|| refusal(Cause::NotOnCurve))
    }

    /// The same, for bytes of any length.
    #[inline]
    pub fn from_slice(x: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(x.try_into().map_err(|_| refusal(Cause::PointEncoding))?)
    }

    /// The point.
    #[inline]
    pub fn as_affine(&self) -> &AffinePoint {
        &self.0
    }

    /// The point's x.
    #[inline]
    pub fn to_bytes(&self) -> FieldBytes {
        self.0.x()
    }

    /// BIP-340's verification, of a message of any length.
    #[inline]
    pub fn verify_raw(&self, message: &[u8], Signature { r, s }: &Signature) -> Result<(), Error> {
        let e = challenge(r, &self.to_bytes(), message);
        let point = ProjectivePoint::mul_by_generator_and_mul_add_vartime(s, &-e, &self.0.into()).to_affine();
        let is_valid = !bool::from(point.is_identity() | point.y_is_odd()) && point.x() == *r;
        if is_valid { Ok(()) } else { Err(refusal(Cause::InvalidSignature)) }
    }
}

impl PrehashVerifier<Signature> for VerifyingKey {
    #[inline]
    fn verify_prehash(&self, prehash: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_raw(prehash, signature)
    }
}

impl signature::Verifier<Signature> for VerifyingKey {
    #[inline]
    fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_raw(&Sha256::digest(message), signature)
    }
}

impl TryFrom<&[u8]> for VerifyingKey {
    type Error = Error;

    #[inline]
    fn try_from(x: &[u8]) -> Result<Self, Error> {
        Self::from_slice(x)
    }
}

/// Refuses an odd y.
impl TryFrom<PublicKey> for VerifyingKey {
    type Error = Error;

    #[inline]
    fn try_from(key: PublicKey) -> Result<Self, Error> {
        if key.as_affine().y_is_odd().into() { Err(refusal(Cause::PointEncoding)) } else { Ok(Self(*key.as_affine())) }
    }
}

impl From<VerifyingKey> for PublicKey {
    #[inline]
    fn from(key: VerifyingKey) -> Self {
        Self::from_affine(key.0).expect("a key is not the identity")
    }
}

#[cfg(feature = "serde")]
impl serdect::serde::Serialize for VerifyingKey {
    fn serialize<S: serdect::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        PublicKey::from(*self).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serdect::serde::Deserialize<'de> for VerifyingKey {
    fn deserialize<D: serdect::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::try_from(PublicKey::deserialize(deserializer)?).map_err(serdect::serde::de::Error::custom)
    }
}
