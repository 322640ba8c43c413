//! Public keys, and verification.

use super::hashing::Message;
use crate::curve::edwards::point::Affine;
use crate::curve::edwards::public::Sum;
use crate::curve::edwards::{Base, Error, Scalar, to_words};
use crate::field::PlainWords;
use core::fmt;
use core::hash::{Hash, Hasher};
use digest::consts::U64;
use ed25519::Signature;
use sha2::Digest;

/// A point of the curve, with the bytes that it came in. Keys are equal if those are. [The module](super) has the rules.
#[derive(Clone, Copy)]
pub struct VerifyingKey {
    bytes: [u8; 32],
    pub(super) point: Affine,
}

/// The s of a signature.
#[inline]
pub(super) fn response(signature: &Signature) -> Result<Scalar, Error> {
    Scalar::from_words(to_words(signature.s_bytes())).into_option().ok_or(Error::ScalarOutOfRange)
}

impl VerifyingKey {
    /// Refuses bytes that are no point of the curve. A [weak](Self::is_weak) key is accepted.
    #[inline]
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        Affine::decode_vartime([bytes; 2])[0].map(|point| Self { bytes: *bytes, point }).ok_or(Error::NotOnCurve)
    }

    #[inline]
    pub(super) fn from_point(point: Affine) -> Self {
        Self { bytes: point.encode(), point }
    }

    /// The encoding.
    #[inline]
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.bytes
    }

    /// A copy of it.
    #[inline]
    pub fn to_bytes(&self) -> [u8; 32] {
        self.bytes
    }

    /// Whether the key has a small order, so that anyone can make a signature that `verify` takes for most messages.
    #[inline]
    pub fn is_weak(&self) -> bool {
        self.point.has_small_order_vartime()
    }

    /// Like `Verifier::verify`, but also refuses a key or an R of small order.
    #[inline]
    pub fn verify_strict(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.check_strictly(Message::plain(&[message]), signature)
    }

    /// Ed25519ph, for the message that `hash` has taken in, by the rule of `Verifier::verify`.
    pub fn verify_prehashed<D: Digest<OutputSize = U64>>(
        &self,
        hash: D,
        context: Option<&[u8]>,
        signature: &Signature,
    ) -> Result<(), Error> {
        self.check(Message::prehashed(&[&hash.finalize()], context)?, signature).map(drop)
    }

    /// The same by the rule of [`verify_strict`](Self::verify_strict).
    pub fn verify_prehashed_strict<D: Digest<OutputSize = U64>>(
        &self,
        hash: D,
        context: Option<&[u8]>,
        signature: &Signature,
    ) -> Result<(), Error> {
        self.check_strictly(Message::prehashed(&[&hash.finalize()], context)?, signature)
    }

    /// Ed25519ctx, by the rule of [`verify_strict`](Self::verify_strict).
    #[inline]
    pub fn verify_with_context(&self, message: &[u8], context: &[u8], signature: &Signature) -> Result<(), Error> {
        self.check_strictly(Message::with_context(&[message], context)?, signature)
    }

    /// Returns R.
    #[inline]
    pub(super) fn check(&self, message: Message<'_>, signature: &Signature) -> Result<Affine, Error> {
        let (s, k) = (response(signature)?, message.scalar(&[signature.r_bytes(), &self.bytes]));
        let r = Base::run(Sum { base: s.as_words(), terms: &[(self.point.negated(), *k.as_words())] });
        if r.encode() == *signature.r_bytes() { Ok(r) } else { Err(Error::InvalidSignature) }
    }

    #[inline]
    fn check_strictly(&self, message: Message<'_>, signature: &Signature) -> Result<(), Error> {
        if self.is_weak() || self.check(message, signature)?.has_small_order_vartime() {
            Err(Error::SmallOrder)
        } else {
            Ok(())
        }
    }
}

impl signature::Verifier<Signature> for VerifyingKey {
    #[inline]
    fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
        signature::MultipartVerifier::multipart_verify(self, &[message], signature)
    }
}

impl signature::MultipartVerifier<Signature> for VerifyingKey {
    #[inline]
    fn multipart_verify(&self, pieces: &[&[u8]], signature: &Signature) -> signature::Result<()> {
        Ok(self.check(Message::plain(pieces), signature).map(drop)?)
    }
}

impl TryFrom<&[u8]> for VerifyingKey {
    type Error = Error;

    #[inline]
    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(bytes.try_into().map_err(|_| Error::KeyLength)?)
    }
}

impl AsRef<[u8]> for VerifyingKey {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl PartialEq for VerifyingKey {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.bytes == other.bytes
    }
}

impl Eq for VerifyingKey {}

impl Hash for VerifyingKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl fmt::Debug for VerifyingKey {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("VerifyingKey(")?;
        self.bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_str(")")
    }
}
