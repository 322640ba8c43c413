//! Gives the upper columns of a sum of products to aarch64's scalar multiplier.
//!
//! Montgomery's reduction needs those columns last, so the scalar multiplier has nearly the whole kernel for them.

use crate::describe::field::Format;
use crate::ir::{Kernel, Scalar, Shape, Value};
use std::ops::Range;

/// How many columns are summed side by side: with their window of limbs they fill the core registers.
const BLOCK: usize = 3;

/// What the columns add up.
pub struct Sum<'a> {
    pub format: Format,
    pub factors: &'a [[Scalar; 2]],
    pub is_complex: bool,
    /// Unreduced products in memory, each with whether it is subtracted.
    pub addends: &'a [(Scalar, bool)],
}

impl Sum<'_> {
    /// Stores `columns` at `target`, where column zero would lie at the offset `origin`.
    pub fn store(&self, k: &mut Kernel, columns: Range<usize>, target: Scalar, origin: i64) {
        let mut load = |pointer: Scalar| -> Vec<[Value; 2]> {
            let limb = |limb: i64| [0, 4].map(|lane| k.load(Shape::Word, pointer, 8 * limb + lane));
            (0..self.format.limbs as i64).map(limb).collect()
        };
        let factors: Vec<_> = self.factors.iter().map(|pointers| pointers.map(&mut load)).collect();
        for block in columns.collect::<Vec<_>>().chunks(BLOCK) {
            let mut sums: Vec<[Option<Value>; 2]> = vec![[None; 2]; block.len()];
            for ([left, right], row) in factors.iter().flat_map(|both| (0..both[0].len()).map(move |row| (both, row))) {
                for (sums, column) in sums.iter_mut().zip(block).rev() {
                    if let Some(&right) = column.checked_sub(row).and_then(|index| right.get(index)) {
                        *sums = self.add_product(k, *sums, left[row], right).map(Some);
                    }
                }
            }
            for (sums, &column) in sums.into_iter().zip(block) {
                let offsets = [0, 8].map(|lane| 16 * column as i64 + lane);
                let sums = [0, 1].map(|lane| self.with_addends(k, sums[lane].expect("a product"), offsets[lane]));
                sums.into_iter().zip(offsets).for_each(|(sum, offset)| k.store(sum, target, origin + offset));
            }
        }
    }

    fn add_product(&self, k: &mut Kernel, sums: [Option<Value>; 2], a: [Value; 2], b: [Value; 2]) -> [Value; 2] {
        if !self.is_complex {
            return [0, 1].map(|lane| k.accumulate(sums[lane], a[lane], b[lane]));
        }
        let [real, imaginary] = [0, 1].map(|lane| k.accumulate(sums[lane], a[lane], b[0]));
        [k.mul_sub(real, a[1], b[1]), k.mul_add(imaginary, a[0], b[1])]
    }

    fn with_addends(&self, k: &mut Kernel, sum: Value, offset: i64) -> Value {
        self.addends.iter().fold(sum, |sum, &(pointer, is_subtracted)| {
            let addend = k.load(Shape::DoubleWord, pointer, offset);
            if is_subtracted { k.sub(sum, addend) } else { k.add(sum, addend) }
        })
    }
}
