//! Long integers in blocks of balanced limbs. Their columns are 64-bit lanes, which count modulo their size.

use super::inputs::{in_lane, interleaved};
use super::{Attempt, rsa, scans, words};
use crate::algebra::{Range, Value, ZERO, power};
use crate::machine::{Argument, Machine};
use anyhow::Result;
use dashu_int::IBig;

pub const BITS: usize = 29;
const BLOCK: usize = 18;
/// Those of 8192 bits.
const MOST_BLOCKS: usize = 16;

/// The range of a sum of this many limbs.
pub fn limbs(count: usize) -> Range {
    Range::within(count * power(BITS - 1))
}

/// What the library keeps every true column within: 127 products and a carry.
fn full_column() -> Range {
    Range::within(127 * power(2 * BITS - 2) + power(39))
}

/// With one integer the lanes are its neighbouring limbs. With two they are the integers, each as three sequences.
#[derive(Clone, Copy)]
struct Layout {
    sequences: usize,
    block: usize,
}

const SINGLE: Layout = Layout { sequences: 1, block: BLOCK };
const PAIR: Layout = Layout { sequences: 6, block: BLOCK / 2 };

impl Layout {
    fn any(self, machine: &mut Machine, blocks: usize, range: &Range) -> Vec<Vec<Value>> {
        (0..self.sequences).map(|_| machine.many(blocks * self.block, range)).collect()
    }

    /// The first blocks of the columns of each sequence's product, in the order of memory.
    fn products(self, machine: &mut Machine, a: &[Vec<Value>], b: &[Vec<Value>], blocks: usize) -> Vec<Value> {
        let columns = |(a, b): (&Vec<Value>, &Vec<Value>)| {
            (0..blocks * self.block).map(|at| machine.column_of(a, b, at)).collect()
        };
        interleaved(&a.iter().zip(b).map(columns).collect::<Vec<_>>())
    }

    /// `(sum, rows, operand, more_blocks)`
    fn add_rows(self, attempt: &Attempt, blocks: usize) -> Result<()> {
        let machine = &mut attempt.machine();
        let [rows, operand] = [1, blocks].map(|blocks| self.any(machine, blocks, &Range::signed_bits(32)));
        let old = interleaved(&self.any(machine, blocks + 1, &Range::bits(64)));
        let [rows_pointer, operand_pointer] = [&rows, &operand].map(|it| machine.pointer_to(&interleaved(it), 32));
        let sum = machine.in_out(&old, 64, 0);
        machine.call(attempt.kernel, &[sum.into(), rows_pointer, operand_pointer, Argument::Number(blocks - 1)])?;
        let products = self.products(machine, &rows, &operand, blocks + 1);
        let expected: Vec<Value> =
            old.into_iter().zip(products).map(|(old, product)| machine.add(old, product)).collect();
        machine.require_lanes(sum, &expected, 64)
    }

    /// `(columns, a, b)`
    fn low_product(self, attempt: &Attempt) -> Result<()> {
        let machine = &mut attempt.machine();
        let [a, b] = [(); 2].map(|()| self.any(machine, 1, &Range::signed_bits(32)));
        let [a_pointer, b_pointer] = [&a, &b].map(|it| machine.pointer_to(&interleaved(it), 32));
        let columns = machine.output(8 * self.sequences * self.block);
        machine.call(attempt.kernel, &[columns.into(), a_pointer, b_pointer])?;
        let expected = self.products(machine, &a, &b, 1);
        machine.require_lanes(columns, &expected, 64)
    }

    /// A value's limbs, and the sequences of its operand: for two integers the even limbs, the odd ones, and their sums.
    ///
    /// Only the top limb is not balanced.
    fn any_value(self, machine: &mut Machine, blocks: usize) -> (Vec<Value>, Vec<Vec<Value>>) {
        let lanes = self.sequences.min(2);
        let value = [machine.many((blocks * BLOCK - 1) * lanes, &limbs(1)), machine.many(lanes, &limbs(2))].concat();
        if lanes == 1 {
            return (value.clone(), vec![value]);
        }
        let mut sequences: Vec<Vec<Value>> =
            (0..4).map(|first| value.iter().copied().skip(first).step_by(4).collect()).collect();
        for lane in 0..2 {
            sequences.push(value.chunks(4).map(|limbs| machine.add(limbs[lane], limbs[2 + lane])).collect());
        }
        (value, sequences)
    }

    /// `(sum, doubled, value, blocks)`, and for two integers `plain` before `doubled`.
    fn square_blocks(self, attempt: &Attempt, blocks: usize) -> Result<()> {
        let machine = &mut attempt.machine();
        let (value, sequences) = self.any_value(machine, blocks);
        let operand = interleaved(&sequences);
        let [sum, plain, doubled] = [16, 4, 4].map(|bytes| machine.output(bytes * operand.len()));
        let mut arguments = vec![sum.into(), doubled.into(), machine.pointer_to(&value, 32), Argument::Number(blocks)];
        arguments.splice(1..1, (self.sequences > 1).then_some(plain.into()));
        machine.call(attempt.kernel, &arguments)?;

        let mut squares = Vec::new();
        for block in 0..blocks {
            let limbs: Vec<Vec<Value>> =
                sequences.iter().map(|it| it[block * self.block..][..self.block].to_vec()).collect();
            squares.extend(self.products(machine, &limbs, &limbs, 2));
        }
        machine.require_lanes(sum, &squares, 64)?;
        let twice: Vec<Value> = operand.iter().map(|&limb| machine.add(limb, limb)).collect();
        machine.require_lanes(doubled, &twice, 32)?;
        machine.require_lanes(plain, if self.sequences > 1 { &operand } else { &[] }, 32)
    }
}

/// `(operand, value, blocks)`
fn spread(attempt: &Attempt, blocks: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let (value, sequences) = PAIR.any_value(machine, blocks);
    let (operand, value) = (machine.output(6 * value.len()), machine.pointer_to(&value, 32));
    machine.call(attempt.kernel, &[operand.into(), value, Argument::Number(blocks)])?;
    machine.require_lanes(operand, &interleaved(&sequences), 32)
}

/// Karatsuba's three sums (E, O, S) for one integer's true columns, given the O before them. Returns the last O too.
///
/// Column 2i is `E[i] + O[i - 1]`, and column 2i + 1 is `S[i] - E[i] - O[i]`.
fn as_sums(machine: &mut Machine, columns: &[Value], mut below: Value) -> (Vec<Value>, Value) {
    let mut sums = Vec::new();
    for two in columns.chunks(2) {
        let (evens, odds) = (machine.sub(two[0], below), machine.any(&Range::bits(64)));
        let both = machine.add(evens, odds);
        sums.extend([evens, odds, machine.add(two[1], both)]);
        below = odds;
    }
    (sums, below)
}

/// `(operand, carry, columns)`, where the carry includes the O before the columns, and afterwards their last.
fn carry(attempt: &Attempt) -> Result<()> {
    let machine = &mut attempt.machine();
    let (columns, carries) = ([(); 2].map(|()| machine.many(BLOCK, &full_column())), machine.words(2, 64));
    let [(first, first_top), (second, second_top)] = [0, 1].map(|lane| as_sums(machine, &columns[lane], carries[lane]));
    let (operand, carry) = (machine.output(4 * 3 * BLOCK), machine.in_out(&carries, 64, 0));
    let sums = machine.pointer_to(&interleaved(&[first, second]), 64);
    machine.call(attempt.kernel, &[operand.into(), carry.into(), sums])?;

    let ranges: Vec<Range> = [1, 1, 1, 1, 2, 2].repeat(BLOCK / 2).into_iter().map(limbs).collect();
    let (words, carries) = (machine.results(operand, 0, &ranges, 32)?, machine.raw_results(carry, 0, 2, 64)?);
    for (lane, last_odds) in [first_top, second_top].into_iter().enumerate() {
        let mut digits = Vec::new();
        for triple in in_lane(&words, lane).chunks(3) {
            let sum = machine.add(triple[0], triple[1]);
            machine.require_equal(triple[2], sum)?;
            digits.extend(&triple[..2]);
        }
        digits.push(machine.sub(carries[lane], last_odds));
        let [result, expected] = [&digits, &columns[lane]].map(|digits| machine.integer(digits, BITS));
        machine.require_equal(result, expected)?;
    }
    Ok(())
}

/// Four columns that, with less than 2^70 from below them, are a multiple of their size. Returns that multiple too.
fn cleared_columns(machine: &mut Machine) -> (Vec<Value>, Value) {
    let (mut columns, sample) = (machine.many(2, &full_column()), machine.random(&Range::signed_bits(33)));
    let multiple = machine.free(Range::signed_bits(40), sample);
    let lowest = machine.integer(&columns, BITS);
    // These two samples make the division below exact.
    let rest = machine.sample(lowest) & (power(3 * BITS) - IBig::ONE);
    columns.push(machine.free(full_column(), -(&rest >> (2 * BITS))));
    let below = machine.free(Range::within(power(70)), -(rest & (power(2 * BITS) - IBig::ONE)));
    let lower = machine.integer(&columns, BITS);
    let lower = machine.add(lower, below);
    let top = machine.combine((multiple, power(4 * BITS)), (lower, IBig::NEG_ONE));
    columns.push(machine.exact_quotient(top, 3 * BITS, full_column()));
    (columns, multiple)
}

/// `(value, sum, blocks)`. With what lay below it, the first block of `sum` is a multiple c of its own size. The value is
/// c plus the other blocks, whose top two columns are so small that it fits.
fn finish(attempt: &Attempt, blocks: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let [(first, first_value), (second, second_value)] = [(); 2].map(|()| {
        let (cleared, multiple) = cleared_columns(machine);
        let mut upper = machine.many(blocks * BLOCK - 2, &full_column());
        upper.extend([3 * power(2 * BITS - 3), power(BITS - 5)].map(|size| machine.any(&Range::within(size))));
        let sums = [machine.words(3 * (BLOCK / 2 - 2), 64), as_sums(machine, &[&cleared[..], &upper].concat(), ZERO).0];
        let upper = machine.integer(&upper, BITS);
        (sums.concat(), machine.add(upper, multiple))
    });
    let (value, sum) = (machine.output(8 * BLOCK * blocks), machine.pointer_to(&interleaved(&[first, second]), 64));
    machine.call(attempt.kernel, &[value.into(), sum, Argument::Number(blocks)])?;

    let words = machine.results(value, 0, &vec![limbs(1); 2 * BLOCK * blocks], 32)?;
    [first_value, second_value].into_iter().enumerate().try_for_each(|(lane, expected)| {
        let result = machine.integer(&in_lane(&words, lane), BITS);
        machine.require_equal(result, expected)
    })
}

/// `(sum, count)` brings `count` twos of true columns down to 29 bits, and adds their carry to the next column.
fn squeeze(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let columns = [(); 2].map(|()| machine.many(2 * count + 2, &full_column()));
    let old = interleaved(&columns.each_ref().map(|columns| as_sums(machine, columns, ZERO).0));
    let sum = machine.in_out(&old, 64, 0);
    machine.call(attempt.kernel, &[sum.into(), Argument::Number(count)])?;

    let new = machine.raw_results(sum, 0, old.len(), 64)?;
    for (lane, columns) in columns.iter().enumerate() {
        let (mut squeezed, mut below) = (Vec::new(), ZERO);
        for sums in in_lane(&new, lane).chunks(3) {
            let both = machine.add(sums[0], sums[1]);
            squeezed.extend([machine.add(sums[0], below), machine.sub(sums[2], both)]);
            below = sums[1];
        }
        squeezed[..2 * count].iter().try_for_each(|&column| machine.require_range(column, &Range::bits(BITS)))?;
        machine.require_equal(below, old[old.len() - 4 + lane])?;
        machine.require_equal(squeezed[2 * count + 1], columns[2 * count + 1])?;
        let [result, expected] = [&squeezed, columns].map(|columns| machine.integer(columns, BITS));
        machine.require_equal(result, expected)?;
    }
    Ok(())
}

pub fn prove(attempt: &Attempt) -> Result<()> {
    let mut blocks = 1..=MOST_BLOCKS;
    let (layout, operation) = attempt.name.split_once('_').unwrap_or_default();
    match ([("single", SINGLE), ("pair", PAIR)].into_iter().find(|named| named.0 == layout), operation) {
        (Some((_, layout)), "add_rows") => blocks.try_for_each(|blocks| layout.add_rows(attempt, blocks)),
        (Some((_, layout)), "square_blocks") => blocks.try_for_each(|blocks| layout.square_blocks(attempt, blocks)),
        (Some((_, layout)), "low_product") => layout.low_product(attempt),
        (Some(("pair", _)), "spread") => (1..=2 * MOST_BLOCKS + 1).try_for_each(|blocks| spread(attempt, blocks)),
        (Some(("pair", _)), "carry") => carry(attempt),
        (Some(("pair", _)), "finish") => blocks.try_for_each(|blocks| finish(attempt, blocks)),
        (Some(("pair", _)), "squeeze") => (0..=BLOCK * MOST_BLOCKS - 62).try_for_each(|count| squeeze(attempt, count)),
        _ if attempt.name == "clear" => scans::clear(attempt),
        _ => match (attempt.size("pair_mul_"), attempt.size("pair_square_"), attempt.size("pair_select_")) {
            (Some(limbs), ..) => rsa::product(attempt, limbs),
            (_, Some(limbs), _) => rsa::square(attempt, limbs),
            (.., Some(entries)) => scans::of_powers(attempt, entries),
            _ => words::prove(attempt),
        },
    }
}
