//! Writes and reads the committed figures in xtask/speed/.

use super::measure;
use super::model::Variant;
use super::scoreboard::Figure;
use super::tables::rows;
use crate::architecture::{Architecture, Core};
use crate::outside::{Outside, SIZED_PROGRAMS};
use crate::process::in_parallel;
use crate::project::Project;
use anyhow::{Result, bail, ensure};
use std::fs;

const FIGURES: &str = "xtask/speed/figures.txt";
const SIZES: &str = "xtask/speed/sizes.txt";
const HEADER: &str = "# Written by `cargo xtask figures` with ";

pub struct Committed {
    pub compiler: String,
    pub figures: Vec<Figure>,
    /// A program's name, and its bytes on each architecture.
    pub sizes: Vec<(String, [u64; 2])>,
}

impl Committed {
    pub fn read(project: &Project) -> Result<Self> {
        let figure = |row: Vec<&str>| {
            let [operation, core, cycles, instructions, stack] = row[..] else {
                bail!("{FIGURES} has a malformed line: {}", row.join(" "))
            };
            Ok(Figure {
                operation: operation.to_owned(),
                core: core.parse()?,
                cycles: cycles.parse()?,
                instructions: instructions.parse()?,
                stack: stack.parse()?,
            })
        };
        let size = |row: Vec<&str>| {
            let [program, armv7, aarch64] = row[..] else { bail!("{SIZES} has a malformed line") };
            Ok((program.to_owned(), [armv7.parse()?, aarch64.parse()?]))
        };
        let text = project.read(FIGURES)?;
        Ok(Self {
            compiler: text.lines().find_map(|line| line.strip_prefix(HEADER)).unwrap_or_default().to_owned(),
            figures: rows(&text).map(figure).collect::<Result<_>>()?,
            sizes: rows(&project.read(SIZES)?).map(size).collect::<Result<_>>()?,
        })
    }
}

fn require_everything(project: &Project) -> Result<()> {
    let is_whole = project.features.is_none() && project.cores == Core::ALL;
    ensure!(is_whole, "the committed figures cover every feature on every core");
    Ok(())
}

pub fn rewrite(project: &Project) -> Result<()> {
    require_everything(project)?;
    eprintln!("Measuring cycles and stack; this takes several minutes");
    let scoreboard = measure(project, Variant::default(), &[])?;
    println!("{}", scoreboard.table());
    let mut text = format!("{HEADER}{}\n", project.toolchain.version()?);
    text += "# Operation, core, modelled cycles, instructions, bytes of stack.\n";
    for Figure { operation, core, cycles, instructions, stack } in &scoreboard.figures {
        text += &format!("{operation:31} {core:3} {cycles:11.0} {instructions:11.0} {stack:7}\n");
    }
    fs::write(project.root.join(FIGURES), text)?;
    ensure!(scoreboard.faults.is_empty(), "the figures are written, but\n{}", scoreboard.faults.join("\n"));
    Ok(())
}

pub fn rewrite_sizes(project: &Project) -> Result<()> {
    require_everything(project)?;
    eprintln!("Building a dependent crate for both architectures; this takes a few minutes");
    let outside = Outside::new(project);
    let sizes = in_parallel(&Architecture::ALL, |&architecture| Ok(outside.sizes(architecture, &SIZED_PROGRAMS)?.1))?;
    let mut text = format!("# Written by `cargo xtask sizes` with {}\n", project.toolchain.version()?);
    text += "# Program, and its bytes beyond an empty one's, stripped, on armv7 and on aarch64.\n";
    for (index, program) in SIZED_PROGRAMS.into_iter().enumerate() {
        text += &format!("{program:16}{:8}{:8}\n", sizes[0][index], sizes[1][index]);
    }
    Ok(fs::write(project.root.join(SIZES), text)?)
}
