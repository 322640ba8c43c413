//! Prime fields in native words.

pub(crate) mod divsteps;
mod pairs;

pub(crate) use pairs::Portable;

/// An odd prime known at compile time.
pub trait Prime {
    /// Little-endian, with a last word that is not zero.
    const WORDS: &'static [u64];
}
