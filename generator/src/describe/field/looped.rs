//! Products and sums as short loops, for the formats in which unrolled ones would not earn their bytes.

use super::element::Emitter;
use super::format::{ALIGNED_DIGITS_WORD, Field, Format};
use super::fused::declare_operands;
use crate::ir::{Kernel, Scalar, Shape, Value};
use crate::prove::Machine;

/// The rows of a product, with as many of its reduction, that one pass over the columns adds.
const ROWS: usize = 3;

/// Describes a kernel like those of [`super::fused::describe`], for a sum of this many products.
pub fn sum_of_products(k: &mut Kernel, field: &Field, products: usize) {
    let limbs = field.format.limbs;
    assert!(limbs.is_multiple_of(ROWS), "{}: whole passes", field.name);
    let (out, operands, modulus, arguments) = declare_operands(k, field, &vec![1; 2 * products], 1);
    let columns = k.buffer(16 * (limbs - 1));
    let proof = k.prove(arguments.clone());

    let (zero, cursor) = (k.constant(Shape::Wide, 0), k.cursor(columns, 0));
    k.repeat(limbs - 1, &[], |k, _| {
        k.store_next(zero, cursor);
        Vec::new()
    });
    k.repeat(limbs / ROWS, &[], |k, _| {
        add_rows(&mut Emitter::new(k, field, modulus, proof), &operands, columns, cursor);
        Vec::new()
    });
    let last = carry(k, field.format, out, 1, |k, _| k.load_next(Shape::Wide, columns));
    let top = k.shift_narrow(last, field.format.limb_bits);
    k.store(top, out, 0);
    check_result(&k.prove(arguments), field, out);
}

/// Adds the next rows to the columns, reduces as many columns away, and moves the rest down.
fn add_rows(emitter: &mut Emitter, operands: &[Scalar], columns: Scalar, reader: Scalar) {
    let limbs = emitter.field.format.limbs;
    emitter.k.assign(reader, columns, 0);
    let writer = emitter.k.cursor(columns, 0);
    let term = |factors: &[Scalar]| {
        let rows: Vec<Value> = (0..ROWS).map(|_| emitter.k.load_next(Shape::Narrow, factors[0])).collect();
        (rows, emitter.load(factors[1], 0))
    };
    let terms: Vec<_> = operands.chunks(2).map(term).collect();

    let (mut quotients, mut previous) = (Vec::new(), None);
    for column in 0..limbs + ROWS - 1 {
        let mut sum = (column < limbs - 1).then(|| emitter.k.load_next(Shape::Wide, reader));
        for (row, index) in (0..ROWS).filter_map(|row| Some((row, column.checked_sub(row).filter(|&at| at < limbs)?))) {
            for (rows, other) in &terms {
                sum = Some(emitter.k.accumulate(sum, rows[row], other[index]));
            }
            if let Some(&quotient) = quotients.get(row) {
                sum = emitter.add_digit(sum, quotient, index, false);
            }
        }
        let sum = emitter.carry_into(sum, previous.take());
        if column < ROWS {
            quotients.push(emitter.montgomery_quotient(sum));
            previous = emitter.add_digit(Some(sum), quotients[column], 0, false);
        } else {
            emitter.k.store_next(sum, writer);
        }
    }
}

/// Stores the limbs below the top one, `width` in each turn, and returns the last column with its carry.
///
/// `column` is given the place within the turn.
fn carry(
    k: &mut Kernel,
    format: Format,
    out: Scalar,
    width: usize,
    mut column: impl FnMut(&mut Kernel, usize) -> Value,
) -> Value {
    let zero = k.constant(Shape::Wide, 0);
    k.repeat((format.limbs - 1) / width, &[zero], |k, previous| {
        let mut carried = previous.to_vec();
        for place in 0..width {
            let sum = column(k, place);
            carried.push(k.shift_add(sum, carried[place], format.limb_bits));
        }
        let low = if width == 2 { k.narrow_both(carried[1], carried[2]) } else { k.narrow(carried[1]) };
        let limbs = k.keep_low(low, format.limb_bits);
        k.store_next(limbs, out);
        vec![carried[width]]
    })[0]
}

/// Stores what [`Emitter::weighted_sum`] returns, for terms that are still in memory.
pub fn weighted_sum(emitter: &mut Emitter, terms: &[(Scalar, Value)], modulus: Scalar, out: Scalar) {
    let (format, top) = (emitter.field.format, emitter.field.format.limbs - 1);
    let top_column = terms.iter().fold(None, |sum, &(term, factors)| {
        let limb = emitter.k.load(Shape::Narrow, term, 8 * top as i64);
        Some(emitter.k.accumulate(sum, limb, factors))
    });
    let quotient = emitter.negated_quotient(top_column.expect("at least one term"));
    let top_column = emitter.add_digit(top_column, quotient, top, true);

    emitter.k.advance(modulus, 4 * ALIGNED_DIGITS_WORD as i64);
    let (width, mut digits, mut limbs) = (2 - top % 2, None, Vec::new());
    let last = carry(emitter.k, format, out, width, |k, place| {
        if place == 0 {
            digits = Some(k.load(Shape::Narrow, modulus, 0));
            limbs.extend(terms.iter().map(|term| k.load_next([Shape::Narrow, Shape::Quad][width - 1], term.0)));
        }
        let multiple = k.mul_long(quotient, digits.expect("the turn's digits").lane(place));
        if place + 1 == width {
            k.advance(modulus, 4 * width as i64);
        }
        limbs.iter().zip(terms).fold(multiple, |sum, (limbs, term)| k.mul_add(sum, limbs.halves()[place], term.1))
    });
    let top_column = emitter.carry_into(top_column, Some(last));
    let top_limb = emitter.k.narrow(top_column);
    let top_limb = emitter.reduced_top(top_limb);
    emitter.k.store(top_limb, out, 0);
}

/// Stops the generator unless the pair at `out` is within the format's bounds.
pub fn check_result(after: &Machine, field: &Field, out: Scalar) {
    let fits = field.format.ranges(1).into_iter().zip(after.words(out)).all(|(bound, word)| bound.contains(word));
    assert!(fits, "{}: a result out of range", field.name);
}
