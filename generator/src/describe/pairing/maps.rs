//! The constants of RFC 9380's maps, as Rust expressions of the type `Map`.

use super::element::{Element, Field};
use serde_json::Value;

fn slice(words: &[u64]) -> String {
    let line = |words: &[u64]| words.iter().map(|word| format!(" {word:#018x},")).collect::<String>();
    format!("&[\n{}    ]", words.chunks(4).map(|words| format!("       {}\n", line(words))).collect::<String>())
}

/// For y² = x³ + b, with the first Z of 1, -1, 2, -2 and so on that meets the conditions of appendix H.1.
pub fn shallue_van_de_woestijne<'f>(field: &'f Field, b: &Element<'f>) -> String {
    let g = |x: &Element<'f>| x.clone() * x.clone() * x.clone() + b.clone();
    let constants = (1..).flat_map(|n| [n, -n]).find_map(|n: i32| {
        let (z, minus_half_z, minus_3zz) = (field.real(n), field.real(-n) / field.real(2), field.real(-3 * n * n));
        g(&z).even_root().or(g(&minus_half_z).even_root()).filter(|_| g(&z) != field.real(0))?;
        let c3 = (g(&z) * minus_3zz.clone()).even_root()?;
        Some([z.clone(), g(&z), minus_half_z, c3, field.real(4) * g(&z) / minus_3zz])
    });
    let [z, c @ ..] = constants.expect("the search is endless").map(|constant| slice(&constant.words()));
    format!("Map::ShallueVanDeWoestijne {{\n    z: {z},\n    c: [{}],\n}}", c.join(", "))
}

/// From an entry of `bls12_381_hashing.json`.
pub fn simplified_swu(field: &Field, entry: &Value) -> String {
    let [a, b, z] = ["a", "b", "z"].map(|name| slice(&field.parse(&entry[name]).words()));
    let root = field.real_root(&-field.parse(&entry["z"]).norm()).expect("z is no square");
    let root = slice(&Field { p: field.p.clone(), degree: 1 }.real(root).words());
    let isogeny = ["x_numerator", "x_denominator", "y_numerator", "y_denominator"].map(|name| {
        let coefficients = entry[name].as_array().expect("a list of coefficients").iter().rev();
        slice(&coefficients.flat_map(|value| field.parse(value).words()).collect::<Vec<_>>())
    });
    let fields = format!("a: {a},\n    b: {b},\n    z: {z},\n    root_of_minus_norm: {root}");
    format!("Map::SimplifiedSwu {{\n    {fields},\n    isogeny: [{}],\n}}", isogeny.join(", "))
}
