//! Divides a stage's targets into groups, each of which one loop can make within its registers.

use crate::describe::tower::staged::bounds::{Care, cost, fits_words};
use crate::describe::tower::staged::graph::{Node, Symbol};
use crate::describe::tower::staged::schedule::{Place, Region, Schedule};

/// The factors that turn a swapped pair into its product with i.
pub const ROTATION: [i32; 2] = [-1, 1];

pub struct Group {
    /// The nodes that it stores.
    pub targets: Vec<Symbol>,
    /// All that it computes, in order.
    pub nodes: Vec<Symbol>,
    /// What it loads.
    pub sources: Vec<(Symbol, Place)>,
}

/// Whether a multiple in 32-bit lanes needs no constant.
pub fn is_shift([first, second]: [i32; 2]) -> bool {
    first == second && first.unsigned_abs().is_power_of_two()
}

pub type Terms = [(Symbol, [i32; 2])];

/// Terms of a trimmed node that are added or subtracted in 32-bit lanes, and then share one product.
pub struct Multiple {
    pub factors: [i32; 2],
    pub parts: Vec<(Symbol, [i32; 2])>,
}

/// Gathers the terms whose factors are equal or opposite, as far as their sums fit.
pub fn common_factors(schedule: &Schedule, terms: &Terms) -> Vec<Multiple> {
    let mut multiples: Vec<Multiple> = Vec::new();
    for &(term, factors) in terms {
        let joined = |multiple: &mut Multiple| {
            let sign = [1, -1].into_iter().find(|sign| multiple.factors.map(|factor| sign * factor) == factors)?;
            let parts = [&multiple.parts[..], &[(term, [sign; 2])]].concat();
            fits_words(&schedule.bounds, &parts).then(|| multiple.parts = parts)
        };
        if multiples.iter_mut().find_map(joined).is_none() {
            multiples.push(Multiple { factors, parts: vec![(term, [1, 1])] });
        }
    }
    multiples
}

impl Group {
    /// `done` are the targets that earlier groups of the stage have stored.
    pub fn new(schedule: &Schedule, stage: usize, done: &[Symbol], targets: Vec<Symbol>) -> Self {
        let (mut pending, mut nodes, mut sources) = (targets.clone(), Vec::new(), Vec::new());
        while let Some(symbol) = pending.pop() {
            match schedule.source(symbol, stage).or_else(|| done.contains(&symbol).then(|| schedule.place(symbol))) {
                Some(place) if !sources.contains(&(symbol, place)) => sources.push((symbol, place)),
                None if !nodes.contains(&symbol) => {
                    nodes.push(symbol);
                    pending.extend(schedule.graph.nodes[symbol].operands());
                }
                _ => {}
            }
        }
        nodes.sort_unstable();
        Self { targets, nodes, sources }
    }

    /// Each group takes the target that shares the most work with it, for as long as one fits the budget.
    pub fn divide(schedule: &Schedule, stage: usize, budget: usize) -> Vec<Self> {
        let (mut groups, mut done, mut pending) = (Vec::new(), Vec::new(), schedule.targets(stage));
        while !pending.is_empty() {
            let with = |targets: &[Symbol], target: Symbol| {
                Self::new(schedule, stage, &done, [targets, &[target]].concat()).closed(schedule, stage, &done)
            };
            let first = pending.iter().map(|&target| with(&[], target)).find(|group| group.is_possible(schedule));
            let mut group = first.expect("a target whose trimmed terms are stored");
            loop {
                let others = pending.iter().rev().filter(|target| !group.targets.contains(target));
                let larger = others
                    .map(|&target| (with(&group.targets, target), with(&[], target).work(schedule)))
                    .filter(|(larger, _)| larger.is_possible(schedule))
                    .filter(|(larger, _)| larger.registers(schedule) <= budget.max(group.registers(schedule)))
                    .max_by_key(|(larger, alone)| *alone as isize - larger.work(schedule) as isize);
                let Some((larger, _)) = larger else { break };
                group = larger;
            }
            pending.retain(|target| !group.targets.contains(target));
            done.extend(&group.targets);
            groups.push(group);
        }
        groups
    }

    /// Adds the targets that it computes anyway, and those that read what it overwrites where `out` is `a`.
    fn closed(self, schedule: &Schedule, stage: usize, done: &[Symbol]) -> Self {
        let is_overwritten = |&(_, Place(region, offset)): &(Symbol, Place)| {
            region == Region::A && self.targets.iter().any(|&at| schedule.place(at) == Place(Region::Out, offset))
        };
        let must_join = |target: &Symbol| {
            self.nodes.contains(target)
                || Self::new(schedule, stage, done, vec![*target]).sources.iter().any(is_overwritten)
        };
        let mut outside =
            schedule.targets(stage).into_iter().filter(|at| !done.contains(at) && !self.targets.contains(at));
        match outside.find(must_join) {
            Some(target) => {
                Self::new(schedule, stage, done, [self.targets, vec![target]].concat()).closed(schedule, stage, done)
            }
            None => self,
        }
    }

    /// Trimming starts from the top limb, which a trimmed term has only when its own loop has ended.
    fn is_possible(&self, schedule: &Schedule) -> bool {
        let mut unfinished = Vec::new();
        for &symbol in &self.nodes {
            let waits = schedule.graph.nodes[symbol].operands().iter().any(|operand| unfinished.contains(operand));
            match (waits, schedule.cares[symbol] == Care::Trim) {
                (true, true) => return false,
                (false, false) => {}
                _ => unfinished.push(symbol),
            }
        }
        true
    }

    /// Roughly the instructions of one turn, without the stores.
    fn work(&self, schedule: &Schedule) -> usize {
        let own = |&symbol: &Symbol| {
            let node = &schedule.graph.nodes[symbol];
            node.operands().len() + cost(node, schedule.cares[symbol])
        };
        self.sources.len() + self.nodes.iter().map(own).sum::<usize>()
    }

    /// The factors that need a constant, each with whether its products are widened.
    pub fn factors(&self, schedule: &Schedule) -> Vec<([i32; 2], bool)> {
        let mut factors = Vec::new();
        for &symbol in &self.nodes {
            let Node::Linear(terms) = &schedule.graph.nodes[symbol] else { continue };
            if schedule.cares[symbol] == Care::Trim {
                factors.extend(common_factors(schedule, terms).iter().map(|multiple| (multiple.factors, true)));
            } else {
                factors.extend(terms.iter().filter(|term| !is_shift(term.1)).map(|term| (term.1, false)));
            }
        }
        factors.extend(self.targets.iter().any(|&target| schedule.is_rotated(target)).then_some((ROTATION, false)));
        factors.sort_unstable();
        factors.dedup();
        factors
    }

    /// The 64-bit registers that its loop holds from turn to turn.
    fn registers(&self, schedule: &Schedule) -> usize {
        let carries = self.nodes.iter().map(|&symbol| match schedule.cares[symbol] {
            Care::None => 0,
            Care::Carry => 2,
            Care::Trim => 3,
        });
        carries.chain(self.factors(schedule).into_iter().map(|(_, is_wide)| if is_wide { 1 } else { 2 })).sum()
    }

    /// The regions that it reads or writes.
    pub fn regions(&self, schedule: &Schedule) -> impl Iterator<Item = Region> {
        let stored = self.targets.iter().map(|&target| schedule.place(target));
        let used: Vec<Region> = self.sources.iter().map(|source| source.1).chain(stored).map(|place| place.0).collect();
        [Region::Out, Region::A, Region::B, Region::Scratch].into_iter().filter(move |region| used.contains(region))
    }
}
