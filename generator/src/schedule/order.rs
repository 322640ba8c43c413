//! Orders a kernel's steps for an in-order core, staying near the order in which they were written.

use super::allocation::{Allocator, Eviction};
use super::dependencies::{Graph, is_boundary};
use super::lines::Schedule;
use crate::ir::{Arch, Doubling, Kernel, Operation, Shape, Step, Unit, Value};

/// One way to schedule. Distances count steps.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Tuning {
    /// How far ahead to look for work that fills a stall.
    pub window: usize,
    /// How far ahead to fetch operands.
    pub horizon: usize,
    /// How much later than its replacement a value must be needed to lose its register.
    pub margin: usize,
    /// Slots that work done early must leave for the work that it overtakes.
    pub reserve: usize,
    /// How far apart products into one accumulator should be, for cores with several multipliers. Zero chains them.
    pub spacing: usize,
    /// Whether an older step interrupts a chain of accumulations.
    pub preempt: bool,
}

/// Multiplies into one accumulator must be adjacent, or this far apart.
const ACCUMULATOR_DISTANCE: usize = 4;

fn latency(arch: Arch, unit: Option<Unit>) -> usize {
    match (arch, unit) {
        (Arch::Armv7, Some(Unit::Multiply | Unit::SaturatingMultiply)) => 6,
        (Arch::Armv7, Some(Unit::Accumulate) | None) => 5,
        (Arch::Armv7, _) => 3,
        (Arch::Aarch64, Some(Unit::Multiply | Unit::SaturatingMultiply | Unit::Accumulate) | None) => 4,
        (Arch::Aarch64, _) => 3,
    }
}

fn is_product(unit: Option<Unit>) -> bool {
    matches!(unit, Some(Unit::Multiply | Unit::SaturatingMultiply))
}

fn is_vector(step: &Step) -> bool {
    !step.is_scalar()
}

/// Whether a Cortex-A53 can issue two such steps together.
fn is_half_width(step: &Step) -> bool {
    step.outputs()
        .iter()
        .chain(step.inputs().iter().filter(|_| matches!(step, Step::Store(..))))
        .all(|value| value.shape == Shape::Narrow)
}

struct Scheduler<'a> {
    arch: Arch,
    graph: &'a Graph,
    tuning: Tuning,
    allocator: Allocator<'a>,
    waiting_for: Vec<usize>,
    is_done: Vec<bool>,
    now: usize,
    /// For each value, when it was issued and on which unit; loads have none.
    issued: Vec<(usize, Option<Unit>)>,
    /// The last instruction's result, if it was a product.
    open_chain: Option<usize>,
    has_half_slot: bool,
    /// Whether a scalar step would issue beside the last instruction.
    has_scalar_slot: bool,
    has_scalar_steps: bool,
    chains_saturating: bool,
}

/// `cores` are the core registers that may hold values.
pub fn schedule(kernel: &Kernel, graph: &Graph, tuning: Tuning, cores: Vec<usize>) -> Schedule {
    let mut scheduler = Scheduler {
        arch: kernel.arch,
        graph,
        tuning,
        allocator: Allocator::new(kernel, graph, cores),
        waiting_for: graph.predecessor_counts.clone(),
        is_done: graph.steps.iter().map(Option::is_none).collect(),
        now: 8,
        issued: vec![(0, None); kernel.shapes.len()],
        open_chain: None,
        has_half_slot: false,
        has_scalar_slot: false,
        chains_saturating: kernel.doubling == Doubling::Chained,
        has_scalar_steps: kernel.has_core_values(),
    };
    let mut block_end = 0;
    for head in 0..graph.steps.len() {
        if head >= block_end {
            let ends_block = |&position: &usize| graph.steps[position].as_ref().is_some_and(is_boundary);
            block_end = (head..graph.steps.len()).find(ends_block).unwrap_or(graph.steps.len());
        }
        while !scheduler.is_done[head] {
            scheduler.advance(head, block_end);
        }
    }
    scheduler.allocator.finish()
}

impl<'a> Scheduler<'a> {
    fn pending(&self, span: std::ops::Range<usize>) -> impl Iterator<Item = (usize, &'a Step)> + use<'a, '_> {
        let steps = &self.graph.steps;
        span.filter(|&position| !self.is_done[position])
            .filter_map(|position| Some((position, steps[position].as_ref()?)))
    }

    fn unit(&self, step: &Step) -> Option<Unit> {
        step.unit()
            .map(|unit| if unit == Unit::SaturatingMultiply && self.chains_saturating { Unit::Multiply } else { unit })
    }

    fn continues_chain(&self, step: &Step) -> bool {
        self.unit(step) == Some(Unit::Multiply) && step.tied_input().is_some_and(|sum| Some(sum.id) == self.open_chain)
    }

    fn stall(&self, step: &Step) -> usize {
        let ready = |(index, id): (usize, usize)| {
            let (issued, producer) = self.issued[id];
            let is_accumulator = index == 0 && step.operation().is_some_and(Operation::accumulates);
            match self.unit(step) {
                _ if step.is_scalar() => match producer {
                    Some(Unit::Multiply) if is_accumulator => issued + 1,
                    Some(Unit::Multiply) | None => issued + 3,
                    Some(Unit::Accumulate) => issued + 2,
                    _ => issued + 1,
                },
                _ if is_accumulator && self.continues_chain(step) => issued,
                unit if is_accumulator && is_product(unit) && is_product(producer) => {
                    issued + ACCUMULATOR_DISTANCE.max(self.tuning.spacing)
                }
                Some(Unit::Accumulate) if is_accumulator => issued + latency(self.arch, producer) - 1,
                _ => issued + latency(self.arch, producer),
            }
        };
        step.inputs().iter().map(|input| input.id).enumerate().map(ready).max().unwrap_or(0).saturating_sub(self.now)
    }

    fn tick(&mut self, is_half_width: bool) {
        let shares_cycle = is_half_width && self.has_half_slot;
        self.has_half_slot = self.arch == Arch::Aarch64 && is_half_width && !shares_cycle;
        self.has_scalar_slot = self.has_scalar_steps && !shares_cycle;
        self.now += usize::from(!shares_cycle);
    }

    fn tick_scalar(&mut self) {
        if !self.has_scalar_slot {
            (self.now, self.open_chain) = (self.now + 1, None);
        }
        (self.has_scalar_slot, self.has_half_slot) = (!self.has_scalar_slot, false);
    }

    fn issue(&mut self, position: usize, step: &Step) {
        self.allocator.emit(position);
        self.is_done[position] = true;
        for &successor in &self.graph.successors[position] {
            self.waiting_for[successor] -= 1;
        }
        if step.is_lazy() {
            return;
        }
        self.now += self.stall(step);
        for output in step.outputs().iter().filter(|_| !is_boundary(step)) {
            self.issued[output.id] = (self.now, self.unit(step));
        }
        if step.is_scalar() {
            return self.tick_scalar();
        }
        self.open_chain =
            (self.unit(step) == Some(Unit::Multiply) && self.tuning.spacing == 0).then(|| step.outputs()[0].id);
        self.tick(is_half_width(step));
    }

    /// Loads an operand of the step at `position`, if a register can be spared.
    fn load_operand(&mut self, head: usize, (position, step): (usize, &Step), id: usize, reserve: usize) -> bool {
        let margin = if position == head { 0 } else { self.tuning.margin };
        let eviction = Eviction { after: position + margin, may_spill: position < head + self.tuning.horizon };
        if position != head && self.allocator.room(id, eviction) <= reserve {
            return false;
        }
        let Some(slot) = self.allocator.find_slot(id, eviction, step.inputs()) else { return false };
        self.allocator.reload(id, slot);
        self.issued[id] = (self.now, None);
        true
    }

    /// The first operand in `span` that is not in a register, with its step.
    fn missing(
        &self,
        span: std::ops::Range<usize>,
        wanted: impl Fn(&Step, Value) -> bool,
    ) -> Option<((usize, &'a Step), usize)> {
        self.pending(span).find_map(|(position, step)| {
            let operand =
                step.inputs().iter().find(|&&input| self.allocator.can_reload(input.id) && wanted(step, input))?;
            Some(((position, step), operand.id))
        })
    }

    /// Loads the first missing operand of the wanted steps in `span`. A word brings its neighbour, for the same instruction.
    fn fetch(&mut self, head: usize, span: std::ops::Range<usize>, reserve: usize, wanted: fn(&Step) -> bool) -> bool {
        let Some((user, id)) = self.missing(span.clone(), |step, _| wanted(step)) else { return false };
        if !self.load_operand(head, user, id, reserve) {
            return false;
        }
        if !user.1.is_scalar() {
            self.open_chain = None;
            self.tick(true);
            return true;
        }
        let is_neighbour = |step: &Step, other: Value| {
            let places = self.allocator.source(id).zip(self.allocator.source(other.id));
            // A Cortex-A53 takes longer over two double words at once than over one at a time, beside NEON.
            step.is_scalar()
                && (other.shape == Shape::Word || step.uses_carry() || step.operation() == Some(Operation::MulLow))
                && places.is_some_and(|(a, b)| {
                    (a.base, a.bytes) == (b.base, b.bytes) && a.offset ^ b.offset == a.bytes as i64
                })
        };
        if let Some((user, neighbour)) = self.missing(span, is_neighbour) {
            self.load_operand(head, user, neighbour, reserve);
        }
        self.tick_scalar();
        true
    }

    fn has_register_for(&self, head: usize, position: usize, step: &Step) -> bool {
        if position == head || self.allocator.reuses_register(step, position) {
            return true;
        }
        let eviction =
            Eviction { after: position + self.tuning.margin, may_spill: position < head + self.tuning.horizon };
        self.allocator.room(step.outputs()[0].id, eviction) > self.tuning.reserve
            && self.allocator.find_slot(step.outputs()[0].id, eviction, &[]).is_some()
    }

    /// Emits one instruction. `head` is the oldest step not yet done.
    fn advance(&mut self, head: usize, block_end: usize) {
        let oldest = self.graph.steps[head].as_ref().expect("a needed step");
        if is_boundary(oldest) || oldest.is_lazy() {
            return self.issue(head, oldest);
        }
        let within = |distance: usize| head..block_end.min(head + distance);
        let Tuning { window, horizon, reserve, preempt, .. } = self.tuning;
        for (position, step) in
            self.pending(within(window.max(horizon))).filter(|(_, step)| step.is_lazy()).collect::<Vec<_>>()
        {
            if self.waiting_for[position] == 0 {
                self.issue(position, step);
            }
        }

        let has_operands = |step: &Step| step.inputs().iter().all(|input| self.allocator.is_resident(input.id));
        let candidates: Vec<(usize, &Step, usize)> = (self.pending(within(window)))
            .filter(|&(position, step)| self.waiting_for[position] == 0 && has_operands(step))
            .map(|(position, step)| (position, step, self.stall(step)))
            .collect();
        let first_prompt = |scheduler: &Self, wanted: &dyn Fn(&Step) -> bool| {
            let prompt = candidates.iter().filter(|(_, step, stall)| *stall == 0 && wanted(step));
            prompt.copied().find(|&(position, step, _)| scheduler.has_register_for(head, position, step))
        };

        if self.has_scalar_slot {
            if self.fetch(head, within(horizon), 1, Step::is_scalar) {
                return;
            }
            if let Some((position, step, _)) = first_prompt(self, &Step::is_scalar) {
                return self.issue(position, step);
            }
        }
        if let Some((position, step, _)) = first_prompt(self, &|step| self.continues_chain(step)) {
            let older = preempt.then(|| first_prompt(self, &is_vector)).flatten();
            let (position, step, _) = older.unwrap_or((position, step, 0));
            return self.issue(position, step);
        }
        if self.fetch(head, within(horizon), 1, is_vector) {
            return;
        }
        let partner = self.has_half_slot.then(|| first_prompt(self, &is_half_width)).flatten();
        if let Some((position, step, _)) = partner.or_else(|| first_prompt(self, &is_vector)) {
            return self.issue(position, step);
        }
        // Scalar steps take cycles of their own only when NEON has nothing to do.
        if self.has_scalar_steps {
            if self.fetch(head, within(window), reserve + 2, is_vector)
                || self.fetch(head, within(horizon), 1, Step::is_scalar)
            {
                return;
            }
            if let Some((position, step, _)) = first_prompt(self, &Step::is_scalar) {
                return self.issue(position, step);
            }
        }
        if self.fetch(head, within(window), reserve + 2, |_| true) {
            return;
        }
        let possible = candidates.iter().filter(|&&(position, step, _)| self.has_register_for(head, position, step));
        let (position, step, _) = possible.min_by_key(|(.., stall)| *stall).copied().unwrap_or((head, oldest, 0));
        self.issue(position, step);
    }
}
