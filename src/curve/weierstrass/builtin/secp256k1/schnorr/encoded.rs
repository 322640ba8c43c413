//! A signature, and its bytes.

use super::super::{FieldBytes, Scalar, fields::Base};
use super::{Cause, Error, refusal};
use crate::field::{Arithmetic, Declared};
use core::fmt;
use ff::PrimeField;

/// r and then s, big-endian.
pub type SignatureBytes = [u8; Signature::BYTE_SIZE];

/// A signature whose r is below p, and whose s is below n.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature {
    pub(super) r: FieldBytes,
    pub(super) s: Scalar,
}

impl Signature {
    /// The length of the encoding.
    pub const BYTE_SIZE: usize = 64;

    /// Refuses an r or an s that is out of range.
    #[inline]
    pub fn from_bytes(bytes: &SignatureBytes) -> Result<Self, Error> {
        let [r, s] = [0, 32].map(|start| FieldBytes::from_fn(|index| bytes[start + index]));
        let is_reduced = Declared::<Base>::FIELD.from_be_bytes(&r).is_some().into();
        let s = Scalar::from_repr(s).into_option().filter(|_| is_reduced);
        s.map(|s| Self { r, s }).ok_or_else(|| refusal(Cause::SignatureOutOfRange))
    }

    /// The same, for bytes of any length.
    #[inline]
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(bytes.try_into().map_err(|_| refusal(Cause::SignatureEncoding))?)
    }

    /// The encoding.
    #[inline]
    pub fn to_bytes(&self) -> SignatureBytes {
        self.r.concat(self.s.to_bytes()).into()
    }
}

impl From<Signature> for SignatureBytes {
    #[inline]
    fn from(signature: Signature) -> Self {
        signature.to_bytes()
    }
}

impl TryFrom<&[u8]> for Signature {
    type Error = Error;

    #[inline]
    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_slice(bytes)
    }
}

impl signature::SignatureEncoding for Signature {
    type Repr = SignatureBytes;
}

impl fmt::Debug for Signature {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Signature(")?;
        self.to_bytes().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
        f.write_str(")")
    }
}
