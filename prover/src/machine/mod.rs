//! Runs assembled kernels on values that stand for all inputs.
//!
//! An address or a branch must be the same for all of them, and an access must stay in the buffer from which its pointer
//! came. Anything else ends the proof.

mod compute;
mod control;
mod memory;
mod subtractions;

pub use memory::{Buffer, Cell};

use crate::algebra::{Algebra, Range, Value};
use crate::assembly::Kernel;
use crate::assembly::instruction::CELLS;
use anyhow::{Result, bail};
use chacha20::ChaCha20Rng;
use dashu_int::IBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::UnsignedAbs;
use memory::Contents;
use std::ops::{Deref, DerefMut};
use subtractions::Subtractions;

#[derive(Clone, Copy)]
pub enum Argument {
    /// A buffer, from this byte on.
    Pointer(Buffer, usize),
    Number(usize),
    /// 32 bits. On aarch64 the rest of the register holds anything.
    Secret(Value),
}

impl From<Buffer> for Argument {
    fn from(buffer: Buffer) -> Self {
        Self::Pointer(buffer, 0)
    }
}

/// A line of a kernel.
type Line<'a> = (&'a Kernel, usize);

/// The state that a loop passes from turn to turn.
#[derive(Default)]
struct LoopState {
    initial: Vec<Value>,
    /// The loop's first instruction, and each value's place there: among the registers, or else the stack's words.
    places: Option<(usize, Vec<Vec<usize>>)>,
    turns: Vec<[Vec<Value>; 2]>,
}

/// One call with the samples of its inputs, and of what it should leave.
#[cfg(test)]
pub struct SampleCall {
    pub arguments: Vec<(Option<usize>, u32)>,
    pub buffers: Vec<Vec<u32>>,
    /// Only the words that it stored a value to.
    pub results: Vec<Vec<Option<u32>>>,
}

pub struct Machine<'a> {
    algebra: Algebra,
    registers: [Cell; CELLS],
    buffers: Vec<Contents<'a>>,
    /// The carry flag as 0 or 1, and the zero flag, where they are known.
    carry: Option<Value>,
    is_zero: Option<bool>,
    subtractions: Subtractions,
    loop_state: LoopState,
    /// The line that runs, and afterwards the one that stored the result that was read last.
    line: Option<Line<'a>>,
    /// The first line that read a lane that may have overflowed, though its sample has not.
    overflow: Option<Line<'a>>,
    #[cfg(test)]
    calls: Option<&'a std::cell::RefCell<Vec<SampleCall>>>,
}

impl Deref for Machine<'_> {
    type Target = Algebra;

    fn deref(&self) -> &Algebra {
        &self.algebra
    }
}

impl DerefMut for Machine<'_> {
    fn deref_mut(&mut self) -> &mut Algebra {
        &mut self.algebra
    }
}

impl Machine<'_> {
    pub fn new(random: ChaCha20Rng) -> Self {
        Self {
            algebra: Algebra::new(random),
            registers: [Cell::Unknown; CELLS],
            buffers: Vec::new(),
            carry: None,
            is_zero: None,
            subtractions: Subtractions::default(),
            loop_state: LoopState::default(),
            line: None,
            overflow: None,
            #[cfg(test)]
            calls: None,
        }
    }

    /// Fails with the line at fault, unless something has been shown.
    pub fn require(&self, is_shown: bool, fault: &str) -> Result<()> {
        let name = |(kernel, line): Line| format!("{}:{line}", kernel.path);
        match (is_shown, self.line.map(name).unwrap_or_default(), self.overflow.map(name)) {
            (true, ..) => Ok(()),
            (_, line, None) => bail!("{line}: {fault}"),
            (_, line, Some(overflow)) => bail!("{line}: {fault}; a lane may have overflowed at {overflow}"),
        }
    }

    pub fn require_range(&mut self, value: Value, range: &Range) -> Result<()> {
        let is_shown = self.confine(value, range);
        self.require(is_shown, "the result stored here may be out of range")
    }

    pub fn require_equal(&mut self, result: Value, expected: Value) -> Result<()> {
        let difference = self.sub(result, expected);
        let is_shown = self.confine(difference, &Range::exactly(0));
        self.require(is_shown, "the result stored here may differ from the contract's")
    }

    /// Modulo 2^bits.
    pub fn require_congruent(&mut self, result: Value, expected: Value, bits: usize) -> Result<()> {
        let difference = self.sub(result, expected);
        self.require(self.is_multiple(difference, bits), "the result stored here may differ from the contract's")
    }

    /// Modulo a prime, at which the inputs `multiples` count as zero.
    pub fn require_multiple(&mut self, value: Value, prime: &IBig, multiples: &[Value]) -> Result<()> {
        let ring = ConstDivisor::new(prime.unsigned_abs());
        let is_shown = self.random_point(&ring, multiples).residue(value)?.residue().is_zero();
        self.require(is_shown, "the result stored here may differ from the contract's")
    }

    /// Requires a buffer to start with these lanes, modulo their size.
    pub fn require_lanes(&mut self, buffer: Buffer, expected: &[Value], bits: usize) -> Result<()> {
        expected.iter().enumerate().try_for_each(|(index, &expected)| {
            let result = self.raw_results(buffer, index * bits / 8, 1, bits)?[0];
            self.require_congruent(result, expected, bits)
        })
    }

    /// Makes the next loop that holds these values check each turn by itself: see [`Self::turns`].
    pub fn follow_through_loop(&mut self, initial: &[Value]) {
        self.loop_state.initial = initial.to_vec();
    }

    /// For each turn: the state with which it began, and the free values that it went on with instead.
    pub fn turns(&self) -> &[[Vec<Value>; 2]] {
        &self.loop_state.turns
    }
}
