//! Integers as big-endian bytes.

use super::{Limb, Mask, word_at};

/// Fills `out` from bytes of any length. Returns whether the integer fits.
#[inline(never)]
pub fn read_be<W: Limb>(out: &mut [W], bytes: &[u8]) -> Mask {
    let size = size_of::<W>();
    let (excess, bytes) = bytes.split_at(bytes.len().saturating_sub(size_of_val(out)));
    let chunks = bytes.rchunks_exact(size);
    let (whole, rest) = out.split_at_mut(chunks.len());
    rest.fill(W::ZERO);
    if let Some(top) = rest.first_mut() {
        *top = W::truncate(chunks.remainder().iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
    }
    for (word, chunk) in whole.iter_mut().zip(chunks) {
        let mut padded = [0; 8];
        padded[8 - size..].copy_from_slice(chunk);
        *word = W::truncate(u64::from_be_bytes(padded));
    }
    Mask::is_zero(excess.iter().fold(0, |any, byte| any | byte))
}

/// Fills `out` with the integer, cut short or padded with zeros at the top.
#[inline(never)]
pub fn write_be<W: Limb>(out: &mut [u8], a: &[W]) {
    let size = size_of::<W>();
    let bytes_at = |index: usize| word_at(a, index).into().to_be_bytes();
    let (head, whole) = out.split_at_mut(out.len() % size);
    head.copy_from_slice(&bytes_at(whole.len() / size)[8 - head.len()..]);
    for (index, chunk) in whole.rchunks_exact_mut(size).enumerate() {
        chunk.copy_from_slice(&bytes_at(index)[8 - size..]);
    }
}
