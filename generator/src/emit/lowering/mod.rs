//! Finds each architecture's instructions for a schedule.

mod aarch64;
mod armv7;
mod writer;

use super::instruction::{Assembly, Instruction};
use crate::ir::{Arch, Count, Kernel, Update};
use crate::schedule::lines::{Access, Line, Schedule};
use writer::Writer;

pub fn lower(kernel: &Kernel, schedule: &Schedule) -> Assembly {
    let mut writer: Box<dyn Writer> = match kernel.arch {
        Arch::Armv7 => Box::new(armv7::Armv7::new(kernel)),
        Arch::Aarch64 => Box::new(aarch64::Aarch64::new(kernel)),
    };
    // Labels of only zeros and ones would read as binary numbers.
    let mut labels = (200..).step_by(2);
    let (mut turns, mut running) = (Vec::new(), Vec::new());
    let access = |line: &Line| if let Line::Access(access) = line { Some(*access) } else { None };
    let is_same_kind = |a: &Line, b: &Line| access(a).zip(access(b)).is_some_and(|(a, b)| a.is_store == b.is_store);
    for run in schedule.lines.chunk_by(is_same_kind) {
        match run[0] {
            Line::Access(_) => writer.accesses(run.iter().filter_map(access).collect::<Vec<Access>>()),
            Line::Compute(compute) => {
                let parts = writer::parts(kernel.arch, compute);
                writer.output().extend(parts.into_iter().flatten().map(Instruction::Compute));
            }
            Line::Constant(target, pattern) => writer.constant(target, pattern),
            Line::Splat(target, scalar) => writer.splat(target, scalar),
            Line::Scalar(scalar, update) => writer.update(scalar, update),
            Line::LoopStart(count, counter) => {
                let label = labels.next().expect("no end");
                match count {
                    Count::Fixed(count) => {
                        writer.update(counter, Update::Set(count as i64));
                        turns.push((label, count));
                    }
                    Count::Variable(count) => {
                        writer.update(counter, Update::Offset(count, 0));
                        writer.skip_if_zero(counter, label + 1);
                    }
                }
                writer.label(label);
                running.push(label);
            }
            Line::LoopEnd(counter) => {
                let label = running.pop().expect("a running loop");
                writer.count_down(counter, label);
                writer.label(label + 1);
            }
        }
    }
    let body = std::mem::take(writer.output());
    let [prologue, epilogue] = writer.frame(schedule);
    let is_usual = |register: &usize| (8..16).contains(register);
    let clobbers_all = schedule.vectors.iter().any(is_usual) || !schedule.cores.iter().all(is_usual);
    Assembly { instructions: [prologue, body, epilogue].concat(), turns, clobbers_all }
}
