//! Columns: 64-bit lanes of weight 2^32i, each at most 2 * (2^32 - 1).
//!
//! That is exactly the room that one more product of full limbs leaves. After a product, a column keeps its lower half
//! and takes the upper half of the column below, so no carry runs along a row.

use crate::ir::{Kernel, Range, Scalar, Shape, Sign, Value};
use crate::prove::Argument;

pub const COLUMN: Range = Range { min: 0, max: 2 * u32::MAX as i128 };

/// A buffer of any 32-bit limbs.
pub fn limbs(count: usize) -> Argument {
    Argument::words(vec![Range::bits(32); count])
}

/// Makes the mask of [`settle`] before a loop, so that it stays in a register.
pub fn hoist_mask(k: &mut Kernel) {
    k.constant(Shape::Wide, u32::MAX.into());
}

/// The lower half of `sum`, plus the upper half of the sum below it.
pub fn settle(k: &mut Kernel, sum: Value, below: Option<Value>) -> Value {
    let low = k.keep_low(sum, 32);
    below.map_or(low, |below| k.shift_add(low, below, 32))
}

pub fn low_half(k: &mut Kernel, sum: Value) -> Value {
    let narrow = k.narrow(sum);
    k.wrap(narrow)
}

/// Limb j of one integer beside limb j of another, for `count` limbs. Each integer is a pointer and an offset in limbs.
pub fn side_by_side(k: &mut Kernel, integers: [(Scalar, usize); 2], count: usize) -> Vec<Value> {
    let load = |k: &mut Kernel, j: usize| integers.map(|(at, start)| k.load(Shape::Narrow, at, 4 * (start + j) as i64));
    let mut pairs = Vec::new();
    for j in (0..count - 1).step_by(2) {
        let [first, second] = load(k, j);
        pairs.extend([k.firsts(first, second), k.seconds(first, second)]);
    }
    if count % 2 == 1 {
        let [first, second] = load(k, count - 2);
        pairs.push(k.seconds(first, second));
    }
    pairs
}

/// Each limb of an integer of even length, as the last factor of a product.
pub fn single_limbs(k: &mut Kernel, integer: Scalar, count: usize) -> Vec<Value> {
    let words = (0..count / 2).map(|word| k.load(Shape::Narrow, integer, 8 * word as i64));
    words.flat_map(|word| [word.lane(0), word.lane(1)]).collect()
}

/// Adds `row * factor` to the columns from `start` on, and returns the first sum.
///
/// With `grows`, what is carried out becomes a new last column.
pub fn add_row(
    k: &mut Kernel,
    columns: &mut Vec<Value>,
    start: usize,
    row: &[Value],
    factor: Value,
    grows: bool,
) -> Value {
    let (old, mut sums) = (columns.split_off(start), Vec::new());
    for (j, &limb) in row.iter().enumerate() {
        let sum = k.accumulate(old.get(j).copied(), factor, limb);
        columns.push(settle(k, sum, sums.last().copied()));
        sums.push(sum);
    }
    if grows {
        columns.push(k.shift_right(sums[row.len() - 1], 32));
    }
    sums[0]
}

/// Reduces two values below 2p, held in `columns` plus `more` columns, to interleaved limbs. Overwrites `columns`.
pub fn subtract_once(
    k: &mut Kernel,
    out: Scalar,
    columns: Scalar,
    more: Option<Scalar>,
    modulus: Scalar,
    words: Scalar,
) {
    let (at, zero) = (k.cursor(columns, 0), k.constant(Shape::Wide, 0));
    let last = k.repeat(words, &[zero, zero], |k, below| {
        let (mut sum, mut difference) = (below[0], below[1]);
        let p = k.load_next(Shape::Narrow, modulus);
        let mut candidates = Vec::new();
        for lane in 0..2 {
            let mut column = k.load_next(Shape::Wide, at);
            if let Some(more) = more {
                let upper = k.load_next(Shape::Wide, more);
                column = k.add(column, upper);
            }
            let limb = k.broadcast(Shape::Narrow, p, lane);
            let lessened = k.sub_widening(column, limb);
            sum = k.shift_add(column, sum, 32);
            k.set_sign(Sign::Signed);
            difference = k.shift_add(lessened, difference, 32);
            k.set_sign(Sign::Unsigned);
            candidates.extend([low_half(k, sum), low_half(k, difference)]);
        }
        for (index, candidate) in (0..).zip(candidates) {
            k.store(candidate, at, 8 * index - 32);
        }
        vec![sum, difference]
    });

    k.set_sign(Sign::Signed);
    let borrow = k.shift_narrow(last[1], 32);
    k.set_sign(Sign::Unsigned);
    // The value less p is between -p and p.
    let is_below = k.hint(borrow, Range::new(-1, 0));
    k.repeat(words, &[], |k, _| {
        for _ in 0..2 {
            let [sum, difference] = [(); 2].map(|()| k.load_next(Shape::Narrow, columns));
            let limb = k.select(is_below, sum, difference);
            k.store_next(limb, out);
        }
        Vec::new()
    });
}
