//! Why a curve, a point, a key or a signature was refused.

use crate::field::ModulusError;
use core::fmt;

/// Why a curve, a point, a key or a signature was refused.
///
/// The traits of `elliptic-curve` and `signature` have error types of their own, which the declared curves return.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Error {
    /// The curve's p is not a prime of at most 640 bits.
    Modulus(ModulusError),
    /// The curve's p has fewer than 128 bits.
    CurveTooSmall,
    /// A coefficient or a coordinate is not below p.
    NotReduced,
    /// 4a^3 + 27b^2 is zero.
    SingularCurve,
    /// The curve's n is not prime, or is not its number of points.
    WrongOrder,
    /// The curve has exactly p points, which makes its logarithms easy.
    AnomalousCurve,
    /// The bytes have the wrong tag or length for a SEC1 point of this curve.
    PointEncoding,
    /// The point is not on the curve.
    NotOnCurve,
    /// A public key is the point at infinity.
    Identity,
    /// The operands belong to different curves.
    DifferentCurves,
    /// A secret key is zero, or is not below the order.
    ScalarOutOfRange,
    /// The public key stored with a secret key is not that key's.
    KeyMismatch,
    /// The bytes are neither r and s at their fixed width, nor strict DER, whichever was asked for.
    SignatureEncoding,
    /// r or s is zero, or is not below the order.
    SignatureOutOfRange,
    /// The signature is not this key's signature of this message.
    InvalidSignature,
    /// The digest is empty.
    EmptyDigest,
    /// The random source failed, or is stuck.
    RandomSource,
    /// The key file could not be read.
    #[cfg(feature = "encoding")]
    File(crate::encoding::Error),
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Modulus(error) => return error.fmt(formatter),
            Self::CurveTooSmall => "the curve's p must have at least 128 bits",
            Self::NotReduced => "a coefficient or a coordinate is not below p",
            Self::SingularCurve => "the curve is singular: 4a^3 + 27b^2 is zero",
            Self::WrongOrder => {
                "n must be prime, and be the number of points; curves with a cofactor are not supported"
            }
            Self::AnomalousCurve => "the curve has exactly p points, and is insecure",
            Self::PointEncoding => "the bytes have the wrong tag or length for a SEC1 point of this curve",
            Self::NotOnCurve => "the point is not on the curve",
            Self::Identity => "the public key is the point at infinity",
            Self::DifferentCurves => "the operands belong to different curves",
            Self::ScalarOutOfRange => "the secret key must be from 1 to n - 1",
            Self::KeyMismatch => "the stored public key does not belong to the secret key",
            Self::SignatureEncoding => "the signature has the wrong length, or is not strict DER",
            Self::SignatureOutOfRange => "the signature's r and s must be from 1 to n - 1",
            Self::InvalidSignature => "the signature does not match the key and the message",
            Self::EmptyDigest => "the digest is empty; hash the message first",
            Self::RandomSource => "the random source failed, or is stuck",
            #[cfg(feature = "encoding")]
            Self::File(error) => return error.fmt(formatter),
        })
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "encoding")]
impl From<crate::encoding::Error> for Error {
    fn from(error: crate::encoding::Error) -> Self {
        Self::File(error)
    }
}
