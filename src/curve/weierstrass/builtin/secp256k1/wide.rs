//! Scalars from integers of 512 bits.

use super::{Scalar, Secp256k1, WideBytes};
use elliptic_curve::Curve;
use elliptic_curve::bigint::{NonZero, U256, U512};
use elliptic_curve::ops::{Reduce, ReduceNonZero};
use ff::FromUniformBytes;

impl Reduce<WideBytes> for Scalar {
    #[inline]
    fn reduce(bytes: &WideBytes) -> Self {
        Self::from_uniform_bytes(&bytes.0)
    }
}

impl Reduce<U512> for Scalar {
    #[inline]
    fn reduce(value: &U512) -> Self {
        Self::from_uniform_bytes(&value.to_be_bytes().into())
    }
}

impl ReduceNonZero<U512> for Scalar {
    /// One more than the remainder by n - 1.
    #[inline]
    fn reduce_nonzero(value: &U512) -> Self {
        let divisor = NonZero::<U256>::new_unwrap(Secp256k1::ORDER.wrapping_sub(&U256::ONE));
        Self::reduce(&value.rem(&divisor)) + Self::ONE
    }
}

impl ReduceNonZero<WideBytes> for Scalar {
    #[inline]
    fn reduce_nonzero(bytes: &WideBytes) -> Self {
        Self::reduce_nonzero(&U512::from_be_slice(bytes))
    }
}
