//! Integers modulo the order of the subgroup, and the bytes of secret keys.

use super::Error;
use super::encoding::words_from_bytes;
use super::generated::constants::ORDER;
use super::recoding::Integer;
use crate::words::{Limb, Mask};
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

/// `k - factor * N` modulo 2^256, and whether that wrapped.
fn subtract_multiple(k: &Integer, factor: u32) -> (Integer, Mask) {
    let (mut difference, mut carry) = ([0; 4], 0);
    for half in 0..8 {
        let of = |words: &Integer| i64::from((words[half / 2] >> (half % 2 * 32)) as u32);
        let sum = of(k) + carry - (u64::from(factor) * u64::from(of(&ORDER) as u32)) as i64;
        difference[half / 2] |= u64::from(sum as u32) << (half % 2 * 32);
        carry = sum >> 32;
    }
    (difference, !Mask::is_zero(carry as u64))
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
