//! The instructions that a kernel may use, in one form for both architectures. None takes a time that depends on its
//! data, but for the 64-bit products on some cores.
//!
//! All registers are one row of 32-bit *cells*: first the vectors, and then the core registers.

pub const VECTOR_CELLS: usize = 128;
/// The core registers end with the stack pointer and a place for results that are thrown away.
pub const CELLS: usize = VECTOR_CELLS + 2 * 33;

/// A register as lanes.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Lanes {
    pub first: usize,
    /// 32 or 64.
    pub bits: usize,
    /// One lane that serves for all has a count of one.
    pub count: usize,
}

impl Lanes {
    pub fn cells(self) -> std::ops::Range<usize> {
        self.first..self.first + self.count * self.bits / 32
    }

    /// The first cell of a lane.
    pub fn cell(self, lane: usize) -> usize {
        self.first + lane % self.count * self.bits / 32
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Operand {
    Register(Lanes),
    Constant(i128),
}

/// An input that is narrower than the output is extended. The others count modulo their size, but where it says.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Operation {
    Add,
    Sub,
    /// The first input, and the product of the others.
    MulAdd,
    MulSub,
    /// The same with twice the product, and this sign. It must not saturate.
    DoubledMul(i8),
    MulHigh,
    /// The first input plus the second, as a number, shifted right. A narrower output takes the low bits.
    ShiftAdd {
        bits: usize,
        rounds: bool,
    },
    ShiftLeft(usize),
    /// The second input shifted left, over the low bits of the first.
    InsertLeft(usize),
    RotateLeft(usize),
    /// Each word by whole bytes, as the second input says.
    RotateBytes,
    And,
    Xor,
    /// The value if false, the value if true, and the mask.
    Select,
    Equal,
    ShareBits,
    /// Puts 16 bits at this shift into a constant.
    Insert(usize),
    WithCarry {
        subtracts: bool,
        takes: bool,
        sets: bool,
    },
    SelectOnCarry,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Source {
    Cell(usize),
    Constant(u32),
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Condition {
    Flags,
    Register(Lanes),
}

#[derive(Clone, PartialEq, Debug)]
pub enum Action {
    Compute {
        operation: Operation,
        is_signed: bool,
        output: Lanes,
        inputs: Vec<Operand>,
    },
    /// Fills the cells from this one on.
    Shuffle(usize, Vec<Source>),
    /// Each cell with its word, counted from the base plus `offset`. Afterwards the base moves by `step`.
    Transfer {
        is_store: bool,
        cells: Vec<(usize, usize)>,
        base: Lanes,
        offset: i64,
        step: i64,
    },
    /// `target` counts instructions.
    Branch {
        condition: Condition,
        if_zero: bool,
        target: usize,
    },
    Return,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Instruction {
    pub action: Action,
    /// The cells that it sets to zero besides.
    pub cleared: Vec<usize>,
}

impl Action {
    pub fn compute(operation: Operation, is_signed: bool, output: Lanes, inputs: &[Operand]) -> Self {
        Self::Compute { operation, is_signed, output, inputs: inputs.to_vec() }
    }

    /// `source` is given each cell's place in the output.
    pub fn shuffle(output: Lanes, source: impl Fn(usize) -> Source) -> Self {
        Self::Shuffle(output.first, (0..output.cells().len()).map(source).collect())
    }

    /// Repeats the input as often as the output has room.
    pub fn copy(output: Lanes, input: Lanes) -> Self {
        Self::shuffle(output, |cell| Source::Cell(input.first + cell % input.cells().len()))
    }

    /// The same number in every lane.
    pub fn set(output: Lanes, number: i128) -> Self {
        Self::shuffle(output, |cell| Source::Constant((number >> (32 * cell % output.bits)) as u32))
    }

    /// Skips some bytes of two vectors in a row.
    pub fn extract(output: Lanes, inputs: [Lanes; 2], bytes: i128) -> Option<Self> {
        let row: Vec<usize> = inputs.into_iter().flat_map(Lanes::cells).collect();
        (bytes % 4 == 0).then(|| Self::shuffle(output, |cell| Source::Cell(row[bytes as usize / 4 + cell])))
    }

    pub fn swap_words(output: Lanes, input: Lanes) -> Self {
        Self::shuffle(output, |cell| Source::Cell(input.first + (cell ^ 1)))
    }

    pub fn narrow(output: Lanes, input: Lanes) -> Self {
        Self::shuffle(output, |cell| Source::Cell(input.first + 2 * cell))
    }

    /// A shift of vector lanes, to the left if `bits` is positive. By half of a 64-bit lane, it only moves words.
    ///
    /// If it `inserts`, the output keeps the bits that the shift leaves empty.
    pub fn shift(output: Lanes, input: Lanes, bits: i128, is_signed: bool, inserts: bool) -> Option<Self> {
        let (distance, [own, other]) = (bits.unsigned_abs() as usize, [output, input].map(Operand::Register));
        if output.bits == 64 && distance == 32 && (bits > 0 || !is_signed) {
            return Some(Self::shuffle(output, |cell| match (cell % 2 == 1) == (bits > 0) {
                true => Source::Cell(input.first + (cell ^ 1)),
                false if inserts => Source::Cell(output.first + cell),
                false => Source::Constant(0),
            }));
        }
        let right = Operation::ShiftAdd { bits: distance, rounds: false };
        match (bits >= 0, inserts) {
            (true, true) => Some(Self::compute(Operation::InsertLeft(distance), false, output, &[own, other])),
            (true, false) => Some(Self::compute(Operation::ShiftLeft(distance), is_signed, output, &[other])),
            (false, false) => Some(Self::compute(right, is_signed, output, &[Operand::Constant(0), other])),
            (false, true) => None,
        }
    }
}

/// `#12`, `#-0x10` and the like.
pub fn immediate(text: &str) -> Option<i128> {
    let text = text.strip_prefix('#')?;
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let size = digits.strip_prefix("0x").map_or(digits.parse(), |digits| i128::from_str_radix(digits, 16));
    Some(sign * size.ok()?)
}

/// A branch's target, in instructions from the start of its section.
pub fn target(text: &str) -> Option<usize> {
    Some(usize::from_str_radix(text.split(' ').next()?, 16).ok()? / 4)
}
