//! Schemes, hashes and signatures as values.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::fmt;
use der::asn1::ObjectIdentifier;
use der::oid::AssociatedOid;
use digest::Digest;

/// A hash for signatures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hash {
    /// SHA-224.
    Sha224,
    /// SHA-256.
    Sha256,
    /// SHA-384.
    Sha384,
    /// SHA-512.
    Sha512,
}

/// Evaluates `$work` with `$type` naming the hash.
macro_rules! with_hash {
    ($hash:expr, |$type:ident| $work:expr) => {
        with_hash!(@each $hash, $type, $work, Sha224 Sha256 Sha384 Sha512)
    };
    (@each $hash:expr, $type:ident, $work:expr, $($name:ident)*) => {
        match $hash {
            $(Hash::$name => {
                type $type = sha2::$name;
                $work
            })*
        }
    };
}
#[cfg(feature = "rsa")]
pub(super) use with_hash;

impl Hash {
    #[inline]
    pub(super) fn digest(self, message: &[u8]) -> Vec<u8> {
        with_hash!(self, |D| D::digest(message).to_vec())
    }

    #[inline]
    pub(super) fn length(self) -> usize {
        with_hash!(self, |D| D::output_size())
    }

    #[inline]
    pub(super) fn oid(self) -> ObjectIdentifier {
        with_hash!(self, |D| D::OID)
    }
}

/// A way to sign, with its hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scheme {
    /// RSA with PKCS#1 v1.5.
    Pkcs1v15(Hash),
    /// RSA with PSS. The salt is as long as the digest, or as the key's file says. Verification takes any that it allows.
    Pss(Hash),
    /// ECDSA in DER, as in X.509, TLS and OpenSSL. Verification takes either s, on secp256k1 too.
    Ecdsa(Hash),
    /// ECDSA as r and then s at a fixed width, as in JSON Web Signatures.
    EcdsaFixed(Hash),
    /// Ed25519, which signs the whole message and no digest. Verification is `verify_strict`.
    Ed25519,
}

impl Scheme {
    /// The hash whose digest is signed, unless the message itself is.
    #[inline]
    pub fn hash(self) -> Option<Hash> {
        match self {
            Self::Pkcs1v15(hash) | Self::Pss(hash) | Self::Ecdsa(hash) | Self::EcdsaFixed(hash) => Some(hash),
            Self::Ed25519 => None,
        }
    }

    /// What is signed of a message.
    #[inline]
    pub(super) fn input(self, message: &[u8]) -> Cow<'_, [u8]> {
        self.hash().map_or(message.into(), |hash| hash.digest(message).into())
    }

    #[inline]
    pub(super) fn takes_digest(self, digest: &[u8]) -> bool {
        self.hash().is_some_and(|hash| hash.length() == digest.len())
    }
}

impl fmt::Display for Scheme {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, hash) = match self {
            Self::Pkcs1v15(hash) => ("PKCS#1 v1.5", hash),
            Self::Pss(hash) => ("PSS", hash),
            Self::Ecdsa(hash) | Self::EcdsaFixed(hash) => ("ECDSA", hash),
            Self::Ed25519 => return f.write_str("Ed25519 signatures"),
        };
        write!(f, "{name} and SHA-{}", 8 * hash.length())
    }
}

/// The bytes of a signature.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature(pub(super) Vec<u8>);

impl core::ops::Deref for Signature {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl AsRef<[u8]> for Signature {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl From<Signature> for Vec<u8> {
    #[inline]
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl spki::SignatureBitStringEncoding for Signature {
    #[inline]
    fn to_bitstring(&self) -> der::Result<der::asn1::BitString> {
        der::asn1::BitString::from_bytes(self)
    }
}
