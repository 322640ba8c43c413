//! Damages a validated key, as faulty memory would, so that tests can see the result withheld.

use super::PrivateKey;
use crate::words::long::WORD_BITS;

/// A value that only one half of the private operation uses.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    /// `dP`.
    FirstExponent,
    /// `dQ`.
    SecondExponent,
    /// `qInv`.
    Coefficient,
}

/// Flips one bit of a part of the key.
pub fn flip_bit(key: &mut PrivateKey, part: Part, bit: usize) {
    let value = match part {
        Part::FirstExponent => &mut key.secrets.exponents[0],
        Part::SecondExponent => &mut key.secrets.exponents[1],
        Part::Coefficient => &mut key.secrets.coefficient,
    };
    value[bit / WORD_BITS] ^= 1 << (bit % WORD_BITS);
}
