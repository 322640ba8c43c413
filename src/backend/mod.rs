//! The backends, and the choice among them.

#[cfg(feature = "bigint")]
pub(crate) mod bigint;
#[cfg(feature = "chacha20poly1305")]
pub(crate) mod cipher;
#[cfg(feature = "field")]
#[allow(missing_docs, reason = "only the tests see it, through `internals`")]
pub(crate) mod field;
#[cfg(feature = "fourq")]
pub(crate) mod fourq;
pub(crate) mod guard;
#[cfg(twinlane_neon)]
#[macro_use]
pub(crate) mod neon;
#[cfg(feature = "bigint")]
pub(crate) mod placement;
pub(crate) mod portable;
#[cfg(all(feature = "field", feature = "backend-switch", debug_assertions, not(test)))]
mod precompiled;
#[cfg(feature = "field")]
pub(crate) mod reducer;
pub(crate) mod select;
#[cfg(feature = "field")]
mod table;
#[cfg(all(twinlane_neon, target_arch = "aarch64"))]
mod wide;
#[cfg(feature = "field")]
pub(crate) mod working;

#[cfg(all(twinlane_neon, feature = "field"))]
pub(crate) use neon::Neon;
