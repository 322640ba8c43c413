//! The steps of key generation, one at a time, so that benchmarks can price a key without the luck of the search.
//!
//! Everything is generic or `inline`, so that only they pay to compile it.

use super::primes::{self, Candidates};
use crate::rsa::secrets::Secrets;
use crate::rsa::{Error, PrivateKey, random};
use crate::words::long::{self, MAX_WORDS, Word};
use rand_core::TryCryptoRng;

/// The generation of a key as large as a given one, whose primes stand in for those that a search would find.
pub struct GenerationSteps<'a> {
    given: &'a Secrets,
    key: PrivateKey,
    source: Candidates,
    candidate: [Word; MAX_WORDS],
}

impl<'a> GenerationSteps<'a> {
    /// Takes a key whose primes have one length, and whose larger prime is 3 modulo 4.
    #[inline]
    pub fn like(given: &'a PrivateKey) -> Self {
        let source = Candidates::for_modulus_of(given.public_key().bits());
        Self { given: &given.secrets, key: given.clone(), source, candidate: [0; _] }
    }

    /// Draws one candidate, and returns whether it is worth a test.
    pub fn candidate<R: TryCryptoRng>(&mut self, rng: &mut R) -> Result<bool, Error> {
        let (len, random) = (self.given.p().len(), &mut random::checked(rng));
        let (candidate, previous) = self.candidate.split_at_mut(len);
        // A benchmark may draw more than any search would.
        self.source.drawn = 0;
        self.source.draw(candidate, random, &mut previous[..len])
    }

    /// Runs one round of Miller-Rabin on both primes.
    pub fn test<R: TryCryptoRng>(&mut self, rng: &mut R) -> Result<[bool; 2], Error> {
        let (primes, bits, random) =
            ([self.given.p(), self.given.q()], self.given.public.bits() / 2, &mut random::checked(rng));
        let moduli = &mut *self.key.secrets.primes;
        moduli
            .scratch()
            .compute(primes::SPACE * primes[0].len(), |space| primes::test(&primes, bits, moduli, random, space))
    }

    /// Makes a checked key of the primes.
    #[inline]
    pub fn finish(&mut self) -> Result<&PrivateKey, Error> {
        let (len, bits) = (self.given.p().len(), self.given.public.bits() / 2);
        self.key.secrets.primes.scratch().compute((2 + primes::SPACE) * len, |mut space| {
            let (p, q) = (long::take(&mut space, len), long::take(&mut space, len));
            long::copy(p, self.given.p());
            long::copy(q, self.given.q());
            super::finish(&mut self.key.secrets, [p, q], bits, space)
        })?;
        Ok(&self.key)
    }
}
