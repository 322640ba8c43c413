//! The numbers of a private key, and their validation.

use super::error::require;
use super::in_place::InPlace;
use super::{Error, MAX_BYTES, PublicKey, factoring};
use crate::backend::bigint::PREPARED_BYTES;
use crate::backend::guard::guard_to_depth;
use crate::backend::select::two_moduli;
use crate::bigint::moduli::{Secrecy, StoredModuli, chunks};
use crate::words::long::{self, Divisor, MAX_WORDS, Word, take};
use crate::words::{Mask, short};

type Integer = [Word; MAX_WORDS];

#[derive(Clone)]
pub(super) struct Secrets {
    pub(super) public: PublicKey,
    pub(super) d: Integer,
    /// `p` in the first lane and `q` in the second.
    pub(super) primes: StoredModuli<{ chunks(PREPARED_BYTES[1]) }>,
    /// `d mod (p - 1)` and `d mod (q - 1)`.
    pub(super) exponents: [Integer; 2],
    /// `1 / q mod p`.
    pub(super) coefficient: Integer,
}

/// Whether the numbers are all zero, which stands for absent. That is public.
fn are_absent(numbers: &[&[u8]]) -> bool {
    Mask::is_zero(numbers.iter().copied().flatten().fold(0, |bits, byte| bits | byte)).reveal()
}

/// The stack that the arithmetic of a key takes, for a modulus of this many bytes. An exponentiation has its own guard.
#[inline(always)]
pub(super) fn depth(size: usize) -> usize {
    4096 + 28 * short(size.min(MAX_BYTES))
}

impl Secrets {
    /// Takes big-endian d, p, q, dP, dQ and qInv. The primes may both be absent, and so may all of the last three.
    #[inline(never)]
    pub(super) fn set(&mut self, n: &[u8], e: u64, numbers: [&[u8]; 6], min_bits: usize) -> Result<(), Error> {
        guard_to_depth(depth(n.len()), || self.validate(n, e, numbers, min_bits))
    }

    #[inline(always)]
    fn validate(&mut self, n: &[u8], e: u64, numbers: [&[u8]; 6], min_bits: usize) -> Result<(), Error> {
        let [d, p, q, stored @ ..] = numbers;
        // The modulus is public, but so the trace of a load shows no use of the 64-bit multiplier.
        self.public.set(n, e, min_bits, Secrecy::Secret)?;
        self.primes.choose(two_moduli());
        require(long::read_be(&mut self.d, d).reveal(), Error::PrivateExponent)?;
        let len = self.public.n().len();
        let d_len = len + long::trim_vartime(&self.d[len..]).len();
        // The inversion needs the most: both primes, which have at most one word more than the modulus, and four of `p`.
        self.primes.scratch().compute(4 * len + d_len + 1, |space| {
            self.set_primes([p, q], d_len, space)?;
            self.set_exponents(d_len, space)?;
            if are_absent(&stored) { self.derive_coefficient(space) } else { self.adopt_crt_values(stored, space) }
        })
    }

    pub(super) fn p(&self) -> &[Word] {
        self.primes.modulus(0)
    }

    pub(super) fn q(&self) -> &[Word] {
        self.primes.modulus(1)
    }

    fn set_primes(&mut self, primes: [&[u8]; 2], d_len: usize, mut space: &mut [Word]) -> Result<(), Error> {
        let n = self.public.n();
        let (p, q) = (take(&mut space, n.len()), take(&mut space, n.len()));
        let fit = long::read_be(p, primes[0]) & long::read_be(q, primes[1]);
        let mut failure = Error::Primes;
        if are_absent(&primes) {
            factoring::find_primes([p, q], &self.public, &self.d[..d_len], self.primes.scratch());
            failure = Error::PrivateExponent;
        }
        let (p, q) = (long::trim_vartime(p), long::trim_vartime(q));
        let product = take(&mut space, p.len() + q.len());
        long::mul(product, p, q);
        let valid = fit & long::equal(product, n) & !long::equal(p, q);
        require(valid.reveal() && self.primes.set(&[p, q]), failure)
    }

    fn set_exponents(&mut self, d_len: usize, space: &mut [Word]) -> Result<(), Error> {
        let (d, e, mut valid) = (&self.d[..d_len], long::from_u64(self.public.exponent()), Mask::TRUE);
        for (lane, exponent) in self.exponents.iter_mut().enumerate() {
            let prime = self.primes.modulus(lane);
            let (order, number) = space.split_at_mut(prime.len());
            long::copy(order, prime);
            order[0] ^= 1;
            let order = Divisor::new(order);
            long::copy(&mut number[..=d.len()], d);
            long::copy(exponent, order.divide(&mut number[..=d.len()]).1);
            let product = &mut number[..=prime.len() + e.len()];
            long::mul(product, &exponent[..prime.len()], &e);
            valid = valid & long::equal(order.divide(product).1, &[1]);
        }
        require(valid.reveal(), Error::PrivateExponent)
    }

    fn adopt_crt_values(&mut self, stored: [&[u8]; 3], space: &mut [Word]) -> Result<(), Error> {
        let (p, q) = (self.primes.modulus(0), self.primes.modulus(1));
        let (integer, mut valid) = (&mut space[..p.len() + q.len()], Mask::TRUE);
        for (stored, derived) in stored.iter().zip(&self.exponents) {
            valid = valid & long::read_be(integer, stored) & long::equal(integer, &derived[..p.len().max(q.len())]);
        }
        let inverse = &mut self.coefficient[..p.len()];
        valid = valid & long::read_be(inverse, stored[2]) & long::less(inverse, p);
        require(valid.reveal(), Error::CrtValue)?;
        self.primes.mul(integer, &[q, &[]], &[inverse, &[]]);
        require(long::equal(&integer[..p.len()], &[1]).reveal(), Error::CrtValue)
    }

    fn derive_coefficient(&mut self, mut space: &mut [Word]) -> Result<(), Error> {
        let (p, q) = (self.primes.modulus(0), self.primes.modulus(1));
        let residues = take(&mut space, p.len() + q.len());
        self.primes.reduce(residues, q);
        require(long::invert(&mut self.coefficient, &residues[..p.len()], p, space).reveal(), Error::Primes)
    }
}

impl InPlace for Secrets {
    const BLANK: Self = Self {
        public: PublicKey::BLANK,
        d: [0; _],
        primes: StoredModuli::BLANK,
        exponents: [[0; _]; 2],
        coefficient: [0; _],
    };
}

impl Drop for Secrets {
    fn drop(&mut self) {
        long::wipe(&mut self.d);
        long::wipe(self.exponents.as_flattened_mut());
        long::wipe(&mut self.coefficient);
    }
}
