//! Two Montgomery products in straight-line code: the kernels of RSA-2048, and the square of RSA-3072.
//!
//! A group of columns stays in registers while every product that falls in it streams past. Two rows `x0, x1` meet
//! two columns in three products, by Karatsuba's identity for a Toeplitz matrix:
//!
//! ```text
//! even column += (x0 + x1) y[j] + x1 (y[j - 1] - y[j])
//! odd column  += (x0 + x1) y[j] + x0 (y[j + 1] - y[j])
//! ```
//!
//! The shared products are summed first, and both columns start from that sum.
//!
//! Most low columns are *folded*: their limbs multiply `2^(-29 * 12) mod modulus`, twelve columns further up. The last
//! twelve take Montgomery's quotient from a half product. So no product waits for more than one chain of carries, and
//! each chain runs between the products of the next group.
//!
//! On aarch64 the scalar multiplier is a third lane. While NEON sums a group, it takes some of the rows of the odd
//! columns, and hands its sums over in the scratch space.

use super::limbs::{BITS, carry_two, limbs, narrow_at, products};
use crate::emit::Kernels;
use crate::ir::{Arch, Kernel, Range, Scalar, Shape, Sign, Value};
use crate::prove::Argument;
use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range as Span;

/// How far up a fold moves limbs, and the length of the quotient.
///
/// Lengths and positions count *twos*: an even limb or column with the odd one above it.
const FOLD: usize = 6;
/// The twos of columns that are summed together: with the window they fill the registers of armv7.
const GROUP: usize = FOLD;
/// The products between two chores.
const CHORE_SPACING: usize = 12;
/// The twos of columns that the third lane sums together: with the window they fill the core registers.
const SCALAR_GROUP: usize = 3;
/// The percentages of the products that are tried in the third lane.
const SHARES: [usize; 8] = [0, 6, 10, 13, 15, 17, 19, 23];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Integer {
    Value,
    Factor,
    /// The limbs of the columns that are folded.
    Folded,
    /// The limbs of the columns that the quotient clears.
    Remainder,
    Quotient,
    Modulus,
    FoldingFactor,
    Inverse,
    Result,
}

impl Integer {
    /// Its length, given that of the modulus.
    fn len(self, modulus: usize) -> usize {
        match self {
            Self::Folded => modulus - FOLD,
            Self::Remainder | Self::Quotient | Self::Inverse => FOLD,
            _ => modulus,
        }
    }
}

/// A two of an integer gives these factors.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Even,
    Odd,
    Sum,
    /// The limb below, minus the even one.
    Down,
    /// The odd limb minus the even one.
    Up,
}

type Factor = (Integer, usize, Part);

#[derive(Clone, Copy)]
struct Product {
    rows: Integer,
    window: Integer,
    /// The two of columns in which it starts.
    start: usize,
}

const FOLDING: Product = Product { rows: Integer::Folded, window: Integer::FoldingFactor, start: FOLD };
const HALF: Product = Product { rows: Integer::Remainder, window: Integer::Inverse, start: 0 };

/// The three sums of a two of columns.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Shared,
    Even,
    Odd,
}

/// Work that needs no multiplier, and so is put off to run between products.
enum Chore {
    /// Makes the sums and differences of a two of the operands.
    Prepare(usize),
    /// Carries into two columns, and stores their limbs as this two of an integer.
    Carry(Integer, usize, [Value; 2]),
}

/// Which lanes a product is for.
#[derive(Clone, Copy, PartialEq)]
enum Lanes {
    /// Both, on NEON.
    Vector,
    /// One, in core registers.
    Scalar(usize),
}

/// A factor as a vector, and as the words of its lanes.
#[derive(Clone, Copy)]
struct Loaded(Value, Option<[Value; 2]>);

/// What one two of rows gives to the odd column of a two.
#[derive(Clone, Copy)]
struct Cell {
    product: Product,
    row: usize,
    column: usize,
}

/// The work of the scalar multiplier in one group of columns.
#[derive(Default)]
struct ThirdLane {
    /// Its percentage of the products.
    share: usize,
    waiting: VecDeque<Cell>,
    /// The cells that NEON leaves out.
    taken: HashSet<(Integer, usize, usize)>,
    sums: HashMap<usize, [Option<Value>; 2]>,
    /// The finished sums, as vectors.
    finished: HashMap<usize, Value>,
    /// Rises with NEON's products, and falls with its own.
    credit: usize,
}

struct Builder<'a> {
    k: &'a mut Kernel,
    len: usize,
    is_square: bool,
    value: Scalar,
    scratch: Scalar,
    scratch_used: usize,
    factors: HashMap<Factor, Loaded>,
    third_lane: ThirdLane,
    chores: VecDeque<Chore>,
    /// The last column that was carried, whose carry the next one takes.
    carried: Option<Value>,
    /// The top column of the remainder, while the quotient has the chain of carries.
    remainder_top: Option<Value>,
    products_since_chore: usize,
}

impl Builder<'_> {
    fn main_product(&self) -> Product {
        Product {
            rows: Integer::Value,
            window: if self.is_square { Integer::Value } else { Integer::Factor },
            start: 0,
        }
    }

    /// Karatsuba's terms cancel, so a true column has two products for each limb, two more for top limbs that are not
    /// balanced, and a carry.
    fn column_range(&self) -> Range {
        products(4 * self.len as i128 + 3)
    }

    fn load(&mut self, factor: Factor, pointer: Scalar, offset: i64) {
        let vector = self.k.load(Shape::Narrow, pointer, offset);
        let words =
            (self.third_lane.share > 0).then(|| [0, 4].map(|lane| self.k.load(Shape::Word, pointer, offset + lane)));
        self.factors.insert(factor, Loaded(vector, words));
    }

    fn factor(&mut self, factor: Factor, lanes: Lanes) -> Value {
        while !self.factors.contains_key(&factor) {
            assert!(self.do_chore(), "a factor is used before its columns are summed");
        }
        match (lanes, self.factors[&factor]) {
            (Lanes::Vector, Loaded(vector, _)) => vector,
            (Lanes::Scalar(lane), Loaded(_, words)) => words.expect("a third lane")[lane],
        }
    }

    /// Stores one or two factors in the scratch space, from where they are loaded at each use.
    fn keep(&mut self, vector: Value, factors: &[Factor]) {
        self.k.store(vector, self.scratch, narrow_at(self.scratch_used));
        for &factor in factors {
            self.load(factor, self.scratch, narrow_at(self.scratch_used));
            self.scratch_used += 1;
        }
    }

    fn prepare(&mut self, two: usize) {
        let Product { rows, window, .. } = self.main_product();
        let [row_even, row_odd, even, odd] =
            [(rows, Part::Even), (rows, Part::Odd), (window, Part::Even), (window, Part::Odd)]
                .map(|(integer, part)| self.factors[&(integer, two, part)].0);
        let sum = self.k.add(row_even, row_odd);
        let up = self.k.sub(odd, even);
        let down = match two.checked_sub(1) {
            Some(below) => self.k.sub(self.factors[&(window, below, Part::Odd)].0, even),
            None => self.k.neg(even),
        };
        self.keep(sum, &[(rows, two, Part::Sum)]);
        self.keep(up, &[(window, two, Part::Up)]);
        self.keep(down, &[(window, two, Part::Down)]);
        self.factors.insert((window, self.len, Part::Down), self.factors[&(window, self.len - 1, Part::Odd)]);
    }

    fn carry(&mut self, integer: Integer, two: usize, [even, odd]: [Value; 2]) {
        if integer == Integer::Quotient && two == 0 {
            self.remainder_top = self.carried.take();
        }
        let (limbs, odd) = carry_two(self.k, self.carried, even, odd);
        self.carried = Some(odd);
        if integer == Integer::Result {
            return self.k.store(limbs, self.value, narrow_at(2 * two));
        }
        let sum = self.k.add(limbs.low(), limbs.high());
        self.keep(limbs, &[(integer, two, Part::Even), (integer, two, Part::Odd)]);
        self.keep(sum, &[(integer, two, Part::Sum)]);
    }

    fn do_chore(&mut self) -> bool {
        self.products_since_chore = 0;
        match self.chores.pop_front() {
            Some(Chore::Prepare(two)) => self.prepare(two),
            Some(Chore::Carry(integer, two, columns)) => self.carry(integer, two, columns),
            None => return false,
        }
        true
    }

    fn do_all_chores(&mut self) {
        while self.do_chore() {}
    }

    fn add_doubled(&mut self, sum: Option<Value>, x: Value, y: Value) -> Value {
        // This saturates, so the sum must truly fit. Each of the `len / 2` cells of the square is worth at most four products,
        // with or without its column's own term, and the reduction has so far added only `len` shared terms, worth two each.
        let sum =
            sum.map(|sum| if sum.shape.is_core() { sum } else { self.k.hint(sum, products(4 * self.len as i128 + 8)) });
        self.k.accumulate_doubled(sum, x, y, false)
    }

    /// The two of the window that a cell multiplies by, if it has a product in this phase.
    fn window_index(&self, Cell { product, row, column }: Cell, phase: Phase) -> Option<usize> {
        let first = if product.rows == product.window { row } else { 0 };
        let end = product.window.len(self.len) + usize::from(phase == Phase::Even);
        column.checked_sub(product.start + row).filter(|index| (first..end).contains(index))
    }

    /// Adds what a cell gives to one sum, or returns nothing if it has no product.
    fn add_cell(&mut self, sum: Option<Value>, phase: Phase, cell: Cell, lanes: Lanes) -> Option<Value> {
        let (Cell { product, row, .. }, index) = (cell, self.window_index(cell, phase)?);
        let (row_part, window_part) = match phase {
            Phase::Shared => (Part::Sum, Part::Even),
            Phase::Even => (Part::Odd, Part::Down),
            Phase::Odd => (Part::Even, Part::Up),
        };
        let is_square = product.rows == product.window;
        if lanes == Lanes::Vector {
            self.products_since_chore += 1;
            self.third_lane.credit += self.third_lane.share;
        }
        let limb = |builder: &mut Self, part: Part| builder.factor((product.rows, row, part), lanes);
        if is_square && index == row {
            return match phase {
                Phase::Shared => sum,
                Phase::Even => {
                    let even = limb(self, Part::Even);
                    Some(self.k.accumulate(sum, even, even))
                }
                Phase::Odd => {
                    let (even, odd) = (limb(self, Part::Even), limb(self, Part::Odd));
                    Some(self.add_doubled(sum, even, odd))
                }
            };
        }
        let (x, y) = (limb(self, row_part), self.factor((product.window, index, window_part), lanes));
        if !is_square || row + 1 == self.len {
            return Some(self.k.accumulate(sum, x, y));
        }
        let sum = self.add_doubled(sum, x, y);
        // Next to the diagonal that counted a limb's own square twice.
        Some(if phase == Phase::Even && index == row + 1 { self.k.mul_sub(sum, x, x) } else { sum })
    }

    /// Adds one phase of some products to the sums of the twos in `group`.
    fn add_phase(&mut self, sums: &mut [Option<Value>], group: &Span<usize>, phase: Phase, products: &[Product]) {
        for &product in products {
            for row in 0..product.rows.len(self.len) {
                // The window's oldest vector goes first, so that the newest can take its register.
                for (column, sum) in group.clone().zip(&mut *sums).rev() {
                    if phase != Phase::Odd || !self.third_lane.taken.contains(&(product.rows, row, column)) {
                        *sum = self.add_cell(*sum, phase, Cell { product, row, column }, Lanes::Vector).or(*sum);
                        self.pace_third_lane();
                    }
                }
                if self.products_since_chore >= CHORE_SPACING {
                    self.do_chore();
                }
            }
        }
    }

    /// Gives the third lane its share of a group, to be done during NEON's next products.
    fn delegate(&mut self, group: &Span<usize>, products: &[Product]) {
        let mut products = products.to_vec();
        // A square's rows would need doubling, so they wait unless nothing else is ready.
        products.sort_by_key(|product| product.rows == product.window && group.start >= 2 * GROUP);
        for columns in group.clone().collect::<Vec<_>>().chunks(SCALAR_GROUP) {
            let rows =
                products.iter().flat_map(|&product| (0..product.rows.len(self.len)).map(move |row| (product, row)));
            let cells =
                rows.flat_map(|(product, row)| columns.iter().rev().map(move |&column| Cell { product, row, column }));
            let cells: Vec<Cell> = cells.filter(|&cell| self.window_index(cell, Phase::Odd).is_some()).collect();
            // Each cell has three products. A few would not pay for the handover.
            let count = Some(3 * cells.len() * self.third_lane.share / 100).filter(|&count| count >= 3 * SCALAR_GROUP);
            for &cell in &cells[..count.unwrap_or(0)] {
                self.third_lane.taken.insert((cell.product.rows, cell.row, cell.column));
                self.third_lane.waiting.push_back(cell);
            }
        }
        self.third_lane.credit = 0;
    }

    /// Keeps the third lane a tenth ahead of its share, so that it is done before NEON is.
    fn pace_third_lane(&mut self) {
        if let Some(rest) = self.third_lane.credit.checked_sub((100 - self.third_lane.share) * 9 / 10) {
            self.third_lane.credit = rest;
            self.add_scalar_cell();
        }
    }

    fn add_scalar_cell(&mut self) -> bool {
        let Some(cell @ Cell { column, .. }) = self.third_lane.waiting.pop_front() else { return false };
        let sums = self.third_lane.sums.remove(&column).unwrap_or_default();
        let sums = [0, 1].map(|lane| self.add_cell(sums[lane], Phase::Odd, cell, Lanes::Scalar(lane)));
        if self.third_lane.waiting.iter().any(|later| later.column == column) {
            self.third_lane.sums.insert(column, sums);
            return true;
        }
        let place = (factor_bytes(self.len) + 16 * (column % GROUP)) as i64;
        for (sum, lane) in sums.into_iter().zip([0, 8]) {
            self.k.store(sum.expect("a product"), self.scratch, place + lane);
        }
        self.third_lane.finished.insert(column, self.k.load(Shape::Wide, self.scratch, place));
        true
    }

    /// Adds the third lane's sums to the odd columns of a group.
    fn collect(&mut self, odd: &mut [Option<Value>], group: &Span<usize>) {
        while self.add_scalar_cell() {}
        for (sum, column) in odd.iter_mut().zip(group.clone()) {
            if let Some(part) = self.third_lane.finished.remove(&column) {
                *sum = Some(sum.map_or(part, |sum| self.k.add(sum, part)));
            }
        }
    }

    fn shared_sums(&mut self, group: &Span<usize>, products: &[Product]) -> Vec<Option<Value>> {
        let mut sums = vec![None; group.len()];
        self.add_phase(&mut sums, group, Phase::Shared, products);
        sums
    }

    /// Completes the columns of a group from their shared sums.
    fn columns(&mut self, shared: &[Option<Value>], group: &Span<usize>, products: &[Product]) -> Vec<[Value; 2]> {
        self.do_all_chores();
        let [even, mut odd] = [Phase::Even, Phase::Odd].map(|phase| {
            let mut sums = shared.to_vec();
            self.add_phase(&mut sums, group, phase, products);
            sums
        });
        // The quotient and its carry are found in the middle of a group, and have no part in the third lane.
        if products.len() > 1 {
            self.collect(&mut odd, group);
        }
        let mut column = |sum: Option<Value>| {
            let sum = sum.unwrap_or_else(|| self.k.constant(Shape::Wide, 0));
            self.k.hint(sum, self.column_range())
        };
        even.into_iter().zip(odd).map(|(even, odd)| [column(even), column(odd)]).collect()
    }

    /// Puts off the carries through some columns, but for as many as the next sums need the registers of.
    fn queue_carries(&mut self, integer: Integer, first: usize, columns: Vec<[Value; 2]>) {
        let count = columns.len();
        self.chores.extend((first..).zip(columns).map(|(two, columns)| Chore::Carry(integer, two, columns)));
        let waiting = if self.k.arch() == Arch::Armv7 { 2 } else { GROUP };
        for _ in waiting..count {
            self.do_chore();
        }
    }

    fn describe(&mut self) {
        let (len, main) = (self.len, self.main_product());
        let clearing = Product { rows: Integer::Quotient, window: Integer::Modulus, start: len - FOLD };
        for end in (1..len + 1).rev().step_by(GROUP).rev() {
            let group = end.saturating_sub(GROUP)..end;
            self.chores.extend(group.clone().map(Chore::Prepare));
            self.delegate(&group, &[main, FOLDING]);
            let shared = self.shared_sums(&group, &[main, FOLDING]);
            let columns = self.columns(&shared, &group, &[main, FOLDING]);
            match end == len {
                true => self.queue_carries(Integer::Remainder, 0, columns),
                false => self.queue_carries(Integer::Folded, group.start, columns),
            }
        }

        // Only aarch64 has the registers to start on the result while it finds the quotient.
        let early = match self.k.arch() {
            Arch::Armv7 => [&[][..], &[main, FOLDING]],
            Arch::Aarch64 => [&[main][..], &[FOLDING]],
        };
        self.delegate(&(len..len + GROUP), &[main, FOLDING]);
        let mut shared = self.shared_sums(&(len..len + GROUP), early[0]);
        let half = self.shared_sums(&(0..FOLD), &[HALF]);
        let half = self.columns(&half, &(0..FOLD), &[HALF]);
        self.queue_carries(Integer::Quotient, 0, half);
        self.add_phase(&mut shared, &(len..len + GROUP), Phase::Shared, early[1]);

        // The quotient makes the columns below the result a multiple of their size, so two of them give the exact carry.
        let top = self.shared_sums(&(len - 1..len), &[clearing]);
        let [even, odd] = self.columns(&top, &(len - 1..len), &[clearing])[0];
        let odd = self.k.add(odd, self.remainder_top.expect("the quotient is done"));
        let odd = self.k.hint(odd, self.column_range());
        self.carried = Some(self.k.shift_add(odd, even, BITS));
        self.add_phase(&mut shared, &(len..len + GROUP), Phase::Shared, &[clearing]);

        for start in (len..2 * len).step_by(GROUP) {
            let (group, all) = (start..(start + GROUP).min(2 * len), [main, FOLDING, clearing]);
            if start > len {
                self.delegate(&group, &all);
                shared = self.shared_sums(&group, &all);
            }
            let columns = self.columns(&shared, &group, &all);
            self.queue_carries(Integer::Result, start - len, columns);
        }
        self.do_all_chores();
    }
}

/// Three vectors for each two of the operands, and of the limbs of the low columns.
fn factor_bytes(len: usize) -> usize {
    8 * 3 * (2 * len + FOLD)
}

/// The factors, and the third lane's sums.
fn scratch_bytes(len: usize) -> usize {
    factor_bytes(len) + 16 * GROUP
}

fn multiply(k: &mut Kernel, len: usize, is_square: bool, share: usize) {
    k.allow_detours();
    k.set_sign(Sign::Signed);
    let (value, scratch, constants) = (k.output("value"), k.output("scratch"), k.input("constants"));
    let operands = [Some((Integer::Value, value)), (!is_square).then(|| (Integer::Factor, k.input("factor")))];
    let third_lane = ThirdLane { share: if k.arch() == Arch::Aarch64 { share } else { 0 }, ..ThirdLane::default() };
    let mut builder = Builder {
        k,
        len,
        is_square,
        value,
        scratch,
        scratch_used: 0,
        factors: HashMap::new(),
        third_lane,
        chores: VecDeque::new(),
        carried: None,
        remainder_top: None,
        products_since_chore: 0,
    };
    for (integer, pointer) in operands.into_iter().flatten() {
        for limb in 0..2 * len {
            let factor = (integer, limb / 2, [Part::Even, Part::Odd][limb % 2]);
            builder.load(factor, pointer, narrow_at(limb));
        }
    }
    let mut bounds = Vec::new();
    for integer in [Integer::Modulus, Integer::FoldingFactor, Integer::Inverse] {
        for two in 0..=integer.len(len) {
            for (part, limb_count) in [(Part::Down, 2), (Part::Even, 1), (Part::Up, 2)] {
                builder.load((integer, two, part), constants, 4 * bounds.len() as i64);
                bounds.extend([limbs(limb_count); 2]);
            }
        }
    }
    builder.describe();

    let operand = Argument::words([vec![limbs(1); 4 * len - 2], vec![limbs(2); 2]].concat());
    let arguments = [operand.clone(), Argument::Blank(scratch_bytes(len)), Argument::words(bounds)];
    let after = k.prove(arguments.into_iter().chain((!is_square).then_some(operand)));
    assert!(after.words(value).into_iter().all(|word| limbs(1).contains(word)));
}

pub fn add(kernels: &mut Kernels) {
    // Both kernels of 36 limbs fit in a 32 KiB instruction cache together; of 54 limbs, only the square does.
    for (len, is_square, most_instructions) in [(18, false, 4150), (18, true, 3500), (27, true, 7000)] {
        let (name, product) = if is_square { ("square", "value^2") } else { ("mul", "value * factor") };
        let (limbs, scratch) = (2 * len, scratch_bytes(len));
        let contract = format!(
            "`value = {product} / 2^(29 * {limbs})` modulo each lane's modulus, on {limbs} balanced limbs with the lanes interleaved.

            `scratch` has {scratch} bytes. `constants` has the modulus, the folding factor and 12 limbs of the inverse, each
            as (limb below - even limb, even limb, odd limb - even limb) for every two limbs and for two zeros above them."
        );
        kernels.add_best(&format!("pair_{name}_{limbs}"), &contract, &SHARES, |k, share| {
            k.most_instructions = Some(most_instructions);
            multiply(k, len, is_square, share);
        });
    }
}
