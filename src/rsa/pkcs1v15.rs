//! PKCS#1 v1.5 signatures (RFC 8017, 8.2), over any hash that has an object identifier.
//!
//! They are deterministic. Signing with a random source gives the same bytes, and blinds the computation.
//!
//! ```
//! use twinlane::encoding::FromKeyFile;
//! use twinlane::rsa::pkcs1v15::{SigningKey, VerifyingKey};
//! use twinlane::rsa::signature::{RandomizedSigner, Verifier};
//! use twinlane::rsa::{PrivateKey, PublicKey, Signature, sha2::Sha384};
//!
//! # let file = include_bytes!("../../benches/keys/rsa2048.pem");
//! let signer = SigningKey::<Sha384>::new(PrivateKey::from_key_file(file)?);
//! let sent = signer.try_sign_with_rng(&mut getrandom::SysRng, b"message")?;
//!
//! let received = Signature::try_from(sent.as_ref())?;
//! VerifyingKey::<Sha384>::new(PublicKey::from_key_file(file)?).verify(b"message", &received)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::error::require;
use super::random::Random;
use super::signer::{hash_fed_by, require_whole_hash, signature_traits, verify_block};
use super::{Error, PrivateKey, PublicKey};
use core::borrow::Borrow;
use core::marker::PhantomData;
use der::Encode;
use der::oid::{AssociatedOid, ObjectIdentifier};
use digest::Digest;
use signature::hazmat::PrehashSigner;

pub use super::Signature;

/// Signs with the hash `D`. It owns its key, unless [`with_key`](SigningKey::with_key) gave it another holder `K`.
pub struct SigningKey<D, K = PrivateKey> {
    key: K,
    option: Prefix,
    hash: PhantomData<fn() -> D>,
}

/// Verifies signatures made with the hash `D`.
pub struct VerifyingKey<D, K = PublicKey> {
    key: K,
    option: Prefix,
    hash: PhantomData<fn() -> D>,
}

#[derive(Clone, Copy, PartialEq)]
enum Prefix {
    DigestInfo,
    None,
}

impl Prefix {
    /// The identifier to put before `hash`, which must then be whole.
    fn algorithm<D: Digest + AssociatedOid>(self, hash: &[u8]) -> Result<Option<ObjectIdentifier>, Error> {
        if self == Self::None { Ok(None) } else { require_whole_hash::<D>(hash).map(|()| Some(D::OID)) }
    }
}

impl<D> SigningKey<D> {
    /// Borrows or shares a key: `K` may be `&PrivateKey` or `Arc<PrivateKey>`.
    pub fn with_key<K: Borrow<PrivateKey>>(key: K) -> SigningKey<D, K> {
        SigningKey { key, option: Prefix::DigestInfo, hash: PhantomData }
    }

    /// Signs the bare digest, with no identifier of its hash, as TLS did before version 1.2.
    pub fn new_unprefixed(key: PrivateKey) -> Self {
        Self { key, option: Prefix::None, hash: PhantomData }
    }
}

impl<D> VerifyingKey<D> {
    /// Borrows or shares a key: `K` may be `&PublicKey` or `Arc<PublicKey>`.
    pub fn with_key<K: Borrow<PublicKey>>(key: K) -> VerifyingKey<D, K> {
        VerifyingKey { key, option: Prefix::DigestInfo, hash: PhantomData }
    }

    /// For the signatures of [`SigningKey::new_unprefixed`].
    pub fn new_unprefixed(key: PublicKey) -> Self {
        Self { key, option: Prefix::None, hash: PhantomData }
    }
}

impl<D: Digest + AssociatedOid, K: Borrow<PrivateKey>> SigningKey<D, K> {
    fn sign_hash(&self, hash: &[u8], random: Option<&mut Random<'_>>) -> Result<Signature, Error> {
        sign(self.as_ref(), self.option.algorithm::<D>(hash)?, hash, random)
    }
}

impl<D: Digest + AssociatedOid, K: Borrow<PublicKey>> VerifyingKey<D, K> {
    fn verify_hash(&self, hash: &[u8], signature: &Signature) -> Result<(), Error> {
        verify(self.as_ref(), self.option.algorithm::<D>(hash)?, hash, signature)
    }
}

#[inline]
pub(super) fn sign(
    key: &PrivateKey,
    algorithm: Option<ObjectIdentifier>,
    hash: &[u8],
    random: Option<&mut Random<'_>>,
) -> Result<Signature, Error> {
    key.public_key().require_unrestricted()?;
    let mut block = Signature::zeros(key.public_key().size());
    pad(block.bytes_mut(), algorithm, hash)?;
    key.secrets.apply(block.bytes_mut(), random)?;
    Ok(block)
}

/// Compares with the one valid block, so nothing that an attacker wrote is parsed.
#[inline]
pub(super) fn verify(
    key: &PublicKey,
    algorithm: Option<ObjectIdentifier>,
    hash: &[u8],
    signature: &Signature,
) -> Result<(), Error> {
    key.require_unrestricted()?;
    let mut expected = Signature::zeros(key.size());
    pad(expected.bytes_mut(), algorithm, hash)?;
    verify_block(key, signature, |block| block == expected.as_ref())
}

/// Writes `00 01 FF..FF 00`, with at least eight bytes of `FF`, and then the `DigestInfo` or else the bare hash.
fn pad(block: &mut [u8], algorithm: Option<ObjectIdentifier>, hash: &[u8]) -> Result<(), Error> {
    const MIN_PADDING: usize = 11;
    let room = &mut block[MIN_PADDING..];
    require(hash.len() <= room.len(), Error::DigestTooLarge)?;
    room[..hash.len()].copy_from_slice(hash);
    let length = algorithm.map_or(Ok(hash.len()), |algorithm| write_digest_info(room, &algorithm, hash));
    let length = length.map_err(|_| Error::DigestTooLarge)?;
    let start = block.len() - length;
    block.copy_within(MIN_PADDING..MIN_PADDING + length, start);
    block[..2].copy_from_slice(&[0, 1]);
    block[2..start - 1].fill(0xff);
    block[start - 1] = 0;
    Ok(())
}

/// Returns how many bytes it wrote.
fn write_digest_info(out: &mut [u8], algorithm: &ObjectIdentifier, hash: &[u8]) -> der::Result<usize> {
    let algorithm = spki::AlgorithmIdentifierRef { oid: *algorithm, parameters: Some(der::AnyRef::NULL) };
    let hash = der::asn1::OctetStringRef::new(hash)?;
    let mut writer = der::SliceWriter::new(out);
    writer.sequence((algorithm.encoded_len()? + hash.encoded_len()?)?, |fields| {
        fields.encode(&algorithm)?;
        fields.encode(&hash)
    })?;
    Ok(writer.finish()?.len())
}

signature_traits!(AssociatedOid);

impl<D: Digest + AssociatedOid, K: Borrow<PrivateKey>> PrehashSigner<Signature> for SigningKey<D, K> {
    fn sign_prehash(&self, prehash: &[u8]) -> signature::Result<Signature> {
        Ok(self.sign_hash(prehash, None)?)
    }
}

impl<D: Digest + AssociatedOid, K: Borrow<PrivateKey>> signature::Signer<Signature> for SigningKey<D, K> {
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        self.sign_prehash(&D::digest(message))
    }
}

impl<D, K> signature::DigestSigner<D, Signature> for SigningKey<D, K>
where
    D: Digest + digest::Update + AssociatedOid,
    K: Borrow<PrivateKey>,
{
    fn try_sign_digest<F: Fn(&mut D) -> signature::Result<()>>(&self, feed: F) -> signature::Result<Signature> {
        self.sign_prehash(&hash_fed_by(feed)?)
    }
}

impl<D, K: Borrow<PrivateKey>> signature::Keypair for SigningKey<D, K> {
    type VerifyingKey = VerifyingKey<D>;

    fn verifying_key(&self) -> VerifyingKey<D> {
        VerifyingKey { key: self.as_ref().public_key().clone(), option: self.option, hash: PhantomData }
    }
}

/// The identifier of this scheme with a hash (RFC 8017, A.2.4). It panics for a hash that has none.
#[inline]
pub(crate) const fn identifier(hash: ObjectIdentifier) -> spki::AlgorithmIdentifierRef<'static> {
    // The bytes are those of 1.3.14.3.2.26, SHA-1, and of NIST's hashes under 2.16.840.1.101.3.4.2.
    let oid = match hash.as_bytes() {
        [0x2b, 14, 3, 2, 26] => "1.2.840.113549.1.1.5",
        [0x60, 0x86, 0x48, 1, 101, 3, 4, 2, last @ 1..=10] => [
            "1.2.840.113549.1.1.11",
            "1.2.840.113549.1.1.12",
            "1.2.840.113549.1.1.13",
            "1.2.840.113549.1.1.14",
            "1.2.840.113549.1.1.15",
            "1.2.840.113549.1.1.16",
            "2.16.840.1.101.3.4.3.13",
            "2.16.840.1.101.3.4.3.14",
            "2.16.840.1.101.3.4.3.15",
            "2.16.840.1.101.3.4.3.16",
        ][*last as usize - 1],
        _ => panic!("only SHA-1, SHA-2 and SHA-3 have an identifier for RSA signatures"),
    };
    spki::AlgorithmIdentifierRef { oid: ObjectIdentifier::new_unwrap(oid), parameters: Some(der::AnyRef::NULL) }
}

impl<D: AssociatedOid, K> spki::SignatureAlgorithmIdentifier for SigningKey<D, K> {
    type Params = der::AnyRef<'static>;

    const SIGNATURE_ALGORITHM_IDENTIFIER: spki::AlgorithmIdentifierRef<'static> = identifier(D::OID);
}

impl<D: AssociatedOid, K> spki::SignatureAlgorithmIdentifier for VerifyingKey<D, K> {
    type Params = der::AnyRef<'static>;

    const SIGNATURE_ALGORITHM_IDENTIFIER: spki::AlgorithmIdentifierRef<'static> = identifier(D::OID);
}
