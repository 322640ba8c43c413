//! Making keys of declared curves, and finding them in key files.

use super::{AffinePoint, DeclaredCurve, Scalar, law};
use crate::curve::weierstrass::{decoding, error::Error};
use crate::encoding::{FromKeyFile, Key, with_private_key, with_public_key};
use crate::field::Declared;
use ecdsa::{EcdsaCurve, SigningKey, VerifyingKey};
use elliptic_curve::pkcs8::AssociatedOid;
use elliptic_curve::{NonZeroScalar, PublicKey, SecretKey};
use rand_core::TryCryptoRng;

/// A random secret key, or an error if the source fails or is stuck.
///
/// The `Generate` trait of `elliptic-curve` also makes keys, but cannot report a stuck source.
pub fn generate_key<C: DeclaredCurve, R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<SecretKey<C>, Error> {
    secret_key(Some(decoding::random_scalar(&Declared::FIELD, rng)?))
}

fn secret_key<C: DeclaredCurve>(scalar: Option<C::Residue>) -> Result<SecretKey<C>, Error> {
    let scalar = NonZeroScalar::<C>::new(Scalar(scalar.unwrap_or_default()));
    scalar.into_option().map(SecretKey::from).ok_or(Error::ScalarOutOfRange)
}

fn public_key<C: DeclaredCurve>(sec1: &[u8]) -> Result<PublicKey<C>, Error> {
    let point = decoding::sec1_point(&law::<C>(), sec1)?.map_or(AffinePoint::IDENTITY, AffinePoint::new);
    PublicKey::from_affine(point).map_err(|_| Error::Identity)
}

fn checked_secret_key<C: DeclaredCurve + AssociatedOid>(key: Key) -> Result<SecretKey<C>, Error> {
    match key {
        Key::EcPrivate { curve, scalar, point } if curve == C::OID => {
            let stored = point.map(public_key::<C>).transpose()?;
            let key = secret_key(decoding::nonzero_scalar(&Declared::FIELD, scalar))?;
            if stored.is_none_or(|stored| stored == key.public_key()) { Ok(key) } else { Err(Error::KeyMismatch) }
        }
        other => Err(other.wrong_algorithm().into()),
    }
}

impl<C: DeclaredCurve + AssociatedOid> FromKeyFile for SecretKey<C> {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        with_private_key(contents, checked_secret_key)
    }
}

impl<C: DeclaredCurve + AssociatedOid> FromKeyFile for PublicKey<C> {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        with_public_key(contents, |key| match key {
            Key::EcPublic { curve, point } if curve == C::OID => public_key(point),
            other => checked_secret_key(other).map(|key| key.public_key()),
        })
    }
}

impl<C: DeclaredCurve + EcdsaCurve + AssociatedOid> FromKeyFile for SigningKey<C> {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        SecretKey::from_key_file(contents).map(Self::from)
    }
}

impl<C: DeclaredCurve + EcdsaCurve + AssociatedOid> FromKeyFile for VerifyingKey<C> {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        PublicKey::from_key_file(contents).map(Self::from)
    }
}
