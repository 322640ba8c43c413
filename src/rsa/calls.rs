//! The everyday methods of the `rsa` crate's keys, which give vectors. `docs/porting.md` has the differences.

#[cfg(any(doc, feature = "getrandom"))]
use super::oaep::Oaep;
use super::padding::{PaddingScheme, Pkcs1v15Sign, Pss, SignatureScheme};
use super::random::{self, Random};
use super::{Error, PrivateKey, PublicKey, Signature};
use alloc::boxed::Box;
use alloc::vec::Vec;
use der::oid::AssociatedOid;
use digest::Digest;
use rand_core::TryCryptoRng;

impl PrivateKey {
    /// The same as [`generate`](Self::generate).
    pub fn new<R: TryCryptoRng + ?Sized>(rng: &mut R, bits: usize) -> Result<Self, Error> {
        Self::generate(rng, bits)
    }

    /// A copy of the public half.
    #[inline]
    pub fn to_public_key(&self) -> PublicKey {
        self.public_key().clone()
    }

    /// Signs a digest with [`Pkcs1v15Sign`]. [`Pss`] needs [`sign_with_rng`](Self::sign_with_rng).
    pub fn sign(&self, scheme: impl SignatureScheme, digest: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(scheme.sign(self, digest, None)?.to_vec())
    }

    /// Signs a digest with [`Pkcs1v15Sign`] or [`Pss`], and blinds the computation.
    pub fn sign_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        scheme: impl SignatureScheme,
        digest: &[u8],
    ) -> Result<Vec<u8>, Error> {
        Ok(scheme.sign(self, digest, Some(&mut random::checked(rng)))?.to_vec())
    }

    /// Decrypts with [`Oaep`], or with `Pkcs1v15Encrypt`. The message is not wiped on drop.
    pub fn decrypt(&self, padding: impl PaddingScheme, ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
        self.decrypt_to_vec(padding, None, ciphertext)
    }

    /// Like [`decrypt`](Self::decrypt), with the computation blinded.
    pub fn decrypt_blinded<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        padding: impl PaddingScheme,
        ciphertext: &[u8],
    ) -> Result<Vec<u8>, Error> {
        self.decrypt_to_vec(padding, Some(&mut random::checked(rng)), ciphertext)
    }

    fn decrypt_to_vec(
        &self,
        padding: impl PaddingScheme,
        random: Option<&mut Random<'_>>,
        ciphertext: &[u8],
    ) -> Result<Vec<u8>, Error> {
        let mut message = alloc::vec![0; self.public_key().size()];
        let length = padding.decrypt(self, random, ciphertext, &mut message)?;
        message.truncate(length);
        Ok(message)
    }
}

/// These take the system's random source, and so blind.
#[cfg(feature = "getrandom")]
impl PrivateKey {
    /// Hashes a message, and signs it with PKCS#1 v1.5.
    pub fn pkcs1v15_sign<D: Digest + AssociatedOid>(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        self.sign_with_rng(&mut getrandom::SysRng, Pkcs1v15Sign::new::<D>(), &D::digest(message))
    }

    /// Hashes a message, and signs it with PSS.
    pub fn pss_sign<D: Digest>(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        self.sign_with_rng(&mut getrandom::SysRng, Pss::<D>::new(), &D::digest(message))
    }

    /// Decrypts with OAEP and the empty label.
    pub fn oaep_decrypt<D: Digest>(&self, ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
        self.decrypt_blinded(&mut getrandom::SysRng, Oaep::<D>::new(), ciphertext)
    }
}

impl PublicKey {
    /// Verifies the signature of a digest, with [`Pkcs1v15Sign`] or [`Pss`].
    pub fn verify(&self, scheme: impl SignatureScheme, digest: &[u8], signature: &[u8]) -> Result<(), Error> {
        scheme.verify(self, digest, &Signature::try_from(signature).map_err(|_| Error::Verification)?)
    }

    /// Hashes a message, and verifies its PKCS#1 v1.5 signature.
    pub fn pkcs1v15_verify<D: Digest + AssociatedOid>(&self, message: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.verify(Pkcs1v15Sign::new::<D>(), &D::digest(message), signature)
    }

    /// Hashes a message, and verifies its PSS signature.
    pub fn pss_verify<D: Digest>(&self, message: &[u8], signature: &[u8]) -> Result<(), Error> {
        self.verify(Pss::<D>::new(), &D::digest(message), signature)
    }

    /// Encrypts with [`Oaep`], or with `Pkcs1v15Encrypt`.
    pub fn encrypt<R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        padding: impl PaddingScheme,
        message: &[u8],
    ) -> Result<Vec<u8>, Error> {
        Ok(padding.encrypt(self, rng, message)?.to_vec())
    }

    /// Encrypts with OAEP, the empty label and the system's random source.
    #[cfg(feature = "getrandom")]
    pub fn oaep_encrypt<D: Digest>(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        self.encrypt(&mut getrandom::SysRng, Oaep::<D>::new(), message)
    }
}

impl From<&PrivateKey> for PublicKey {
    #[inline]
    fn from(key: &PrivateKey) -> Self {
        key.to_public_key()
    }
}

impl From<PrivateKey> for PublicKey {
    #[inline]
    fn from(key: PrivateKey) -> Self {
        key.to_public_key()
    }
}

/// The public numbers of either half of a key.
pub trait PublicKeyParts {
    /// The length of the modulus in bytes.
    fn size(&self) -> usize {
        self.n_bytes().len()
    }

    /// The modulus, big-endian.
    fn n_bytes(&self) -> Box<[u8]>;

    /// The public exponent, big-endian and without leading zeros.
    fn e_bytes(&self) -> Box<[u8]>;
}

impl PublicKeyParts for PublicKey {
    #[inline]
    fn n_bytes(&self) -> Box<[u8]> {
        self.modulus().collect()
    }

    #[inline]
    fn e_bytes(&self) -> Box<[u8]> {
        self.exponent().to_be_bytes()[self.exponent().leading_zeros() as usize / 8..].into()
    }
}

impl PublicKeyParts for PrivateKey {
    #[inline]
    fn n_bytes(&self) -> Box<[u8]> {
        self.public_key().n_bytes()
    }

    #[inline]
    fn e_bytes(&self) -> Box<[u8]> {
        self.public_key().e_bytes()
    }
}
