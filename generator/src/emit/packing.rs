//! Reorders finished aarch64 code by a few places, so that a Cortex-A53 fills both slots of more cycles.
//!
//! The scheduler works from a rough idea of timing, before registers and paired loads are known. This asks the cycle
//! model itself. NEON sets the pace: a 128-bit instruction opens a cycle and leaves a slot for a scalar one, and two
//! 64-bit ones share a cycle.

use super::instruction::{Core, Instruction, Memory};
use crate::ir::Kernel;
use crate::schedule::registers;
use cycle_model::cores::{self, Cost};
use cycle_model::op::{Op, Reg};
use cycle_model::pipeline::{Pipeline, Step};

pub struct Timed<'a> {
    pub instruction: Instruction,
    pub step: Step<'a>,
}

/// Nothing moves across a branch, the flags for one, or a change of the stack pointer.
fn is_barrier(instruction: Instruction) -> bool {
    instruction.is_control()
        || matches!(instruction, Instruction::CountDown(_))
        || instruction.changed_core() == Some(Core::STACK)
}

fn written(op: &Op) -> impl Iterator<Item = Reg> {
    op.writes.iter().copied().chain(op.writeback)
}

fn touches(op: &Op, register: Reg) -> bool {
    op.reads.contains(&register) || op.late_reads.contains(&register) || written(op).any(|other| other == register)
}

struct Packer<'a> {
    kernel: &'a Kernel,
    core: &'static cores::Core,
    pipeline: Pipeline,
    window: usize,
}

impl Packer<'_> {
    /// The argument or buffer that a register points into, unless it is a cursor.
    fn region(&self, base: Core) -> Option<usize> {
        (0..self.kernel.parameters.len()).find(|&scalar| registers::of_scalar(self.kernel, scalar) == base.0)
    }

    /// `is_moved` says that the base of the first changes before the second.
    fn may_overlap(&self, a: Memory, b: Memory, is_moved: bool) -> bool {
        let regions = self.region(a.base).zip(self.region(b.base));
        match regions {
            _ if a.base == b.base => is_moved || a.span().start < b.span().end && b.span().start < a.span().end,
            _ if [a.base, b.base].contains(&Core::STACK) => [a.base, b.base].contains(&Core(registers::SCRATCH)),
            Some(regions) => self.kernel.aliases.contains(&regions),
            None => true,
        }
    }

    /// For each instruction, those within the window that must come before it.
    fn predecessors(&self, block: &[Timed]) -> Vec<Vec<usize>> {
        let must_precede = |first: usize, second: usize| {
            let [a, b] = [first, second].map(|at| block[at].step.op);
            let share_memory = match (block[first].instruction, block[second].instruction) {
                (Instruction::Memory(a), Instruction::Memory(b)) if a.is_store || b.is_store => {
                    let moves = |between: &Timed| between.instruction.changed_core() == Some(a.base);
                    self.may_overlap(a, b, block[first..second].iter().any(moves))
                }
                _ => false,
            };
            share_memory
                || written(a).any(|register| touches(b, register))
                || written(b).any(|register| touches(a, register))
        };
        let of = |at: usize| (at.saturating_sub(self.window)..at).filter(|&first| must_precede(first, at)).collect();
        (0..block.len()).map(of).collect()
    }

    /// Of instructions that could all issue in one slot, oldest first. `last_product` wrote these registers.
    fn choose(prompt: &[(usize, &Op, Cost)], opens_cycle: bool, last_product: &[Reg]) -> usize {
        let first = |wanted: &dyn Fn(&Op, &Cost) -> bool| prompt.iter().find(|(_, op, cost)| wanted(op, cost));
        let is_half = |op: &Op, cost: &Cost| op.is_vector() && !cost.first_in_cycle;
        let halves = prompt.iter().filter(|(_, op, cost)| is_half(op, cost)).count();
        let chosen = match opens_cycle {
            // An accumulator is forwarded only to the very next cycle.
            true => first(&|op, _| op.is_vector() && !op.late_reads.is_empty() && op.late_reads == last_product)
                .or_else(|| first(&|op, cost| op.is_vector() && (halves > 1 || cost.first_in_cycle)))
                .or_else(|| first(&is_half)),
            false => first(&is_half),
        };
        chosen.unwrap_or(&prompt[0]).0
    }

    fn pack(&mut self, block: &[Timed], packed: &mut Vec<Instruction>) {
        let (predecessors, mut is_done) = (self.predecessors(block), vec![false; block.len()]);
        let costs: Vec<Cost> = block.iter().map(|timed| (self.core.cost)(timed.step.op)).collect();
        let mut last_product: &[Reg] = &[];
        for head in 0..block.len() {
            while !is_done[head] {
                let is_ready = |&at: &usize| !is_done[at] && predecessors[at].iter().all(|&before| is_done[before]);
                let ready = (head..block.len().min(head + self.window)).filter(is_ready);
                let slots: Vec<_> = ready.map(|at| (self.pipeline.slot_for(&block[at].step, &costs[at]), at)).collect();
                let (soonest, _) = *slots.iter().min().expect("the oldest is ready");
                let prompt = slots.iter().filter(|(slot, _)| *slot == soonest);
                let prompt: Vec<_> = prompt.map(|&(_, at)| (at, block[at].step.op, costs[at])).collect();
                let at = Self::choose(&prompt, soonest.is_multiple_of(self.core.width), last_product);

                let op = block[at].step.op;
                if op.is_vector() {
                    last_product = if costs[at].forward < costs[at].latency { &op.writes } else { &[] };
                }
                self.pipeline.run(&block[at].step, costs[at]);
                is_done[at] = true;
                packed.push(block[at].instruction);
            }
        }
    }
}

/// No instruction moves by `window` places or more.
pub fn pack(kernel: &Kernel, code: &[Timed], core: &'static cores::Core, window: usize) -> Vec<Instruction> {
    let (mut packer, mut packed) = (Packer { kernel, core, pipeline: Pipeline::new(core), window }, Vec::new());
    code.iter().for_each(|timed| packer.pipeline.warm(&timed.step));
    for run in code.chunk_by(|a, b| is_barrier(a.instruction) == is_barrier(b.instruction)) {
        match is_barrier(run[0].instruction) {
            true => packed.extend(run.iter().map(|timed| timed.instruction)),
            false => packer.pack(run, &mut packed),
        }
    }
    packed
}
