//! Builds the `cycles` example and runs programs under the cycle model.

use crate::architecture::{Architecture, Core};
use crate::process::{self, capture};
use crate::project::Project;
use crate::toolchain::{Emulator, Unavailable};
use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The measuring programs and the tests obey this variable.
pub const FORCED_BACKEND: &str = "TWINLANE_BACKEND";

#[derive(Clone, Copy, Default)]
pub struct Variant {
    /// The name of the one to force.
    pub backend: Option<&'static str>,
    /// `opt-level = "z"`, not 3. It leaves out the curves that have no traces.
    pub small: bool,
}

impl Variant {
    fn profile(self) -> &'static str {
        if self.small { "small" } else { "release" }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Cycles,
    Trace,
    Profile,
}

/// Builds the `speed` example, or `cycles` with `handshakes` beside it, for this machine if there is no architecture.
pub fn build(project: &Project, name: &str, architecture: Option<Architecture>, variant: Variant) -> Result<PathBuf> {
    let apart = architecture.map_or("lean".to_owned(), |architecture| format!("lean-{architecture}"));
    let folder = project.target_dir.join(&apart).join(architecture.map_or("", Architecture::triple));
    let mut cargo = project.cargo(&format!("build --package lean --bin {name}"));
    project.build_apart(&mut cargo, &apart);
    if let Some(features) = project.features.as_deref().or(variant.small.then_some("traced")) {
        cargo.args(["--no-default-features", "--features=backend-switch", "--features", features]);
    }
    let has_tls = project.features.as_deref().map_or(!variant.small, |list| list.split(',').any(|name| name == "tls"));
    cargo.args((has_tls && name == "cycles").then_some("--bin=handshakes"));
    cargo.args(architecture.map(Architecture::target_option));
    capture(cargo.args(["--profile", variant.profile()]))?;
    Ok(folder.join(variant.profile()).join(name))
}

/// An ARM program that marks regions.
pub struct Program {
    pub architecture: Architecture,
    pub(super) path: PathBuf,
    emulator: Emulator,
    plugin: PathBuf,
    pub variant: Variant,
}

impl Program {
    pub fn new(project: &Project, architecture: Architecture, path: PathBuf) -> Result<Self> {
        let emulator = Emulator::with_plugins(architecture)?;
        let features = emulator.needs_second_interface()?.then_some("--features=interface-2");
        capture(project.cargo("build --release --package cycle-plugin").args(features))?;
        let plugin = project.target_dir.join("release/libcycle_plugin.so");
        Ok(Self { architecture, path, emulator, plugin, variant: Variant::default() })
    }

    pub fn cycles(project: &Project, architecture: Architecture, variant: Variant) -> Result<Self> {
        // If the model cannot run here, that shows before the long build.
        let model = Self::new(project, architecture, PathBuf::new())?;
        Ok(Self { variant, path: build(project, "cycles", Some(architecture), variant)?, ..model })
    }

    fn qemu(&self, mode: Mode, seen: Core) -> Command {
        let architecture = self.architecture;
        let mut qemu = self.emulator.command();
        qemu.args(["-cpu", seen.emulated(), "-L", &format!("/usr/{}", architecture.gnu_triple())]);
        let argument = match mode {
            Mode::Cycles => "",
            Mode::Trace => ",mode=trace",
            Mode::Profile => ",mode=profile",
        };
        qemu.arg("-plugin").arg(format!("{}{argument}", self.plugin.display()));
        // QEMU loads the program's symbols only when it logs something.
        qemu.args((mode == Mode::Profile).then_some(["-d", "plugin"]).into_iter().flatten());
        qemu
    }

    /// The model's lines of JSON, with cycles on these cores. The program sees the first of them.
    pub fn run(&self, mode: Mode, cores: &[Core], arguments: &[String]) -> Result<Vec<Value>> {
        let (folder, name) = self.path.parent().zip(self.path.file_name()).context("not a program's path")?;
        let is_handshake = name == "cycles" && arguments.first().is_some_and(|prefix| prefix.starts_with("tls"));
        let name = if is_handshake && folder.join("handshakes").exists() { "handshakes".as_ref() } else { name };
        let mut qemu = self.qemu(mode, cores[0]);
        // The program's path is on its stack, so a long one would move that and change the figures.
        qemu.envs(self.variant.backend.map(|name| (FORCED_BACKEND, name)));
        qemu.env("CYCLES_CORES", cores.iter().map(Core::to_string).collect::<Vec<_>>().join(" "));
        let output = capture(qemu.current_dir(folder).arg(name).args(arguments)).map_err(|error| {
            let refused = error.to_string().contains("plugin:") || error.to_string().contains("Could not load plugin");
            if refused { Unavailable(format!("this QEMU refuses the cycle model: {error}")).into() } else { error }
        })?;
        output.lines().filter(|line| line.starts_with('{')).map(|line| Ok(serde_json::from_str(line)?)).collect()
    }
}

/// Splits the cores into groups that a program cannot tell apart, each of which needs one run.
pub fn alike(cores: &[Core]) -> impl Iterator<Item = &[Core]> {
    cores.chunk_by(|a, b| a.emulated() == b.emulated())
}

pub fn number(record: &Value, field: &str) -> f64 {
    record[field].as_f64().unwrap_or_else(|| panic!("the model gave no {field} in {record}"))
}

pub fn text<'a>(record: &'a Value, field: &str) -> &'a str {
    record[field].as_str().unwrap_or_else(|| panic!("the model gave no {field} in {record}"))
}

/// Runs any program under the model, on the terminal.
pub fn show(project: &Project, path: &Path, arguments: impl Iterator<Item = String>) -> Result<()> {
    let elf = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let architecture = match elf.strip_prefix(b"\x7fELF").and_then(|header| header.get(14)) {
        Some(40) => Architecture::Armv7,
        Some(183) => Architecture::Aarch64,
        _ => bail!("{} is not an armv7 or aarch64 program", path.display()),
    };
    let program = Program::new(project, architecture, path.to_owned())?;
    let seen = architecture.cores().next().context("no core is modelled")?;
    process::show(program.qemu(Mode::Cycles, seen).envs(std::env::vars_os()).arg(path).args(arguments))
}
