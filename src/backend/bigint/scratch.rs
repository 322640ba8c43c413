//! Stack space of run-time length, in size classes so that a small operand does not pay for the largest.

use crate::words::{Word, touch_stack};
use core::mem::MaybeUninit;

const LINE_WORDS: usize = 64 / size_of::<Word>();

#[repr(C, align(16))]
struct Line([Word; LINE_WORDS]);

/// Zeroes this many lines of 64 bytes, in a way that the optimiser must keep.
type Clear = unsafe extern "C" fn(lines: *mut u32, count: usize);
type Lend = fn(Scratch, len: usize, &mut dyn Work);

/// A closure. As a `dyn FnMut` it would be compiled a second time, for `FnOnce`.
trait Work {
    fn run(&mut self, space: &mut [Word]);
}

impl<F: FnMut(&mut [Word])> Work for F {
    fn run(&mut self, space: &mut [Word]) {
        self(space);
    }
}

/// A backend's way to clear stack space.
#[derive(Clone, Copy)]
pub(crate) struct Scratch(Clear);

impl Scratch {
    pub(in crate::backend) const PORTABLE: Self = Self(clear);

    /// # Safety
    ///
    /// `clear` writes all of its lines and nothing else, and can run wherever the result is used.
    #[cfg(twinlane_neon)]
    pub(in crate::backend) const unsafe fn cleared_by(clear: Clear) -> Self {
        Self(clear)
    }

    /// The lines that hold this many words.
    #[inline(always)]
    pub(in crate::backend) const fn lines(len: usize) -> usize {
        len.div_ceil(LINE_WORDS)
    }

    /// The lines of the smallest class that holds this many words, and its function.
    #[inline(always)]
    fn class(len: usize) -> (usize, Lend) {
        macro_rules! smallest_of {
            ($($lines:literal)*; $largest:literal) => {
                match Self::lines(len) {
                    $(lines if lines <= $lines => ($lines, Self::lend_from_class::<$lines>),)*
                    _ => ($largest, Self::lend_from_class::<$largest>),
                }
            };
        }
        smallest_of!(8 16 32 48 80 128 176 256 328 416 512 816; 1024)
    }

    /// The bytes of stack that lending this many words takes.
    #[inline(always)]
    pub(crate) fn stack_bytes(len: usize) -> usize {
        Self::class(len).0 * size_of::<Line>()
    }

    /// Lends `work` this many zero words, aligned to 16 bytes, and wipes them afterwards. The limit is 64 KiB.
    #[inline(always)]
    pub(crate) fn lend(self, len: usize, work: &mut impl FnMut(&mut [Word])) {
        self.lend_to(len, work);
    }

    #[inline(never)]
    fn lend_to(self, len: usize, work: &mut dyn Work) {
        touch_stack(Self::stack_bytes(len));
        Self::class(len).1(self, len, work);
    }

    /// Like [`lend`](Self::lend), for work that has a result.
    #[inline]
    pub(crate) fn compute<T>(self, len: usize, mut work: impl FnMut(&mut [Word]) -> T) -> T {
        let mut result = None;
        self.lend(len, &mut |space| result = Some(work(space)));
        result.expect("the work has run")
    }

    #[inline(never)]
    fn lend_from_class<const LINES: usize>(self, len: usize, work: &mut dyn Work) {
        self.lend_from_frame::<LINES>(len, |space| work.run(space));
    }

    /// Like [`lend`](Self::lend), out of `LINES` lines of 64 bytes in the caller's own frame.
    #[inline(always)]
    pub(in crate::backend) fn lend_from_frame<const LINES: usize>(self, len: usize, work: impl FnOnce(&mut [Word])) {
        let mut space = MaybeUninit::<[Line; LINES]>::uninit();
        let (start, count) = (space.as_mut_ptr(), Self::lines(len));
        assert!(count <= LINES);
        // SAFETY: the first clearing initialises `count` lines of the space, which hold at least `len` words.
        unsafe {
            self.0(start.cast(), count);
            work(core::slice::from_raw_parts_mut(start.cast(), len));
            self.0(start.cast(), count);
        }
    }
}

/// # Safety
///
/// This many lines may be written.
unsafe extern "C" fn clear(lines: *mut u32, count: usize) {
    let lines = lines.cast::<Line>();
    // SAFETY: the caller's promise.
    unsafe {
        lines.write_bytes(0, count);
        zeroize::optimization_barrier(core::slice::from_raw_parts(lines, count));
    }
}
