//! Long integers in native words.

mod montgomery;

pub(crate) use montgomery::{WordMontgomery, negated_inverse};
