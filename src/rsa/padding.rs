//! The `rsa` crate's padding schemes as values, for the keys' own `sign`, `verify`, `encrypt` and `decrypt`.

use super::error::require;
use super::oaep::Oaep;
use super::pss::{self, SaltLength};
use super::random::Random;
use super::{Ciphertext, Error, PrivateKey, PublicKey, Signature, pkcs1v15};
use core::marker::PhantomData;
use der::oid::{AssociatedOid, ObjectIdentifier};
use digest::Digest;
use rand_core::TryCryptoRng;

/// A way to sign a digest. The trait is sealed.
pub trait SignatureScheme {
    fn sign(&self, key: &PrivateKey, hash: &[u8], random: Option<&mut Random<'_>>) -> Result<Signature, Error>;

    fn verify(&self, key: &PublicKey, hash: &[u8], signature: &Signature) -> Result<(), Error>;
}

/// A way to encrypt. The trait is sealed.
pub trait PaddingScheme {
    fn encrypt<R: TryCryptoRng + ?Sized>(&self, key: &PublicKey, rng: &mut R, text: &[u8])
    -> Result<Ciphertext, Error>;

    fn decrypt(
        &self,
        key: &PrivateKey,
        random: Option<&mut Random<'_>>,
        ciphertext: &[u8],
        text: &mut [u8],
    ) -> Result<usize, Error>;
}

/// PKCS#1 v1.5 signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pkcs1v15Sign(Option<(ObjectIdentifier, usize)>);

impl Pkcs1v15Sign {
    /// For digests of the hash `D`.
    pub fn new<D: Digest + AssociatedOid>() -> Self {
        Self(Some((D::OID, <D as Digest>::output_size())))
    }

    /// For a digest of any length, with no identifier of its hash.
    pub fn new_unprefixed() -> Self {
        Self(None)
    }

    fn algorithm(self, hash: &[u8]) -> Result<Option<ObjectIdentifier>, Error> {
        require(self.0.is_none_or(|(_, length)| length == hash.len()), Error::Length)?;
        Ok(self.0.map(|(algorithm, _)| algorithm))
    }
}

impl SignatureScheme for Pkcs1v15Sign {
    #[inline]
    fn sign(&self, key: &PrivateKey, hash: &[u8], random: Option<&mut Random<'_>>) -> Result<Signature, Error> {
        pkcs1v15::sign(key, self.algorithm(hash)?, hash, random)
    }

    #[inline]
    fn verify(&self, key: &PublicKey, hash: &[u8], signature: &Signature) -> Result<(), Error> {
        pkcs1v15::verify(key, self.algorithm(hash)?, hash, signature)
    }
}

/// PSS signatures with the hash `D`. Signing needs a random source.
#[derive(Debug)]
pub struct Pss<D>(Option<SaltLength>, PhantomData<fn() -> D>);

impl<D> Pss<D> {
    /// With the [default salt](pss).
    pub fn new() -> Self {
        Self(None, PhantomData)
    }

    /// With exactly this many bytes of salt.
    pub fn new_with_salt(length: usize) -> Self {
        Self(Some(SaltLength::Bytes(length)), PhantomData)
    }
}

impl<D> Default for Pss<D> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Digest> SignatureScheme for Pss<D> {
    fn sign(&self, key: &PrivateKey, hash: &[u8], random: Option<&mut Random<'_>>) -> Result<Signature, Error> {
        let signer = self.0.into_iter().fold(pss::SigningKey::<D>::with_key(key), pss::SigningKey::with_salt_length);
        signer.sign_hash(hash, random.ok_or(Error::RandomSource)?)
    }

    fn verify(&self, key: &PublicKey, hash: &[u8], signature: &Signature) -> Result<(), Error> {
        let verifier = pss::VerifyingKey::<D>::with_key(key);
        self.0.into_iter().fold(verifier, pss::VerifyingKey::with_salt_length).verify_hash(hash, signature)
    }
}

impl<D: Digest, M: Digest> PaddingScheme for Oaep<D, M> {
    fn encrypt<R: TryCryptoRng + ?Sized>(
        &self,
        key: &PublicKey,
        rng: &mut R,
        text: &[u8],
    ) -> Result<Ciphertext, Error> {
        self.encrypt(key, rng, text)
    }

    fn decrypt(
        &self,
        key: &PrivateKey,
        random: Option<&mut Random<'_>>,
        ciphertext: &[u8],
        text: &mut [u8],
    ) -> Result<usize, Error> {
        self.open(key, random, ciphertext, text)
    }
}

/// PKCS#1 v1.5 encryption. **Bad padding decrypts to a pseudorandom message**, as [`legacy`](super::legacy) explains.
#[cfg(feature = "rsa-legacy")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pkcs1v15Encrypt;

#[cfg(feature = "rsa-legacy")]
impl PaddingScheme for Pkcs1v15Encrypt {
    fn encrypt<R: TryCryptoRng + ?Sized>(
        &self,
        key: &PublicKey,
        rng: &mut R,
        text: &[u8],
    ) -> Result<Ciphertext, Error> {
        super::legacy::encrypt(key, rng, text)
    }

    fn decrypt(
        &self,
        key: &PrivateKey,
        random: Option<&mut Random<'_>>,
        ciphertext: &[u8],
        text: &mut [u8],
    ) -> Result<usize, Error> {
        super::legacy::open(key, random, ciphertext, text)
    }
}
