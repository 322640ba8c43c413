//! Machine instructions, each of which assembles to one word.

use crate::schedule::lines::{Compute, Register};

/// A core register that holds a pointer or a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Core(pub usize);

impl Core {
    /// On both architectures.
    pub const STACK: Self = Self(31);
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Addressing {
    Offset(i64),
    /// The form of armv7 that has no offset, and moves 128 bits.
    Direct,
    /// Afterwards the base moves past the data.
    Advancing,
    /// One word goes into every lane.
    Splat,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Memory {
    pub is_store: bool,
    pub data: Register,
    /// The register for the bytes that follow, in an `ldp` or `stp`.
    pub second: Option<Register>,
    pub base: Core,
    pub addressing: Addressing,
}

impl Memory {
    /// The bytes that it touches, counted from its base.
    pub fn span(&self) -> std::ops::Range<i64> {
        let whole = self.data.shape.bytes() as i64 * if self.second.is_some() { 2 } else { 1 };
        match self.addressing {
            Addressing::Offset(offset) => offset..offset + whole,
            Addressing::Direct | Addressing::Advancing => 0..whole,
            Addressing::Splat => 0..4,
        }
    }
}

/// A vector that one instruction makes from nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Immediate {
    /// Each 64 bits are these, of which every byte is 0 or 255.
    Bytes(u64),
    /// Each word is one shifted byte, or the inverse of that.
    Word { byte: u32, shift: u32, inverted: bool },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Condition {
    /// The flags say zero.
    Equal,
    NotEqual,
    Zero(Core),
    NotZero(Core),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Instruction {
    Compute(Compute),
    Memory(Memory),
    Immediate(Register, Immediate),
    /// A core register in every lane.
    Splat(Register, Core),
    /// Sets 64 bits of a vector. armv7 takes the upper word from a second register.
    ToVector(Register, Core, Option<Core>),

    /// Sets a register to 16 bits.
    Set(Core, u16),
    /// Replaces the 16 bits at a shift.
    Insert(Core, u16, u32),
    /// Target, source, and an amount that the architecture can encode.
    Offset(Core, Core, i64),
    /// Adds the second to the first.
    Add(Core, Core),
    /// These two set the flags.
    CountDown(Core),
    CompareWithZero(Core),

    /// Not an instruction, but the place of one.
    Label(usize),
    Forward(Condition, usize),
    Backward(Condition, usize),

    /// A bit for each core register. These and the rest are armv7's.
    Push(u16),
    Pop(u16),
    /// The first 64-bit register and the last.
    PushVectors(usize, usize),
    PopVectors(usize, usize),
    Return,
}

impl Instruction {
    /// The registers that it reads or writes as values, rather than as pointers.
    pub fn registers(&self) -> Vec<Register> {
        match *self {
            Self::Compute(compute) => compute.inputs().chain([compute.output]).collect(),
            Self::Memory(memory) => memory.second.into_iter().chain([memory.data]).collect(),
            Self::Immediate(target, _) | Self::Splat(target, _) | Self::ToVector(target, ..) => vec![target],
            _ => Vec::new(),
        }
    }

    /// The pointer or counter that it changes.
    pub fn changed_core(&self) -> Option<Core> {
        match *self {
            Self::Memory(Memory { base, addressing: Addressing::Advancing, .. }) => Some(base),
            Self::Set(core, _) | Self::Insert(core, ..) | Self::Offset(core, ..) => Some(core),
            Self::Add(core, _) | Self::CountDown(core) => Some(core),
            _ => None,
        }
    }

    pub fn is_control(&self) -> bool {
        matches!(self, Self::Label(_) | Self::Forward(..) | Self::Backward(..) | Self::Return)
    }
}

/// A finished kernel.
pub struct Assembly {
    pub instructions: Vec<Instruction>,
    /// The label that starts each loop of a fixed count, with that count.
    pub turns: Vec<(usize, usize)>,
    /// Whether, on aarch64, it changes more than its arguments, x8 to x16, and the vectors that no callee saves.
    pub clobbers_all: bool,
}
