//! Cascade operand scanning on full 32-bit words.

use crate::emit::Kernels;
use crate::ir::{Kernel, Range, Scalar, Shape, Value};
use crate::prove::Argument;

/// Adds one row to the columns, of which vector `j` holds `j` and `j + columns.len()`, and moves them down by one.
///
/// `incoming` becomes the top column. Returns the word that leaves the bottom in lane 0.
///
/// Each direction of the cascade shifts the columns through the registers its own way, so two rows leave them in place.
fn add_row(
    k: &mut Kernel,
    columns: &mut [Value],
    strip: &[Value],
    row: Value,
    incoming: Value,
    downwards: bool,
) -> Value {
    let mask = k.constant(Shape::Wide, u32::MAX.into());
    let products: Vec<Value> = columns.iter().zip(strip).map(|(&sum, &words)| k.mul_add(sum, words, row)).collect();
    let bottom = k.narrow(products[0]);
    let bottom = k.wrap(bottom);
    let top = k.extract(bottom, incoming, 1);
    for step in 0..columns.len() {
        let index = if downwards { columns.len() - 1 - step } else { step };
        let low = products.get(index + 1).map(|&above| k.and(above, mask)).unwrap_or_else(|| k.widen(top, 0));
        columns[index] = k.shift_add(low, products[index], 32);
    }
    bottom
}

/// Loads words as vectors that hold `j` and `j + words / 2`.
fn load_transposed(k: &mut Kernel, pointer: Scalar, words: usize) -> Vec<Value> {
    let transpose = |word: usize| {
        let [low, high] = [word, word + words / 2].map(|word| k.load(Shape::Narrow, pointer, 4 * word as i64));
        [k.firsts(low, high), k.seconds(low, high)]
    };
    (0..words / 2).step_by(2).flat_map(transpose).collect()
}

fn any(words: usize) -> Argument {
    Argument::words(vec![Range::bits(32); words])
}

fn cascade(k: &mut Kernel, words: usize) {
    let (sum, pending, strip, rows) = (k.output("sum"), k.output("pending"), k.input("strip"), k.input("rows"));
    let row_pairs = k.number("row_pairs");
    let strip = load_transposed(k, strip, words);
    let columns: Vec<Value> = load_transposed(k, sum, words).into_iter().map(|words| k.widen(words, 0)).collect();
    k.constant(Shape::Wide, u32::MAX.into());
    let columns = k.repeat(row_pairs, &columns, |k, columns| {
        let (mut columns, rows) = (columns.to_vec(), k.load_next(Shape::Narrow, rows));
        let incoming = k.load(Shape::Narrow, sum, 4 * words as i64);
        let first = add_row(k, &mut columns, &strip, rows.lane(0), incoming, false);
        let incoming = k.swap(incoming);
        let second = add_row(k, &mut columns, &strip, rows.lane(1), incoming, true);
        let finished = k.firsts(first, second);
        k.store_next(finished, sum);
        columns
    });
    columns.into_iter().for_each(|column| k.store_next(column, pending));

    let after = k.prove([any(words + 8), Argument::Blank(8 * words), any(words), any(8), Argument::Number(4)]);
    assert!((0..words).all(|column| Range::bits(33).contains(after.double_word(pending, 8 * column))));
}

fn product(k: &mut Kernel, words: usize) {
    let (low, pending, strip, rows) = (k.output("low"), k.output("pending"), k.input("a"), k.input("b"));
    let strip = load_transposed(k, strip, words);
    let (mut columns, nothing) = (vec![k.constant(Shape::Wide, 0); words / 2], k.constant(Shape::Narrow, 0));
    for _ in 0..words / 2 {
        let rows = k.load_next(Shape::Narrow, rows);
        let first = add_row(k, &mut columns, &strip, rows.lane(0), nothing, false);
        let second = add_row(k, &mut columns, &strip, rows.lane(1), nothing, true);
        let finished = k.firsts(first, second);
        k.store_next(finished, low);
    }
    columns.into_iter().for_each(|column| k.store_next(column, pending));

    let after = k.prove([Argument::Blank(4 * words), Argument::Blank(8 * words), any(words), any(words)]);
    assert!((0..words).all(|column| Range::bits(33).contains(after.double_word(pending, 8 * column))));
}

pub fn add(kernels: &mut Kernels) {
    for words in [8, 16] {
        let contract = format!(
            "Adds `strip * rows` to `sum`, for a strip of {words} words, `2 * row_pairs` rows, and a sum as long as both.

            The top {words} columns go to `pending` instead, as 64-bit lanes below 2^33, in the order 0, {}, 1, {}...",
            words / 2,
            words / 2 + 1
        );
        kernels.add(&format!("cascade_{}", 32 * words), &contract, |k| cascade(k, words));
    }
    let contract =
        "Writes the low half of `a * b`, for 16 words each. The rest goes to `pending`, as in [`cascade_512`].";
    kernels.add("cascade_product_512", contract, |k| product(k, 16));
}
