//! The linear steps around the passes over two integers, which take Karatsuba's form between even and odd limbs.
//!
//! An operand holds (even, odd, even + odd) for each two limbs. Columns hold the products of those three sequences,
//! (E, O, S). Column `2i` is then `E[i] + O[i - 1]`, and column `2i + 1` is `S[i] - E[i] - O[i]`, modulo 2^64.

use super::limbs::{BITS, BLOCK, HALF_BLOCK, carry_two, column_buffer, limb_buffer, limbs, narrow_at, products};
use crate::emit::Kernels;
use crate::ir::{Kernel, Range, Scalar, Shape, Sign, Value};
use crate::prove::Argument;

/// The words in a block of an operand, and the 64-bit lanes in a block of columns.
const SPREAD_BLOCK: usize = 3 * BLOCK;

/// What the caller keeps every true column within: 127 products and a carry.
fn full_column() -> Range {
    products(127) + Range::signed_bits(40)
}

fn load_triple(k: &mut Kernel, value: Scalar, index: usize) -> [Value; 3] {
    let [even, odd] = [0, 1].map(|parity| k.load(Shape::Narrow, value, narrow_at(2 * index + parity)));
    [even, odd, k.add(even, odd)]
}

/// The next two true columns, given the `O` before them, and their own `O`.
fn next_columns(k: &mut Kernel, sum: Scalar, below: Option<Value>) -> [Value; 3] {
    let [evens, odds, sums] = [(); 3].map(|()| k.load_next(Shape::Wide, sum));
    let mixed = k.sub(sums, evens);
    let odd = k.sub(mixed, odds);
    let even = below.map_or(evens, |below| k.add(evens, below));
    [k.hint(even, full_column()), k.hint(odd, full_column()), odds]
}

/// Carries through `count` times two columns, and returns the carry out, which includes the last `O`.
fn carry_columns(
    k: &mut Kernel,
    sum: Scalar,
    count: usize,
    carry: Option<Value>,
    mut take_limbs: impl FnMut(&mut Kernel, Value),
) -> Value {
    let (mut below, mut odd_below) = (carry, None);
    for _ in 0..count {
        let [even, odd, odds] = next_columns(k, sum, below);
        let (limbs, odd) = carry_two(k, odd_below, even, odd);
        take_limbs(k, limbs);
        (below, odd_below) = (Some(odds), Some(odd));
    }
    k.shift_add_rounding(below.expect("a column"), odd_below.expect("a column"), BITS)
}

fn spread(k: &mut Kernel) {
    let (operand, value, blocks) = (k.output("operand"), k.input("value"), k.number("blocks"));
    k.repeat(blocks, &[], |k, _| {
        for index in 0..HALF_BLOCK {
            for (sequence, limbs) in load_triple(k, value, index).into_iter().enumerate() {
                k.store(limbs, operand, narrow_at(3 * index + sequence));
            }
        }
        k.advance(operand, narrow_at(3 * HALF_BLOCK));
        k.advance(value, narrow_at(BLOCK));
        Vec::new()
    });
    let after = k.prove([Argument::Blank(8 * SPREAD_BLOCK), limb_buffer(4 * BLOCK, 2), Argument::Number(2)]);
    assert!(after.words(operand).into_iter().all(|word| limbs(4).contains(word)));
}

fn square_blocks(k: &mut Kernel) {
    k.set_sign(Sign::Signed);
    let (sum, plain, doubled) = (k.output("sum"), k.output("plain"), k.output("doubled"));
    let (value, blocks) = (k.input("value"), k.number("blocks"));
    k.repeat(blocks, &[], |k, _| {
        let triples: Vec<[Value; 3]> = (0..HALF_BLOCK).map(|index| load_triple(k, value, index)).collect();
        for sequence in 0..3 {
            let limbs: Vec<Value> = triples.iter().map(|triple| triple[sequence]).collect();
            let (limb, mut twice) = (|index: usize| limbs[index], Vec::new());
            for column in 0..BLOCK {
                if column < HALF_BLOCK {
                    twice.push(k.add(limb(column), limb(column)));
                    k.store(limb(column), plain, narrow_at(3 * column + sequence));
                    k.store(twice[column], doubled, narrow_at(3 * column + sequence));
                }
                let square = (column % 2 == 0).then(|| k.mul_long(limb(column / 2), limb(column / 2)));
                let rows = (column + 1).saturating_sub(HALF_BLOCK)..column.div_ceil(2);
                let total = rows.fold(square, |total, row| Some(k.accumulate(total, twice[row], limb(column - row))));
                let total = total.unwrap_or_else(|| k.constant(Shape::Wide, 0));
                k.store(total, sum, 2 * narrow_at(3 * column + sequence));
            }
        }
        k.advance(sum, 2 * narrow_at(3 * BLOCK));
        [plain, doubled].into_iter().for_each(|pointer| k.advance(pointer, narrow_at(3 * HALF_BLOCK)));
        k.advance(value, narrow_at(BLOCK));
        Vec::new()
    });
    let [columns, operand] = [32, 8].map(|bytes| Argument::Blank(bytes * SPREAD_BLOCK));
    let after = k.prove([columns, operand.clone(), operand, limb_buffer(4 * BLOCK, 1), Argument::Number(2)]);
    assert!((0..4 * SPREAD_BLOCK).all(|lane| products(36).contains(after.double_word(sum, 8 * lane))));
}

fn carry(k: &mut Kernel) {
    k.set_sign(Sign::Signed);
    let (operand, carry, columns) = (k.output("operand"), k.output("carry"), k.input("columns"));
    let carry_in = k.load(Shape::Wide, carry, 0);
    let carry_out = carry_columns(k, columns, HALF_BLOCK, Some(carry_in), |k, limbs| {
        let both = k.add(limbs.low(), limbs.high());
        k.store_next(limbs, operand);
        k.store_next(both, operand);
    });
    k.store(carry_out, carry, 0);
    let after = k.prove([Argument::Blank(4 * SPREAD_BLOCK), column_buffer(2, 127), column_buffer(SPREAD_BLOCK, 127)]);
    assert!(after.words(operand).into_iter().all(|word| limbs(2).contains(word)));
}

fn finish(k: &mut Kernel) {
    k.set_sign(Sign::Signed);
    let (value, sum, blocks) = (k.output("value"), k.input("sum"), k.number("blocks"));
    // The first block is a multiple of its own size, so rounding its top four columns gives its exact carry.
    k.advance(sum, 2 * narrow_at(3 * (HALF_BLOCK - 2)));
    let carry = carry_columns(k, sum, 2, None, |_, _| ());
    k.repeat(blocks, &[carry], |k, carry| {
        vec![carry_columns(k, sum, HALF_BLOCK, Some(carry[0]), |k, limbs| k.store_next(limbs, value))]
    });
    let after = k.prove([Argument::Blank(16 * BLOCK), column_buffer(3 * SPREAD_BLOCK, 127), Argument::Number(2)]);
    assert!(after.words(value).into_iter().all(|word| limbs(1).contains(word)));
}

fn squeeze(k: &mut Kernel) {
    k.set_sign(Sign::Signed);
    let (sum, count) = (k.output("sum"), k.number("count"));
    let zero = k.constant(Shape::Wide, 0);
    let mask = k.constant(Shape::Wide, (1 << BITS) - 1);
    let source = k.cursor(sum, 0);
    let carry = k.repeat(count, &[zero], |k, carry| {
        let [even, odd, odds] = next_columns(k, source, Some(carry[0]));
        let odd = k.shift_add(odd, even, BITS);
        let carry = k.shift_add(odds, odd, BITS);
        let [even, odd] = [even, odd].map(|column| k.and(column, mask));
        let both = k.add(even, odd);
        [even, zero, both].into_iter().for_each(|column| k.store_next(column, sum));
        vec![carry]
    });
    for place in [0, 32] {
        let column = k.load(Shape::Wide, sum, place);
        let column = k.add(column, carry[0]);
        let column = k.wrap(column);
        k.store(column, sum, place);
    }
    let after = k.prove([column_buffer(6 * 4, 127), Argument::Number(3)]);
    assert!((0..6 * 3).all(|lane| Range::bits(BITS + 1).contains(after.double_word(sum, 8 * lane))));
}

pub fn add(kernels: &mut Kernels) {
    kernels.add("pair_spread", "Writes each block of `value` as a block of `operand`.", spread);
    let contract = "Writes the square of each block of `value` as two blocks of `sum`, and the block as two operands.";
    kernels.add("pair_square_blocks", contract, square_blocks);
    let contract =
        "Carries through one block of columns of up to 127 products, and writes balanced limbs as an operand.

        `carry` is two 64-bit lanes, in and out.";
    kernels.add("pair_carry", contract, carry);
    let contract = "Carries `blocks + 1` blocks of columns of up to 127 products into `blocks` of balanced limbs.

        The first block gives only a carry: with what lay below it, its limbs must be zero.";
    kernels.add("pair_finish", contract, finish);
    let contract =
        "Reduces `count` times two columns of up to 127 products to 29 bits, and adds their carry to the next.";
    kernels.add("pair_squeeze", contract, squeeze);
}
