//! Each side of each handshake under criterion, without the time for which it waits for the other.

#[cfg(unix)]
mod sides;

fn main() {
    let mut criterion = criterion::Criterion::default().sample_size(20).configure_from_args();
    #[cfg(unix)]
    sides::run(
        |_| true,
        |name, work| {
            criterion.benchmark_group(name).bench_function(twinlane::backend_name(), |bencher| {
                bencher.iter_custom(|count| {
                    let start = cpu_time::ThreadTime::now();
                    (0..count).for_each(|_| work());
                    start.elapsed()
                });
            });
        },
    );
    criterion.final_summary();
}
