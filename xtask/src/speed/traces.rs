//! The constant-time check: every secret must leave the same trace, and the planted leaks must not.

use super::model::{Mode, Program, Variant, number, text};
use super::tables::rows;
use crate::architecture::Core;
use crate::project::Project;
use anyhow::{Result, ensure};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const REQUIRED: &str = include_str!("../../speed/traces.txt");
const CONTROLS: [&str; 2] = ["leaky/branch", "leaky/index"];
const LEAST_SECRETS: usize = 4;
/// The 64-bit multiplications that a secret operation may make off the wide tier. The compiler uses a few for addresses.
const MOST_WIDE_PRODUCTS: f64 = 64.0;

struct Verdict {
    line: String,
    holds: bool,
}

fn judge(records: &[Value], required: impl Iterator<Item = String>, most_wide_products: f64) -> Vec<Verdict> {
    let mut groups: BTreeMap<_, _> = required.chain(CONTROLS.map(str::to_owned)).map(|name| (name, vec![])).collect();
    for record in records {
        let trace = (text(record, "path"), text(record, "addresses"), number(record, "wide_mul") as u64);
        groups.entry(text(record, "name").to_owned()).or_default().push(trace);
    }
    let verdict = |(name, runs): (String, Vec<(&str, &str, u64)>)| {
        let wide_products = runs.iter().map(|run| run.2).max().unwrap_or(0);
        let (secrets, traces) = (runs.len(), BTreeSet::from_iter(runs).len());
        let holds = if name.starts_with("leaky/") { traces > 1 } else { traces == 1 && secrets >= LEAST_SECRETS };
        let holds = holds && wide_products as f64 <= most_wide_products;
        let line = format!("{name:30} {secrets} secrets, {traces} traces, {wide_products} 64-bit multiplications");
        Verdict { line: if holds { line } else { line + "  FAULT" }, holds }
    };
    groups.into_iter().map(verdict).collect()
}

/// Returns a line for each operation. The prefixes leave out `ct/`.
pub fn check(project: &Project, program: &Program, prefixes: &[String]) -> Result<Vec<String>> {
    let mut wanted: Vec<_> = prefixes.iter().map(|prefix| format!("ct/{}", prefix.trim_start_matches("ct/"))).collect();
    wanted.extend(prefixes.is_empty().then(|| "ct/".to_owned()));
    // A build with only some features has only some operations.
    let is_required =
        |name: &String| project.features.is_none() && wanted.iter().any(|prefix| name.starts_with(prefix));
    let required = rows(REQUIRED).flatten().map(|name| format!("ct/{name}")).filter(is_required);
    let arguments = [&wanted[..], &["leaky/".to_owned()]].concat();
    let cores = project.cores_of(program.architecture);
    let is_wide =
        program.variant.backend.map_or(matches!(cores[0], Core::V1 | Core::M1), |name| name == "aarch64-wide");
    // The portable backend of a NEON build runs only when a benchmark forces it.
    // At "z" the compiler multiplies for each index into a slice, so the count shows nothing.
    let is_exempt = is_wide || program.variant.backend == Some("portable") || program.variant.small;
    let most_wide_products = if is_exempt { f64::INFINITY } else { MOST_WIDE_PRODUCTS };
    let verdicts = judge(&program.run(Mode::Trace, &cores, &arguments)?, required, most_wide_products);

    let faults: Vec<_> = verdicts.iter().filter(|verdict| !verdict.holds).map(|verdict| &*verdict.line).collect();
    ensure!(
        faults.is_empty(),
        "on {}:\n{}\n`cargo xtask profile ct/NAME` shows where traces differ",
        program
            .variant
            .backend
            .map_or(program.architecture.to_string(), |name| format!("{}, {name}", program.architecture)),
        faults.join("\n")
    );
    ensure!(verdicts.len() > CONTROLS.len(), "no secret operation's name starts with {}", wanted.join(" or "));
    Ok(verdicts.into_iter().map(|verdict| verdict.line).collect())
}

pub fn show(project: &Project, variant: Variant, prefixes: &[String]) -> Result<()> {
    for &architecture in &project.architectures {
        let lines = check(project, &Program::cycles(project, architecture, variant)?, prefixes)?;
        println!("{architecture}\n{}", lines.join("\n"));
    }
    Ok(())
}

#[test]
fn only_equal_secrets_and_unequal_controls_hold() {
    let holds = |name: &str, addresses: &[&str]| {
        let record =
            |addresses| serde_json::json!({ "name": name, "path": "p", "addresses": addresses, "wide_mul": 0 });
        let verdicts = judge(&addresses.iter().map(record).collect::<Vec<_>>(), ["ct/a".to_owned()].into_iter(), 0.0);
        verdicts.iter().find(|verdict| verdict.line.starts_with(name)).unwrap().holds
    };
    assert!(holds("ct/a", &["1"; 4]));
    assert!(!holds("ct/a", &["1", "1", "1", "2"]));
    assert!(!holds("ct/a", &["1"; 3]));
    assert!(!holds("ct/a", &[]));
    assert!(holds("leaky/index", &["1", "2"]));
    assert!(!holds("leaky/index", &["1"; 4]));
}

#[test]
fn too_many_wide_products_are_a_fault() {
    let record = serde_json::json!({ "name": "ct/a", "path": "p", "addresses": "a", "wide_mul": 9 });
    let holds = |most| judge(&vec![record.clone(); 4], std::iter::empty(), most)[0].holds;
    assert_eq!([holds(9.0), holds(8.0)], [true, false]);
}
