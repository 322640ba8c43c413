//! `cargo xtask test`: the list of checks, and running them.

mod layers;
mod lints;
mod tests;

use crate::architecture::Architecture;
use crate::outside::{self, Outside};
use crate::project::Project;
use crate::speed::model::{Program, Variant};
use crate::speed::{self, figures, publish, traces};
use anyhow::{Result, bail, ensure};
use std::collections::VecDeque;
use std::io::{Write, stdout};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

/// A check. It returns a few words on what it covered.
struct Step<'a> {
    name: String,
    /// It runs only when asked for, so that the others end within half an hour on two cores.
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
    let mut program = Program::cycles(project, architecture, Variant { portable: true, small })?;
    let portable = traces::check(project, &program, &[])?.len();
    program.portable = false;
    let neon = traces::check(project, &program, &[])?.len();
    Ok(format!("{neon} groups of traces on NEON, {portable} on portable code"))
}

fn check_speed(project: &Project, architecture: Architecture) -> Result<String> {
    let scoreboard = speed::measure(project, &[architecture], Variant::default(), &[])?;
    let faults = [&scoreboard.faults[..], &figures::regressions(project, &scoreboard.figures)?].concat();
    ensure!(faults.is_empty(), "{}{}", scoreboard.table(), faults.join("\n"));
    Ok(format!("{} operations\n{}", scoreboard.figures.len(), scoreboard.table().trim_end()))
}

/// The steps at the front build in target/debug and the rest elsewhere, so work from both ends seldom waits for a lock.
fn all_steps<'a>(project: &'a Project, outside: &'a Outside) -> Steps<'a> {
    let mut steps = Steps::default();
    steps.add("format", || lints::format(project));
    steps.add("layers", || layers::check(&project.root));
    steps.add("published", || publish::check(project));
    steps.add("tests/host", || tests::on_host(project));
    steps.add("tests/documentation", || tests::of_documentation(project));
    for &architecture in &project.architectures {
        steps.add(format!("tests/{architecture}"), move || tests::emulated(project, architecture, tests::ROUTINE));
        steps
            .add_extra(format!("tests/all/{architecture}"), move || tests::emulated(project, architecture, tests::ALL));
    }
    steps.add("tests/tools", || tests::of_tools(project));
    steps.add("generated", || tests::generated_files(project));
    steps.add("clippy/host", || lints::clippy(project, None));
    for &architecture in &project.architectures {
        // `features/no-alloc` lints the library on aarch64, whose tests differ from armv7's in one `asm!` block.
        let is_extra = architecture == Architecture::Aarch64;
        steps.add_as(is_extra, format!("clippy/{architecture}"), move || lints::clippy(project, Some(architecture)));
    }
    steps.add("clippy/tools", || lints::clippy_tools(project));
    steps.add("clippy/fuzz", || lints::clippy_other_package(project, "fuzz"));
    steps.add("clippy/outside", || lints::clippy_other_package(project, "xtask/outside"));
    // It first has to compile the C code of ring and AWS-LC.
    steps.add_extra("clippy/comparison", || lints::clippy_other_package(project, "peers"));
    steps.add_extra("rustdoc", || lints::rustdoc(project));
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
        steps.add(format!("speed/{architecture}"), move || check_speed(project, architecture));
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
