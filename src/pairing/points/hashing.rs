//! Hashing to G1 and G2.

use super::{Projective, jobs};
use crate::field::{FieldElement, PlainWords};
use crate::pairing::Error;
use crate::pairing::subgroup::{BaseField, GroupParameters, Subgroup, SuiteHash};
use core::num::NonZero;
use digest::consts::{U16, U24};
use ff::PrimeField;
use hash2curve::{ExpandMsg, ExpandMsgXmd, Expander};
use sha2::{Sha256, Sha384};
use zeroize::Zeroizing;

/// Four elements of the largest field, with their margins.
const MOST_BYTES: usize = 4 * (80 + 24);

/// Fails only for an empty tag: `out` is never too long.
fn expand<X: ExpandMsg<K>, K>(message: &[u8], tag: &[&[u8]], out: &mut [u8]) -> Option<usize> {
    X::expand_message(&[message], tag, NonZero::new(out.len() as u16)?).ok()?.fill_bytes(out).ok()
}

impl<G: Subgroup> Projective<G> {
    /// RFC 9380's `hash_to_curve`, with the suite [`Subgroup::SUITE`]. The time depends on the message's length.
    ///
    /// Give each use a `domain_tag` of its own, such as `MYAPP-V01-CS01-with-` followed by the suite.
    ///
    /// # Errors
    ///
    /// If the tag is empty.
    pub fn hash(message: &[u8], domain_tag: &[u8]) -> Result<Self, Error> {
        Self::hash_with_tag_pieces(message, &[domain_tag])
    }

    pub(in crate::pairing) fn hash_with_tag_pieces(message: &[u8], tag: &[&[u8]]) -> Result<Self, Error> {
        let (security_bits, expand): (u32, fn(_, _, &mut [u8]) -> _) = match G::Curve::SUITE_HASH {
            SuiteHash::Sha256 => (128, expand::<ExpandMsgXmd<Sha256>, U16>),
            SuiteHash::Sha384 => (192, expand::<ExpandMsgXmd<Sha384>, U24>),
        };
        let part_bytes = (BaseField::<G>::NUM_BITS + security_bits).div_ceil(8) as usize;
        let mut bytes = Zeroizing::new([0; MOST_BYTES]);
        let bytes = &mut bytes[..2 * G::DEGREE * part_bytes];
        expand(message, tag, bytes).ok_or(Error::EmptyDomainTag)?;

        let mut elements = Zeroizing::new([G::Words::default(); 2]);
        let parts = elements.iter_mut().flat_map(|u| u.as_mut().chunks_mut(BaseField::<G>::MODULUS_WORDS.len()));
        for (part, bytes) in parts.zip(bytes.chunks(part_bytes)) {
            part.copy_from_slice(BaseField::<G>::reduce_be_bytes(bytes).words());
        }
        Ok(Self::map_to_group(&elements))
    }

    pub(crate) fn map_to_group(elements: &[G::Words; 2]) -> Self {
        G::run(jobs::MapToGroup(elements))
    }

    #[cfg(feature = "bls12_381")]
    pub(in crate::pairing) fn map_one_to_group(element: G::Words) -> Self {
        G::run(jobs::MapToGroup(&[element]))
    }
}
