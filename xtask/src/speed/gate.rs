//! Holds new figures against the committed ones.
//!
//! An instruction count does not move when code does, so its bound is tight. Modelled cycles move by several percent
//! with placement, so theirs is loose, and catches the same instructions in a worse order.

use super::figures::Committed;
use super::model::{Program, Variant};
use super::scoreboard::{Figure, Scoreboard, find, targeted};
use super::tables::target;
use crate::architecture::{Architecture, Core};
use crate::project::Project;
use anyhow::{Result, ensure};

/// One for each backend that a processor can choose.
const CORES: [Core; 3] = [Core::A7, Core::A53, Core::V1];
const MOST_INSTRUCTIONS: f64 = 1.04;
const MOST_CYCLES: f64 = 1.15;
/// For a call that is no longer inlined, which would otherwise trip the shortest operations.
const SLACK: f64 = 24.0;
/// For an operation that is already over its limit.
const MOST_STACK: f64 = 1.1;

fn growth(old: &Figure, new: &Figure) -> Vec<String> {
    let limit = target(&old.operation).map(|target| target.stack_bytes).filter(|&limit| old.stack <= limit);
    let most_stack = limit.map_or(MOST_STACK * old.stack as f64, |limit| limit as f64);
    let quantities = [
        ("instructions", old.instructions, new.instructions, MOST_INSTRUCTIONS * old.instructions + SLACK),
        ("modelled cycles", old.cycles, new.cycles, MOST_CYCLES * old.cycles + SLACK),
        ("bytes of stack", old.stack as f64, new.stack as f64, most_stack),
    ];
    let grown = quantities.into_iter().filter(|(_, _, now, most)| now > most);
    grown
        .map(|(what, then, now, _)| {
            format!("{} on the {} grew from {then:.0} to {now:.0} {what}", old.operation, old.core)
        })
        .collect()
}

fn regressions(committed: &[Figure], figures: &[Figure]) -> Vec<String> {
    let compare = |new: &Figure| match find(committed, &new.operation, new.core) {
        Some(old) => growth(old, new),
        None => vec![format!("{} on the {} has no committed figure", new.operation, new.core)],
    };
    figures.iter().flat_map(compare).collect()
}

fn vanished(committed: &[Figure], figures: &[Figure], cores: &[Core]) -> Vec<String> {
    let expected = committed.iter().filter(|old| cores.contains(&old.core) && target(&old.operation).is_some());
    let gone = expected.filter(|old| find(figures, &old.operation, old.core).is_none());
    gone.map(|old| format!("{} on the {} is no longer measured", old.operation, old.core)).collect()
}

/// Covers the operations that have a target.
pub fn check(project: &Project, architecture: Architecture) -> Result<String> {
    let cores: Vec<_> = CORES.into_iter().filter(|core| core.architecture() == architecture).collect();
    let (mut scoreboard, program) =
        (Scoreboard::default(), Program::cycles(project, architecture, Variant::default())?);
    scoreboard.measure(&program, &cores, &targeted())?;
    let (Scoreboard { figures, mut faults }, committed) = (scoreboard, Committed::read(project)?);
    faults.extend(regressions(&committed.figures, &figures));
    // A build with only some features has only some operations.
    if project.features.is_none() {
        faults.extend(vanished(&committed.figures, &figures, &cores));
        super::placement::check(&program)?;
    }
    ensure!(
        faults.is_empty(),
        "{}\nThe committed figures come from {}, and this is {}. If the change is meant, commit what \
         `cargo xtask figures` writes.",
        faults.join("\n"),
        committed.compiler,
        project.toolchain.version()?
    );
    Ok(format!("{} operations on {cores:?}", figures.len() / cores.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its stack limit is 16 KiB.
    fn p256_sign(instructions: f64, cycles: f64, stack: u64) -> [Figure; 1] {
        [Figure { operation: "p256/sign".to_owned(), core: Core::A7, cycles, instructions, stack }]
    }

    #[test]
    fn moved_code_and_gains_pass_and_more_work_or_a_bad_schedule_fails() {
        let faults = |new: [Figure; 1]| regressions(&p256_sign(1e5, 1e5, 1000), &new);
        assert!(faults(p256_sign(1e5, 1.1e5, 1000)).is_empty() && faults(p256_sign(5e4, 5e4, 10)).is_empty());
        assert_eq!(
            faults(p256_sign(1.05e5, 1e5, 1000)),
            ["p256/sign on the A7 grew from 100000 to 105000 instructions"]
        );
        assert_eq!(faults(p256_sign(1e5, 1.2e5, 1000)).len(), 1);
    }

    #[test]
    fn a_stack_may_grow_to_its_limit_and_little_once_over_it() {
        let faults = |old, new| regressions(&p256_sign(1.0, 1.0, old), &p256_sign(1.0, 1.0, new)).len();
        assert_eq!([faults(1000, 16_384), faults(16_000, 16_385)], [0, 1]);
        assert_eq!([faults(20_000, 21_000), faults(20_000, 23_000)], [0, 1]);
    }

    #[test]
    fn an_operation_may_neither_vanish_nor_go_unrecorded() {
        let figures = p256_sign(1.0, 1.0, 1);
        assert_eq!([vanished(&figures, &[], &CORES).len(), vanished(&figures, &figures, &CORES).len()], [1, 0]);
        assert_eq!(regressions(&[], &figures).len(), 1);
    }
}
