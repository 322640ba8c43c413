//! Builds a large secret where it will lie. Each move would cost stack, and leave a copy that nothing wipes.

use super::Word;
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

/// The same for a value that is `Copy`, and cannot fail.
#[inline(always)]
pub fn build_over_zeros<T: Copy>(blank: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) -> T {
    #[inline(never)]
    fn write<T>(place: &mut MaybeUninit<T>, blank: impl FnOnce() -> T, fill: impl FnOnce(&mut T)) {
        fill(place.write(blank()));
    }
    let mut place = MaybeUninit::uninit();
    write(&mut place, blank, fill);
    // SAFETY: `write` has returned, so the value is there.
    unsafe { place.assume_init() }
}

/// The same words in another grouping, for generic code that cannot name the lengths as equal. It makes no copy.
///
/// # Panics
///
/// If the sizes differ.
#[inline(always)]
pub fn retyped<const A: usize, const B: usize, const N: usize>(words: [[Word; A]; 2]) -> [[[Word; B]; N]; 2] {
    assert!(A == B * N);
    // SAFETY: both types are this many words.
    unsafe { core::mem::transmute_copy(&words) }
}
