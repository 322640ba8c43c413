//! Long integers in full words: cascades of 32-bit ones on NEON, and passes of 64-bit ones on wide cores.

use super::Attempt;
use super::inputs::{Modulus, in_lane, negated_inverse};
use crate::algebra::{ONE, Range, Value, ZERO};
use crate::machine::{Argument, Buffer, Machine};
use anyhow::Result;

const BLOCK: usize = 8;
/// Those of 8192 bits.
const MOST_BLOCKS: usize = 16;

/// The integer in a buffer's first words.
fn result(machine: &mut Machine, buffer: Buffer, count: usize, bits: usize) -> Result<Value> {
    let words = machine.results(buffer, 0, &vec![Range::bits(bits); count], bits)?;
    Ok(machine.integer(&words, bits))
}

/// The integer in columns that lie in the order 0, n/2, 1, n/2 + 1 and so on.
pub fn cascade_columns(machine: &mut Machine, buffer: Buffer, count: usize, range: Range) -> Result<Value> {
    let columns = machine.results(buffer, 0, &vec![range; count], 64)?;
    Ok(machine.integer(&[in_lane(&columns, 0), in_lane(&columns, 1)].concat(), 32))
}

/// `(sum, pending, strip, rows, row_pairs)`. Without `row_pairs` it only writes, and has as many rows as the strip.
fn cascade(attempt: &Attempt, words: usize, row_pairs: Option<usize>) -> Result<()> {
    let machine = &mut attempt.machine();
    let row_count = row_pairs.map_or(words, |pairs| 2 * pairs);
    let [strip, rows, old] =
        [words, row_count, row_pairs.map_or(0, |_| words + row_count)].map(|count| machine.words(count, 32));
    let (sum, pending) = (machine.in_out(&old, 32, row_pairs.map_or(4 * words, |_| 0)), machine.output(8 * words));
    let mut arguments = vec![sum.into(), pending.into(), machine.pointer_to(&strip, 32), machine.pointer_to(&rows, 32)];
    arguments.extend(row_pairs.map(Argument::Number));
    machine.call(attempt.kernel, &arguments)?;

    let (low, high) =
        (result(machine, sum, row_count, 32)?, cascade_columns(machine, pending, words, Range::bits(33))?);
    let (product, old) = (machine.product_of(&strip, &rows, 32), machine.integer(&old, 32));
    let (result, expected) = (machine.add_shifted(low, high, 32 * row_count), machine.add(old, product));
    machine.require_equal(result, expected)
}

/// `(sum, rows, operand, blocks)`, or for a square `(sum, value, more_blocks)`. The top block of `sum` is only written.
fn rows(attempt: &Attempt, blocks: usize) -> Result<()> {
    let (machine, accumulates) = (&mut attempt.machine(), attempt.name.starts_with("add"));
    let [operand, old] = [blocks, if accumulates { blocks } else { 0 }].map(|blocks| machine.words(BLOCK * blocks, 64));
    let (sum, mut expected) =
        (machine.in_out(&old, 64, 8 * (BLOCK * (blocks + 1) - old.len())), machine.integer(&old, 64));
    let mut arguments = vec![sum.into(), machine.pointer_to(&operand, 64), Argument::Number(blocks - 1)];
    if attempt.name.contains("square") {
        for row in 0..BLOCK {
            let product = machine.product_of(&operand[row..=row], &operand[row + 1..], 64);
            expected = machine.add_shifted(expected, product, 64 * (2 * row + 1));
        }
    } else {
        let rows = machine.words(BLOCK, 64);
        arguments = vec![sum.into(), machine.pointer_to(&rows, 64), arguments[1], Argument::Number(blocks)];
        let product = machine.product_of(&rows, &operand, 64);
        expected = machine.add(expected, product);
    }
    machine.call(attempt.kernel, &arguments)?;
    let result = result(machine, sum, BLOCK * (blocks + 1), 64)?;
    machine.require_equal(result, expected)
}

/// `(sum, value, half_blocks)` doubles the sum and adds the square of each word, modulo its length.
fn add_diagonal(attempt: &Attempt, blocks: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let [value, old] = [1, 2].map(|times| machine.words(times * BLOCK * blocks, 64));
    let (sum, value_pointer) = (machine.in_out(&old, 64, 0), machine.pointer_to(&value, 64));
    machine.call(attempt.kernel, &[sum.into(), value_pointer, Argument::Number(2 * blocks)])?;
    let squares: Vec<Value> = value.iter().map(|&word| machine.mul(word, word)).collect();
    let (squares, whole) = (machine.integer(&squares, 128), machine.integer(&old, 64));
    let (result, expected) = (result(machine, sum, old.len(), 64)?, machine.add_shifted(squares, whole, 1));
    machine.require_congruent(result, expected, 64 * old.len())
}

/// `(sum, modulus, inverse, more_blocks)` adds the multiple that clears the first block, and leaves the overflow there.
fn reduce_rows(attempt: &Attempt, blocks: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let ((modulus, inverse), old) = (machine.modulus_in_words(BLOCK * blocks, 64), machine.words(BLOCK * blocks, 64));
    let [digits, inverse] = [&modulus.digits[..], &[inverse]].map(|words| machine.pointer_to(words, 64));
    let sum = machine.in_out(&old, 64, 0);
    machine.call(attempt.kernel, &[sum.into(), digits, inverse, Argument::Number(blocks - 1)])?;

    let mut words = machine.results(sum, 0, &vec![Range::bits(64); old.len()], 64)?;
    words.rotate_left(BLOCK);
    let (result, old) = (machine.integer(&words, 64), machine.integer(&old, 64));
    let quotient = machine.sample(old) * negated_inverse(machine.sample(modulus.whole), 64 * BLOCK);
    let quotient = machine.find_digits(&quotient, BLOCK, 64, &Range::bits(64))?;
    let multiple = machine.product_of(&quotient, &modulus.digits, 64);
    let (result, expected) = (machine.add_shifted(ZERO, result, 64 * BLOCK), machine.add(old, multiple));
    machine.require_equal(result, expected)
}

/// `(out, low, high, modulus, blocks)` gives `low + high`, less the modulus unless that sum is below it.
fn finish(attempt: &Attempt, blocks: usize) -> Result<()> {
    let (machine, bits) = (&mut attempt.machine(), 64 * BLOCK * blocks);
    let words = [(); 3].map(|()| machine.words(BLOCK * blocks, 64));
    let (out, low) = (machine.output(bits / 8), machine.in_out(&words[0], 64, 0));
    let [high, modulus] = [1, 2].map(|index| machine.pointer_to(&words[index], 64));
    machine.call(attempt.kernel, &[out.into(), low.into(), high, modulus, Argument::Number(blocks)])?;

    // The sum is not below the modulus if it overflows, or if taking the modulus from its words borrows nothing.
    let [overflows, borrows_nothing] = machine.masked_carries().last_chunk().copied().unwrap_or([ZERO; 2]);
    let [low, high, modulus] = words.each_ref().map(|words| machine.integer(words, 64));
    let (result, sum) = (result(machine, out, BLOCK * blocks, 64)?, machine.add(low, high));
    let (wrapped, borrows) = (machine.sub_shifted(sum, overflows, bits), machine.sub(ONE, borrows_nothing));
    let difference = machine.sub(wrapped, modulus);
    let difference = machine.add_shifted(difference, borrows, bits);
    [wrapped, difference].into_iter().try_for_each(|value| machine.require_range(value, &Range::bits(bits)))?;
    let subtracts = machine.select(overflows, ONE, borrows_nothing);
    let taken = machine.mul(subtracts, modulus);
    let expected = machine.sub(sum, taken);
    machine.require_congruent(result, expected, bits)
}

/// Requires `result * 2^bits` to be congruent to `product`, modulo a modulus that is an input.
pub fn require_montgomery(
    machine: &mut Machine,
    [result, product]: [Value; 2],
    bits: usize,
    modulus: &Modulus,
) -> Result<()> {
    let (error, prime) = (machine.sub_shifted(product, result, bits), machine.random_prime());
    machine.require_multiple(error, &prime, &[modulus.whole])
}

/// `(out, a, b, modulus, inverse)`, where factor number `reduced` is below the modulus.
fn montgomery(attempt: &Attempt, reduced: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let (modulus, inverse) = machine.modulus_in_words(BLOCK, 64);
    let mut factors = [machine.digits_below(modulus.sum, BLOCK, 64, &Range::bits(64)), machine.words(BLOCK, 64)];
    factors.rotate_left(reduced);
    let [a, b, digits, inverse] =
        [&factors[0][..], &factors[1], &modulus.digits, &[inverse]].map(|it| machine.pointer_to(it, 64));
    let out = machine.output(8 * BLOCK);
    machine.expect_subtractions(vec![modulus.sum]);
    machine.call(attempt.kernel, &[out.into(), a, b, digits, inverse])?;
    let (result, product) = (result(machine, out, BLOCK, 64)?, machine.product_of(&factors[0], &factors[1], 64));
    machine.require_reduced(result, modulus.sum)?;
    require_montgomery(machine, [result, product], 64 * BLOCK, &modulus)
}

/// The result is the same where `out` is the factors that are `shared`.
fn montgomery_in_place(attempt: &Attempt, shared: [bool; 2]) -> Result<()> {
    let machine = &mut attempt.machine();
    let [own, other, digits, inverse] = [BLOCK, BLOCK, BLOCK, 1].map(|count| machine.words(count, 64));
    let [copy, other, digits, inverse] = [&own, &other, &digits, &inverse].map(|words| machine.pointer_to(words, 64));
    let (apart, in_place) = (machine.output(8 * BLOCK), machine.in_out(&own, 64, 0));
    for (out, own) in [(apart, copy), (in_place, in_place.into())] {
        let [a, b] = shared.map(|is_shared| if is_shared { own } else { other });
        machine.call(attempt.kernel, &[out.into(), a, b, digits, inverse])?;
    }
    let expected = machine.raw_results(apart, 0, BLOCK, 64)?;
    machine.require_lanes(in_place, &expected, 64)
}

pub fn prove(attempt: &Attempt) -> Result<()> {
    let for_each_length =
        |prove: fn(&Attempt, usize) -> Result<()>| (1..=MOST_BLOCKS).try_for_each(|blocks| prove(attempt, blocks));
    match (attempt.name, attempt.size("cascade_")) {
        ("set_rows" | "add_rows" | "set_square_rows" | "add_square_rows", _) => for_each_length(rows),
        ("add_diagonal", _) => for_each_length(add_diagonal),
        ("reduce_rows", _) => for_each_length(reduce_rows),
        ("finish", _) => for_each_length(finish),
        ("montgomery_512", _) => {
            (0..2).try_for_each(|reduced| montgomery(attempt, reduced))?;
            [[true, false], [false, true], [true, true]].into_iter().try_for_each(|it| montgomery_in_place(attempt, it))
        }
        ("cascade_product_512", _) => cascade(attempt, 16, None),
        (_, Some(bits)) => (0..=BLOCK * MOST_BLOCKS).try_for_each(|pairs| cascade(attempt, bits / 32, Some(pairs))),
        _ => attempt.no_contract(),
    }
}
