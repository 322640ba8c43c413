//! Where an operation's modelled cycles go, and where the traces of two secrets part.

use super::model::{Mode, Program, Variant, alike, number, text};
use super::with_commas;
use crate::architecture::Core;
use crate::project::Project;
use anyhow::{Result, ensure};
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::AddAssign;

/// Functions under this share of the cycles, their callees included, are left out.
const LEAST_SHARE: f64 = 0.005;
const MOST_DIFFERENCES: usize = 12;

#[derive(Clone, Copy, Default)]
struct Tally {
    executions: f64,
    vector_multiplies: f64,
    entries: f64,
    /// On the cores of one run.
    own: [f64; 3],
    /// On the first core.
    callees: f64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.executions += other.executions;
        self.vector_multiplies += other.vector_multiplies;
        self.entries += other.entries;
        self.own = std::array::from_fn(|core| self.own[core] + other.own[core]);
        self.callees += other.callees;
    }
}

#[derive(Default)]
struct Instruction {
    symbol: String,
    text: String,
    tally: Tally,
    traces: Vec<u64>,
}

struct Region {
    name: String,
    by_address: BTreeMap<u64, Instruction>,
}

fn demangle(symbol: &str) -> String {
    if symbol.is_empty() { "(shared libraries)".to_owned() } else { format!("{:#}", rustc_demangle::demangle(symbol)) }
}

fn regions(records: &[Value]) -> Vec<Region> {
    let (mut regions, mut by_address) = (Vec::new(), BTreeMap::<u64, Instruction>::new());
    for record in records {
        if let Some(name) = record["name"].as_str() {
            regions.push(Region { name: name.to_owned(), by_address: std::mem::take(&mut by_address) });
            continue;
        }
        let instruction = by_address.entry(record["address"].as_u64().unwrap_or_default()).or_default();
        instruction.symbol = text(record, "symbol").to_owned();
        instruction.text = text(record, "text").replace('\t', " ");
        instruction.traces.extend(record["trace"].as_u64());
        instruction.tally += Tally {
            executions: number(record, "executions"),
            vector_multiplies: number(record, "vector_mul"),
            entries: number(record, "entries"),
            own: std::array::from_fn(|core| record["own"][core].as_f64().unwrap_or_default()),
            callees: record["callees"][0].as_f64().unwrap_or_default(),
        };
    }
    regions
}

fn show_functions(region: &Region, cores: &[Core]) {
    let (mut by_symbol, mut total) = (BTreeMap::<&str, Tally>::new(), Tally::default());
    for instruction in region.by_address.values() {
        *by_symbol.entry(&instruction.symbol).or_default() += instruction.tally;
        total += Tally { callees: 0.0, ..instruction.tally };
    }
    let mut functions: Vec<_> = by_symbol.into_iter().map(|(symbol, tally)| (demangle(symbol), tally)).collect();
    functions.retain(|(_, tally)| tally.own[0] + tally.callees >= LEAST_SHARE * total.own[0]);
    functions.sort_by(|(_, a), (_, b)| b.own[0].total_cmp(&a.own[0]));

    let names: String = cores.iter().map(|core| format!("{core:>12}")).collect();
    println!("  own  +callees{names}   calls instructions  vector_mul  function");
    for (name, tally) in [("(all)".to_owned(), total)].into_iter().chain(functions) {
        let share = |cycles: f64| 100.0 * cycles / total.own[0];
        let (own, with_callees) = (share(tally.own[0]), share(tally.own[0] + tally.callees));
        let cycles = tally.own.map(|cycles| format!("{:>12}", with_commas(cycles)))[..cores.len()].concat();
        let [calls, executions, multiplies] =
            [tally.entries, tally.executions, tally.vector_multiplies].map(with_commas);
        println!("{own:5.1}% {with_callees:7.1}%{cycles} {calls:>7} {executions:>12} {multiplies:>11}  {name}");
    }
}

fn show_instructions(region: &Region, cores: &[Core], function: &str) {
    let (mut symbol, mut is_wanted) = (None, false);
    for (address, instruction) in &region.by_address {
        if symbol.replace(&instruction.symbol) != Some(&instruction.symbol) {
            let name = demangle(&instruction.symbol);
            is_wanted = name.contains(function);
            if is_wanted {
                let names: String = cores.iter().map(|core| format!("{core:>6}")).collect();
                println!("{name}\n   address      runs{names}  (cycles a run)");
            }
        }
        if is_wanted {
            let Tally { executions, own, .. } = instruction.tally;
            let cycles = own.map(|cycles| format!("{:6.1}", cycles / executions))[..cores.len()].concat();
            println!("{address:10x} {:>9}{cycles}  {}", with_commas(executions), instruction.text);
        }
    }
}

/// Lists instructions that ran equally often but jumped or pointed elsewhere: there a difference starts.
fn show_differences(secrets: &[Region]) {
    let mut differences = BTreeMap::new();
    for other in &secrets[1..] {
        for (address, instruction) in &secrets[0].by_address {
            let Some(twin) = other.by_address.get(address).filter(|twin| twin.traces != instruction.traces) else {
                continue;
            };
            let follows = twin.tally.executions != instruction.tally.executions;
            differences.insert((follows, address), instruction);
        }
    }
    println!("{} secrets; {} instructions differ", secrets.len(), differences.len());
    for ((follows, address), instruction) in differences.into_iter().take(MOST_DIFFERENCES) {
        let how = if follows { "other count" } else { "other target" };
        println!("{address:10x}  {how:12}  {:36}  {}", instruction.text, demangle(&instruction.symbol));
    }
}

pub fn show(project: &Project, variant: Variant, prefix: &str, function: Option<&str>) -> Result<()> {
    for &architecture in &project.architectures {
        // One profile for each architecture; `--cores` picks another.
        let chosen = project.cores_of(architecture);
        let cores = alike(&chosen).next().unwrap_or_default();
        let program = Program::cycles(project, architecture, variant)?;
        let mut regions = regions(&program.run(Mode::Profile, cores, &[prefix.to_owned()])?);
        ensure!(!regions.is_empty(), "no operation's name starts with {prefix}");
        if regions.iter().any(|region| region.name == prefix) {
            regions.retain(|region| region.name == prefix);
        }
        for group in regions.chunk_by(|a, b| a.name == b.name) {
            println!("\n{} on {architecture}, in modelled cycles", group[0].name);
            match function {
                Some(function) => show_instructions(&group[0], cores, function),
                None if group.len() > 1 => show_differences(group),
                None => show_functions(&group[0], cores),
            }
        }
    }
    Ok(())
}
