//! A QEMU for the jobs that the installed one may not do: the cycle model, and a processor without NEON.

use super::{Unavailable, debian, libraries_in, search_first};
use crate::architecture::Architecture;
use crate::process::{capture, find};
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

pub struct Emulator {
    program: PathBuf,
    unpacked_in: Option<PathBuf>,
}

impl Emulator {
    fn installed(architecture: Architecture) -> Result<Self> {
        Ok(Self { program: find(architecture.qemu()).context("QEMU is not on the PATH")?, unpacked_in: None })
    }

    /// QEMU 7, unpacked into the cache. Without Debian's packages the step is unavailable, for that `reason`.
    fn of_debian_12(architecture: Architecture, reason: String) -> Result<Self> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _installing = ONE_AT_A_TIME.lock();
        let usr = debian::qemu_7()?.ok_or(Unavailable(reason))?;
        Ok(Self { program: usr.join("bin").join(architecture.qemu()), unpacked_in: Some(usr) })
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
    pub fn serve(&self, cargo: &mut Command) {
        if let Some(usr) = &self.unpacked_in {
            search_first(usr, cargo);
        }
    }

    /// The guest gets no environment, which is on its stack and would change the figures.
    pub fn command(&self) -> Command {
        let mut qemu = Command::new(&self.program);
        qemu.env_clear().envs(self.unpacked_in.iter().map(|usr| ("LD_LIBRARY_PATH", libraries_in(usr))));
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
