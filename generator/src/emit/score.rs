//! Picks the best of several schedules, by the cycle model.

use super::assembly::{self, Assembly};
use crate::ir::{Arch, Kernel};
use crate::schedule::dependencies::Graph;
use crate::schedule::{Tuning, schedule};
use cycle_model::op::Op;
use cycle_model::pipeline::{Pipeline, Step};
use cycle_model::{a32, a64, cores};

/// The most turns of a loop that are timed.
const TURNS: usize = 6;

/// The order in which the body's lines run, from loop number `first` on.
fn trace(assembly: &Assembly, span: std::ops::Range<usize>, first: usize, lines: &mut Vec<usize>) {
    let mut line = span.start;
    while line < span.end {
        match assembly.loops.iter().enumerate().skip(first).find(|(_, (body, _))| body.start == line) {
            Some((index, (body, turns))) => {
                (0..turns.unwrap_or(TURNS).min(TURNS)).for_each(|_| trace(assembly, body.clone(), index + 1, lines));
                line = body.end;
            }
            None => {
                lines.push(line);
                line += 1;
            }
        }
    }
}

/// Modelled cycles of the body on the architecture's cores, with no cache misses.
fn cycles(arch: Arch, assembly: &Assembly) -> Vec<u64> {
    let decode = |text: &String| match arch {
        _ if text.ends_with(':') || text.starts_with('b') && text.ends_with(['b', 'f']) && !text.contains(',') => None,
        Arch::Armv7 => Some(a32::decode(text, &mut 0)),
        Arch::Aarch64 => Some(a64::decode(text)),
    };
    let ops: Vec<Option<Op>> = assembly.body.iter().map(decode).collect();
    let mut lines = Vec::new();
    trace(assembly, 0..ops.len(), 0, &mut lines);
    (if arch == Arch::Armv7 { &cores::ARMV7[..] } else { &cores::AARCH64 })
        .iter()
        .map(|core| {
            let mut pipeline = Pipeline::new(core);
            pipeline.warm(&Step { op: &Op::default(), accesses: &[], jumped: false });
            for op in lines.iter().filter_map(|&line| ops[line].as_ref()) {
                pipeline.run(&Step { op, accesses: &[], jumped: false }, (core.cost)(op));
            }
            pipeline.drain()
        })
        .collect()
}

const MIDDLING: Tuning = Tuning { window: 64, horizon: 22, margin: 8, reserve: 2, preempt: false };

fn attempt(kernel: &Kernel, graph: &Graph, tuning: Tuning) -> (u128, Tuning, Assembly, Vec<u64>) {
    let assembly = assembly::write(kernel, &schedule(kernel, graph, tuning));
    let cycles = cycles(kernel.arch, &assembly);
    (cycles.iter().map(|&count| u128::from(count)).product(), tuning, assembly, cycles)
}

/// The fastest under one middling tuning.
pub fn most_promising(mut kernels: Vec<Kernel>) -> Kernel {
    if kernels.len() > 1 {
        kernels.sort_by_cached_key(|kernel| attempt(kernel, &Graph::new(kernel), MIDDLING).0);
    }
    kernels.swap_remove(0)
}

/// Climbs from a middling tuning, one setting at a time, to the least product of the cores' cycles.
pub fn best_assembly(kernel: &Kernel) -> (Assembly, Vec<u64>) {
    let graph = Graph::new(kernel);
    let attempt = |tuning: Tuning| attempt(kernel, &graph, tuning);
    type Setting<'a> = (&'a [usize], fn(Tuning, usize) -> Tuning);
    let settings: [Setting; 5] = [
        (&[1, 12, 28, 140, 300], |tuning, window| Tuning { window, ..tuning }),
        (&[6, 12, 40], |tuning, horizon| Tuning { horizon, ..tuning }),
        (&[0, 24, 60], |tuning, margin| Tuning { margin, ..tuning }),
        (&[0, 6], |tuning, reserve| Tuning { reserve, ..tuning }),
        (&[1], |tuning, _| Tuning { preempt: true, ..tuning }),
    ];
    let mut best = attempt(MIDDLING);
    for (values, set) in settings {
        let start = best.1;
        for candidate in values.iter().map(|&value| attempt(set(start, value))) {
            if candidate.0 < best.0 {
                best = candidate;
            }
        }
    }
    (best.2, best.3)
}
