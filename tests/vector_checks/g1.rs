//! `g1_mul.json`, on the built-in curves and on every curve of prime order built at run time.

use crate::common::unhex;
use serde_json::Value;
use twinlane::curve::runtime::{Curve, Parameters, Point};
use twinlane::field::Arithmetic;

fn bytes(hex: &Value) -> Vec<u8> {
    unhex(hex.as_str().unwrap_or_else(|| panic!("{hex} is not an integer")))
}

/// The uncompressed SEC1 encoding of a vector's point, which is null for the identity.
fn sec1(point: &Value, length: usize) -> Vec<u8> {
    let padded = |hex| crate::common::be_bytes(&num_bigint::BigUint::from_bytes_be(&bytes(hex)), length);
    if point.is_null() { vec![0] } else { [vec![4], padded(&point["x"]), padded(&point["y"])].concat() }
}

pub fn g1_mul() {
    let curves: Value = serde_json::from_str(include_str!("../../generator/params/curves.json")).unwrap();
    let vectors = super::vectors("g1_mul");
    let mut checked = 0;
    for (name, entries) in
        vectors.as_object().expect("an object of curves").iter().filter(|(name, _)| *name != "format")
    {
        let entries = entries.as_array().unwrap_or_else(|| panic!("{name} has no list of entries"));
        match (&curves["weierstrass"][name], &curves["pairing"][name]) {
            (Value::Null, Value::Null) => panic!("no curve is called {name}"),
            (curve, Value::Null) => at_run_time(name, entries, curve, [&curve["a"], &curve["g"], &curve["n"]]),
            (_, curve) if curve["h1"] == "0x1" => {
                at_run_time(name, entries, curve, [&"0x0".into(), &curve["g1"], &curve["r"]])
            }
            // Only the pairing groups know a curve with a cofactor.
            _ => {}
        }
        match name.as_str() {
            #[cfg(feature = "p192")]
            "P-192" => built_in::<twinlane::curve::p192::NistP192>(entries),
            #[cfg(feature = "p256")]
            "P-256" => built_in::<twinlane::curve::p256::NistP256>(entries),
            #[cfg(feature = "p384")]
            "P-384" => built_in::<twinlane::curve::p384::NistP384>(entries),
            #[cfg(feature = "p521")]
            "P-521" => built_in::<twinlane::curve::p521::NistP521>(entries),
            #[cfg(feature = "secp256k1")]
            "secp256k1" => built_in::<twinlane::curve::secp256k1::Secp256k1>(entries),
            #[cfg(feature = "numsp256d1")]
            "numsp256d1" => built_in::<twinlane::curve::numsp256d1::NumsP256d1>(entries),
            _ => {}
        }
        checked += entries.len();
    }
    assert!(checked > 0, "g1_mul.json has no entries");
}

fn at_run_time(name: &str, entries: &[Value], curve: &Value, [a, generator, order]: [&Value; 3]) {
    let [p, a, b, x, y, n] = [&curve["p"], a, &curve["b"], &generator["x"], &generator["y"], order].map(bytes);
    let curve = Curve::new(&Parameters { p: &p, a: &a, b: &b, x: &x, y: &y, n: &n }).expect(name);
    let length = curve.base_field().byte_len();
    for entry in entries {
        let point = entry
            .get("P")
            .map_or(curve.generator(), |point| Point::from_sec1(&curve, &sec1(point, length)).expect(name));
        let scalar = bytes(&entry["k"]);
        for product in [point.mul(&scalar), point.mul_vartime(&scalar)] {
            assert_eq!(*product.to_sec1(false), sec1(&entry["R"], length), "{name} at run time: {entry}");
        }
    }
}

#[cfg(any(
    feature = "p192",
    feature = "p256",
    feature = "p384",
    feature = "p521",
    feature = "secp256k1",
    feature = "numsp256d1"
))]
fn built_in<C: twinlane::curve::DeclaredCurve>(entries: &[Value]) {
    use twinlane::curve::elliptic_curve::FieldBytes;
    use twinlane::curve::elliptic_curve::sec1::{FromSec1Point, ToSec1Point};
    use twinlane::curve::{ProjectivePoint, Scalar};

    let length = size_of::<FieldBytes<C>>();
    for entry in entries {
        let digits = bytes(&entry["k"]).into_iter().map(|byte| Scalar::<C>::from(u32::from(byte)));
        let scalar = digits.fold(Scalar::ZERO, |high, low| high * Scalar::from(256_u32) + low);
        let given = entry.get("P").map(|point| ProjectivePoint::<C>::from_sec1_bytes(&sec1(point, length)).unwrap());
        let point = given.unwrap_or(ProjectivePoint::GENERATOR);
        let fixed = given.is_none().then(|| ProjectivePoint::mul_by_generator(&scalar));
        for product in [point * scalar, point.mul_vartime(&scalar)].into_iter().chain(fixed) {
            assert_eq!(
                product.to_sec1_point(false).as_bytes(),
                sec1(&entry["R"], length),
                "{:?}: {entry}",
                C::default()
            );
        }
    }
}
