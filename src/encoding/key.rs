//! A key without its wrapping, from whichever format. Its numbers are big-endian, and not yet validated.

use super::algorithm::Algorithm;
use super::error::Error;
use super::usage::Usage;
use der::asn1::ObjectIdentifier;

#[derive(Clone, Copy)]
pub(crate) enum Key<'a> {
    Rsa(RsaKey<'a>),
    Ec(EcKey<'a>),
    Raw(RawKey<'a>),
}

/// A key of RFC 8410, whose halves are plain bytes. It has at least one.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "curve25519"), allow(dead_code, reason = "only its algorithm is reported"))]
pub(crate) struct RawKey<'a> {
    pub algorithm: Algorithm,
    pub secret: Option<&'a [u8]>,
    pub public: Option<&'a [u8]>,
}

#[derive(Clone, Copy)]
pub(crate) struct RsaKey<'a> {
    pub modulus: &'a [u8],
    pub exponent: &'a [u8],
    /// d, p, q, dP, dQ and qInv. Those that the file lacks are zero.
    pub secrets: Option<[&'a [u8]; 6]>,
    pub usage: Usage,
}

#[derive(Clone, Copy)]
pub(crate) struct EcKey<'a> {
    /// SEC1 may leave it out.
    pub curve: Option<ObjectIdentifier>,
    /// Some writers strip its leading zeros, or give it one more.
    pub scalar: Option<&'a [u8]>,
    /// SEC1 points. PKCS#8 has room for a second, and a public key has only the first.
    pub points: [Option<&'a [u8]>; 2],
}

impl Key<'_> {
    pub(super) fn is_private(&self) -> bool {
        matches!(
            self,
            Self::Rsa(RsaKey { secrets: Some(_), .. })
                | Self::Ec(EcKey { scalar: Some(_), .. })
                | Self::Raw(RawKey { secret: Some(_), .. })
        )
    }

    pub(crate) fn algorithm(&self) -> Result<Algorithm, Error> {
        Ok(match self {
            Self::Rsa(key) => key.usage.algorithm(),
            Self::Raw(key) => key.algorithm,
            Self::Ec(key) => {
                Algorithm::from_oid(key.curve.ok_or(Error::UnnamedCurve)?).unwrap_or(Algorithm::OtherCurve)
            }
        })
    }

    /// The error for a caller that wanted another kind of key.
    pub(crate) fn wrong_algorithm(&self) -> Error {
        self.algorithm().map_or_else(|cause| cause, Error::from)
    }
}

/// Takes each key that a reader finds, or the reason why a part of the file gave none.
#[cfg(any(feature = "jwk", feature = "openssh", feature = "x509"))]
pub(super) type Offer<'a> = dyn FnMut(Result<Key<'_>, Error>) -> Result<(), Error> + 'a;
