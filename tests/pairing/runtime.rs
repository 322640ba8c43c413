//! Curves over Fp2 that are built at run time. `tests/vectors.rs` checks their multiples where a = 0.

use crate::common::be_bytes;
use crate::pairing::support::{CURVES, bytes, integer, items, parse};
use num_bigint::BigUint;
use serde_json::Value;
use twinlane::pairing::Error;
use twinlane::pairing::runtime::{Curve, Parameters, Point};

/// A twist whose prime leaves no spare bit, with the encoding of its generator.
fn twist() -> (Curve, Vec<u8>) {
    let constants = &CURVES["pairing"]["bn384_b12"];
    let parameters =
        Parameters { p: &bytes(&constants["p"]), a: [&[], &[]], b: [&[12], &[0, 12]], n: &bytes(&constants["r"]) };
    let parts = ["x", "y"].into_iter().flat_map(|axis| items(&constants["g2"][axis]).iter().rev());
    (Curve::new(&parameters).unwrap(), parts.flat_map(|part| be_bytes(&integer(part), 48)).collect())
}

#[test]
fn small_multiples_equal_repeated_sums() {
    let (curve, generator) = twist();
    let (base, identity) = (Point::from_uncompressed(&curve, &generator).unwrap(), Point::identity(&curve));
    let order = integer(&CURVES["pairing"]["bn384_b12"]["r"]);
    (0..18).fold(identity, |sum, k| {
        assert_eq!(base.mul(&[k]), sum);
        assert_eq!(base.mul(&(&order - k).to_bytes_be()), -sum);
        sum.add(&base).unwrap()
    });
    assert_ne!(base, -base);
    assert!(identity.mul(&[5]).is_identity() && base.mul(&[]).is_identity());
    assert_eq!(Point::from_uncompressed(&curve, &[0; 192]), Ok(identity));
}

/// P-256 over Fp2, with x multiplied by i² and y by i³. That keeps a and negates b.
#[test]
fn a_curve_with_a_coefficient_of_x_gives_the_recorded_multiples() {
    let constants = &CURVES["weierstrass"]["P-256"];
    let p = integer(&constants["p"]);
    let negated = |value: &Value| be_bytes(&(&p - integer(value)), 32);
    let encode = |point: &Value| [vec![0; 32], negated(&point["x"]), negated(&point["y"]), vec![0; 32]].concat();
    let (a, b, n) = ((&p - 3_u8).to_bytes_be(), negated(&constants["b"]), bytes(&constants["n"]));
    let curve = Curve::new(&Parameters { p: &p.to_bytes_be(), a: [&a, &[]], b: [&b, &[]], n: &n }).unwrap();

    let vectors = parse(include_str!("../vectors/g1_mul.json"));
    for entry in items(&vectors["P-256"]).iter().filter(|entry| !entry["R"].is_null()) {
        let base = Point::from_uncompressed(&curve, &encode(entry.get("P").unwrap_or(&constants["g"]))).unwrap();
        let mut found = [0; 128];
        base.mul(&bytes(&entry["k"])).write_uncompressed(&mut found).unwrap();
        assert_eq!(found[..], encode(&entry["R"]));
    }
    assert_eq!(Point::identity(&curve).add(&Point::identity(&twist().0)), Err(Error::DifferentCurves));
}

#[test]
fn bad_parameters_are_refused_with_their_cause() {
    let [p, n] = ["p", "r"].map(|name| bytes(&CURVES["pairing"]["bn254"][name]));
    let minus_three = (BigUint::from_bytes_be(&p) - 3_u8).to_bytes_be();
    let valid = Parameters { p: &p, a: [&[], &[]], b: [&[2], &[]], n: &n };
    Curve::new(&valid).unwrap();
    for (parameters, error) in [
        (Parameters { p: &n, ..valid }, Error::InvalidModulus),
        (Parameters { p: &[15], ..valid }, Error::InvalidModulus),
        (Parameters { p: &[], ..valid }, Error::InvalidModulus),
        (Parameters { p: &[0xff; 81], ..valid }, Error::InvalidModulus),
        (Parameters { n: &[0xff; 32], ..valid }, Error::InvalidOrder),
        (Parameters { n: &[13], ..valid }, Error::InvalidOrder),
        (Parameters { b: [&[2], &p], ..valid }, Error::NotCanonical),
        (Parameters { a: [&[1; 33], &[]], ..valid }, Error::NotCanonical),
        (Parameters { b: [&[], &[]], ..valid }, Error::SingularCurve),
        (Parameters { a: [&minus_three, &[]], ..valid }, Error::SingularCurve),
    ] {
        assert_eq!(Curve::new(&parameters), Err(error), "{parameters:?}");
    }
}

#[test]
fn bad_points_are_refused_with_their_cause() {
    let (curve, mut bytes) = twist();
    let wrong_length = Error::WrongLength { expected: 192, found: 191 };
    assert_eq!(Point::from_uncompressed(&curve, &bytes[1..]), Err(wrong_length));
    assert_eq!(Point::identity(&curve).write_uncompressed(&mut [0; 191]), Err(wrong_length));
    assert_eq!(Point::from_uncompressed_times(&curve, &bytes, &[1; 81]), Err(Error::NotCanonical));
    bytes[191] ^= 1;
    assert_eq!(Point::from_uncompressed(&curve, &bytes), Err(Error::NotOnCurve));
    bytes[144..].fill(0xff);
    assert_eq!(Point::from_uncompressed(&curve, &bytes), Err(Error::NotCanonical));
}

/// The addition formula fails on such a point, and its failure must not pass for the identity.
#[test]
fn a_point_of_order_two_is_refused() {
    let [p, n] = ["p", "r"].map(|name| integer(&CURVES["pairing"]["bn254"][name]));
    let (minus_one, n) = ((&p - 1_u8).to_bytes_be(), n.to_bytes_be());
    let curve = Curve::new(&Parameters { p: &p.to_bytes_be(), a: [&[], &[]], b: [&minus_one, &[]], n: &n }).unwrap();
    let mut point = [0; 128];
    point[63] = 1;
    assert_eq!(Point::from_uncompressed(&curve, &point), Err(Error::NotInSubgroup));
}
