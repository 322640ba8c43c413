//! rustfmt, clippy and rustdoc, with warnings denied.

use crate::architecture::Architecture;
use crate::process::capture;
use crate::project::Project;
use anyhow::{Result, ensure};
use std::process::Command;

/// Packages of their own, which the workspace's commands pass over.
pub const OTHER_PACKAGES: [&str; 3] = ["fuzz", "peers", "xtask/outside"];

pub fn format(project: &Project) -> Result<String> {
    capture(&mut project.cargo("fmt --all --check"))?;
    for package in OTHER_PACKAGES {
        capture(&mut project.cargo(&format!("fmt --check --manifest-path {package}/Cargo.toml")))?;
    }
    Ok(String::new())
}

fn deny_warnings(clippy: &mut Command, architecture: Option<Architecture>) -> Result<String> {
    clippy.args(architecture.map(Architecture::target_option));
    capture(clippy.args(["--", "--deny=warnings"])).map(|_| String::new())
}

pub fn clippy(project: &Project, architecture: Option<Architecture>) -> Result<String> {
    // In the tests' profile, their macros and build scripts serve again.
    let arguments = format!("clippy --quiet --locked --profile={} --all-targets --keep-going", super::tests::PROFILE);
    deny_warnings(&mut project.cargo_with_provider(&arguments), architecture)
}

pub fn clippy_tools(project: &Project) -> Result<String> {
    // The sources of `lean` are the library's examples.
    let arguments = "clippy --quiet --all-targets --keep-going --workspace --exclude twinlane --exclude twinlane-rustls --exclude lean";
    deny_warnings(&mut project.cargo(arguments), None)
}

pub fn clippy_other_package(project: &Project, package: &str) -> Result<String> {
    let mut clippy =
        project.cargo(&format!("clippy --quiet --all-targets --all-features --manifest-path {package}/Cargo.toml"));
    project.build_apart(&mut clippy, "other-packages");
    // Nothing is linked, so libFuzzer need not be built.
    clippy.env("CUSTOM_LIBFUZZER_PATH", project.root.join("libunused.a")).env("CARGO_PROFILE_DEV_DEBUG", "false");
    if package == "peers" {
        return deny_warnings(clippy.arg("--config=peers/without-c.toml"), Some(Architecture::Aarch64));
    }
    deny_warnings(&mut clippy, None)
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
    deny_warnings(&mut clippy, architecture)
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
