//! What one step computes. `prove::effects` gives each operation's meaning, and `emit::spelling` its assembly.

/// The methods of `Kernel` with the same names say what these do. Numbers count bits, unless they say otherwise.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Operation {
    Add,
    Sub,
    Neg,
    AddWidening,
    SubWidening,
    AddLong,
    Widen(u32),
    MulLong,
    MulAdd,
    MulSub,
    /// These three double their product, and saturate.
    DoubledMulLong,
    DoubledMulAdd,
    DoubledMulSub,
    MulLow,
    MulAddLow,
    ShiftLeft(u32),
    ShiftRight(u32),
    ShiftAdd(u32),
    ShiftAddRounding(u32),
    ShiftInsert(u32),
    Narrow,
    NarrowBoth,
    ShiftNarrow(u32),
    ShiftNarrowBoth(u32),
    ShiftNarrowRounding(u32),
    Equal,
    ShareBits,
    And,
    Xor,
    /// Of a word, or by 16 bits in vectors.
    RotateLeft(u32),
    /// Rotates words by whole bytes, as the second input says.
    RotateBytes,
    /// The inputs are the value if false, the value if true, and the mask.
    Select,
    KeepLow(u32),
    KeepLowOfHalves([u32; 2]),

    Copy,
    Join,
    JoinUppers,
    /// Of this lane.
    Broadcast(usize),
    RepeatLanes,
    Swap,
    Firsts,
    Seconds,
    /// `(a.0, b.0)`, in the register of `a`.
    OverwriteSeconds,
    /// `(b.1, a.1)`, in the register of `a`.
    OverwriteFirsts,
    Blend,
    /// Skips this many lanes.
    Extract(usize),
    MoveDown,
    MoveUp,

    MulHigh,
    /// An input that is left out is zero.
    AddWithCarry(Chain),
    SubWithBorrow(Chain),
    SelectOnCarry,
}

/// The place of an addition or subtraction in a chain that passes the carry flag along.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Chain {
    /// Sets the flag.
    First,
    /// Takes the flag and sets it.
    Middle,
    /// Takes the flag, and leaves it as it was.
    Last,
}

/// What the scheduler needs to know of an operation's timing.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Unit {
    Simple,
    Multiply,
    /// A multiplication that neither takes nor gives its accumulator early.
    SaturatingMultiply,
    /// A shift that accumulates.
    Accumulate,
}

impl Operation {
    pub fn unit(self) -> Unit {
        use Operation::*;
        match self {
            MulLong | MulAdd | MulSub | MulLow | MulAddLow | MulHigh => Unit::Multiply,
            DoubledMulLong | DoubledMulAdd | DoubledMulSub => Unit::SaturatingMultiply,
            ShiftAdd(_) | ShiftAddRounding(_) => Unit::Accumulate,
            _ => Unit::Simple,
        }
    }

    /// Whether the first input is a sum that it adds to.
    pub fn accumulates(self) -> bool {
        use Operation::*;
        matches!(self, MulAdd | MulSub | DoubledMulAdd | DoubledMulSub | MulAddLow | ShiftAdd(_) | ShiftAddRounding(_))
    }

    /// Whether NEON does it in the register of the first input.
    pub fn works_in_place(self) -> bool {
        use Operation::*;
        let inserts = matches!(self, ShiftInsert(_) | Select | OverwriteSeconds | OverwriteFirsts | Blend);
        self.accumulates() || inserts || matches!(self, KeepLow(_) | KeepLowOfHalves(_))
    }

    pub fn uses_carry(self) -> bool {
        matches!(self, Self::AddWithCarry(_) | Self::SubWithBorrow(_) | Self::SelectOnCarry)
    }
}
