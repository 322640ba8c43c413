//! The builds of the library that the tests and clippy share.

use crate::architecture::Architecture;
use crate::project::Project;
use std::path::PathBuf;
use std::process::Command;

const PROFILE: &str = "checks";

fn folder_for(architecture: Architecture) -> String {
    format!("tests-{architecture}")
}

/// `cargo` for the library and the provider, on this machine if there is no architecture. It compiles the tests quickly.
pub fn quick_cargo(project: &Project, architecture: Option<Architecture>, command: &str, arguments: &str) -> Command {
    let mut cargo = project.cargo_with_provider(&format!("{command} --quiet --locked --profile={PROFILE} {arguments}"));
    wrap_rustc(project, &mut cargo, "quick-rustc");
    if let Some(architecture) = architecture {
        project.build_apart(&mut cargo, &folder_for(architecture));
        cargo.arg(architecture.target_option());
    }
    cargo
}

/// Has this script of `.cargo/` compile the workspace's own crates. Their dependencies are the same for every script.
pub fn wrap_rustc(project: &Project, cargo: &mut Command, script: &str) {
    cargo.env("RUSTC_WORKSPACE_WRAPPER", project.root.join(".cargo").join(script));
}

pub fn examples_for(project: &Project, architecture: Architecture) -> PathBuf {
    project.target_dir.join(folder_for(architecture)).join(architecture.triple()).join(PROFILE).join("examples")
}
