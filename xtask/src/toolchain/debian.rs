//! Debian's packages.

use crate::architecture::Architecture;
use crate::process::{capture, find, show};
use anyhow::{Context, Result};
use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const STANDARD_LIBRARY: &str = "libstd-rust-web-dev";
const TOOLS: [&str; 3] = ["rustc-web", "rust-web-clippy", "rustfmt-web"];

/// Installs system-wide, through sudo unless we are root.
pub fn install(mut packages: Vec<String>) -> Result<()> {
    packages.sort();
    packages.dedup();
    find("apt-get").context("this system has no apt-get")?;
    let is_root = capture(Command::new("id").arg("-u"))?.trim() == "0";
    let how = if is_root { "" } else { "sudo, which may ask for your password, and " };
    eprintln!("Installing with {how}apt-get: {}", packages.join(" "));
    let apt_get = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        command.args((!is_root && !stdin().is_terminal()).then_some("--non-interactive"));
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "Acquire::Retries=3"]);
        command
    };
    // One source that fails does not keep the others from serving.
    let _ = show(apt_get().arg("update"));
    show(apt_get().args(["install", "--yes", "--no-install-recommends"]).args(packages))
}

/// Package lists of our own, with the ARM architectures. They need no privileges, and leave the system's alone.
struct Lists {
    folder: tempfile::TempDir,
    host: String,
    /// A line to use in place of the system's sources.
    source: Option<String>,
}

impl Lists {
    /// It keeps whatever could be fetched. Ubuntu's sources, for one, lack the ARM architectures.
    fn fetch(source: Option<String>) -> Result<Self> {
        let host = capture(Command::new("dpkg").arg("--print-architecture"))?.trim().to_owned();
        let lists = Self { folder: tempfile::tempdir()?, host, source };
        fs::write(lists.folder.path().join("sources.list"), lists.source.as_deref().unwrap_or_default())?;
        for folder in ["lists/partial", "cache", "packages"] {
            fs::create_dir_all(lists.folder.path().join(folder))?;
        }
        let _ = capture(lists.apt("apt-get").arg("update"));
        Ok(lists)
    }

    fn apt(&self, program: &str) -> Command {
        let folder = self.folder.path();
        let mut command = Command::new(program);
        command.current_dir(folder.join("packages"));
        command.arg(format!("-oDir::State::Lists={}", folder.join("lists").display()));
        command.arg(format!("-oDir::Cache={}", folder.join("cache").display()));
        command.args(["-oAPT::Sandbox::User=root", "-oAcquire::Retries=3"]);
        if self.source.is_some() {
            command.arg(format!("-oDir::Etc::SourceList={}", folder.join("sources.list").display()));
            command.arg("-oDir::Etc::SourceParts=-");
            return command;
        }
        for name in Architecture::ALL.map(Architecture::debian_name).into_iter().chain([self.host.as_str()]) {
            command.arg(format!("-oAPT::Architectures::={name}"));
        }
        command
    }

    /// The package's first dependency whose name starts like this.
    fn dependency(&self, package: &str, start: &str) -> Option<String> {
        let record = capture(self.apt("apt-cache").args(["--no-all-versions", "show", package])).ok()?;
        let dependencies = record.lines().find_map(|line| line.strip_prefix("Depends:"))?;
        dependencies.split([' ', ',']).find(|word| word.starts_with(start)).map(str::to_owned)
    }

    fn unpack(&self, packages: &[String], prefix: &Path) -> Result<()> {
        capture(self.apt("apt-get").arg("download").args(packages))?;
        fs::create_dir_all(prefix)?;
        for file in fs::read_dir(self.folder.path().join("packages"))? {
            capture(Command::new("dpkg").arg("--extract").arg(file?.path()).arg(prefix))?;
        }
        Ok(())
    }
}

/// Whether a name that ends in a Rust version names one that can build this project.
fn is_recent_enough(name: &str) -> bool {
    let minor = |text: &str| text.rsplit('.').next().and_then(|minor| minor.parse::<u32>().ok());
    minor(name) >= minor(env!("CARGO_PKG_RUST_VERSION"))
}

fn install_unless_present(package: String) -> Result<()> {
    let status = capture(Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}", &package]));
    if status.is_ok_and(|status| status.starts_with("installed")) { Ok(()) } else { install(vec![package]) }
}

/// The `usr` folder of Debian's Rust with both ARM targets, or none where the system has no such packages.
///
/// It is unpacked into the user's cache, because installing the ARM standard libraries would upgrade the host's libc.
pub fn rust() -> Result<Option<PathBuf>> {
    let prefix = super::cache_folder()?.join("rust");
    // Written last, with the name of the one system package that this Rust needs.
    let ready = prefix.join("ready");
    if !ready.exists() {
        if find("apt-get").is_none() {
            return Ok(None);
        }
        eprintln!("This Rust lacks the ARM targets; looking for them in the system's package lists");
        let lists = Lists::fetch(None)?;
        let runtime = lists.dependency(STANDARD_LIBRARY, "libstd-rust-web-").filter(|name| is_recent_enough(name));
        let Some(runtime) = runtime else { return Ok(None) };
        let llvm = lists.dependency(&runtime, "libllvm").context("Debian's Rust names no LLVM")?;

        let mut packages = vec![runtime, STANDARD_LIBRARY.to_owned()];
        packages.extend(TOOLS.map(str::to_owned));
        let foreign = Architecture::ALL.map(Architecture::debian_name).into_iter().filter(|&name| name != lists.host);
        packages.extend(foreign.map(|name| format!("{STANDARD_LIBRARY}:{name}")));
        eprintln!("Unpacking into {}: {}", prefix.display(), packages.join(" "));
        lists.unpack(&packages, &prefix)?;
        fs::write(&ready, llvm)?;
    }
    install_unless_present(fs::read_to_string(ready)?)?;
    Ok(Some(prefix.join("usr")))
}

/// The `usr` folder of Debian 12's QEMU, or none where the system does not take its packages from Debian.
pub fn qemu_7() -> Result<Option<PathBuf>> {
    let prefix = super::cache_folder()?.join("qemu");
    let ready = prefix.join("ready");
    if !ready.exists() {
        let mirrors =
            capture(Command::new("apt-get").args(["indextargets", "--format", "$(REPO_URI)", "Label: Debian"]));
        let Some(mirror) = mirrors.unwrap_or_default().lines().next().map(str::to_owned) else { return Ok(None) };
        eprintln!("This QEMU cannot do every job; unpacking Debian 12's into {}", prefix.display());
        let source = format!("deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] {mirror} bookworm main");
        let packages = ["qemu-user", "libcapstone4", "libnuma1", "liburing2"].map(|name| format!("{name}/bookworm"));
        Lists::fetch(Some(source))?.unpack(&packages, &prefix)?;
        install(["libglib2.0-0", "libgnutls30"].map(String::from).into())?;
        fs::write(ready, "")?;
    }
    Ok(Some(prefix.join("usr")))
}

#[test]
fn older_rust_is_passed_over() {
    assert!(!is_recent_enough("libstd-rust-web-1.85"));
    assert!(is_recent_enough("libstd-rust-web-1.100"));
}
