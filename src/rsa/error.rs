//! Why an RSA operation failed.

use crate::encoding;
use core::fmt;

/// Why a key or an operation was refused.
///
/// The `signature` traits return their own opaque error. With the `alloc` feature, this is its source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The file holds no usable RSA key.
    File(encoding::Error),
    /// The modulus has fewer than 2048 bits, or fewer than 512 for a legacy constructor.
    ModulusTooSmall,
    /// The modulus has more than 8192 bits.
    ModulusTooLarge,
    /// The modulus is even.
    EvenModulus,
    /// The public exponent is even, below 3, or longer than 64 bits.
    PublicExponent,
    /// The primes are not two coprime factors, each above one, whose product is the modulus.
    Primes,
    /// The private exponent is not an inverse of the public one of at most 8192 bits.
    PrivateExponent,
    /// The stored `dP`, `dQ` or `qInv` does not follow from the rest of the key.
    CrtValue,
    /// A signature, digest or raw block has the wrong length.
    Length,
    /// A raw block is not below the modulus.
    OutOfRange,
    /// The digest and the salt do not fit the modulus.
    DigestTooLarge,
    /// The message is too long to encrypt with this key.
    MessageTooLong,
    /// The signature is not valid.
    Verification,
    /// The ciphertext is not valid. To deny an attacker an oracle, every cause gives this one error.
    Decryption,
    /// A private operation gave a wrong result, which was withheld.
    Fault,
    /// The random source failed, or is stuck.
    RandomSource,
    /// The progress hook stopped key generation.
    Cancelled,
    /// The key's file restricts it to PSS, or to another hash or a longer salt.
    RestrictedToPss,
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::File(cause) => return cause.fmt(f),
            Self::ModulusTooSmall => {
                "the RSA modulus is too small; it needs 2048 bits, or 512 for a legacy constructor"
            }
            Self::ModulusTooLarge => "the RSA modulus is too large; it may have at most 8192 bits",
            Self::EvenModulus => "the RSA key is invalid: its modulus is even",
            Self::PublicExponent => "the RSA public exponent must be odd, at least 3, and at most 64 bits long",
            Self::Primes => "the RSA key is inconsistent: its modulus is not the product of its two different primes",
            Self::PrivateExponent => {
                "the RSA key is inconsistent: its private exponent does not match the public one, or has over 8192 bits"
            }
            Self::CrtValue => "the RSA key is inconsistent: dP, dQ or qInv does not match the primes",
            Self::Length => "the input has the wrong length for this key or hash",
            Self::OutOfRange => "the input is not below the modulus",
            Self::DigestTooLarge => {
                "the digest and salt do not fit the key; use a larger key or a shorter hash or salt"
            }
            Self::MessageTooLong => "the message is too long for the key; encrypt a symmetric key instead",
            Self::Verification => "the signature is not valid",
            Self::Decryption => "decryption failed",
            Self::Fault => "the result was wrong and is withheld; the hardware is faulty or a factor is not prime",
            Self::RandomSource => "the random source failed or is stuck",
            Self::Cancelled => "key generation was cancelled",
            Self::RestrictedToPss => {
                "the key may be used only for PSS signatures, with any hash and salt that its file names"
            }
        })
    }
}

impl core::error::Error for Error {}

impl From<encoding::Error> for Error {
    fn from(cause: encoding::Error) -> Self {
        match cause {
            encoding::Error::KeyTooLarge => Self::ModulusTooLarge,
            cause => Self::File(cause),
        }
    }
}

impl From<Error> for signature::Error {
    #[cfg(feature = "alloc")]
    #[inline]
    fn from(cause: Error) -> Self {
        Self::from_source(cause)
    }

    #[cfg(not(feature = "alloc"))]
    fn from(_: Error) -> Self {
        Self::new()
    }
}

/// Fails with `error` unless the condition holds.
pub(super) fn require(condition: bool, error: Error) -> Result<(), Error> {
    if condition { Ok(()) } else { Err(error) }
}
