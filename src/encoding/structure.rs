//! Recognises the DER structures that hold keys, by their shape: PEM labels are often wrong, and DER files have none.

use super::algorithm::{self, Algorithm};
use super::error::Error;
use super::key::{EcKey, Key, RawKey, RsaKey};
use super::sequence::{Fields, integers};
use super::usage::Usage;
use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Tag, Tagged};

impl<'a> Key<'a> {
    pub(super) fn parse(der: &'a [u8]) -> Result<Self, Error> {
        use Tag::{BitString, Integer, OctetString, Sequence};
        let fields = Fields::parse(der)?;
        match fields.tags() {
            [Some(Integer), Some(Sequence), Some(OctetString), _] => Self::from_pkcs8(Decode::from_der(der)?),
            [Some(Sequence), Some(BitString), None, _] => Self::from_spki(Decode::from_der(der)?),
            [Some(Integer), Some(OctetString), ..] => EcKey::from_sec1(der, None).map(Self::Ec),
            [Some(Integer), Some(Integer), None, _] => RsaKey::from_public_pkcs1(der).map(Self::Rsa),
            [Some(Integer), Some(Integer), ..] if fields.count == 6 => Err(Algorithm::Dsa.into()),
            [Some(Integer), Some(Integer), ..] => RsaKey::from_private_pkcs1(der).map(Self::Rsa),
            [Some(Sequence), Some(OctetString), None, _] => Err(Error::Encrypted),
            [Some(Sequence), Some(Sequence), Some(BitString), None] => Err(Error::Certificate),
            [Some(Integer), Some(Sequence), None | Some(Sequence), None] => Err(Error::Pkcs12),
            _ => Err(Error::Malformed),
        }
    }

    pub(crate) fn from_pkcs8(info: pkcs8::PrivateKeyInfoRef<'a>) -> Result<Self, Error> {
        let (inner, public) = (info.private_key.as_bytes(), info.public_key.map(whole_bytes).transpose()?);
        Ok(match Kind::of(info.algorithm)? {
            Kind::Rsa(usage) => {
                let key = RsaKey::from_private_pkcs1(inner)?;
                let stored = public.map_or(Ok(key), RsaKey::from_public_pkcs1)?;
                if (stored.modulus, stored.exponent) != (key.modulus, key.exponent) {
                    return Err(Error::KeyMismatch);
                }
                Self::Rsa(RsaKey { usage, ..key })
            }
            Kind::Raw(algorithm) => {
                Self::Raw(RawKey { algorithm, secret: Some(<&OctetStringRef>::from_der(inner)?.as_bytes()), public })
            }
            Kind::Ec(curve) => {
                let key = EcKey::from_sec1(inner, Some(curve))?;
                Self::Ec(EcKey { points: [key.points[0], public], ..key })
            }
        })
    }

    pub(crate) fn from_spki(info: spki::SubjectPublicKeyInfoRef<'a>) -> Result<Self, Error> {
        let inner = whole_bytes(info.subject_public_key)?;
        Ok(match Kind::of(info.algorithm)? {
            Kind::Rsa(usage) => Self::Rsa(RsaKey { usage, ..RsaKey::from_public_pkcs1(inner)? }),
            Kind::Raw(algorithm) => Self::Raw(RawKey { algorithm, secret: None, public: Some(inner) }),
            Kind::Ec(curve) => Self::Ec(EcKey { curve: Some(curve), scalar: None, points: [Some(inner), None] }),
        })
    }
}

impl<'a> RsaKey<'a> {
    pub(crate) fn from_public_pkcs1(der: &'a [u8]) -> Result<Self, Error> {
        let [modulus, exponent] = integers(der)?;
        Ok(Self { modulus, exponent, secrets: None, usage: Usage::Any })
    }

    pub(crate) fn from_private_pkcs1(der: &'a [u8]) -> Result<Self, Error> {
        match Fields::parse(der)?.first[0].ok_or(Error::Malformed)?.decode_as::<u8>()? {
            0 => {}
            1 => return Err(Error::MultiPrime),
            _ => return Err(Error::Malformed),
        }
        let [_, modulus, exponent, secrets @ ..] = integers::<9>(der)?;
        Ok(Self { modulus, exponent, secrets: Some(secrets), usage: Usage::Any })
    }
}

impl<'a> EcKey<'a> {
    /// The `sec1` crate cannot tell explicit curve parameters from damage, so the fields are taken one by one.
    fn from_sec1(der: &'a [u8], mut curve: Option<ObjectIdentifier>) -> Result<Self, Error> {
        let Fields { first: [Some(version), Some(scalar), optional @ ..], count: ..=4 } = Fields::parse(der)? else {
            return Err(Error::Malformed);
        };
        if version.decode_as::<u8>()? != 1 || scalar.tag() != Tag::OctetString {
            return Err(Error::Malformed);
        }
        let mut point = None;
        for field in optional.into_iter().flatten() {
            match field.tag() {
                Tag::ContextSpecific { constructed: true, number: der::TagNumber(0) } if point.is_none() => {
                    let named = named_curve(Some(AnyRef::from_der(field.value())?))?;
                    if *curve.get_or_insert(named) != named {
                        return Err(Error::Malformed);
                    }
                }
                Tag::ContextSpecific { constructed: true, number: der::TagNumber(1) } if point.is_none() => {
                    point = Some(whole_bytes(BitStringRef::from_der(field.value())?)?);
                }
                _ => return Err(Error::Malformed),
            }
        }
        Ok(Self { curve, scalar: Some(scalar.value()), points: [point, None] })
    }
}

fn whole_bytes(bits: BitStringRef<'_>) -> Result<&[u8], Error> {
    bits.as_bytes().ok_or(Error::Malformed)
}

/// What an algorithm's identifier says.
enum Kind {
    Rsa(Usage),
    Ec(ObjectIdentifier),
    Raw(Algorithm),
}

impl Kind {
    fn of(identifier: spki::AlgorithmIdentifierRef<'_>) -> Result<Self, Error> {
        match identifier.oid {
            algorithm::RSA if identifier.parameters.is_none_or(AnyRef::is_null) => Ok(Self::Rsa(Usage::Any)),
            algorithm::RSA => Err(Error::Malformed),
            algorithm::RSA_PSS => Usage::pss(identifier.parameters).map(Self::Rsa),
            algorithm::ELLIPTIC_CURVE => named_curve(identifier.parameters).map(Self::Ec),
            other => match Algorithm::from_oid(other).unwrap_or(Algorithm::Other) {
                Algorithm::X25519 | Algorithm::Ed25519 if identifier.parameters.is_some_and(|any| !any.is_null()) => {
                    Err(Error::Malformed)
                }
                raw @ (Algorithm::X25519 | Algorithm::Ed25519) => Ok(Self::Raw(raw)),
                other => Err(other.into()),
            },
        }
    }
}

fn named_curve(parameters: Option<AnyRef<'_>>) -> Result<ObjectIdentifier, Error> {
    Ok(parameters.filter(|any| any.tag() == Tag::ObjectIdentifier).ok_or(Error::UnnamedCurve)?.decode_as()?)
}
