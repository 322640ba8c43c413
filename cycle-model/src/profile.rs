//! Shares a region's cycles among its instructions. It reads the pipelines' clocks and never changes them.

use crate::cores::MOST_CORES;
use crate::op::{Class, is_one_of};
use crate::pipeline::Step;
use crate::trace::mix;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A cycle count on each core.
type Clocks = [u64; MOST_CORES];

pub(crate) fn clocks(mut counts: impl Iterator<Item = u64>) -> Clocks {
    std::array::from_fn(|_| counts.next().unwrap_or(0))
}

/// One translation of an instruction. QEMU may translate an address several times.
pub struct Site {
    index: usize,
    symbol: String,
    text: String,
    is_call: bool,
}

impl Site {
    pub fn new(symbol: &str, text: &str) -> Self {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let is_call = text.split_whitespace().next().is_some_and(|name| is_one_of(name, "bl blx blr"));
        Self { index: COUNT.fetch_add(1, Relaxed), symbol: symbol.to_owned(), text: text.to_owned(), is_call }
    }
}

#[derive(Clone, Default)]
struct Tally {
    site: Option<&'static Site>,
    address: u64,
    executions: u64,
    vector_multiplies: u64,
    /// How often a call led here.
    entries: u64,
    /// How far this instruction moved the completion time of everything before it.
    own: Clocks,
    /// For a call, the cycles until it returned.
    callees: Clocks,
    /// A hash of the memory that it touched and of where it jumped.
    trace: u64,
}

struct Call {
    site: usize,
    returns_to: u64,
    made_at: Clocks,
}

#[derive(Default)]
pub struct Profile {
    repeats: u64,
    now: Clocks,
    tallies: Vec<Tally>,
    calls: Vec<Call>,
    just_called: bool,
}

fn add_interval(total: &mut Clocks, from: Clocks, to: Clocks) {
    for ((total, from), to) in total.iter_mut().zip(from).zip(to) {
        *total += to.saturating_sub(from);
    }
}

impl Profile {
    pub fn begin(repeats: u64, now: Clocks) -> Self {
        Self { repeats, now, ..Self::default() }
    }

    pub fn count(&mut self, site: &'static Site, step: &Step, next_address: u64, now: Clocks) {
        if self.tallies.len() <= site.index {
            self.tallies.resize(site.index + 1, Tally::default());
        }
        let tally = &mut self.tallies[site.index];
        tally.site = Some(site);
        tally.address = step.op.address;
        tally.executions += 1;
        tally.vector_multiplies += u64::from(matches!(step.op.class, Class::VMul | Class::VMulLong));
        tally.entries += u64::from(self.just_called);
        tally.trace = step.accesses.iter().fold(mix(tally.trace, next_address), |hash, access| mix(hash, access.0));
        add_interval(&mut tally.own, self.now, now);
        self.now = now;

        self.just_called = site.is_call && step.jumped;
        if self.just_called {
            self.calls.push(Call { site: site.index, returns_to: step.op.address + step.op.size, made_at: now });
        } else if let Some(call) = self.calls.pop_if(|call| call.returns_to == next_address) {
            add_interval(&mut self.tallies[call.site].callees, call.made_at, now);
        }
    }

    /// One line of JSON for each instruction that ran, with counts per repeat.
    pub fn report(&self, cores: usize) -> String {
        let each = |total: u64| total as f64 / self.repeats as f64;
        let line = |tally: &Tally| {
            let site = tally.site?;
            Some(format!(
                "{{\"address\":{},\"symbol\":{:?},\"text\":{:?},\"executions\":{},\"vector_mul\":{},\"entries\":{},\
                 \"own\":{:?},\"callees\":{:?},\"trace\":{}}}\n",
                tally.address,
                site.symbol,
                site.text,
                each(tally.executions),
                each(tally.vector_multiplies),
                each(tally.entries),
                &tally.own.map(each)[..cores],
                &tally.callees.map(each)[..cores],
                tally.trace,
            ))
        };
        self.tallies.iter().filter_map(line).collect()
    }
}
