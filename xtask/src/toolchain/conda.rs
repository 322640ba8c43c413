//! conda-forge's Rust: the Rust project's own compiler, with its sources and without ARM targets.

use super::{Toolchain, cache_folder};
use crate::architecture::Architecture;
use crate::process::{capture, find};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const VERSION: &str = "1.96.0";

pub fn has_sources(sysroot: &Path) -> bool {
    sysroot.join("lib/rustlib/src/rust/library/core").is_dir()
}

pub fn prefix() -> Result<PathBuf> {
    Ok(cache_folder()?.join("conda-rust"))
}

/// Its folder, or none where there is no micromamba.
pub fn rust() -> Result<Option<PathBuf>> {
    let prefix = prefix()?;
    if !has_sources(&prefix) {
        if find("micromamba").is_none() {
            return Ok(None);
        }
        eprintln!("Installing conda-forge's Rust and its sources into {}", prefix.display());
        let host = capture(Command::new("rustc").arg("--print=host-tuple"))?;
        let packages =
            ["rust", "rust-src", &format!("rust-std-{}", host.trim())].map(|name| format!("{name}={VERSION}"));
        // Its other dependency is a C compiler, and the system's serves.
        let arguments = "create --yes --quiet --no-deps --channel conda-forge --prefix";
        capture(Command::new("micromamba").args(arguments.split(' ')).arg(&prefix).args(packages))?;
    }
    Ok(Some(prefix))
}

/// The same folder, once it has a standard library for both ARM targets.
pub fn rust_with_arm_targets() -> Result<Option<PathBuf>> {
    let Some(prefix) = rust()? else { return Ok(None) };
    let folder_of = |architecture: &Architecture| prefix.join("lib/rustlib").join(architecture.triple());
    let missing: Vec<_> =
        Architecture::ALL.into_iter().filter(|architecture| !folder_of(architecture).exists()).collect();
    if missing.is_empty() {
        return Ok(Some(prefix));
    }
    eprintln!("Building Rust's standard library for ARM into {}", prefix.display());
    let package = tempfile::tempdir_in(&prefix)?;
    build_standard_library(&prefix, package.path(), &missing)?;
    for architecture in &missing {
        // The rename leaves a target whole or absent.
        let built = package.path().join(architecture.triple());
        fs::rename(built.join("release/deps"), built.join("lib")).context("Cargo left no libraries")?;
        fs::rename(built, folder_of(architecture))?;
    }
    Ok(Some(prefix))
}

/// Builds an empty package in `folder`, for which Cargo first compiles the libraries that tests link.
fn build_standard_library(prefix: &Path, folder: &Path, architectures: &[Architecture]) -> Result<()> {
    let run = |arguments: &str| {
        let mut cargo = Toolchain::Unpacked(prefix.to_owned()).tool("cargo");
        cargo.current_dir(folder).env("CARGO_TARGET_DIR", folder).env("RUSTC_BOOTSTRAP", "1").env("RUSTFLAGS", "");
        capture(cargo.args(arguments.split(' ')))
    };
    run("init --lib --name=empty --vcs=none")?;
    let targets: Vec<_> = architectures.iter().map(|architecture| architecture.target_option()).collect();
    let options = "--release --config=profile.release.codegen-units=1 -Zbuild-std=std,test";
    // No measured program links these.
    let unoptimised =
        ["getopts", "proc_macro", "test"].map(|name| format!("--config=profile.release.package.{name}.opt-level=0"));
    run(&format!("build {options} {} {}", unoptimised.join(" "), targets.join(" "))).map(drop)
}
