//! Times a kernel on the cycle model, with no cache misses.

use super::instruction::{Addressing, Assembly, Core, Instruction};
use super::packing::{Timed, pack};
use super::spelling::spell;
use crate::ir::{Arch, Kernel, Parameter, Unit};
use cycle_model::op::Op;
use cycle_model::pipeline::{Pipeline, Step};
use cycle_model::{a32, a64, cores};
use std::collections::HashMap;

/// The most turns of a loop that are timed.
const TURNS: usize = 6;

/// The instructions in the order in which they run, without the branches.
fn trace(assembly: &Assembly) -> Vec<Instruction> {
    let (mut trace, mut starts) = (Vec::new(), HashMap::new());
    for &instruction in &assembly.instructions {
        match instruction {
            Instruction::Label(label) => drop(starts.insert(label, trace.len())),
            Instruction::Backward(_, label) => {
                let fixed = assembly.turns.iter().find(|(start, _)| *start == label);
                let body = starts[&label]..trace.len();
                (1..fixed.map_or(TURNS, |(_, turns)| TURNS.min(*turns)))
                    .for_each(|_| trace.extend_from_within(body.clone()));
            }
            _ if instruction.is_control() => {}
            _ => trace.push(instruction),
        }
    }
    trace
}

/// The address and length that each instruction touches, for arguments that lie apart in memory and in the cache.
fn accesses(kernel: &Kernel, trace: &[Instruction]) -> Vec<Option<(u64, u64)>> {
    let mut cores: [i64; 32] = std::array::from_fn(|register| (register as i64 + 1) * 0x10_0440);
    for (register, (_, kind)) in kernel.parameters.iter().enumerate() {
        if *kind == Parameter::Number {
            cores[register] = 192;
        }
    }
    let follow = |instruction: &Instruction| match *instruction {
        Instruction::Memory(memory) => {
            let (base, span) = (cores[memory.base.0], memory.span());
            cores[memory.base.0] += if memory.addressing == Addressing::Advancing { span.end } else { 0 };
            Some(((base + span.start) as u64, (span.end - span.start) as u64))
        }
        other => {
            match other {
                Instruction::Set(Core(target), bits) => cores[target] = bits.into(),
                Instruction::Offset(Core(target), Core(source), amount) => cores[target] = cores[source] + amount,
                Instruction::Add(Core(target), Core(amount)) => cores[target] += cores[amount],
                _ => {}
            }
            None
        }
    };
    trace.iter().map(follow).collect()
}

/// How often a product directly follows the one that made its accumulator, where either of them saturates.
///
/// Hardware does not forward that accumulator. The model knows so only of aarch64, but armv7 programs run on the same cores.
pub fn saturating_links(assembly: &Assembly) -> usize {
    let is_link = |pair: &&[Instruction]| {
        let [Instruction::Compute(first), Instruction::Compute(second)] = **pair else { return false };
        let units = [first, second].map(|compute| compute.operation.unit());
        let are_products = units.iter().all(|unit| matches!(unit, Unit::Multiply | Unit::SaturatingMultiply));
        are_products
            && units.contains(&Unit::SaturatingMultiply)
            && second.operation.accumulates()
            && first.output == second.output
    };
    assembly.instructions.windows(2).filter(is_link).count()
}

/// Scores kernels of one architecture. The model reads each instruction's text, as it does when the program runs.
#[derive(Default)]
pub struct Scorer {
    places: HashMap<Instruction, usize>,
    decoded: Vec<Op>,
}

impl Scorer {
    fn place(&mut self, arch: Arch, instruction: Instruction) -> usize {
        *self.places.entry(instruction).or_insert_with(|| {
            let text = spell(arch, instruction);
            self.decoded.push(if arch == Arch::Armv7 { a32::decode(&text, &mut 0) } else { a64::decode(&text) });
            self.decoded.len() - 1
        })
    }

    /// Lends `work` the instructions as the model sees them.
    fn with_steps<T>(&mut self, kernel: &Kernel, code: &[Instruction], work: impl FnOnce(&[Timed]) -> T) -> T {
        let places: Vec<usize> = code.iter().map(|&instruction| self.place(kernel.arch, instruction)).collect();
        let accesses = accesses(kernel, code);
        let timed = |((&instruction, &place), access)| Timed {
            instruction,
            step: Step { op: &self.decoded[place], accesses: Option::as_slice(access), jumped: false },
        };
        work(&code.iter().zip(&places).zip(&accesses).map(timed).collect::<Vec<_>>())
    }

    /// Reorders the code for this in-order core.
    pub fn packed(
        &mut self,
        kernel: &Kernel,
        code: &[Instruction],
        core: &'static cores::Core,
        window: usize,
    ) -> Vec<Instruction> {
        self.with_steps(kernel, code, |code| pack(kernel, code, core, window))
    }

    /// The modelled cycles on each of these cores.
    pub fn cycles(&mut self, kernel: &Kernel, assembly: &Assembly, cores: &[&'static cores::Core]) -> Vec<u64> {
        let time = |code: &[Timed], core: &'static cores::Core| {
            let (mut pipeline, steps) = (Pipeline::new(core), || code.iter().map(|timed| &timed.step));
            steps().filter(|step| !step.accesses.is_empty()).for_each(|step| pipeline.warm(step));
            steps().for_each(|step| pipeline.run(step, (core.cost)(step.op)));
            pipeline.drain()
        };
        self.with_steps(kernel, &trace(assembly), |code| cores.iter().map(|core| time(code, core)).collect())
    }
}
