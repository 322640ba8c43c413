//! `cargo test` on each backend.

use super::builds::{examples_for, quick_cargo};
use crate::architecture::{Architecture, Core};
use crate::process::capture;
use crate::project::Project;
use crate::speed::model::{self, FORCED_BACKEND, Variant};
use crate::toolchain::Emulator;
use anyhow::{Context, Result, ensure};
use std::process::Command;

const EXPECTED_BACKEND: &str = "TWINLANE_EXPECT_BACKEND";
/// A processor that traps every NEON instruction.
const WITHOUT_NEON: &str = "cortex-a9,neon=off";
const PROVER_TESTS: &str = "test --quiet --package prover --";
const ALL_PROOFS: &str = "every_kernel_is_proved";

/// Runs the tests, and counts those that passed.
fn count(cargo: &mut Command) -> Result<u32> {
    let output = capture(cargo)?;
    let passed = |line: &str| line.strip_prefix("test result: ok. ")?.split(' ').next()?.parse::<u32>().ok();
    let total = output.lines().filter_map(passed).sum();
    ensure!(total > 0, "no test ran\n{output}");
    Ok(total)
}

pub fn on_host(project: &Project) -> Result<String> {
    crate::toolchain::require(&[("openssl", "openssl")])?;
    // The tests run these. The examples that measure take long to build, and other steps cover them.
    if project.features.is_none() {
        let examples =
            "--example sign --example verify --example keygen --example derive --example client --example server";
        capture(&mut quick_cargo(project, None, "build", examples))?;
    }
    let mut cargo = quick_cargo(project, None, "test", "--no-fail-fast --tests");
    // An ARM machine may or may not have NEON.
    cargo.envs((!crate::HOST_IS_ARM).then_some((EXPECTED_BACKEND, "portable")));
    Ok(format!("{} tests", count(&mut cargo)?))
}

pub fn of_documentation(project: &Project) -> Result<String> {
    Ok(format!("{} examples, the README's among them", count(&mut quick_cargo(project, None, "test", "--doc"))?))
}

/// One run of an architecture's test programs.
pub struct Run {
    pub architecture: Architecture,
    pub backend: &'static str,
    processor: &'static str,
    /// For a backend that no processor chooses, the suites that it changes.
    forced_for: Option<&'static str>,
}

pub fn runs() -> [Run; 5] {
    let run = |architecture, processor, backend| Run { architecture, backend, processor, forced_for: None };
    let on = |core: Core, backend| run(core.architecture(), core.emulated(), backend);
    [
        run(Architecture::Armv7, "cortex-a9", "armv7-neon"),
        run(Architecture::Armv7, WITHOUT_NEON, "portable"),
        on(Core::A53, "aarch64-neon"),
        on(Core::V1, "aarch64-wide"),
        Run {
            forced_for: Some("harness:: field:: curve:: edwards:: pairing:: vectors::"),
            ..on(Core::A53, "aarch64-intrinsics")
        },
    ]
}

/// The host's tests of the provider's examples, with those built for ARM and emulated.
pub fn of_tls_programs(project: &Project, architecture: Architecture) -> Result<String> {
    capture(&mut quick_cargo(project, Some(architecture), "build", "--example client --example server"))?;
    let mut cargo = quick_cargo(project, None, "test", "--test provider programs::");
    cargo.env("TWINLANE_EXAMPLES", examples_for(project, architecture));
    cargo.env("TWINLANE_EXAMPLES_ARCHITECTURE", architecture.to_string());
    Ok(format!("{} tests", count(cargo.env(EXPECTED_BACKEND, architecture.backends()[0]))?))
}

pub fn emulated(project: &Project, run: &Run) -> Result<String> {
    let mut cargo = quick_cargo(project, Some(run.architecture), "test", "--no-fail-fast");
    cargo.env("QEMU_CPU", run.processor).env(EXPECTED_BACKEND, run.backend);
    if run.processor == WITHOUT_NEON {
        Emulator::without_neon()?.serve(&mut cargo);
    }
    match run.forced_for {
        Some(suites) => cargo.env(FORCED_BACKEND, run.backend).args(["--test=suite", "--"]).args(suites.split(' ')),
        None => cargo.arg("--tests"),
    };
    Ok(format!("{} tests", count(&mut cargo)?))
}

pub fn of_tools(project: &Project) -> Result<String> {
    let arguments =
        "test --quiet --no-fail-fast --package xtask --package ratio-table --package cycle-model --package generator";
    let mut cargo = project.cargo(arguments);
    // Optimising the generator takes far longer than its tests do.
    cargo.arg("--config=profile.dev.package.generator.opt-level=0");
    Ok(format!("{} tests", count(&mut cargo)?))
}

pub fn generated_files(project: &Project) -> Result<String> {
    capture(project.generator().arg("--check")).map(|_| "the committed files are current".to_owned())
}

/// As a test, so that one build of the prover serves both steps.
pub fn proofs(project: &Project) -> Result<String> {
    let output = capture(project.cargo(PROVER_TESTS).args([ALL_PROOFS, "--nocapture"]))?;
    Ok(output.lines().find(|line| line.contains("kernels are proved")).context("no proof ran")?.to_owned())
}

pub fn of_prover(project: &Project) -> Result<String> {
    Ok(format!("{} tests", count(project.cargo(PROVER_TESTS).args(["--skip", ALL_PROOFS]))?))
}

/// Searches the stack of a release build, on every backend. aarch64 runs on a processor that has DIT.
pub fn residue(project: &Project, architecture: Architecture) -> Result<String> {
    let program = model::build(project, "residue", Some(architecture), Variant::default())?;
    let (processor, timing) = match architecture {
        Architecture::Armv7 => ("cortex-a9", "without DIT"),
        Architecture::Aarch64 => ("max,sve=off,pauth=off", "under DIT"),
    };
    let mut reports = Vec::new();
    for backend in architecture.backends() {
        let mut runner = Command::new(project.root.join(".cargo/run"));
        runner.env("QEMU_CPU", processor).env(FORCED_BACKEND, backend).arg(architecture.to_string()).arg(&program);
        let report = capture(&mut runner)?.trim().to_owned();
        ensure!(report.ends_with(&format!("on {backend}, {timing}")), "expected {backend}, {timing}: {report}");
        reports.push(report);
    }
    Ok(reports.join("; "))
}
