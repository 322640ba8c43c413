//! Integers modulo 2^127 - 1 in five signed limbs, two to a vector: products, carries and unpacking.
//!
//! Longa's form has limbs of 26 bits, so what wraps past the top is multiplied by 8, in an operand made for the
//! purpose. Here the limbs alternate between 26 and 25 bits and end at bit 127. Each product of limbs then counts once
//! or twice, and NEON has a multiplication that doubles.

use crate::ir::{Arch, Kernel, Range, Shape, Sign, Value};

const POSITIONS: [u32; 6] = [0, 26, 51, 77, 102, 127];
/// Carries go round in this order and once more through the first two, which leaves a small excess in the top limb.
pub const COLUMN_ORDER: [usize; 5] = [3, 4, 0, 1, 2];

/// Two integers, one in each lane. As the second operand of a product, these may be single lanes.
pub type Limbs = [Value; 5];

/// Two elements of GF(p^2): limbs 0 and 1 and limbs 2 and 3 of the real parts, the same of the imaginary parts, and
/// the top limbs of both.
pub type Quads = [Value; 5];

fn width(limb: usize) -> u32 {
    POSITIONS[limb + 1] - POSITIONS[limb]
}

/// Whether the product of two limbs lands one bit above its column.
fn counts_twice(i: usize, j: usize) -> bool {
    (POSITIONS[i] + POSITIONS[j]) % 127 > POSITIONS[(i + j) % 5]
}

/// A limb in memory is at most this many times its capacity, of either sign.
pub const STORED: u32 = 6;

/// What every word of a pair in memory keeps to.
pub fn pair_bounds() -> Vec<Range> {
    let bound = |limb: usize| Range::new(-1, 1) * Range::exactly(i128::from(STORED) << width(limb));
    [0, 1, 2, 3, 0, 1, 2, 3, 4, 4].into_iter().flat_map(|limb| [bound(limb); 2]).collect()
}

/// An integer's limbs 0 and 1, its limbs 2 and 3, and its top limb.
#[derive(Clone, Copy)]
pub struct Part(pub [Value; 3]);

impl Part {
    /// The real parts and the imaginary parts.
    pub fn both(quads: Quads) -> [Self; 2] {
        [Self([quads[0], quads[1], quads[4].low()]), Self([quads[2], quads[3], quads[4].high()])]
    }

    pub fn zip(self, other: Self, mut operation: impl FnMut(Value, Value) -> Value) -> Self {
        Self(std::array::from_fn(|index| operation(self.0[index], other.0[index])))
    }

    pub fn limbs(self) -> Limbs {
        let [lower, upper, top] = self.0;
        [lower.low(), lower.high(), upper.low(), upper.high(), top]
    }
}

/// Makes the masks of a reduction now, so that a short loop that follows keeps them in registers.
pub fn prepare_carries(k: &mut Kernel) {
    k.constants(Shape::Quad, &[0, 0, 1, 1].map(|limb| (1 << width(limb)) - 1));
    k.constant(Shape::Wide, (1 << width(3)) - 1);
}

/// Narrows an even limb and the next into one quad, and keeps their own bits.
fn narrow_neighbours(k: &mut Kernel, even: Value, odd: Value) -> Value {
    let quad = k.narrow_both(even, odd);
    k.keep_low_of_halves(quad, [width(0), width(1)])
}

/// Adds one column of `a * b` to `sum`, or subtracts it.
pub fn add_column(k: &mut Kernel, mut sum: Option<Value>, [a, b]: &[Limbs; 2], column: usize, subtract: bool) -> Value {
    for (i, &limb) in a.iter().enumerate() {
        let j = (column + 5 - i) % 5;
        sum = Some(match sum {
            _ if counts_twice(i, j) => k.accumulate_doubled(sum, limb, b[j], subtract),
            Some(sum) if subtract => k.mul_sub(sum, limb, b[j]),
            _ => k.accumulate(sum, limb, b[j]),
        });
    }
    sum.expect("five products")
}

/// The columns of `a * a`. Each product that counts four times has an odd limb, which is doubled beforehand.
pub fn square_columns(k: &mut Kernel, a: Part) -> impl Fn(&mut Kernel, usize) -> Value + use<> {
    let (doubled, a) = (a.zip(a, |a, _| k.add(a, a)).limbs(), a.limbs());
    move |k, column| {
        let terms = (0..5).map(|i| (i, (column + 5 - i) % 5)).filter(|(i, j)| i <= j);
        let add = |sum, (i, j): (usize, usize)| {
            Some(match (counts_twice(i, j), i != j) {
                (true, true) if i % 2 == 1 => k.accumulate_doubled(sum, doubled[i], a[j], false),
                (true, true) => k.accumulate_doubled(sum, a[i], doubled[j], false),
                (false, false) => k.accumulate(sum, a[i], a[j]),
                _ => k.accumulate_doubled(sum, a[i], a[j], false),
            })
        };
        terms.fold(None, add).expect("three products")
    }
}

/// The carries of one integer's columns, taken as they are finished.
#[derive(Default)]
struct Carries {
    columns: [Option<Value>; 5],
    /// What the first column keeps once it has carried.
    kept: Option<Value>,
    top: Option<Value>,
    lower: Option<Value>,
}

impl Carries {
    fn column(&self, column: usize) -> Value {
        self.columns[column].expect("an earlier column")
    }

    fn push(&mut self, k: &mut Kernel, column: usize, sum: Value) {
        let previous = (column + 4) % 5;
        let sum = self.columns[previous].map_or(sum, |below| k.shift_add(sum, below, width(previous)));
        self.columns[column] = Some(sum);
        match column {
            // On armv7 a wide mask would cost two scarce registers.
            4 if k.arch() == Arch::Armv7 => self.kept = Some(narrow_limb(k, self.column(3), 3)),
            4 => self.kept = Some(k.keep_low(self.column(3), width(3))),
            0 => self.top = Some(narrow_limb(k, self.column(4), 4)),
            1 => self.lower = Some(narrow_neighbours(k, self.column(0), sum)),
            _ => {}
        }
    }

    /// Limbs 2 and 3, and the wide value whose bits above limb 3 are still owed to the top limb.
    fn finish(&self, k: &mut Kernel) -> [Value; 2] {
        let kept = self.kept.expect("every column");
        let last = if kept.shape == Shape::Wide {
            k.shift_add(kept, self.column(2), width(2))
        } else {
            let carry = k.shift_right(self.column(2), width(2));
            k.add_widening(carry, kept)
        };
        [narrow_neighbours(k, self.column(2), last), k.require(last, Range::signed_bits(64))]
    }
}

fn narrow_limb(k: &mut Kernel, column: Value, limb: usize) -> Value {
    let narrow = k.narrow(column);
    k.keep_low(narrow, width(limb))
}

/// Reduces the real and the imaginary parts side by side. `sums` gives a column of both.
pub fn reduce_pair(k: &mut Kernel, mut sums: impl FnMut(&mut Kernel, usize) -> [Value; 2]) -> Quads {
    let mut parts = [Carries::default(), Carries::default()];
    let mut top = None;
    for column in COLUMN_ORDER {
        for (part, sum) in parts.iter_mut().zip(sums(k, column)) {
            part.push(k, column, sum);
        }
        if column == 0 {
            let both = k.narrow_both(parts[0].column(4), parts[1].column(4));
            top = Some(k.keep_low(both, width(4)));
        }
    }
    let [real, imaginary] = parts.each_ref().map(|part| part.finish(k));
    let owed = k.shift_narrow_both(real[1], imaginary[1], width(3));
    let [real_lower, imaginary_lower] = parts.map(|part| part.lower.expect("every column"));
    [real_lower, real[0], imaginary_lower, imaginary[0], k.add(top.expect("every column"), owed)]
}

/// Reduces one integer in each lane. `sum` gives a column.
pub fn reduce(k: &mut Kernel, mut sum: impl FnMut(&mut Kernel, usize) -> Value) -> Part {
    let mut carries = Carries::default();
    for column in COLUMN_ORDER {
        let sum = sum(k, column);
        carries.push(k, column, sum);
    }
    let [upper, last] = carries.finish(k);
    let owed = k.shift_narrow(last, width(3));
    Part([carries.lower.expect("every column"), upper, k.add(carries.top.expect("every column"), owed)])
}

/// The pair with these parts.
pub fn join(k: &mut Kernel, Part(real): Part, Part(imaginary): Part) -> Quads {
    [real[0], real[1], imaginary[0], imaginary[1], k.join(real[2], imaginary[2])]
}

/// Splits two integers below 2^127, given as their low words and their high words. The top limb stays wide.
fn split(k: &mut Kernel, [low, high]: [Value; 2]) -> [Value; 3] {
    k.set_sign(Sign::Unsigned);
    let [second, straddling] = [1, 2].map(|limb| k.shift_right(low, POSITIONS[limb]));
    let third = k.shift_insert(straddling, high, 64 - POSITIONS[2]);
    let [fourth, top] = [3, 4].map(|limb| k.shift_right(high, POSITIONS[limb] - 64));
    k.set_sign(Sign::Signed);
    [narrow_neighbours(k, low, second), narrow_neighbours(k, third, fourth), top]
}

pub fn unpack(k: &mut Kernel, words: [Value; 2]) -> Part {
    let [lower, upper, top] = split(k, words);
    Part([lower, upper, k.narrow(top)])
}

pub fn unpack_pair(k: &mut Kernel, parts: [[Value; 2]; 2]) -> Quads {
    let [real, imaginary] = parts.map(|words| split(k, words));
    [real[0], real[1], imaginary[0], imaginary[1], k.narrow_both(real[2], imaginary[2])]
}
