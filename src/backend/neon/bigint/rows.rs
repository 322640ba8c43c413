//! Montgomery products of any length, as passes that each add a block of rows to 64-bit columns.
//!
//! Reduction clears one block of columns in each pass. All but the last *fold*: the block's own limbs multiply
//! `2^-522 mod modulus`, so no quotient digit waits for another. That would make the result too long for the last block,
//! which takes Montgomery's quotient from a half product instead.

use super::clear::clear;
use super::limbs::{BLOCK, Plain, view, view_mut};
use crate::words::{Word, short};

/// The products of balanced limbs that a column holds, with room left for a carry and for an unbalanced top limb.
const COLUMN_CAPACITY: usize = 126;

/// The kernels of one layout. Slices are blocks, least significant first.
pub(super) trait Layout: Copy {
    /// A block of a value.
    type Limbs: Plain;
    /// A block of limbs in the form that the passes read.
    type Operand: Plain;
    type Columns: Plain;
    /// What one block of columns passes on to the next.
    type Carry: Default;

    /// A value as an operand, which is made in `room` unless the two are alike.
    fn spread<'a>(self, value: &'a [Self::Limbs], room: &'a mut [Self::Operand]) -> &'a [Self::Operand];

    /// Sets each two blocks of `sum` to the square of one block of a value, and writes its double as an operand.
    ///
    /// Returns the value as [`spread`](Self::spread) does.
    fn square_blocks<'a>(
        self,
        sum: &mut [Self::Columns],
        doubled: &mut [Self::Operand],
        value: &'a [Self::Limbs],
        room: &'a mut [Self::Operand],
    ) -> &'a [Self::Operand];

    /// `sum += rows * operand`, over one block more than the operand.
    fn add_rows(self, sum: &mut [Self::Columns], rows: &Self::Operand, operand: &[Self::Operand]);

    /// Sets `columns` to the low half of a product.
    fn low_product(self, columns: &mut Self::Columns, a: &Self::Operand, b: &Self::Operand);

    /// Carries through a block of columns, which it leaves as they are, and writes their limbs.
    fn carry(self, limbs: &mut Self::Operand, columns: &Self::Columns, carry: &mut Self::Carry);

    /// Carries `sum` into `value`, but for its first block, which with everything below it leaves only a carry.
    fn finish(self, value: &mut [Self::Limbs], sum: &[Self::Columns]);

    /// Empties columns `start..end` into the next ones, down to 36 bits. Both ends are even.
    fn squeeze(self, sum: &mut [Self::Columns], start: usize, end: usize);
}

pub(super) const fn column_words<L: Layout>(blocks: usize) -> usize {
    blocks * size_of::<L::Columns>() / size_of::<Word>()
}

/// The words of the constants and of the scratch space.
///
/// The constants are operands: the modulus, the folding factor, and one block of the inverse.
pub(super) const fn lengths<L: Layout>(blocks: usize) -> (usize, usize) {
    let operand = size_of::<L::Operand>() / size_of::<Word>();
    ((2 * blocks + 1) * operand, column_words::<L>(2 * blocks + 1) + 2 * blocks * operand)
}

/// The columns of a product, and a count of how full the fullest can be.
pub(super) struct Sum<'a, L: Layout> {
    layout: L,
    columns: &'a mut [L::Columns],
    products: usize,
}

impl<'a, L: Layout> Sum<'a, L> {
    pub(super) fn new(layout: L, columns: &'a mut [L::Columns]) -> Self {
        Self { layout, columns, products: 0 }
    }

    /// Makes room in the columns from block `from` on for this many more products.
    #[inline]
    fn reserve(&mut self, from: usize, products: usize) {
        self.products += products;
        if self.products > COLUMN_CAPACITY {
            // A column nearer than this to either end never fills, even with the product and its reduction together.
            let margin = COLUMN_CAPACITY / 2 - 1;
            self.layout.squeeze(
                self.columns,
                margin.max(short(from) * BLOCK),
                short(self.columns.len()) * BLOCK - margin,
            );
            self.products = products;
        }
    }

    /// Adds a product to columns that are zero.
    #[inline(always)]
    pub(super) fn add_product(&mut self, a: &[L::Operand], b: &[L::Operand]) {
        for (block, rows) in a.iter().enumerate() {
            self.reserve(0, BLOCK);
            self.layout.add_rows(&mut self.columns[short(block)..], rows, b);
        }
    }

    /// Writes a square. `room` is for the doubled operand, and then for the plain one.
    #[inline(always)]
    pub(super) fn set_square(&mut self, value: &[L::Limbs], room: &mut [L::Operand]) {
        let (doubled, room) = room.split_at_mut(value.len());
        let plain = self.layout.square_blocks(self.columns, doubled, value, room);
        // A whole square puts no more products in a column than it has limbs.
        let can_overflow = value.len() * BLOCK > COLUMN_CAPACITY;
        self.products = if can_overflow { BLOCK } else { value.len() * BLOCK };
        for block in 1..value.len() {
            self.reserve(0, if can_overflow { 2 * BLOCK } else { 0 });
            self.layout.add_rows(&mut self.columns[short(2 * block - 1)..], &doubled[block - 1], &plain[block..]);
        }
    }

    /// `value = sum / R`. `digits` and `spare` are scratch.
    #[inline(always)]
    fn reduce(mut self, value: &mut [L::Limbs], constants: &[Word], digits: &mut L::Operand, spare: &mut L::Columns) {
        let (layout, blocks, mut carry) = (self.layout, value.len(), L::Carry::default());
        let (modulus, rest) = view::<L::Operand>(constants).split_at(blocks);
        let (fold, inverse) = (&rest[..blocks], &rest[blocks]);
        for block in 0..blocks {
            self.reserve(block, BLOCK);
            layout.carry(digits, &self.columns[short(block)], &mut carry);
            if block + 1 < blocks {
                layout.add_rows(&mut self.columns[short(block + 1)..], digits, fold);
            }
        }
        layout.low_product(spare, digits, inverse);
        layout.carry(digits, spare, &mut L::Carry::default());
        layout.add_rows(&mut self.columns[short(blocks - 1)..], digits, modulus);
        layout.finish(value, &self.columns[short(blocks - 1)..]);
    }
}

/// `value = value * factor / R`, or `value^2 / R` without a factor.
#[inline(never)]
pub(super) fn multiply<L: Layout>(
    layout: L,
    blocks: usize,
    value: &mut [Word],
    factor: Option<&[Word]>,
    constants: &[Word],
    scratch: &mut [Word],
) {
    let blocks = short(blocks);
    if factor.is_some() {
        clear(&mut scratch[..column_words::<L>(2 * blocks + 1)]);
    }
    multiply_over_zeros(layout, blocks, value, factor, constants, scratch);
}

/// The same, where the scratch space is zero if there is a factor.
#[inline(always)]
pub(super) fn multiply_over_zeros<L: Layout>(
    layout: L,
    blocks: usize,
    value: &mut [Word],
    factor: Option<&[Word]>,
    constants: &[Word],
    scratch: &mut [Word],
) {
    let value = &mut view_mut(value)[..blocks];
    let (column_words, room) = scratch.split_at_mut(column_words::<L>(2 * blocks + 1));
    let (spare, columns) = view_mut::<L::Columns>(column_words).split_last_mut().expect("there are columns");
    let room = &mut view_mut::<L::Operand>(room)[..2 * blocks];
    let mut sum = Sum::new(layout, columns);
    if let Some(factor) = factor {
        let (first, second) = room.split_at_mut(blocks);
        sum.add_product(layout.spread(value, first), layout.spread(&view(factor)[..blocks], second));
    } else {
        sum.set_square(value, room);
    }
    sum.reduce(value, constants, &mut room[0], spare);
}
