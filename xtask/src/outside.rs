//! Builds xtask/outside as a stranger would: in another folder, on the packaged crate or a git URL, compiling no C.

use crate::architecture::Architecture::{self, Aarch64, Armv7};
use crate::process::capture;
use crate::project::{Project, files_under, working_files};
use anyhow::{Result, anyhow, ensure};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use tempfile::TempDir;

/// How the manifest in the checkout names the library.
const LOCAL_SOURCE: &str = r#"path = "../..""#;
const LOCAL_PROVIDER: &str = r#"path = "../../twinlane-rustls""#;
const VERIFIER_LIMIT: u64 = 96 * 1024;
/// Parts of the names of the signing table and of the other curves, none of which a P-256 verifier may link.
const NOT_FOR_VERIFIERS: [&str; 5] = ["p256::comb", "p384", "secp256k1", "fourq", "bls12"];
/// The programs whose sizes are published.
pub const SIZED_PROGRAMS: [&str; 8] =
    ["rsa_verify", "rsa_sign", "p256_verify", "p256_sign", "ed25519_verify", "fourq_sign", "bls_verify", "tls"];

#[derive(Clone, Copy)]
pub struct Build {
    pub name: &'static str,
    pub architecture: Architecture,
    from_git: bool,
    /// A profile of the outside crate.
    profile: &'static str,
    flags: &'static str,
}

const RELEASE: Build = Build { name: "release", architecture: Armv7, from_git: false, profile: "release", flags: "" };

pub fn builds() -> impl Iterator<Item = Build> {
    let on_both = [
        Build { name: "debug-from-git", from_git: true, profile: "dev", ..RELEASE },
        Build { name: "portable", profile: "dev", flags: r#"--cfg twinlane_backend="portable""#, ..RELEASE },
        Build { name: "lto-frame-pointers", profile: "lto", flags: "-Cforce-frame-pointers", ..RELEASE },
    ];
    // Thumb code keeps its frame pointer in another register. The traces run ARM code at "z".
    let flags = "-Ctarget-feature=+thumb-mode -Cforce-frame-pointers";
    let small = [
        Build { name: "z-thumb", profile: "small", flags, ..RELEASE },
        Build { name: "z", architecture: Aarch64, profile: "small", ..RELEASE },
    ];
    let forced =
        [("wide", r#"--cfg twinlane_backend="wide""#), ("intrinsics", r#"--cfg twinlane_backend="intrinsics""#)];
    let forced = forced.map(|(name, flags)| Build { name, architecture: Aarch64, profile: "dev", flags, ..RELEASE });
    on_both.into_iter().flat_map(|build| [build, Build { architecture: Aarch64, ..build }]).chain(small).chain(forced)
}

pub struct Outside<'a> {
    project: &'a Project,
    folder: OnceLock<Result<TempDir>>,
}

fn copy(files: impl IntoIterator<Item = PathBuf>, from: &Path, to: &Path) -> Result<()> {
    for file in files {
        let copy = to.join(file.strip_prefix(from)?);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::copy(file, copy)?;
    }
    Ok(())
}

fn git(folder: &Path, arguments: &str) -> Result<String> {
    capture(Command::new("git").current_dir(folder).args(arguments.split(' ')))
}

impl<'a> Outside<'a> {
    pub fn new(project: &'a Project) -> Self {
        Self { project, folder: OnceLock::new() }
    }

    /// Each into a folder of its name.
    fn unpack_packages(&self, to: &Path) -> Result<()> {
        let scratch = tempfile::tempdir()?;
        let mut cargo =
            self.project.cargo("package --no-verify --allow-dirty --package twinlane --package twinlane-rustls");
        capture(cargo.env("CARGO_TARGET_DIR", scratch.path()))?;
        let archives = files_under(scratch.path())?;
        for name in ["twinlane", "twinlane-rustls"] {
            let is_its = |file: &&PathBuf| {
                file.to_string_lossy()
                    .strip_suffix(".crate")
                    .and_then(|it| it.rsplit_once('-'))
                    .is_some_and(|it| it.0.ends_with(name))
            };
            let archive = archives.iter().find(is_its).ok_or(anyhow!("no package of {name} was made"))?;
            fs::create_dir(to.join(name))?;
            capture(
                Command::new("tar").args(["--strip-components=1", "-xzf"]).arg(archive).current_dir(to.join(name)),
            )?;
        }
        Ok(())
    }

    /// Commits the working files afresh, so that uncommitted changes are tested too.
    fn make_repository(&self, to: &Path) -> Result<()> {
        let root = &self.project.root;
        copy(working_files(root)?.iter().map(|file| root.join(file)), root, to)?;
        git(to, "init --quiet")?;
        git(to, "add --all")?;
        git(to, "-c user.name=xtask -c user.email= commit --quiet --no-gpg-sign --no-verify --message=Snapshot")
            .map(drop)
    }

    fn prepare(&self) -> Result<TempDir> {
        let (folder, template) = (tempfile::tempdir()?, self.project.root.join("xtask/outside"));
        let repository = folder.path().join("repository");
        self.unpack_packages(folder.path())?;
        self.make_repository(&repository)?;
        let manifest =
            self.project.read("xtask/outside/Cargo.toml")? + &self.project.read("xtask/outside/apart.toml")?;
        for source in [LOCAL_SOURCE, LOCAL_PROVIDER] {
            ensure!(manifest.contains(source), "xtask/outside/Cargo.toml lacks `{source}`");
        }
        let (git, library) = (format!(r#"git = "file://{}""#, repository.display()), r#"path = "../twinlane""#);
        // The provider's package asks the registry for the library.
        let patch = format!("[patch.crates-io]\ntwinlane = {{ {library} }}\n");
        for (name, library, provider, patch) in
            [("on-package", library, r#"path = "../twinlane-rustls""#, &*patch), ("on-git", &git, &git, "")]
        {
            let dependent = folder.path().join(name);
            copy(files_under(&template.join("src"))?, &template, &dependent)?;
            let manifest = manifest.replace(LOCAL_SOURCE, library).replace(LOCAL_PROVIDER, provider);
            fs::write(dependent.join("Cargo.toml"), manifest + patch)?;
            // Keeps the dependencies at the versions that the other checks use.
            fs::copy(self.project.root.join("Cargo.lock"), dependent.join("Cargo.lock"))?;
        }
        Ok(folder)
    }

    fn folder(&self) -> Result<&TempDir> {
        crate::toolchain::require(&[("git", "git")])?;
        self.folder.get_or_init(|| self.prepare()).as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    /// Builds for a target whose standard library need not be installed. Returns its folder, and what cargo printed.
    pub fn build_with_core(&self, triple: &str, flags: &str, arguments: &str) -> Result<(PathBuf, String)> {
        let (mut cargo, target_dir) =
            (crate::toolchain::cargo_with_sources()?, self.project.target_dir.join("targets"));
        cargo.args(["build", "--quiet", "-Zbuild-std=core", "--target", triple]).args(arguments.split(' '));
        cargo.current_dir(self.folder()?.path().join("on-package"));
        cargo.env("CARGO_TARGET_DIR", &target_dir).env("CARGO_INCREMENTAL", "0").env("RUSTFLAGS", flags);
        Ok((target_dir.join(triple), capture(&mut cargo)?))
    }

    /// Returns the folder that holds the programs.
    fn build(&self, build: &Build, programs: &str) -> Result<PathBuf> {
        let folder = self.folder()?;
        let (architecture, triple) = (build.architecture, build.architecture.triple());
        let target_dir = self.project.target_dir.join(format!("outside/{}-{architecture}", build.name));
        let mut cargo = self.project.toolchain.cargo(&format!("build --quiet --profile {} {programs}", build.profile));
        cargo.current_dir(folder.path().join(if build.from_git { "on-git" } else { "on-package" }));
        cargo.arg(architecture.target_option());
        cargo.arg(format!("--config=target.{triple}.linker='{}'", architecture.gnu_tool("gcc")));
        cargo.env("CARGO_TARGET_DIR", &target_dir).env("CARGO_INCREMENTAL", "0").env("RUSTFLAGS", build.flags);
        // A build script that asked for a C compiler would get this failing command.
        cargo.envs(["CC", "HOST_CC", "TARGET_CC", &format!("CC_{triple}")].map(|variable| (variable, "false")));
        capture(&mut cargo)?;
        Ok(target_dir.join(triple).join(if build.profile == "dev" { "debug" } else { build.profile }))
    }

    fn run(&self, program: &Path, architecture: Architecture) -> Result<String> {
        let mut runner = Command::new(self.project.root.join(".cargo/run"));
        runner.current_dir(self.project.root.join("twinlane-rustls/tests/data"));
        capture(runner.arg(architecture.to_string()).arg(program))
    }

    pub fn known_answers(&self, build: &Build) -> Result<String> {
        // Link-time optimisation is slow, so it gets one curve of each family.
        let more = match build.profile {
            "lto" => "",
            _ if build.from_git => "--features more-curves,tls --bin tls",
            _ => "--features more-curves",
        };
        let folder = self.build(build, &format!("{more} --bin known_answers"))?;
        build.from_git.then(|| self.run(&folder.join("tls"), build.architecture)).transpose()?;
        let report = self.run(&folder.join("known_answers"), build.architecture)?;
        let backend = match build.name {
            "portable" => build.name.to_owned(),
            "wide" | "intrinsics" => format!("{}-{}", build.architecture, build.name),
            _ => format!("{}-neon", build.architecture),
        };
        let expected = format!("{backend}{}", if build.name == "z-thumb" { " as Thumb" } else { "" });
        ensure!(report.trim() == expected, "the program ran {}, not {expected}", report.trim());
        Ok(format!("known answers on {expected}"))
    }

    /// Builds and runs the programs, and returns their folder and how much larger each is than an empty one, stripped.
    pub fn sizes(&self, architecture: Architecture, programs: &[&str]) -> Result<(PathBuf, Vec<u64>)> {
        let build = Build { architecture, ..RELEASE };
        // The provider turns on `std`, which would count against the others.
        programs.contains(&"tls").then(|| self.build(&build, "--features tls --bin tls")).transpose()?;
        let selection: String =
            programs.iter().filter(|&&name| name != "tls").map(|name| format!(" --bin {name}")).collect();
        let folder = self.build(&build, &format!("--features more-curves --bin empty{selection}"))?;
        let size = |name: &&str| -> Result<u64> {
            let stripped = folder.join(format!("{name}.stripped"));
            capture(Command::new(architecture.gnu_tool("strip")).arg(folder.join(name)).arg("-o").arg(&stripped))?;
            self.run(&stripped, architecture)?;
            Ok(fs::metadata(stripped)?.len())
        };
        let empty = size(&"empty")?;
        let sizes = programs.iter().map(|name| Ok(size(name)?.saturating_sub(empty))).collect::<Result<_>>()?;
        Ok((folder, sizes))
    }

    /// Loading an RSA key, signing and verifying, in a program with the default features.
    pub fn check_stack(&self, architecture: Architecture) -> Result<String> {
        let mut reports = Vec::new();
        for (profile, limit) in [("release", 56), ("dev", 128)] {
            let build = Build { name: "stack", architecture, profile, ..RELEASE };
            let report = self.run(&self.build(&build, "--features stack --bin stack")?.join("stack"), architecture)?;
            let bytes: u64 = report.split_whitespace().next().unwrap_or_default().parse()?;
            ensure!(bytes <= limit * 1024, "the {profile} build takes {bytes} bytes of stack, over {limit} KiB");
            reports.push(format!("{profile}: {}", report.trim()));
        }
        Ok(reports.join("; "))
    }

    pub fn check_verifier_size(&self) -> Result<String> {
        let (folder, sizes) = self.sizes(Armv7, &["p256_verify", "known_answers"])?;
        let symbols = |name: &str| capture(Command::new(Armv7.gnu_tool("nm")).arg("-C").arg(folder.join(name)));
        let [verifier, everything] = [symbols("p256_verify")?, symbols("known_answers")?].map(|all| all.to_lowercase());
        for part in NOT_FOR_VERIFIERS {
            ensure!(everything.contains(part), "no program has a symbol with `{part}`, so its absence shows nothing");
            let linked: Vec<_> = verifier.lines().filter(|symbol| symbol.contains(part)).collect();
            ensure!(linked.is_empty(), "a P-256 verifier links\n{}", linked.join("\n"));
        }
        ensure!(sizes[0] <= VERIFIER_LIMIT, "a P-256 verifier grows by {} bytes, over {VERIFIER_LIMIT}", sizes[0]);
        Ok(format!("a P-256 verifier grows by {} of {VERIFIER_LIMIT} bytes", sizes[0]))
    }
}
