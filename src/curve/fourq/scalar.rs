//! Integers modulo the order of the subgroup, and the bytes of secret keys.

use super::Error;
use super::encoding::words_from_bytes;
use super::generated::constants::ORDER;
use super::recoding::Integer;
use crate::words::{Limb, Mask};
use core::hint::black_box;
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

crate::declare_field! {
    check_builtin
    /// An integer modulo the 246-bit prime order of [`SubgroupPoint`](super::SubgroupPoint).
    ///
    /// As with every [`Fp`](crate::field::Fp), its `Repr` is big-endian. FourQ's keys and signatures are little-endian.
    pub type Scalar = Fp<ScalarModulus>;
    modulus = "0x29cbc14e5e0a72f05397829cbc14e5dfbd004dfe0f79992fb2540ec7768ce7";
    generator = 6;
}

/// `k - factor * N` modulo 2^256, and whether that wrapped. The multiple is below 2^256.
fn subtract_multiple(k: &Integer, factor: u32) -> (Integer, Mask) {
    let (mut difference, mut carry, mut borrow) = ([0; 4], 0, false);
    for index in 0..4 {
        // Given a constant, the optimiser would choose the 64-bit multiplier.
        let multiple;
        (multiple, carry) = black_box(ORDER[index]).mul_add(factor.into(), 0, carry);
        (difference[index], borrow) = k[index].sub_borrow(multiple, borrow);
    }
    (difference, Mask::from_bit(borrow))
}

/// Reduces a little-endian integer. The quotient has only 11 bits, and the top 32 bits give it or one less.
pub(crate) fn reduce(bytes: &[u8; 32]) -> Zeroizing<Scalar> {
    const RECIPROCAL: u64 = (1 << 52) / ((ORDER[3] >> 32) + 1);
    let k = Zeroizing::new(words_from_bytes(bytes));
    let (rest, _) = subtract_multiple(&k, ((k[3] >> 32).low_mul(RECIPROCAL) >> 52) as u32);
    let (less, wrapped) = subtract_multiple(&rest, 1);
    Zeroizing::new(Scalar::from_reduced(core::array::from_fn(|index| wrapped.select(rest[index], less[index]))))
}

pub(crate) fn random_secret<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Zeroizing<[u8; 32]>, Error> {
    let mut bytes = Zeroizing::new([0; 32]);
    crate::random::fill(rng, &mut *bytes).map_err(|_| Error::RandomSource)?;
    Ok(bytes)
}
