//! Paints the stack, runs each secret operation, and searches what it leaves. Build it with `--release`.
//!
//! No eight bytes of a secret may be left, in either order. And since a secret has many other forms, all that lies below
//! the operation's outermost frames must be paint or zeros.

mod machine;
mod operations;
#[path = "../../benches/runners/prefixes.rs"]
mod prefixes;

use machine::{PAINT, remains_of, timing_mode};
use std::collections::HashSet;
use std::hint::black_box;
use std::process::ExitCode;
use twinlane::guard;

/// For the arguments, the result and the guard itself.
const OUTERMOST_BYTES: usize = 1024;

/// On armv7 the portable backend does not know that there are any.
fn clears_vectors() -> bool {
    cfg!(target_arch = "aarch64") || twinlane::backend_name() != "portable"
}

fn faults(secrets: &[&[u8]], outermost: usize, operation: &mut dyn FnMut()) -> Vec<String> {
    let remains = remains_of(operation);
    let stack: Vec<u8> = remains.stack.iter().flat_map(|word| word.to_ne_bytes()).collect();
    let reversed: Vec<Vec<u8>> = secrets.iter().map(|secret| secret.iter().rev().copied().collect()).collect();
    let forms = secrets.iter().copied().chain(reversed.iter().map(Vec::as_slice));
    let pieces: HashSet<&[u8]> = forms.flat_map(|secret| secret.windows(8)).collect();
    let place = |bytes: &[u8]| bytes.windows(8).position(|piece| pieces.contains(piece));

    let used = 4 * remains.stack.iter().take_while(|&&word| word == PAINT).count();
    let in_stack =
        place(&stack[used..]).map(|place| format!("a secret lies {} bytes down", stack.len() - used - place));
    let in_vectors = place(&remains.vectors[..])
        .filter(|_| clears_vectors())
        .map(|place| format!("a secret is in vector {}", place / 16));
    let deepest = remains.stack.iter().position(|word| ![0, PAINT].contains(word));
    let deepest = deepest.map(|word| stack.len() - 4 * word).filter(|&depth| depth > outermost);
    [in_stack, in_vectors, deepest.map(|depth| format!("data lies {depth} bytes down"))].into_iter().flatten().collect()
}

struct Search {
    prefixes: prefixes::Prefixes,
    operations: usize,
    failed: usize,
}

impl Search {
    /// Runs an operation, and drops its result where it lies.
    fn check<T>(&mut self, name: &str, secrets: &[&[u8]], operation: impl FnMut() -> T) {
        self.check_below(name, secrets, OUTERMOST_BYTES, operation);
    }

    /// The same, where this many bytes of the outermost frames hold public data.
    fn check_below<T>(&mut self, name: &str, secrets: &[&[u8]], outermost: usize, mut operation: impl FnMut() -> T) {
        self.search(name, secrets, outermost, &mut || _ = black_box(&operation()));
    }

    fn search(&mut self, name: &str, secrets: &[&[u8]], outermost: usize, operation: &mut dyn FnMut()) {
        if self.prefixes.select(name) {
            let faults = faults(secrets, outermost, operation);
            faults.iter().for_each(|fault| eprintln!("{name}: {fault}"));
            self.operations += 1;
            self.failed += usize::from(!faults.is_empty());
        }
    }
}

/// The search finds a planted copy, and the guard removes it.
fn check_the_search(secret: &[u8; 32]) {
    let plant = || _ = black_box(&[*secret; 100]);
    let found = faults(&[secret], OUTERMOST_BYTES, &mut || plant()).concat();
    assert!(found.contains("a secret lies") && found.contains("data lies"), "{found}");
    assert!(found.contains("vector") || !clears_vectors(), "{found}");
    assert_eq!(faults(&[secret], OUTERMOST_BYTES, &mut || guard(plant)), [""; 0]);
}

fn check_the_timing_mode() -> &'static str {
    let Some(before) = timing_mode() else { return "without DIT" };
    let [inside, after_nested] = guard(|| [guard(timing_mode), timing_mode()]);
    assert_eq!([inside, after_nested, timing_mode()], [Some(true), Some(true), Some(before)]);
    "under DIT"
}

fn main() -> ExitCode {
    let mut search = Search { prefixes: prefixes::Prefixes::from_command_line(), operations: 0, failed: 0 };
    check_the_search(&operations::bytes(0));
    let timing = check_the_timing_mode();
    operations::run(&mut search);
    println!(
        "{} of {} operations leave something on {}, {timing}",
        search.failed,
        search.operations,
        twinlane::backend_name()
    );
    if search.failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
