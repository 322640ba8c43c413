//! The private key and its validation.

use super::error::require;
use super::in_place::InPlace;
use super::{Error, MIN_BITS, MIN_LEGACY_BITS, PublicKey};
use crate::bigint::moduli::Moduli;
use crate::bigint::scratch::{take, with_scratch};
use crate::bigint::words::{self, MAX_WORDS, Word};
use crate::words::Mask;
use core::fmt;
use zeroize::{ZeroizeOnDrop, Zeroizing};

pub(super) type Secret = Zeroizing<[Word; MAX_WORDS]>;

pub(super) fn zero() -> Secret {
    Zeroizing::new([0; MAX_WORDS])
}

/// A two-prime RSA private key, validated and ready for use. Whatever its size, it takes 21 KiB on ARM and 10 KiB elsewhere.
///
/// Read one with [`FromKeyFile`](crate::encoding::FromKeyFile), or with the strict traits of `pkcs1` and `pkcs8`, which
/// also write it. Loading checks that all the numbers agree, but not that the factors are prime: if they are not, private
/// operations fail with [`Error::Fault`].
#[derive(Clone)]
pub struct PrivateKey {
    pub(super) public: PublicKey,
    pub(super) d: Secret,
    /// `p` in the first lane and `q` in the second.
    pub(super) primes: Moduli<2>,
    /// `d mod (p - 1)` and `d mod (q - 1)`.
    pub(super) exponents: [Secret; 2],
    /// `1 / q mod p`.
    pub(super) coefficient: Secret,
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
        Self::filled_by(|key| key.set(components, None, MIN_BITS))
    }

    /// Like [`from_components`](Self::from_components), but accepts weak keys, down to 512 bits.
    pub fn from_legacy_components(components: Components<'_>) -> Result<Self, Error> {
        Self::filled_by(|key| key.set(components, None, MIN_LEGACY_BITS))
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
        self.public.set(components.modulus, components.public_exponent, min_bits)?;
        self.set_primes(components.primes)?;
        self.set_exponents(components.private_exponent)?;
        match stored {
            Some(stored) => self.adopt_crt_values(stored),
            None => self.derive_coefficient(),
        }
    }

    #[inline(never)]
    fn set_primes(&mut self, primes: [&[u8]; 2]) -> Result<(), Error> {
        let (mut p, mut q) = (zero(), zero());
        let fit = words::from_be_bytes(&mut *p, primes[0]) & words::from_be_bytes(&mut *q, primes[1]);
        let [p, q] = [words::trim_vartime(&*p), words::trim_vartime(&*q)];
        let make_n = with_scratch(p.len() + q.len(), |product| {
            words::mul(product, p, q);
            words::equal(product, self.public.n())
        });
        require((fit & make_n & !words::equal(p, q)).reveal() && self.primes.set([p, q]), Error::Primes)
    }

    fn set_exponents(&mut self, private_exponent: &[u8]) -> Result<(), Error> {
        let e = words::from_u64(self.public.exponent());
        let d = &mut self.d[..self.public.n().len()];
        let mut valid = words::from_be_bytes(d, private_exponent) & words::less(d, self.public.n());
        for (lane, exponent) in self.exponents.iter_mut().enumerate() {
            let prime = self.primes.modulus(lane);
            valid = valid
                & with_scratch(3 * prime.len() + e.len(), |mut space| {
                    let [order, remainder] = [(); 2].map(|()| take(&mut space, prime.len()));
                    words::copy(order, prime);
                    words::sub(order, &[1]);
                    words::div_rem(&mut [], &mut exponent[..], d, order);
                    words::mul(space, &exponent[..prime.len()], &e);
                    words::div_rem(&mut [], remainder, space, order);
                    words::equal(remainder, &[1])
                });
        }
        require(valid.reveal(), Error::PrivateExponent)
    }

    fn adopt_crt_values(&mut self, [dp, dq, coefficient]: [&[u8]; 3]) -> Result<(), Error> {
        let [p, q] = [0, 1].map(|lane| self.primes.modulus(lane));
        let (mut first, mut second) = (zero(), zero());
        let mut valid = Mask::TRUE;
        for (stored, derived) in [dp, dq].into_iter().zip(&self.exponents) {
            valid = valid & words::from_be_bytes(&mut *first, stored) & words::equal(&*first, &**derived);
        }
        let inverse = &mut self.coefficient[..p.len()];
        valid = valid & words::from_be_bytes(inverse, coefficient) & words::less(inverse, p);
        require(valid.reveal(), Error::CrtValue)?;
        self.primes.mul([&mut *first, &mut *second], [q, q], [inverse, &[0]]);
        require(words::equal(&*first, &[1]).reveal(), Error::CrtValue)
    }

    fn derive_coefficient(&mut self) -> Result<(), Error> {
        let [p, q] = [0, 1].map(|lane| self.primes.modulus(lane));
        let (mut q_mod_p, mut unused) = (zero(), zero());
        self.primes.reduce([&mut *q_mod_p, &mut *unused], [q, q]);
        require(words::invert(&mut *self.coefficient, &q_mod_p[..p.len()], p).reveal(), Error::Primes)
    }
}

impl InPlace for PrivateKey {
    #[inline(always)]
    fn blank() -> Self {
        let (public, primes) = (PublicKey::blank(), Moduli::empty());
        Self { public, d: zero(), primes, exponents: [zero(), zero()], coefficient: zero() }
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
