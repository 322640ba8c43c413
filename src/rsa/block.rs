//! Byte strings as long as a modulus, held without an allocator.

use super::error::require;
use super::{Error, MAX_BYTES};
use core::fmt;

macro_rules! block {
    ($(#[$documentation:meta])* $name:ident) => {
        $(#[$documentation])*
        #[derive(Clone, PartialEq, Eq, Hash)]
        pub struct $name {
            bytes: [u8; MAX_BYTES],
            length: usize,
        }

        impl $name {
            pub(super) fn zeros(length: usize) -> Self {
                Self { bytes: [0; MAX_BYTES], length }
            }

            pub(super) fn bytes_mut(&mut self) -> &mut [u8] {
                &mut self.bytes[..self.length]
            }
        }

        impl AsRef<[u8]> for $name {
            fn as_ref(&self) -> &[u8] {
                &self.bytes[..self.length]
            }
        }

        impl core::ops::Deref for $name {
            type Target = [u8];

            fn deref(&self) -> &[u8] {
                self.as_ref()
            }
        }

        impl fmt::LowerHex for $name {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
            }
        }

        impl fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self:x})", stringify!($name))
            }
        }
    };
}

block! {
    /// A PKCS#1 v1.5 or PSS signature: a big-endian integer exactly as long as the modulus.
    Signature
}

block! {
    /// A ciphertext: a big-endian integer exactly as long as the modulus.
    Ciphertext
}

impl TryFrom<&[u8]> for Signature {
    type Error = Error;

    /// Refuses a length that no key could give. Verification checks it against the key at hand.
    fn try_from(bytes: &[u8]) -> Result<Self, Error> {
        require((super::MIN_LEGACY_BITS / 8..=MAX_BYTES).contains(&bytes.len()), Error::Length)?;
        let mut signature = Self::zeros(bytes.len());
        signature.bytes_mut().copy_from_slice(bytes);
        Ok(signature)
    }
}

impl signature::SignatureEncoding for Signature {
    type Repr = Self;
}

impl fmt::UpperHex for Signature {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|byte| write!(f, "{byte:02X}"))
    }
}

/// In upper-case hexadecimal.
impl fmt::Display for Signature {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:X}")
    }
}

#[cfg(feature = "alloc")]
impl From<Signature> for alloc::boxed::Box<[u8]> {
    fn from(signature: Signature) -> Self {
        signature.as_ref().into()
    }
}

#[cfg(feature = "alloc")]
impl spki::SignatureBitStringEncoding for Signature {
    fn to_bitstring(&self) -> der::Result<der::asn1::BitString> {
        der::asn1::BitString::from_bytes(self)
    }
}
