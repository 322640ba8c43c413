//! The checkout, and how to build it.

use crate::architecture::{Architecture, Core};
use crate::process::capture;
use crate::toolchain::Toolchain;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub struct Project {
    pub root: PathBuf,
    pub target_dir: PathBuf,
    pub toolchain: Toolchain,
    pub architectures: Vec<Architecture>,
    /// Those to model, all of the architectures above.
    pub cores: Vec<Core>,
    /// All of them, if none.
    pub features: Option<String>,
}

impl Project {
    pub fn new(toolchain: Toolchain, cores: Vec<Core>, features: Option<String>) -> Self {
        let xtask = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
        let root = Path::new(&xtask).parent().expect("xtask is inside the checkout").to_owned();
        let target_dir = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
        let mut architectures: Vec<_> = cores.iter().map(|core| core.architecture()).collect();
        architectures.dedup();
        Self { root, target_dir, toolchain, architectures, cores, features }
    }

    pub fn cores_of(&self, architecture: Architecture) -> Vec<Core> {
        self.cores.iter().copied().filter(|core| core.architecture() == architecture).collect()
    }

    /// `cargo` with these space-separated arguments, in the checkout.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut command = self.toolchain.cargo(arguments);
        command.current_dir(&self.root).env("CARGO_TARGET_DIR", &self.target_dir);
        // rustc's allocator then takes huge pages and keeps what it frees, which halves its page faults.
        // An ARM board may lack the memory for that.
        let allocator = ("MALLOC_CONF", "thp:always,metadata_thp:always,dirty_decay_ms:-1");
        command.envs((!crate::HOST_IS_ARM).then_some(allocator));
        command
    }

    /// Gives `cargo` a folder of its own, so that it neither waits for other builds nor disturbs them.
    pub fn build_apart(&self, cargo: &mut Command, folder: &str) {
        cargo.env("CARGO_TARGET_DIR", self.target_dir.join(folder));
    }

    /// `cargo`, for the library's package with the chosen features.
    pub fn cargo_with_features(&self, arguments: &str) -> Command {
        let mut command = self.cargo(arguments);
        command.args(self.feature_options());
        command
    }

    /// The same, and with all features for the provider too, so that both share one build of the library.
    pub fn cargo_with_provider(&self, arguments: &str) -> Command {
        let mut command = self.cargo_with_features(arguments);
        if self.features.is_none() {
            command.args(["--package=twinlane", "--package=twinlane-rustls"]);
        }
        command
    }

    pub fn feature_options(&self) -> Vec<&str> {
        self.features
            .as_deref()
            .map_or(vec!["--all-features"], |list| vec!["--no-default-features", "--features", list])
    }

    /// The chosen features, or else all of the library's, without these.
    pub fn features_except(&self, unwanted: &[&str]) -> Result<Vec<String>> {
        let mut names = self.feature_names()?;
        names.retain(|name| name != "default" && !unwanted.contains(&name.as_str()));
        Ok(names)
    }

    fn feature_names(&self) -> Result<Vec<String>> {
        if let Some(chosen) = &self.features {
            return Ok(chosen.split(',').map(str::to_owned).collect());
        }
        let metadata = capture(&mut self.cargo("metadata --no-deps --format-version 1"))?;
        let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
        let library = metadata["packages"].as_array().and_then(|all| all.iter().find(|one| one["name"] == "twinlane"));
        let table = library.and_then(|library| library["features"].as_object()).context("cargo lists no features")?;
        Ok(table.keys().cloned().collect())
    }

    pub fn generator(&self) -> Command {
        self.cargo("run --quiet --package generator --")
    }

    pub fn prover(&self) -> Command {
        self.cargo("run --quiet --package prover --")
    }

    pub fn read(&self, path: &str) -> Result<String> {
        fs::read_to_string(self.root.join(path)).with_context(|| format!("cannot read {path}"))
    }
}

/// The files of the working tree that git does not ignore, relative to `root`.
pub fn working_files(root: &Path) -> Result<Vec<PathBuf>> {
    let mut git = Command::new("git");
    let listing =
        capture(git.current_dir(root).args(["ls-files", "-z", "--cached", "--others", "--exclude-standard"]))?;
    Ok(listing.split('\0').map(PathBuf::from).filter(|file| root.join(file).is_file()).collect())
}

pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_under(&path)? } else { vec![path] });
    }
    Ok(files)
}
