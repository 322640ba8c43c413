//! Speed, stack and execution traces.

mod chart;
pub mod compare;
pub mod figures;
pub mod gate;
pub mod model;
mod placement;
pub mod profile;
pub mod publish;
pub mod scoreboard;
mod tables;
pub mod traces;

use crate::process;
use crate::project::Project;
use anyhow::{Result, ensure};
use model::{FORCED_BACKEND, Program, Variant};
use scoreboard::Scoreboard;
use std::process::Command;

/// Rounds to a whole number, with a comma between thousands.
fn with_commas(value: f64) -> String {
    let mut digits = format!("{value:.0}");
    for position in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(position, ',');
    }
    digits
}

/// Runs the `speed` example on this machine.
pub fn time(project: &Project, variant: Variant, prefixes: &[String]) -> Result<()> {
    eprintln!("Building");
    let mut speed = Command::new(model::build(project, "speed", None, variant)?);
    process::show(speed.args(prefixes).envs(variant.backend.map(|name| (FORCED_BACKEND, name))))
}

/// With no prefixes, the operations that the committed figures cover.
fn measure(project: &Project, variant: Variant, prefixes: &[String]) -> Result<Scoreboard> {
    let wanted = if prefixes.is_empty() { scoreboard::recorded() } else { prefixes.to_vec() };
    let programs = process::in_parallel(&project.architectures, |&target| Program::cycles(project, target, variant))?;
    let mut scoreboard = Scoreboard::default();
    for program in programs {
        scoreboard.measure(&program, &project.cores_of(program.architecture), &wanted)?;
    }
    ensure!(!scoreboard.figures.is_empty(), "no operation's name starts with {}", prefixes.join(" or "));
    Ok(scoreboard)
}

pub fn show_scoreboard(project: &Project, variant: Variant, prefixes: &[String]) -> Result<()> {
    eprintln!("Building for ARM and running under the cycle model; everything takes a few minutes");
    let scoreboard = measure(project, variant, prefixes)?;
    print!("{}", scoreboard.table());
    scoreboard.faults.iter().for_each(|fault| println!("! {fault}"));
    Ok(())
}

#[test]
fn commas_separate_thousands() {
    assert_eq!(
        [0.4, 999.0, 999.6, 123456.0, 1234567.0].map(with_commas),
        ["0", "999", "1,000", "123,456", "1,234,567"]
    );
}
