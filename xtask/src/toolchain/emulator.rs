//! The QEMU that runs the cycle model.

use super::{Unavailable, debian};
use crate::architecture::Architecture;
use crate::process::{capture, find};
use anyhow::{Context, Result};
use std::env;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;

/// A QEMU that loads plugins.
pub struct Emulator {
    program: PathBuf,
    libraries: Option<PathBuf>,
}

impl Emulator {
    /// The installed one. Where that is linked statically, as on Debian 13, it is Debian 12's, unpacked into the cache.
    pub fn with_plugins(architecture: Architecture) -> Result<Self> {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _installing = ONE_AT_A_TIME.lock();
        let program = find(architecture.qemu()).context("QEMU is not on the PATH")?;
        if capture(Command::new(&program).arg("-h"))?.contains("-plugin") {
            return Ok(Self { program, libraries: None });
        }
        let lacking = || Unavailable(format!("the cycle model needs a {} that loads plugins", architecture.qemu()));
        let usr = debian::qemu_with_plugins()?.ok_or_else(lacking)?;
        let libraries = Some(usr.join(format!("lib/{}-linux-gnu", env::consts::ARCH)));
        Ok(Self { program: usr.join("bin").join(architecture.qemu()), libraries })
    }

    /// The guest gets no environment, which is on its stack and would change the figures.
    pub fn command(&self) -> Command {
        let mut qemu = Command::new(&self.program);
        qemu.env_clear().envs(self.libraries.iter().map(|folder| ("LD_LIBRARY_PATH", folder)));
        qemu.args(["-U", "LD_LIBRARY_PATH"]);
        qemu
    }

    /// QEMU 9 dropped the first version of the plugins' interface.
    pub fn needs_second_interface(&self) -> Result<bool> {
        let banner = capture(self.command().arg("--version"))?;
        let major =
            banner.split_once("version ").and_then(|(_, version)| version.split('.').next()?.parse::<u32>().ok());
        Ok(major.context("QEMU gave no version")? >= 9)
    }
}
