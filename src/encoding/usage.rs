//! What an RSA key may be used for (RFC 4055, section 3.1).

use super::algorithm::Algorithm;
use super::error::Error;
use super::sequence::{explicit, sequence};
use der::Reader;
use der::asn1::{AnyRef, ObjectIdentifier as Oid};
use spki::AlgorithmIdentifierRef;

/// The hashes that a key may name, each with the start of its digest of nothing.
pub(crate) const HASHES: [(Oid, [u8; 4]); 7] = [
    (Oid::new_unwrap("1.3.14.3.2.26"), [0xda, 0x39, 0xa3, 0xee]),
    (Oid::new_unwrap("2.16.840.1.101.3.4.2.4"), [0xd1, 0x4a, 0x02, 0x8c]),
    (Oid::new_unwrap("2.16.840.1.101.3.4.2.1"), [0xe3, 0xb0, 0xc4, 0x42]),
    (Oid::new_unwrap("2.16.840.1.101.3.4.2.2"), [0x38, 0xb0, 0x60, 0xa7]),
    (Oid::new_unwrap("2.16.840.1.101.3.4.2.3"), [0xcf, 0x83, 0xe1, 0x35]),
    (Oid::new_unwrap("2.16.840.1.101.3.4.2.5"), [0x6e, 0xd0, 0xdd, 0x02]),
    (Oid::new_unwrap("2.16.840.1.101.3.4.2.6"), [0xc6, 0x72, 0xb8, 0xd1]),
];

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(u8)]
pub(crate) enum Usage {
    /// It is zero, so that a blank key is all zeros.
    Any = 0,
    Pss,
    /// With this one of [`HASHES`] for the message and the mask, and at least this much salt.
    PssWith {
        hash: u8,
        salt_length: u8,
    },
}

impl Usage {
    pub(crate) fn algorithm(self) -> Algorithm {
        if self == Self::Any { Algorithm::Rsa } else { Algorithm::RsaPss }
    }

    /// From the parameters of the identifier of RSASSA-PSS. The `pkcs1` crate reads them only with an allocator.
    pub(super) fn pss(parameters: Option<AnyRef<'_>>) -> Result<Self, Error> {
        let Some(parameters) = parameters.filter(|any| !any.is_null()) else { return Ok(Self::Pss) };
        let (hash, mask_hash, salt_length) = pss_fields(parameters).map_err(|_| Error::PssParameters)?;
        let index = HASHES.iter().position(|&(oid, _)| oid == hash && Some(oid) == mask_hash);
        index.map(|index| Self::PssWith { hash: index as u8, salt_length }).ok_or(Error::PssParameters)
    }
}

/// The hash, that of the mask if it is MGF1, and the length of the salt.
fn pss_fields(parameters: AnyRef<'_>) -> der::Result<(Oid, Option<Oid>, u8)> {
    let mut reader = sequence(parameters)?;
    let [hash, mask, salt_length] = [explicit(&mut reader, 0)?, explicit(&mut reader, 1)?, explicit(&mut reader, 2)?];
    reader.finish()?;

    let sha1 = HASHES[0].0;
    let mask_hash = match mask.map(identifier).transpose()? {
        None => Some(sha1),
        Some(mask) => mask.parameters.filter(|_| mask.oid == MGF1).map(identifier).transpose()?.map(|hash| hash.oid),
    };
    let hash = hash.map(identifier).transpose()?.map_or(sha1, |hash| hash.oid);
    Ok((hash, mask_hash, salt_length.map_or(Ok(20), AnyRef::decode_as)?))
}

#[inline(never)]
fn identifier(field: AnyRef<'_>) -> der::Result<AlgorithmIdentifierRef<'_>> {
    field.decode_as()
}

pub(crate) const MGF1: Oid = Oid::new_unwrap("1.2.840.113549.1.1.8");
