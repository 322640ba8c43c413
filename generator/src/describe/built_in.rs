//! The one list of the curves that the library builds in. Their constants are in `generator/params/curves.json`.

use crate::params::CURVES;
use serde_json::Value;

/// A curve for ECDH and ECDSA, and the shape of its tables.
pub struct Named {
    /// Also the name of its module.
    pub feature: &'static str,
    /// Its key under `weierstrass` in the constants.
    key: &'static str,
    pub teeth: usize,
    pub spacing: usize,
    /// The number of odd multiples for verification: a power of two.
    pub odd_multiples: usize,
}

/// A pairing-friendly curve, and its suites for hashing.
pub struct Pairing {
    /// Also the name of its module, and its key under `pairing` in the constants.
    pub feature: &'static str,
    /// The curve's name in a suite's identifier.
    pub suite: &'static str,
    /// The size of the suites' SHA-2.
    pub hash_bits: u32,
}

enum Curve {
    Named(Named),
    Pairing(Pairing),
}

#[rustfmt::skip]
static BUILT_IN: &[Curve] = &[
    Curve::Named(Named { feature: "numsp256d1", key: "numsp256d1", teeth: 6, spacing: 4, odd_multiples: 128 }),
    Curve::Named(Named { feature: "p192", key: "P-192", teeth: 6, spacing: 2, odd_multiples: 64 }),
    Curve::Named(Named { feature: "p256", key: "P-256", teeth: 6, spacing: 4, odd_multiples: 128 }),
    Curve::Named(Named { feature: "p384", key: "P-384", teeth: 6, spacing: 4, odd_multiples: 128 }),
    Curve::Named(Named { feature: "p521", key: "P-521", teeth: 6, spacing: 9, odd_multiples: 256 }),
    Curve::Named(Named { feature: "secp256k1", key: "secp256k1", teeth: 6, spacing: 4, odd_multiples: 256 }),
    Curve::Pairing(Pairing { feature: "alt_bn128", suite: "BN254", hash_bits: 256 }),
    Curve::Pairing(Pairing { feature: "bls12_381", suite: "BLS12381", hash_bits: 256 }),
    Curve::Pairing(Pairing { feature: "bn254", suite: "BN254N", hash_bits: 256 }),
    Curve::Pairing(Pairing { feature: "bn446", suite: "BN446", hash_bits: 256 }),
    Curve::Pairing(Pairing { feature: "bn462", suite: "BN462", hash_bits: 256 }),
    Curve::Pairing(Pairing { feature: "bn638", suite: "BN638", hash_bits: 384 }),
];

/// The feature and the key under `edwards` of the curve of X25519 and Ed25519, which has formulas of its own.
pub const CURVE25519: &str = "curve25519";

pub fn curve25519() -> &'static Value {
    &CURVES["edwards"][CURVE25519]
}

impl Named {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        BUILT_IN.iter().filter_map(|curve| if let Curve::Named(curve) = curve { Some(curve) } else { None })
    }

    pub fn constants(&self) -> &'static Value {
        &CURVES["weierstrass"][self.key]
    }
}

impl Pairing {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        BUILT_IN.iter().filter_map(|curve| if let Curve::Pairing(curve) = curve { Some(curve) } else { None })
    }

    pub fn constants(&self) -> &'static Value {
        &CURVES["pairing"][self.feature]
    }
}

/// The type that stands for the pairing-friendly curve of this name.
pub fn marker(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
