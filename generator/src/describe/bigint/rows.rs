//! Passes that multiply one block of rows, kept in registers, by a window that slides along the other operand.
//!
//! On aarch64 the scalar multiplier is a third lane. It adds a few rows to the columns in memory, shortly before NEON
//! loads those and adds the rest.

use super::limbs::{BLOCK, HALF_BLOCK, column_buffer, limb_buffer, narrow_at, products};
use crate::emit::Kernels;
use crate::ir::{Arch, Kernel, Scalar, Shape, Sign, Value};
use crate::prove::Argument;
use std::collections::HashMap;

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    /// The lanes are neighbouring columns of one integer.
    Single,
    /// The lanes are two integers. Three interleaved sequences of half the length make a product.
    Pair,
}

/// The window's vectors by the index of their first limb within a block.
type Window = Vec<Option<Value>>;

/// How much of a pass the scalar multiplier takes.
#[derive(Clone, Copy)]
struct Share {
    rows: usize,
    /// How many vectors of columns it runs ahead of NEON. The first of each block are NEON's alone.
    lead: usize,
}

/// The work of the third lane in one block of columns.
struct ThirdLane<'a> {
    layout: Layout,
    share: Share,
    /// Each row's limb for each lane.
    rows: &'a [[Value; 2]],
    /// Points to the start of the operand's next block.
    operand: Scalar,
    /// The limbs that the operand has, counted from there.
    extent: std::ops::Range<i64>,
    loaded: HashMap<i64, Value>,
}

impl ThirdLane<'_> {
    /// The limb of the operand that a row meets in one lane of a vector of columns.
    fn limb(&self, vector: usize, row: usize, lane: usize) -> i64 {
        (self.layout.step() * vector + if self.layout == Layout::Single { lane } else { 0 }) as i64 - row as i64
    }

    /// The rows that it takes in a vector of columns: those that stay longest in the block.
    fn taken(&self, vector: usize) -> Vec<usize> {
        let first = if self.extent.end > 0 { 0 } else { self.rows.len().saturating_sub(self.share.rows) };
        let is_within = |&row: &usize| (0..2).all(|lane| self.extent.contains(&self.limb(vector, row, lane)));
        let is_due = (self.share.lead..HALF_BLOCK).contains(&vector);
        (first..first + self.share.rows).filter(|row| is_due && is_within(row)).collect()
    }

    fn add_rows(&mut self, k: &mut Kernel, sum: Scalar, vector: usize) {
        let rows = self.taken(vector);
        if rows.is_empty() {
            return;
        }
        let places = [0, 8].map(|lane| 2 * self.layout.limbs_at(vector) + lane);
        let mut totals = places.map(|place| k.load(Shape::DoubleWord, sum, place));
        for (row, lane) in rows.into_iter().rev().flat_map(|row| [(row, 0), (row, 1)]) {
            let offset = match self.layout {
                Layout::Single => 4 * self.limb(vector, row, lane),
                Layout::Pair => self.layout.limbs_at(1) * self.limb(vector, row, lane) + 4 * lane as i64,
            };
            let limb = *self.loaded.entry(offset).or_insert_with(|| k.load(Shape::Word, self.operand, offset));
            totals[lane] = k.mul_add(totals[lane], limb, self.rows[row][lane]);
        }
        totals.into_iter().zip(places).for_each(|(total, place)| k.store(total, sum, place));
    }
}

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

    /// The same rows in core registers.
    fn load_row_words(self, k: &mut Kernel, rows: Scalar) -> Vec<[Value; 2]> {
        let vectors =
            (0..HALF_BLOCK).map(|vector| [0, 4].map(|lane| k.load(Shape::Word, rows, self.limbs_at(vector) + lane)));
        match self {
            Self::Single => vectors.flat_map(|words| words.map(|word| [word; 2])).collect(),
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
        mut third_lane: Option<ThirdLane>,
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
            let taken = third_lane.as_mut().map_or(Vec::new(), |lane| {
                lane.add_rows(k, sum, vector + lane.share.lead);
                lane.taken(vector)
            });
            let terms = rows
                .iter()
                .enumerate()
                .rev()
                .filter(|(index, _)| !taken.contains(index))
                .filter_map(|(index, &row)| Some((window[newest - index]?, row)));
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

    fn add_rows(self, k: &mut Kernel, share: Share) {
        k.set_sign(Sign::Signed);
        let (bases, more_blocks) = ([k.output("sum"), k.input("rows"), k.input("operand")], k.number("more_blocks"));
        self.each_sequence(k, bases, |k, [sum, rows, operand]| {
            let words = (k.arch() == Arch::Aarch64 && share.rows > 0).then(|| self.load_row_words(k, rows));
            let third_lane = |extent| {
                words.as_deref().map(|rows| ThirdLane {
                    layout: self,
                    share,
                    rows,
                    operand,
                    extent,
                    loaded: HashMap::new(),
                })
            };
            let rows = self.load_rows(k, rows);
            let len = rows.len() as i64;
            let step = |k: &mut Kernel, previous: &[Value]| {
                let extent = if previous.is_empty() { 0 } else { -len }..len;
                let window = self.block(k, (sum, true), &rows, previous, Some(operand), third_lane(extent));
                k.advance(operand, self.limbs_at(HALF_BLOCK));
                k.advance(sum, 2 * self.limbs_at(HALF_BLOCK));
                window
            };
            let window = step(k, &[]);
            let window = k.repeat(more_blocks, &window, step);
            self.block(k, (sum, true), &rows, &window, None, third_lane(-len..0));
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
            self.block(k, (columns, false), &rows, &[], Some(b), None);
        });
        let len = self.block_len();
        let after = k.prove([Argument::Blank(8 * len), limb_buffer(len, 2), limb_buffer(len, 2)]);
        assert!((0..len).all(|column| products(4 * BLOCK as i128).contains(after.double_word(bases[0], 8 * column))));
    }
}

fn add_pass(kernels: &mut Kernels, name: &str, layout: Layout, row_counts: &[usize]) {
    let contract = "`sum += rows * operand` modulo 2^64 in each column, for one block of rows.

        `operand` has `more_blocks + 1` blocks, and `sum` one more. A column gains at most 18 products.";
    let shares = row_counts.iter().flat_map(|&rows| [1, 2, 3].map(|lead| Share { rows, lead }));
    let shares: Vec<Share> = [Share { rows: 0, lead: 0 }].into_iter().chain(shares).collect();
    kernels.add_best(name, contract, &shares, |k, share| layout.add_rows(k, share));
}

/// A third lane would cost the M1 more than it gives the V1.
pub fn add_wide_pass(kernels: &mut Kernels) {
    add_pass(kernels, "pair_add_rows", Layout::Pair, &[]);
}

pub fn add_passes(kernels: &mut Kernels) {
    add_pass(kernels, "single_add_rows", Layout::Single, &[3, 4, 5, 6]);
    add_pass(kernels, "pair_add_rows", Layout::Pair, &[1, 2, 3]);
}

pub fn add_low_products(kernels: &mut Kernels) {
    for (name, layout) in [("single", Layout::Single), ("pair", Layout::Pair)] {
        let contract = "Writes the lower block of columns of the product of two blocks.";
        kernels.add(&format!("{name}_low_product"), contract, |k| layout.low_product(k));
    }
}
