//! Measures operations under the model and sets them beside their peers and targets.

use super::model::{Mode, Program, alike, number, text};
use super::tables::{BASELINES, TARGETS, family, fastest_peer, is_one_step, rows, target};
use super::with_commas;
use crate::architecture::{Architecture, Core};
use crate::process::in_parallel;
use anyhow::Result;
use serde_json::Value;

/// One operation on one core.
#[derive(Clone)]
pub struct Figure {
    pub operation: String,
    pub core: Core,
    pub cycles: f64,
    pub instructions: f64,
    pub stack: u64,
}

pub struct Standing {
    pub peer: &'static str,
    pub ratio: f64,
    /// The least ratio, where this one is under it.
    pub short_of: Option<f64>,
}

impl Figure {
    pub fn standing(&self) -> Option<Standing> {
        let (peer, cycles) = fastest_peer(&self.operation, self.core)?;
        let ratio = cycles / self.cycles;
        let least = target(&self.operation).and_then(|target| target.least[self.core as usize]);
        Some(Standing { peer, ratio, short_of: least.filter(|&least| ratio < least) })
    }
}

pub fn find<'a>(figures: &'a [Figure], operation: &str, core: Core) -> Option<&'a Figure> {
    figures.iter().find(|figure| figure.operation == operation && figure.core == core)
}

/// One operation on the cores of one architecture.
pub struct Row<'a>(pub Vec<&'a Figure>);

impl Row<'_> {
    pub fn operation(&self) -> &str {
        &self.0[0].operation
    }

    pub fn stack(&self) -> u64 {
        self.0.iter().map(|figure| figure.stack).max().unwrap_or_default()
    }

    /// The peers that are fastest on some core.
    pub fn peers(&self) -> String {
        distinct(self.0.iter().filter_map(|figure| Some(figure.standing()?.peer))).join(", ")
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|&name| seen.insert(name)).collect()
}

pub fn rows_of(figures: &[Figure], architecture: Architecture) -> Vec<Row<'_>> {
    let row = |operation| Row(architecture.cores().filter_map(|core| find(figures, operation, core)).collect());
    let operations = distinct(figures.iter().map(|figure| &*figure.operation));
    operations.into_iter().map(row).filter(|row| !row.0.is_empty()).collect()
}

/// The whole operations that have a target and a figure, in the order of the targets.
pub fn whole_operations(figures: &[Figure]) -> Vec<&'static str> {
    let exists = |operation: &&str| figures.iter().any(|figure| figure.operation == *operation);
    TARGETS.iter().map(|target| target.operation).filter(|operation| !is_one_step(operation)).filter(exists).collect()
}

/// As prefixes, the operations that have a target.
pub fn targeted() -> Vec<String> {
    TARGETS.iter().map(|target| format!("{}$", target.operation)).collect()
}

/// As prefixes, the operations that the committed figures cover.
pub fn recorded() -> Vec<String> {
    let with_peers = BASELINES.iter().map(|peer| format!("{}$", peer.operation));
    let others = rows(include_str!("../../speed/others.txt")).flatten().map(str::to_owned);
    targeted().into_iter().chain(with_peers).chain(others).collect()
}

/// The arguments of each process. Every family has its own, so that its figures do not depend on the others.
fn by_family(prefixes: &[String]) -> Vec<Vec<String>> {
    let prefixes = distinct(prefixes.iter().map(String::as_str));
    let members = |name| prefixes.iter().filter(|prefix| family(prefix) == name).map(|&it| it.to_owned()).collect();
    distinct(prefixes.iter().copied().map(family)).into_iter().map(members).collect()
}

#[derive(Default)]
pub struct Scoreboard {
    pub figures: Vec<Figure>,
    /// What makes a figure worthless.
    pub faults: Vec<String>,
}

impl Scoreboard {
    pub fn measure(&mut self, program: &Program, cores: &[Core], prefixes: &[String]) -> Result<()> {
        let families = by_family(prefixes);
        let runs: Vec<_> = families.iter().flat_map(|family| alike(cores).map(move |cores| (cores, family))).collect();
        let records = in_parallel(&runs, |(cores, arguments)| program.run(Mode::Cycles, cores, arguments))?;
        for ((cores, _), records) in runs.iter().zip(records) {
            for record in &records {
                cores.iter().for_each(|&core| self.add(core, record, program.variant.backend.is_none()));
            }
        }
        Ok(())
    }

    fn add(&mut self, core: Core, record: &Value, is_default_backend: bool) {
        let operation = text(record, "name");
        let mut fault = |what: &str| self.faults.push(format!("{operation} on the {core} {what}"));
        if number(record, "undecoded") > 0.0 {
            fault("runs instructions that the model cannot decode");
        }
        // The scalar multiplier may be the faster for a single product, and on the wide cores.
        let expects_neon = is_default_backend && core < Core::V1 && !is_one_step(operation);
        if expects_neon && target(operation).is_some() && number(record, "vector_mul") == 0.0 {
            fault("does not use NEON");
        }
        let (cycles, instructions) = (number(&record["cycles"], &core.to_string()), number(record, "instructions"));
        let stack = number(record, "stack") as u64;
        // An operation that is reported several times counts with its worst figures.
        match self.figures.iter_mut().find(|figure| figure.operation == operation && figure.core == core) {
            Some(worst) => {
                worst.cycles = worst.cycles.max(cycles);
                worst.instructions = worst.instructions.max(instructions);
                worst.stack = worst.stack.max(stack);
            }
            None => self.figures.push(Figure { operation: operation.to_owned(), core, cycles, instructions, stack }),
        }
    }

    pub fn table(&self) -> String {
        let mut table = String::new();
        for architecture in Architecture::ALL {
            let rows = rows_of(&self.figures, architecture);
            let Some(first) = rows.first() else { continue };
            let cores: String = first.0.iter().map(|figure| format!("{:>12}{:8}", figure.core, "")).collect();
            table += &format!("{architecture:32}{cores}  stack   fastest peer\n");
            for row in &rows {
                table += &format!("{:32}", row.operation());
                for figure in &row.0 {
                    let ratio = figure.standing().map_or(String::new(), |Standing { ratio, short_of, .. }| {
                        format!("{ratio:6.2}x{}", if short_of.is_some() { "!" } else { "" })
                    });
                    table += &format!("{:>12}{ratio:8}", with_commas(figure.cycles));
                }
                let is_deep = target(row.operation()).is_some_and(|target| row.stack() > target.stack_bytes);
                let (stack, mark) = (with_commas(row.stack() as f64), if is_deep { '!' } else { ' ' });
                table += format!("{stack:>7}{mark}  {}", row.peers()).trim_end();
                table += "\n";
            }
            table += "\n";
        }
        table + "Modelled cycles, times as fast as the fastest peer, and bytes of stack. ! marks a missed target.\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rsa_sign(core: Core, cycles: u64, vector_mul: u64) -> Scoreboard {
        let record = serde_json::json!({
            "name": "rsa2048/sign", "cycles": { core.to_string(): cycles },
            "instructions": 1, "stack": 1, "vector_mul": vector_mul, "undecoded": 0,
        });
        let mut scoreboard = Scoreboard::default();
        scoreboard.add(core, &record, true);
        scoreboard
    }

    #[test]
    fn ratio_is_to_the_fastest_peer_of_each_core() {
        let [a53, a76] = [Core::A53, Core::A76].map(|core| rsa_sign(core, 3_000_000, 1).figures[0].standing().unwrap());
        assert_eq!((a53.peer, a53.short_of, a76.peer, a76.short_of), ("openssl", None, "aws-lc", Some(1.9)));
    }

    #[test]
    fn scalar_code_is_a_fault_except_on_the_wide_cores() {
        let faults = |core, vector_mul| rsa_sign(core, 1, vector_mul).faults.len();
        assert_eq!([faults(Core::A76, 0), faults(Core::A76, 1), faults(Core::V1, 0)], [1, 0, 0]);
    }

    #[test]
    fn each_family_has_one_run_that_names_its_targets() {
        let runs = by_family(&recorded());
        let bn638: Vec<_> = runs.iter().filter(|run| run[0].starts_with("bn638/")).collect();
        assert_eq!(bn638, [&["bn638/pairing$", "bn638/pairing-affine"]]);
    }
}
