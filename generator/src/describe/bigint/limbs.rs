//! Balanced 29-bit limbs and their 64-bit columns.

use crate::ir::{Kernel, Range, Value};
use crate::prove::Argument;

pub const BITS: u32 = 29;
/// The limbs in a block, and the two-lane vectors that hold as many.
pub const BLOCK: usize = 18;
pub const HALF_BLOCK: usize = BLOCK / 2;

/// The range of a sum of this many limbs.
pub fn limbs(count: i128) -> Range {
    Range::new(-count << (BITS - 1), count << (BITS - 1))
}

/// The range of a sum of this many products of limbs.
pub fn products(count: i128) -> Range {
    limbs(count) * limbs(1)
}

/// A buffer of `len` words, each a sum of up to `count` limbs.
pub fn limb_buffer(len: usize, count: i128) -> Argument {
    Argument::words(vec![limbs(count); len])
}

/// A buffer of `len` columns, each a sum of up to `count` products.
pub fn column_buffer(len: usize, count: i128) -> Argument {
    Argument::Lanes(vec![products(count); len], 64)
}

/// The byte offset of a 64-bit vector in an array of them.
pub fn narrow_at(index: usize) -> i64 {
    8 * index as i64
}

/// Carries `odd_below` into `even` and that into `odd`. Returns the limbs of both columns, and the full odd one.
pub fn carry_two(k: &mut Kernel, odd_below: Option<Value>, even: Value, odd: Value) -> (Value, Value) {
    let even = odd_below.map_or(even, |below| k.shift_add_rounding(even, below, BITS));
    let odd = k.shift_add_rounding(odd, even, BITS);
    let low_words = k.narrow_both(even, odd);
    let raised = k.shift_left(low_words, 32 - BITS);
    let raised = k.wrap(raised);
    (k.shift_right(raised, 32 - BITS), odd)
}
