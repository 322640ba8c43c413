//! Names for the kinds of key that a file may hold.

use core::fmt;
use der::asn1::ObjectIdentifier;

pub(super) const RSA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1");
pub(crate) const RSA_PSS: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.10");
pub(super) const ELLIPTIC_CURVE: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");

macro_rules! algorithms {
    ($($variant:ident $name:literal $($oid:literal)?,)*) => {
        /// The kind of key that a file holds. Being named here does not mean that this crate implements it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        // This makes `rsa::Error` one machine word, which OAEP needs to return its verdict without a branch.
        #[repr(usize)]
        pub enum Algorithm {
            $(#[doc = concat!("A key for ", $name, ".")] $variant,)*
        }

        const IDENTIFIERS: &[(ObjectIdentifier, Algorithm)] =
            &[$($((ObjectIdentifier::new_unwrap($oid), Algorithm::$variant),)?)*];

        impl fmt::Display for Algorithm {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$variant => $name,)* })
            }
        }
    };
}

algorithms! {
    Rsa "RSA",
    RsaPss "RSA restricted to PSS",
    P192 "the curve P-192" "1.2.840.10045.3.1.1",
    P224 "the curve P-224" "1.3.132.0.33",
    P256 "the curve P-256" "1.2.840.10045.3.1.7",
    P384 "the curve P-384" "1.3.132.0.34",
    P521 "the curve P-521" "1.3.132.0.35",
    Secp256k1 "the curve secp256k1" "1.3.132.0.10",
    OtherCurve "an unknown elliptic curve",
    X25519 "X25519" "1.3.101.110",
    X448 "X448" "1.3.101.111",
    Ed25519 "Ed25519" "1.3.101.112",
    Ed448 "Ed448" "1.3.101.113",
    Dsa "DSA" "1.2.840.10040.4.1",
    Other "an unknown algorithm",
}

impl Algorithm {
    pub(super) fn from_oid(oid: ObjectIdentifier) -> Option<Self> {
        IDENTIFIERS.iter().find(|(known, _)| *known == oid).map(|&(_, algorithm)| algorithm)
    }

    #[cfg(any(feature = "jwk", feature = "openssh", feature = "curve25519"))]
    pub(crate) fn oid(self) -> Option<ObjectIdentifier> {
        IDENTIFIERS.iter().find(|(_, known)| *known == self).map(|&(oid, _)| oid)
    }
}
