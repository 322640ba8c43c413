//! The search for primes: Miller-Rabin on two candidates at once, one in each lane.
//!
//! Each candidate is drawn afresh, so the time spent on those that fail says nothing of those that pass. All are 3
//! modulo 4, which makes a round one exponentiation and one comparison, with no secret count of squarings.

use super::sieve::{Sieve, divides};
use super::{Hook, PUBLIC_EXPONENT, Progress};
use crate::bigint::moduli::Moduli;
use crate::bigint::scratch::{take, with_scratch};
use crate::bigint::words::{self, WORD_BITS, Word};
use crate::rsa::error::require;
use crate::rsa::private_key::zero;
use crate::rsa::random::Random;
use crate::rsa::{Error, MAX_BYTES};
use crate::words::Mask;
use zeroize::Zeroizing;

/// Finds two primes of one length whose product has exactly `modulus_bits` bits. `moduli` is room to work in.
#[inline(never)]
pub(super) fn find_two(
    primes: [&mut [Word]; 2],
    moduli: &mut Moduli<2>,
    random: &mut Random<'_>,
    modulus_bits: usize,
    hook: &mut Hook<'_>,
) -> Result<(), Error> {
    let bits = modulus_bits.div_ceil(2);
    let len = primes[0].len();
    let mut source = Candidates { random, sieve: Sieve::for_candidates_of(bits), modulus_bits, drawn: 0 };
    let mut candidates = [zero(), zero()];
    let (mut rounds_passed, mut primes_found) = ([0; 2], 0);
    loop {
        for lane in (0..2).filter(|&lane| rounds_passed[lane] == 0) {
            source.draw(&mut candidates[lane][..len])?;
        }
        require(hook(Progress { candidates: source.drawn, primes_found }).is_continue(), Error::Cancelled)?;
        assert!(moduli.set([&*candidates[0], &*candidates[1]]), "candidates are odd and of a supported length");
        let passed = miller_rabin_round(moduli, bits, source.random)?;
        for lane in 0..2 {
            rounds_passed[lane] = if passed[lane] { rounds_passed[lane] + 1 } else { 0 };
            if rounds_passed[lane] == rounds_needed(bits) {
                words::copy(primes[primes_found], &*candidates[lane]);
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

struct Candidates<'a, 'r> {
    random: &'a mut Random<'r>,
    sieve: Sieve,
    modulus_bits: usize,
    drawn: usize,
}

impl Candidates<'_, '_> {
    /// Draws until a candidate `p` has no small factor and `p - 1` is prime to the public exponent.
    fn draw(&mut self, candidate: &mut [Word]) -> Result<(), Error> {
        let bits = self.modulus_bits.div_ceil(2);
        // Two numbers that start with 11 have a product of twice their length; two that start with 100, one bit less.
        let top_bits: &[Word] = if self.modulus_bits.is_multiple_of(2) { &[1, 1] } else { &[1, 0, 0] };
        let mut previous = zero();
        loop {
            self.drawn += 1;
            words::copy(&mut *previous, candidate);
            draw_bits(candidate, bits - top_bits.len(), self.random)?;
            for (place, bit) in (0..bits).rev().zip(top_bits) {
                candidate[place / WORD_BITS] |= bit << (place % WORD_BITS);
            }
            candidate[0] |= 3;
            // This many candidates hold 115 primes on average, and fewer than two with a chance below 2^-150.
            require(self.drawn <= 40 * bits && !words::equal(candidate, &*previous).reveal(), Error::RandomSource)?;
            if !self.sieve.finds_a_factor(candidate) {
                candidate[0] ^= 1;
                let has_no_inverse = divides(PUBLIC_EXPONENT, candidate);
                candidate[0] ^= 1;
                if !has_no_inverse.reveal() {
                    return Ok(());
                }
            }
        }
    }
}

/// Draws an integer below `2^bits`, from the same bytes whatever the size of a word.
fn draw_bits(out: &mut [Word], bits: usize, random: &mut Random<'_>) -> Result<(), Error> {
    let mut buffer = Zeroizing::new([0; MAX_BYTES / 2]);
    let bytes = &mut buffer[..bits.div_ceil(8)];
    random(bytes)?;
    bytes[0] &= 0xff >> (8 * bytes.len() - bits);
    words::from_be_bytes(out, bytes);
    Ok(())
}

/// For each candidate `p`, whether `a^((p - 1) / 2)` is 1 or -1 for a random `a`.
fn miller_rabin_round(moduli: &Moduli<2>, bits: usize, random: &mut Random<'_>) -> Result<[bool; 2], Error> {
    let candidates = [0, 1].map(|lane| moduli.modulus(lane));
    let len = candidates[0].len();
    with_scratch(6 * len, |mut space| {
        let [mut bases, mut exponents, mut powers] = [(); 3].map(|()| [(); 2].map(|()| take(&mut space, len)));
        for lane in 0..2 {
            draw_bits(bases[lane], bits - 1, random)?;
            words::copy(exponents[lane], candidates[lane]);
            words::shift_right_one_if(exponents[lane], 0, Mask::TRUE);
        }
        moduli.pow(
            powers.each_mut().map(|power| &mut **power),
            bases.each_mut().map(|base| &**base),
            exponents.each_mut().map(|exponent| &**exponent),
        );
        Ok([0, 1].map(|lane| {
            let is_one = words::equal(powers[lane], &[1]);
            words::add(powers[lane], &[1]);
            (is_one | words::equal(powers[lane], candidates[lane])).reveal()
        }))
    })
}
