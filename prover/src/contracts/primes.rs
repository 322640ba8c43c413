//! The built-in primes.

use crate::formulas::lines::Shape;
use dashu_int::IBig;
use serde_json::Value;
use std::sync::LazyLock;

static CURVES: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../generator/params/curves.json")).expect("valid JSON"));

/// Reads a decimal or hexadecimal integer of either sign.
pub fn integer(text: &str) -> Option<IBig> {
    IBig::from_str_with_radix_prefix(text.trim()).ok().map(|(number, _)| number)
}

/// The feature that starts a kernel's name, its curve, and the rest of that name.
pub fn curve_of(name: &str) -> Option<(&str, &'static Value, &str)> {
    let mut curves = CURVES.as_object()?.values().filter_map(Value::as_object).flatten();
    curves.find_map(|(key, curve)| {
        let rest = name.strip_prefix(&key.to_lowercase().replace('-', ""))?;
        Some((&name[..name.len() - rest.len()], curve, if rest.is_empty() { rest } else { rest.strip_prefix('_')? }))
    })
}

fn constant(value: &Value) -> IBig {
    value.as_str().and_then(integer).expect("an integer in a string")
}

pub fn prime(curve: &Value) -> IBig {
    constant(&curve["p"])
}

pub fn shape(curve: &Value) -> Shape {
    let small = |part: IBig| i8::try_from(&part).or(i8::try_from(part - prime(curve))).ok().map(i32::from);
    let [real, imaginary] = [0, 1].map(|part| small(constant(&curve["b_twist"][part])));
    let xi = small(constant(&curve["xi"][0])).expect("a small non-residue");
    Shape { xi, is_divisive: curve["twist"] == "D", small_b: real.zip(imaginary).map(<[i32; 2]>::from) }
}
