//! Every entry of `pairing.json` but those over i² = -2, through each of the three Miller loops.

use super::generated;
use crate::common::unhex;
use num_bigint::{BigInt, Sign};
use serde_json::Value;
use twinlane::field::{FieldElement, Fp2, Fp12};
use twinlane::internals::tower::{Coordinates, Family, Parameters, Term, TwistPoint, curves};
use twinlane::internals::tower::{final_exponentiation, miller_loop, prepare};

const BUILT_IN: [&str; 6] = ["alt_bn128", "bls12_381", "bn254", "bn446", "bn462", "bn638"];

fn element<F: FieldElement>(value: &Value) -> F {
    F::reduce_be_bytes(&unhex(value.as_str().expect("a string")))
}

fn quadratic<F: FieldElement>(parts: &[Value]) -> Fp2<F> {
    Fp2::new(element(&parts[0]), element(&parts[1]))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("an array")
}

/// The documented power of the exact pairing, by the plain square-and-multiply method.
fn documented_power<C: Parameters>(exact: Fp12<C>, curve: &Value) -> Fp12<C> {
    let x = BigInt::parse_bytes(curve["x"].as_str().expect("a string").replace("0x", "").as_bytes(), 16).unwrap();
    let power: BigInt = if C::FAMILY == Family::Bn { 2 * &x * (6 * &x * &x + 3 * &x + 1) } else { 3.into() };
    let base = if power.sign() == Sign::Minus { exact.invert().unwrap() } else { exact };
    (0..power.bits()).rev().fold(Fp12::ONE, |result, bit| {
        if power.magnitude().bit(bit) { result.square() * base } else { result.square() }
    })
}

fn check<C: Parameters>(curve: &Value, entries: &Value) {
    assert!(!list(entries).is_empty());
    for entry in list(entries) {
        let (p, q) = (entry.get("P").unwrap_or(&curve["g1"]), entry.get("Q").unwrap_or(&curve["g2"]));
        let (p, q) = ([element(&p["x"]), element(&p["y"])], [quadratic(list(&q["x"])), quadratic(list(&q["y"]))]);
        let exact = Fp12::from_coefficients(std::array::from_fn(|index| quadratic(&list(&entry["e"])[2 * index..])));
        let expected = documented_power::<C>(exact, curve);

        let mut lines = C::BLANK_LINES;
        prepare::<C>(&mut lines, &q);
        for (name, q) in [
            ("projective", TwistPoint::Plain(q, Coordinates::Projective)),
            ("affine", TwistPoint::Plain(q, Coordinates::Affine)),
            ("prepared", TwistPoint::Prepared(&lines)),
        ] {
            let value = miller_loop::<C>(&mut [Term { p, q, is_identity: 0.into() }].into_iter());
            assert_eq!(final_exponentiation(&value), expected, "{:?}, {name}, a = {}", C::default(), entry["a"]);
        }
    }
}

pub fn pairing() {
    let parameters: Value = serde_json::from_str(include_str!("../../generator/params/curves.json")).unwrap();
    for (name, entries) in super::vectors("pairing").as_object().expect("an object") {
        let curve = &parameters["pairing"][name];
        match name.as_str() {
            #[cfg(feature = "alt_bn128")]
            "alt_bn128" => check::<curves::alt_bn128::AltBn128>(curve, entries),
            #[cfg(feature = "bls12_381")]
            "bls12_381" => check::<curves::bls12_381::Bls12381>(curve, entries),
            #[cfg(feature = "bn254")]
            "bn254" => check::<curves::bn254::Bn254>(curve, entries),
            #[cfg(feature = "bn446")]
            "bn446" => check::<curves::bn446::Bn446>(curve, entries),
            #[cfg(feature = "bn462")]
            "bn462" => check::<curves::bn462::Bn462>(curve, entries),
            #[cfg(feature = "bn638")]
            "bn638" => check::<curves::bn638::Bn638>(curve, entries),
            "bn254_b22" => check::<generated::bn254_b22::Bn254B22>(curve, entries),
            "bn384_b12" => check::<generated::bn384_b12::Bn384B12>(curve, entries),
            "bn510_b23" => check::<generated::bn510_b23::Bn510B23>(curve, entries),
            _ => assert!(
                name == "format" || name.ends_with("_beta2") || BUILT_IN.contains(&name.as_str()),
                "{name} is unchecked"
            ),
        }
    }
}
