//! A QEMU for the jobs that the installed one may not do: the cycle model, and a processor without NEON.

use super::{Unavailable, debian};
use crate::architecture::Architecture;
use crate::process::{capture, find};
use anyhow::{Context, Result};
use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

pub struct Emulator {
    program: PathBuf,
    libraries: Option<PathBuf>,
}

impl Emulator {
    fn installed(architecture: Architecture) -> Result<Self> {
        Ok(Self { program: find(architecture.qemu()).context("QEMU is not on the PATH")?, libraries: None })
    }

    /// QEMU 7, unpacked into the cache. Without Debian's packages the step is unavailable, for that `reason`.
    fn of_debian_12(architecture: Architecture, reason: String) -> Result<Self> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _installing = ONE_AT_A_TIME.lock();
        let usr = debian::qemu_7()?.ok_or(Unavailable(reason))?;
        let libraries = Some(usr.join(format!("lib/{}-linux-gnu", env::consts::ARCH)));
        Ok(Self { program: usr.join("bin").join(architecture.qemu()), libraries })
    }

    /// A statically linked QEMU, as on Debian 13, loads none.
    pub fn with_plugins(architecture: Architecture) -> Result<Self> {
        let installed = Self::installed(architecture)?;
        if capture(Command::new(&installed.program).arg("-h"))?.contains("-plugin") {
            return Ok(installed);
        }
        Self::of_debian_12(architecture, format!("the cycle model needs a {} that loads plugins", architecture.qemu()))
    }

    /// From version 8, QEMU turns NEON off only together with d16 to d31, which Debian's build of the test harness uses.
    pub fn without_neon() -> Result<Self> {
        let installed = Self::installed(Architecture::Armv7)?;
        if installed.major_version()? < 8 {
            return Ok(installed);
        }
        Self::of_debian_12(Architecture::Armv7, "a processor without NEON needs QEMU 7".to_owned())
    }

    /// Makes this the QEMU that Cargo's runner finds.
    pub fn serve(&self, cargo: &mut Command) -> Result<()> {
        let Some(libraries) = &self.libraries else { return Ok(()) };
        let programs = self.program.parent().context("QEMU is in no folder")?;
        for (variable, folder) in [("PATH", programs), ("LD_LIBRARY_PATH", libraries)] {
            let set = cargo.get_envs().find(|&(name, _)| name == variable).and_then(|(_, value)| value);
            let rest = set.map(Into::into).or_else(|| env::var_os(variable));
            let folders = std::iter::once(folder.to_owned()).chain(rest.iter().flat_map(env::split_paths));
            cargo.env(variable, env::join_paths(folders)?);
        }
        Ok(())
    }

    /// The guest gets no environment, which is on its stack and would change the figures.
    pub fn command(&self) -> Command {
        let mut qemu = Command::new(&self.program);
        qemu.env_clear().envs(self.libraries.iter().map(|folder| ("LD_LIBRARY_PATH", folder)));
        qemu.args(["-U", "LD_LIBRARY_PATH"]);
        qemu
    }

    fn major_version(&self) -> Result<u32> {
        let banner = capture(self.command().arg("--version"))?;
        let major = banner.split_once("version ").and_then(|(_, version)| version.split('.').next()?.parse().ok());
        major.context("QEMU gave no version")
    }

    /// QEMU 9 dropped the first version of the plugins' interface.
    pub fn needs_second_interface(&self) -> Result<bool> {
        Ok(self.major_version()? >= 9)
    }
}
