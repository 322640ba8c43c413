//! Totals for one marked stretch of a program.

use crate::op::{Class, Op};
use crate::pipeline::{Pipeline, Step};
use crate::trace::mix;

/// Accesses this far below the first stack access still count as stack.
const STACK_REACH: u64 = 1 << 20;

pub struct Region {
    name: String,
    repeats: u64,
    started_at: Vec<u64>,
    instructions: u64,
    vector_instructions: u64,
    vector_multiplies: u64,
    scalar_multiplies: u64,
    wide_multiplies: u64,
    divisions: u64,
    undecoded: u64,
    /// The first stack address touched, and the lowest.
    stack: Option<(u64, u64)>,
    path: u64,
    addresses: u64,
}

impl Region {
    pub fn begin(name: &str, repeats: u64, pipelines: &mut [Pipeline]) -> Self {
        Self {
            name: name.to_owned(),
            repeats,
            started_at: pipelines.iter_mut().map(Pipeline::drain).collect(),
            instructions: 0,
            vector_instructions: 0,
            vector_multiplies: 0,
            scalar_multiplies: 0,
            wide_multiplies: 0,
            divisions: 0,
            undecoded: 0,
            stack: None,
            path: 0,
            addresses: 0,
        }
    }

    pub fn count(&mut self, step: &Step) {
        let op: &Op = step.op;
        self.instructions += 1;
        self.vector_instructions += u64::from(op.is_vector());
        match op.class {
            Class::VMul | Class::VMulLong => self.vector_multiplies += 1,
            Class::Mul32 | Class::MulLong | Class::MulLongAcc | Class::Umaal => self.scalar_multiplies += 1,
            _ if op.is_wide_multiply() => self.wide_multiplies += 1,
            Class::Div => self.divisions += 1,
            Class::Undecoded => self.undecoded += 1,
            _ => {}
        }
        self.path = mix(self.path, op.address);
        for &(address, _) in step.accesses {
            self.addresses = mix(mix(self.addresses, op.address), address);
            match &mut self.stack {
                None if op.uses_stack => self.stack = Some((address, address)),
                Some((top, lowest)) if address + STACK_REACH > *top => *lowest = address.min(*lowest),
                _ => {}
            }
        }
    }

    /// One line of JSON, with counts per repeat.
    pub fn report(&self, pipelines: &mut [Pipeline]) -> String {
        let each = |total: u64| (total as f64 / self.repeats as f64 * 100.0).round() / 100.0;
        let cycles: Vec<String> = (pipelines.iter_mut().zip(&self.started_at))
            .map(|(pipeline, start)| format!("{:?}:{}", pipeline.core.name, each(pipeline.drain() - start)))
            .collect();
        format!(
            "{{\"name\":{:?},\"cycles\":{{{}}},\"instructions\":{},\"vector\":{},\"vector_mul\":{},\"scalar_mul\":{},\
             \"wide_mul\":{},\"div\":{},\"undecoded\":{},\"stack\":{},\
             \"path\":\"{:016x}\",\"addresses\":\"{:016x}\"}}",
            self.name,
            cycles.join(","),
            each(self.instructions),
            each(self.vector_instructions),
            each(self.vector_multiplies),
            each(self.scalar_multiplies),
            each(self.wide_multiplies),
            each(self.divisions),
            self.undecoded,
            self.stack.map_or(0, |(top, lowest)| top - lowest),
            self.path,
            self.addresses,
        )
    }
}
