//! What the two architectures' lowerings share.

use crate::emit::instruction::{Immediate, Instruction};
use crate::ir::{Arch, Kernel, Operation, Parameter, Shape, Sign, Update};
use crate::schedule::lines::{Access, Compute, Register, Schedule};

pub trait Writer {
    fn output(&mut self) -> &mut Vec<Instruction>;
    /// Neighbouring loads, or neighbouring stores.
    fn accesses(&mut self, run: Vec<Access>);
    fn constant(&mut self, target: Register, pattern: [u64; 2]);
    fn splat(&mut self, target: Register, scalar: usize);
    fn update(&mut self, scalar: usize, update: Update);
    fn skip_if_zero(&mut self, counter: usize, label: usize);
    fn count_down(&mut self, counter: usize, label: usize);
    fn label(&mut self, label: usize);
    /// The prologue and the epilogue.
    fn frame(&mut self, schedule: &Schedule) -> [Vec<Instruction>; 2];
}

/// The one instruction of a computation, or one for each half of its output.
pub fn parts(arch: Arch, whole: Compute) -> [Option<Compute>; 2] {
    if !arch.writes_halves_apart(whole.operation) {
        return [Some(whole), None];
    }
    [0, 1].map(|half| {
        let (operation, input) = match whole.operation {
            Operation::Join => (Operation::Copy, whole.input(half)),
            Operation::NarrowBoth => (Operation::Narrow, whole.input(half)),
            Operation::ShiftNarrowBoth(bits) => (Operation::ShiftNarrow(bits), whole.input(half)),
            Operation::KeepLowOfHalves(bits) => (Operation::KeepLow(bits[half]), whole.output.half(half)),
            Operation::RepeatLanes => (Operation::Broadcast(half), whole.input(0)),
            other => unreachable!("{other:?} is one instruction"),
        };
        Some(Compute::new(operation, whole.sign, whole.output.half(half), &[input]))
    })
}

/// The instructions that make a constant without a core register, if there are any.
pub fn from_immediates(target: Register, [pattern, upper]: [u64; 2]) -> Option<Vec<Instruction>> {
    let word = pattern as u32;
    let shifted_byte = |(inverted, shift): (bool, u32)| {
        let word = if inverted { !word } else { word };
        (word & !(255 << shift) == 0).then_some(Immediate::Word { byte: word >> shift, shift, inverted })
    };
    if pattern != upper {
        None
    } else if pattern.to_le_bytes().iter().all(|byte| matches!(byte, 0 | 255)) {
        Some(vec![Instruction::Immediate(target, Immediate::Bytes(pattern))])
    } else if pattern >> 32 == u64::from(word) {
        let mut forms = [false, true].into_iter().flat_map(|inverted| [0, 8, 16, 24].map(|shift| (inverted, shift)));
        Some(vec![Instruction::Immediate(target, forms.find_map(shifted_byte)?)])
    } else if (pattern + 1).is_power_of_two() {
        let (target, shift) = (in_double_words(target), Operation::ShiftRight(pattern.leading_zeros()));
        let shift = Instruction::Compute(Compute::new(shift, Sign::Unsigned, target, &[target]));
        Some(vec![Instruction::Immediate(target, Immediate::Bytes(u64::MAX)), shift])
    } else {
        None
    }
}

/// The same vector, as 64-bit lanes.
pub fn in_double_words(register: Register) -> Register {
    Register { shape: if register.shape.bytes() == 16 { Shape::Wide } else { Shape::Single }, ..register }
}

/// Each buffer's scalar and size, in the order in which the prologue makes room for them.
pub fn buffers(kernel: &Kernel) -> impl Iterator<Item = (usize, i64)> {
    kernel.parameters.iter().enumerate().filter_map(|(scalar, (_, kind))| match kind {
        Parameter::Buffer(bytes) => Some((scalar, *bytes as i64)),
        _ => None,
    })
}
