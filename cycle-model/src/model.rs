//! Drives the pipelines of one architecture with the instructions of one thread.

use crate::cores::{Core, Cost};
use crate::op::Op;
use crate::pipeline::{Pipeline, Step};
use crate::profile::{Profile, Site, clocks};
use crate::region::Region;

pub struct Instruction {
    op: Op,
    /// On each of the model's cores.
    costs: Vec<Cost>,
    /// Present when profiling.
    site: Option<Site>,
}

impl Instruction {
    /// For a model of the same `cores`.
    pub fn new(op: Op, cores: &[&Core], site: Option<Site>) -> Self {
        Self { costs: cores.iter().map(|core| (core.cost)(&op)).collect(), op, site }
    }
}

pub struct Model {
    pipelines: Vec<Pipeline>,
    region: Option<Region>,
    profile: Profile,
    /// An instruction is timed when the next one starts, once its accesses and successor are known.
    pending: Option<&'static Instruction>,
    accesses: Vec<(u64, u64)>,
}

impl Model {
    pub fn new(cores: &[&'static Core]) -> Self {
        let pipelines = cores.iter().copied().map(Pipeline::new).collect();
        Self { pipelines, region: None, profile: Profile::default(), pending: None, accesses: Vec::new() }
    }

    pub fn execute(&mut self, next: &'static Instruction) {
        if let Some(Instruction { op, costs, site }) = self.pending.replace(next) {
            let step = Step { op, accesses: &self.accesses, jumped: next.op.address != op.address + op.size };
            if let Some(region) = &mut self.region {
                region.count(&step);
                self.pipelines.iter_mut().zip(costs).for_each(|(pipeline, cost)| pipeline.run(&step, *cost));
                if let Some(site) = site {
                    self.profile.count(
                        site,
                        &step,
                        next.op.address,
                        clocks(self.pipelines.iter().map(Pipeline::retired)),
                    );
                }
            } else {
                self.pipelines.iter_mut().for_each(|pipeline| pipeline.warm(&step));
            }
        }
        self.accesses.clear();
    }

    pub fn access(&mut self, address: u64, length: u64) {
        self.accesses.push((address, length));
    }

    pub fn begin(&mut self, name: &str, repeats: u64) {
        self.region = Some(Region::begin(name, repeats, &mut self.pipelines));
        self.profile = Profile::begin(repeats, clocks(self.pipelines.iter_mut().map(Pipeline::drain)));
        self.pending = None;
    }

    /// Closes the open region, and returns the lines of its profile followed by the line of its totals.
    pub fn end(&mut self) -> Option<String> {
        let region = self.region.take()?;
        Some(self.profile.report(self.pipelines.len()) + &region.report(&mut self.pipelines))
    }
}
