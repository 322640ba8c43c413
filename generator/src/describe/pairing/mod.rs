//! What is generated for the pairing groups: each curve's sizes, and its constants for hashing.

mod element;
mod maps;
mod soundness;

use super::built_in::{Pairing, marker};
use crate::files::{BANNER, Files};
use crate::params::integer;
use element::Field;
use serde_json::Value;

const FOLDER: &str = "src/pairing/generated";

pub fn generate(files: &mut Files) {
    files.own_folder(FOLDER);
    let mut modules = format!("{BANNER}\n\n");
    for curve @ Pairing { feature: name, .. } in Pairing::all() {
        soundness::check(name, curve.constants());
        files.add(&format!("{FOLDER}/{name}.rs"), source(curve));
        modules += &format!("#[cfg(feature = \"{name}\")]\nmod {name};\n");
    }
    files.add(&format!("{FOLDER}/mod.rs"), modules);
}

fn source(pairing @ Pairing { feature: name, suite, hash_bits }: &Pairing) -> String {
    let (curve, marker) = (pairing.constants(), marker(name));
    let (p, is_bn) = (integer(&curve["p"]), curve["family"] == "BN");
    let (words, bytes) = (p.bits().div_ceil(64), p.bits().div_ceil(8));
    assert!(8 * bytes - p.bits() >= if is_bn { 2 } else { 3 }, "{name}: no room for the flags");

    let [g1_map, g2_map] = [(1, "b"), (2, "b_twist")].map(|(degree, b)| {
        let field = Field { p: p.clone(), degree };
        if is_bn {
            return maps::shallue_van_de_woestijne(&field, &field.parse(&curve[b]));
        }
        let standard: Value =
            serde_json::from_str(include_str!("../../../params/bls12_381_hashing.json")).expect("JSON");
        maps::simplified_swu(&field, &standard[format!("g{degree}")])
    });
    let map_name = if is_bn { "SVDW" } else { "SSWU" };
    let suites = [1, 2].map(|degree| format!("{suite}G{degree}_XMD:SHA-{hash_bits}_{map_name}_RO_"));
    let scalar_bytes = integer(&curve["r"]).bits().div_ceil(8);
    let [words2, bytes2, bytes4, bytes12] = [2 * words, 2 * bytes, 4 * bytes, 12 * bytes];
    format!(
        "{BANNER}

use crate::curve::weierstrass::arithmetic::Lattice;
use crate::curve::weierstrass::generated::{name}::{{BETA, G1_LATTICE, G2_LATTICE}};
use crate::field::Bytes;
use crate::pairing::{name}::{marker};
use crate::pairing::subgroup::{{GroupParameters, SuiteHash}};
use crate::pairing::working::Map;

impl GroupParameters for {marker} {{
    type FpWords = [u64; {words}];
    type Fp2Words = [u64; {words2}];
    type ScalarBytes = Bytes<{scalar_bytes}>;
    type FpBytes = Bytes<{bytes}>;
    type Fp2Bytes = Bytes<{bytes2}>;
    type Fp4Bytes = Bytes<{bytes4}>;
    type Fp12Bytes = Bytes<{bytes12}>;

    const BETA: &[u64] = &BETA;
    const LATTICES: [&Lattice; 2] = [&G1_LATTICE, &G2_LATTICE];
    const MAPS: [&Map; 2] = [&G1_MAP, &G2_MAP];
    const SUITES: [&str; 2] = {suites:?};
    const SUITE_HASH: SuiteHash = SuiteHash::Sha{hash_bits};
}}

const G1_MAP: Map = {g1_map};

const G2_MAP: Map = {g2_map};
"
    )
}
