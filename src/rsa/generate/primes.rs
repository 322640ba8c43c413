//! The search for primes: Miller-Rabin on two candidates at once, one in each lane.
//!
//! Each candidate is drawn afresh, so the time spent on those that fail says nothing of those that pass. All are 3
//! modulo 4, which makes a round one exponentiation and one comparison, with no secret count of squarings.

use super::sieve::{Sieve, divides};
use super::{Hook, PUBLIC_EXPONENT, Progress};
use crate::bigint::Integers;
use crate::bigint::moduli::Moduli;
use crate::rsa::Error;
use crate::rsa::error::require;
use crate::rsa::random::{self, Random};
use crate::words::Mask;
use crate::words::long::{self, WORD_BITS, Word, take};

/// The scratch space of the search, in lengths of a prime.
pub(super) const SPACE: usize = 8;

/// Finds two primes of one length whose product has exactly `modulus_bits` bits. `moduli` and `space` are scratch.
#[inline]
pub(super) fn find_two(
    primes: [&mut [Word]; 2],
    moduli: &mut Moduli,
    random: &mut Random<'_>,
    modulus_bits: usize,
    hook: &mut Hook<'_>,
    mut space: &mut [Word],
) -> Result<(), Error> {
    let (bits, len) = (modulus_bits.div_ceil(2), primes[0].len());
    let mut source = Candidates::for_modulus_of(modulus_bits);
    let candidates = [take(&mut space, len), take(&mut space, len)];
    let (mut rounds_passed, mut primes_found) = ([0; 2], 0);
    loop {
        for lane in (0..2).filter(|&lane| rounds_passed[lane] == 0) {
            while !source.draw(candidates[lane], random, &mut space[..len])? {}
        }
        require(hook(Progress { candidates: source.drawn, primes_found }).is_continue(), Error::Cancelled)?;
        let passed = test(&[candidates[0], candidates[1]], bits, moduli, random, space)?;
        for lane in 0..2 {
            rounds_passed[lane] = if passed[lane] { rounds_passed[lane] + 1 } else { 0 };
            if rounds_passed[lane] == rounds_needed(bits) {
                long::copy(primes[primes_found], candidates[lane]);
                primes_found += 1;
                rounds_passed[lane] = 0;
            }
            if primes_found == 2 {
                return Ok(());
            }
        }
    }
}

/// At least what FIPS 186-5, table B.1, asks for random candidates, and more for the sizes that it no longer allows.
fn rounds_needed(bits: usize) -> usize {
    match bits {
        1024.. => 6,
        512.. => 12,
        _ => 28,
    }
}

pub(super) struct Candidates {
    sieve: Sieve,
    modulus_bits: usize,
    pub(super) drawn: usize,
}

impl Candidates {
    #[inline]
    pub(super) fn for_modulus_of(modulus_bits: usize) -> Self {
        Self { sieve: Sieve::for_candidates_of(modulus_bits.div_ceil(2)), modulus_bits, drawn: 0 }
    }

    /// Draws a candidate `p`. Returns whether it has no small factor and `p - 1` is prime to the public exponent.
    ///
    /// `previous` is scratch.
    #[inline]
    pub(super) fn draw(
        &mut self,
        p: &mut [Word],
        random: &mut Random<'_>,
        previous: &mut [Word],
    ) -> Result<bool, Error> {
        let bits = self.modulus_bits.div_ceil(2);
        // Two numbers that start with 11 have a product of twice their length; two that start with 100, one bit less.
        let top_bits: &[Word] = if self.modulus_bits.is_multiple_of(2) { &[1, 1] } else { &[1, 0, 0] };
        self.drawn += 1;
        long::copy(previous, p);
        random::draw(p, bits - top_bits.len(), random)?;
        for (place, bit) in (0..bits).rev().zip(top_bits) {
            p[place / WORD_BITS] |= bit << (place % WORD_BITS);
        }
        p[0] |= 3;
        // This many candidates hold 115 primes on average, and fewer than two with a chance below 2^-150.
        require(self.drawn <= 40 * bits && !long::equal(p, previous).reveal(), Error::RandomSource)?;
        if self.sieve.finds_a_factor(p) {
            return Ok(false);
        }
        p[0] ^= 1;
        let has_no_inverse = divides(PUBLIC_EXPONENT, p);
        p[0] ^= 1;
        Ok(!has_no_inverse.reveal())
    }
}

/// A round of Miller-Rabin: for each candidate `p`, whether `a^((p - 1) / 2)` is 1 or -1 for a random `a`.
#[inline]
pub(super) fn test(
    candidates: &Integers<'_>,
    bits: usize,
    moduli: &mut Moduli,
    random: &mut Random<'_>,
    mut space: &mut [Word],
) -> Result<[bool; 2], Error> {
    assert!(moduli.set(candidates), "candidates are odd and of a supported length");
    let len = candidates[0].len();
    let (bases, exponents, powers) = (take(&mut space, 2 * len), take(&mut space, 2 * len), take(&mut space, 2 * len));
    for (lane, (base, exponent)) in bases.chunks_mut(len).zip(exponents.chunks_mut(len)).enumerate() {
        random::draw(base, bits - 1, random)?;
        long::copy(exponent, candidates[lane]);
        long::shift_right_one_if(exponent, 0, Mask::TRUE);
    }
    moduli.pow(powers, &moduli.lanes(bases), &moduli.lanes(exponents));
    let mut passes = |lane: usize| {
        let power = &mut powers[lane * len..][..len];
        let is_one = long::equal(power, &[1]);
        long::add(power, &[1]);
        (is_one | long::equal(power, candidates[lane])).reveal()
    };
    Ok([passes(0), passes(1)])
}
