//! Drives the pipelines of one architecture with the instructions of one thread.

use crate::cores::Core;
use crate::op::Op;
use crate::pipeline::{Pipeline, Step};
use crate::profile::{Profile, Site};
use crate::region::Region;

pub struct Instruction {
    pub op: Op,
    /// Present when profiling.
    pub site: Option<Site>,
}

pub struct Model {
    pipelines: [Pipeline; 3],
    region: Option<Region>,
    profile: Profile,
    /// An instruction is timed when the next one starts, once its accesses and successor are known.
    pending: Option<&'static Instruction>,
    accesses: Vec<(u64, u64)>,
}

impl Model {
    pub fn new(cores: &'static [Core; 3]) -> Self {
        let pipelines = cores.each_ref().map(Pipeline::new);
        Self { pipelines, region: None, profile: Profile::default(), pending: None, accesses: Vec::new() }
    }

    pub fn execute(&mut self, next: &'static Instruction) {
        if let Some(Instruction { op, site }) = self.pending.replace(next) {
            let step = Step { op, accesses: &self.accesses, jumped: next.op.address != op.address + op.size };
            if let Some(region) = &mut self.region {
                region.count(&step);
                self.pipelines.iter_mut().for_each(|pipeline| pipeline.run(&step));
                if let Some(site) = site {
                    self.profile.count(site, &step, next.op.address, self.pipelines.each_ref().map(Pipeline::retired));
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
        self.profile = Profile::begin(repeats, self.pipelines.each_mut().map(Pipeline::drain));
        self.pending = None;
    }

    /// Closes the open region, and returns the lines of its profile followed by the line of its totals.
    pub fn end(&mut self) -> Option<String> {
        let region = self.region.take()?;
        Some(self.profile.report() + &region.report(&mut self.pipelines))
    }
}
