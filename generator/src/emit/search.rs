//! Finds the fastest strategy for a kernel, or replays one that was found before.

use super::instruction::Assembly;
use super::score::{Scorer, saturating_links};
use super::strategy::Strategy;
use super::target::Target;
use super::{detours, lowering};
use crate::ir::{Arch, Doubling, Kernel};
use crate::schedule::dependencies::Graph;
use crate::schedule::{Tuning, registers, schedule};
use num_bigint::BigUint;
use std::rc::Rc;

const MIDDLING: Tuning = Tuning { window: 64, horizon: 22, margin: 8, reserve: 2, spacing: 0, preempt: false };
/// The cycles charged for each of [`saturating_links`]: five times its cost on a Cortex-A53, so that few remain.
const LINK_PENALTY: u64 = 15;
/// The cycles charged for each instruction that overfills the cache.
const MISS_PENALTY: u64 = 2;
/// The core registers that are set aside for detours.
const DETOURS: usize = 5;

/// How many descriptions are tuned.
const FINALISTS: usize = 3;

type Setting = (&'static [usize], fn(&mut Strategy, usize));

/// The values that the search tries, one setting at a time.
const SETTINGS: [Setting; 8] = [
    (&[0, 4, 8, 12], |strategy, spacing| strategy.tuning.spacing = spacing),
    (&[1, 12, 28, 64, 140, 300], |strategy, window| strategy.tuning.window = window),
    (&[6, 12, 22, 40, 70], |strategy, horizon| strategy.tuning.horizon = horizon),
    (&[0, 8, 24, 60], |strategy, margin| strategy.tuning.margin = margin),
    (&[0, 2, 6], |strategy, reserve| strategy.tuning.reserve = reserve),
    (&[0, 1], |strategy, preempt| strategy.tuning.preempt = preempt == 1),
    (&[0, 1], |strategy, detours| strategy.detours = detours == 1),
    (&[0, 8, 16, 32, 64], |strategy, window| strategy.packing = window),
];

pub struct Described {
    pub kernel: Kernel,
    graph: Graph,
}

pub struct Attempt {
    pub described: Rc<Described>,
    pub strategy: Strategy,
    pub assembly: Assembly,
    /// On each of the target's cores.
    pub cycles: Vec<u64>,
    cost: BigUint,
}

pub struct Search<'a> {
    pub name: &'a str,
    pub target: Target,
    pub variants: usize,
    describe: &'a dyn Fn(&mut Kernel, usize),
    scorer: Scorer,
}

impl<'a> Search<'a> {
    pub fn new(name: &'a str, target: Target, variants: usize, describe: &'a dyn Fn(&mut Kernel, usize)) -> Self {
        Self { name, target, variants, describe, scorer: Scorer::default() }
    }

    fn described(&self, variant: usize, doubling: Doubling) -> Rc<Described> {
        let mut kernel = Kernel::new(self.name, self.target.arch, doubling);
        (self.describe)(&mut kernel, variant);
        assert!(kernel.proved_arguments.is_some(), "{}: the description must call `prove`", self.name);
        Rc::new(Described { graph: Graph::new(&kernel), kernel })
    }

    fn attempt(&mut self, described: &Rc<Described>, strategy: Strategy) -> Attempt {
        let Described { kernel, graph } = &**described;
        let mut spares = registers::for_values(kernel);
        let for_values = spares.split_off(if strategy.detours { DETOURS } else { 0 });
        let mut assembly = lowering::lower(kernel, &schedule(kernel, graph, strategy.tuning, for_values));
        if strategy.detours {
            assembly.instructions = detours::pair_loads(&assembly.instructions, &spares);
        }
        if let (Some(core), 1..) = (self.target.packed_for(), strategy.packing) {
            assembly.instructions = self.scorer.packed(kernel, &assembly.instructions, core, strategy.packing);
        }
        let cycles = self.scorer.cycles(kernel, &assembly, &self.target.cores());
        let links = if strategy.doubling == Doubling::Chained { 0 } else { saturating_links(&assembly) };
        let limit = kernel.most_instructions.filter(|_| self.target.packed_for().is_some());
        let excess = limit.map_or(0, |limit| assembly.instructions.len().saturating_sub(limit));
        let stalls = LINK_PENALTY * links as u64 + MISS_PENALTY * excess as u64;
        let cost = self.target.cost(&cycles.iter().map(|cycles| cycles + stalls).collect::<Vec<_>>());
        Attempt { described: Rc::clone(described), strategy, assembly, cycles, cost }
    }

    /// Returns nothing if the strategy does not apply to this kernel.
    pub fn replay(&mut self, strategy: Strategy) -> Option<Attempt> {
        let is_allowed = [Doubling::Factor, self.target.doubling].contains(&strategy.doubling);
        let described = (strategy.variant < self.variants && is_allowed)
            .then(|| self.described(strategy.variant, strategy.doubling))?;
        (described.kernel.allows_detours || !strategy.detours).then(|| self.attempt(&described, strategy))
    }

    /// The fastest descriptions under a middling tuning.
    fn most_promising(&mut self, doubling: Doubling) -> Vec<Attempt> {
        let (variants, packing) = (0..self.variants, self.target.packed_for().map_or(0, |_| 16));
        let attempt = |variant| {
            let described = self.described(variant, doubling);
            // Detours add instructions, and take the registers of a third lane.
            let detours = described.kernel.allows_detours && self.target.arch == Arch::Armv7;
            self.attempt(&described, Strategy { variant, doubling, tuning: MIDDLING, detours, packing })
        };
        let mut attempts: Vec<Attempt> = variants.map(attempt).collect();
        attempts.sort_by_key(|attempt| attempt.cost.clone());
        attempts.truncate(FINALISTS);
        attempts
    }

    /// Tries each setting in turn, until none helps.
    fn climb(&mut self, mut best: Attempt) -> Attempt {
        let (described, before) = (Rc::clone(&best.described), best.strategy);
        for (values, set) in SETTINGS {
            let start = best.strategy;
            for &value in values {
                let mut strategy = start;
                set(&mut strategy, value);
                let is_allowed = described.kernel.allows_detours || !strategy.detours;
                let attempt = (strategy != start && is_allowed).then(|| self.attempt(&described, strategy));
                best = attempt.filter(|attempt| attempt.cost < best.cost).unwrap_or(best);
            }
        }
        if best.strategy == before { best } else { self.climb(best) }
    }

    pub fn best(&mut self) -> Attempt {
        let mut starts = self.most_promising(Doubling::Factor);
        if starts.iter().any(|start| start.described.kernel.doubles_products) {
            starts.extend(self.most_promising(self.target.doubling));
        }
        let finished = starts.into_iter().map(|start| self.climb(start));
        finished.min_by_key(|attempt| attempt.cost.clone()).expect("a description")
    }
}
