//! What every backend needs to reduce products of canonical elements modulo a general prime.

#[cfg(twinlane_neon)]
use super::neon::canonical::blocks::Blocks;
use crate::words::Constants;
use crate::words::barrett::Barrett;

/// Barrett's constants for one odd modulus, in each form that this build has.
#[derive(Clone)]
pub(crate) struct Reducer {
    pub(super) words: Barrett,
    #[cfg(twinlane_neon)]
    pub(super) blocks: Blocks,
}

impl Reducer {
    #[inline]
    pub(crate) const fn new(constants: &Constants) -> Self {
        Self {
            words: Barrett::new(constants),
            #[cfg(twinlane_neon)]
            blocks: Blocks::new(constants),
        }
    }

    /// The modulus's length in words.
    pub(crate) fn len(&self) -> usize {
        self.words.len
    }
}
