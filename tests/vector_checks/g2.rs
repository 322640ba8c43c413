//! `g2_mul.json` on run-time curves, and both files of multiples on the built-in pairing-friendly curves.

use crate::common::{be_bytes, unhex};
use num_bigint::BigUint;
use serde_json::Value;
use twinlane::field::FieldElement;
use twinlane::pairing::group::{Curve as _, Group, UncompressedEncoding};
use twinlane::pairing::runtime::{Curve, Parameters, Point};
use twinlane::pairing::{Affine, Error, G1, G2, Projective, Subgroup};

fn bytes(value: &Value) -> Vec<u8> {
    unhex(value.as_str().expect("a string"))
}

fn parameters(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../../generator/params/curves.json")).unwrap()["pairing"][name].take()
}

fn entries(list: &Value) -> &[Value] {
    list.as_array().filter(|entries| !entries.is_empty()).expect("a list of entries")
}

/// x and then y, the imaginary parts first.
fn uncompressed(curve: &Value, point: &Value) -> Vec<u8> {
    let parts = ["x", "y"].into_iter().flat_map(|axis| match &point[axis] {
        Value::Array(parts) => parts.iter().rev().collect(),
        part => vec![part],
    });
    parts.flat_map(|part| be_bytes(&BigUint::from_bytes_be(&bytes(part)), bytes(&curve["p"]).len())).collect()
}

#[allow(dead_code, reason = "no curve may be enabled")]
fn check_built_in<G: Subgroup>(name: &str, generator: &str, vectors: &Value) {
    let curve = parameters(name);
    assert_eq!(Affine::<G>::generator().to_uncompressed().as_ref(), uncompressed(&curve, &curve[generator]));
    for entry in entries(&vectors[name]) {
        let base = Affine::<G>::decode_uncompressed(&uncompressed(&curve, entry.get("P").unwrap_or(&curve[generator])));
        if entry["in_subgroup"] == false {
            assert_eq!(base, Err(Error::NotInSubgroup), "{name}");
            continue;
        }
        let (base, k) = (base.unwrap(), <Projective<G> as Group>::Scalar::reduce_be_bytes(&bytes(&entry["k"])));
        for product in [base * k, Projective::sum_of_multiples_vartime(&[base], &[k]).unwrap()] {
            match &entry["R"] {
                Value::Null => assert!(bool::from(product.is_identity()), "{name}: {entry}"),
                point => assert_eq!(product.to_affine().to_uncompressed().as_ref(), uncompressed(&curve, point)),
            }
        }
    }
}

macro_rules! check_each_curve {
    ($group:ident, $generator:literal, $vectors:expr) => {
        check_each_curve!($group, $generator, $vectors; "bn254" bn254 Bn254, "alt_bn128" alt_bn128 AltBn128,
            "bn446" bn446 Bn446, "bn462" bn462 Bn462, "bn638" bn638 Bn638, "bls12_381" bls12_381 Bls12381)
    };
    ($group:ident, $generator:literal, $vectors:expr; $($name:literal $module:ident $curve:ident),*) => {{$(
        #[cfg(feature = $name)]
        check_built_in::<$group<twinlane::pairing::$module::$curve>>($name, $generator, $vectors);
    )*}};
}

fn check_at_run_time(name: &str, list: &Value) {
    let constants = parameters(name);
    let [p, n, real, imaginary] =
        [&constants["p"], &constants["r"], &constants["b_twist"][0], &constants["b_twist"][1]].map(bytes);
    let curve = Curve::new(&Parameters { p: &p, a: [&[], &[]], b: [&real, &imaginary], n: &n }).unwrap();
    let generator = Point::from_uncompressed(&curve, &uncompressed(&constants, &constants["g2"])).unwrap();
    for entry in entries(list) {
        let (base, k) = (entry.get("P").map(|point| uncompressed(&constants, point)), bytes(&entry["k"]));
        let product = match base {
            None => generator.mul(&k),
            Some(base) if entry["in_subgroup"] == false => {
                assert_eq!(Point::from_uncompressed(&curve, &base), Err(Error::NotInSubgroup), "{name}");
                Point::from_uncompressed_times(&curve, &base, &k).unwrap()
            }
            Some(base) => Point::from_uncompressed(&curve, &base).unwrap().mul(&k),
        };
        let mut found = vec![1; curve.point_len()];
        product.write_uncompressed(&mut found).unwrap();
        let expected = if entry["R"].is_null() { vec![0; found.len()] } else { uncompressed(&constants, &entry["R"]) };
        assert_eq!(found, expected, "{name}: {entry}");
    }
}

#[allow(unused_variables, reason = "no curve may be enabled")]
pub fn pairing_curves_g1_mul() {
    let vectors = super::vectors("g1_mul");
    check_each_curve!(G1, "g1", &vectors);
}

/// Every entry but those over i² = -2.
pub fn g2_mul() {
    let vectors = super::vectors("g2_mul");
    check_each_curve!(G2, "g2", &vectors);
    for (name, list) in vectors.as_object().expect("an object") {
        if name != "format" && !name.ends_with("_beta2") {
            check_at_run_time(name, list);
        }
    }
}
