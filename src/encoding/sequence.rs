//! The fields of a DER `SEQUENCE`. Little here is generic, since each instance compiles the `der` crate's readers again.

use super::error::Error;
use der::asn1::{AnyRef, ContextSpecific, ObjectIdentifier, UintRef};
use der::{Decode, Reader, SliceReader, Tag, TagNumber, Tagged};

/// A reader of the fields.
pub(super) fn sequence(value: AnyRef<'_>) -> der::Result<SliceReader<'_>> {
    value.tag().assert_eq(Tag::Sequence)?;
    SliceReader::new(value.value())
}

/// The next field, if it has this explicit tag.
#[inline(never)]
pub(super) fn explicit<'a>(reader: &mut SliceReader<'a>, number: u32) -> der::Result<Option<AnyRef<'a>>> {
    Ok(ContextSpecific::decode_explicit(reader, TagNumber(number))?.map(|field| field.value))
}

/// A `SEQUENCE` of exactly this many unsigned integers.
pub(super) fn integers<const N: usize>(der: &[u8]) -> Result<[&[u8]; N], Error> {
    let mut integers = [&[][..]; N];
    read_integers(&mut integers, der).map(|()| integers)
}

fn read_integers<'a>(integers: &mut [&'a [u8]], der: &'a [u8]) -> Result<(), Error> {
    let mut reader = sequence(AnyRef::from_der(der)?)?;
    for integer in integers {
        *integer = reader.decode::<UintRef<'_>>()?.as_bytes();
    }
    Ok(reader.finish()?)
}

/// The start of a `SEQUENCE`, and how many fields it has in all.
pub(super) struct Fields<'a> {
    pub first: [Option<AnyRef<'a>>; 4],
    pub count: usize,
}

impl<'a> Fields<'a> {
    pub(super) fn parse(der: &'a [u8]) -> Result<Self, Error> {
        let mut reader = sequence(AnyRef::from_der(der)?)?;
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

    pub(super) fn tags(&self) -> [Option<Tag>; 4] {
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
