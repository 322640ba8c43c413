//! The inherent methods of the `bls12_381` crate's types, so that its programs move with their imports.

use super::bls12_381::{G1Affine, G2Affine, Scalar};
use crate::field::FieldElement;
use ff::Field;
use group::GroupEncoding;
use subtle::CtOption;
use zeroize::Zeroizing;

impl Scalar {
    /// 0
    #[inline]
    pub const fn zero() -> Self {
        Self::ZERO
    }

    /// 1
    #[inline]
    pub const fn one() -> Self {
        Self::ONE
    }

    /// The same as [`from_le_bytes`](Self::from_le_bytes).
    #[inline]
    pub fn from_bytes(bytes: &[u8; 32]) -> CtOption<Self> {
        Self::from_le_bytes(bytes)
    }

    /// The same as [`to_le_bytes`](Self::to_le_bytes).
    #[inline]
    pub fn to_bytes(&self) -> [u8; 32] {
        self.to_le_bytes().into()
    }

    /// Reduces a little-endian integer of 512 bits.
    #[inline]
    pub fn from_bytes_wide(bytes: &[u8; 64]) -> Self {
        let mut bytes = Zeroizing::new(*bytes);
        bytes.reverse();
        Self::reduce_be_bytes(&*bytes)
    }

    /// Reduces an integer in little-endian words.
    #[inline]
    pub fn from_raw([a, b, c, d]: [u64; 4]) -> Self {
        Self::reduce_be_bytes([d, c, b, a].map(u64::to_be_bytes).as_flattened())
    }
}

macro_rules! compressed {
    ($affine:ident, $length:literal) => {
        impl $affine {
            /// The compressed encoding.
            #[inline]
            pub fn to_compressed(&self) -> [u8; $length] {
                self.to_bytes().into()
            }

            /// Reads the compressed encoding of a point of the subgroup.
            #[inline]
            pub fn from_compressed(bytes: &[u8; $length]) -> CtOption<Self> {
                Self::from_bytes(&(*bytes).into())
            }

            /// The same without the test for the subgroup. Arithmetic on a point outside it is meaningless.
            #[inline]
            pub fn from_compressed_unchecked(bytes: &[u8; $length]) -> CtOption<Self> {
                Self::from_bytes_unchecked(&(*bytes).into())
            }
        }
    };
}

compressed!(G1Affine, 48);
compressed!(G2Affine, 96);
