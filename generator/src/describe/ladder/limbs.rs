//! Integers modulo 2^255 - 19 in ten signed limbs, which have 26 and 25 bits by turns.
//!
//! That is more products than nine limbs need. But a column wraps round with a factor of 19 that a limb has room for, so
//! only ten columns are carried, and a sum or difference needs no carry at all.

use crate::ir::{Kernel, Range, Scalar, Shape, Value};
use std::collections::HashMap;

pub const LIMBS: usize = 10;

fn width(limb: usize) -> u32 {
    26 - limb as u32 % 2
}

/// What a carried limb keeps to.
pub fn limb_range(limb: usize) -> Range {
    Range::new(-1 << 14, (1 << width(limb)) + (1 << 14))
}

fn mask(limb: usize) -> i128 {
    (1 << width(limb)) - 1
}

/// A limb of p.
pub fn prime_limb(limb: usize) -> i128 {
    (1 << width(limb)) - if limb == 0 { 19 } else { 1 }
}

/// The order in which a product is summed and carried.
#[derive(Clone, Copy)]
pub struct Order {
    /// How many columns are summed side by side.
    pub block: usize,
    /// Whether two chains of carries run side by side, which takes a few more instructions.
    pub has_two_chains: bool,
}

impl Order {
    /// A chain starts at neither end, so that the carry that wraps round is always a wide one.
    fn columns(self) -> [usize; LIMBS] {
        if self.has_two_chains { [8, 3, 9, 4, 0, 5, 1, 6, 2, 7] } else { [8, 9, 0, 1, 2, 3, 4, 5, 6, 7] }
    }
}

/// Small multiples of limbs, each made once.
#[derive(Default)]
struct Multiples(HashMap<(Value, i128), Value>);

impl Multiples {
    fn of(&mut self, k: &mut Kernel, limb: Value, factor: i128) -> Value {
        *self.0.entry((limb, factor)).or_insert_with(|| match factor {
            1 => limb,
            2 => k.add(limb, limb),
            _ => {
                let factor = k.constant(limb.shape, factor);
                k.mul_low(limb, factor)
            }
        })
    }
}

/// The factors of the two limbs of a term, unless a square has that term the other way round.
fn factors(i: usize, j: usize, is_square: bool) -> Option<[i128; 2]> {
    let twice = (1 + (i & j & 1)) * (1 + usize::from(is_square && i != j));
    let right = match (i + j >= LIMBS, is_square && j % 2 == 1) {
        (true, true) => 38,
        (true, false) => 19,
        (false, _) => twice.div_ceil(2),
    };
    let whole = twice * if i + j >= LIMBS { 19 } else { 1 };
    (!is_square || i <= j).then_some([(whole / right) as i128, right as i128])
}

/// The vector constants, which wait in memory, since most would take several instructions to make.
pub struct Constants(HashMap<(Shape, Vec<i128>), Value>);

impl Constants {
    pub const BYTES: usize = 16 * 6;

    fn all() -> [(Shape, Vec<i128>); 6] {
        let prime = |first: usize| (Shape::Quad, vec![0, prime_limb(first), 0, prime_limb(first + 1)]);
        let masks = (Shape::Quad, vec![mask(0), mask(0), mask(1), mask(1)]);
        let [even, odd] = [0, 1].map(|limb| (Shape::Wide, vec![mask(limb); 2]));
        [prime(0), prime(2), (Shape::Quad, vec![-1, 1, -1, 1]), masks, even, odd]
    }

    pub fn store(k: &mut Kernel, buffer: Scalar) {
        for ((shape, lanes), offset) in Self::all().into_iter().zip((0..).step_by(16)) {
            let constant = k.constants(shape, &lanes);
            k.store(constant, buffer, offset);
        }
    }

    pub fn load(k: &mut Kernel, buffer: Scalar) -> Self {
        let places = Self::all().into_iter().zip((0..).step_by(16));
        Self(places.map(|(key, offset)| (key.clone(), k.load(key.0, buffer, offset))).collect())
    }

    pub fn get(&self, shape: Shape, lanes: &[i128]) -> Value {
        self.0[&(shape, lanes.to_vec())]
    }

    /// A column's own bits, still as a column.
    fn kept(&self, k: &mut Kernel, column: Value, limb: usize) -> Value {
        if column.shape.is_core() {
            return k.keep_low(column, width(limb));
        }
        k.and(column, self.get(Shape::Wide, &[mask(limb); 2]))
    }

    /// Adds to a column what overflows the one below it.
    fn add_carry(&self, k: &mut Kernel, sum: Value, below: Value, column: usize) -> Value {
        let bits = width(column + 1);
        if column > 0 {
            return k.shift_add(sum, below, bits);
        }
        // 19 is 1 + 2 + 16.
        let kept = self.kept(k, below, LIMBS - 1);
        let excess = k.sub(below, kept);
        [0, 1, 4].into_iter().fold(sum, |sum, shift| k.shift_add(sum, excess, bits - shift))
    }

    /// `b` must have room for a factor of 19. A pair's result has two limbs in each vector.
    pub fn product(&self, k: &mut Kernel, a: &[Value], b: &[Value], order: Order) -> Vec<Value> {
        let mut multiples = Multiples::default();
        self.carry(k, order, |k, columns| {
            let mut sums = vec![None; columns.len()];
            for (i, &limb) in a.iter().enumerate() {
                for (sum, column) in sums.iter_mut().zip(columns) {
                    let j = (column + LIMBS - i) % LIMBS;
                    if let Some([left, right]) = factors(i, j, a == b) {
                        let (left, right) = (multiples.of(k, limb, left), multiples.of(k, b[j], right));
                        *sum = Some(k.accumulate(*sum, left, right));
                    }
                }
            }
            sums.into_iter().flatten().collect()
        })
    }

    /// Carries the columns that `sums` gives, a block at a time.
    pub fn carry(
        &self,
        k: &mut Kernel,
        order: Order,
        mut sums: impl FnMut(&mut Kernel, &[usize]) -> Vec<Value>,
    ) -> Vec<Value> {
        let (mut columns, mut starts) = ([None; LIMBS], Vec::new());
        for block in order.columns().chunks(order.block) {
            for (&column, sum) in block.iter().zip(sums(k, block)) {
                let below = columns[(column + LIMBS - 1) % LIMBS];
                starts.extend(below.is_none().then_some(column));
                columns[column] = Some(below.map_or(sum, |below| self.add_carry(k, sum, below, column)));
            }
        }
        // Each chain ends where one began, and leaves a small excess for the limb above that.
        let mut columns = columns.map(|column| column.expect("every column"));
        for &start in &starts {
            let kept = self.kept(k, columns[start], start);
            columns[start] = self.add_carry(k, kept, columns[start - 1], start);
        }
        let has_excess = |limb: usize| starts.contains(&limb.wrapping_sub(1));
        let limb = |k: &mut Kernel, limb: usize| {
            let low = k.narrow_low(columns[limb], width(limb));
            let excess = has_excess(limb).then(|| k.shift_narrow(columns[limb - 1], width(limb - 1)));
            excess.map_or(low, |excess| k.add(low, excess))
        };
        let quad = |k: &mut Kernel, even: usize| {
            if has_excess(even) || has_excess(even + 1) {
                let [low, high] = [limb(k, even), limb(k, even + 1)];
                return k.join(low, high);
            }
            let both = k.narrow_both(columns[even], columns[even + 1]);
            k.and(both, self.get(Shape::Quad, &[0, 0, 1, 1].map(mask)))
        };
        match columns[0].shape.is_core() {
            true => (0..LIMBS).map(|index| limb(k, index)).collect(),
            false => (0..LIMBS).step_by(2).map(|even| quad(k, even)).collect(),
        }
    }
}
