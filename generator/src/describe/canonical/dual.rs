//! Operand scanning on two lanes, with the columns in registers.

use super::columns::{add_row, low_half, side_by_side};
use crate::ir::{Kernel, Scalar, Value};

/// `(a0 * b0, a1 * b1)`, for factors of n limbs.
pub struct DualProduct {
    /// The lower n limbs.
    pub low: Vec<Value>,
    /// The upper n columns.
    pub high: Vec<Value>,
}

/// Declares the arguments `a0`, `a1`, `b0` and `b1`.
pub fn operands(k: &mut Kernel) -> [Scalar; 4] {
    ["a0", "a1", "b0", "b1"].map(|name| k.input(name))
}

impl DualProduct {
    pub fn new(k: &mut Kernel, [a0, a1, b0, b1]: [Scalar; 4], n: usize) -> Self {
        let (row, mut low, mut high) = (side_by_side(k, [(a0, 0), (a1, 0)], n), Vec::new(), Vec::new());
        for limb in (0..n).step_by(2) {
            for factor in side_by_side(k, [(b0, limb), (b1, limb)], 2) {
                let lowest = add_row(k, &mut high, 0, &row, factor, true);
                high.remove(0);
                low.push(low_half(k, lowest));
            }
        }
        Self { low, high }
    }
}
