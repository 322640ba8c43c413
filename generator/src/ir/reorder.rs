//! Rearranges a finished straight-line description, so that the scheduler, which looks only a little ahead, finds work
//! for every unit.

use super::operation::Unit;
use super::program::{Kernel, Place, Step};

fn access(step: &Step) -> Option<(Place, bool)> {
    match *step {
        Step::Load(_, place, _) => Some((place, false)),
        Step::Store(_, place, _) => Some((place, true)),
        _ => None,
    }
}

fn is_instruction(step: &Step) -> bool {
    !step.is_lazy() && !matches!(step, Step::Annotate(..))
}

impl Kernel {
    /// For each step, the last earlier one in the other register file that it must follow in memory.
    fn crossings(&self, steps: &[Step]) -> Vec<Option<usize>> {
        let mut accesses: [Vec<(usize, Place, bool)>; 2] = Default::default();
        let crossing = |(position, step): (usize, &Step)| {
            let ((place, is_store), file) = (access(step)?, usize::from(step.is_scalar()));
            accesses[file].push((position, place, is_store));
            let meets = |other: &&(usize, Place, bool)| (is_store || other.2) && self.may_overlap(other.1, place, true);
            accesses[1 - file].iter().rfind(meets).map(|other| other.0)
        };
        steps.iter().enumerate().map(crossing).collect()
    }

    /// Merges the steps in core registers with those in vectors, one for one, each as early as memory allows.
    ///
    /// It takes the steps since the last loop began or ended. The scalar ones must use no pointer that moves.
    pub fn weave_third_lane(&mut self) {
        self.weave_unevenly(1);
    }

    /// The same with this many scalar steps for each one in vectors.
    pub fn weave_unevenly(&mut self, scalar_steps: usize) {
        let is_boundary = |step: &Step| matches!(step, Step::LoopStart { .. } | Step::LoopEnd { .. });
        let steps = self.steps.split_off(self.steps.iter().rposition(is_boundary).map_or(0, |last| last + 1));
        let (crossings, mut is_done) = (self.crossings(&steps), vec![false; steps.len()]);
        let (scalar, vector): (Vec<_>, Vec<_>) = (0..steps.len()).partition(|&at| steps[at].is_scalar());
        let mut streams = [vector, scalar].map(|positions| positions.into_iter().peekable());
        while streams.iter_mut().any(|stream| stream.peek().is_some()) {
            for turn in 0..=scalar_steps {
                let stream = &mut streams[turn.min(1)];
                while let Some(at) = stream.next_if(|&at| crossings[at].is_none_or(|other| is_done[other])) {
                    is_done[at] = true;
                    self.steps.push(steps[at].clone());
                    if is_instruction(&steps[at]) {
                        break;
                    }
                }
            }
        }
    }

    /// Moves each multiplication to `lead` other instructions before its first use, where its factors allow.
    pub fn lead_products_by(&mut self, lead: usize) {
        let is_product = |step: &Step| step.unit() == Some(Unit::Multiply);
        let mut count = 0;
        let rank = |step: &Step| {
            count += usize::from(is_instruction(step) && !is_product(step));
            if matches!(step, Step::Constant(..)) { 0 } else { count }
        };
        let mut ranks: Vec<usize> = self.steps.iter().map(rank).collect();

        let mut needed_at = vec![usize::MAX; self.shapes.len()];
        for (step, rank) in self.steps.iter().zip(&mut ranks).rev() {
            if is_product(step) {
                *rank = needed_at[step.outputs()[0].id].saturating_sub(lead);
            }
            step.inputs().iter().for_each(|input| needed_at[input.id] = needed_at[input.id].min(*rank));
        }
        let mut made_at = vec![0; self.shapes.len()];
        for (step, rank) in self.steps.iter().zip(&mut ranks) {
            *rank = step.inputs().iter().map(|input| made_at[input.id]).fold(*rank, usize::max);
            step.outputs().iter().for_each(|output| made_at[output.id] = *rank);
        }

        let mut ranked: Vec<(usize, Step)> = ranks.into_iter().zip(self.steps.drain(..)).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        self.steps = ranked.into_iter().map(|(_, step)| step).collect();
    }
}
