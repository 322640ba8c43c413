//! Builds and runs peers.

#[path = "../../../peers/src/table.rs"]
mod table;

use super::model::{Mode, Program, number, text};
use crate::architecture::Architecture;
use crate::process::show;
use crate::project::Project;
use anyhow::{Context, Result, ensure};
use std::process::Command;
use table::Entry;

fn cargo(project: &Project, subcommand: &str) -> Command {
    let mut cargo = project.cargo(&format!("{subcommand} --release --manifest-path peers/Cargo.toml"));
    cargo.env("CARGO_TARGET_DIR", project.target_dir.join("comparison"));
    cargo
}

pub fn on_this_machine(project: &Project, prefixes: &[String]) -> Result<()> {
    show(cargo(project, "run").arg("--").args(prefixes))
}

pub fn under_the_model(project: &Project, architecture: Architecture, prefixes: &[String]) -> Result<()> {
    show(cargo(project, "build").arg(architecture.target_option()))?;
    let path = project.target_dir.join(format!("comparison/{}/release/comparison", architecture.triple()));
    let arguments = [&["--regions".to_owned()], prefixes].concat();
    let records = Program::new(project, architecture, path)?.run(Mode::Cycles, &arguments)?;
    ensure!(!records.is_empty(), "no operation's name starts with {}", prefixes.join(" or "));
    for core in architecture.cores() {
        let mut entries = Vec::new();
        for record in &records {
            let (library, operation) = text(record, "name").split_once(':').context("a region names no library")?;
            let cost = number(&record["cycles"], core) / 1000.0;
            entries.push(Entry { library: library.to_owned(), operation: operation.to_owned(), cost });
        }
        println!("{}", table::render(&format!("a modelled Cortex-{core}"), "thousands of cycles", &entries));
    }
    Ok(())
}
