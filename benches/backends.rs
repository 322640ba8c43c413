//! Every operation under criterion. With the feature `backend-switch`, each runs on every backend in turn.

mod operations;

use criterion::Criterion;
use operations::Runner;
use std::time::Duration;

/// Collects the operations' names.
struct Names(Vec<String>);

impl Runner for Names {
    fn wants(&self, name: &str) -> bool {
        !name.starts_with("ct/") && !name.starts_with("leaky/")
    }

    fn measure(&mut self, name: &str, _: u32, work: &mut dyn FnMut()) {
        work();
        self.0.push(name.to_owned());
    }
}

/// Benchmarks one operation on the current backend.
struct Only<'a> {
    name: &'a str,
    criterion: &'a mut Criterion,
}

impl Runner for Only<'_> {
    fn wants(&self, name: &str) -> bool {
        name == self.name
    }

    fn measure(&mut self, name: &str, _: u32, work: &mut dyn FnMut()) {
        // The caller checks the result, even where criterion's filter skips the benchmark.
        work();
        if self.wants(name) {
            let mut group = self.criterion.benchmark_group(name);
            group.bench_function(twinlane::backend_name(), |bencher| bencher.iter(&mut *work));
        }
    }
}

fn main() {
    if !cfg!(feature = "backend-switch") {
        eprintln!("`cargo bench --all-features` covers every algorithm, and times NEON beside portable code.");
    }
    let criterion = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(300));
    let mut criterion = criterion.measurement_time(Duration::from_secs(1)).configure_from_args();
    let mut names = Names(Vec::new());
    operations::run(&mut names);
    names.0.dedup();
    for name in &names.0 {
        let mut only = Only { name, criterion: &mut criterion };
        #[cfg(not(feature = "backend-switch"))]
        operations::run(&mut only);
        // Keys remember their backend, so the operation is prepared again for each.
        #[cfg(feature = "backend-switch")]
        for backend in twinlane::internals::Backend::available() {
            backend.force();
            operations::run(&mut only);
        }
    }
    criterion.final_summary();
}
