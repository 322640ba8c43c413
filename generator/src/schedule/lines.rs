//! A scheduled kernel: steps with their registers, before either architecture finds instructions for them.

use crate::ir::{Count, Operation, Place, Shape, Sign, Transfer, Update};

/// A register that holds a value, or a view of one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Register {
    /// In the file that its shape implies. On armv7 vectors count 64-bit registers.
    pub number: usize,
    pub shape: Shape,
    pub half: Option<usize>,
    pub lane: Option<usize>,
}

impl Register {
    pub fn new(number: usize, shape: Shape) -> Self {
        Self { number, shape, half: None, lane: None }
    }

    pub fn half(self, half: usize) -> Self {
        Self { shape: self.shape.half(), half: Some(half), ..self }
    }

    /// On aarch64, whether both are views of one register.
    pub fn is_same(self, other: Self) -> bool {
        self.number == other.number && self.shape.is_core() == other.shape.is_core()
    }
}

/// An operation on registers. One that works in place has its output as its first input.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Compute {
    pub operation: Operation,
    pub sign: Sign,
    pub output: Register,
    inputs: [Option<Register>; 3],
}

impl Compute {
    pub fn new(operation: Operation, sign: Sign, output: Register, inputs: &[Register]) -> Self {
        assert!(inputs.len() <= 3);
        Self { operation, sign, output, inputs: std::array::from_fn(|index| inputs.get(index).copied()) }
    }

    pub fn copy(target: Register, source: Register) -> Self {
        Self::new(Operation::Copy, Sign::Unsigned, target, &[source])
    }

    pub fn inputs(&self) -> impl Iterator<Item = Register> + use<> {
        self.inputs.into_iter().flatten()
    }

    pub fn input(&self, index: usize) -> Register {
        self.inputs[index].expect("an input of the operation")
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Stack,
    Scalar(usize),
}

#[derive(Clone, Copy)]
pub struct Access {
    pub is_store: bool,
    pub register: Register,
    pub base: Base,
    pub offset: i64,
    pub transfer: Transfer,
}

pub enum Line {
    Compute(Compute),
    Access(Access),
    /// The bits of both halves. Those of a 64-bit constant are repeated.
    Constant(Register, [u64; 2]),
    Splat(Register, usize),
    Scalar(usize, Update),
    /// Each names the loop's counter.
    LoopStart(Count, usize),
    LoopEnd(usize),
}

impl Line {
    pub fn on_stack(is_store: bool, register: Register, offset: usize) -> Self {
        Self::Access(Access { is_store, register, base: Base::Stack, offset: offset as i64, transfer: Transfer::Whole })
    }

    pub fn at(is_store: bool, register: Register, place: Place, transfer: Transfer) -> Self {
        let base = Base::Scalar(place.base.register);
        Self::Access(Access { is_store, register, base, offset: place.offset, transfer })
    }

    pub fn constant(register: Register, lanes: &[i128]) -> Self {
        let word = |index: usize| u64::from(lanes[index % lanes.len()] as u32);
        let half = |half: usize| match register.shape.lane_bits() {
            64 => lanes[half % lanes.len()] as u64,
            _ => word(2 * half) | word(2 * half + 1) << 32,
        };
        Self::Constant(register, [0, 1].map(half))
    }
}

pub struct Schedule {
    pub lines: Vec<Line>,
    /// The stack that its spills take.
    pub frame_bytes: usize,
    /// The numbers of the registers that hold values.
    pub vectors: Vec<usize>,
    pub cores: Vec<usize>,
}
