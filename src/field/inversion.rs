//! Inversion of plain words, on the best backend.

use crate::backend::select;

/// `out = 1 / value` modulo an odd prime, or zero for zero. All three have the same length, and `value` is reduced.
pub(crate) fn invert_words(out: &mut [u64], value: &[u64], modulus: &[u64]) {
    select::inversion()(out, value, modulus, false);
}

/// Like [`invert_words`], for a public value.
pub(crate) fn invert_words_vartime(out: &mut [u64], value: &[u64], modulus: &[u64]) {
    select::inversion()(out, value, modulus, true);
}
