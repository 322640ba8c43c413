//! Scratch space that NEON clears, which on armv7 is three times as fast as `memset`.

use super::kernels;
use super::limbs::address_mut;
use crate::backend::Neon;
use crate::words::Word;
use core::mem::MaybeUninit;

const LINE_WORDS: usize = 64 / size_of::<Word>();

#[derive(Clone, Copy)]
#[repr(align(16))]
struct Line(#[allow(dead_code, reason = "it is read as words")] [Word; LINE_WORDS]);

/// Zeroes words in a way that the optimiser cannot remove.
pub(super) fn clear(_: Neon, words: &mut [Word]) {
    let (lines, rest) = words.as_chunks_mut::<LINE_WORDS>();
    // SAFETY: the processor has NEON, and the count is the slice's.
    unsafe { kernels::clear(address_mut(lines), lines.len()) };
    zeroize::Zeroize::zeroize(rest);
}

/// Lends `work` this many zero words out of `LINES` lines of 64 bytes on the stack, and wipes them afterwards.
#[inline(never)]
pub(crate) fn with_space<const LINES: usize>(neon: Neon, len: usize, work: &mut dyn FnMut(&mut [Word])) {
    in_own_frame::<LINES>(neon, len, work);
}

/// The same, in the caller's frame.
#[inline(always)]
pub(super) fn in_own_frame<const LINES: usize>(_: Neon, len: usize, work: impl FnOnce(&mut [Word])) {
    let mut space = [MaybeUninit::<Line>::uninit(); LINES];
    let lines = &mut space[..len.div_ceil(LINE_WORDS)];
    // SAFETY: the processor has NEON. The kernel initialises the lines, which hold at least `len` words.
    unsafe {
        kernels::clear(address_mut(lines), lines.len());
        work(core::slice::from_raw_parts_mut(lines.as_mut_ptr().cast(), len));
        kernels::clear(address_mut(lines), lines.len());
    }
}
