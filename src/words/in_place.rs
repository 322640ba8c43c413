//! Builds a large secret where it will lie. Each move would cost stack, and leave a copy that nothing wipes.

use core::mem::{MaybeUninit, forget};

/// Makes a value with `blank`, and lets `fill` finish it.
///
/// The compiler writes straight to the caller's place only if a single call does all the writing.
#[inline(always)]
pub fn filled_in_place<T>(blank: impl FnOnce() -> T, fill: &mut dyn FnMut(&mut T)) -> T {
    let mut place = MaybeUninit::uninit();
    write(&mut place, blank, fill);
    // SAFETY: `write` has returned, so the value is there.
    unsafe { place.assume_init() }
}

#[inline(never)]
fn write<T>(place: &mut MaybeUninit<T>, blank: impl FnOnce() -> T, fill: &mut dyn FnMut(&mut T)) {
    let unfinished = DropOnPanic(place.write(blank()));
    fill(unfinished.0);
    forget(unfinished);
}

struct DropOnPanic<'a, T>(&'a mut T);

impl<T> Drop for DropOnPanic<'_, T> {
    fn drop(&mut self) {
        // SAFETY: the value is whole, and the unwinding keeps its place from being read again.
        unsafe { core::ptr::drop_in_place(self.0) }
    }
}
