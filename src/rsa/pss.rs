//! PSS signatures (RFC 8017, 8.1), with one hash for both the message and MGF1.
//!
//! By default a signer uses a salt as long as the digest, or as its RSA-PSS key file says, and a verifier accepts any length
//! that the key allows. Signing needs a random source, and always blinds.
//!
//! ```
//! use twinlane::encoding::FromKeyFile;
//! use twinlane::rsa::pss::{SaltLength, SigningKey, VerifyingKey};
//! use twinlane::rsa::signature::{RandomizedSigner, Verifier};
//! use twinlane::rsa::{PrivateKey, PublicKey, sha2::Sha256};
//!
//! # let file = include_bytes!("../../benches/keys/rsa2048.pem");
//! let signer = SigningKey::<Sha256>::new(PrivateKey::from_key_file(file)?);
//! let signature = signer.try_sign_with_rng(&mut getrandom::SysRng, b"message")?;
//!
//! let verifier = VerifyingKey::<Sha256>::new(PublicKey::from_key_file(file)?);
//! verifier.verify(b"message", &signature)?;
//! assert!(verifier.with_salt_length(SaltLength::Bytes(20)).verify(b"message", &signature).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::error::require;
use super::mgf1::apply_mask;
use super::random::Random;
use super::signer::{require_whole_hash, signature_traits, verify_block};
use super::{Error, PrivateKey, PublicKey};
use crate::encoding::usage::{HASHES, Usage};
use core::borrow::Borrow;
use core::marker::PhantomData;
use digest::{Digest, Output};

pub use super::Signature;

const TRAILER: u8 = 0xbc;

/// How long the salt is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaltLength {
    /// As long as the digest, which TLS 1.3 and JSON Web Signatures require.
    Digest,
    /// As long as the key allows.
    Largest,
    /// Exactly this many bytes.
    Bytes(usize),
}

/// Signs with the hash `D`. It owns its key, unless [`with_key`](SigningKey::with_key) gave it another holder `K`.
pub struct SigningKey<D, K = PrivateKey> {
    key: K,
    option: SaltLength,
    hash: PhantomData<fn() -> D>,
}

/// The `rsa` crate's name for a signer that blinds, as every one here does.
pub type BlindedSigningKey<D> = SigningKey<D>;

/// Verifies signatures made with the hash `D`. Unless told, it finds the length of the salt from each signature.
pub struct VerifyingKey<D, K = PublicKey> {
    key: K,
    option: Option<SaltLength>,
    hash: PhantomData<fn() -> D>,
}

impl<D> SigningKey<D> {
    /// Borrows or shares a key: `K` may be `&PrivateKey` or `Arc<PrivateKey>`.
    pub fn with_key<K: Borrow<PrivateKey>>(key: K) -> SigningKey<D, K> {
        let option = match key.borrow().public_key().usage {
            Usage::PssWith { salt_length, .. } => SaltLength::Bytes(salt_length.into()),
            _ => SaltLength::Digest,
        };
        SigningKey { key, option, hash: PhantomData }
    }

    /// Binds a key to this scheme, with this many bytes of salt.
    pub fn new_with_salt_len(key: PrivateKey, salt_length: usize) -> Self {
        Self::new(key).with_salt_length(SaltLength::Bytes(salt_length))
    }
}

impl<D, K> SigningKey<D, K> {
    /// Signs with another length of salt.
    #[must_use]
    pub fn with_salt_length(self, salt_length: SaltLength) -> Self {
        Self { option: salt_length, ..self }
    }
}

impl<D> VerifyingKey<D> {
    /// Borrows or shares a key: `K` may be `&PublicKey` or `Arc<PublicKey>`.
    pub fn with_key<K: Borrow<PublicKey>>(key: K) -> VerifyingKey<D, K> {
        VerifyingKey { key, option: None, hash: PhantomData }
    }

    /// Binds a key to this scheme, and accepts only this many bytes of salt.
    pub fn new_with_salt_len(key: PublicKey, salt_length: usize) -> Self {
        Self::new(key).with_salt_length(SaltLength::Bytes(salt_length))
    }
}

impl<D, K> VerifyingKey<D, K> {
    /// Accepts only this length of salt.
    #[must_use]
    pub fn with_salt_length(self, salt_length: SaltLength) -> Self {
        Self { option: Some(salt_length), ..self }
    }
}

/// The shortest salt that the key allows, if it allows this hash.
fn least_salt<D: Digest>(key: &PublicKey) -> Result<usize, Error> {
    let Usage::PssWith { hash, salt_length } = key.usage else { return Ok(0) };
    // `D` need have no identifier, so it is known by what it computes.
    require(D::digest([]).starts_with(&HASHES[usize::from(hash)].1), Error::RestrictedToPss)?;
    Ok(salt_length.into())
}

impl<D: Digest, K: Borrow<PrivateKey>> SigningKey<D, K> {
    fn salt_bytes(&self) -> Result<usize, Error> {
        let key = self.as_ref().public_key();
        let length = Layout::new(key, <D as Digest>::output_size())?.salt_length(self.option)?;
        require(length >= least_salt::<D>(key)?, Error::RestrictedToPss).map(|()| length)
    }

    pub(crate) fn sign_hash(&self, hash: &[u8], random: &mut Random<'_>) -> Result<Signature, Error> {
        require_whole_hash::<D>(hash)?;
        let (key, salt_length) = (&self.as_ref().secrets, self.salt_bytes()?);
        let (layout, mut block) = (Layout::new(&key.public, hash.len())?, Signature::zeros(key.public.size()));
        let [_, data, seal, trailer] = layout.split(block.bytes_mut());
        let (padding, salt) = data.split_at_mut(layout.data - salt_length);
        padding[padding.len() - 1] = 1;
        random(salt)?;
        seal.copy_from_slice(&salted::<D>(hash, salt));
        apply_mask::<D>(data, seal);
        data[0] &= layout.first_byte_mask;
        trailer[0] = TRAILER;
        key.apply(block.bytes_mut(), Some(random))?;
        Ok(block)
    }
}

impl<D: Digest, K: Borrow<PublicKey>> VerifyingKey<D, K> {
    pub(crate) fn verify_hash(&self, hash: &[u8], signature: &Signature) -> Result<(), Error> {
        require_whole_hash::<D>(hash)?;
        let (layout, least) = (Layout::new(self.as_ref(), hash.len())?, least_salt::<D>(self.as_ref())?);
        let required = self.option.map(|length| layout.salt_length(length)).transpose()?;
        verify_block(self.as_ref(), signature, |block| {
            let [excess, data, seal, trailer] = layout.split(block);
            if excess.iter().any(|&byte| byte != 0) || data[0] & !layout.first_byte_mask != 0 || trailer != [TRAILER] {
                return false;
            }
            apply_mask::<D>(data, seal);
            data[0] &= layout.first_byte_mask;
            let zeros = data.iter().take_while(|&&byte| byte == 0).count();
            let [1, salt @ ..] = &data[zeros..] else { return false };
            required.is_none_or(|length| length == salt.len())
                && salt.len() >= least
                && *seal == *salted::<D>(hash, salt)
        })
    }
}

fn salted<D: Digest>(hash: &[u8], salt: &[u8]) -> Output<D> {
    D::new_with_prefix([0; 8]).chain_update(hash).chain_update(salt).finalize()
}

/// The lengths of the parts of a block, which has one bit fewer than the modulus.
struct Layout {
    /// One byte when the modulus has `8k + 1` bits, else none.
    excess: usize,
    data: usize,
    hash: usize,
    first_byte_mask: u8,
}

impl Layout {
    fn new(key: &PublicKey, hash: usize) -> Result<Self, Error> {
        let bits = key.bits() - 1;
        let length = bits.div_ceil(8);
        require(length >= hash + 2, Error::DigestTooLarge)?;
        let first_byte_mask = 0xff >> (8 * length - bits);
        Ok(Self { excess: key.size() - length, data: length - hash - 1, hash, first_byte_mask })
    }

    fn salt_length(&self, wanted: SaltLength) -> Result<usize, Error> {
        let length = match wanted {
            SaltLength::Digest => self.hash,
            SaltLength::Largest => self.data - 1,
            SaltLength::Bytes(length) => length,
        };
        require(length < self.data, Error::DigestTooLarge).map(|()| length)
    }

    /// The excess byte, the masked data, the salted hash and the trailer.
    fn split<'a>(&self, block: &'a mut [u8]) -> [&'a mut [u8]; 4] {
        let (excess, rest) = block.split_at_mut(self.excess);
        let (data, rest) = rest.split_at_mut(self.data);
        let (seal, trailer) = rest.split_at_mut(self.hash);
        [excess, data, seal, trailer]
    }
}

signature_traits!();

impl<D, K: Borrow<PrivateKey>> signature::Keypair for SigningKey<D, K> {
    type VerifyingKey = VerifyingKey<D>;

    /// The verifier requires this signer's length of salt.
    fn verifying_key(&self) -> VerifyingKey<D> {
        VerifyingKey::new(self.as_ref().public_key().clone()).with_salt_length(self.option)
    }
}

/// With the system's random source.
#[cfg(feature = "getrandom")]
impl<D: Digest, K: Borrow<PrivateKey>> signature::Signer<Signature> for SigningKey<D, K> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        signature::RandomizedSigner::try_sign_with_rng(self, &mut getrandom::SysRng, message)
    }
}

#[cfg(feature = "alloc")]
impl<D: Digest + der::oid::AssociatedOid, K: Borrow<PrivateKey>> spki::DynSignatureAlgorithmIdentifier
    for SigningKey<D, K>
{
    /// It fails for a salt of over 255 bytes, and where signing would.
    fn signature_algorithm_identifier(&self) -> spki::Result<spki::AlgorithmIdentifierOwned> {
        let salt_length = self.salt_bytes().ok().and_then(|length| u8::try_from(length).ok());
        Ok(identifier(D::OID, salt_length.ok_or(spki::Error::KeyMalformed)?)?)
    }
}

/// The identifier of RSASSA-PSS with one hash for the message and the mask.
#[cfg(feature = "alloc")]
#[inline]
pub(super) fn identifier(
    hash: der::asn1::ObjectIdentifier,
    salt_length: u8,
) -> der::Result<spki::AlgorithmIdentifierOwned> {
    use crate::encoding::{RSA_PSS, usage::MGF1};

    let hash = spki::AlgorithmIdentifierRef { oid: hash, parameters: Some(der::AnyRef::NULL) };
    let mask_gen = spki::AlgorithmIdentifier { oid: MGF1, parameters: Some(hash) };
    let parameters = pkcs1::RsaPssParams { hash, mask_gen, salt_len: salt_length, trailer_field: Default::default() };
    Ok(spki::AlgorithmIdentifierOwned { oid: RSA_PSS, parameters: Some(der::Any::encode_from(&parameters)?) })
}
