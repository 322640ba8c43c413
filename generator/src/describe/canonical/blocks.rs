//! Product scanning on two lanes, in blocks of five 28-bit limbs: whole, lower and upper products of any length.

use crate::emit::Kernels;
use crate::ir::{Kernel, Range, Scalar, Shape, Value};
use crate::prove::Argument;

const LIMB_BITS: u32 = 28;
const LIMBS: usize = 5;
const BLOCK_BYTES: i64 = 8 * LIMBS as i64;
const MAX_BLOCKS: usize = 5;

pub fn add(kernels: &mut Kernels) {
    let contract = "Some columns of blocks of `a * b` in each lane. A block is five interleaved pairs of 28-bit limbs.

        The first `rising` columns have 1, 2, ... terms, and are added to `out`. The next have `falling`, ... 2, 1 terms,
        and overwrite it, as does one more block of carries. Column k starts at block k of `b`, and a falling one at the
        block where the rising ones stopped. For n blocks, at most 5, the counts are (n - 1, n), (n, 0) or (0, n).";
    kernels.add("dual_blocks", contract, multiply);
}

/// Adds `terms` products of blocks, going up `a` and down `b`, to the columns that the last block left.
fn sum_products(k: &mut Kernel, carried: &[Value], a: Scalar, b: Scalar, terms: Scalar) -> Vec<Value> {
    let (a, b, zero) = (k.cursor(a, 0), k.cursor(b, 0), k.constant(Shape::Wide, 0));
    k.repeat(terms, &[carried, &[zero; LIMBS]].concat(), |k, columns| {
        let mut columns = columns.to_vec();
        let mut block =
            |at: Scalar| -> Vec<Value> { (0..LIMBS as i64).map(|j| k.load(Shape::Narrow, at, 8 * j)).collect() };
        let (left, right) = (block(a), block(b));
        for (i, &x) in left.iter().enumerate() {
            for (j, &y) in right.iter().enumerate() {
                columns[i + j] = k.mul_add(columns[i + j], x, y);
            }
        }
        k.advance(a, BLOCK_BYTES);
        k.advance(b, -BLOCK_BYTES);
        columns
    })
}

/// Stores the lowest block of limbs, and returns the columns above it.
fn store_block(k: &mut Kernel, mut columns: Vec<Value>, out: Scalar) -> Vec<Value> {
    for j in 0..LIMBS {
        let limb = k.narrow(columns[j]);
        let limb = k.keep_low(limb, LIMB_BITS);
        k.store(limb, out, 8 * j as i64);
        if j + 1 < columns.len() {
            columns[j + 1] = k.shift_add(columns[j + 1], columns[j], LIMB_BITS);
        }
    }
    k.advance(out, BLOCK_BYTES);
    columns.split_off(LIMBS)
}

fn multiply(k: &mut Kernel) {
    let (out, a, b) = (k.output("out"), k.input("a"), k.input("b"));
    let (rising, falling) = (k.number("rising"), k.number("falling"));
    let (terms, zero) = (k.counter(0), k.constant(Shape::Wide, 0));
    let carried = k.repeat(rising, &[zero; LIMBS - 1], |k, carried| {
        k.advance(terms, 1);
        let mut columns = sum_products(k, carried, a, b, terms);
        for (j, column) in columns[..LIMBS].iter_mut().enumerate() {
            let limb = k.load(Shape::Narrow, out, 8 * j as i64);
            *column = k.add_widening(*column, limb);
        }
        k.advance(b, BLOCK_BYTES);
        store_block(k, columns, out)
    });
    let carried = k.repeat(falling, &carried, |k, carried| {
        let columns = sum_products(k, carried, a, b, falling);
        k.advance(falling, -1);
        k.advance(a, BLOCK_BYTES);
        store_block(k, columns, out)
    });
    store_block(k, [carried, vec![zero]].concat(), out);

    let blocks = |count: usize| Argument::words(vec![Range::bits(LIMB_BITS); 2 * LIMBS * count]);
    for n in (1..=MAX_BLOCKS).rev() {
        // The whole product's falling columns are the upper product's, with more carried into them.
        for (rising, falling) in [(n - 1, n), (n, 0)] {
            let counts = [rising, falling].map(|count| Argument::Number(count as i64));
            let after = k.prove([blocks(rising + falling + 1), blocks(n), blocks(n)].into_iter().chain(counts));
            assert!(after.words(out).into_iter().all(|limb| Range::bits(LIMB_BITS).contains(limb)));
        }
    }
}
