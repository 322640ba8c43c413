//! Clearing with NEON, which on armv7 is three times as fast as `memset`.

use super::kernels;
use super::limbs::address_mut;
use crate::backend::bigint::Scratch;
use crate::words::Word;

// SAFETY: that is the kernel's contract, and NEON is there.
pub(super) const SCRATCH: Scratch = unsafe { Scratch::cleared_by(kernels::clear) };

/// Zeroes words in a way that the optimiser cannot remove.
#[inline]
pub(super) fn clear(words: &mut [Word]) {
    let (lines, rest) = words.as_chunks_mut::<{ 64 / size_of::<Word>() }>();
    // SAFETY: NEON is there, and the count is the slice's.
    unsafe { kernels::clear(address_mut(lines), lines.len()) };
    zeroize::Zeroize::zeroize(rest);
}
