//! `comparison [PREFIX...]` times twinlane and other libraries on this machine, and prints a table of ratios.
//!
//! With `--regions` it marks each operation for the cycle model instead.

#[path = "../../benches/operations/mod.rs"]
mod operations;
mod peers;
#[path = "../../benches/runners/prefixes.rs"]
mod prefixes;
#[path = "../../benches/runners/region.rs"]
mod region;
#[path = "../../benches/runners/stopwatch.rs"]
mod stopwatch;

use operations::Runner;
use prefixes::Prefixes;
use ratio_table::{Entry, OURS};
use std::process::ExitCode;

struct Comparison {
    prefixes: Prefixes,
    marks_regions: bool,
    /// The library that is running.
    library: &'static str,
    entries: Vec<Entry>,
}

impl Runner for Comparison {
    fn wants(&self, name: &str) -> bool {
        let has_peer = || self.entries.iter().any(|entry| entry.operation == name);
        self.prefixes.select(name) && (self.library != OURS || has_peer())
    }

    fn measure(&mut self, name: &str, repeats: u32, work: &mut dyn FnMut()) {
        let mut entry = Entry { library: self.library.to_owned(), operation: name.to_owned(), cost: 0.0 };
        if self.marks_regions {
            region::run(&format!("{}:{name}", self.library), repeats, work);
        } else {
            entry.cost = stopwatch::seconds_each(work) * 1e6;
        }
        self.entries.push(entry);
    }
}

fn main() -> ExitCode {
    let marks_regions = std::env::args().any(|argument| argument == "--regions");
    let prefixes = Prefixes::from_command_line();
    let mut comparison = Comparison { prefixes, marks_regions, library: OURS, entries: Vec::new() };
    for (library, run) in peers::ALL.into_iter().chain([(OURS, operations::run as peers::Run)]) {
        comparison.library = library;
        run(&mut comparison);
    }
    if comparison.entries.is_empty() {
        eprintln!("comparison: no operation's name starts with {:?}", comparison.prefixes.0);
        return ExitCode::from(2);
    }
    if !marks_regions {
        let machine = format!("{} ({} backend)", stopwatch::processor_name(), twinlane::backend_name());
        print!("{}", ratio_table::render(&machine, "microseconds", &comparison.entries));
    }
    ExitCode::SUCCESS
}
