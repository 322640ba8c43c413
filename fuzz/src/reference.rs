//! Plain arithmetic on num-bigint, and the published constants.

use num_bigint::BigUint;
use serde_json::Value;
use std::sync::LazyLock;

pub fn be_bytes(value: &BigUint, length: usize) -> Vec<u8> {
    let digits = value.to_bytes_be();
    [vec![0; length - digits.len()], digits].concat()
}

/// Affine coordinates; none for the identity.
pub type Point = Option<[BigUint; 2]>;

/// A Weierstrass curve, by the chord and tangent.
pub struct Curve {
    pub p: BigUint,
    pub a: BigUint,
    pub b: BigUint,
    pub n: BigUint,
    pub generator: [BigUint; 2],
}

pub static CONSTANTS: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../generator/params/curves.json")).unwrap());

pub fn constant(value: &Value) -> BigUint {
    BigUint::parse_bytes(value.as_str().unwrap().trim_start_matches("0x").as_bytes(), 16).unwrap()
}

impl Curve {
    pub fn named(name: &str) -> Self {
        let entry = &CONSTANTS["weierstrass"][name];
        let [p, a, b, n] = ["p", "a", "b", "n"].map(|key| constant(&entry[key]));
        Self { p, a, b, n, generator: ["x", "y"].map(|key| constant(&entry["g"][key])) }
    }

    pub fn alt_bn128() -> Self {
        let entry = &CONSTANTS["pairing"]["alt_bn128"];
        let [p, b, n] = ["p", "b", "r"].map(|key| constant(&entry[key]));
        Self { p, a: BigUint::ZERO, b, n, generator: ["x", "y"].map(|key| constant(&entry["g1"][key])) }
    }

    pub fn byte_len(&self) -> usize {
        self.p.bits().div_ceil(8) as usize
    }

    fn right_side(&self, x: &BigUint) -> BigUint {
        ((x * x + &self.a) * x + &self.b) % &self.p
    }

    pub fn contains(&self, [x, y]: &[BigUint; 2]) -> bool {
        x < &self.p && y < &self.p && y * y % &self.p == self.right_side(x)
    }

    pub fn has_point_at(&self, x: &BigUint) -> bool {
        x < &self.p && self.right_side(x).modpow(&(&self.p >> 1), &self.p) == 1u8.into()
    }

    pub fn add(&self, first: &Point, second: &Point) -> Point {
        let (Some([x1, y1]), Some([x2, y2])) = (first, second) else { return first.clone().or(second.clone()) };
        let p = &self.p;
        let (rise, run) =
            if first == second { (x1 * x1 * 3u8 + &self.a, y1 * 2u8) } else { (y2 + p - y1, x2 + p - x1) };
        let slope = rise * (run % p).modinv(p)? % p;
        let x = (&slope * &slope + p * 2u8 - x1 - x2) % p;
        let y = (slope * (x1 + p - &x) + p - y1) % p;
        Some([x, y])
    }

    pub fn mul(&self, point: &Point, scalar: &BigUint) -> Point {
        (0..scalar.bits()).rev().fold(None, |sum, bit| {
            let doubled = self.add(&sum, &sum);
            if scalar.bit(bit) { self.add(&doubled, point) } else { doubled }
        })
    }

    /// x and then y, or zeros for the identity.
    pub fn encode(&self, point: &Point) -> Vec<u8> {
        point.clone().unwrap_or_default().iter().flat_map(|value| be_bytes(value, self.byte_len())).collect()
    }
}
