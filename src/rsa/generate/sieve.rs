//! Trial division by small primes. It stops early only for a candidate that is then thrown away.

use crate::words::Mask;
use crate::words::long::{WORD_BITS, Word, negated_inverse};

const MAX_BOUND: usize = 1 << 16;

/// The odd primes below a bound, by the sieve of Eratosthenes.
pub(super) struct Sieve {
    /// One bit for each odd number.
    composite: [u8; MAX_BOUND / 16],
    bound: usize,
}

impl Sieve {
    /// A division by `p` saves one exponentiation in `p`, and their costs are in a ratio that grows as `bits^2`.
    pub(super) fn for_candidates_of(bits: usize) -> Self {
        let mut sieve = Self { composite: [0; MAX_BOUND / 16], bound: (bits * bits / 128).min(MAX_BOUND) };
        for factor in (3..=sieve.bound.isqrt()).step_by(2) {
            for multiple in (factor * factor..sieve.bound).step_by(2 * factor) {
                sieve.composite[multiple / 16] |= 1 << (multiple / 2 % 8);
            }
        }
        sieve
    }

    fn primes(&self) -> impl Iterator<Item = u32> {
        let is_prime = |odd: &usize| self.composite[odd / 16] >> (odd / 2 % 8) & 1 == 0;
        (3..self.bound).step_by(2).filter(is_prime).map(|prime| prime as u32)
    }

    pub(super) fn finds_a_factor(&self, candidate: &[Word]) -> bool {
        self.primes().any(|prime| divides(prime, candidate).reveal())
    }
}

/// Whether an odd `divisor` divides `integer`, by exact division from the low end, which needs no division instruction.
#[inline(never)]
pub(super) fn divides(divisor: u32, integer: &[Word]) -> Mask {
    let inverse = negated_inverse(divisor).wrapping_neg();
    let mut owed = 0u32;
    for word in integer {
        for shift in (0..WORD_BITS).step_by(32) {
            let digit: u32 = (word >> shift) as _;
            let (digit, borrow) = digit.overflowing_sub(owed);
            owed = ((u64::from(digit.wrapping_mul(inverse)) * u64::from(divisor)) >> 32) as u32 + u32::from(borrow);
        }
    }
    Mask::is_zero(owed) | Mask::equal(owed, divisor)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::words::long::from_u64;

    #[test]
    fn the_sieve_lists_the_odd_primes() {
        let is_prime = |&n: &u32| (2..=n.isqrt()).all(|factor| n % factor != 0);
        assert!(Sieve::for_candidates_of(4096).primes().eq((3..1 << 16).filter(is_prime)));
    }

    #[test]
    fn divisibility_agrees_with_the_remainder() {
        for divisor in [3, 5, 251, 8191, 65521, 65537] {
            let top = u64::MAX - u64::MAX % u64::from(divisor);
            for value in (0..600).chain(top - 70_000..=top).chain((1 << 32) - 300..(1 << 32) + 300) {
                assert_eq!(divides(divisor, &from_u64(value)).reveal(), value % u64::from(divisor) == 0);
            }
        }
    }
}
