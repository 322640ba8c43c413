//! The constants in `generator/params/`.

use num_bigint::BigInt;
use num_traits::Num;
use serde_json::Value;
use std::sync::LazyLock;

/// `CURVES["weierstrass"]["P-256"]`, `CURVES["pairing"]["bn254"]` and so on.
pub static CURVES: LazyLock<Value> = LazyLock::new(|| parse(include_str!("../params/curves.json")));

fn parse(json: &str) -> Value {
    serde_json::from_str(json).expect("valid JSON")
}

/// Reads `0x...` or `-0x...`.
pub fn integer(value: &Value) -> BigInt {
    let text = value.as_str().unwrap_or_else(|| panic!("{value} is not a number in a string"));
    BigInt::from_str_radix(&text.replacen("0x", "", 1), 16).expect("hexadecimal digits")
}
