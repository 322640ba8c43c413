//! Key generation, after FIPS 186-5, A.1.3.
//!
//! Few programs generate keys, so all but the sieve is `inline`, and only they compile it.

mod primes;
mod sieve;
pub(crate) mod steps;

use super::error::require;
use super::random::{self, Random};
use super::secrets::{Secrets, depth};
use super::{Components, Error, MAX_BYTES, MIN_BITS, MIN_LEGACY_BITS, PrivateKey};
use crate::backend::guard::guard_to_depth;
use crate::backend::select::two_moduli;
use crate::words::long::{self, Divisor, MAX_BITS, WORD_BITS, Word, take};
use crate::words::{Mask, with_large_frame};
use core::ops::ControlFlow;
use rand_core::TryCryptoRng;

const PUBLIC_EXPONENT: u32 = 65537;

/// How far key generation has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The random numbers tried so far. A key takes about 0.35 for each of its bits, with a wide spread.
    pub candidates: usize,
    /// How many of the two primes are known.
    pub primes_found: usize,
}

type Hook<'a> = dyn FnMut(Progress) -> ControlFlow<()> + 'a;

impl PrivateKey {
    /// Generates a key with a modulus of exactly `bits` bits, from 2048 to 8192, and the public exponent 65537.
    ///
    /// It takes as long as a few dozen signatures at 2048 bits, and a few hundred at 8192.
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R, bits: usize) -> Result<Self, Error> {
        Self::generate_with_progress(rng, bits, |_| ControlFlow::Continue(()))
    }

    /// Like [`generate`](Self::generate), and calls `hook` before each exponentiation. The hook may cancel by breaking.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use twinlane::rsa::{Error, PrivateKey};
    ///
    /// let outcome = PrivateKey::generate_with_progress(&mut getrandom::SysRng, 3072, |progress| {
    ///     println!("{} candidates", progress.candidates);
    ///     ControlFlow::Break(())
    /// });
    /// assert_eq!(outcome.unwrap_err(), Error::Cancelled);
    /// ```
    pub fn generate_with_progress<R: TryCryptoRng + ?Sized>(
        rng: &mut R,
        bits: usize,
        mut hook: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, Error> {
        Self::build(&mut |key| generate(key, &mut random::checked(rng), bits, MIN_BITS, &mut hook))
    }

    /// Like [`generate`](Self::generate), but also makes weak keys, down to 512 bits.
    pub fn generate_legacy<R: TryCryptoRng + ?Sized>(rng: &mut R, bits: usize) -> Result<Self, Error> {
        let hook = &mut |_| ControlFlow::Continue(());
        Self::build(&mut |key| generate(key, &mut random::checked(rng), bits, MIN_LEGACY_BITS, hook))
    }
}

#[inline]
fn generate(
    key: &mut Secrets,
    random: &mut Random<'_>,
    bits: usize,
    min_bits: usize,
    hook: &mut Hook<'_>,
) -> Result<(), Error> {
    require(bits >= min_bits, Error::ModulusTooSmall)?;
    require(bits <= MAX_BITS, Error::ModulusTooLarge)?;
    let prime_bits = bits.div_ceil(2);
    let len = prime_bits.div_ceil(WORD_BITS);
    key.primes.choose(two_moduli());
    let scratch = key.primes.scratch();
    let search = |mut space: &mut [Word]| {
        let (p, q) = (take(&mut space, len), take(&mut space, len));
        with_large_frame::<{ size_of::<sieve::Sieve>() }, _>(|| {
            primes::find_two([p, q], &mut key.primes, random, bits, hook, space)
        })?;
        with_large_frame::<MAX_BYTES, _>(|| finish(key, [p, q], prime_bits, space))
    };
    guard_to_depth(8 * MAX_BYTES + depth(bits / 8), || scratch.compute((2 + primes::SPACE) * len, search))
}

/// Makes a checked key of two primes of this many bits.
#[inline]
fn finish(key: &mut Secrets, [p, q]: [&mut [Word]; 2], bits: usize, space: &mut [Word]) -> Result<(), Error> {
    long::swap_if(p, q, long::less(p, q));
    require(are_far_apart(p, q, bits, space), Error::RandomSource)?;
    with_large_frame::<{ 4 * MAX_BYTES }, _>(|| set_from_primes(key, p, q, space))?;

    // The pairwise consistency test: the private operation checks its own result.
    let trial = &mut [0x5a; MAX_BYTES][..key.public.size()];
    trial[0] = 0;
    key.apply(trial, None)
}

/// Goes through the same validation as a key from outside.
#[inline]
fn set_from_primes(key: &mut Secrets, p: &[Word], q: &[Word], mut space: &mut [Word]) -> Result<(), Error> {
    let n = take(&mut space, 2 * p.len());
    long::mul(n, p, q);
    let d = private_exponent(p, q, space);
    let mut bytes = [[0; MAX_BYTES]; 4];
    bytes.iter_mut().zip([n, d, p, q]).for_each(|(bytes, integer)| long::write_be(bytes, integer));
    let [modulus, private_exponent, p, q] = &bytes;
    let components = Components { modulus, public_exponent: PUBLIC_EXPONENT.into(), private_exponent, primes: [p, q] };
    let outcome = components.write_to(key, MIN_LEGACY_BITS);
    crate::words::wipe(bytes.as_flattened_mut(), 0);
    outcome
}

/// Whether `p - q > 2^(bits - 100)`, which only a broken random source fails.
#[inline]
fn are_far_apart(p: &[Word], q: &[Word], bits: usize, mut space: &mut [Word]) -> bool {
    let (difference, least) = (take(&mut space, p.len()), take(&mut space, p.len()));
    long::copy(difference, p);
    long::sub(difference, q);
    least.fill(0);
    least[(bits - 100) / WORD_BITS] = 1 << ((bits - 100) % WORD_BITS);
    long::less(least, difference).reveal()
}

/// `d = 1 / e mod λ`, as `(1 + λ * (-1 / λ mod e)) / e`, because inversion needs an odd modulus.
#[inline]
fn private_exponent<'a>(p: &[Word], q: &[Word], mut space: &'a mut [Word]) -> &'a [Word] {
    const E: Word = PUBLIC_EXPONENT as Word;
    let lambda = take(&mut space, 2 * p.len());
    carmichael(lambda, p, q, space);
    let (number, inverse, e) = (take(&mut space, lambda.len() + 2), take(&mut space, 1), &mut [E]);
    let e = Divisor::new(e);
    long::copy(number, lambda);
    long::invert(inverse, e.divide(number).1, &[E], space);
    long::mul(number, lambda, &[E.wrapping_sub(inverse[0])]);
    long::add(number, &[1]);
    e.divide(number).0
}

/// `lambda = lcm(p - 1, q - 1)`, for primes of one length. `p` is 3 modulo 4, so half of `p - 1` is odd.
#[inline]
fn carmichael(lambda: &mut [Word], p: &[Word], q: &[Word], mut space: &mut [Word]) {
    let mut half_of = |prime: &[Word]| {
        let half = take(&mut space, prime.len());
        long::copy(half, prime);
        long::shift_right_one_if(half, 0, Mask::TRUE);
        half
    };
    let (cofactor, common, other) = (half_of(p), half_of(p), half_of(q));
    long::gcd(common, other);
    long::divide_exactly(cofactor, common);
    long::copy(other, q);
    other[0] ^= 1;
    long::mul(lambda, cofactor, other);
}
