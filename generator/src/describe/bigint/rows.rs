//! Passes that multiply one block of rows, kept in registers, by a window that slides along the other operand.

use super::limbs::{BLOCK, HALF_BLOCK, column_buffer, limb_buffer, narrow_at, products};
use crate::emit::Kernels;
use crate::ir::{Kernel, Scalar, Shape, Sign, Value};
use crate::prove::Argument;

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// The lanes are neighbouring columns of one integer.
    Single,
    /// The lanes are two integers. Three interleaved sequences of half the length make a product.
    Pair,
}

/// The window's vectors by the index of their first limb within a block.
type Window = Vec<Option<Value>>;

impl Layout {
    /// How many limbs the window moves from one vector of columns to the next.
    fn step(self) -> usize {
        if self == Self::Single { 2 } else { 1 }
    }

    fn sequences(self) -> usize {
        if self == Self::Single { 1 } else { 3 }
    }

    /// The words in a block of an operand, and also the 64-bit lanes in a block of columns.
    fn block_len(self) -> usize {
        BLOCK * self.sequences()
    }

    fn limbs_at(self, vector: usize) -> i64 {
        narrow_at(vector * self.sequences())
    }

    fn load_rows(self, k: &mut Kernel, rows: Scalar) -> Vec<Value> {
        let vectors = (0..HALF_BLOCK).map(|vector| k.load(Shape::Narrow, rows, self.limbs_at(vector)));
        match self {
            Self::Single => vectors.flat_map(|vector| [vector.lane(0), vector.lane(1)]).collect(),
            Self::Pair => vectors.collect(),
        }
    }

    /// Writes one block of columns, from the `previous` block of the operand and the `next` one.
    ///
    /// Returns what the block after needs of the window.
    fn block(
        self,
        k: &mut Kernel,
        (sum, accumulates): (Scalar, bool),
        rows: &[Value],
        previous: &[Value],
        next: Option<Scalar>,
    ) -> Vec<Value> {
        // The window spans both blocks. Row 0 of the first columns meets `window[rows.len()]`.
        let mut window: Window = vec![None; 2 * rows.len()];
        window[1..].iter_mut().zip(previous).for_each(|(slot, &vector)| *slot = Some(vector));
        for vector in 0..HALF_BLOCK {
            let newest = rows.len() + self.step() * vector;
            window[newest] = next.map(|operand| k.load(Shape::Narrow, operand, self.limbs_at(vector)));
            if self == Self::Single && (window[newest - 2].is_some() || next.is_some()) {
                let [below, above] = [newest - 2, newest].map(|at| window[at].unwrap_or(k.constant(Shape::Narrow, 0)));
                window[newest - 1] = Some(k.extract(below, above, 1));
            }
            let terms = rows.iter().enumerate().rev().filter_map(|(index, &row)| Some((window[newest - index]?, row)));
            let terms: Vec<(Value, Value)> = terms.collect();
            if !terms.is_empty() {
                let place = 2 * self.limbs_at(vector);
                let start = accumulates.then(|| k.load(Shape::Wide, sum, place));
                let total = terms.into_iter().fold(start, |total, (limbs, row)| Some(k.accumulate(total, limbs, row)));
                k.store(total.expect("a term"), sum, place);
            }
        }
        window.into_iter().skip(rows.len() + 1).flatten().collect()
    }

    /// Runs `describe` on each sequence, with pointers that it may move: to columns, and to two operands.
    fn each_sequence(self, k: &mut Kernel, bases: [Scalar; 3], describe: impl Fn(&mut Kernel, [Scalar; 3])) {
        if self == Self::Single {
            return describe(k, bases);
        }
        k.repeat(self.sequences(), &[], |k, _| {
            let cursors = bases.map(|base| k.cursor(base, 0));
            describe(k, cursors);
            bases.into_iter().zip([16, 8, 8]).for_each(|(base, bytes)| k.advance(base, bytes));
            Vec::new()
        });
    }

    fn add_rows(self, k: &mut Kernel) {
        k.set_sign(Sign::Signed);
        let (bases, more_blocks) = ([k.output("sum"), k.input("rows"), k.input("operand")], k.number("more_blocks"));
        self.each_sequence(k, bases, |k, [sum, rows, operand]| {
            let rows = self.load_rows(k, rows);
            let step = |k: &mut Kernel, previous: &[Value]| {
                let window = self.block(k, (sum, true), &rows, previous, Some(operand));
                k.advance(operand, self.limbs_at(HALF_BLOCK));
                k.advance(sum, 2 * self.limbs_at(HALF_BLOCK));
                window
            };
            let window = step(k, &[]);
            let window = k.repeat(more_blocks, &window, step);
            self.block(k, (sum, true), &rows, &window, None);
        });

        let len = self.block_len();
        for blocks in [1, 2, 16] {
            let (columns, count) = (len * (blocks + 1), Argument::Number(blocks as i64 - 1));
            let after = k.prove([column_buffer(columns, 0), limb_buffer(len, 1), limb_buffer(len * blocks, 1), count]);
            assert!(
                (0..columns).all(|column| products(BLOCK as i128).contains(after.double_word(bases[0], 8 * column)))
            );
        }
    }

    fn low_product(self, k: &mut Kernel) {
        k.set_sign(Sign::Signed);
        let bases = [k.output("columns"), k.input("a"), k.input("b")];
        self.each_sequence(k, bases, |k, [columns, a, b]| {
            let rows = self.load_rows(k, a);
            self.block(k, (columns, false), &rows, &[], Some(b));
        });
        let len = self.block_len();
        let after = k.prove([Argument::Blank(8 * len), limb_buffer(len, 2), limb_buffer(len, 2)]);
        assert!((0..len).all(|column| products(4 * BLOCK as i128).contains(after.double_word(bases[0], 8 * column))));
    }
}

pub fn add(kernels: &mut Kernels) {
    for (name, layout) in [("single", Layout::Single), ("pair", Layout::Pair)] {
        let contract = "`sum += rows * operand` modulo 2^64 in each column, for one block of rows.

            `operand` has `more_blocks + 1` blocks, and `sum` one more. A column gains at most 18 products.";
        kernels.add(&format!("{name}_add_rows"), contract, |k| layout.add_rows(k));
        let contract = "Writes the lower block of columns of the product of two blocks.";
        kernels.add(&format!("{name}_low_product"), contract, |k| layout.low_product(k));
    }
}
