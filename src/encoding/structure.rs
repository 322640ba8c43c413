//! Recognises the DER structures that hold keys, by their shape: PEM labels are often wrong, and DER files have none.

use super::algorithm::{self, Algorithm};
use super::error::Error;
use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier};
use der::{Decode, Reader, SliceReader, Tag, Tagged};

/// A key without its wrapping. Its numbers are not yet validated.
#[derive(Clone, Copy)]
pub(crate) enum Key<'a> {
    /// A PKCS#1 `RSAPrivateKey`.
    RsaPrivate(&'a [u8]),
    /// A PKCS#1 `RSAPublicKey`.
    RsaPublic(&'a [u8]),
    /// A big-endian scalar, which some writers strip of leading zeros or give one more, and its SEC1 point if stored.
    EcPrivate { curve: ObjectIdentifier, scalar: &'a [u8], point: Option<&'a [u8]> },
    /// A SEC1 point.
    EcPublic { curve: ObjectIdentifier, point: &'a [u8] },
}

impl<'a> Key<'a> {
    pub(super) fn parse(der: &'a [u8]) -> Result<Self, Error> {
        use Tag::{BitString, Integer, OctetString, Sequence};
        let fields = Fields::parse(der)?;
        match fields.tags() {
            [Some(Integer), Some(Sequence), Some(OctetString), _] => Self::from_pkcs8(der),
            [Some(Sequence), Some(BitString), None, _] => Self::from_spki(der),
            [Some(Integer), Some(OctetString), ..] => Self::from_sec1(der, None),
            [Some(Integer), Some(Integer), None, _] => Ok(Self::RsaPublic(der)),
            [Some(Integer), Some(Integer), ..] if fields.count == 6 => Err(wrong(Algorithm::Dsa)),
            [Some(Integer), Some(Integer), ..] => Ok(Self::RsaPrivate(der)),
            [Some(Sequence), Some(OctetString), None, _] => Err(Error::Encrypted),
            [Some(Sequence), Some(Sequence), Some(BitString), None] => Err(Error::Certificate),
            [Some(Integer), Some(Sequence), None | Some(Sequence), None] => Err(Error::Pkcs12),
            _ => Err(Error::Malformed),
        }
    }

    fn from_pkcs8(der: &'a [u8]) -> Result<Self, Error> {
        let info = pkcs8::PrivateKeyInfoRef::from_der(der)?;
        let inner = info.private_key.as_bytes();
        match curve_unless_rsa(info.algorithm)? {
            None => Ok(Self::RsaPrivate(inner)),
            curve => Self::from_sec1(inner, curve),
        }
    }

    fn from_spki(der: &'a [u8]) -> Result<Self, Error> {
        let info = spki::SubjectPublicKeyInfoRef::from_der(der)?;
        let inner = info.subject_public_key.as_bytes().ok_or(Error::Malformed)?;
        Ok(match curve_unless_rsa(info.algorithm)? {
            None => Self::RsaPublic(inner),
            Some(curve) => Self::EcPublic { curve, point: inner },
        })
    }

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
                    point = Some(BitStringRef::from_der(field.value())?.as_bytes().ok_or(Error::Malformed)?);
                }
                _ => return Err(Error::Malformed),
            }
        }
        Ok(Self::EcPrivate { curve: curve.ok_or(Error::UnnamedCurve)?, scalar: scalar.value(), point })
    }

    pub(super) fn is_private(&self) -> bool {
        matches!(self, Self::RsaPrivate(_) | Self::EcPrivate { .. })
    }

    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        use subtle::ConstantTimeEq;
        let ((curve, bytes), (other_curve, other_bytes)) = (self.identity(), other.identity());
        curve == other_curve && bytes.ct_eq(other_bytes).into()
    }

    fn identity(&self) -> (Option<ObjectIdentifier>, &'a [u8]) {
        match *self {
            Self::RsaPrivate(bytes) | Self::RsaPublic(bytes) => (None, bytes),
            Self::EcPrivate { curve, scalar: bytes, .. } | Self::EcPublic { curve, point: bytes } => {
                (Some(curve), bytes)
            }
        }
    }

    pub(super) fn algorithm(&self) -> Algorithm {
        let (curve, _) = self.identity();
        curve.map_or(Algorithm::Rsa, |oid| Algorithm::from_oid(oid).unwrap_or(Algorithm::OtherCurve))
    }

    /// The error for a caller that wanted another kind of key.
    pub(crate) fn wrong_algorithm(&self) -> Error {
        wrong(self.algorithm())
    }
}

fn wrong(found: Algorithm) -> Error {
    Error::WrongAlgorithm { found }
}

fn curve_unless_rsa(identifier: spki::AlgorithmIdentifierRef<'_>) -> Result<Option<ObjectIdentifier>, Error> {
    match identifier.oid {
        algorithm::RSA if identifier.parameters.is_none_or(AnyRef::is_null) => Ok(None),
        algorithm::RSA => Err(Error::Malformed),
        algorithm::ELLIPTIC_CURVE => named_curve(identifier.parameters).map(Some),
        other => Err(wrong(Algorithm::from_oid(other).unwrap_or(Algorithm::Other))),
    }
}

fn named_curve(parameters: Option<AnyRef<'_>>) -> Result<ObjectIdentifier, Error> {
    Ok(parameters.filter(|any| any.tag() == Tag::ObjectIdentifier).ok_or(Error::UnnamedCurve)?.decode_as()?)
}

/// The start of a `SEQUENCE`, and how many fields it has in all.
struct Fields<'a> {
    first: [Option<AnyRef<'a>>; 4],
    count: usize,
}

impl<'a> Fields<'a> {
    fn parse(der: &'a [u8]) -> Result<Self, Error> {
        let sequence = AnyRef::from_der(der)?;
        sequence.tag().assert_eq(Tag::Sequence)?;
        let mut reader = SliceReader::new(sequence.value())?;
        let mut fields = Self { first: [None; 4], count: 0 };
        while !reader.is_finished() {
            let field = reader.decode()?;
            if let Some(slot) = fields.first.get_mut(fields.count) {
                *slot = Some(field);
            }
            fields.count += 1;
        }
        Ok(fields)
    }

    fn tags(&self) -> [Option<Tag>; 4] {
        self.first.map(|field| field.map(|any| any.tag()))
    }
}

/// The `SEQUENCE` that `contents` starts with, if nothing visible follows it.
///
/// `openssl ecparam -genkey` writes the curve's identifier before it.
pub(super) fn whole_sequence(contents: &[u8]) -> Option<&[u8]> {
    let contents = <ObjectIdentifier>::from_der_partial(contents).map_or(contents, |(_, rest)| rest);
    let der = SliceReader::new(contents).ok()?.tlv_bytes().ok()?;
    let only_padding = !contents[der.len()..].iter().any(u8::is_ascii_graphic);
    (only_padding && Fields::parse(der).is_ok()).then_some(der)
}
