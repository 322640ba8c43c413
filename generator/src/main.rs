//! `generator [--check] [FAMILY...]` writes the NEON kernels and the tables, or compares them with the checkout.
//!
//! A kernel is described in [`describe`] with the builder of [`ir`], checked by [`prove`], ordered and given registers
//! by [`schedule`], and written by [`emit`].
//!
//! Each folder of assembly has a `schedules.txt`, with every kernel's strategy, size and modelled cycles. Only a kernel
//! that no longer matches its line is searched for again; delete the file to search for all. The same sources and
//! records always give the same files. With `GENERATOR_VERBOSE` set, the lines are printed as they are settled.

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
use describe::{bigint, canonical, cipher, curve, field, fourq, ladder, pairing, tower, wide};
use files::Files;

type Family = (&'static str, fn(&mut Files));

const FAMILIES: [Family; 10] = [
    ("bigint", bigint::generate),
    ("canonical", canonical::generate),
    ("cipher", cipher::generate),
    ("curve", curve::generate),
    ("field", field::generate),
    ("fourq", fourq::generate),
    ("ladder", ladder::generate),
    ("pairing", pairing::generate),
    ("tower", tower::generate),
    ("wide", wide::generate),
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
