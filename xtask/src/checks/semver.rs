//! The public API of the last release still holds.

use crate::process::capture;
use crate::project::Project;
use crate::toolchain::cache_folder;
use anyhow::Result;
use std::path::PathBuf;

const RELEASE: &str = "fed2d3d";
/// It must read the rustdoc format of the Rust in use.
const TOOL_VERSION: &str = "0.51.0";

fn tool(project: &Project) -> Result<PathBuf> {
    let root = cache_folder()?.join(format!("cargo-semver-checks-{TOOL_VERSION}"));
    let program = root.join("bin/cargo-semver-checks");
    if !program.exists() {
        eprintln!("Building cargo-semver-checks {TOOL_VERSION} into {}", root.display());
        // Optimising it takes far longer than its one run does.
        let arguments = format!("install --quiet --locked --debug cargo-semver-checks@{TOOL_VERSION}");
        let mut install = project.toolchain.cargo(&arguments);
        install.args([r#"--config=profile.dev.package."*".opt-level=0"#, "--config=profile.dev.debug=false"]);
        capture(install.arg("--root").arg(&root))?;
    }
    Ok(program)
}

pub fn check(project: &Project) -> Result<String> {
    let mut command = project.toolchain.running(&tool(project)?);
    command.current_dir(&project.root).env("CARGO_TARGET_DIR", &project.target_dir);
    // Without a release type, a version that has moved on from 0.1 would permit any break.
    command.args(["semver-checks", "--package=twinlane", "--all-features", "--release-type=minor"]);
    capture(command.args(["--baseline-rev", RELEASE]))?;
    Ok(format!("the API of {RELEASE} holds"))
}
