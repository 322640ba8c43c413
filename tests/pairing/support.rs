//! The curves' published constants and the fixtures, by group.

use crate::common::unhex;
use num_bigint::BigUint;
use serde_json::Value;
use std::sync::LazyLock;
use twinlane::pairing::group::{Curve, Group, GroupEncoding};
use twinlane::pairing::{Affine, Projective, Subgroup};

pub type Scalar<G> = <Projective<G> as Group>::Scalar;

pub static CURVES: LazyLock<Value> = LazyLock::new(|| parse(include_str!("../../generator/params/curves.json")));
pub static BN_REFERENCE: LazyLock<Value> = LazyLock::new(|| parse(include_str!("../data/pairing/bn_reference.json")));

pub fn parse(json: &str) -> Value {
    serde_json::from_str(json).unwrap()
}

pub fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

pub fn bytes(value: &Value) -> Vec<u8> {
    unhex(text(value))
}

pub fn integer(value: &Value) -> BigUint {
    BigUint::from_bytes_be(&bytes(value))
}

pub fn items(value: &Value) -> &[Value] {
    value.as_array().filter(|items| !items.is_empty()).expect("a list with items")
}

/// The curve's name, and `g1` or `g2`.
pub fn names<G: Subgroup>() -> (String, &'static str) {
    let (curve, rest) = G::SUITE.split_once('G').unwrap();
    let curve = match curve {
        "BN254" => "alt_bn128",
        "BN254N" => "bn254",
        "BLS12381" => "bls12_381",
        other => other,
    };
    (curve.to_lowercase(), if rest.starts_with('1') { "g1" } else { "g2" })
}

pub fn constants<G: Subgroup>() -> &'static Value {
    &CURVES["pairing"][names::<G>().0]
}

pub fn is_bn<G: Subgroup>() -> bool {
    constants::<G>()["family"] == "BN"
}

/// Null for BLS12-381.
pub fn reference<G: Subgroup>() -> &'static Value {
    let (curve, group) = names::<G>();
    &BN_REFERENCE[curve][group]
}

pub fn compressed<G: Subgroup>(point: &Projective<G>) -> Vec<u8> {
    point.to_bytes().as_ref().to_vec()
}

pub fn multiple<G: Subgroup>(k: Scalar<G>) -> Affine<G> {
    Projective::mul_by_generator(&k).to_affine()
}
