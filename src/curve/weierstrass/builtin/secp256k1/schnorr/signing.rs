//! Secret keys, and signing.

use super::super::{FieldBytes, NonZeroScalar, ProjectivePoint, Scalar, SecretKey};
use super::encoded::Signature;
use super::tags::{challenge, tagged_hash};
use super::verifying::VerifyingKey;
use super::{Cause, Error, refusal};
use crate::backend::guard::guard_to_depth;
use core::fmt;
use elliptic_curve::ops::Reduce;
use elliptic_curve::point::AffineCoordinates;
use rand_core::TryCryptoRng;
use sha2::{Digest, Sha256};
use signature::hazmat::{PrehashSigner, RandomizedPrehashSigner};
use subtle::ConditionallySelectable;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// The stack that a multiple of the generator takes, with its hashes.
const DEPTH: usize = 6144;

/// A secret key with its public key, wiped on drop. It holds whichever of d and n - d gives an even y.
#[derive(Clone)]
pub struct SigningKey {
    secret: Zeroizing<NonZeroScalar>,
    public: VerifyingKey,
}

impl SigningKey {
    /// Refuses zero, and an integer that is not below n.
    #[inline]
    pub fn from_bytes(bytes: &FieldBytes) -> Result<Self, Error> {
        guard_to_depth(DEPTH, || {
            NonZeroScalar::from_repr(*bytes)
                .into_option()
                .map(Self::from)
                .ok_or_else(|| refusal(Cause::ScalarOutOfRange))
        })
    }

    /// The same, for bytes of any length.
    #[inline]
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(bytes.try_into().map_err(|_| refusal(Cause::ScalarOutOfRange))?)
    }

    /// The secret, big-endian.
    #[inline]
    pub fn to_bytes(&self) -> FieldBytes {
        self.secret.to_bytes()
    }

    /// The secret.
    #[inline]
    pub fn as_nonzero_scalar(&self) -> &NonZeroScalar {
        &self.secret
    }

    /// The public key.
    #[inline]
    pub fn verifying_key(&self) -> &VerifyingKey {
        &self.public
    }

    /// BIP-340's signing, of a message of any length. `auxiliary` should be fresh and random, but any bytes are safe.
    #[inline]
    pub fn sign_raw(&self, message: &[u8], auxiliary: &[u8; 32]) -> Result<Signature, Error> {
        guard_to_depth(DEPTH, || {
            let (mut masked, public) = (Zeroizing::new(self.to_bytes()), self.public.to_bytes());
            masked.iter_mut().zip(tagged_hash("BIP0340/aux", &[auxiliary])).for_each(|(byte, mask)| *byte ^= mask);
            let digest = Zeroizing::new(tagged_hash("BIP0340/nonce", &[&masked, &public, message]));
            let mut nonce = Zeroizing::new(Scalar::reduce(&*digest));
            if nonce.is_zero().into() {
                return Err(refusal(Cause::ScalarOutOfRange));
            }
            let point = ProjectivePoint::mul_by_generator(&nonce).to_affine();
            *nonce = Scalar::conditional_select(&nonce, &-*nonce, point.y_is_odd());
            let r = point.x();
            Ok(Signature { r, s: *nonce + challenge(&r, &public, message) * **self.secret })
        })
    }
}

impl From<NonZeroScalar> for SigningKey {
    #[inline]
    fn from(secret: NonZeroScalar) -> Self {
        guard_to_depth(DEPTH, || {
            let point = ProjectivePoint::mul_by_generator(&secret).to_affine();
            Self {
                secret: Zeroizing::new(NonZeroScalar::conditional_select(&secret, &-secret, point.y_is_odd())),
                public: VerifyingKey(ConditionallySelectable::conditional_select(&point, &-point, point.y_is_odd())),
            }
        })
    }
}

impl From<&SecretKey> for SigningKey {
    #[inline]
    fn from(key: &SecretKey) -> Self {
        guard_to_depth(DEPTH, || key.to_nonzero_scalar().into())
    }
}

impl From<SecretKey> for SigningKey {
    #[inline]
    fn from(key: SecretKey) -> Self {
        Self::from(&key)
    }
}

impl elliptic_curve::Generate for SigningKey {
    fn try_generate_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        guard_to_depth(DEPTH, || NonZeroScalar::try_generate_from_rng(rng).map(Self::from))
    }
}

/// The auxiliary bytes are zeros.
impl PrehashSigner<Signature> for SigningKey {
    #[inline]
    fn sign_prehash(&self, prehash: &[u8]) -> Result<Signature, Error> {
        self.sign_raw(prehash, &[0; 32])
    }
}

impl RandomizedPrehashSigner<Signature> for SigningKey {
    fn sign_prehash_with_rng<R: TryCryptoRng + ?Sized>(&self, rng: &mut R, prehash: &[u8]) -> Result<Signature, Error> {
        let mut auxiliary = [0; 32];
        rng.try_fill_bytes(&mut auxiliary).map_err(|_| refusal(Cause::RandomSource))?;
        self.sign_raw(prehash, &auxiliary)
    }
}

impl signature::Signer<Signature> for SigningKey {
    #[inline]
    fn try_sign(&self, message: &[u8]) -> Result<Signature, Error> {
        self.sign_prehash(&Sha256::digest(message))
    }
}

impl signature::RandomizedSigner<Signature> for SigningKey {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(&self, rng: &mut R, message: &[u8]) -> Result<Signature, Error> {
        self.sign_prehash_with_rng(rng, &Sha256::digest(message))
    }
}

impl AsRef<VerifyingKey> for SigningKey {
    #[inline]
    fn as_ref(&self) -> &VerifyingKey {
        &self.public
    }
}

impl signature::KeypairRef for SigningKey {
    type VerifyingKey = VerifyingKey;
}

impl ZeroizeOnDrop for SigningKey {}

impl fmt::Debug for SigningKey {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}

#[cfg(feature = "serde")]
impl serdect::serde::Serialize for SigningKey {
    fn serialize<S: serdect::serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.secret.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serdect::serde::Deserialize<'de> for SigningKey {
    fn deserialize<D: serdect::serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        NonZeroScalar::deserialize(deserializer).map(Self::from)
    }
}
