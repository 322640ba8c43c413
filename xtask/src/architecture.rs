//! The two ARM architectures, and their modelled cores.

use anyhow::{Context, Error, Result};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Architecture {
    Armv7,
    Aarch64,
}

use Architecture::{Aarch64, Armv7};

impl Architecture {
    pub const ALL: [Self; 2] = [Armv7, Aarch64];

    fn choose<T>(self, armv7: T, aarch64: T) -> T {
        if self == Armv7 { armv7 } else { aarch64 }
    }

    pub fn triple(self) -> &'static str {
        self.choose("armv7-unknown-linux-gnueabihf", "aarch64-unknown-linux-gnu")
    }

    pub fn target_option(self) -> String {
        format!("--target={}", self.triple())
    }

    /// The prefix of the GNU tools, and the folder in /usr that holds the target's C library.
    pub fn gnu_triple(self) -> &'static str {
        self.choose("arm-linux-gnueabihf", "aarch64-linux-gnu")
    }

    pub fn gnu_tool(self, tool: &str) -> String {
        format!("{}-{tool}", self.gnu_triple())
    }

    pub fn debian_name(self) -> &'static str {
        self.choose("armhf", "arm64")
    }

    pub fn qemu(self) -> &'static str {
        self.choose("qemu-arm", "qemu-aarch64")
    }

    /// What `backend_name()` says on each backend that a build holds, the usual one first.
    pub fn backends(self) -> &'static [&'static str] {
        self.choose(&["armv7-neon", "portable"], &["aarch64-neon", "aarch64-wide", "aarch64-intrinsics", "portable"])
    }

    pub fn cores(self) -> impl Iterator<Item = Core> {
        Core::ALL.into_iter().filter(move |core| core.architecture() == self)
    }
}

/// A core that the cycle model knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Core {
    A7,
    A9,
    A15,
    A53,
    A55,
    A72,
    A76,
    V1,
    M1,
}

impl Core {
    /// In the order of the tables' columns.
    pub const ALL: [Self; 9] =
        [Self::A7, Self::A9, Self::A15, Self::A53, Self::A55, Self::A72, Self::A76, Self::V1, Self::M1];

    pub fn architecture(self) -> Architecture {
        if self < Self::A53 { Armv7 } else { Aarch64 }
    }

    /// QEMU's processor. On aarch64 it has this core's MIDR, by which a program may choose its code.
    pub fn emulated(self) -> &'static str {
        match self {
            Self::A7 | Self::A9 | Self::A15 => "cortex-a15",
            Self::A53 => "cortex-a53,midr=0x410fd034",
            Self::A55 => "cortex-a53,midr=0x412fd050",
            Self::A72 => "cortex-a53,midr=0x410fd083",
            Self::A76 => "cortex-a53,midr=0x414fd0b1",
            Self::V1 => "cortex-a53,midr=0x411fd401",
            Self::M1 => "cortex-a53,midr=0x611f0231",
        }
    }
}

impl fmt::Display for Core {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&format!("{self:?}"))
    }
}

impl FromStr for Core {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.into_iter().find(|core| core.to_string().eq_ignore_ascii_case(name));
        found.with_context(|| format!("unknown core {name}; use one of {:?}", Self::ALL))
    }
}

impl fmt::Display for Architecture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.choose("armv7", "aarch64"))
    }
}

impl FromStr for Architecture {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let matches = |architecture: &Self| architecture.to_string() == name || architecture.triple() == name;
        Self::ALL.into_iter().find(matches).with_context(|| format!("unknown target {name}; use armv7 or aarch64"))
    }
}
