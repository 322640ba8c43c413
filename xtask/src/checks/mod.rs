//! `cargo xtask test`: the list of checks, and running them.

mod generated_lines;
mod imports;
mod layers;
mod lints;
mod semver;
mod tests;

use crate::architecture::Architecture;
use crate::outside::{self, Outside};
use crate::project::Project;
use crate::speed::model::{Program, Variant};
use crate::speed::{gate, publish, traces};
use anyhow::{Result, bail, ensure};
use std::collections::VecDeque;
use std::io::{Write, stdout};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

/// A check. It returns a few words on what it covered.
struct Step<'a> {
    name: String,
    /// It belongs before a release, and runs only when asked for.
    is_extra: bool,
    run: Box<dyn Fn() -> Result<String> + Send + 'a>,
}

#[derive(Default)]
struct Steps<'a>(VecDeque<Step<'a>>);

impl<'a> Steps<'a> {
    fn add(&mut self, name: impl Into<String>, run: impl Fn() -> Result<String> + Send + 'a) {
        self.add_as(false, name, run);
    }

    fn add_extra(&mut self, name: impl Into<String>, run: impl Fn() -> Result<String> + Send + 'a) {
        self.add_as(true, name, run);
    }

    fn add_as(&mut self, is_extra: bool, name: impl Into<String>, run: impl Fn() -> Result<String> + Send + 'a) {
        self.0.push_back(Step { name: name.into(), is_extra, run: Box::new(run) });
    }
}

fn check_traces(project: &Project, architecture: Architecture, small: bool) -> Result<String> {
    let mut program = Program::cycles(project, architecture, Variant { backend: None, small })?;
    let mut counts = Vec::new();
    for &backend in architecture.backends() {
        program.backend = Some(backend);
        counts.push(format!("{} groups on {backend}", traces::check(project, &program, &[])?.len()));
    }
    Ok(counts.join(", "))
}

/// The steps at the front build in target/debug and the rest elsewhere, so work from both ends seldom waits for a lock.
fn all_steps<'a>(project: &'a Project, outside: &'a Outside) -> Steps<'a> {
    let mut steps = Steps::default();
    steps.add("format", || lints::format(project));
    for (name, rule) in layers::RULES {
        steps.add(format!("layers/{name}"), move || layers::check(&project.root, rule));
    }
    steps.add("published", || publish::check(project));
    steps.add("tests/host", || tests::on_host(project));
    steps.add("tests/documentation", || tests::of_documentation(project));
    steps.add("tests/tools", || tests::of_tools(project));
    steps.add("generated/current", || tests::generated_files(project));
    steps.add("generated/lines", || generated_lines::check(&project.root));
    steps.add("clippy/host", || lints::clippy(project, None));
    for &architecture in &project.architectures {
        steps.add(format!("clippy/{architecture}"), move || lints::clippy(project, Some(architecture)));
    }
    steps.add("clippy/tools", || lints::clippy_tools(project));
    for package in lints::OTHER_PACKAGES {
        let name = package.rsplit('/').next().unwrap_or(package);
        steps.add(format!("clippy/{name}"), move || lints::clippy_other_package(project, package));
    }
    steps.add_extra("rustdoc", || lints::rustdoc(project));
    steps.add_extra("semver", || semver::check(project));
    steps.add("features/no-alloc", || lints::without_allocator(project));
    for (base, architecture) in lints::BASES {
        let name = if base.is_empty() { "bare" } else { base };
        steps.add_extra(format!("features/{name}"), move || lints::each_feature(project, base, architecture));
    }
    for build in outside::builds().filter(|build| project.architectures.contains(&build.architecture)) {
        let name = format!("outside/{}/{}", build.name, build.architecture);
        steps.add_extra(name, move || outside.known_answers(&build));
    }
    steps.add_extra("size", || outside.check_verifier_size());
    for &architecture in &project.architectures {
        steps.add_extra(format!("traces/z/{architecture}"), move || check_traces(project, architecture, true));
        steps.add(format!("traces/3/{architecture}"), move || check_traces(project, architecture, false));
        steps.add(format!("speed/{architecture}"), move || gate::check(project, architecture));
    }
    for run in tests::runs().into_iter().filter(|run| project.architectures.contains(&run.architecture)) {
        let backend = run.backend.rsplit('-').next().unwrap_or(run.backend);
        steps.add(format!("tests/{}/{backend}", run.architecture), move || tests::emulated(project, &run));
    }
    steps
}

pub fn list(project: &Project) -> Result<()> {
    let line = |step: &Step| writeln!(stdout(), "{}{}", step.name, if step.is_extra { "  (extra)" } else { "" });
    Ok(all_steps(project, &Outside::new(project)).0.iter().try_for_each(line)?)
}

/// Runs the steps whose names start with a prefix, two at a time. A failure does not stop the others.
///
/// With no prefix it runs either the routine steps or the `extra` ones.
pub fn run(project: &Project, prefixes: &[String], extra: bool) -> Result<()> {
    let outside = Outside::new(project);
    let Steps(mut steps) = all_steps(project, &outside);
    if let Some(unknown) = prefixes.iter().find(|&prefix| !steps.iter().any(|step| step.name.starts_with(prefix))) {
        bail!("no step's name starts with {unknown}; `cargo xtask test --list` names them");
    }
    steps.retain(|step| crate::is_selected(&step.name, prefixes) && (step.is_extra == extra || !prefixes.is_empty()));
    let (start, count) = (Instant::now(), steps.len());
    println!("{count} steps with {}", project.toolchain.version()?);

    let (steps, failed) = (Mutex::new(steps), Mutex::new(Vec::new()));
    let work = |take: fn(&mut VecDeque<_>) -> Option<_>| {
        let next = || take(&mut steps.lock().unwrap());
        while let Some(Step { name, run, .. }) = next() {
            let start = Instant::now();
            let result = run();
            let seconds = start.elapsed().as_secs();
            match result {
                Ok(summary) => println!("ok     {name:36}{seconds:4} s  {summary}"),
                Err(error) => {
                    println!("FAILED {name:36}{seconds:4} s\n{error:#}");
                    failed.lock().unwrap().push(name);
                }
            }
        }
    };
    thread::scope(|scope| {
        scope.spawn(|| work(VecDeque::pop_front));
        if crate::process::jobs() > 1 {
            work(VecDeque::pop_back);
        }
    });

    let failed = failed.into_inner().unwrap();
    println!(
        "\nFinished in {} s\nsteps: {} passed, {} failed",
        start.elapsed().as_secs(),
        count - failed.len(),
        failed.len()
    );
    ensure!(failed.is_empty(), "to repeat what failed: cargo xtask test {}", failed.join(" "));
    Ok(())
}
