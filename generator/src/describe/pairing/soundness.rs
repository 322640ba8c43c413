//! Checks, for one curve, the formulas in `src/pairing/working/membership.rs`.
//!
//! Each is a polynomial in the twist's Frobenius map ψ, which multiplies G2 by p and has ψ² - tψ + p = 0.

use crate::params::integer;
use num_bigint::BigInt;
use num_traits::{One, Zero};
use serde_json::Value;

pub fn check(name: &str, curve: &Value) {
    let [x, p, r, trace, cofactor] = ["x", "p", "r", "trace", "h2"].map(|key| integer(&curve[key]));
    let one = BigInt::one;
    // Highest coefficient first.
    let (test, clearing): (Vec<BigInt>, Vec<BigInt>) = if curve["family"] == "BN" {
        (vec![&x * -2, x.clone(), x.clone(), &x + 1], vec![one(), x.clone(), &x * 3, x.clone()])
    } else {
        (vec![one(), -&x], vec![2.into(), &x - 1, &x * &x - &x - 1])
    };
    let on_subgroup = |polynomial: &[BigInt]| polynomial.iter().fold(BigInt::zero(), |sum, c| (sum * &p + c) % &r);
    // The order of any point that a + bψ sends to the identity divides its norm.
    let (a, b) = test.iter().fold((BigInt::zero(), BigInt::zero()), |(a, b), c| (c - &b * &p, a + b * &trace));
    let norm = &a * &a + &a * &b * &trace + &b * &b * &p;

    assert!(on_subgroup(&test).is_zero(), "{name}: the test refuses points of G2");
    assert!(norm.modinv(&cofactor).is_some(), "{name}: the test may accept points outside G2");
    assert!(!on_subgroup(&clearing).is_zero(), "{name}: clearing the cofactor gives the identity");
    assert!(cofactor.bit(0) && integer(&curve["h1"]).bit(0), "{name}: the complete formulas need an odd order");
}
