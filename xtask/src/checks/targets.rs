//! The targets that no suite runs on. Each is built with `core` from source, through to machine code.

use crate::architecture::Architecture::Armv7;
use crate::outside::Outside;
use crate::process::capture;
use crate::project::Project;
use anyhow::{Result, bail, ensure};
use std::process::Command;

const FORCE_NEON: &str = r#"--cfg twinlane_backend="neon""#;

pub struct Target {
    pub triple: &'static str,
    flags: &'static str,
    has_neon: bool,
}

const fn neon(triple: &'static str) -> Target {
    Target { triple, flags: "", has_neon: true }
}

const fn portable(triple: &'static str) -> Target {
    Target { triple, flags: "", has_neon: false }
}

pub const BUILT: [Target; 12] = [
    neon("aarch64-linux-android"),
    neon("armv7-linux-androideabi"),
    neon("aarch64-apple-ios"),
    neon("aarch64-apple-darwin"),
    neon("aarch64-pc-windows-msvc"),
    neon("aarch64-unknown-linux-musl"),
    neon("arm-unknown-linux-musleabihf"),
    Target { flags: FORCE_NEON, ..neon("thumbv7a-none-eabihf") },
    portable("aarch64-unknown-none"),
    portable("arm64_32-apple-watchos"),
    portable("armv7-unknown-linux-uclibceabihf"),
    portable("wasm32-unknown-unknown"),
];

pub fn build(outside: &Outside, target: &Target) -> Result<String> {
    let (_, messages) =
        outside.build_with_core(target.triple, target.flags, "--lib --message-format=json-render-diagnostics")?;
    let has_neon =
        messages.lines().any(|line| line.contains("build-script-executed") && line.contains("twinlane_neon"));
    ensure!(has_neon == target.has_neon, "the NEON code is {}", if has_neon { "there" } else { "missing" });
    Ok(format!("built, {}", if has_neon { "with NEON" } else { "portable" }))
}

/// One program for 32-bit Raspberry Pi OS, on the processors of a Pi 1 and a Pi 2. Debian has no C library for both.
pub fn run_on_armv6(outside: &Outside) -> Result<String> {
    let flags =
        format!("-Clinker={} -Clink-arg=-nostdlib -Clink-arg=-static -Crelocation-model=static", Armv7.gnu_tool("gcc"));
    let arguments = "--bin freestanding --profile freestanding -Zbuild-std-features=compiler-builtins-mem";
    let program =
        outside.build_with_core("arm-unknown-linux-gnueabihf", &flags, arguments)?.0.join("freestanding/freestanding");
    let attributes = capture(Command::new(Armv7.gnu_tool("readelf")).arg("-A").arg(&program))?;
    ensure!(attributes.contains("Tag_CPU_arch: v6"), "the program claims a later processor\n{attributes}");
    for (processor, expected) in [("arm1176", "portable"), ("cortex-a7", "armv7-neon")] {
        let backend = capture(Command::new(Armv7.qemu()).args(["-cpu", processor]).arg(&program))?;
        ensure!(backend == expected, "the {processor} ran {backend}, not {expected}");
    }
    Ok("known answers: portable on an ARM1176, NEON on a Cortex-A7".to_owned())
}

/// Forcing a backend that the target cannot have stops the build.
pub fn check_refusal(project: &Project) -> Result<String> {
    // Only aarch64 has the wide tier.
    let backend = if cfg!(target_arch = "aarch64") { "unknown" } else { "wide" };
    let mut cargo = project.cargo("check --no-default-features");
    project.build_apart(&mut cargo, "refusal");
    match capture(cargo.env("RUSTFLAGS", format!(r#"--cfg twinlane_backend="{backend}""#))) {
        Err(error) if error.to_string().contains("cannot be had") => {
            Ok("a backend that cannot be had is an error".into())
        }
        Err(error) => Err(error),
        Ok(_) => bail!("the build went through"),
    }
}
