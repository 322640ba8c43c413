//! Finds or installs a Rust that builds for both ARM targets, with linkers and QEMU.

mod debian;

use crate::architecture::Architecture;
use crate::process::{capture, find, show};
use anyhow::{Context, Result, bail, ensure};
use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

pub enum Toolchain {
    /// The one on the PATH.
    Installed,
    /// Debian's packages, unpacked; this is their `usr` folder.
    Unpacked(PathBuf),
}

/// Where the tools that we install are kept.
pub fn cache_folder() -> Result<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).or(env::home_dir().map(|home| home.join(".cache")));
    Ok(cache.context("there is no home folder")?.join("twinlane"))
}

fn prepend(variable: &str, folder: PathBuf) -> OsString {
    let rest = env::var_os(variable);
    env::join_paths(std::iter::once(folder).chain(rest.iter().flat_map(env::split_paths))).expect("a plain path")
}

impl Toolchain {
    fn tool(&self, name: &str) -> Command {
        let Self::Unpacked(usr) = self else { return Command::new(name) };
        let mut command = Command::new(usr.join("bin").join(name));
        Self::point_at(usr, &mut command);
        command
    }

    fn point_at(usr: &std::path::Path, command: &mut Command) {
        let libraries = usr.join(format!("lib/{}-linux-gnu", env::consts::ARCH));
        command.env("PATH", prepend("PATH", usr.join("bin")));
        command.env("LD_LIBRARY_PATH", prepend("LD_LIBRARY_PATH", libraries));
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

/// The programs that we run, each with the Debian packages that bring it.
fn programs() -> Vec<(String, Vec<String>)> {
    let mut programs = Vec::from(["openssl", "git"].map(|name| (name.to_owned(), vec![name.to_owned()])));
    for architecture in Architecture::ALL {
        let (gnu, debian) = (architecture.gnu_triple(), architecture.debian_name());
        programs.push((architecture.qemu().to_owned(), vec!["qemu-user".to_owned()]));
        programs.push((architecture.gnu_tool("gcc"), vec![format!("gcc-{gnu}"), format!("libc6-dev-{debian}-cross")]));
    }
    programs
}

fn install_programs() -> Result<()> {
    let (missing, packages): (Vec<_>, Vec<_>) = programs().into_iter().filter(|(name, _)| find(name).is_none()).unzip();
    if missing.is_empty() {
        return Ok(());
    }
    ensure!(find("apt-get").is_some(), "install {}, then run this again", missing.join(", "));
    debian::install(packages.concat())
}

/// Takes the ARM targets from the installed Rust, else from Debian's packages, else from rustup.
pub fn with_arm_targets() -> Result<Toolchain> {
    install_programs()?;
    if Toolchain::Installed.has_arm_targets() {
        return Ok(Toolchain::Installed);
    }
    if let Some(usr) = debian::rust()? {
        return Ok(Toolchain::Unpacked(usr));
    }
    let triples = Architecture::ALL.map(Architecture::triple);
    if find("rustup").is_none() {
        bail!("this Rust lacks the targets {}, and there is no rustup to add them", triples.join(" and "));
    }
    eprintln!("Installing with rustup: {}", triples.join(" "));
    show(Command::new("rustup").args(["target", "add"]).args(triples))?;
    Ok(Toolchain::Installed)
}
