//! Keeps values in vector registers, and turns steps into lines of assembly.
//!
//! The register file has 32 slots. On armv7 a slot is 64 bits, and a 128-bit value takes an aligned two.

use super::dependencies::Graph;
use crate::emit::assembly::{self, Base, Line, Register};
use crate::ir::{Arch, Kernel, Place, Step, Transfer, Value};
use std::collections::VecDeque;

const SLOTS: usize = 32;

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
    owners: [Option<usize>; SLOTS],
    /// The values whose home is a load.
    borrowed: Vec<usize>,
    loops: Vec<RunningLoop>,
    /// Which 8-byte units of the stack frame are taken.
    frame: Vec<bool>,
    pub lines: Vec<Line>,
    pub touched: [bool; SLOTS],
}

impl<'a> Allocator<'a> {
    pub fn new(kernel: &'a Kernel, graph: &'a Graph) -> Self {
        let state = |uses: &Vec<usize>| State { slot: None, home: Home::Nowhere, uses: uses.clone().into(), pins: 0 };
        Self {
            kernel,
            graph,
            states: graph.uses.iter().map(state).collect(),
            owners: [None; SLOTS],
            borrowed: Vec::new(),
            loops: Vec::new(),
            frame: Vec::new(),
            lines: Vec::new(),
            touched: [false; SLOTS],
        }
    }

    pub fn frame_bytes(&self) -> usize {
        (8 * self.frame.len()).next_multiple_of(16)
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

    fn bytes(&self, id: usize) -> usize {
        self.kernel.shapes[id].bytes()
    }

    fn width(&self, id: usize) -> usize {
        if self.kernel.arch == Arch::Armv7 { self.bytes(id) / 8 } else { 1 }
    }

    fn whole(&self, id: usize, slot: usize) -> Register {
        Register { slot, bytes: self.bytes(id), half: None, lane: None }
    }

    fn register(&self, value: Value) -> Register {
        let slot = self.states[value.id].slot.expect("a value in a register");
        Register { half: value.half, lane: value.lane, ..self.whole(value.id, slot) }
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

    /// How many slots could be had.
    pub fn room(&self, eviction: Eviction) -> usize {
        self.owners.iter().filter(|owner| owner.is_none_or(|id| self.can_evict(id, eviction))).count()
    }

    /// The best slot for a value: a free one if possible, else the one whose occupants are needed last.
    pub fn find_slot(&self, id: usize, eviction: Eviction, keep: &[Value]) -> Option<usize> {
        let width = self.width(id);
        let carried = || self.loops.last().into_iter().flat_map(|running| &running.slots);
        let wanted = self.graph.destination.get(&id).and_then(|goal| carried().find(|(value, _)| value == goal));
        let rank = |slot: usize| {
            let mut soonest = usize::MAX;
            for owner in self.owners[slot..slot + width].iter().flatten() {
                if !self.can_evict(*owner, eviction) || keep.iter().any(|kept| kept.id == *owner) {
                    return None;
                }
                let distance = self.next_use(*owner).saturating_sub(eviction.after).min(1 << 30);
                soonest = soonest.min(if self.states[*owner].home == Home::Nowhere { distance } else { 2 * distance });
            }
            let is_wanted = wanted.is_some_and(|&(_, wanted)| wanted == slot);
            let is_promised = carried().any(|&(value, at)| at < slot + width && slot < at + self.width(value));
            let fills_gap = self.kernel.arch == Arch::Armv7 && width == 1 && self.owners[slot ^ 1].is_some();
            let needs_saving = (8..16).contains(&slot) && !self.touched[slot];
            Some((soonest, is_wanted, !is_promised, fills_gap, !needs_saving, slot))
        };
        let limit = if self.graph.confined[id] { 16 } else { SLOTS };
        (0..limit).step_by(width).filter_map(rank).max().map(|rank| rank.5)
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
            let units = self.bytes(id) / 8;
            let is_free = |at: &usize| self.frame.iter().skip(*at).take(units).all(|taken| !taken);
            let at = (0..).step_by(units).find(is_free).expect("the frame can grow");
            self.frame.resize(self.frame.len().max(at + units), false);
            self.frame[at..at + units].fill(true);
            self.states[id].home = Home::Stack(at);
            self.lines.push(Line::access(true, self.whole(id, slot), Base::Stack, 8 * at as i64, Transfer::Whole));
        }
        self.vacate(id);
    }

    fn emit_reload(&mut self, id: usize, slot: usize) {
        let register = self.whole(id, slot);
        self.lines.push(match self.states[id].home {
            Home::Stack(at) => Line::access(false, register, Base::Stack, 8 * at as i64, Transfer::Whole),
            Home::Step(position) => match self.step(position) {
                Step::Load(_, place, transfer) => Line::at(false, register, *place, *transfer),
                Step::Constant(value, lanes) => Line::Constant(register, assembly::bit_pattern(value.shape, lanes)),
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
                let units = self.bytes(id) / 8;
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
        let registers: Vec<Register> = step.inputs().iter().map(|&input| self.register(input)).collect();
        let line = match step {
            Step::Constant(value, _) | Step::Load(value, _, Transfer::Whole | Transfer::Word) => {
                self.states[value.id].home = Home::Step(position);
                return self.borrowed.push(value.id);
            }
            Step::Load(value, place, transfer) => {
                Line::at(false, self.place(value.id, position, &[]), *place, *transfer)
            }
            Step::Splat(value, scalar) => Line::Splat(self.place(value.id, position, &[]), scalar.register),
            Step::Store(_, place, transfer) => Line::at(true, registers[0], *place, *transfer),
            Step::Scalar(scalar, update) => Line::Scalar(scalar.register, *update),
            Step::Compute(output, instruction) => {
                let result = if instruction.tied {
                    self.take_over(output.id, step.inputs(), position)
                } else if instruction.text.contains('\n') {
                    self.place(output.id, position, step.inputs())
                } else {
                    self.consume(step.inputs(), position);
                    self.place(output.id, position, &[])
                };
                Line::Text(assembly::fill(self.kernel.arch, &instruction.text, result, &registers))
            }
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
        let source = self.register(inputs[0]);
        let is_allowed = !self.graph.confined[id] || source.slot < 16;
        if is_allowed && self.dies_at(inputs[0].id, position) {
            self.vacate(inputs[0].id);
            self.occupy(id, source.slot);
            return source;
        }
        let copy = self.place(id, position, inputs);
        self.lines.push(Line::Move(copy, source));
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
            let register = if self.is_resident(source.id) {
                self.take_over(value.id, &[source], if is_last { start } else { usize::MAX })
            } else {
                let register = self.place(value.id, start, &[]);
                self.emit_reload(source.id, register.slot);
                register
            };
            self.states[value.id].pins += 1;
            slots.push((value.id, register.slot));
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
                Some(source) => self.lines.push(Line::Move(self.whole(id, slot), self.whole(id, source))),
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
