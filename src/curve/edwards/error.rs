//! Why a key or a signature was refused.

use crate::encoding;
use core::fmt;

/// Why an X25519 or Ed25519 key, or a signature, was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The file holds no usable key.
    File(encoding::Error),
    /// A key is not 32 bytes long.
    KeyLength,
    /// No point of the curve has this encoding.
    NotOnCurve,
    /// The point has a small order, so the signature or the shared secret would not depend on a secret key.
    SmallOrder,
    /// The public key that is stored with a secret key is another key's.
    KeyMismatch,
    /// A context is over 255 bytes long, or is empty for Ed25519ctx.
    ContextLength,
    /// The lists of a batch differ in length.
    BatchLengths,
    /// The signature's s is not below the group's order.
    ScalarOutOfRange,
    /// The signature is not this key's signature of this message.
    InvalidSignature,
    /// The random source failed or is stuck.
    RandomSource,
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::File(cause) => return cause.fmt(f),
            Self::KeyLength => "the key must be 32 bytes long",
            Self::NotOnCurve => "the bytes are no point of Ed25519; check that they are not an X25519 key",
            Self::SmallOrder => "the point has a small order, which no honest party's has",
            Self::KeyMismatch => "the stored public key does not belong to the secret key",
            Self::ContextLength => "a context must have at most 255 bytes, and for Ed25519ctx at least one",
            Self::BatchLengths => "the batch needs as many messages as signatures and keys",
            Self::ScalarOutOfRange => "the signature's s is not below the group's order",
            Self::InvalidSignature => "the signature does not match the key and the message",
            Self::RandomSource => "the random source failed or is stuck",
        })
    }
}

impl core::error::Error for Error {}

impl From<encoding::Error> for Error {
    fn from(cause: encoding::Error) -> Self {
        Self::File(cause)
    }
}

#[cfg(feature = "ed25519")]
impl From<Error> for signature::Error {
    #[inline]
    fn from(_cause: Error) -> Self {
        core::cfg_select! {
            feature = "alloc" => { Self::from_source(_cause) }
            _ => { Self::new() }
        }
    }
}
