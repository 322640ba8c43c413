//! FourQ's constants and precomputed points, as Rust.

use super::curve::{Fp2, PARAMETERS, Point, constant, small};
use crate::files::{BANNER, Files};
use crate::params::integer;
use num_bigint::BigInt;
use std::iter::successors;

const COMB_COLUMNS: usize = 50;
const COMB_ROWS: usize = 4;
const COMB_BLOCKS: usize = 10;
const ODD_MULTIPLES: usize = 64;

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

fn lines(items: impl IntoIterator<Item = String>) -> String {
    let indented = |item: String| format!("    {},\n", item.replace('\n', "\n    "));
    format!("[\n{}]", items.into_iter().map(indented).collect::<String>())
}

/// One 64-bit word of the two's complement.
fn word(value: &BigInt, index: usize) -> String {
    format!("{:#018x}", (value >> (64 * index)) & BigInt::from(u64::MAX))
}

fn words(value: &BigInt) -> String {
    list((0..4).map(|index| word(value, index)))
}

fn element(Fp2(real, imaginary): Fp2) -> String {
    words(&(real + (imaginary << 128)))
}

fn pairs<const N: usize>(pairs: [[Fp2; 2]; N]) -> String {
    lines(pairs.map(|pair| lines(pair.map(element))))
}

fn vectors(names: &[&str]) -> String {
    lines(names.iter().map(|name| list((0..4).map(|j| word(&integer(&PARAMETERS[name][j]), 0)))))
}

/// The operands of `Lines` for the tangents at two points.
fn tangents(points: &[Point; 2]) -> String {
    let [[a0, b0], [a1, b1]] = points.each_ref().map(Point::tangent);
    pairs([[a0, a1], [b0, b1]])
}

/// Two independent points of order 7, and one of order 8.
fn torsion_generators() -> ([Point; 2], Point) {
    let times = |point: &Point, k: u32| point.times(&k.into());
    let mut sevenths = Point::of_small_order().map(|point| times(&point, 8));
    let first = sevenths.find(|point| *point != Point::neutral()).expect("enough points");
    let second = sevenths.find(|point| (0..7).all(|k| times(&first, k) != *point)).expect("enough points");
    let mut eighths = Point::of_small_order().map(|point| times(&point, 7));
    ([first, second], eighths.find(|point| times(point, 4) != Point::neutral()).expect("enough points"))
}

fn constants() -> String {
    let [f0, f1, f2, f3, f4, f5, f6, f7, f8, f9] = std::array::from_fn(|index| constant(&format!("f{index}")));
    let phi_hat = [
        [small(2) * f2.clone() - f1.square(), small(2) * f4.clone() - f3.square()],
        [f2.square(), f4.square()],
        [f6, f8],
        [f7, f9],
        [-f0, f5],
    ];
    let psi_hat = [["g1", "g2"], ["g3", "g4"]].map(|pair| pair.map(|name| constant(name).conjugate()));
    let isogenies = [["c_tau", "c_tau_dual"].map(|name| constant(name) / small(2))];
    let (sevenths, eighth) = torsion_generators();
    let doublings = successors(Some(sevenths), |points| Some(points.each_ref().map(|point| point.plus(point))));
    let Point { x, y } = Point::generator();
    let generator = [("x", x), ("y", y), ("z", small(1))];
    let generator: String = generator.map(|(name, value)| format!("    {name}: {},\n", element(value))).concat();
    let rounding = ["ell1", "ell2", "ell3", "ell4"].map(|name| words(&integer(&PARAMETERS[name])));

    let items = [
        ("The curve's constant.", "D: Element", element(constant("d"))),
        (
            "The operand of `ToAddend`.",
            "ADDEND_FACTORS: [[Element; 2]; 1]",
            pairs([[small(2) * constant("d"), small(-1)]]),
        ),
        ("1 + d.", "ONE_PLUS_D: Element", element(small(1) + constant("d"))),
        ("The generator of the subgroup.", "GENERATOR: Coordinates", format!("Coordinates {{\n{generator}}}")),
        ("The subgroup's order N.", "ORDER: [u64; 4]", words(&integer(&PARAMETERS["N"]))),
        ("The lattice of splittings of zero.", "BASIS: [[u64; 4]; 4]", vectors(&["b1", "b2", "b3", "b4"])),
        ("The coordinates of (2^256, 0, 0, 0) in that basis.", "ROUNDING: [[u64; 4]; 4]", lines(rounding)),
        (
            "Lattice points that make a splitting positive.",
            "OFFSETS: [[u64; 4]; 2]",
            vectors(&["offset", "offset_alt"]),
        ),
        ("The operand of `Tau` and `TauDual`.", "ISOGENIES: [[Element; 2]; 1]", pairs(isogenies)),
        ("The operands of `PhiHat`.", "PHI_HAT: [[Element; 2]; 5]", pairs(phi_hat)),
        ("The operands of `PsiHat`.", "PSI_HAT: [[Element; 2]; 2]", pairs(psi_hat)),
        (
            "The tangents at two independent points of order 7, at their doubles, and at the doubles of those.",
            "SEVENTH_LINES: [[[Element; 2]; 2]; 3]",
            lines(doublings.take(3).map(|points| tangents(&points))),
        ),
        (
            "The tangents at a point of order 8 and at its double.",
            "EIGHTH_LINES: [[Element; 2]; 2]",
            tangents(&[eighth.clone(), eighth.plus(&eighth)]),
        ),
    ];
    let items = items.map(|(doc, name, value)| format!("\n/// {doc}\npub(crate) const {name} = {value};\n")).concat();
    format!(
        "{BANNER}\n\nuse crate::backend::fourq::Element;\nuse crate::curve::fourq::coordinates::Coordinates;\n{items}"
    )
}

/// The six rows of a packed addend.
fn packed(point: Point) -> Vec<String> {
    let (sum, product) = ((point.x.clone() + point.y.clone()) / small(2), point.dxy());
    let difference = (point.x - point.y) / small(2);
    let couples = [[product.0, difference.0], [product.1, difference.1], [sum.0, sum.1]];
    couples.iter().flat_map(|[a, b]| [0, 1].map(|index| list([word(a, index), word(b, index)]))).collect()
}

/// Rows of words, two to a line.
fn rows(rows: &[String]) -> String {
    lines(rows.chunks(2).map(|couple| couple.join(", ")))
}

fn tables() -> String {
    let spacing = BigInt::from(1) << (COMB_COLUMNS / COMB_BLOCKS);
    let powers: Vec<Point> = successors(Some(Point::generator()), |point| Some(point.times(&spacing)))
        .take((COMB_ROWS + 1) * COMB_BLOCKS)
        .collect();
    let comb = (0..COMB_BLOCKS).map(|block| {
        let mut entries = vec![powers[block].clone()];
        for row in 1..=COMB_ROWS {
            entries.extend(entries.clone().iter().map(|entry| entry.plus(&powers[row * COMB_BLOCKS + block])));
        }
        let entries: Vec<Vec<String>> = entries.into_iter().map(packed).collect();
        let row = |row: usize| rows(&entries.iter().map(|entry| entry[row].clone()).collect::<Vec<_>>());
        format!("Block({})", lines((0..6).map(row)))
    });

    let [phi, psi] = ["lambda_phi", "lambda_psi"].map(|name| integer(&PARAMETERS[name]));
    let odd_multiples = [1.into(), phi.clone(), psi.clone(), phi * psi].map(|eigenvalue| {
        let base = Point::generator().times(&eigenvalue);
        let doubled = base.plus(&base);
        let multiples = successors(Some(base), |point| Some(point.plus(&doubled))).take(ODD_MULTIPLES);
        lines(multiples.map(|point| format!("Packed({})", list(packed(point)))))
    });
    format!(
        "{BANNER}\n\nuse crate::backend::fourq::{{Block, Packed}};\n\n\
         /// Entry u of block j is 2^(5j) (1 + u0 2^50 + u1 2^100 + u2 2^150 + u3 2^200) G.\n\
         pub(crate) static COMB: [Block; {COMB_BLOCKS}] = {};\n\n\
         /// The odd multiples of G, phi(G), psi(G) and psi(phi(G)).\n\
         pub(crate) static ODD_MULTIPLES: [[Packed; {ODD_MULTIPLES}]; 4] = {};\n",
        lines(comb),
        lines(odd_multiples),
    )
}

pub fn generate(files: &mut Files) {
    files.own_folder("src/curve/fourq/generated");
    files.add(
        "src/curve/fourq/generated/mod.rs",
        format!("{BANNER}\n\npub(crate) mod constants;\npub(crate) mod tables;\n"),
    );
    files.add("src/curve/fourq/generated/constants.rs", constants());
    files.add("src/curve/fourq/generated/tables.rs", tables());
}
