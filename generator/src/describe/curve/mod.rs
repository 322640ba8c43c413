//! The curves' tables and lattices, which go to the `generated` folders of src/curve/.

mod edwards;
mod lattice;
mod points;

use super::built_in::{Named, Pairing};
use crate::files::{BANNER, Files};
use crate::params::integer;
use lattice::Lattice;
use num_bigint::BigInt;
use num_traits::{One, Signed};
use points::{Curve, Group, Point};
use serde_json::Value;

const FOLDER: &str = "src/curve/weierstrass/generated";
const MAX_TABLE_BYTES: usize = 48 << 10;

pub fn generate(files: &mut Files) {
    let named = Named::all().map(|curve| (curve.feature, named_curve(curve)));
    let pairing = Pairing::all().map(|curve| (curve.feature, pairing_curve(curve.constants())));

    files.own_folder(FOLDER);
    let mut index = format!("{BANNER}\n\n");
    for (feature, text) in named.chain(pairing) {
        index += &format!("#[cfg(feature = \"{feature}\")]\n#[rustfmt::skip]\npub mod {feature};\n");
        files.add(&format!("{FOLDER}/{feature}.rs"), format!("{BANNER}\n{text}"));
    }
    files.add(&format!("{FOLDER}/mod.rs"), index);
    edwards::generate(files);
}

fn point(coordinates: &Value) -> Point {
    (integer(&coordinates["x"]), integer(&coordinates["y"]))
}

/// The little-endian words of a field element, each with a comma.
fn words(curve: &impl Group, element: &BigInt) -> String {
    let mut words = element.magnitude().to_u64_digits();
    words.resize(curve.words(), 0);
    words.iter().map(|word| format!("{word:#018x},")).collect::<Vec<_>>().join(" ")
}

fn table(curve: &Curve, points: &[Point]) -> String {
    assert!(points.len() * 16 * curve.words() <= MAX_TABLE_BYTES, "the table is too large");
    points.iter().map(|(x, y)| format!("    {} {}\n", words(curve, x), words(curve, y))).collect()
}

fn named_curve(named: &Named) -> String {
    let parameters = named.constants();
    let curve = Curve { p: integer(&parameters["p"]), a: integer(&parameters["a"]) };
    let (order, generator) = (integer(&parameters["n"]), point(&parameters["g"]));
    let Named { teeth, spacing, .. } = *named;

    let odd_multiples = curve.odd_multiples(&generator, named.odd_multiples);
    let length = 2 * curve.words() * odd_multiples.len();
    let mut text = format!("\npub static ODD_MULTIPLES: [u64; {length}] = [\n{}];\n", table(&curve, &odd_multiples));
    text += &format!(
        "\npub static COMB: crate::curve::weierstrass::arithmetic::Comb = \
         crate::curve::weierstrass::arithmetic::Comb {{ teeth: {teeth}, spacing: {spacing}, entries: &[\n{}] }};\n",
        table(&curve, &comb(&curve, &generator, &order, teeth, spacing)),
    );
    if parameters.get("glv").is_some() {
        text += &cube_root_endomorphism(&curve, &generator, &order);
    }
    text
}

/// The entries that `Comb` describes.
fn comb(curve: &Curve, generator: &Point, order: &BigInt, teeth: usize, spacing: usize) -> Vec<Point> {
    let length = (order.bits() as usize).next_multiple_of(spacing);
    assert_no_exception(order, length, teeth, spacing);
    comb_entries(curve, generator, [length, teeth, spacing])
}

/// No sum of ±2^i over the positions taken before the comb's last addition may be a multiple of the order.
fn assert_no_exception(order: &BigInt, length: usize, teeth: usize, spacing: usize) {
    let mut taken = BigInt::ZERO;
    let steps = (0..spacing).rev().flat_map(|offset| (0..length).step_by(teeth * spacing).map(move |at| (offset, at)));
    let steps: Vec<_> = steps.collect();
    for &(offset, start) in &steps[..steps.len() - 1] {
        taken <<= u8::from(start == 0);
        (start..length).step_by(spacing).take(teeth).for_each(|position| taken.set_bit(position as u64, true));
        let multiples = std::iter::successors(Some(order.clone()), |multiple| Some(multiple + order));
        for twice_positive in multiples.take_while(|multiple| *multiple <= taken).map(|multiple| multiple + &taken) {
            let is_a_sum = !twice_positive.bit(0) && (&twice_positive >> 1) & &taken == &twice_positive >> 1;
            assert!(!is_a_sum, "the addition at bit {} could be exceptional", start + offset);
        }
    }
}

fn comb_entries(curve: &impl Group, generator: &Point, [length, teeth, spacing]: [usize; 3]) -> Vec<Point> {
    let step = BigInt::one() << spacing;
    let powers: Vec<Point> = std::iter::successors(Some(generator.clone()), |point| Some(curve.mul(point, &step)))
        .take(length / spacing)
        .collect();

    let mut entries = Vec::new();
    for block in powers.chunks(teeth) {
        let (highest, others) = block.split_last().expect("a chunk is not empty");
        let mut sums = vec![highest.clone()];
        for tooth in others {
            let signed = [curve.negate(tooth), tooth.clone()];
            sums = signed.iter().flat_map(|term| sums.iter().map(|sum| curve.add(sum, term))).collect();
        }
        entries.extend(sums);
    }
    entries
}

fn pairing_curve(parameters: &Value) -> String {
    let curve = Curve { p: integer(&parameters["p"]), a: BigInt::ZERO };
    let order = integer(&parameters["r"]);
    let frobenius = Lattice::new(&order, &(&curve.p % &order), 4);
    cube_root_endomorphism(&curve, &point(&parameters["g1"]), &order)
        + &frobenius.declare("G2_LATTICE", "For the twist's Frobenius map, which multiplies G2 by p.")
}

/// The smaller of the two primitive cube roots of one.
fn cube_root_of_one(prime: &BigInt) -> BigInt {
    let root = (2..).map(|base| BigInt::from(base).modpow(&(prime / 3), prime)).find(|root| !root.is_one());
    let root = root.expect("two thirds of all bases are not cubes");
    (prime - 1_u8 - &root).abs().min(root)
}

fn cube_root_endomorphism(curve: &Curve, generator: &Point, order: &BigInt) -> String {
    let beta = cube_root_of_one(&curve.p);
    let image = (&generator.0 * &beta % &curve.p, generator.1.clone());
    let root = cube_root_of_one(order);
    let eigenvalue = [order - 1_u8 - &root, root].into_iter().find(|root| curve.mul(generator, root) == image);
    let lattice = Lattice::new(order, &eigenvalue.expect("a cube root of one is the eigenvalue"), 2);
    format!(
        "\n/// A cube root of one.\npub const BETA: [u64; {}] = [{}];\n{}",
        curve.words(),
        words(curve, &beta),
        lattice.declare("G1_LATTICE", "For the map from (x, y) to (BETA x, y)."),
    )
}
