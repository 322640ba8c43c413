//! Builds keys where they will lie, since they are large.

use crate::words::build_in_place;

/// A key with a state that is unusable, and that the public API never gives out.
pub(super) trait InPlace: Sized {
    const BLANK: Self;

    #[inline(always)]
    fn filled_by<E>(fill: &mut dyn FnMut(&mut Self) -> Result<(), E>) -> Result<Self, E> {
        build_in_place(|| const { Ok(Self::BLANK) }, fill)
    }

    /// The same on the heap, so that moving the key moves no secret and takes no stack.
    #[cfg(feature = "alloc")]
    #[inline]
    fn boxed<E>(fill: &mut dyn FnMut(&mut Self) -> Result<(), E>) -> Result<alloc::boxed::Box<Self>, E> {
        #[inline(never)]
        fn blank<T: InPlace>() -> alloc::boxed::Box<T> {
            alloc::boxed::Box::write(alloc::boxed::Box::new_uninit(), T::BLANK)
        }
        // Without optimisation the blank passes through the stack.
        crate::words::touch_stack(if cfg!(debug_assertions) { size_of::<Self>() } else { 0 });
        let mut key = blank();
        fill(&mut key).map(|()| key)
    }
}
