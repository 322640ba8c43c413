//! Why an input was refused.

use core::fmt;

/// Why an input was refused, or a signature did not verify.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Error {
    /// An encoding or a list has the wrong length.
    WrongLength {
        /// The length that would fit.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// The input of Ethereum's pairing check is not a whole number of pairs.
    PartialPair,
    /// The flag bits are not those of the encoding asked for.
    InvalidFlags,
    /// An integer is not below its modulus, or the identity has stray bits.
    NotCanonical,
    /// The coordinates do not satisfy the curve's equation.
    NotOnCurve,
    /// The value is outside the subgroup of prime order.
    NotInSubgroup,
    /// The domain tag for hashing is empty.
    EmptyDomainTag,
    /// A secret key is zero, or a public key or a sum of keys is the identity.
    ZeroKey,
    /// A seed is shorter than 32 bytes.
    ShortSeed,
    /// The random source failed or is stuck.
    RandomSource,
    /// There is nothing to aggregate or to verify.
    EmptyList,
    /// The signature or the proof of possession does not verify.
    InvalidSignature,
    /// A run-time curve's p is not a prime of at most 640 bits that is 3 mod 4.
    InvalidModulus,
    /// A run-time curve's n is not a prime of 128 to 640 bits.
    InvalidOrder,
    /// 4a³ + 27b² is zero.
    SingularCurve,
    /// The operands belong to different run-time curves.
    DifferentCurves,
    /// An aggregate of the basic scheme has the same message twice.
    RepeatedMessage,
}

impl Error {
    pub(super) fn check_length(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::WrongLength { expected, found }) }
    }
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::WrongLength { expected, found } => return write!(f, "the length is {found}, but must be {expected}"),
            Self::PartialPair => "the input of the pairing check must be a multiple of 192 bytes",
            Self::InvalidFlags => {
                "the flag bits do not fit this encoding; check the curve, and whether it is compressed"
            }
            Self::NotCanonical => {
                "the encoding is not canonical: an integer is too large, or the identity has stray bits"
            }
            Self::NotOnCurve => "the point is not on the curve; check the curve, and the order of the coordinates",
            Self::NotInSubgroup => "the value is outside the subgroup of prime order",
            Self::EmptyDomainTag => "the domain tag is empty; give each protocol a tag of its own",
            Self::ZeroKey => "the key, or the sum of the keys, is zero",
            Self::ShortSeed => "the seed must have at least 32 bytes",
            Self::RandomSource => "the random source failed or is stuck",
            Self::EmptyList => "the list is empty",
            Self::InvalidSignature => "the signature does not verify",
            Self::InvalidModulus => "p must be a prime of at most 640 bits that is 3 mod 4",
            Self::InvalidOrder => "n must be a prime of 128 to 640 bits",
            Self::SingularCurve => "the curve is singular: 4a^3 + 27b^2 is zero",
            Self::DifferentCurves => "the points belong to different curves",
            Self::RepeatedMessage => "the messages of an aggregate in the basic scheme must all differ",
        })
    }
}

impl core::error::Error for Error {}
