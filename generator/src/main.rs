//! `generator [--check] [FAMILY...]` writes the NEON kernels and the tables, or compares them with the checkout.
//!
//! With `GENERATOR_VERBOSE` set, it prints each kernel's size and modelled cycles.

#[path = "../../src/formulas/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the library uses the rest")]
mod formulas;

mod describe;
mod emit;
mod files;
mod ir;
mod params;
mod prove;
mod schedule;

use anyhow::{Result, ensure};
use describe::{bigint, curve, field, fourq, pairing, special, tower};
use files::Files;

type Family = (&'static str, fn(&mut Files));

const FAMILIES: [Family; 7] = [
    ("bigint", bigint::generate),
    ("curve", curve::generate),
    ("field", field::generate),
    ("fourq", fourq::generate),
    ("pairing", pairing::generate),
    ("special", special::generate),
    ("tower", tower::generate),
];

fn main() -> Result<()> {
    let (flags, wanted): (Vec<String>, Vec<String>) = std::env::args().skip(1).partition(|word| word == "--check");
    let names = FAMILIES.map(|(name, _)| name);
    ensure!(wanted.iter().all(|name| names.contains(&name.as_str())), "the families are {}", names.join(", "));

    let mut files = Files::default();
    for (name, generate) in FAMILIES {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            generate(&mut files);
        }
    }
    if flags.is_empty() { files.write() } else { files.check() }
}
