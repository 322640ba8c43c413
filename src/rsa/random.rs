//! The caller's random source, behind one type so that the arithmetic is compiled once.

use super::{Error, MAX_BYTES};
use crate::words::long::{self, Word};
use crate::words::wipe;
use rand_core::TryCryptoRng;

pub(super) type Random<'a> = dyn FnMut(&mut [u8]) -> Result<(), Error> + 'a;

/// Draws from `rng`, and reports one that fails or is stuck.
pub(super) fn checked<R: TryCryptoRng + ?Sized>(rng: &mut R) -> impl FnMut(&mut [u8]) -> Result<(), Error> {
    |bytes| crate::random::fill(rng, bytes).map_err(|_| Error::RandomSource)
}

/// Draws an integer below `2^bits`, from the same bytes whatever the size of a word.
#[inline(never)]
pub(super) fn draw(out: &mut [Word], bits: usize, random: &mut Random<'_>) -> Result<(), Error> {
    let bytes = &mut [0; MAX_BYTES][..bits.div_ceil(8)];
    let outcome = random(bytes);
    bytes[0] &= 0xff >> (8 * bytes.len() - bits);
    long::read_be(out, bytes);
    wipe(bytes, 0);
    outcome
}
