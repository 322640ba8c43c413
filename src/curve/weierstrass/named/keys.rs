//! Making keys of declared curves, and finding them in key files.

use super::{AffinePoint, DeclaredCurve, Scalar, law};
use crate::backend::guard::guard_to_depth;
use crate::curve::weierstrass::{decoding, error::Error};
use crate::encoding::{self, EcKey, FromKeyFile, Key, Receiver, Wanted};
use crate::field::Declared;
use ecdsa::{EcdsaCurve, SigningKey, VerifyingKey};
use elliptic_curve::pkcs8::AssociatedOid;
use elliptic_curve::{NonZeroScalar, PublicKey, SecretKey};
use rand_core::TryCryptoRng;

/// A random secret key, or an error if the source fails or is stuck.
///
/// The `Generate` trait of `elliptic-curve` also makes keys, but cannot report a stuck source.
pub fn generate_key<C: DeclaredCurve, R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<SecretKey<C>, Error> {
    guard_to_depth(decoding::SCALAR_DEPTH, || secret_key(Some(decoding::random_scalar(&Declared::FIELD, rng)?)))
}

fn secret_key<C: DeclaredCurve>(scalar: Option<C::Residue>) -> Result<SecretKey<C>, Error> {
    let scalar = NonZeroScalar::<C>::new(Scalar(scalar.unwrap_or_default()));
    scalar.into_option().map(SecretKey::from).ok_or(Error::ScalarOutOfRange)
}

/// Files may also hold X9.62's hybrid form, which has both coordinates and the parity of y.
fn public_key<C: DeclaredCurve>(stored: &[u8]) -> Result<PublicKey<C>, Error> {
    let mut plain = [4; 1 + 2 * decoding::MAX_BYTES];
    let sec1 = match (stored, plain.get_mut(..stored.len())) {
        ([tag @ (6 | 7), .., last], Some(plain)) if tag & 1 == last & 1 => {
            plain[1..].copy_from_slice(&stored[1..]);
            plain
        }
        _ => stored,
    };
    let point = decoding::sec1_point(&law::<C>(), sec1)?.map_or(AffinePoint::IDENTITY, AffinePoint::new);
    PublicKey::from_affine(point).map_err(|_| Error::Identity)
}

/// The key, if it names this curve, or names none and has a point that shows it.
fn of_curve<'a, C: DeclaredCurve + AssociatedOid>(key: Key<'a>) -> Result<EcKey<'a>, Error> {
    match key {
        Key::Ec(key) if key.curve == Some(C::OID) => Ok(key),
        Key::Ec(key @ EcKey { curve: None, .. }) if key.points[0].is_some() && secret_of::<C>(key).is_ok() => Ok(key),
        other => Err(other.wrong_algorithm().into()),
    }
}

fn secret_of<C: DeclaredCurve>(key: EcKey<'_>) -> Result<SecretKey<C>, Error> {
    let stored = key.points.map(|point| point.map(public_key::<C>).transpose());
    let stored = [stored[0]?, stored[1]?];
    let secret = secret_key(key.scalar.and_then(|scalar| decoding::nonzero_scalar(&Declared::FIELD, scalar)))?;
    let agree = stored.into_iter().flatten().all(|stored| stored == secret.public_key());
    if agree { Ok(secret) } else { Err(Error::KeyMismatch) }
}

pub(crate) fn load_secret_key<C: DeclaredCurve + AssociatedOid>(key: Key<'_>) -> Result<SecretKey<C>, Error> {
    secret_of(of_curve::<C>(key)?)
}

pub(crate) fn load_public_key<C: DeclaredCurve + AssociatedOid>(key: Key<'_>) -> Result<PublicKey<C>, Error> {
    match of_curve::<C>(key)? {
        EcKey { scalar: None, points: [Some(point), _], .. } => public_key(point),
        private => secret_of(private).map(|secret| secret.public_key()),
    }
}

impl<C: DeclaredCurve + AssociatedOid> Receiver for Option<SecretKey<C>> {
    type Error = Error;

    fn load(&mut self, key: Key<'_>) -> Result<(), Error> {
        load_secret_key(key).map(|key| *self = Some(key))
    }

    fn is_same_as(&self, key: Key<'_>) -> bool {
        self.as_ref().map(SecretKey::public_key).is_same_as(key)
    }
}

impl<C: DeclaredCurve + AssociatedOid> Receiver for Option<PublicKey<C>> {
    type Error = Error;

    fn load(&mut self, key: Key<'_>) -> Result<(), Error> {
        load_public_key(key).map(|key| *self = Some(key))
    }

    fn is_same_as(&self, key: Key<'_>) -> bool {
        load_public_key(key).ok() == *self
    }
}

impl<C: DeclaredCurve + AssociatedOid> FromKeyFile for SecretKey<C> {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        encoding::guarded(|| encoding::read_one(contents, Wanted::Private))
    }
}

impl<C: DeclaredCurve + AssociatedOid> FromKeyFile for PublicKey<C> {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        encoding::read_one(contents, Wanted::Public)
    }
}

impl<C: DeclaredCurve + EcdsaCurve + AssociatedOid> FromKeyFile for SigningKey<C> {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        encoding::guarded(|| encoding::read_one::<SecretKey<C>, _>(contents, Wanted::Private).map(Self::from))
    }
}

impl<C: DeclaredCurve + EcdsaCurve + AssociatedOid> FromKeyFile for VerifyingKey<C> {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        PublicKey::from_key_file(contents).map(Self::from)
    }
}
