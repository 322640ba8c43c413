//! Encodings whose length is known only at run time.

use crate::curve::weierstrass::decoding::MAX_BYTES;
use crate::field::{Arithmetic, RuntimeElement, RuntimeField};
use core::fmt;
use core::ops::Deref;
use subtle::ConstantTimeEq;
use zeroize::{Zeroize, ZeroizeOnDrop};

/// A DER signature is the longest: a header of three bytes, and two integers with a header of two and a leading zero.
const CAPACITY: usize = 3 + 2 * (3 + MAX_BYTES);

/// An encoded point or signature. It dereferences to a slice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bytes {
    /// Zero from `length` on.
    buffer: [u8; CAPACITY],
    length: usize,
}

impl Bytes {
    /// The prefix, and then the elements, each as long as the modulus.
    #[inline]
    pub(super) fn new(prefix: &[u8], field: &RuntimeField, elements: &[RuntimeElement]) -> Self {
        let mut bytes = Self { buffer: [0; CAPACITY], length: prefix.len() + elements.len() * field.byte_len() };
        let (head, tail) = bytes.buffer.split_at_mut(prefix.len());
        head.copy_from_slice(prefix);
        for (element, out) in elements.iter().zip(tail.chunks_mut(field.byte_len())) {
            field.write_be_bytes(element, out);
        }
        bytes
    }

    pub(super) fn from_der(value: &impl der::Encode) -> der::Result<Self> {
        let mut buffer = [0; CAPACITY];
        let length = value.encode_to_slice(&mut buffer)?.len();
        Ok(Self { buffer, length })
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.buffer[..self.length]
    }
}

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl fmt::Debug for Bytes {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

/// An encoded secret key or shared secret. It is wiped on drop, compared in constant time, and never printed.
#[derive(Clone)]
pub struct SecretBytes(pub(super) Bytes);

impl SecretBytes {
    /// The big-endian integer, as long as its modulus.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl PartialEq for SecretBytes {
    fn eq(&self, other: &Self) -> bool {
        self.as_bytes().ct_eq(other.as_bytes()).into()
    }
}

impl Eq for SecretBytes {}

impl Drop for SecretBytes {
    fn drop(&mut self) {
        self.0.buffer.zeroize();
    }
}

impl ZeroizeOnDrop for SecretBytes {}

impl fmt::Debug for SecretBytes {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SecretBytes").finish_non_exhaustive()
    }
}
