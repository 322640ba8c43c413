//! A public key of any family.

use super::error::Error;
use super::family::{PublicHalf, Strength};
use super::scheme::{Hash, Scheme};
use crate::encoding::{self, Algorithm, FromKeyFile, Key, Receiver, Wanted};
use alloc::boxed::Box;
use core::any::Any;
use core::fmt;

/// A validated public key for RSA or a named curve. [The module](super) has the formats and an example.
pub struct AnyPublicKey(pub(super) Box<dyn PublicHalf>);

struct Slot(Option<AnyPublicKey>, Strength);

impl Receiver for Slot {
    type Error = Error;

    #[inline]
    fn load(&mut self, key: Key<'_>) -> Result<(), Error> {
        self.0 = Some(AnyPublicKey(match key {
            #[cfg(feature = "rsa")]
            Key::Rsa(numbers) => crate::rsa::PublicKey::from_numbers(numbers, super::rsa::min_bits(self.1))?,
            #[cfg(any(feature = "p192", feature = "p256", feature = "p384", feature = "p521", feature = "secp256k1"))]
            Key::Ec(_) => (super::curves::Curve::of(key, self.1)?.public)(key)?,
            #[cfg(feature = "ed25519")]
            Key::Raw(raw) if raw.algorithm == Algorithm::Ed25519 => {
                Box::new(crate::curve::ed25519::VerifyingKey::load(key)?)
            }
            #[cfg(feature = "x25519")]
            Key::Raw(raw) if raw.algorithm == Algorithm::X25519 => {
                Box::new(crate::curve::x25519::PublicKey::load(key)?)
            }
            #[allow(unreachable_patterns, reason = "the families are features")]
            _ => return Err(key.wrong_algorithm().into()),
        }));
        Ok(())
    }

    #[inline]
    fn is_same_as(&self, key: Key<'_>) -> bool {
        self.0.as_ref().is_some_and(|loaded| loaded.0.is_half_of(key))
    }
}

impl AnyPublicKey {
    /// Finds the key in the contents of a file, and validates it. A private key gives its public half.
    #[inline]
    pub fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::read(contents, Strength::Modern)
    }

    /// Like [`from_key_file`](Self::from_key_file), but accepts weak keys: P-192, and RSA down to 512 bits.
    #[inline]
    pub fn from_legacy_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::read(contents, Strength::Legacy)
    }

    #[inline]
    fn read(contents: &[u8], strength: Strength) -> Result<Self, Error> {
        let mut slot = Slot(None, strength);
        encoding::read_every_format(contents, Wanted::Public, None, &mut slot)?;
        slot.0.ok_or(encoding::Error::NoKey.into())
    }

    /// What the key is for.
    #[inline]
    pub fn algorithm(&self) -> Algorithm {
        self.0.algorithm()
    }

    /// The scheme that OpenSSL uses for this key and that hash: PKCS#1 v1.5, PSS for an RSA-PSS key, ECDSA in DER,
    /// or Ed25519, which takes no hash. An X25519 key is given the last, and refuses it.
    #[inline]
    pub fn scheme(&self, hash: Hash) -> Scheme {
        self.0.scheme(hash)
    }

    /// The same with SHA-256, with SHA-384 on P-384, with SHA-512 on P-521, or with the hash that an RSA-PSS key names.
    #[inline]
    pub fn default_scheme(&self) -> Scheme {
        self.scheme(self.0.default_hash())
    }

    /// Hashes a message, and verifies its signature. A wrong or damaged one gives [`Error::InvalidSignature`].
    #[inline]
    pub fn verify(&self, scheme: Scheme, message: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.0.verify(scheme, &scheme.input(message), signature)
    }

    /// Like [`verify`](Self::verify), given the message's digest.
    #[inline]
    pub fn verify_prehash(&self, scheme: Scheme, digest: &[u8], signature: &[u8]) -> Result<(), Error> {
        if scheme.takes_digest(digest) { self.0.verify(scheme, digest, signature) } else { Err(Error::DigestLength) }
    }

    /// The key as its own type, if that is `K`: `rsa::PublicKey`, `ed25519::VerifyingKey`, or a curve's `PublicKey`.
    pub fn downcast_ref<K: Any>(&self) -> Option<&K> {
        self.as_any().downcast_ref()
    }

    #[inline]
    pub(super) fn as_any(&self) -> &dyn Any {
        &*self.0
    }
}

impl FromKeyFile for AnyPublicKey {
    type Error = Error;

    #[inline]
    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::from_key_file(contents)
    }
}

impl spki::EncodePublicKey for AnyPublicKey {
    #[inline]
    fn to_public_key_der(&self) -> spki::Result<der::Document> {
        self.0.to_spki()
    }
}

impl Clone for AnyPublicKey {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

impl PartialEq for AnyPublicKey {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(other.as_any())
    }
}

impl Eq for AnyPublicKey {}

impl fmt::Debug for AnyPublicKey {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyPublicKey").field("algorithm", &self.algorithm()).finish_non_exhaustive()
    }
}
