//! Why an input was refused.

use core::fmt;

/// Why a FourQ point, key or signature was refused.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input does not have the length of its format.
    Length {
        /// The number of bytes that were given.
        found: usize,
    },
    /// A coordinate is not below p, or the sign bit is set although x is zero.
    NonCanonical,
    /// No point of the curve has these coordinates.
    NotOnCurve,
    /// The public key is the neutral point, or another of the 392 points of small order.
    SmallOrder,
    /// The point lies outside the subgroup of prime order.
    NotInSubgroup,
    /// The second half of the signature is not below the order of the subgroup.
    ScalarOutOfRange,
    /// The secret key is a multiple of the subgroup's order, such as zero.
    ZeroSecret,
    /// The signature was not made over this message with this key.
    BadSignature,
    /// The random source failed, or repeated itself.
    RandomSource,
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Length { found } => {
                return write!(
                    formatter,
                    "the input has {found} bytes; a FourQ key has 32, and a signature or an uncompressed point 64"
                );
            }
            Self::NonCanonical => {
                "the point's encoding is not canonical: a coordinate is unreduced, or x is minus zero"
            }
            Self::NotOnCurve => "the point is not on FourQ",
            Self::SmallOrder => "the public key is a point of small order, which no secret key gives",
            Self::NotInSubgroup => "the point is outside FourQ's subgroup of prime order",
            Self::ScalarOutOfRange => "the signature's scalar is not below the group order",
            Self::ZeroSecret => "the secret key is a multiple of the group order; generate another",
            Self::BadSignature => "the signature does not match this message and key",
            Self::RandomSource => "the random source failed or is stuck",
        })
    }
}

impl core::error::Error for Error {}

/// With the feature `alloc`, the cause stays available as the error's source.
impl From<Error> for signature::Error {
    fn from(_error: Error) -> Self {
        core::cfg_select! {
            feature = "alloc" => { Self::from_source(_error) }
            _ => { Self::new() }
        }
    }
}
