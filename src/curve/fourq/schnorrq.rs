//! SchnorrQ signatures, with the bytes of FourQlib.
//!
//! The hash is SHA-512 unless a key's type names another with 64 bytes of output. Use a secret key with one hash only.
//!
//! ```
//! use twinlane::fourq::schnorrq::{Signature, SigningKey, VerifyingKey};
//! use twinlane::fourq::signature::{Keypair, Signer, Verifier};
//!
//! let key: SigningKey = SigningKey::generate(&mut getrandom::SysRng)?;
//! let (public, signature) = (key.verifying_key().to_bytes(), key.sign(b"message").to_bytes());
//!
//! let key: VerifyingKey = VerifyingKey::from_bytes(&public)?;
//! assert!(key.verify(b"message", &Signature::from_bytes(&signature)?).is_ok());
//! # Ok::<(), twinlane::fourq::Error>(())
//! ```

use super::encoding::{debug, halves, is_reduced, join, words_from_bytes, words_to_bytes};
use super::scalar::{random_secret, reduce};
use super::{Error, Point, Scalar, SubgroupPoint};
use crate::backend::guard::guard_to_depth;
use core::fmt;
use core::marker::PhantomData;
use digest::Digest;
use digest::consts::U64;
use group::cofactor::CofactorGroup;
use group::{Group, GroupEncoding};
use rand_core::TryCryptoRng;
use sha2::Sha512;
use signature::{KeypairRef, MultipartSigner, MultipartVerifier, SignatureEncoding, Signer, Verifier};
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// The stack that a multiple of the generator takes, with its hashes.
const DEPTH: usize = 3072;

fn hash<D: Digest<OutputSize = U64>>(prefixes: &[&[u8; 32]], message: &[&[u8]]) -> Zeroizing<[u8; 64]> {
    let mut state = D::new();
    prefixes.iter().for_each(|prefix| state.update(prefix));
    message.iter().for_each(|part| state.update(part));
    let mut digest = Zeroizing::new([0; 64]);
    state.finalize_into((&mut *digest).into());
    digest
}

/// SchnorrQ drops the upper half of a digest.
fn low_half(digest: &[u8; 64]) -> Zeroizing<Scalar> {
    reduce(halves(digest)[0])
}

/// A signature: a compressed point R, and a little-endian scalar s below the order of the subgroup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature {
    r: [u8; 32],
    s: Scalar,
}

impl Signature {
    /// Decodes a signature. Whether R is a point shows only in verification.
    ///
    /// # Errors
    ///
    /// [`Error::NonCanonical`] or [`Error::ScalarOutOfRange`].
    pub fn from_bytes(bytes: &[u8; 64]) -> Result<Self, Error> {
        let [r, s] = halves(bytes);
        if !is_reduced(r).reveal() {
            return Err(Error::NonCanonical);
        }
        let s = Scalar::from_words(words_from_bytes(s)).into_option().ok_or(Error::ScalarOutOfRange)?;
        Ok(Self { r: *r, s })
    }

    /// R, then s.
    pub fn to_bytes(&self) -> [u8; 64] {
        join(&self.r, &words_to_bytes(self.s.as_words()))
    }
}

impl TryFrom<&[u8]> for Signature {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(bytes.try_into().map_err(|_| Error::Length { found: bytes.len() })?)
    }
}

impl From<Signature> for [u8; 64] {
    fn from(signature: Signature) -> Self {
        signature.to_bytes()
    }
}

impl SignatureEncoding for Signature {
    type Repr = [u8; 64];
}

impl fmt::Debug for Signature {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(formatter, "Signature", &self.to_bytes())
    }
}

/// A secret key of 32 bytes, with the public key that it has derived.
///
/// The public key cannot be supplied: signing one message under two of them would reveal the secret.
pub struct SigningKey<D = Sha512> {
    secret: Zeroizing<[u8; 32]>,
    public: VerifyingKey<D>,
}

impl<D: Digest<OutputSize = U64>> SigningKey<D> {
    /// Draws a new key.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`].
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        guard_to_depth(DEPTH, || random_secret(rng).map(|secret| Self::from_bytes(&secret)))
    }

    /// Takes a stored key. Any 32 bytes are one.
    pub fn from_bytes(secret: &[u8; 32]) -> Self {
        guard_to_depth(DEPTH, || {
            let point = SubgroupPoint::mul_by_generator(&low_half(&hash::<D>(&[secret], &[])));
            let public = VerifyingKey { bytes: point.to_bytes(), point, hash: PhantomData };
            Self { secret: Zeroizing::new(*secret), public }
        })
    }

    /// The secret bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.secret
    }
}

impl<D: Digest<OutputSize = U64>> MultipartSigner<Signature> for SigningKey<D> {
    fn try_multipart_sign(&self, message: &[&[u8]]) -> signature::Result<Signature> {
        guard_to_depth(DEPTH, || {
            let expanded = hash::<D>(&[&self.secret], &[]);
            let nonce = low_half(&hash::<D>(&[halves(&expanded)[1]], message));
            let r = SubgroupPoint::mul_by_generator(&nonce).to_bytes();
            let product = Zeroizing::new(*low_half(&expanded) * self.public.challenge(&r, message));
            Ok(Signature { r, s: *nonce - *product })
        })
    }
}

impl<D: Digest<OutputSize = U64>> Signer<Signature> for SigningKey<D> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        self.try_multipart_sign(&[message])
    }
}

impl<D> AsRef<VerifyingKey<D>> for SigningKey<D> {
    fn as_ref(&self) -> &VerifyingKey<D> {
        &self.public
    }
}

impl<D> KeypairRef for SigningKey<D> {
    type VerifyingKey = VerifyingKey<D>;
}

impl<D> Clone for SigningKey<D> {
    fn clone(&self) -> Self {
        Self { secret: self.secret.clone(), public: self.public }
    }
}

impl<D> ZeroizeOnDrop for SigningKey<D> {}

impl<D> fmt::Debug for SigningKey<D> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}

/// A public key: a point of prime order.
///
/// With the feature `alloc`, the source of a failed verification's error is [`Error::BadSignature`].
pub struct VerifyingKey<D = Sha512> {
    bytes: [u8; 32],
    point: SubgroupPoint,
    hash: PhantomData<fn() -> D>,
}

impl<D: Digest<OutputSize = U64>> VerifyingKey<D> {
    /// Decodes a key and checks its order.
    ///
    /// # Errors
    ///
    /// [`Error::NonCanonical`], [`Error::NotOnCurve`], [`Error::SmallOrder`] or [`Error::NotInSubgroup`].
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        let point = Point::from_slice(bytes)?;
        match point.into_subgroup().into_option() {
            Some(point) if (!point.is_identity()).into() => Ok(Self { bytes: *bytes, point, hash: PhantomData }),
            _ if point.is_small_order().into() => Err(Error::SmallOrder),
            _ => Err(Error::NotInSubgroup),
        }
    }

    /// The compressed point.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.bytes
    }

    fn challenge(&self, r: &[u8; 32], message: &[&[u8]]) -> Scalar {
        *low_half(&hash::<D>(&[r, &self.bytes], message))
    }
}

impl<D: Digest<OutputSize = U64>> TryFrom<&[u8]> for VerifyingKey<D> {
    type Error = Error;

    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(bytes.try_into().map_err(|_| Error::Length { found: bytes.len() })?)
    }
}

impl<D: Digest<OutputSize = U64>> MultipartVerifier<Signature> for VerifyingKey<D> {
    fn multipart_verify(&self, message: &[&[u8]], signature: &Signature) -> signature::Result<()> {
        let challenge = self.challenge(&signature.r, message);
        let r = SubgroupPoint::mul_by_generator_and_add_vartime(&signature.s, &challenge, &self.point);
        if r.to_bytes() == signature.r { Ok(()) } else { Err(Error::BadSignature.into()) }
    }
}

impl<D: Digest<OutputSize = U64>> Verifier<Signature> for VerifyingKey<D> {
    fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<D> Clone for VerifyingKey<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for VerifyingKey<D> {}

impl<D> PartialEq for VerifyingKey<D> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl<D> Eq for VerifyingKey<D> {}

impl<D> fmt::Debug for VerifyingKey<D> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(formatter, "VerifyingKey", &self.bytes)
    }
}
