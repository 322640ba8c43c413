//! The project's commands. `cargo xtask` lists them.

mod architecture;
mod checks;
mod cross;
mod outside;
mod process;
mod project;
mod speed;
mod toolchain;

use anyhow::{Context, Result, bail, ensure};
use architecture::{Architecture, Core};
use project::Project;
use speed::model::{self, Variant};
use speed::{compare, figures, profile, publish, traces};
use std::collections::BTreeSet;
use std::process::ExitCode;

const HOST_IS_ARM: bool = cfg!(any(target_arch = "arm", target_arch = "aarch64"));

const USAGE: &str = "\
cargo xtask speed [PREFIX...]       real timings on an ARM machine; elsewhere modelled cycles beside the peers'
cargo xtask test [STEP...]          the checks, or the steps whose names start so (--list names them)
cargo xtask cross [FILTER...]       `cross test` on both architectures, in an image that it makes from Debian's packages
cargo xtask prove [KERNEL...]       proves the committed assembly; KERNEL is a file's name without its suffix
cargo xtask profile PREFIX          modelled cycles by function; for ct/NAME, where the secrets' traces differ
cargo xtask traces [PREFIX...]      the constant-time check of one build
cargo xtask compare [PREFIX...]     times other libraries beside this one; with --target, under the model
cargo xtask figures                 measures cycles and stack, rewrites the committed figures, and publishes them
cargo xtask sizes                   the same for the sizes of programs
cargo xtask publish                 rewrites the documentation's tables and chart from the committed figures
cargo xtask generate [ARG...]       rewrites the generated kernels and tables (--check only compares)
cargo xtask model PROGRAM [ARG...]  runs any ARM Linux program under the cycle model

--target armv7|aarch64   one architecture
--cores LIST             only these modelled cores, such as A7,A76
--features LIST          only these features
--extra                  test: the checks before a release
--backend NAME           speed, profile, traces: force this backend, such as aarch64-intrinsics
--portable               the same as --backend portable
--small                  speed, profile, traces: opt-level \"z\"
--function TEXT          profile: list the instructions of the functions whose names contain TEXT";

#[derive(Default)]
struct Options {
    words: Vec<String>,
    target: Option<Architecture>,
    cores: Vec<Core>,
    features: Option<String>,
    function: Option<String>,
    variant: Variant,
    list: bool,
    extra: bool,
}

impl Options {
    fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut options = Self::default();
        while let Some(argument) = arguments.next() {
            let mut value = || arguments.next().with_context(|| format!("{argument} needs a value"));
            match argument.as_str() {
                "--target" => options.target = Some(value()?.parse()?),
                "--features" => options.features = Some(value()?),
                "--function" => options.function = Some(value()?),
                "--cores" => options.cores = value()?.split(',').map(str::parse).collect::<Result<_>>()?,
                "--backend" => options.variant.backend = Some(backend_named(&value()?)?),
                "--portable" => options.variant.backend = Some("portable"),
                "--small" => options.variant.small = true,
                "--extra" => options.extra = true,
                "--list" => options.list = true,
                _ if argument.starts_with('-') => bail!("unknown option {argument}\n\n{USAGE}"),
                _ => options.words.push(argument),
            }
        }
        Ok(options)
    }

    /// Those that every option allows.
    fn chosen_cores(&self) -> Result<Vec<Core>> {
        let mut cores = Core::ALL.to_vec();
        cores.retain(|core| self.cores.is_empty() || self.cores.contains(core));
        cores.retain(|core| self.target.is_none_or(|target| core.architecture() == target));
        cores.retain(|core| self.variant.backend.is_none_or(|name| core.architecture().backends().contains(&name)));
        ensure!(!cores.is_empty(), "no core fits all of --target, --cores and --backend");
        Ok(cores)
    }

    /// Installs whatever is missing to build and emulate the ARM targets.
    fn cross_project(&self) -> Result<Project> {
        self.chosen_cores()?;
        self.project_on(toolchain::with_arm_targets(toolchain::StandardLibrary::Shipped)?)
    }

    fn project_on(&self, toolchain: toolchain::Toolchain) -> Result<Project> {
        Ok(Project::new(toolchain, self.chosen_cores()?, self.features.clone()))
    }

    fn native_project(&self) -> Project {
        Project::new(toolchain::Toolchain::Installed, Core::ALL.to_vec(), self.features.clone())
    }
}

fn backend_named(name: &str) -> Result<&'static str> {
    let all: BTreeSet<_> = Architecture::ALL.into_iter().flat_map(Architecture::backends).copied().collect();
    all.get(name).copied().with_context(|| format!("unknown backend {name}; use one of {all:?}"))
}

/// No prefixes select everything.
fn is_selected(name: &str, prefixes: &[String]) -> bool {
    prefixes.is_empty() || prefixes.iter().any(|prefix| name.starts_with(prefix))
}

fn run_with_options(command: &str, options: &Options) -> Result<()> {
    let (words, variant) = (&options.words[..], options.variant);
    match (command, options.target) {
        ("speed", None) if HOST_IS_ARM && options.cores.is_empty() => {
            speed::time(&options.native_project(), variant, words)
        }
        ("speed", _) => speed::show_scoreboard(&options.cross_project()?, variant, words),
        ("test", _) if options.list => {
            checks::list(&options.native_project());
            Ok(())
        }
        ("test", _) => checks::run(options.project_on(toolchain::Toolchain::Installed)?, words, options.extra),
        ("cross", _) => cross::test(&options.project_on(toolchain::Toolchain::Installed)?, words),
        ("prove", _) => process::show(options.cross_project()?.prover().args(words)),
        ("profile", _) => {
            let [prefix] = words else { bail!("name one operation, such as rsa2048/sign") };
            profile::show(&options.cross_project()?, variant, prefix, options.function.as_deref())
        }
        ("traces", _) => traces::show(&options.cross_project()?, variant, words),
        ("figures" | "sizes", _) if !words.is_empty() => bail!("the committed figures cover every operation"),
        ("figures", _) => figures::rewrite(&options.cross_project()?).and(publish::rewrite(&options.native_project())),
        ("sizes", _) => {
            figures::rewrite_sizes(&options.cross_project()?).and(publish::rewrite(&options.native_project()))
        }
        ("publish", _) => publish::rewrite(&options.native_project()),
        ("compare", None) => compare::on_this_machine(&options.native_project(), words),
        ("compare", Some(architecture)) => compare::under_the_model(&options.cross_project()?, architecture, words),
        _ => bail!("unknown command {command}\n\n{USAGE}"),
    }
}

fn run() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    match arguments.next().unwrap_or_default().as_str() {
        "" | "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        "generate" => {
            let mut generator = Options::default().native_project().generator();
            process::show(generator.args(arguments.filter(|argument| argument != "--")))
        }
        "model" => {
            let program = arguments.next().context("name the program to run")?;
            model::show(&Options::default().cross_project()?, program.as_ref(), arguments)
        }
        command => run_with_options(command, &Options::parse(arguments)?),
    }
}

fn main() -> ExitCode {
    // A reader that stops early, such as `head`, ends the command quietly.
    sigpipe::reset();
    if let Err(error) = run() {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
