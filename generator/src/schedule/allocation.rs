//! Keeps values in registers, and turns steps into lines.
//!
//! The vector file has the first 32 slots. On armv7 a slot is 64 bits, and a 128-bit value takes an aligned two. The
//! core registers that are left for values follow, of which a double word on armv7 also takes two.

use super::dependencies::Graph;
use super::lines::{Compute, Line, Register, Schedule};
use super::registers::is_callee_saved;
use crate::ir::{Arch, Kernel, Place, Step, Transfer, Value};
use std::collections::VecDeque;

const VECTORS: usize = 32;

/// Where a value can be had again without its register.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Home {
    Nowhere,
    Stack(usize),
    /// The position of the load or constant that made it.
    Step(usize),
}

#[derive(Clone)]
struct State {
    slot: Option<usize>,
    home: Home,
    uses: VecDeque<usize>,
    /// How many running loops hold it in its register.
    pins: usize,
}

/// Which values may lose their registers.
#[derive(Clone, Copy)]
pub struct Eviction {
    /// Only those not needed until after this position.
    pub after: usize,
    pub may_spill: bool,
}

struct RunningLoop {
    pinned: Vec<usize>,
    /// Each carried value with its slot.
    slots: Vec<(usize, usize)>,
}

pub struct Allocator<'a> {
    kernel: &'a Kernel,
    graph: &'a Graph,
    states: Vec<State>,
    /// The number of the register in each slot after the vectors.
    cores: Vec<usize>,
    owners: Vec<Option<usize>>,
    /// The values whose home is a load.
    borrowed: Vec<usize>,
    loops: Vec<RunningLoop>,
    /// Which 8-byte units of the stack frame are taken.
    frame: Vec<bool>,
    lines: Vec<Line>,
    touched: Vec<bool>,
}

impl<'a> Allocator<'a> {
    pub fn new(kernel: &'a Kernel, graph: &'a Graph, cores: Vec<usize>) -> Self {
        let state = |uses: &Vec<usize>| State { slot: None, home: Home::Nowhere, uses: uses.clone().into(), pins: 0 };
        Self {
            kernel,
            graph,
            states: graph.uses.iter().map(state).collect(),
            owners: vec![None; VECTORS + cores.len()],
            borrowed: Vec::new(),
            loops: Vec::new(),
            frame: Vec::new(),
            lines: Vec::new(),
            touched: vec![false; VECTORS + cores.len()],
            cores,
        }
    }

    pub fn finish(self) -> Schedule {
        let vectors = (0..VECTORS).filter(|&slot| self.touched[slot]).collect();
        let cores = (VECTORS..).zip(self.cores).filter(|(slot, _)| self.touched[*slot]).map(|(_, core)| core).collect();
        Schedule { lines: self.lines, frame_bytes: (8 * self.frame.len()).next_multiple_of(16), vectors, cores }
    }

    /// The slots of the register file that holds a value.
    fn file(&self, id: usize) -> std::ops::Range<usize> {
        if self.kernel.shapes[id].is_core() { VECTORS..self.owners.len() } else { 0..VECTORS }
    }

    /// Where a value would be loaded from, unless it is a constant or was spilled.
    pub fn source(&self, id: usize) -> Option<Place> {
        let Home::Step(position) = self.states[id].home else { return None };
        if let Step::Load(_, place, _) = self.step(position) { Some(*place) } else { None }
    }

    pub fn is_resident(&self, id: usize) -> bool {
        self.states[id].slot.is_some()
    }

    pub fn can_reload(&self, id: usize) -> bool {
        !self.is_resident(id) && self.states[id].home != Home::Nowhere
    }

    fn step(&self, position: usize) -> &'a Step {
        self.graph.steps[position].as_ref().expect("a needed step")
    }

    /// The 8-byte units that hold a value.
    fn units(&self, id: usize) -> usize {
        self.kernel.shapes[id].bytes().div_ceil(8)
    }

    fn width(&self, id: usize) -> usize {
        let shape = self.kernel.shapes[id];
        match self.kernel.arch {
            Arch::Armv7 if shape.is_core() => shape.bytes() / 4,
            Arch::Armv7 => self.units(id),
            Arch::Aarch64 => 1,
        }
    }

    fn whole(&self, id: usize, slot: usize) -> Register {
        Register::new(slot.checked_sub(VECTORS).map_or(slot, |index| self.cores[index]), self.kernel.shapes[id])
    }

    fn slot(&self, id: usize) -> usize {
        self.states[id].slot.expect("a value in a register")
    }

    fn register(&self, value: Value) -> Register {
        Register { shape: value.shape, half: value.half, lane: value.lane, ..self.whole(value.id, self.slot(value.id)) }
    }

    fn next_use(&self, id: usize) -> usize {
        self.states[id].uses.front().copied().unwrap_or(usize::MAX)
    }

    fn dies_at(&self, id: usize, position: usize) -> bool {
        self.states[id].pins == 0 && self.states[id].uses.iter().all(|&user| user == position)
    }

    fn can_evict(&self, id: usize, eviction: Eviction) -> bool {
        let state = &self.states[id];
        state.pins == 0 && self.next_use(id) > eviction.after && (eviction.may_spill || state.home != Home::Nowhere)
    }

    /// How many slots could be had in the file that holds a value.
    pub fn room(&self, id: usize, eviction: Eviction) -> usize {
        self.owners[self.file(id)].iter().filter(|owner| owner.is_none_or(|id| self.can_evict(id, eviction))).count()
    }

    /// The best slot for a value: a free one if possible, else the one whose occupants are needed last.
    pub fn find_slot(&self, id: usize, eviction: Eviction, keep: &[Value]) -> Option<usize> {
        let width = self.width(id);
        let carried = || self.loops.last().into_iter().flat_map(|running| &running.slots);
        let wanted = self.graph.destination.get(&id).and_then(|goal| carried().find(|(value, _)| value == goal));
        let rank = |slot: usize| {
            let mut soonest = usize::MAX;
            for owner in self.owners.get(slot..slot + width)?.iter().flatten() {
                if !self.can_evict(*owner, eviction) || keep.iter().any(|kept| kept.id == *owner) {
                    return None;
                }
                let distance = self.next_use(*owner).saturating_sub(eviction.after).min(1 << 30);
                soonest = soonest.min(if self.states[*owner].home == Home::Nowhere { distance } else { 2 * distance });
            }
            let is_wanted = wanted.is_some_and(|&(_, wanted)| wanted == slot);
            let is_promised = carried().any(|&(value, at)| at < slot + width && slot < at + self.width(value));
            let fills_gap =
                self.kernel.arch == Arch::Armv7 && width == 1 && self.owners.get(slot ^ 1).is_none_or(Option::is_some);
            let is_saved =
                slot.checked_sub(VECTORS).map_or((8..16).contains(&slot), |index| is_callee_saved(self.cores[index]));
            let needs_saving = is_saved && !self.touched[slot];
            Some((soonest, is_wanted, !is_promised, fills_gap, !needs_saving, slot))
        };
        let slots = if self.graph.confined[id] { 0..16 } else { self.file(id) };
        slots.step_by(width).filter_map(rank).max().map(|rank| rank.5)
    }

    fn occupy(&mut self, id: usize, slot: usize) {
        for slot in slot..slot + self.width(id) {
            if let Some(owner) = self.owners[slot] {
                self.evict(owner);
            }
            self.owners[slot] = Some(id);
            self.touched[slot] = true;
        }
        self.states[id].slot = Some(slot);
    }

    fn force_slot(&mut self, id: usize, position: usize, keep: &[Value]) -> usize {
        let attempt = |after: usize| self.find_slot(id, Eviction { after, may_spill: true }, keep);
        let slot = attempt(position).or_else(|| attempt(0));
        slot.unwrap_or_else(|| panic!("{}: a loop holds too many values in registers", self.kernel.name))
    }

    fn vacate(&mut self, id: usize) {
        if let Some(slot) = self.states[id].slot.take() {
            let width = self.width(id);
            self.owners[slot..slot + width].fill(None);
        }
    }

    fn evict(&mut self, id: usize) {
        if let (Some(slot), Home::Nowhere) = (self.states[id].slot, self.states[id].home) {
            let units = self.units(id);
            let is_free = |at: &usize| self.frame.iter().skip(*at).take(units).all(|taken| !taken);
            let at = (0..).step_by(units).find(is_free).expect("the frame can grow");
            self.frame.resize(self.frame.len().max(at + units), false);
            self.frame[at..at + units].fill(true);
            self.states[id].home = Home::Stack(at);
            self.lines.push(Line::on_stack(true, self.whole(id, slot), 8 * at));
        }
        self.vacate(id);
    }

    fn emit_reload(&mut self, id: usize, slot: usize) {
        let register = self.whole(id, slot);
        self.lines.push(match self.states[id].home {
            Home::Stack(at) => Line::on_stack(false, register, 8 * at),
            Home::Step(position) => match self.step(position) {
                Step::Load(_, place, transfer) => Line::at(false, register, *place, *transfer),
                Step::Constant(_, lanes) => Line::constant(register, lanes),
                _ => unreachable!("only loads and constants are lazy"),
            },
            Home::Nowhere => panic!("{}: a value is used outside the loop that made it", self.kernel.name),
        });
    }

    pub fn reload(&mut self, id: usize, slot: usize) {
        self.occupy(id, slot);
        self.emit_reload(id, slot);
    }

    fn make_resident(&mut self, id: usize, position: usize, keep: &[Value]) {
        if !self.is_resident(id) {
            let slot = self.force_slot(id, position, keep);
            self.reload(id, slot);
        }
    }

    fn release_if_dead(&mut self, id: usize) {
        if self.states[id].uses.is_empty() && self.states[id].pins == 0 {
            self.vacate(id);
            if let Home::Stack(at) = std::mem::replace(&mut self.states[id].home, Home::Nowhere) {
                let units = self.units(id);
                self.frame[at..at + units].fill(false);
            }
        }
    }

    fn consume(&mut self, inputs: &[Value], position: usize) {
        for input in inputs {
            self.states[input.id].uses.retain(|&user| user != position);
            self.release_if_dead(input.id);
        }
    }

    /// Fetches the values that could no longer be loaded again after this step.
    fn rescue(&mut self, step: &Step, position: usize, pointers_are_still: bool) {
        let is_fixed = |place: Place| {
            place.base.register < self.kernel.parameters.len() && !self.graph.is_moved[place.base.register]
        };
        let is_lost = |place: Place| match step {
            _ if step.changed_scalar().is_some_and(|scalar| scalar.register == place.base.register) => true,
            Step::Store(_, target, _) => {
                let same_pointer = pointers_are_still && target.base == place.base;
                self.kernel.may_overlap(place, *target, same_pointer || is_fixed(place) && is_fixed(*target))
            }
            _ => false,
        };
        self.borrowed.retain(|&id| matches!(self.states[id].home, Home::Step(_)));
        let source = |id: usize| match self.states[id].home {
            Home::Step(at) => self.graph.steps[at].as_ref(),
            _ => None,
        };
        let lost = |id: &usize| matches!(source(*id), Some(Step::Load(_, place, _)) if is_lost(*place));
        for id in self.borrowed.iter().copied().filter(lost).collect::<Vec<_>>() {
            self.make_resident(id, position, &[]);
            self.states[id].home = Home::Nowhere;
        }
    }

    /// Whether the step's result can take over a register from its inputs.
    pub fn reuses_register(&self, step: &Step, position: usize) -> bool {
        let Some(output) = step.outputs().first() else { return true };
        let fits = |input: &Value| self.dies_at(input.id, position) && self.width(input.id) >= self.width(output.id);
        step.tied_input().map_or_else(|| step.inputs().iter().any(fits), |tied| fits(&tied))
    }

    /// Emits a step, with whatever reloads, copies and spills it needs.
    pub fn emit(&mut self, position: usize) {
        let step = self.step(position);
        if step.changed_scalar().is_some() || matches!(step, Step::Store(..)) {
            self.rescue(step, position, true);
        }
        match step {
            Step::LoopStart { .. } => return self.enter_loop(position),
            Step::LoopEnd { .. } => return self.leave_loop(position),
            _ => step.inputs().iter().for_each(|input| self.make_resident(input.id, position, step.inputs())),
        }
        let mut registers: Vec<Register> = step.inputs().iter().map(|&input| self.register(input)).collect();
        let line = match step {
            Step::Constant(value, _) | Step::Load(value, _, Transfer::Whole | Transfer::Splat) => {
                self.states[value.id].home = Home::Step(position);
                return self.borrowed.push(value.id);
            }
            Step::Load(value, place, transfer) => {
                Line::at(false, self.place(value.id, position, &[]), *place, *transfer)
            }
            Step::Splat(value, scalar) => Line::Splat(self.place(value.id, position, &[]), scalar.register),
            Step::Store(_, place, transfer) => Line::at(true, registers[0], *place, *transfer),
            Step::Scalar(scalar, update) => Line::Scalar(scalar.register, *update),
            Step::Compute(output, computation) => {
                let result = if step.tied_input().is_some() {
                    self.take_over(output.id, step.inputs(), position)
                } else if self.kernel.arch.writes_halves_apart(computation.operation) {
                    self.place(output.id, position, step.inputs())
                } else {
                    self.consume(step.inputs(), position);
                    self.place(output.id, position, &[])
                };
                if step.tied_input().is_some() {
                    registers[0] = result;
                }
                Line::Compute(Compute::new(computation.operation, computation.sign, result, &registers))
            }
            Step::Annotate(..) => unreachable!("the graph has none"),
            Step::LoopStart { .. } | Step::LoopEnd { .. } => unreachable!("taken above"),
        };
        self.lines.push(line);
        self.consume(step.inputs(), position);
        step.outputs().iter().for_each(|output| self.release_if_dead(output.id));
    }

    fn place(&mut self, id: usize, position: usize, keep: &[Value]) -> Register {
        let slot = self.force_slot(id, position, keep);
        self.occupy(id, slot);
        self.whole(id, slot)
    }

    /// Gives `id` a register that holds the first of `inputs`: that value's own if it can be spared, else a copy.
    fn take_over(&mut self, id: usize, inputs: &[Value], position: usize) -> Register {
        let source = self.slot(inputs[0].id);
        let is_allowed = !self.graph.confined[id] || source < 16;
        if is_allowed && self.dies_at(inputs[0].id, position) {
            self.vacate(inputs[0].id);
            self.occupy(id, source);
            return self.whole(id, source);
        }
        let copy = self.place(id, position, inputs);
        self.lines.push(Line::Compute(Compute::copy(copy, self.whole(id, source))));
        copy
    }

    fn enter_loop(&mut self, start: usize) {
        let Step::LoopStart { count, counter, initial, carried, end } = self.step(start) else { unreachable!() };
        for position in start + 1..*end {
            if let Some(step) = &self.graph.steps[position] {
                self.rescue(step, start, false);
            }
        }
        let is_used_inside = |state: &State| state.uses.iter().any(|user| (start + 1..=*end).contains(user));
        let exists = |id: usize| self.is_resident(id) || self.can_reload(id);
        let mut pinned: Vec<usize> =
            (0..self.states.len()).filter(|&id| exists(id) && is_used_inside(&self.states[id])).collect();
        pinned.sort_by_key(|&id| !self.graph.confined[id]);
        let is_needed = |id: &usize| pinned.contains(id) || initial.iter().any(|value| value.id == *id);
        let idle: Vec<usize> = self.owners.iter().flatten().copied().filter(|id| !is_needed(id)).collect();
        for id in idle {
            if self.states[id].pins == 0 {
                self.evict(id);
            }
        }
        for &id in &pinned {
            self.make_resident(id, start, &[]);
            self.states[id].pins += 1;
        }

        let mut slots = Vec::new();
        for (index, (&source, value)) in initial.iter().zip(carried).enumerate() {
            let is_last = !initial[index + 1..].iter().any(|later| later.id == source.id);
            if self.is_resident(source.id) {
                self.take_over(value.id, &[source], if is_last { start } else { usize::MAX });
            } else {
                self.place(value.id, start, &[]);
                self.emit_reload(source.id, self.slot(value.id));
            }
            self.states[value.id].pins += 1;
            slots.push((value.id, self.slot(value.id)));
        }
        self.consume(initial, start);
        for source in initial {
            if self.states[source.id].pins == 0 {
                self.evict(source.id);
            }
        }
        for value in carried {
            self.states[value.id].pins -= 1;
            self.release_if_dead(value.id);
        }
        self.loops.push(RunningLoop { pinned, slots });
        self.lines.push(Line::LoopStart(*count, counter.register));
    }

    fn leave_loop(&mut self, end: usize) {
        let Step::LoopEnd { start, next, results } = self.step(end) else { unreachable!() };
        let Step::LoopStart { counter, .. } = self.step(*start) else { unreachable!() };
        let RunningLoop { pinned, slots } = self.loops.pop().expect("a running loop");

        let mut moves: Vec<(usize, usize)> = next.iter().zip(&slots).map(|(value, slot)| (value.id, slot.1)).collect();
        moves.retain(|&(id, slot)| self.states[id].slot != Some(slot));
        while !moves.is_empty() {
            let blocker = |&(id, slot): &(usize, usize)| {
                let mut owners = self.owners[slot..slot + self.width(id)].iter().flatten().copied();
                owners.find(|owner| moves.iter().any(|(waiting, _)| waiting == owner))
            };
            let Some(index) = moves.iter().position(|pending| blocker(pending).is_none()) else {
                self.evict(blocker(&moves[0]).expect("every move is blocked"));
                continue;
            };
            let (id, slot) = moves.remove(index);
            match self.states[id].slot {
                Some(source) => {
                    self.lines.push(Line::Compute(Compute::copy(self.whole(id, slot), self.whole(id, source))))
                }
                None => self.emit_reload(id, slot),
            }
        }
        self.lines.push(Line::LoopEnd(counter.register));

        self.consume(next, end);
        for id in pinned {
            self.states[id].pins -= 1;
            self.release_if_dead(id);
        }
        for (result, &(_, slot)) in results.iter().zip(&slots) {
            self.occupy(result.id, slot);
            self.release_if_dead(result.id);
        }
        for result in results {
            if self.graph.confined[result.id] && self.states[result.id].slot.is_some_and(|slot| slot >= 16) {
                self.evict(result.id);
            }
        }
    }
}
