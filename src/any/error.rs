//! Why a key or an operation was refused.

use super::scheme::Scheme;
use crate::encoding::{self, Algorithm};
use core::fmt;

/// Why a key or an operation was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The file holds no usable key.
    File(encoding::Error),
    /// The RSA key is invalid, or the operation failed.
    #[cfg(feature = "rsa")]
    Rsa(crate::rsa::Error),
    /// The elliptic-curve key is invalid, or the operation failed.
    #[cfg(feature = "ecdsa")]
    Curve(crate::curve::Error),
    /// The X25519 or Ed25519 key is invalid, or the operation failed.
    #[cfg(feature = "curve25519")]
    Curve25519(crate::curve::edwards::Error),
    /// This crate lacks the algorithm, or its feature is off.
    Unsupported(Algorithm),
    /// The curve is too weak for any constructor but a legacy one.
    WeakCurve(Algorithm),
    /// A key for this algorithm cannot make or check signatures of that scheme.
    WrongScheme(Algorithm, Scheme),
    /// A key for the first algorithm cannot agree on a secret with one for the second.
    NoAgreement(Algorithm, Algorithm),
    /// The digest is not as long as the scheme's hash makes it, or the scheme signs no digest.
    DigestLength,
    /// The signature is not this key's signature of this message.
    InvalidSignature,
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(cause) => cause.fmt(f),
            #[cfg(feature = "rsa")]
            Self::Rsa(cause) => cause.fmt(f),
            #[cfg(feature = "ecdsa")]
            Self::Curve(cause) => cause.fmt(f),
            #[cfg(feature = "curve25519")]
            Self::Curve25519(cause) => cause.fmt(f),
            Self::Unsupported(found) => {
                write!(f, "the key is for {found}, which is not implemented, or whose feature is off")
            }
            Self::WeakCurve(found) => write!(f, "the key is for {found}, which is weak and needs a legacy constructor"),
            Self::WrongScheme(found, scheme) => write!(f, "the key is for {found}, which cannot be used with {scheme}"),
            Self::NoAgreement(ours, theirs) if ours == theirs => {
                write!(f, "the key is for {ours}, which has no key agreement")
            }
            Self::NoAgreement(ours, theirs) => write!(f, "the key is for {theirs}, and the private key is for {ours}"),
            Self::DigestLength => {
                f.write_str("the digest has the wrong length for the scheme's hash, or the scheme is Ed25519")
            }
            Self::InvalidSignature => f.write_str("the signature does not match the key and the message"),
        }
    }
}

impl core::error::Error for Error {}

impl From<encoding::Error> for Error {
    #[inline]
    fn from(cause: encoding::Error) -> Self {
        if let encoding::Error::WrongAlgorithm { found } = cause { Self::Unsupported(found) } else { Self::File(cause) }
    }
}

#[cfg(feature = "rsa")]
impl From<crate::rsa::Error> for Error {
    #[inline]
    fn from(cause: crate::rsa::Error) -> Self {
        match cause {
            crate::rsa::Error::File(cause) => cause.into(),
            crate::rsa::Error::Verification => Self::InvalidSignature,
            cause => Self::Rsa(cause),
        }
    }
}

#[cfg(feature = "ecdsa")]
impl From<crate::curve::Error> for Error {
    #[inline]
    fn from(cause: crate::curve::Error) -> Self {
        if let crate::curve::Error::File(cause) = cause { cause.into() } else { Self::Curve(cause) }
    }
}

#[cfg(feature = "curve25519")]
impl From<crate::curve::edwards::Error> for Error {
    #[inline]
    fn from(cause: crate::curve::edwards::Error) -> Self {
        if let crate::curve::edwards::Error::File(cause) = cause { cause.into() } else { Self::Curve25519(cause) }
    }
}
