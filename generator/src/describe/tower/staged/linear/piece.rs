//! Computes one or two limbs of every node of a group.

use super::group::{Group, Multiple, ROTATION, Terms, common_factors, is_shift};
use crate::describe::tower::staged::bounds::{Care, trimmed_linear_top};
use crate::describe::tower::staged::graph::{Node, Symbol};
use crate::describe::tower::staged::products::slot_bytes;
use crate::describe::tower::staged::schedule::{Place, Schedule};
use crate::describe::tower::staged::table::{Digits, Row};
use crate::formulas::Lane;
use crate::ir::{Arch, Kernel, Scalar, Shape, Value};
use std::collections::HashMap;

#[derive(Clone, Copy)]
pub struct Pointers {
    /// By `Region`.
    pub regions: [Scalar; 4],
    pub table: Scalar,
}

/// One or two limbs. The top limb is always alone.
#[derive(Clone, Copy)]
pub struct Piece {
    /// The lower one, counted from where the pointers are.
    pub limb: usize,
    pub shape: Shape,
    pub is_top: bool,
}

impl Piece {
    /// The pieces of this many limbs, of which the last is the top one.
    pub fn cover(limbs: usize) -> impl Iterator<Item = Self> {
        let whole = (limbs - 1) / 2 * 2;
        let quads = (0..whole).step_by(2).map(|limb| Self { limb, shape: Shape::Quad, is_top: false });
        quads.chain((whole..limbs).map(move |limb| Self { limb, shape: Shape::Narrow, is_top: limb + 1 == limbs }))
    }
}

/// What a trimmed node knows before its lowest limb.
#[derive(Clone, Copy)]
struct Trim {
    /// The multiple of the table's row that is added.
    quotient: Value,
    /// The top limb with that multiple, before the carry into it.
    top: Value,
}

/// A group on its way from the lowest limb to the top.
pub struct Sweep<'a> {
    schedule: &'a Schedule<'a>,
    group: &'a Group,
    pointers: Pointers,
    trims: HashMap<Symbol, Trim>,
    /// For each node that carries, the last piece or column before its excess was taken. Absent ones are zero.
    pub below: HashMap<Symbol, Value>,
}

struct Emitter<'a, 'b> {
    k: &'b mut Kernel,
    sweep: &'b mut Sweep<'a>,
    piece: Piece,
    digits: Digits,
    values: HashMap<Symbol, Value>,
    swapped: HashMap<Value, Value>,
}

fn is_mask(factors: [i32; 2]) -> bool {
    factors.contains(&0) && (factors[0] + factors[1]).abs() == 1
}

/// The constant for a multiple, as wide as any piece needs it.
fn constant(k: &mut Kernel, factors: [i32; 2], is_wide: bool) -> Value {
    let shape = if is_wide && k.arch() == Arch::Armv7 { Shape::Narrow } else { Shape::Quad };
    let lanes = if !is_wide && is_mask(factors) { factors.map(|factor| -factor.abs()) } else { factors };
    k.constants(shape, &lanes.map(i128::from).repeat(shape.lanes() / 2))
}

impl<'a> Sweep<'a> {
    /// Makes what a loop must find ready: the constants, and the quotients of the trimmed nodes.
    pub fn start(k: &mut Kernel, schedule: &'a Schedule, group: &'a Group, pointers: Pointers) -> Self {
        for (factors, is_wide) in group.factors(schedule) {
            constant(k, factors, is_wide);
        }
        let mut sweep = Self { schedule, group, pointers, trims: HashMap::new(), below: HashMap::new() };
        let with = |care: Care| group.nodes.iter().copied().filter(move |&symbol| schedule.cares[symbol] == care);
        // Each carry on the way to a top limb reaches one limb further down. What proves unused is dropped.
        let top = schedule.table.format.limbs - 1;
        for limb in top.saturating_sub(with(Care::Carry).count())..=top {
            let mut emitter = sweep.emitter(k, Piece { limb, shape: Shape::Narrow, is_top: limb == top });
            with(Care::Trim).for_each(|symbol| emitter.prepare_trim(symbol));
        }
        sweep.below.clear();
        sweep
    }

    fn emitter<'b>(&'b mut self, k: &'b mut Kernel, piece: Piece) -> Emitter<'a, 'b> {
        // Loads are lazy. Declared first, they come before any store that overwrites `a`.
        let load = |&(symbol, Place(region, offset)): &(Symbol, Place)| {
            (symbol, k.load(piece.shape, self.pointers.regions[region as usize], (offset + 8 * piece.limb) as i64))
        };
        let values = self.group.sources.iter().map(load).collect();
        let digits = Digits::load_for_trimming(k, self.schedule.table.format, self.pointers.table, piece.limb);
        Emitter { k, sweep: self, piece, digits, values, swapped: HashMap::new() }
    }

    /// Stores the next piece of every target.
    pub fn store(&mut self, k: &mut Kernel, piece: Piece) {
        let (schedule, group, regions) = (self.schedule, self.group, self.pointers.regions);
        let mut emitter = self.emitter(k, piece);
        for &target in &group.targets {
            let Place(region, offset) = schedule.place(target);
            let (pointer, offset) = (regions[region as usize], offset + 8 * piece.limb);
            let value = emitter.value(target);
            emitter.k.store(value, pointer, offset as i64);
            if schedule.is_rotated(target) {
                let swapped = emitter.swap(value);
                let rotated = emitter.add_multiple(None, swapped, ROTATION);
                emitter.k.store(rotated, pointer, (offset + slot_bytes(schedule.table.format)) as i64);
            }
        }
    }
}

impl Emitter<'_, '_> {
    fn value(&mut self, symbol: Symbol) -> Value {
        if let Some(&value) = self.values.get(&symbol) {
            return value;
        }
        let schedule = self.sweep.schedule;
        let value = match (&schedule.graph.nodes[symbol], schedule.cares[symbol]) {
            (Node::Pick(sources), _) => self.pick(*sources),
            (Node::Linear(terms), Care::None) => self.raw(terms),
            (Node::Linear(terms), Care::Carry) => self.carried(symbol, terms),
            (Node::Linear(terms), Care::Trim) => self.trimmed(symbol, terms),
            _ => unreachable!("inputs and sums are loaded"),
        };
        self.values.insert(symbol, value);
        value
    }

    fn swap(&mut self, value: Value) -> Value {
        *self.swapped.entry(value).or_insert_with(|| self.k.swap(value))
    }

    fn pick(&mut self, sources: [(Symbol, Lane); 2]) -> Value {
        let [a, b] = sources.map(|(source, _)| self.value(source));
        match sources.map(|(_, lane)| lane) {
            [Lane::First, Lane::First] => self.k.firsts(a, b),
            [Lane::Second, Lane::Second] => self.k.seconds(a, b),
            [Lane::First, Lane::Second] => self.k.blend(a, b),
            [Lane::Second, Lane::First] => {
                let both = if a == b { a } else { self.k.blend(b, a) };
                self.swap(both)
            }
        }
    }

    /// `sum + value * factors`, in 32-bit lanes.
    fn add_multiple(&mut self, sum: Option<Value>, value: Value, factors: [i32; 2]) -> Value {
        let magnitude = match factors[0].unsigned_abs() {
            1 if is_shift(factors) => value,
            size if is_shift(factors) => self.k.shift_left(value, size.ilog2()),
            _ => {
                let whole = constant(self.k, factors, false);
                let constant = if value.shape == Shape::Quad { whole } else { whole.low() };
                match sum {
                    _ if is_mask(factors) => self.k.and(value, constant),
                    Some(sum) => return self.k.mul_add_low(sum, value, constant),
                    None => return self.k.mul_low(value, constant),
                }
            }
        };
        match (sum, factors[0] + factors[1] < 0) {
            (None, false) => magnitude,
            (None, true) => self.k.neg(magnitude),
            (Some(sum), false) => self.k.add(sum, magnitude),
            (Some(sum), true) => self.k.sub(sum, magnitude),
        }
    }

    /// The sum before its carries.
    fn raw(&mut self, terms: &Terms) -> Value {
        // A product overwrites its sum, so it should not follow a value that is needed again.
        let mut terms = terms.to_vec();
        terms.sort_by_key(|(_, [first, second])| (first.abs() != second.abs() || first + second != 0, *first < 0));
        let add = |sum: Option<Value>, (term, factors): (Symbol, [i32; 2])| {
            let value = self.value(term);
            Some(self.add_multiple(sum, value, factors))
        };
        terms.into_iter().fold(None, add).expect("at least one term")
    }

    fn limb_bits(&self) -> u32 {
        self.sweep.schedule.table.format.limb_bits
    }

    fn is_centred(&self, symbol: Symbol) -> bool {
        self.sweep.schedule.graph.output_index(symbol).is_none()
    }

    /// The low bits that stay in a limb. The top one keeps everything.
    fn remainder(&mut self, symbol: Symbol, value: Value) -> Value {
        let bits = self.limb_bits();
        if self.piece.is_top {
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
    fn add_carry(&mut self, symbol: Symbol, sum: Value, below: Option<Value>) -> Value {
        match below {
            Some(below) if self.is_centred(symbol) => self.k.shift_add_rounding(sum, below, self.limb_bits()),
            Some(below) => self.k.shift_add(sum, below, self.limb_bits()),
            None => sum,
        }
    }

    fn carried(&mut self, symbol: Symbol, terms: &Terms) -> Value {
        let raw = self.raw(terms);
        let below = match (self.sweep.below.insert(symbol, raw), raw.shape) {
            (before, Shape::Quad) => {
                let before = before.unwrap_or_else(|| self.k.constant(Shape::Quad, 0));
                Some(self.k.extract(before, raw, 2))
            }
            (Some(before), _) if before.shape == Shape::Quad => Some(before.high()),
            (before, _) => before,
        };
        let remainder = self.remainder(symbol, raw);
        self.add_carry(symbol, remainder, below)
    }

    /// The terms as values and constants for 64-bit products. Those that can are first added in 32-bit lanes.
    fn multiples(&mut self, terms: &Terms) -> Vec<(Value, Value)> {
        let schedule = self.sweep.schedule;
        let multiple = |Multiple { factors, parts }| (self.raw(&parts), constant(self.k, factors, true));
        common_factors(schedule, terms).into_iter().map(multiple).collect()
    }

    /// One limb of the piece, summed in 64-bit lanes.
    fn column(&mut self, multiples: &[(Value, Value)], half: usize) -> Value {
        let sum = multiples.iter().fold(None, |sum, &(limbs, factors)| {
            let factors = factors.halves();
            Some(self.k.accumulate(sum, limbs.halves()[half], factors[half % factors.len()]))
        });
        sum.expect("at least one term")
    }

    /// Below the top limb, it only starts the carries of the node's terms.
    fn prepare_trim(&mut self, symbol: Symbol) {
        let Node::Linear(terms) = &self.sweep.schedule.graph.nodes[symbol] else {
            unreachable!("only sums are trimmed")
        };
        let multiples = self.multiples(terms);
        if self.piece.is_top {
            let column = self.column(&multiples, 0);
            let ratio = self.digits.trim_ratio(self.k, column, 0);
            let quotient = self.k.shift_narrow_rounding(ratio, 32);
            let top = self.k.mul_add(column, quotient, self.digits.get(Row::Trim, self.piece.limb));
            self.sweep.trims.insert(symbol, Trim { quotient, top: self.k.narrow(top) });
        }
    }

    fn trimmed(&mut self, symbol: Symbol, terms: &Terms) -> Value {
        let Trim { quotient, top } = self.sweep.trims[&symbol];
        if self.piece.is_top {
            let (below, bits) = (self.sweep.below[&symbol], self.limb_bits());
            let carry = match self.is_centred(symbol) {
                true => self.k.shift_narrow_rounding(below, bits),
                false => self.k.shift_narrow(below, bits),
            };
            let top = self.k.add(top, carry);
            return self.k.hint(top, trimmed_linear_top(self.sweep.schedule.table));
        }
        let (multiples, mut columns) = (self.multiples(terms), Vec::new());
        for half in 0..self.piece.shape.lanes() / 2 {
            let sum = self.column(&multiples, half);
            let sum = self.k.mul_add(sum, quotient, self.digits.get(Row::Trim, self.piece.limb + half));
            columns.push(self.add_carry(symbol, sum, self.sweep.below.get(&symbol).copied()));
            self.sweep.below.insert(symbol, columns[half]);
        }
        let narrow = match columns[..] {
            [low, high] => self.k.narrow_both(low, high),
            _ => self.k.narrow(columns[0]),
        };
        self.remainder(symbol, narrow)
    }
}
