//! The targets and the peers' figures, from xtask/speed/.

use crate::architecture::Core;
use std::sync::LazyLock;

/// The words of each line that is not a comment.
pub fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let lines = text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty());
    lines.map(|line| line.split_whitespace().collect())
}

fn optional(word: &str) -> Option<f64> {
    (word != "-").then(|| word.parse().expect("a number or a dash"))
}

pub struct Target {
    pub operation: &'static str,
    /// The least ratio to the fastest peer, on each core.
    pub least: [Option<f64>; Core::ALL.len()],
    pub stack_bytes: u64,
}

pub static TARGETS: LazyLock<Vec<Target>> = LazyLock::new(|| {
    let target = |row: Vec<&'static str>| Target {
        operation: row[0],
        least: [1, 1, 1, 2, 2, 3, 4, 5, 6].map(|word| optional(row[word])),
        stack_bytes: 1024 * row[7].parse::<u64>().expect("a size in KiB"),
    };
    rows(include_str!("../../speed/targets.txt")).map(target).collect()
});

pub fn target(operation: &str) -> Option<&'static Target> {
    TARGETS.iter().find(|target| target.operation == operation)
}

/// Whether this is one product or the like, and no operation that a protocol asks for.
pub fn is_one_step(operation: &str) -> bool {
    ["bigint/", "field/", "study/"].contains(&family(operation)) || operation.contains("/fp")
}

/// An operation's name up to and with its first slash.
pub fn family(operation: &str) -> &str {
    operation.split_inclusive('/').next().unwrap_or_default()
}

pub struct Baseline {
    pub operation: &'static str,
    pub peer: &'static str,
    pub cycles: [Option<f64>; Core::ALL.len()],
}

impl Baseline {
    /// Whether the figures are a paper's, from hardware.
    pub fn is_published(&self) -> bool {
        self.peer.starts_with("paper-")
    }
}

pub fn baselines(text: &'static str) -> impl Iterator<Item = Baseline> {
    rows(text).map(|row| Baseline {
        operation: row[0],
        peer: row[1],
        cycles: std::array::from_fn(|column| optional(row[2 + column])),
    })
}

pub static BASELINES: LazyLock<Vec<Baseline>> =
    LazyLock::new(|| baselines(include_str!("../../speed/baselines.txt")).collect());

/// The name and the cycles of the fastest peer. Peers differ little between the A53 and the A55, so one without a figure
/// on the second counts with that on the first.
pub fn fastest_peer(operation: &str, core: Core) -> Option<(&'static str, f64)> {
    let stand_in = if core == Core::A55 { Core::A53 } else { core };
    let cycles = |peer: &Baseline| peer.cycles[core as usize].or(peer.cycles[stand_in as usize]);
    let peers = BASELINES.iter().filter(|baseline| baseline.operation == operation);
    peers.filter_map(|baseline| Some((baseline.peer, cycles(baseline)?))).min_by(|a, b| a.1.total_cmp(&b.1))
}
