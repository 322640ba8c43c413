//! What must come before what, and where each value is used.

use crate::ir::{Arch, Kernel, Place, Step, Transfer, Update, Value};
use std::collections::HashMap;

pub struct Graph {
    /// The kernel's steps without annotations. A step that nothing needs is `None`.
    pub steps: Vec<Option<Step>>,
    pub successors: Vec<Vec<usize>>,
    pub predecessor_counts: Vec<usize>,
    /// For each value, the positions of its uses in rising order.
    pub uses: Vec<Vec<usize>>,
    /// Values that armv7 must keep in d0 to d15, because a product reads one of their lanes.
    pub confined: Vec<bool>,
    /// For a value that ends up carried round a loop, the carried value whose register suits it.
    pub destination: HashMap<usize, usize>,
    pub is_moved: Vec<bool>,
}

fn rename(step: &mut Step, names: &[usize]) {
    let inputs: &mut [Value] = match step {
        Step::Compute(_, computation) => &mut computation.inputs,
        Step::Store(value, ..) | Step::Annotate(_, value, _) => std::slice::from_mut(value),
        Step::LoopStart { initial: values, .. } | Step::LoopEnd { next: values, .. } => values,
        _ => &mut [],
    };
    inputs.iter_mut().for_each(|input| input.id = names[input.id]);
}

fn needed_steps(kernel: &Kernel) -> Vec<Option<Step>> {
    let mut names: Vec<usize> = (0..kernel.shapes.len()).collect();
    let mut steps = Vec::new();
    for mut step in kernel.steps.iter().cloned() {
        rename(&mut step, &names);
        if let Step::Annotate(output, input, _) = &step {
            names[output.id] = input.id;
        }
        steps.push(Some(step));
    }
    let mut is_used = vec![false; names.len()];
    for slot in steps.iter_mut().rev() {
        let step = slot.as_ref().expect("not yet removed");
        let has_effect = step.changed_scalar().is_some()
            || step.uses_carry()
            || is_boundary(step)
            || matches!(step, Step::Store(..));
        if has_effect || step.outputs().iter().any(|output| is_used[output.id]) {
            step.inputs().iter().for_each(|input| is_used[input.id] = true);
        } else {
            *slot = None;
        }
    }
    steps
}

pub fn is_boundary(step: &Step) -> bool {
    matches!(step, Step::LoopStart { .. } | Step::LoopEnd { .. })
}

fn scalars_read(step: &Step) -> Vec<usize> {
    match step {
        Step::Load(_, place, _) | Step::Store(_, place, _) => vec![place.base.register],
        Step::Splat(_, scalar) | Step::Scalar(_, Update::Offset(scalar, _) | Update::Add(scalar)) => {
            vec![scalar.register]
        }
        _ => Vec::new(),
    }
}

/// An access, at a known distance from an unknown address.
struct Access {
    position: usize,
    place: Place,
    origin: usize,
    is_store: bool,
}

impl Graph {
    pub fn new(kernel: &Kernel) -> Self {
        let steps = needed_steps(kernel);
        let mut graph = Self {
            successors: vec![Vec::new(); steps.len()],
            predecessor_counts: vec![0; steps.len()],
            uses: vec![Vec::new(); kernel.shapes.len()],
            confined: vec![false; kernel.shapes.len()],
            destination: HashMap::new(),
            is_moved: vec![false; kernel.most_scalars],
            steps: Vec::new(),
        };
        let live: Vec<(usize, &Step)> =
            steps.iter().enumerate().filter_map(|(position, step)| Some((position, step.as_ref()?))).collect();
        let mut definitions = vec![0; kernel.shapes.len()];
        for &(position, step) in &live {
            for input in step.inputs() {
                graph.uses[input.id].push(position);
                graph.order(definitions[input.id], position);
            }
            step.outputs().iter().for_each(|output| definitions[output.id] = position);
            if let Some(scalar) = step.changed_scalar() {
                graph.is_moved[scalar.register] = true;
            }
        }
        if kernel.arch == Arch::Armv7 {
            graph.confine(&live);
        }
        for &(position, step) in &live {
            if let Some(tied) = step.tied_input().filter(|tied| graph.uses[tied.id].last() == Some(&position)) {
                graph.order_after_uses(tied.id, position);
            }
            if let Step::LoopEnd { start, next, .. } = step {
                let carried = steps[*start].as_ref().expect("a loop's start").outputs();
                for (carried, next) in carried.iter().zip(next) {
                    graph.recycle_register(&steps, &definitions, *start, carried.id, next.id);
                }
            }
        }
        for block in live.split(|(_, step)| is_boundary(step)) {
            let carries: Vec<usize> =
                block.iter().filter(|(_, step)| step.uses_carry()).map(|(position, _)| *position).collect();
            carries.windows(2).for_each(|pair| graph.order(pair[0], pair[1]));
            graph.order_scalars(block);
            graph.order_memory(kernel, block);
        }
        Self { steps, ..graph }
    }

    fn order(&mut self, before: usize, after: usize) {
        if before < after {
            self.successors[before].push(after);
            self.predecessor_counts[after] += 1;
        }
    }

    fn order_after_uses(&mut self, value: usize, position: usize) {
        for user in self.uses[value].clone() {
            self.order(user, position);
        }
    }

    /// A lazy load really happens at its uses.
    fn order_after_step(&mut self, block: &[(usize, &Step)], before: usize, after: usize) {
        self.order(before, after);
        let index = block.binary_search_by_key(&before, |(position, _)| *position).expect("a step of this block");
        if let Step::Load(value, _, Transfer::Whole | Transfer::Splat) = block[index].1 {
            self.order_after_uses(value.id, after);
        }
    }

    fn confine(&mut self, live: &[(usize, &Step)]) {
        for (_, step) in live.iter().rev() {
            if let Step::Compute(output, computation) = step {
                for input in computation.inputs.iter().filter(|input| input.lane.is_some()) {
                    self.confined[input.id] = true;
                }
                if step.tied_input().is_some() && self.confined[output.id] {
                    self.confined[computation.inputs[0].id] = true;
                }
            }
        }
    }

    /// Lets the next turn's value start in the register of this turn's, so that the loop ends without moves.
    fn recycle_register(
        &mut self,
        steps: &[Option<Step>],
        definitions: &[usize],
        start: usize,
        carried: usize,
        next: usize,
    ) {
        let step = |position: usize| steps[position].as_ref().expect("a needed step");
        let mut first = next;
        while definitions[first] > start {
            self.destination.insert(first, carried);
            let Some(tied) = step(definitions[first]).tied_input() else { break };
            first = tied.id;
        }
        let mut occupant = Some(carried).filter(|_| definitions[first] > start);
        while let Some(value) = occupant {
            self.order_after_uses(value, definitions[first]);
            let last = self.uses[value].last().map(|&position| step(position));
            occupant = last
                .filter(|last| last.tied_input().is_some_and(|tied| tied.id == value))
                .map(|last| last.outputs()[0].id);
        }
    }

    fn order_scalars(&mut self, block: &[(usize, &Step)]) {
        let mut last_change: HashMap<usize, usize> = HashMap::new();
        let mut readers: HashMap<usize, Vec<usize>> = HashMap::new();
        for &(position, step) in block {
            let changed = step.changed_scalar().map(|scalar| scalar.register);
            for register in scalars_read(step).into_iter().chain(changed) {
                self.order(last_change.get(&register).copied().unwrap_or(position), position);
                readers.entry(register).or_default().push(position);
            }
            if let Some(register) = changed {
                for reader in readers.remove(&register).unwrap_or_default() {
                    self.order_after_step(block, reader, position);
                }
                last_change.insert(register, position);
            }
        }
    }

    fn order_memory(&mut self, kernel: &Kernel, block: &[(usize, &Step)]) {
        // Arguments that never move share an origin: where they alias, they are equal.
        let is_fixed = |register: usize| register < kernel.parameters.len() && !self.is_moved[register];
        let mut pointers: Vec<(usize, i64)> =
            (0..kernel.most_scalars).map(|register| (if is_fixed(register) { 0 } else { register + 1 }, 0)).collect();
        let mut accesses: Vec<Access> = Vec::new();
        for &(position, step) in block {
            match step {
                Step::Scalar(scalar, Update::Offset(source, offset)) => {
                    let (origin, distance) = pointers[source.register];
                    pointers[scalar.register] = (origin, distance + offset);
                }
                Step::Scalar(scalar, _) => pointers[scalar.register] = (usize::MAX - position, 0),
                Step::Load(_, place, transfer) | Step::Store(_, place, transfer) => {
                    let (origin, distance) = pointers[place.base.register];
                    let is_store = matches!(step, Step::Store(..));
                    let moved = Place { offset: place.offset + distance, ..*place };
                    for earlier in accesses.iter().filter(|earlier| earlier.is_store || is_store) {
                        if kernel.may_overlap(earlier.place, moved, earlier.origin == origin) {
                            self.order_after_step(block, earlier.position, position);
                        }
                    }
                    accesses.push(Access { position, place: moved, origin, is_store });
                    if *transfer == Transfer::Advancing {
                        pointers[place.base.register].1 += place.bytes as i64;
                    }
                }
                _ => {}
            }
        }
    }
}
