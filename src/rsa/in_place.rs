//! Builds keys where they will lie, since they are large.

use crate::words::build_in_place;

/// A key with a state that is unusable, and that the public API never gives out.
pub(super) trait InPlace: Sized {
    const BLANK: Self;

    #[inline(always)]
    fn filled_by<E>(fill: &mut dyn FnMut(&mut Self) -> Result<(), E>) -> Result<Self, E> {
        build_in_place(|| const { Ok(Self::BLANK) }, fill)
    }
}
