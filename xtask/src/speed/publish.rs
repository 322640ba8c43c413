//! Makes the performance page's tables, the page of all figures and the README's chart from the committed figures.

use super::figures::Committed;
use super::scoreboard::{Figure, Standing, find, rows_of, whole_operations};
use super::tables::{BASELINES, baselines, rows, target};
use super::{chart, with_commas};
use crate::architecture::{Architecture, Core};
use crate::project::Project;
use anyhow::{Context, Result, bail, ensure};
use std::fs;

const PAGE: &str = "docs/performance.md";
const ALL_FIGURES: &str = "docs/figures.md";
const CHART: &str = "docs/speed.svg";

fn row(cells: impl IntoIterator<Item = String>) -> String {
    cells.into_iter().map(|cell| format!("| {cell} ")).collect::<String>() + "|\n"
}

/// The first `left` columns hold words and the rest numbers.
fn head(titles: &[String], left: usize) -> String {
    let rule = (0..titles.len()).map(|column| if column < left { "---" } else { "--:" }.to_owned());
    row(titles.to_vec()) + &row(rule)
}

fn kibibytes(bytes: u64) -> String {
    format!("{:.1}", bytes as f64 / 1024.0)
}

fn titles(before: &[&str], cores: impl IntoIterator<Item = Core>, after: &[&str]) -> Vec<String> {
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    [owned(before), cores.into_iter().map(|core| core.to_string()).collect(), owned(after)].concat()
}

/// Bold where it is short of the target.
fn ratio(Standing { ratio, short_of, .. }: Standing) -> String {
    if short_of.is_some() { format!("**{ratio:.2}**") } else { format!("{ratio:.2}") }
}

/// Bold where it is over the limit.
fn stack(operation: &str, bytes: u64) -> String {
    let is_deep = target(operation).is_some_and(|target| bytes > target.stack_bytes);
    if is_deep { format!("**{}**", kibibytes(bytes)) } else { kibibytes(bytes) }
}

fn whole_operations_table(figures: &[Figure]) -> String {
    let mut table = head(&titles(&["Operation"], Core::ALL, &["A53, thousands of cycles", "Stack, KiB"]), 1);
    for operation in whole_operations(figures) {
        let on_each = Core::ALL.map(|core| find(figures, operation, core));
        let ratios = on_each.map(|figure| figure.and_then(Figure::standing).map(ratio).unwrap_or_default());
        let cycles = on_each[Core::A53 as usize].map(|figure| with_commas(figure.cycles / 1000.0)).unwrap_or_default();
        let deepest = on_each.iter().flatten().map(|figure| figure.stack).max().unwrap_or_default();
        table += &row([format!("`{operation}`")].into_iter().chain(ratios).chain([cycles, stack(operation, deepest)]));
    }
    table
}

/// The expected cost of a key: each step's cycles times how often it comes.
fn key_generation_table(figures: &[Figure]) -> Result<String> {
    let cores: Vec<_> = Architecture::Armv7.cores().collect();
    let mut totals = [vec![0.0; cores.len()], vec![0.0; cores.len()]];
    for line in rows(include_str!("../../speed/keygen.txt")) {
        let [library, step, times, recorded @ ..] = &line[..] else { bail!("keygen.txt has a short line") };
        for (index, &core) in cores.iter().enumerate() {
            let cycles = match recorded.get(index) {
                Some(cycles) => cycles.parse()?,
                None => find(figures, step, core).with_context(|| format!("{step} has no figure"))?.cycles,
            };
            totals[usize::from(*library != "twinlane")][index] += times.parse::<f64>()? * cycles / 1e6;
        }
    }
    let [ours, theirs] = &totals;
    let line = |title: &str, cells: Vec<String>| row([title.to_owned()].into_iter().chain(cells));
    Ok(head(&titles(&["RSA-2048 key"], cores, &[]), 1)
        + &line("twinlane, millions of cycles", ours.iter().copied().map(with_commas).collect())
        + &line("OpenSSL, millions of cycles", theirs.iter().copied().map(with_commas).collect())
        + &line("Ratio", theirs.iter().zip(ours).map(|(theirs, ours)| format!("{:.1}", theirs / ours)).collect()))
}

fn cycles_table(figures: &[Figure], architecture: Architecture) -> String {
    let mut table = head(&titles(&["Operation", "Fastest peer"], architecture.cores(), &["Stack, KiB"]), 2);
    for line in rows_of(figures, architecture) {
        let cells = line.0.iter().map(|figure| {
            let ratio = figure.standing().map(|standing| format!(" ({})", ratio(standing)));
            with_commas(figure.cycles) + &ratio.unwrap_or_default()
        });
        let words = [format!("`{}`", line.operation()), line.peers()];
        table += &row(words.into_iter().chain(cells).chain([stack(line.operation(), line.stack())]));
    }
    table
}

fn sizes_table(sizes: &[(String, [u64; 2])]) -> String {
    let line =
        |(program, bytes): &(String, [u64; 2])| row([format!("`{program}`")].into_iter().chain(bytes.map(kibibytes)));
    head(&["Program", "armv7, KiB", "aarch64, KiB"].map(String::from), 1) + &sizes.iter().map(line).collect::<String>()
}

fn papers_table(figures: &[Figure]) -> String {
    let titles = ["Paper", "Operation", "Core", "Published, on hardware", "Ours, modelled", "Ratio"];
    let mut table = head(&titles.map(String::from), 3);
    let others: Vec<_> = baselines(include_str!("../../speed/published.txt")).collect();
    let mut papers: Vec<_> = BASELINES.iter().chain(&others).filter(|row| row.is_published()).collect();
    papers.sort_by_key(|baseline| baseline.peer);
    for paper in papers {
        for (core, published) in Core::ALL.into_iter().zip(paper.cycles) {
            let Some((published, ours)) = published.zip(find(figures, paper.operation, core)) else { continue };
            let words = [paper.peer.to_owned(), format!("`{}`", paper.operation), core.to_string()];
            let numbers = [with_commas(published), with_commas(ours.cycles), format!("{:.2}", published / ours.cycles)];
            table += &row(words.into_iter().chain(numbers));
        }
    }
    table
}

fn all_figures(Committed { compiler, figures, sizes }: &Committed) -> String {
    let [armv7, aarch64] = Architecture::ALL.map(|architecture| cycles_table(figures, architecture));
    let (sizes, papers) = (sizes_table(sizes), papers_table(figures));
    format!(
        include_str!("figures.md"),
        compiler = compiler,
        armv7 = armv7,
        aarch64 = aarch64,
        sizes = sizes,
        papers = papers
    )
}

/// Replaces what stands between `<!-- begin NAME -->` and the next `<!-- end -->`.
fn fill(page: &str, name: &str, content: &str) -> Result<String> {
    let begin = format!("<!-- begin {name} -->\n");
    let (before, rest) = page.split_once(&begin).with_context(|| format!("{PAGE} lacks {begin}"))?;
    let end = rest.find("<!-- end -->").with_context(|| format!("{PAGE} does not end {name}"))?;
    Ok(format!("{before}{begin}{content}{}", &rest[end..]))
}

fn files(project: &Project) -> Result<[(&'static str, String); 3]> {
    let committed = Committed::read(project)?;
    let page = fill(&project.read(PAGE)?, "whole operations", &whole_operations_table(&committed.figures))?;
    let page = fill(&page, "key generation", &key_generation_table(&committed.figures)?)?;
    Ok([(PAGE, page), (ALL_FIGURES, all_figures(&committed)), (CHART, chart::draw(&committed.figures))])
}

pub fn rewrite(project: &Project) -> Result<()> {
    files(project)?.into_iter().try_for_each(|(path, text)| Ok(fs::write(project.root.join(path), text)?))
}

pub fn check(project: &Project) -> Result<String> {
    for (path, text) in files(project)? {
        ensure!(project.read(path)? == text, "{path} differs from the committed figures; run `cargo xtask publish`");
    }
    Ok("the tables and the chart match the committed figures".to_owned())
}
