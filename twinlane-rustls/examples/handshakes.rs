//! `handshakes [PREFIX...]` runs each side of TLS handshakes between the markers that the cycle model looks for.
//!
//! A prefix that ends in `$` is a whole name.

#[cfg(unix)]
#[path = "../benches/sides/mod.rs"]
mod sides;

#[cfg(unix)]
fn main() {
    unsafe extern "C" {
        fn write(descriptor: i32, bytes: *const u8, length: usize) -> isize;
    }
    // SAFETY: the buffer is valid, and a write to descriptor -1 only fails.
    let mark = |text: &str| unsafe { write(-1, text.as_ptr(), text.len()) };

    let prefixes: Vec<String> = std::env::args().skip(1).collect();
    let wants =
        |name: &str| prefixes.is_empty() || prefixes.iter().any(|prefix| format!("{name}$").starts_with(prefix));
    sides::run(wants, |name, work| {
        let begin = format!("begin {name} 1");
        work();
        mark(&begin);
        work();
        mark("end");
    });
}

#[cfg(not(unix))]
fn main() {
    eprintln!("The cycle model runs Linux programs.");
}
