//! Keys of a run-time curve, and Diffie-Hellman.

use super::{Bytes, Curve, Point, SecretBytes};
use crate::backend::guard::guard_to_depth;
use crate::curve::weierstrass::group_law::GroupLaw;
use crate::curve::weierstrass::{decoding, error::Error};
use crate::field::RuntimeElement;
use core::fmt;
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// The stack that a multiplication takes on the largest curves, with the hashes of a signature.
pub(super) const DEPTH: usize = 24 * 1024;

/// An integer from 1 to n - 1, for ECDH and ECDSA. It is wiped on drop, and never printed.
#[derive(Clone)]
pub struct SecretKey<'c> {
    pub(super) curve: &'c Curve,
    pub(super) scalar: Zeroizing<RuntimeElement>,
}

impl<'c> SecretKey<'c> {
    /// Takes a big-endian integer from 1 to n - 1.
    #[inline]
    pub fn from_bytes(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        guard_to_depth(decoding::SCALAR_DEPTH, || {
            let scalar = decoding::nonzero_scalar(&curve.scalars, bytes).ok_or(Error::ScalarOutOfRange)?;
            Ok(Self { curve, scalar: Zeroizing::new(scalar) })
        })
    }

    /// A random key, or an error if the source fails or is stuck.
    pub fn generate<R: TryCryptoRng + ?Sized>(curve: &'c Curve, rng: &mut R) -> Result<Self, Error> {
        guard_to_depth(decoding::SCALAR_DEPTH, || {
            Ok(Self { curve, scalar: Zeroizing::new(decoding::random_scalar(&curve.scalars, rng)?) })
        })
    }

    /// The big-endian integer, as long as n.
    #[inline]
    pub fn to_bytes(&self) -> SecretBytes {
        SecretBytes(Bytes::new(&[], &self.curve.scalars, core::slice::from_ref(&self.scalar)))
    }

    /// Computes the public key.
    #[inline]
    pub fn public_key(&self) -> PublicKey<'c> {
        guard_to_depth(DEPTH, || {
            // Projective coordinates would say something about the scalar.
            let product = Zeroizing::new(self.curve.generator().multiply::<true>(&self.scalar));
            PublicKey(Point::from_affine(self.curve, self.curve.affine(&product.coordinates)))
        })
    }

    /// The x coordinate of the shared point, as long as p. Derive keys from it with a KDF.
    #[inline]
    pub fn diffie_hellman(&self, peer: &PublicKey) -> Result<SecretBytes, Error> {
        guard_to_depth(DEPTH, || {
            self.curve.check_same(peer.0.curve)?;
            let shared = Zeroizing::new(peer.0.multiply::<true>(&self.scalar));
            Ok(SecretBytes(Bytes::new(&[], self.curve.field(), &*Zeroizing::new([shared.x()]))))
        })
    }
}

impl ZeroizeOnDrop for SecretKey<'_> {}

impl fmt::Debug for SecretKey<'_> {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SecretKey").finish_non_exhaustive()
    }
}

/// A point other than the identity.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PublicKey<'c>(pub(super) Point<'c>);

impl<'c> PublicKey<'c> {
    /// Takes any point but the identity.
    #[inline]
    pub fn new(point: Point<'c>) -> Result<Self, Error> {
        if point.is_identity() { Err(Error::Identity) } else { Ok(Self(point)) }
    }

    /// Decodes and validates a SEC1 point, compressed or not.
    #[inline]
    pub fn from_sec1(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        Self::new(Point::from_sec1(curve, bytes)?)
    }

    /// The SEC1 encoding.
    #[inline]
    pub fn to_sec1(&self, compress: bool) -> Bytes {
        self.0.to_sec1(compress)
    }

    /// The key's point.
    #[inline]
    pub fn as_point(&self) -> &Point<'c> {
        &self.0
    }
}
