//! `cargo xtask test`: the list of checks, and running them.

mod builds;
mod generated_lines;
mod imports;
mod layers;
mod lints;
mod semver;
mod targets;
mod tests;

use crate::architecture::Architecture;
use crate::outside::{self, Outside};
use crate::project::Project;
use crate::speed::model::{Program, Variant};
use crate::speed::{gate, publish, traces};
use crate::toolchain::{self, StandardLibrary, Unavailable};
use anyhow::{Result, bail, ensure};
use std::collections::VecDeque;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

/// A check. It returns a few words on what it covered.
struct Step<'a> {
    name: String,
    needs_arm_tools: bool,
    /// It belongs before a release, and runs only when asked for.
    is_extra: bool,
    run: Box<dyn Fn() -> Result<String> + Send + 'a>,
}

impl Step<'_> {
    fn extra(&mut self) {
        self.is_extra = true;
    }
}

#[derive(Default)]
struct Steps<'a>(VecDeque<Step<'a>>);

impl<'a> Steps<'a> {
    fn host(&mut self, name: impl Into<String>, run: impl Fn() -> Result<String> + Send + 'a) -> &mut Step<'a> {
        self.0.push_back_mut(Step { name: name.into(), needs_arm_tools: false, is_extra: false, run: Box::new(run) })
    }

    fn arm(&mut self, name: impl Into<String>, run: impl Fn() -> Result<String> + Send + 'a) -> &mut Step<'a> {
        let step = self.host(name, run);
        step.needs_arm_tools = true;
        step
    }
}

fn check_traces(project: &Project, architecture: Architecture, small: bool) -> Result<String> {
    let mut program = Program::cycles(project, architecture, Variant { backend: None, small })?;
    let mut counts = Vec::new();
    for &backend in architecture.backends() {
        program.variant.backend = Some(backend);
        counts.push(format!("{} groups on {backend}", traces::check(project, &program, &[])?.len()));
    }
    Ok(counts.join(", "))
}

/// The steps at the front build in the main target folder and the rest apart, so work from both ends seldom waits for a lock.
fn all_steps<'a>(project: &'a Project, outside: &'a Outside) -> Steps<'a> {
    let mut steps = Steps::default();
    steps.host("format", || lints::format(project));
    for (name, rule) in layers::RULES {
        steps.host(format!("layers/{name}"), move || layers::check(&project.root, rule));
    }
    steps.host("published", || publish::check(project));
    steps.host("tests/host", || tests::on_host(project));
    steps.host("tests/documentation", || tests::of_documentation(project));
    steps.host("tests/tools", || tests::of_tools(project));
    steps.host("generated/current", || tests::generated_files(project));
    steps.host("generated/lines", || generated_lines::check(&project.root));
    steps.arm("prove/kernels", || tests::proofs(project));
    steps.arm("prove/refusals", || tests::of_prover(project));
    steps.host("clippy/host", || lints::clippy(project, None));
    for &architecture in &project.architectures {
        steps.arm(format!("clippy/{architecture}"), move || lints::clippy(project, Some(architecture)));
    }
    for &architecture in project.architectures.iter().filter(|_| project.features.is_none() && !crate::HOST_IS_ARM) {
        steps.arm(format!("tls/{architecture}"), move || tests::of_tls_programs(project, architecture));
    }
    steps.host("clippy/tools", || lints::clippy_tools(project));
    steps.host("rustdoc", || lints::rustdoc(project)).extra();
    steps.host("semver", || semver::check(project)).extra();
    steps.arm("features/no-alloc", || lints::without_allocator(project));
    for (base, architecture) in lints::BASES {
        let name = if base.is_empty() { "bare" } else { base };
        steps.arm(format!("features/{name}"), move || lints::each_feature(project, base, architecture)).extra();
    }
    for target in targets::BUILT {
        steps.host(format!("targets/{}", target.triple), move || targets::build(outside, &target)).extra();
    }
    steps.host("targets/refusal", || targets::check_refusal(project)).extra();
    steps.arm("targets/armv6", || targets::run_on_armv6(outside)).extra();
    for build in outside::builds().filter(|build| project.architectures.contains(&build.architecture)) {
        let name = format!("outside/{}/{}", build.name, build.architecture);
        steps.arm(name, move || outside.known_answers(&build)).extra();
    }
    steps.arm("size", || outside.check_verifier_size()).extra();
    for &architecture in &project.architectures {
        steps.arm(format!("stack/{architecture}"), move || outside.check_stack(architecture)).extra();
        steps.arm(format!("traces/z/{architecture}"), move || check_traces(project, architecture, true)).extra();
        if project.features.is_none() {
            steps.arm(format!("residue/{architecture}"), move || tests::residue(project, architecture));
        }
        steps.arm(format!("traces/3/{architecture}"), move || check_traces(project, architecture, false));
        steps.arm(format!("speed/{architecture}"), move || gate::check(project, architecture));
    }
    for run in tests::runs().into_iter().filter(|run| project.architectures.contains(&run.architecture)) {
        let backend = run.backend.rsplit('-').next().unwrap_or(run.backend);
        steps.arm(format!("tests/{}/{backend}", run.architecture), move || tests::emulated(project, &run));
    }
    steps
}

pub fn list(project: &Project) {
    for step in all_steps(project, &Outside::new(project)).0 {
        println!("{}{}", step.name, if step.is_extra { "  (extra)" } else { "" });
    }
}

/// With no prefix, either the routine steps or the `extra` ones.
fn chosen<'a>(Steps(mut steps): Steps<'a>, prefixes: &[String], extra: bool) -> Result<VecDeque<Step<'a>>> {
    if let Some(unknown) = prefixes.iter().find(|&prefix| !steps.iter().any(|step| step.name.starts_with(prefix))) {
        bail!("no step's name starts with {unknown}; `cargo xtask test --list` names them");
    }
    steps.retain(|step| crate::is_selected(&step.name, prefixes) && (step.is_extra == extra || !prefixes.is_empty()));
    Ok(steps)
}

/// The standard library for ARM that these steps need, if any. The checks of a release take it as users get it.
fn library_for(steps: &VecDeque<Step>) -> Option<StandardLibrary> {
    let is_for_release = steps.iter().any(|step| step.is_extra);
    let library = if is_for_release { StandardLibrary::Shipped } else { StandardLibrary::ShippedOrBuilt };
    steps.iter().any(|step| step.needs_arm_tools).then_some(library)
}

/// Runs the steps whose names start with a prefix, two at a time. A failure does not stop the others.
///
/// The ARM tools are installed only if a step needs them. One that cannot run here is skipped, unless `CI` is `true`.
pub fn run(mut project: Project, prefixes: &[String], extra: bool) -> Result<()> {
    let may_skip = std::env::var_os("CI").is_none_or(|value| value != "true");
    let library = library_for(&chosen(all_steps(&project, &Outside::new(&project)), prefixes, extra)?);
    let mut lacking = None;
    match library.map(toolchain::with_arm_targets).transpose() {
        Ok(toolchain) => project.toolchain = toolchain.unwrap_or(project.toolchain),
        Err(cause) if may_skip => lacking = Some(format!("{cause:#}")),
        Err(cause) => return Err(cause),
    }
    let outside = Outside::new(&project);
    let steps = chosen(all_steps(&project, &outside), prefixes, extra)?;
    let (start, count) = (Instant::now(), steps.len());
    println!("{count} steps with {}", project.toolchain.version()?);

    let (steps, failed, skipped) = (Mutex::new(steps), Mutex::new(Vec::new()), Mutex::new(Vec::new()));
    let work = |take: fn(&mut VecDeque<_>) -> Option<_>| {
        let next = || take(&mut steps.lock().unwrap());
        while let Some(Step { name, needs_arm_tools, run, .. }) = next() {
            let start = Instant::now();
            let result =
                lacking.clone().filter(|_| needs_arm_tools).map_or_else(run, |cause| Err(Unavailable(cause).into()));
            let seconds = start.elapsed().as_secs();
            match result {
                Ok(summary) => println!("ok      {name:42}{seconds:4} s  {summary}"),
                Err(cause) if may_skip && cause.is::<Unavailable>() => {
                    println!("skipped {name:50}{cause}");
                    skipped.lock().unwrap().push(name);
                }
                Err(error) => {
                    println!("FAILED  {name:42}{seconds:4} s\n{error:#}");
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

    let [failed, skipped] = [failed, skipped].map(|names| names.into_inner().unwrap());
    println!("\nFinished in {} s", start.elapsed().as_secs());
    println!("steps: {} passed, {} failed", count - failed.len() - skipped.len(), failed.len());
    if !skipped.is_empty() {
        println!("{} could not run here, and showed nothing: {}", skipped.len(), skipped.join(" "));
    }
    ensure!(failed.is_empty(), "to repeat what failed: cargo xtask test {}", failed.join(" "));
    Ok(())
}
