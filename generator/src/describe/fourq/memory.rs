//! Pairs and tables in memory: loads, stores, scans, and what the proofs know of them.

use super::limbs::{Quads, pair_bounds};
use crate::ir::{Kernel, Range, Scalar, Shape, Value};
use crate::prove::Argument;

pub const PAIR_BYTES: usize = 80;

pub fn load_pair(k: &mut Kernel, pairs: Scalar, index: usize) -> Quads {
    std::array::from_fn(|quad| k.load(Shape::Quad, pairs, (PAIR_BYTES * index + 16 * quad) as i64))
}

pub fn store_pair(k: &mut Kernel, quads: Quads, pairs: Scalar, index: usize) {
    for (quad, value) in quads.into_iter().enumerate() {
        k.store(value, pairs, (PAIR_BYTES * index + 16 * quad) as i64);
    }
}

/// This many pairs, with any limbs that are allowed.
pub fn any_pairs(count: usize) -> Argument {
    Argument::words(pair_bounds().repeat(count))
}

/// This many couples of integers below 2^127: their two low words, then their two high words.
pub fn any_couples(count: usize) -> Argument {
    Argument::Lanes([64, 64, 63, 63].map(Range::bits).repeat(count), 64)
}

/// This many secret digits.
pub fn any_digits(count: usize) -> Argument {
    Argument::words(vec![Range::bits(32); count])
}

/// Proves that no lane overflows, and that `out` is left with pairs that any kernel may take.
pub fn prove_pairs<const N: usize>(k: &mut Kernel, out: Scalar, arguments: [Argument; N]) {
    let words = k.prove(arguments).words(out);
    for (word, bound) in words.into_iter().zip(pair_bounds().into_iter().cycle()) {
        assert!(bound.contains(word), "a stored limb of {word:?} is not within {bound:?}");
    }
}

pub fn negate_where(k: &mut Kernel, mask: Value, quads: Quads) -> Quads {
    quads.map(|quad| {
        let negated = k.neg(quad);
        k.select(mask, negated, quad)
    })
}

/// All ones in every lane if this bit of the secret word at `digit` is set.
pub fn bit_mask(k: &mut Kernel, digit: Scalar, bit: u32) -> Value {
    let (word, wanted) = (k.load_splat(Shape::Quad, digit, 0), k.constant(Shape::Quad, 1 << bit));
    k.share_bits(word, wanted)
}

/// The masks of a digit's index.
pub fn index_masks(k: &mut Kernel, digit: Scalar, bits: u32) -> Vec<Value> {
    (0..bits).map(|bit| bit_mask(k, digit, bit)).collect()
}

/// Loads every candidate in order, and keeps the one that the masks number.
pub fn scan(k: &mut Kernel, masks: &[Value], load: &mut impl FnMut(&mut Kernel) -> Value) -> Value {
    let Some((top, lower)) = masks.split_last() else { return load(k) };
    let (if_clear, if_set) = (scan(k, lower, load), scan(k, lower, load));
    k.select(top.cast(if_set.shape), if_set, if_clear)
}
