//! The constants with which the kernels reduce.

use crate::describe::field::Format;
use crate::ir::{Arch, Kernel, Range, Scalar, Shape, Value};
use crate::prove::Argument;
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive};

/// A multiple of p that is -1 modulo this many limbs lets as many quotients come at once, with no product.
pub const FRIENDLY_LIMBS: usize = 2;

/// A prime that is more than this many bits below its format's bound is shifted up for trimming.
const SPARE_BITS: u64 = 6;

/// Each row has as many balanced digits as the format has limbs.
#[derive(Clone, Copy)]
pub enum Row {
    /// (kp + 1) / 2^(2w), for the k that makes it an integer.
    Friendly,
    /// p, followed by -1/p modulo one limb.
    Plain,
    /// The multiple t of p by which values are trimmed, followed by -2^(64 - w) over its top digit.
    Trim,
}

pub struct Table {
    pub format: Format,
    pub words: Vec<i128>,
}

fn row_start(format: Format, row: Row) -> usize {
    row as usize * (format.limbs + 1).next_multiple_of(4)
}

impl Table {
    pub fn new(p: &BigInt) -> Self {
        let format = Format::for_bits(p.bits());
        let negated_inverse = |limbs: usize| {
            let radix = BigInt::one() << (format.limb_bits as usize * limbs);
            let inverse = p.modinv(&radix).expect("an odd modulus");
            if inverse.bit(radix.bits() - 2) { radix - inverse } else { -inverse }
        };
        let friendly = (p * negated_inverse(FRIENDLY_LIMBS) + 1) >> (format.limb_bits as usize * FRIENDLY_LIMBS);
        let trim = p << (u64::from(format.bound_bits) - SPARE_BITS).saturating_sub(p.bits());
        let [friendly, plain, trim] = [&friendly, p, &trim].map(|row| format.balanced_digits(row, format.limbs));
        let reciprocal = -((1 << (65 - format.limb_bits)) / trim[format.limbs - 1] + 1) / 2;

        let mut words = Vec::new();
        for (digits, extra) in
            [(friendly, 0), (plain, negated_inverse(1).to_i128().expect("a limb")), (trim, reciprocal)]
        {
            words.extend(digits.into_iter().chain([extra]));
            words.resize(words.len().next_multiple_of(4), 0);
        }
        Self { format, words }
    }

    /// The top digit of a row, rounded up.
    pub fn top(&self, row: Row) -> i128 {
        self.words[row_start(self.format, row) + self.format.limbs - 1].abs() + 1
    }

    pub fn argument(&self) -> Argument {
        Argument::words(self.words.iter().copied().map(Range::exactly).collect())
    }
}

/// A kernel's view of a table of its format.
pub struct Digits {
    format: Format,
    /// The word with which `vectors` start.
    first: usize,
    vectors: Vec<Value>,
}

impl Digits {
    pub fn load(k: &mut Kernel, format: Format, table: Scalar) -> Self {
        let shape = if k.arch() == Arch::Armv7 { Shape::Narrow } else { Shape::Quad };
        Self::load_words(k, format, table, shape, 0..3 * row_start(format, Row::Plain))
    }

    /// Only this digit of the trimming row, and the next.
    pub fn load_for_trimming(k: &mut Kernel, format: Format, table: Scalar, digit: usize) -> Self {
        let word = row_start(format, Row::Trim) + digit;
        Self::load_words(k, format, table, Shape::Narrow, word / 2 * 2..word + 2)
    }

    fn load_words(k: &mut Kernel, format: Format, table: Scalar, shape: Shape, words: std::ops::Range<usize>) -> Self {
        let first = words.start;
        let vectors = words.step_by(shape.lanes()).map(|word| k.load(shape, table, 4 * word as i64)).collect();
        Self { format, first, vectors }
    }

    /// As the last factor of a product.
    pub fn get(&self, row: Row, index: usize) -> Value {
        let (word, lanes) = (row_start(self.format, row) + index - self.first, self.vectors[0].shape.lanes());
        self.vectors[word / lanes].lane(word % lanes)
    }

    /// Minus the ratio of a value to t, times 2^32, from a column that is `bits` below the value's top limb.
    ///
    /// It is off by under 1/8 for the reciprocal's rounding. What lies below the column, and the bits dropped from it,
    /// add under 1/8 more, since the top digit of t is at least 2^13.
    pub fn trim_ratio(&self, k: &mut Kernel, column: Value, bits: u32) -> Value {
        let leading = k.shift_narrow(column, bits + 32 - self.format.limb_bits);
        let leading = k.require(leading, Range::signed_bits(31));
        k.mul_long(leading, self.get(Row::Trim, self.format.limbs))
    }
}
