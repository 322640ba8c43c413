//! BIP-340's tagged hashes.

use super::super::{FieldBytes, Scalar};
use elliptic_curve::ops::Reduce;
use sha2::{Digest, Sha256};

#[inline]
pub(super) fn tagged_hash(tag: &str, parts: &[&[u8]]) -> FieldBytes {
    let tag = Sha256::digest(tag);
    parts.iter().fold(Sha256::new_with_prefix(tag).chain_update(tag), Digest::chain_update).finalize()
}

#[inline]
pub(super) fn challenge(r: &[u8], key: &[u8], message: &[u8]) -> Scalar {
    Scalar::reduce(&tagged_hash("BIP0340/challenge", &[r, key, message]))
}
