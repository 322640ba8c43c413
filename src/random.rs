//! Drawing secret bytes from the caller's random source.

use crate::words::Mask;
use rand_core::TryCryptoRng;

/// The fewest bytes that are tested. A working source fails the test on so few with probability 2^-64.
const FEWEST_TESTED: usize = 16;

/// The source failed, or is stuck.
pub(crate) struct BrokenSource;

/// Fills `bytes`, and takes two equal halves for a stuck source.
pub(crate) fn fill<R: TryCryptoRng + ?Sized>(rng: &mut R, bytes: &mut [u8]) -> Result<(), BrokenSource> {
    rng.try_fill_bytes(bytes).map_err(|_| BrokenSource)?;
    if bytes.len() >= FEWEST_TESTED && has_equal_halves(bytes).reveal() { Err(BrokenSource) } else { Ok(()) }
}

fn has_equal_halves(bytes: &[u8]) -> Mask {
    let (first, second) = bytes.split_at(bytes.len() / 2);
    Mask::is_zero(first.iter().zip(second).fold(0, |changes, (a, b)| changes | (a ^ b)))
}
