//! RSA-2048's exponentiation lies in one piece that fits the instruction cache.
//!
//! Scattered, it loses up to 6%, which the gate's bound on cycles would let pass.

use super::model::Program;
use crate::process::capture;
use anyhow::{Context, Result, ensure};
use std::process::Command;

const CACHE_BYTES: u64 = 32 * 1024;
const FUNCTIONS: [&str; 7] = [
    "bigint::power::fixed_window",
    "neon::bigint::montgomery::mul_pair",
    "neon::bigint::montgomery::square_pair",
    "neon::bigint::montgomery::select",
    "neon::bigint::generated::pair_mul_36",
    "neon::bigint::generated::pair_square_36",
    "neon::bigint::generated::pair_select_32",
];

/// The bytes from the start of the first function to the end of the last, in a listing of addresses, sizes and names.
fn span(symbols: &str, functions: &[&str]) -> Result<u64> {
    let (mut start, mut end) = (u64::MAX, 0);
    for function in functions {
        let line = symbols.lines().find(|line| line.contains(function)).with_context(|| format!("no {function}"))?;
        let mut numbers = line.split(' ').map_while(|word| u64::from_str_radix(word, 16).ok());
        let (address, size) = numbers.next().zip(numbers.next()).with_context(|| format!("no size in: {line}"))?;
        (start, end) = (start.min(address), end.max(address + size));
    }
    Ok(end - start)
}

pub fn check(program: &Program) -> Result<()> {
    let mut nm = Command::new(program.architecture.gnu_tool("nm"));
    let bytes = span(&capture(nm.args(["--demangle", "--print-size"]).arg(&program.path))?, &FUNCTIONS)?;
    ensure!(bytes <= CACHE_BYTES, "RSA-2048's loop is spread over {bytes} bytes, and the cache has {CACHE_BYTES}");
    Ok(())
}

#[test]
fn a_span_counts_what_lies_between() {
    let symbols = "0300 0010 T x::last\n0100 0020 t x::first\n0120 01e0 T x::stranger";
    assert_eq!(span(symbols, &["first", "last"]).unwrap(), 0x210);
    assert!(span(symbols, &["first", "absent"]).is_err());
}
