//! rustfmt, clippy and rustdoc, with warnings denied.

use super::builds::{quick_cargo, wrap_rustc};
use crate::architecture::Architecture;
use crate::process::capture;
use crate::project::Project;
use anyhow::{Result, ensure};
use std::fs;
use std::process::Command;

/// The packages besides the provider that use the library. They share the dependencies of its tests on the host.
const DEPENDENTS: [&str; 3] = ["comparison", "outside", "twinlane-fuzz"];

pub fn format(project: &Project) -> Result<String> {
    capture(&mut project.cargo("fmt --all --check")).map(|_| String::new())
}

/// Makes a `cargo build` a run of clippy.
fn lint(project: &Project, build: &mut Command) -> Result<String> {
    wrap_rustc(project, build, "lint-rustc");
    capture(build.args(["--all-targets", "--keep-going"])).map(|_| String::new())
}

pub fn clippy(project: &Project, architecture: Option<Architecture>) -> Result<String> {
    let mut build = quick_cargo(project, architecture, "build", "");
    if architecture.is_none() && project.features.is_none() {
        // Nothing is linked, so an empty archive stands in for libFuzzer.
        let archive = project.target_dir.join("libempty.a");
        if !archive.exists() {
            fs::create_dir_all(&project.target_dir)?;
            fs::write(&archive, "!<arch>\n")?;
        }
        build.env("CUSTOM_LIBFUZZER_PATH", archive).args(DEPENDENTS.map(|name| format!("--package={name}")));
    }
    lint(project, &mut build)
}

pub fn clippy_tools(project: &Project) -> Result<String> {
    // The sources of `lean` are the library's examples.
    let others = ["twinlane", "twinlane-rustls", "lean"].iter().chain(&DEPENDENTS);
    lint(project, project.cargo("build --quiet --workspace").args(others.map(|name| format!("--exclude={name}"))))
}

pub fn rustdoc(project: &Project) -> Result<String> {
    let arguments = "doc --quiet --no-deps --lib";
    for mut cargo in [project.cargo_with_provider(arguments), project.cargo(arguments)] {
        capture(cargo.env("RUSTDOCFLAGS", "--deny=warnings"))?;
    }
    Ok("with all features and with the default ones".to_owned())
}

pub fn without_allocator(project: &Project) -> Result<String> {
    let features = project.features_except(&["std", "alloc", "x509", "openssh", "jwk", "encrypted-keys", "serde"])?;
    lint_features(project, &features.join(","), Some(Architecture::Aarch64))?;
    Ok(format!("{} features together", features.len()))
}

fn lint_features(project: &Project, features: &str, architecture: Option<Architecture>) -> Result<String> {
    let mut clippy = project.cargo(&format!("clippy --quiet --no-default-features --features={features}"));
    clippy.env("CARGO_TARGET_DIR", project.target_dir.join("features")).env("CARGO_INCREMENTAL", "0");
    clippy.args(architecture.map(Architecture::target_option));
    capture(clippy.args(["--", "--deny=warnings"])).map(|_| String::new())
}

/// What each feature is paired with, and on which target. Every feature meets every base and every target once.
pub const BASES: [(&str, Option<Architecture>); 3] =
    [("", Some(Architecture::Armv7)), ("alloc", Some(Architecture::Aarch64)), ("std", None)];

pub fn each_feature(project: &Project, base: &str, architecture: Option<Architecture>) -> Result<String> {
    let features = project.features_except(&["std", "alloc"])?;
    let mut failures = Vec::new();
    for feature in [String::new()].iter().chain(&features) {
        let outcome = lint_features(project, &format!("{base},{feature}"), architecture);
        failures.extend(outcome.err().map(|error| error.to_string()));
    }
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(format!("{} features alone", features.len()))
}
