//! Builds and runs peers.

use super::model::{Mode, Program, alike, number, text};
use crate::architecture::Architecture;
use crate::process::show;
use crate::project::Project;
use anyhow::{Context, Result, ensure};
use ratio_table::Entry;
use std::process::Command;

fn cargo(project: &Project, subcommand: &str) -> Command {
    let mut cargo = project.cargo(&format!("{subcommand} --package=comparison --profile=comparison"));
    project.build_apart(&mut cargo, "comparison");
    cargo
}

pub fn on_this_machine(project: &Project, prefixes: &[String]) -> Result<()> {
    show(cargo(project, "run").arg("--").args(prefixes))
}

pub fn under_the_model(project: &Project, architecture: Architecture, prefixes: &[String]) -> Result<()> {
    show(cargo(project, "build").arg(architecture.target_option()))?;
    let path = project.target_dir.join(format!("comparison/{}/comparison/comparison", architecture.triple()));
    let arguments = [&["--regions".to_owned()], prefixes].concat();
    let program = Program::new(project, architecture, path)?;
    for cores in alike(&project.cores_of(architecture)) {
        let records = program.run(Mode::Cycles, cores, &arguments)?;
        ensure!(!records.is_empty(), "no operation's name starts with {}", prefixes.join(" or "));
        for core in cores {
            let mut entries = Vec::new();
            for record in &records {
                let (library, operation) = text(record, "name").split_once(':').context("a region names no library")?;
                let cost = number(&record["cycles"], &core.to_string()) / 1000.0;
                entries.push(Entry { library: library.to_owned(), operation: operation.to_owned(), cost });
            }
            println!("{}", ratio_table::render(&format!("a modelled {core}"), "thousands of cycles", &entries));
        }
    }
    Ok(())
}
