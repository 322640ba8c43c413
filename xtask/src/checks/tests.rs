//! `cargo test` on each backend.

use crate::architecture::Architecture;
use crate::process::capture;
use crate::project::Project;
use anyhow::{Result, ensure};
use std::process::Command;

const EXPECTED_BACKEND: &str = "TWINLANE_EXPECT_BACKEND";

/// Runs the tests, and counts those that passed.
fn count(cargo: &mut Command) -> Result<u32> {
    let output = capture(cargo)?;
    let passed = |line: &str| line.strip_prefix("test result: ok. ")?.split(' ').next()?.parse::<u32>().ok();
    let total = output.lines().filter_map(passed).sum();
    ensure!(total > 0, "no test ran\n{output}");
    Ok(total)
}

pub fn on_host(project: &Project) -> Result<String> {
    // The tests run these. The examples that measure take long to build, and other steps cover them.
    if project.features.is_none() {
        let examples = "--example sign --example verify --example keygen --example derive";
        capture(&mut project.cargo_with_features(&format!("build --quiet {examples}")))?;
    }
    let mut cargo = project.cargo_with_features("test --quiet --locked --no-fail-fast --tests");
    // An ARM machine may or may not have NEON.
    cargo.envs((!crate::HOST_IS_ARM).then_some((EXPECTED_BACKEND, "portable")));
    Ok(format!("{} tests", count(&mut cargo)?))
}

pub fn of_documentation(project: &Project) -> Result<String> {
    Ok(format!("{} examples, the README's among them", count(&mut project.cargo_with_features("test --quiet --doc"))?))
}

/// These reach every kernel and every curve. The other test programs take minutes to compile for each target, and
/// the skipped test takes two to run without NEON.
pub const ROUTINE: &str = "--lib --test suite -- harness:: vectors:: bigint:: rsa:: fourq:: --skip the_longest_primes";
pub const ALL: &str = "--tests";

/// On armv7 the same programs run again on a processor without NEON, which traps every NEON instruction.
pub fn emulated(project: &Project, architecture: Architecture, programs: &str) -> Result<String> {
    let processors: &[_] = match architecture {
        Architecture::Armv7 => &[("cortex-a9", "armv7-neon"), ("cortex-a9,neon=off", "portable")],
        Architecture::Aarch64 => &[("cortex-a53", "aarch64-neon")],
    };
    // No test switches backends, so they get the code that a dependent crate gets.
    let features = project.features_except(&["backend-switch"])?.join(",");
    let mut counts = Vec::new();
    for (processor, backend) in processors {
        let mut cargo = project.cargo("test --quiet --no-fail-fast --no-default-features");
        cargo.args(["--features", &features]).arg(architecture.target_option()).args(programs.split(' '));
        cargo.env("QEMU_CPU", processor).env(EXPECTED_BACKEND, backend);
        counts.push(format!("{} tests on {backend}", count(&mut cargo).map_err(|error| error.context(*processor))?));
    }
    Ok(counts.join(", "))
}

pub fn of_tools(project: &Project) -> Result<String> {
    let arguments = "test --quiet --no-fail-fast --package xtask --package cycle-model --package generator";
    let mut cargo = project.cargo(arguments);
    // Optimising the generator takes far longer than its tests do.
    cargo.arg("--config=profile.dev.package.generator.opt-level=0");
    Ok(format!("{} tests", count(&mut cargo)?))
}

pub fn generated_files(project: &Project) -> Result<String> {
    capture(project.generator().arg("--check")).map(|_| "the committed files are current".to_owned())
}
