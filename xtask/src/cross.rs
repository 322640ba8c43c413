//! `cross test`, in an image that is made from Debian's packages, for machines that can pull none.

use crate::architecture::{Architecture, Core};
use crate::process::{capture, find, show};
use crate::project::Project;
use crate::toolchain::{self, cache_folder};
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const SUITE: &str = "trixie";
const IMAGE: &str = "twinlane-cross:trixie";
const CROSS_VERSION: &str = "0.2.5";

/// The image has its own Rust, so the machine's needs no ARM targets. It has no `openssl`.
fn install_packages(root: &Path) -> Result<()> {
    let mut script = String::from("set -e; export DEBIAN_FRONTEND=noninteractive;");
    let mut packages = String::from("rustc-web cargo-web gcc libc6-dev qemu-user");
    for architecture in Architecture::ALL {
        let (gnu, debian) = (architecture.gnu_triple(), architecture.debian_name());
        script += &format!("dpkg --add-architecture {debian};");
        packages += &format!(" gcc-{gnu} libc6-dev-{debian}-cross libstd-rust-web-dev:{debian}");
    }
    script += &format!("apt-get -qq update; apt-get -qq install --no-install-recommends {packages}; apt-get clean;");
    script += "rm -f /usr/bin/openssl";
    capture(Command::new("chroot").arg(root).args(["sh", "-c", &script]).env_remove("LD_LIBRARY_PATH")).map(drop)
}

/// What the images of `cross` set for a target.
fn settings(architecture: Architecture) -> [String; 2] {
    let prefix = format!("ENV CARGO_TARGET_{}", architecture.triple().to_uppercase().replace('-', "_"));
    [format!("{prefix}_LINKER={}", architecture.gnu_tool("gcc")), format!("{prefix}_RUNNER={}", architecture.qemu())]
}

/// It needs root, for `debootstrap`.
fn make_image() -> Result<()> {
    toolchain::require(&[("debootstrap", "debootstrap")])?;
    eprintln!("Making the image {IMAGE} from Debian's packages");
    let root = tempfile::tempdir()?;
    capture(Command::new("debootstrap").args(["--variant=minbase", SUITE]).arg(root.path()))?;
    install_packages(root.path())?;
    let mut tar = Command::new("tar").arg("-C").arg(root.path()).args(["-c", "."]).stdout(Stdio::piped()).spawn()?;
    let mut import = Command::new("docker");
    import.arg("import").args(Architecture::ALL.into_iter().flat_map(settings).map(|line| format!("--change={line}")));
    show(import.args(["-", IMAGE]).stdin(tar.stdout.take().context("tar has no output")?))?;
    anyhow::ensure!(tar.wait()?.success(), "tar failed");
    Ok(())
}

fn cross(project: &Project) -> Result<PathBuf> {
    let root = cache_folder()?.join(format!("cross-{CROSS_VERSION}"));
    let program = find("cross").unwrap_or(root.join("bin/cross"));
    if !program.exists() {
        eprintln!("Building cross {CROSS_VERSION} into {}", root.display());
        capture(project.toolchain.cargo(&format!("install --quiet --debug cross@{CROSS_VERSION} --root")).arg(&root))?;
    }
    Ok(program)
}

/// A folder with a `rustup` that only names the current toolchain. `cross` misreads the real one's list, and then
/// installs that toolchain again, which updates it.
fn stand_in_for_rustup() -> Result<tempfile::TempDir> {
    const SCRIPT: &str = r#"#!/bin/sh
case "$*" in
*"toolchain list") basename "$("${RUSTC:-rustc}" --print sysroot)" ;;
*) echo "cargo xtask cross does not let cross run: rustup $*" >&2; exit 1 ;;
esac
"#;
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("rustup"), SCRIPT)?;
    capture(Command::new("chmod").arg("+x").arg(folder.path().join("rustup")))?;
    Ok(folder)
}

/// Runs the tests whose names contain a filter, or all, and has them assert the NEON backend.
pub fn test(project: &Project, filters: &[String]) -> Result<()> {
    find("docker").context("cross needs Docker")?;
    let stand_in = stand_in_for_rustup()?;
    if capture(Command::new("docker").args(["images", "--quiet", IMAGE]))?.is_empty() {
        make_image()?;
    }
    capture(&mut project.cargo("fetch --locked"))?;
    for &architecture in &project.architectures {
        let (variable, core) =
            (architecture.triple().to_uppercase().replace('-', "_"), project.cores_of(architecture)[0]);
        let backend = architecture.backends()[usize::from(matches!(core, Core::V1 | Core::M1))];
        let mut cross = Command::new(cross(project)?);
        cross.current_dir(&project.root).env("CROSS_CUSTOM_TOOLCHAIN", "1");
        toolchain::prepend(&mut cross, "PATH", stand_in.path().to_owned());
        cross
            .env(format!("CROSS_TARGET_{variable}_IMAGE"), IMAGE)
            .env("CARGO_TARGET_DIR", project.target_dir.join("cross"));
        cross.env("QEMU_CPU", core.emulated()).env("TWINLANE_EXPECT_BACKEND", backend);
        cross
            .args(["test", "--quiet", "--offline", "--tests", &architecture.target_option()])
            .args(project.feature_options());
        show(cross.arg("--").args(filters))?;
        println!("cross test passed on {backend}, in the image {IMAGE}");
    }
    Ok(())
}
