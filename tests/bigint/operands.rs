//! Operands that provoke carries.

pub use crate::common::cases::{any_limbs, seeded_cases};
use num_bigint::{BigInt, BigUint};
use rand_core::Rng;

pub fn big(limbs: &[u64]) -> BigUint {
    BigUint::from_bytes_le(&limbs.iter().flat_map(|limb| limb.to_le_bytes()).collect::<Vec<u8>>())
}

pub fn limbs(value: &BigUint, len: usize) -> Vec<u64> {
    let mut limbs = value.to_u64_digits();
    assert!(limbs.len() <= len);
    limbs.resize(len, 0);
    limbs
}

pub fn power_of_two(exponent: usize) -> BigUint {
    BigUint::from(1u8) << exponent
}

pub fn random(rng: &mut impl Rng, len: usize) -> Vec<u64> {
    (0..len).map(|_| rng.next_u64()).collect()
}

/// Halves of limbs from {0, 1, max/2, max-1, max}.
pub fn edgy(rng: &mut impl Rng, len: usize) -> Vec<u64> {
    let mut half = || [0, 1, u32::MAX / 2, u32::MAX - 1, u32::MAX][rng.next_u32() as usize % 5] as u64;
    (0..len).map(|_| half() << 32 | half()).collect()
}

/// An integer just below `2^bits` whose balanced 29-bit digits, all but the top ones, repeat `digits`.
pub fn with_digits(digits: &[i32], bits: usize) -> BigUint {
    let count = (bits - 2) / 29;
    let low: BigInt = (0..count).map(|index| BigInt::from(digits[index % digits.len()]) << (29 * index)).sum();
    (low + BigInt::from(power_of_two(bits - 2) * 3u8)).to_biguint().unwrap()
}

/// The digits that make the NEON kernels' columns largest, in either direction.
pub const EXTREME_DIGITS: [&[i32]; 3] = [&[(1 << 28) - 1], &[1 - (1 << 28)], &[(1 << 28) - 1, 1 - (1 << 28)]];
