//! A private key of any family.

use super::error::Error;
use super::family::{PrivateHalf, Source, Strength};
use super::public_key::AnyPublicKey;
use super::scheme::{Scheme, Signature};
use crate::backend::guard::guard;
use crate::encoding::{self, Algorithm, FromKeyFile, Key, Receiver, Wanted};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::fmt;
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// A validated private key for RSA or a named curve, wiped on drop. [The module](super) has the formats and an example.
///
/// Through the traits of `signature` it signs with its [default scheme](AnyPublicKey::default_scheme), which is what the
/// builders of `x509-cert` need.
pub struct AnyPrivateKey {
    private: Box<dyn PrivateHalf>,
    public: AnyPublicKey,
}

struct Slot(Option<AnyPrivateKey>, Strength);

impl Receiver for Slot {
    type Error = Error;

    #[inline]
    fn load(&mut self, key: Key<'_>) -> Result<(), Error> {
        self.0 = Some(AnyPrivateKey::new(match key {
            #[cfg(feature = "rsa")]
            Key::Rsa(numbers) => Box::new(crate::rsa::PrivateKey::from_numbers(numbers, super::rsa::min_bits(self.1))?),
            #[cfg(any(feature = "p192", feature = "p256", feature = "p384", feature = "p521", feature = "secp256k1"))]
            Key::Ec(_) => (super::curves::Curve::of(key, self.1)?.private)(key)?,
            #[cfg(feature = "ed25519")]
            Key::Raw(raw) if raw.algorithm == Algorithm::Ed25519 => {
                Box::new(crate::curve::ed25519::SigningKey::load(key)?)
            }
            #[cfg(feature = "x25519")]
            Key::Raw(raw) if raw.algorithm == Algorithm::X25519 => {
                Box::new(crate::curve::x25519::StaticSecret::load(key)?)
            }
            #[allow(unreachable_patterns, reason = "the families are features")]
            _ => return Err(key.wrong_algorithm().into()),
        }));
        Ok(())
    }

    #[inline]
    fn is_same_as(&self, key: Key<'_>) -> bool {
        self.0.as_ref().is_some_and(|loaded| loaded.public.0.is_half_of(key))
    }
}

impl AnyPrivateKey {
    #[inline]
    fn new(private: Box<dyn PrivateHalf>) -> Self {
        Self { public: AnyPublicKey(private.public()), private }
    }

    /// Finds the private key in the contents of a file, and validates it.
    #[inline]
    pub fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::read(contents, None, Strength::Modern)
    }

    /// Like [`from_key_file`](Self::from_key_file), but accepts weak keys: P-192, and RSA down to 512 bits.
    #[inline]
    pub fn from_legacy_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::read(contents, None, Strength::Legacy)
    }

    /// Like [`from_key_file`](Self::from_key_file), with the password for a key that is encrypted.
    ///
    /// A file that asks for over 10,000,000 iterations of PBKDF2, 256 MiB of scrypt in all, or 1,024 rounds of bcrypt is
    /// refused before any of that work.
    #[cfg(feature = "encrypted-keys")]
    #[inline]
    pub fn from_encrypted_key_file(contents: &[u8], password: &[u8]) -> Result<Self, Error> {
        Self::read(contents, Some(password), Strength::Modern)
    }

    #[inline]
    fn read(contents: &[u8], password: Option<&[u8]>, strength: Strength) -> Result<Self, Error> {
        let mut slot = Slot(None, strength);
        encoding::guarded(|| encoding::read_every_format(contents, Wanted::Private, password, &mut slot))?;
        slot.0.ok_or(encoding::Error::NoKey.into())
    }

    /// Makes a key on a curve, or an RSA key of 3072 bits. For another size, convert an `rsa::PrivateKey`.
    pub fn generate<R: TryCryptoRng + ?Sized>(algorithm: Algorithm, rng: &mut R) -> Result<Self, Error> {
        guard(|| {
            Self::generate_as(algorithm, &mut Source(&mut |bytes| rng.try_fill_bytes(bytes).is_ok()), Strength::Modern)
        })
    }

    /// Like [`generate`](Self::generate), but also on P-192.
    pub fn generate_legacy<R: TryCryptoRng + ?Sized>(algorithm: Algorithm, rng: &mut R) -> Result<Self, Error> {
        guard(|| {
            Self::generate_as(algorithm, &mut Source(&mut |bytes| rng.try_fill_bytes(bytes).is_ok()), Strength::Legacy)
        })
    }

    #[inline]
    fn generate_as(algorithm: Algorithm, source: &mut Source<'_>, strength: Strength) -> Result<Self, Error> {
        #[cfg(feature = "rsa")]
        if algorithm == Algorithm::Rsa {
            return Ok(crate::rsa::PrivateKey::generate(source, 3072)?.into());
        }
        #[cfg(feature = "ed25519")]
        if algorithm == Algorithm::Ed25519 {
            return Ok(Self::new(Box::new(crate::curve::ed25519::SigningKey::try_generate(source)?)));
        }
        #[cfg(feature = "x25519")]
        if algorithm == Algorithm::X25519 {
            return Ok(Self::new(Box::new(crate::curve::x25519::StaticSecret::try_random_from_rng(source)?)));
        }
        core::cfg_select! {
            any(feature = "p192", feature = "p256", feature = "p384", feature = "p521", feature = "secp256k1") => {
                Ok(Self::new((super::curves::Curve::named(algorithm, strength)?.generate)(source)?))
            }
            _ => { Err(Error::Unsupported(algorithm)) }
        }
    }

    /// The public half of the key.
    #[inline]
    pub fn public_key(&self) -> &AnyPublicKey {
        &self.public
    }

    /// What the key is for.
    #[inline]
    pub fn algorithm(&self) -> Algorithm {
        self.public.algorithm()
    }

    /// Hashes a message, and signs it. RSA is blinded, and ECDSA's nonce is hedged.
    pub fn sign<R: TryCryptoRng + ?Sized>(
        &self,
        scheme: Scheme,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Signature, Error> {
        self.sign_input(scheme, rng, &scheme.input(message))
    }

    /// Like [`sign`](Self::sign), given the message's digest.
    pub fn sign_prehash<R: TryCryptoRng + ?Sized>(
        &self,
        scheme: Scheme,
        rng: &mut R,
        digest: &[u8],
    ) -> Result<Signature, Error> {
        if scheme.takes_digest(digest) { self.sign_input(scheme, rng, digest) } else { Err(Error::DigestLength) }
    }

    fn sign_input<R: TryCryptoRng + ?Sized>(
        &self,
        scheme: Scheme,
        rng: &mut R,
        input: &[u8],
    ) -> Result<Signature, Error> {
        self.private.sign(scheme, &mut Source(&mut |bytes| rng.try_fill_bytes(bytes).is_ok()), input).map(Signature)
    }

    /// Diffie-Hellman with a key on the same curve. The secret is the plain x coordinate: derive keys from it with a KDF.
    ///
    /// An X25519 key of small order is refused.
    #[inline]
    pub fn agree(&self, peer: &AnyPublicKey) -> Result<Zeroizing<Vec<u8>>, Error> {
        self.private.agree(peer.as_any()).ok_or_else(|| Error::NoAgreement(self.algorithm(), peer.algorithm()))?
    }

    /// The key as its own type, if that is `K`: `rsa::PrivateKey`, `x25519::StaticSecret`, or a curve's `SigningKey`.
    pub fn downcast_ref<K: Any>(&self) -> Option<&K> {
        (&*self.private as &dyn Any).downcast_ref()
    }
}

#[cfg(feature = "rsa")]
impl From<crate::rsa::PrivateKey> for AnyPrivateKey {
    #[inline]
    fn from(key: crate::rsa::PrivateKey) -> Self {
        Self::new(Box::new(key))
    }
}

impl FromKeyFile for AnyPrivateKey {
    type Error = Error;

    #[inline]
    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::from_key_file(contents)
    }
}

impl pkcs8::EncodePrivateKey for AnyPrivateKey {
    #[inline]
    fn to_pkcs8_der(&self) -> pkcs8::Result<der::SecretDocument> {
        guard(|| self.private.to_pkcs8())
    }
}

impl AsRef<AnyPublicKey> for AnyPrivateKey {
    #[inline]
    fn as_ref(&self) -> &AnyPublicKey {
        &self.public
    }
}

impl signature::KeypairRef for AnyPrivateKey {
    type VerifyingKey = AnyPublicKey;
}

impl signature::RandomizedSigner<Signature> for AnyPrivateKey {
    fn try_sign_with_rng<R: TryCryptoRng + ?Sized>(&self, rng: &mut R, message: &[u8]) -> signature::Result<Signature> {
        self.sign(self.public.default_scheme(), rng, message).map_err(signature::Error::from_source)
    }
}

impl spki::DynSignatureAlgorithmIdentifier for AnyPrivateKey {
    #[inline]
    fn signature_algorithm_identifier(&self) -> spki::Result<spki::AlgorithmIdentifierOwned> {
        self.private.identifier(self.public.0.default_hash())
    }
}

impl Clone for AnyPrivateKey {
    #[inline]
    fn clone(&self) -> Self {
        guard(|| Self::new(self.private.duplicate()))
    }
}

impl ZeroizeOnDrop for AnyPrivateKey {}

impl fmt::Debug for AnyPrivateKey {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyPrivateKey").field("algorithm", &self.algorithm()).finish_non_exhaustive()
    }
}
