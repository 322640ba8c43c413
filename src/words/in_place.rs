//! Builds a large secret where it will lie. Each move would cost stack, and leave a copy that nothing wipes.

use core::mem::{MaybeUninit, forget};

type Fill<'a, T, E> = dyn FnMut(&mut T) -> Result<(), E> + 'a;

/// Starts from `blank`, which is a constant `Ok`, and lets `fill` finish the value or fail.
///
/// The compiler writes straight to the caller's place only if a single call does all the writing.
#[inline(always)]
pub fn build_in_place<T, E>(blank: impl FnOnce() -> Result<T, E>, fill: &mut Fill<'_, T, E>) -> Result<T, E> {
    let mut place = MaybeUninit::uninit();
    write(&mut place, blank, fill);
    // SAFETY: `write` has returned, so the outcome is there.
    unsafe { place.assume_init() }
}

#[inline(never)]
fn write<T, E>(place: &mut MaybeUninit<Result<T, E>>, blank: impl FnOnce() -> Result<T, E>, fill: &mut Fill<'_, T, E>) {
    let outcome = DropOnPanic(place.write(blank()));
    if let Ok(value) = outcome.0
        && let Err(error) = fill(value)
    {
        *outcome.0 = Err(error);
    }
    forget(outcome);
}

struct DropOnPanic<'a, T>(&'a mut T);

impl<T> Drop for DropOnPanic<'_, T> {
    fn drop(&mut self) {
        // SAFETY: the value is whole, and the unwinding keeps its place from being read again.
        unsafe { core::ptr::drop_in_place(self.0) }
    }
}
