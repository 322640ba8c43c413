//! Finds the committed kernels, and what the Rust beside them says of them.

use crate::assembly::{Architecture, Kernel};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};

/// Where assembly may lie.
const SEARCHED: [&str; 2] = ["src", "benches"];

/// The kernels of one family for one architecture and tier.
pub struct Folder {
    /// Such as `src/backend/neon/field/generated/wide/aarch64`.
    pub path: String,
    /// The `mod.rs` that declares them.
    pub module: String,
    pub kernels: Vec<Kernel>,
}

fn root() -> PathBuf {
    let manifest = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).join("..")
}

fn read(path: &str) -> Result<String> {
    fs::read_to_string(root().join(path)).with_context(|| format!("cannot read {path}"))
}

/// The files below a folder, in order.
fn files_below(folder: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(root().join(folder))? {
        let entry = entry?;
        let path = format!("{folder}/{}", entry.file_name().display());
        files.extend(if entry.file_type()?.is_dir() { files_below(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

/// What lies between the first `start` and the next `end`.
pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Result<&'a str> {
    let found = text.split_once(start).and_then(|(_, rest)| rest.split_once(end));
    Ok(found.with_context(|| format!("the generated Rust lacks `{start}`"))?.0)
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

impl Folder {
    fn read(files: &[String]) -> Result<Self> {
        let path = parent(&files[0]).to_owned();
        let architecture = Architecture::ALL.into_iter().find(|it| path.ends_with(&format!("/{}", it.folder())));
        let architecture = architecture.with_context(|| format!("{}: no contract covers this folder", files[0]))?;
        let module = read(&format!("{}/mod.rs", parent(&path)))?;
        let kernel = |path: &String| {
            let (text, instructions) = (read(path)?, Vec::new());
            let kernel = Kernel { path: path.clone(), architecture, text, clobbers_all: false, instructions };
            Ok(Kernel { clobbers_all: module.contains(&format!(" all fn {}(", kernel.name())), ..kernel })
        };
        Ok(Self { kernels: files.iter().map(kernel).collect::<Result<_>>()?, path, module })
    }

    pub fn all() -> Result<Vec<Self>> {
        let mut files = SEARCHED.map(files_below).into_iter().collect::<Result<Vec<_>>>()?.concat();
        files.retain(|file| file.ends_with(".s"));
        files.chunk_by(|a, b| parent(a) == parent(b)).map(Self::read).collect()
    }

    /// Such as `neon/field` or `wide/bigint`.
    pub fn family(&self) -> &str {
        self.path.trim_start_matches("src/backend/").split("/generated").next().unwrap_or_default()
    }

    /// For a folder of second schedules for wide cores, the one with the first and with all else. Otherwise itself.
    pub fn shared<'a>(&'a self, all: &'a [Self]) -> &'a Self {
        all.iter().find(|other| other.path == self.path.replace("generated/wide/", "generated/")).unwrap_or(self)
    }

    /// Each name by which the library calls a kernel. Kernels with the same code share a file.
    pub fn names(&self) -> impl Iterator<Item = (&str, &Kernel)> {
        let aliases = self.module.lines().filter_map(|line| {
            let (original, alias) = line.strip_prefix("pub(crate) use ")?.strip_suffix(';')?.split_once(" as ")?;
            Some((alias, self.kernels.iter().find(|kernel| kernel.name() == original)?))
        });
        self.kernels.iter().map(|kernel| (kernel.name(), kernel)).chain(aliases)
    }
}
