//! Builds keys where they will lie, since they are large.

use crate::words::filled_in_place;

/// A key with a state that is unusable, and that the public API never gives out.
pub(super) trait InPlace: Sized {
    fn blank() -> Self;

    #[inline(always)]
    fn filled_by<E>(fill: &mut dyn FnMut(&mut Self) -> Result<(), E>) -> Result<Self, E> {
        filled_in_place(|| Ok(Self::blank()), &mut |outcome| {
            if let Ok(key) = outcome
                && let Err(error) = fill(key)
            {
                *outcome = Err(error);
            }
        })
    }
}
