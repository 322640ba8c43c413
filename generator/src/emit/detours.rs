//! Rearranges straight-line aarch64 code so that a Cortex-A53 fetches two 64-bit vectors in one cycle.
//!
//! There a vector load takes a cycle from the multiplier, while a load into a core register issues beside a product. A
//! move from a core register issues beside a vector load. So loads go in twos, and one of each two takes that detour.

use super::instruction::{Addressing, Core, Instruction, Memory};
use crate::ir::{Operation, Shape};
use crate::schedule::lines::Register;

/// How many lines a load may move to meet another.
const REACH: usize = 12;
/// The lines that cover the latency of a load.
const LEAD: usize = 3;

struct Line {
    instruction: Instruction,
    /// What issues beside it, in core registers.
    companion: Option<Instruction>,
    is_paired: bool,
}

/// A load of 64 bits into a vector, at an offset from an argument.
fn narrow_load(instruction: Instruction) -> Option<Memory> {
    let Instruction::Memory(load @ Memory { is_store: false, addressing: Addressing::Offset(_), .. }) = instruction
    else {
        return None;
    };
    (matches!(load.data.shape, Shape::Narrow | Shape::Single) && load.base.0 < 8).then_some(load)
}

fn is_full_width(instruction: Instruction) -> bool {
    let Instruction::Compute(compute) = instruction else { return false };
    compute.operation != Operation::Narrow
        && compute.inputs().chain([compute.output]).any(|register| register.shape.bytes() == 16)
}

/// Whether the load would read something else on the other side of the instruction.
fn changes_source(instruction: Instruction, load: &Memory) -> bool {
    let overwrites = |store: Memory| {
        let (stored, loaded) = (store.span(), load.span());
        let is_another_argument = store.base != load.base && store.base.0 < 8;
        let is_beside = store.base == load.base && (stored.end <= loaded.start || loaded.end <= stored.start);
        store.is_store && store.base != Core::STACK && !is_another_argument && !is_beside
    };
    let is_store_over_it = matches!(instruction, Instruction::Memory(memory) if overwrites(memory));
    is_store_over_it || instruction.is_control() || instruction.changed_core() == Some(load.base)
}

impl Line {
    fn new(instruction: Instruction) -> Self {
        Self { instruction, companion: None, is_paired: false }
    }

    fn free_load(&self) -> Option<Memory> {
        narrow_load(self.instruction).filter(|_| !self.is_paired)
    }

    fn changes_source(&self, load: &Memory) -> bool {
        self.companion.into_iter().chain([self.instruction]).any(|instruction| changes_source(instruction, load))
    }

    /// Whether `load` cannot move past this line.
    fn blocks(&self, load: &Memory) -> bool {
        self.changes_source(load) || self.instruction.registers().iter().any(|register| register.is_same(load.data))
    }
}

/// An `ldp` of two 64-bit vectors takes two cycles, so it becomes two loads.
fn lines(instructions: &[Instruction]) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for &instruction in instructions {
        let is_scalar = instruction.registers().first().is_some_and(|register| register.shape.is_core());
        match (narrow_load(instruction), lines.last_mut()) {
            (Some(load @ Memory { second: Some(second), .. }), _) => {
                for (data, offset) in [load.data, second].into_iter().zip(load.span().step_by(8)) {
                    let addressing = Addressing::Offset(offset);
                    lines.push(Line::new(Instruction::Memory(Memory { data, second: None, addressing, ..load })));
                }
            }
            (_, Some(host)) if is_scalar && host.companion.is_none() && is_full_width(host.instruction) => {
                host.companion = Some(instruction);
            }
            _ => lines.push(Line::new(instruction)),
        }
    }
    lines
}

/// Brings the next load that can come next to the one at `first`. Returns the position of the earlier of the two.
fn meet(lines: &mut [Line], first: usize) -> Option<usize> {
    let earlier = lines[first].free_load()?;
    for second in first + 1..lines.len().min(first + REACH) {
        let Some(later) = lines[second].free_load() else { continue };
        if !lines[first..second].iter().any(|line| line.blocks(&later)) {
            lines[first + 1..=second].rotate_right(1);
            return Some(first);
        }
        if !lines[first + 1..lines.len().min(second + 2)].iter().any(|line| line.blocks(&earlier)) {
            lines[first..second].rotate_left(1);
            return Some(second - 1);
        }
    }
    None
}

/// `spares` are core registers that nothing else uses. No two arguments may alias.
pub fn pair_loads(instructions: &[Instruction], spares: &[usize]) -> Vec<Instruction> {
    let mut lines = lines(instructions);
    // For each spare, the position of the move that last read it.
    let mut busy_until = vec![0; spares.len()];
    let mut position = 0;
    while position < lines.len() {
        let Some(at) = meet(&mut lines, position) else {
            position += 1;
            continue;
        };
        let load = lines[at].free_load().expect("the earlier of two loads");
        let (&spare, free_from) = spares.iter().zip(&mut busy_until).min_by_key(|(_, until)| **until).expect("a spare");
        let reachable = (*free_from..at).rev().take_while(|&host| !lines[host].changes_source(&load));
        let is_vacant = |&host: &usize| is_full_width(lines[host].instruction) && lines[host].companion.is_none();
        if let Some(host) = reachable.skip(LEAD).find(is_vacant) {
            let data = Register::new(spare, Shape::DoubleWord);
            lines[host].companion = Some(Instruction::Memory(Memory { data, ..load }));
            lines[at].instruction = Instruction::ToVector(load.data, Core(spare), None);
            // A later pair may still push this move down by a line or two.
            *free_from = at + REACH;
        }
        lines[at..at + 2].iter_mut().for_each(|line| line.is_paired = true);
    }
    lines.into_iter().flat_map(|line| [Some(line.instruction), line.companion]).flatten().collect()
}
