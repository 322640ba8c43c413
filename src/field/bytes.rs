//! Big-endian bytes to and from little-endian words, in constant time.

/// The encoding of a field element or a point. It is big-endian, unless the method that made it says otherwise.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Bytes<const L: usize>(pub [u8; L]);

impl<const L: usize> Default for Bytes<L> {
    fn default() -> Self {
        Self([0; L])
    }
}

impl<const L: usize> AsRef<[u8]> for Bytes<L> {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

impl<const L: usize> core::ops::Deref for Bytes<L> {
    type Target = [u8; L];

    fn deref(&self) -> &[u8; L] {
        &self.0
    }
}

impl<const L: usize> AsMut<[u8]> for Bytes<L> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}

impl<const L: usize> From<[u8; L]> for Bytes<L> {
    fn from(bytes: [u8; L]) -> Self {
        Self(bytes)
    }
}

impl<const L: usize> From<Bytes<L>> for [u8; L] {
    fn from(bytes: Bytes<L>) -> Self {
        bytes.0
    }
}

impl<const L: usize> zeroize::DefaultIsZeroes for Bytes<L> {}

/// Fills `words` with the integer, which must fit.
#[inline(never)]
pub(crate) fn read_be(words: &mut [u64], bytes: &[u8]) {
    let (head, chunks) = bytes.as_rchunks::<8>();
    let mut top = head.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    let mut chunks = chunks.iter().rev();
    for word in words {
        *word = chunks.next().map_or_else(|| core::mem::take(&mut top), |chunk| u64::from_be_bytes(*chunk));
    }
}

/// Fills `bytes` with the low part of the integer, padded with zeros.
#[inline]
pub(crate) fn write_be(bytes: &mut [u8], words: &[u64]) {
    let (head, chunks) = bytes.as_rchunks_mut::<8>();
    let mut words = words.iter().copied();
    for chunk in chunks.iter_mut().rev() {
        *chunk = words.next().unwrap_or(0).to_be_bytes();
    }
    head.copy_from_slice(&words.next().unwrap_or(0).to_be_bytes()[8 - head.len()..]);
}

/// Writes `0x` and the integer's digits.
#[inline]
pub(super) fn write_hex(formatter: &mut core::fmt::Formatter<'_>, words: &[u64]) -> core::fmt::Result {
    formatter.write_str("0x")?;
    words.iter().rev().try_for_each(|word| write!(formatter, "{word:016x}"))
}
