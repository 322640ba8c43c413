//! The private key and its validation.

use super::error::require;
use super::in_place::InPlace;
use super::{Error, MIN_BITS, MIN_LEGACY_BITS, PublicKey};
use crate::backend::bigint::PREPARED_BYTES;
use crate::backend::select::two_moduli;
use crate::bigint::moduli::{Secrecy, StoredModuli, chunks};
use crate::words::Mask;
use crate::words::long::{self, Divisor, MAX_WORDS, Word, take};
use core::fmt;
use zeroize::ZeroizeOnDrop;

type Integer = [Word; MAX_WORDS];

/// A two-prime RSA private key, validated and ready for use. Whatever its size, it takes 20 KiB on ARM and 10 KiB elsewhere.
///
/// Read one with [`FromKeyFile`](crate::encoding::FromKeyFile), or with the strict traits of `pkcs1` and `pkcs8`, which
/// also write it. Loading checks that all the numbers agree, but not that the factors are prime: if they are not, private
/// operations fail with [`Error::Fault`].
#[derive(Clone)]
pub struct PrivateKey {
    pub(super) public: PublicKey,
    pub(super) d: Integer,
    /// `p` in the first lane and `q` in the second.
    pub(super) primes: StoredModuli<{ chunks(PREPARED_BYTES[1]) }>,
    /// `d mod (p - 1)` and `d mod (q - 1)`.
    pub(super) exponents: [Integer; 2],
    /// `1 / q mod p`.
    pub(super) coefficient: Integer,
}

/// The numbers that make a private key, big-endian, with or without leading zeros.
#[derive(Clone, Copy)]
pub struct Components<'a> {
    /// `n`.
    pub modulus: &'a [u8],
    /// `e`.
    pub public_exponent: u64,
    /// `d`, the inverse of `e` modulo either φ(n) or λ(n).
    pub private_exponent: &'a [u8],
    /// `p` and `q`, in either order.
    pub primes: [&'a [u8]; 2],
}

impl PrivateKey {
    /// Validates a key of 2048 to 8192 bits, and derives its remaining values.
    pub fn from_components(components: Components<'_>) -> Result<Self, Error> {
        Self::filled_by(&mut |key| key.set(components, None, MIN_BITS))
    }

    /// Like [`from_components`](Self::from_components), but accepts weak keys, down to 512 bits.
    pub fn from_legacy_components(components: Components<'_>) -> Result<Self, Error> {
        Self::filled_by(&mut |key| key.set(components, None, MIN_LEGACY_BITS))
    }

    /// The public half of the key.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// `stored` is `dP`, `dQ` and `qInv`, where the source has them.
    #[inline(never)]
    pub(super) fn set(
        &mut self,
        components: Components<'_>,
        stored: Option<[&[u8]; 3]>,
        min_bits: usize,
    ) -> Result<(), Error> {
        // The modulus is public, but so the trace of a load shows no use of the 64-bit multiplier.
        self.public.set(components.modulus, components.public_exponent, min_bits, Secrecy::Secret)?;
        self.primes.choose(two_moduli());
        // The inversion needs the most: both primes, which have at most one word more than the modulus, and four of `p`.
        self.primes.scratch().compute(5 * self.public.n().len() + 1, |space| {
            self.set_primes(components.primes, space)?;
            self.set_exponents(components.private_exponent, space)?;
            match stored {
                Some(stored) => self.adopt_crt_values(stored, space),
                None => self.derive_coefficient(space),
            }
        })
    }

    pub(super) fn p(&self) -> &[Word] {
        self.primes.modulus(0)
    }

    pub(super) fn q(&self) -> &[Word] {
        self.primes.modulus(1)
    }

    fn set_primes(&mut self, primes: [&[u8]; 2], mut space: &mut [Word]) -> Result<(), Error> {
        let n = self.public.n();
        let (p, q) = (take(&mut space, n.len()), take(&mut space, n.len()));
        let fit = long::read_be(p, primes[0]) & long::read_be(q, primes[1]);
        let (p, q) = (long::trim_vartime(p), long::trim_vartime(q));
        let product = take(&mut space, p.len() + q.len());
        long::mul(product, p, q);
        let valid = fit & long::equal(product, n) & !long::equal(p, q);
        require(valid.reveal() && self.primes.set(&[p, q]), Error::Primes)
    }

    fn set_exponents(&mut self, private_exponent: &[u8], space: &mut [Word]) -> Result<(), Error> {
        let (n, e) = (self.public.n(), long::from_u64(self.public.exponent()));
        let d = &mut self.d[..n.len()];
        let mut valid = long::read_be(d, private_exponent) & long::less(d, n);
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

impl InPlace for PrivateKey {
    const BLANK: Self = Self {
        public: PublicKey::BLANK,
        d: [0; _],
        primes: StoredModuli::BLANK,
        exponents: [[0; _]; 2],
        coefficient: [0; _],
    };
}

impl Drop for PrivateKey {
    fn drop(&mut self) {
        long::wipe(&mut self.d);
        long::wipe(self.exponents.as_flattened_mut());
        long::wipe(&mut self.coefficient);
    }
}

impl ZeroizeOnDrop for PrivateKey {}

impl fmt::Debug for PrivateKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PrivateKey").field("public", &self.public).finish_non_exhaustive()
    }
}

impl fmt::Debug for Components<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Components").finish_non_exhaustive()
    }
}
