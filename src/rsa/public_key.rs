//! The public key and its operation.

use super::error::require;
use super::in_place::InPlace;
use super::{Error, MIN_BITS, MIN_LEGACY_BITS};
use crate::backend::bigint::PREPARED_BYTES;
use crate::backend::select::one_modulus;
use crate::bigint::moduli::{Secrecy, StoredModuli, chunks};
use crate::encoding::usage::Usage;
use crate::words::long::{self, MAX_WORDS, WORD_BITS, Word};
use core::fmt;
use core::hash::{Hash, Hasher};

/// An RSA public key, validated and ready for use. Whatever its size, it takes 5 KiB on ARM and 2 KiB elsewhere.
///
/// Read one with [`FromKeyFile`](crate::encoding::FromKeyFile), or with the strict traits of `pkcs1` and `pkcs8`, which
/// also write it. A key from an RSA-PSS file keeps its restrictions, and is written with them.
#[derive(Clone)]
pub struct PublicKey {
    modulus: StoredModuli<{ chunks(PREPARED_BYTES[0]) }>,
    exponent: u64,
    bits: usize,
    pub(crate) usage: Usage,
}

impl PublicKey {
    /// Takes a big-endian modulus of 2048 to 8192 bits, which may have leading zeros, and an odd exponent above one.
    pub fn from_components(modulus: &[u8], exponent: u64) -> Result<Self, Error> {
        Self::filled_by(&mut |key| key.set(modulus, exponent, MIN_BITS, Secrecy::Public))
    }

    /// Like [`from_components`](Self::from_components), but accepts weak keys, down to 512 bits.
    #[inline]
    pub fn from_legacy_components(modulus: &[u8], exponent: u64) -> Result<Self, Error> {
        Self::filled_by(&mut |key| key.set(modulus, exponent, MIN_LEGACY_BITS, Secrecy::Public))
    }

    #[inline(never)]
    pub(super) fn set(
        &mut self,
        modulus: &[u8],
        exponent: u64,
        min_bits: usize,
        secrecy: Secrecy,
    ) -> Result<(), Error> {
        let mut n = [0; MAX_WORDS];
        require(long::read_be(&mut n, modulus).reveal(), Error::ModulusTooLarge)?;
        let n = long::trim_vartime(&n);
        let bits = n.last().map_or(0, |top| n.len() * WORD_BITS - top.leading_zeros() as usize);
        require(bits >= min_bits, Error::ModulusTooSmall)?;
        require(exponent >= 3 && exponent % 2 == 1, Error::PublicExponent)?;
        (self.exponent, self.bits) = (exponent, bits);
        self.modulus.choose(one_modulus());
        require(self.modulus.prepare(&[n], secrecy), Error::EvenModulus)
    }

    /// The length of the modulus in bits.
    pub fn bits(&self) -> usize {
        self.bits
    }

    /// The length of the modulus in bytes, which is that of each signature and ciphertext.
    pub fn size(&self) -> usize {
        self.bits.div_ceil(8)
    }

    /// The [`size`](Self::size) bytes of the modulus, most significant first.
    pub fn modulus(&self) -> impl ExactSizeIterator<Item = u8> {
        let byte = |index: usize| long::bits_at(self.n(), 8 * index, 8) as u8;
        (0..self.size()).rev().map(byte)
    }

    /// The public exponent.
    pub fn exponent(&self) -> u64 {
        self.exponent
    }

    /// Refuses a key that is restricted to PSS.
    pub(super) fn require_unrestricted(&self) -> Result<(), Error> {
        require(self.usage == Usage::Any, Error::RestrictedToPss)
    }

    pub(super) fn n(&self) -> &[Word] {
        self.modulus.modulus(0)
    }

    /// `out = reduced^e mod n`, in time that does not depend on `reduced`.
    pub(super) fn raise(&self, out: &mut [Word], reduced: &[Word]) {
        self.modulus.pow_vartime(out, &[reduced; 2], self.exponent);
    }

    /// Raises a big-endian block to the public exponent, in place.
    pub(super) fn apply(&self, block: &mut [u8]) -> Result<(), Error> {
        require(block.len() == self.size(), Error::Length)?;
        self.modulus.scratch().compute(2 * self.n().len(), |space| {
            let (input, output) = space.split_at_mut(self.n().len());
            long::read_be(input, block);
            require(long::less(input, self.n()).reveal(), Error::OutOfRange)?;
            self.raise(output, input);
            long::write_be(block, output);
            Ok(())
        })
    }
}

impl InPlace for PublicKey {
    const BLANK: Self = Self { modulus: StoredModuli::BLANK, exponent: 0, bits: 0, usage: Usage::Any };
}

/// Keys are equal if they have the same numbers.
impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.n() == other.n() && self.exponent == other.exponent
    }
}

impl Eq for PublicKey {}

impl Hash for PublicKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.n(), self.exponent).hash(state);
    }
}

impl fmt::Debug for PublicKey {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let modulus = fmt::from_fn(|f| self.modulus().try_for_each(|byte| write!(f, "{byte:02x}")));
        f.debug_struct("PublicKey").field("modulus", &modulus).field("exponent", &self.exponent).finish()
    }
}
