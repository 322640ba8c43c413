//! Schemes, hashes and signatures as values.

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
}

impl Scheme {
    /// The hash of the message.
    #[inline]
    pub fn hash(self) -> Hash {
        let (Self::Pkcs1v15(hash) | Self::Pss(hash) | Self::Ecdsa(hash) | Self::EcdsaFixed(hash)) = self;
        hash
    }
}

impl fmt::Display for Scheme {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Pkcs1v15(_) => "PKCS#1 v1.5",
            Self::Pss(_) => "PSS",
            Self::Ecdsa(_) | Self::EcdsaFixed(_) => "ECDSA",
        };
        write!(f, "{name} and SHA-{}", 8 * self.hash().length())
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
