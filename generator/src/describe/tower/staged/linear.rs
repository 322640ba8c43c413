//! The kernel that does all the linear work of one stage, two limbs to a vector.

use super::bounds::{self, Care, trimmed_linear_top};
use super::graph::{Node, Symbol};
use super::products::{halves, slot_bytes};
use super::schedule::{Place, Region, Schedule};
use super::table::{Digits, Row};
use crate::formulas::Lane;
use crate::ir::{Kernel, Range, Scalar, Shape, Sign, Value};
use crate::prove::Argument;
use std::collections::HashMap;

type Terms = [(Symbol, [i32; 2])];

/// One or two limbs, from `limb` up. The top limb is always alone.
#[derive(Clone, Copy)]
struct Piece {
    limb: usize,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Memo {
    Value(Symbol, usize),
    /// The sum before its carries.
    Raw(Symbol, usize),
    /// Of a trimmed node: a column with its carry, the last column without, and the multiple of p that is added.
    Column(Symbol, usize),
    Top(Symbol),
    Quotient(Symbol),
}

struct Emitter<'a> {
    k: &'a mut Kernel,
    schedule: &'a Schedule<'a>,
    pieces: Vec<Piece>,
    digits: Digits,
    known: HashMap<Memo, Value>,
}

/// Describes `kernel(out, a, b, scratch, table)`, which works on `group` of its results side by side.
pub fn describe(k: &mut Kernel, schedule: &Schedule, stage: usize, group: usize) {
    let format = schedule.table.format;
    let regions = [k.output("out"), k.input("a"), k.input("b"), k.output("scratch")];
    let table = k.input("table");
    k.may_alias(regions[0], regions[1]);
    k.set_sign(Sign::Signed);

    let pairs = (format.limbs - 1) / 2;
    let pieces: Vec<Piece> = ((0..pairs).map(|index| Piece { limb: 2 * index, shape: Shape::Quad }))
        .chain((2 * pairs..format.limbs).map(|limb| Piece { limb, shape: Shape::Narrow }))
        .collect();
    // Loads are lazy. Declared first, they come before any store that overwrites `a`.
    let mut known = HashMap::new();
    for (symbol, Place(region, offset)) in sources(schedule, stage) {
        for (index, piece) in pieces.iter().enumerate() {
            let value = k.load(piece.shape, regions[region as usize], (offset + 8 * piece.limb) as i64);
            known.insert(Memo::Value(symbol, index), value);
        }
    }

    let digits = Digits::load(k, format, table);
    let mut emitter = Emitter { k, schedule, pieces, digits, known };
    for targets in schedule.targets(stage).chunks(group) {
        for (index, &target) in (0..emitter.pieces.len()).flat_map(|index| targets.iter().map(move |at| (index, at))) {
            emitter.store(target, index, regions);
        }
    }
    prove(k, schedule, stage, regions);
}

/// The values in memory that a stage's targets are made from.
fn sources(schedule: &Schedule, stage: usize) -> Vec<(Symbol, Place)> {
    let (mut pending, mut found) = (schedule.targets(stage), Vec::new());
    while let Some(symbol) = pending.pop() {
        match schedule.source(symbol, stage) {
            Some(place) if !found.contains(&(symbol, place)) => found.push((symbol, place)),
            Some(_) => {}
            None => pending.extend(schedule.graph.nodes[symbol].operands()),
        }
    }
    found
}

fn prove(k: &mut Kernel, schedule: &Schedule, stage: usize, regions: [Scalar; 4]) {
    let (format, [a, b, outputs]) = (schedule.table.format, schedule.graph.pairs);
    let mut scratch = vec![Range::exactly(0); schedule.scratch_bytes / 4];
    for (symbol, Place(_, offset)) in
        sources(schedule, stage).into_iter().filter(|(_, place)| place.0 == Region::Scratch)
    {
        scratch[offset / 4..][..2 * format.limbs].copy_from_slice(&bounds::words(format, schedule.bounds[symbol]));
    }
    let [a, b, scratch] = [format.ranges(a), format.ranges(b), scratch].map(Argument::words);
    let after = k.prove([Argument::Blank(outputs * format.bytes()), a, b, scratch, schedule.table.argument()]);
    for target in schedule.targets(stage) {
        let Place(region, offset) = schedule.places[target].expect("a place for a target");
        for (index, promise) in bounds::words(format, schedule.bounds[target]).into_iter().enumerate() {
            let word = after.word(regions[region as usize], offset + 4 * index);
            assert!(promise.contains(word), "{}: {word:?} is outside {promise:?}", schedule.graph.name);
        }
    }
}

impl Emitter<'_> {
    fn memo(&mut self, key: Memo, make: impl FnOnce(&mut Self) -> Value) -> Value {
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        let value = make(self);
        self.known.insert(key, value);
        value
    }

    fn store(&mut self, target: Symbol, index: usize, regions: [Scalar; 4]) {
        let Place(region, offset) = self.schedule.places[target].expect("a place for a target");
        let (pointer, offset) = (regions[region as usize], offset + 8 * self.pieces[index].limb);
        let value = self.value(target, index);
        self.k.store(value, pointer, offset as i64);
        if self.schedule.is_rotated(target) {
            let swapped = self.k.swap(value);
            let rotated = self.add_multiple(None, swapped, [-1, 1]);
            self.k.store(rotated, pointer, (offset + slot_bytes(self.schedule.table.format)) as i64);
        }
    }

    fn value(&mut self, symbol: Symbol, index: usize) -> Value {
        let schedule = self.schedule;
        self.memo(Memo::Value(symbol, index), |this| match (&schedule.graph.nodes[symbol], schedule.cares[symbol]) {
            (Node::Pick(sources), _) => this.pick(*sources, index),
            (Node::Linear(terms), Care::None) => this.raw(symbol, terms, index),
            (Node::Linear(terms), Care::Carry) => this.carried(symbol, terms, index),
            (Node::Linear(terms), Care::Trim) => this.trimmed(symbol, terms, index),
            _ => unreachable!("inputs and sums are loaded"),
        })
    }

    fn pick(&mut self, sources: [(Symbol, Lane); 2], index: usize) -> Value {
        let [a, b] = sources.map(|(source, _)| self.value(source, index));
        match sources.map(|(_, lane)| lane) {
            [Lane::First, Lane::First] => self.k.firsts(a, b),
            [Lane::Second, Lane::Second] => self.k.seconds(a, b),
            [Lane::First, Lane::Second] => self.k.blend(a, b),
            [Lane::Second, Lane::First] => {
                let both = if a == b { a } else { self.k.blend(b, a) };
                self.k.swap(both)
            }
        }
    }

    fn lane_constants(&mut self, shape: Shape, factors: [i32; 2]) -> Value {
        self.k.constants(shape, &factors.map(i128::from).repeat(shape.lanes() / 2))
    }

    /// `sum + value * factors`, in 32-bit lanes.
    fn add_multiple(&mut self, sum: Option<Value>, value: Value, factors: [i32; 2]) -> Value {
        let is_shift = factors[0] == factors[1] && factors[0].unsigned_abs().is_power_of_two();
        let is_mask = factors.contains(&0) && (factors[0] + factors[1]).abs() == 1;
        let magnitude = match factors[0].unsigned_abs() {
            1 if is_shift => value,
            size if is_shift => self.k.shift_left(value, size.ilog2()),
            _ if is_mask => {
                let mask = self.lane_constants(value.shape, factors.map(|factor| -factor.abs()));
                let zero = self.k.constant(value.shape, 0);
                self.k.select(mask, value, zero)
            }
            _ => {
                let factors = self.lane_constants(value.shape, factors);
                let Some(sum) = sum else { return self.k.mul_low(value, factors) };
                return self.k.mul_add_low(sum, value, factors);
            }
        };
        match (sum, factors[0] + factors[1] < 0) {
            (None, false) => magnitude,
            (None, true) => self.k.neg(magnitude),
            (Some(sum), false) => self.k.add(sum, magnitude),
            (Some(sum), true) => self.k.sub(sum, magnitude),
        }
    }

    fn raw(&mut self, symbol: Symbol, terms: &Terms, index: usize) -> Value {
        self.memo(Memo::Raw(symbol, index), |this| {
            // A product overwrites its sum, so it should not follow a value that is needed again.
            let mut terms = terms.to_vec();
            terms.sort_by_key(|(_, [first, second])| (first.abs() != second.abs() || first + second != 0, *first < 0));
            let add = |sum: Option<Value>, (term, factors): (Symbol, [i32; 2])| {
                let value = this.value(term, index);
                Some(this.add_multiple(sum, value, factors))
            };
            terms.into_iter().fold(None, add).expect("at least one term")
        })
    }

    fn is_centred(&self, symbol: Symbol) -> bool {
        self.schedule.graph.output_index(symbol).is_none()
    }

    /// The low bits that stay in a limb. The top one keeps everything.
    fn remainder(&mut self, symbol: Symbol, value: Value, index: usize) -> Value {
        let bits = self.schedule.table.format.limb_bits;
        if index + 1 == self.pieces.len() {
            return value;
        }
        if !self.is_centred(symbol) {
            return self.k.keep_low(value, bits);
        }
        let raised = self.k.shift_left(value, 32 - bits);
        let raised = self.k.wrap(raised);
        self.k.shift_right(raised, 32 - bits)
    }

    /// Adds what [`Self::remainder`] leaves out of `below`.
    fn add_carry(&mut self, symbol: Symbol, sum: Value, below: Value) -> Value {
        let bits = self.schedule.table.format.limb_bits;
        if self.is_centred(symbol) {
            self.k.shift_add_rounding(sum, below, bits)
        } else {
            self.k.shift_add(sum, below, bits)
        }
    }

    fn carried(&mut self, symbol: Symbol, terms: &Terms, index: usize) -> Value {
        let before = if index == 0 { self.k.constant(Shape::Quad, 0) } else { self.raw(symbol, terms, index - 1) };
        let raw = self.raw(symbol, terms, index);
        let below = match (before.shape, raw.shape) {
            (Shape::Quad, Shape::Quad) => self.k.extract(before, raw, 2),
            (Shape::Quad, _) => before.high(),
            _ => before,
        };
        let remainder = self.remainder(symbol, raw, index);
        self.add_carry(symbol, remainder, below)
    }

    /// The limbs of a piece, summed in 64-bit lanes.
    fn widened(&mut self, terms: &Terms, index: usize) -> Vec<Value> {
        let mut sums = vec![None; self.pieces[index].shape.lanes() / 2];
        for &(term, factors) in terms {
            let (limbs, factors) = (self.value(term, index), self.lane_constants(Shape::Quad, factors));
            for ((sum, limb), factors) in sums.iter_mut().zip(halves(limbs)).zip(halves(factors)) {
                *sum = Some(self.k.accumulate(*sum, limb, factors));
            }
        }
        sums.into_iter().flatten().collect()
    }

    fn trimmed(&mut self, symbol: Symbol, terms: &Terms, index: usize) -> Value {
        let last = self.pieces.len() - 1;
        let top = self.memo(Memo::Top(symbol), |this| this.widened(terms, last)[0]);
        let quotient = self.memo(Memo::Quotient(symbol), |this| {
            let ratio = this.digits.trim_ratio(this.k, top, 0);
            this.k.shift_narrow_rounding(ratio, 32)
        });
        if index > 0 {
            self.value(symbol, index - 1);
        }
        let mut columns = if index == last { vec![top] } else { self.widened(terms, index) };
        for (column, limb) in columns.iter_mut().zip(self.pieces[index].limb..) {
            *column = self.k.mul_add(*column, quotient, self.digits.get(Row::Trim, limb));
            if limb > 0 {
                *column = self.add_carry(symbol, *column, self.known[&Memo::Column(symbol, limb - 1)]);
            }
            self.known.insert(Memo::Column(symbol, limb), *column);
        }
        if index == last {
            columns[0] = self.k.assume(columns[0], trimmed_linear_top(self.schedule.table));
        }
        let narrow = match columns[..] {
            [low, high] => self.k.narrow_both(low, high),
            _ => self.k.narrow(columns[0]),
        };
        self.remainder(symbol, narrow, index)
    }
}
