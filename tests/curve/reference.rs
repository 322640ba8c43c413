//! Schoolbook curves and RFC 6979 on `num-bigint`, which share nothing with the library.

use crate::common::rng::random_bytes;
use crate::common::{be_bytes, unhex};
use num_bigint::BigUint;
use rfc6979::hmac::{Hmac, KeyInit, Mac};
use serde_json::Value;
use std::sync::LazyLock;
use twinlane::curve::{Error, runtime};

pub static CURVES: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../generator/params/curves.json")).unwrap());
static MORE_CURVES: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../data/curve/more_curves.json")).unwrap());

/// None is the identity.
pub type Point = Option<(BigUint, BigUint)>;

pub fn big(value: u32) -> BigUint {
    value.into()
}

pub fn integer(hex: &str) -> BigUint {
    BigUint::from_bytes_be(&unhex(hex))
}

#[derive(Clone)]
pub struct Reference {
    pub p: BigUint,
    pub a: BigUint,
    pub b: BigUint,
    pub g: Point,
    pub n: BigUint,
}

impl Reference {
    pub fn named(name: &str) -> Self {
        let curve = CURVES["weierstrass"].get(name).or(MORE_CURVES.get(name)).unwrap_or(&CURVES["pairing"][name]);
        let read = |value: &Value| value.as_str().map(integer).unwrap_or_default();
        let (g, n) = if curve["g"].is_null() { (&curve["g1"], &curve["r"]) } else { (&curve["g"], &curve["n"]) };
        Self {
            p: read(&curve["p"]),
            a: read(&curve["a"]),
            b: read(&curve["b"]),
            g: Some((read(&g["x"]), read(&g["y"]))),
            n: read(n),
        }
    }

    pub fn at_run_time(&self) -> Result<runtime::Curve, Error> {
        let (x, y) = self.g.as_ref().unwrap();
        let [p, a, b, x, y, n] = [&self.p, &self.a, &self.b, x, y, &self.n].map(BigUint::to_bytes_be);
        runtime::Curve::new(&runtime::Parameters { p: &p, a: &a, b: &b, x: &x, y: &y, n: &n })
    }

    pub fn coordinate_bytes(&self, value: &BigUint) -> Vec<u8> {
        be_bytes(value, self.p.bits().div_ceil(8) as usize)
    }

    pub fn scalar_bytes(&self, value: &BigUint) -> Vec<u8> {
        be_bytes(value, self.n.bits().div_ceil(8) as usize)
    }

    pub fn signature_bytes(&self, r: &BigUint, s: &BigUint) -> Vec<u8> {
        [self.scalar_bytes(r), self.scalar_bytes(s)].concat()
    }

    pub fn sec1(&self, point: &Point) -> Vec<u8> {
        point.as_ref().map_or(vec![0], |(x, y)| [vec![4], self.coordinate_bytes(x), self.coordinate_bytes(y)].concat())
    }

    pub fn random_scalar(&self, rng: &mut impl rand_core::Rng) -> BigUint {
        BigUint::from_bytes_be(&random_bytes(rng, 96)) % (&self.n - 1_u8) + 1_u8
    }

    pub fn y_squared(&self, x: &BigUint) -> BigUint {
        (x * x * x + &self.a * x + &self.b) % &self.p
    }

    /// A point with this x, by Cipolla's method.
    pub fn lift(&self, x: &BigUint) -> Point {
        let (p, square) = (&self.p, self.y_squared(x));
        let is_square = |value: &BigUint| value.modpow(&(p >> 1), p) <= big(1);
        if !is_square(&square) {
            return None;
        }
        let (t, w) = (0..).map(|t| (big(t), (big(t * t) + p - &square) % p)).find(|(_, w)| !is_square(w))?;
        let exponent: BigUint = (p + 1_u8) >> 1;
        let (mut u, mut v) = (big(1), big(0));
        for position in (0..exponent.bits()).rev() {
            (u, v) = ((&u * &u + &v * &v * &w) % p, &u * &v * 2_u8 % p);
            if exponent.bit(position) {
                (u, v) = ((&u * &t + &v * &w) % p, (&u + &v * &t) % p);
            }
        }
        Some((x.clone(), u))
    }

    /// The first point whose x is at least `start`.
    pub fn lift_from(&self, start: &BigUint) -> Point {
        (0_u32..).find_map(|step| self.lift(&(start + step)))
    }

    pub fn neg(&self, point: &Point) -> Point {
        point.as_ref().map(|(x, y)| (x.clone(), &self.p - y))
    }

    pub fn add(&self, first: &Point, second: &Point) -> Point {
        let (Some((x1, y1)), Some((x2, y2)), p) = (first, second, &self.p) else {
            return first.clone().or(second.clone());
        };
        let (rise, run) = if x1 == x2 { (x1 * x1 * 3_u8 + &self.a, y1 + y2) } else { (p + y2 - y1, p + x2 - x1) };
        let slope = rise * (run % p).modinv(p)? % p;
        let x3 = (&slope * &slope + p * 2_u8 - x1 - x2) % p;
        Some((x3.clone(), (slope * (p + x1 - x3) + p - y1) % p))
    }

    /// Double-and-add on fractions with one denominator, as inversions are slow. No partial sum may be special.
    pub fn mul(&self, point: &Point, scalar: &BigUint) -> Point {
        let ((px, py), p) = (point.as_ref()?, &self.p);
        let (mut x, mut y, mut z) = (px.clone(), py.clone(), big(1));
        // The sum of (x/z, y/z) and a point with this x, on the line of slope rise/run.
        let chord = |[x, y, z]: [&BigUint; 3], x_sum: BigUint, rise: BigUint, run: BigUint| {
            let squared = &run * &run % p;
            let cubed = &squared * &run % p;
            let x3 = (&rise * &rise * z + (p - x_sum % p) * &squared) % p;
            (&x3 * &run % p, (rise * (x * squared + p - x3) + (p - y) * &cubed) % p, z * cubed % p)
        };
        for position in (0..scalar.bits().checked_sub(1)?).rev() {
            (x, y, z) = chord([&x, &y, &z], &x * 2_u8, (&x * &x * 3_u8 + &self.a * &z * &z) % p, &y * &z * 2_u8 % p);
            if scalar.bit(position) {
                (x, y, z) = chord([&x, &y, &z], &x + px * &z, (py * &z + p - &y) % p, (px * &z + p - &x) % p);
            }
        }
        let inverse = z.modinv(p)?;
        Some((x * &inverse % p, y * inverse % p))
    }

    /// RFC 6979's `bits2int`.
    pub fn leading_bits(&self, bytes: &[u8]) -> BigUint {
        BigUint::from_bytes_be(bytes) >> (8 * bytes.len() as u64).saturating_sub(self.n.bits())
    }

    /// The nonce of RFC 6979 with SHA-256, and the additional data of its section 3.6.
    pub fn nonce(&self, key: &BigUint, digest: &[u8], extra: &[u8]) -> BigUint {
        let hmac = |key: &[u8], parts: &[&[u8]]| {
            Hmac::<sha2::Sha256>::new_from_slice(key)
                .unwrap()
                .chain_update(parts.concat())
                .finalize()
                .into_bytes()
                .to_vec()
        };
        let seed =
            [&self.scalar_bytes(key), &self.scalar_bytes(&(self.leading_bits(digest) % &self.n)), extra].concat();
        let (mut k, mut v) = (vec![0; 32], vec![1; 32]);
        for separator in [0, 1] {
            k = hmac(&k, &[&v, &[separator], &seed]);
            v = hmac(&k, &[&v]);
        }
        loop {
            let mut stream = Vec::new();
            while (8 * stream.len() as u64) < self.n.bits() {
                v = hmac(&k, &[&v]);
                stream.extend(&v);
            }
            let nonce = self.leading_bits(&stream);
            if nonce > big(0) && nonce < self.n {
                return nonce;
            }
            k = hmac(&k, &[&v, &[0]]);
            v = hmac(&k, &[&v]);
        }
    }

    /// The s that goes with this nonce and its r.
    pub fn solve_s(&self, key: &BigUint, digest: &[u8], nonce: &BigUint, r: &BigUint) -> BigUint {
        (self.leading_bits(digest) + r * key) * nonce.modinv(&self.n).unwrap() % &self.n
    }

    pub fn low(&self, s: BigUint) -> BigUint {
        (&self.n - &s).min(s)
    }
}
