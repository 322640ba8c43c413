//! Cascade operand scanning: one product, with columns j and j + n/2 in the lanes of vector j.

use super::columns::{low_half, settle, side_by_side, single_limbs};
use crate::ir::{Kernel, Scalar, Shape, Value};

/// A product of n limbs, "trimmed" of its last carries.
pub struct Cascade {
    /// Limb i of the product, in the first lane of entry i.
    pub low: Vec<Value>,
    /// The sums of the last row.
    sums: Vec<Value>,
    /// The lower half of the row's middle sum, in the first lane, and zero.
    crossing: Value,
}

impl Cascade {
    pub fn multiply(k: &mut Kernel, a: Scalar, b: Scalar, n: usize) -> Self {
        let pairs = side_by_side(k, [(b, 0), (b, n / 2)], n / 2);
        let mut product: Option<Self> = None;
        for limb in single_limbs(k, a, n) {
            let columns = product.as_ref().map(|product| product.high_columns(k));
            let column = |j: usize| columns.as_ref().map(|columns| columns[j]);
            let sums: Vec<Value> = (0..n / 2).map(|j| k.accumulate(column(j), pairs[j], limb)).collect();
            let lowest = low_half(k, sums[0]);
            let low = [product.map_or(Vec::new(), |product| product.low), vec![lowest]].concat();
            product = Some(Self { low, sums, crossing: second_alone(k, lowest) });
        }
        product.expect("at least one row")
    }

    /// The columns above [`Self::low`].
    pub fn high_columns(&self, k: &mut Kernel) -> Vec<Value> {
        let mut columns: Vec<Value> = self.sums.windows(2).map(|sums| settle(k, sums[1], Some(sums[0]))).collect();
        let carry = k.shift_right(self.sums[self.sums.len() - 1], 32);
        columns.push(k.add_widening(carry, self.crossing));
        columns
    }

    /// The two 32-bit addends of each of [`Self::high_columns`]: from the sum below, and from its own.
    pub fn high_halves(&self, k: &mut Kernel) -> Vec<[Value; 2]> {
        let halves = |j: usize| {
            let own = self.sums.get(j + 1).map_or(self.crossing, |&sum| low_half(k, sum));
            [k.shift_narrow(self.sums[j], 32), own]
        };
        (0..self.sums.len()).map(halves).collect()
    }

    /// Limbs j and j + n/2 of [`Self::low`].
    pub fn low_pair(&self, k: &mut Kernel, j: usize) -> Value {
        k.firsts(self.low[j], self.low[j + self.sums.len()])
    }
}

/// `(a.1, 0)`
pub fn second_alone(k: &mut Kernel, a: Value) -> Value {
    let zero = k.constant(Shape::Narrow, 0);
    k.extract(a, zero, 1)
}
