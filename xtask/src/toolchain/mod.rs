//! Finds or installs a Rust that builds for the ARM targets, with linkers and QEMU.

mod conda;
mod debian;
mod emulator;

pub use emulator::Emulator;

use crate::architecture::Architecture;
use crate::process::{capture, find, show};
use anyhow::{Context, Result};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

pub enum Toolchain {
    /// The one on the PATH.
    Installed,
    /// Debian's or conda-forge's packages, unpacked; this folder holds their `bin`.
    Unpacked(PathBuf),
}

/// Where the tools that we install are kept.
pub fn cache_folder() -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or(env::home_dir().map(|home| home.join(".cache")));
    Ok(cache.context("there is no home folder")?.join("twinlane"))
}

/// Puts a folder first in one of the command's search paths, before what was set for it or else is inherited.
pub fn prepend(command: &mut Command, variable: &str, folder: PathBuf) {
    let set = command.get_envs().find(|&(name, _)| name == variable).and_then(|(_, value)| value);
    let rest = set.map(OsString::from).or_else(|| env::var_os(variable));
    let folders = std::iter::once(folder).chain(rest.iter().flat_map(env::split_paths));
    command.env(variable, env::join_paths(folders).expect("a plain path"));
}

fn libraries_in(usr: &Path) -> PathBuf {
    usr.join(format!("lib/{}-linux-gnu", env::consts::ARCH))
}

/// Makes the command find the programs and libraries of unpacked Debian packages first.
fn search_first(usr: &Path, command: &mut Command) {
    prepend(command, "PATH", usr.join("bin"));
    prepend(command, "LD_LIBRARY_PATH", libraries_in(usr));
}

impl Toolchain {
    fn tool(&self, name: &str) -> Command {
        let Self::Unpacked(usr) = self else { return Command::new(name) };
        let mut command = Command::new(usr.join("bin").join(name));
        Self::point_at(usr, &mut command);
        command
    }

    fn point_at(usr: &Path, command: &mut Command) {
        search_first(usr, command);
        command.env("RUSTC", usr.join("bin/rustc")).env("RUSTDOC", usr.join("bin/rustdoc"));
    }

    /// `cargo` with these space-separated arguments.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut command = match arguments.split(' ').next() {
            // Cargo might otherwise take these from another toolchain.
            Some(subcommand @ ("clippy" | "fmt")) => self.tool(&format!("cargo-{subcommand}")),
            // Always the machine's own cargo, because Debian's cannot clone git dependencies.
            _ => Command::new(env::var_os("CARGO").unwrap_or("cargo".into())),
        };
        if let Self::Unpacked(usr) = self {
            Self::point_at(usr, &mut command);
        }
        command.args(arguments.split_whitespace());
        command
    }

    /// A program that will itself call this toolchain.
    pub fn running(&self, program: &std::path::Path) -> Command {
        let mut command = Command::new(program);
        if let Self::Unpacked(usr) = self {
            Self::point_at(usr, &mut command);
        }
        command
    }

    /// Such as "rustc 1.96.0".
    pub fn version(&self) -> Result<String> {
        Ok(capture(self.tool("rustc").arg("--version"))?.split_whitespace().take(2).collect::<Vec<_>>().join(" "))
    }

    fn has_arm_targets(&self) -> bool {
        Architecture::ALL.iter().all(|architecture| {
            let folder = capture(self.tool("rustc").args(["--print=target-libdir", "--target", architecture.triple()]));
            folder.is_ok_and(|folder| std::fs::read_dir(folder.trim()).is_ok_and(|mut files| files.next().is_some()))
        })
    }
}

/// Why a step cannot run on this machine. `cargo xtask test` then skips it, unless `CI` is `true`.
#[derive(Debug)]
pub struct Unavailable(pub String);

impl std::fmt::Display for Unavailable {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Unavailable {}

/// Installs those of the programs that are missing, each given with the Debian packages that bring it.
pub fn require(programs: &[(&str, &str)]) -> Result<()> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _installing = ONE_AT_A_TIME.lock();
    let (missing, packages): (Vec<&str>, Vec<&str>) =
        programs.iter().copied().filter(|(name, _)| find(name).is_none()).unzip();
    if missing.is_empty() {
        return Ok(());
    }
    let packages = packages.iter().flat_map(|list| list.split(' ')).map(str::to_owned).collect();
    debian::install(packages).map_err(|cause| Unavailable(format!("install {}: {cause:#}", missing.join(", "))).into())
}

/// Runs rustup, if there is one and it may be used. Says whether that worked.
fn try_rustup(arguments: &[&str]) -> bool {
    if find("rustup").is_none() || env::var_os("TWINLANE_NO_RUSTUP").is_some() {
        return false;
    }
    eprintln!("Running: rustup {}", arguments.join(" "));
    show(Command::new("rustup").args(arguments)).inspect_err(|cause| eprintln!("{cause:#}")).is_ok()
}

/// Where the standard library for ARM may come from.
#[derive(Clone, Copy, PartialEq)]
pub enum StandardLibrary {
    /// Published figures and sizes need one that users have.
    Shipped,
    /// Building one repays itself over a long run: it allows a compiler that takes a third less time than Debian's.
    ShippedOrBuilt,
}

/// Takes the ARM targets from the installed Rust, else from rustup, else from conda-forge's or Debian's packages.
pub fn with_arm_targets(library: StandardLibrary) -> Result<Toolchain> {
    for architecture in Architecture::ALL {
        let (gnu, debian) = (architecture.gnu_triple(), architecture.debian_name());
        let compiler = format!("gcc-{gnu} libc6-dev-{debian}-cross");
        require(&[(architecture.qemu(), "qemu-user"), (&architecture.gnu_tool("gcc"), &compiler)])?;
    }
    let [first, second] = Architecture::ALL.map(Architecture::triple);
    let is_ready = || Toolchain::Installed.has_arm_targets();
    if is_ready() || try_rustup(&["target", "add", first, second]) && is_ready() {
        return Ok(Toolchain::Installed);
    }
    if library == StandardLibrary::ShippedOrBuilt
        && let Ok(Some(prefix)) = conda::rust_with_arm_targets().inspect_err(|cause| eprintln!("{cause:#}"))
    {
        return Ok(Toolchain::Unpacked(prefix));
    }
    let lacking =
        || Unavailable(format!("this Rust lacks the targets {first} and {second}, and nothing could add them"));
    Ok(Toolchain::Unpacked(debian::rust()?.ok_or_else(lacking)?))
}

/// A `cargo` that can build `core` for any target: the installed Rust with its sources, or else conda-forge's.
pub fn cargo_with_sources() -> Result<Command> {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _installing = ONE_AT_A_TIME.lock();
    let installed = PathBuf::from(capture(Command::new("rustc").arg("--print=sysroot"))?.trim());
    let is_installed = || conda::has_sources(&installed);
    let may_ask_rustup = !conda::has_sources(&conda::prefix()?);
    let mut cargo =
        if is_installed() || may_ask_rustup && try_rustup(&["component", "add", "rust-src"]) && is_installed() {
            Toolchain::Installed.cargo("")
        } else {
            let lacking = || Unavailable("it needs Rust's sources: add rust-src, or install micromamba".into());
            Toolchain::Unpacked(conda::rust()?.ok_or_else(lacking)?).tool("cargo")
        };
    cargo.env("RUSTC_BOOTSTRAP", "1");
    Ok(cargo)
}
