//! The constants of the pairing-friendly curves, with those derived from them.

use crate::describe::built_in::{Pairing, marker};
use crate::params::{CURVES, integer};
use num_bigint::{BigInt, Sign};
use num_traits::{One, Signed, ToPrimitive, Zero};
use serde_json::Value;

/// The most powers that `Dodecic::pow_compressed` decompresses at once.
const MAX_DECOMPRESSED: usize = 4;
/// Decompressing one more power costs about as much as compression saves in this many squarings.
const SQUARINGS_PER_DECOMPRESSION: usize = 5;

type Fp2 = [BigInt; 2];

/// One entry of `curves.json`.
pub struct Curve {
    pub name: &'static str,
    pub p: BigInt,
    pub xi: i32,
    entry: &'static Value,
}

fn element(value: &Value) -> Fp2 {
    [integer(&value[0]), integer(&value[1])]
}

/// Signed digits below `2^(width - 1)`, lowest first, with as few of them non-zero as can be.
fn signed_digits(value: &BigInt, width: u32) -> Vec<i8> {
    let (mut rest, mut digits) = (value.abs(), Vec::new());
    while !rest.is_zero() {
        let window = rest.iter_u32_digits().next().unwrap_or(0) as i32 & ((1 << width) - 1);
        let digit = if window % 2 == 0 { 0 } else { window - (window >> (width - 1) << width) };
        digits.push(digit as i8);
        rest = (rest - digit) >> 1;
    }
    // 4 - 1 is 2 + 1, which takes one doubling less.
    if digits.ends_with(&[-1, 0, 1]) {
        digits.splice(digits.len() - 3.., [1, 1]);
    }
    digits
}

/// The digits for raising to the power `x`, and how many of the squarings should be compressed.
fn exponentiation_plan(x: &BigInt) -> (Vec<i8>, usize) {
    let digits = signed_digits(x, 2);
    let positions: Vec<usize> = (1..digits.len()).filter(|&position| digits[position] != 0).collect();
    if positions.len() > 2 * MAX_DECOMPRESSED {
        return (signed_digits(x, 4), 0);
    }
    let saving = |&(count, position): &(usize, usize)| position.saturating_sub(count * SQUARINGS_PER_DECOMPRESSION);
    let last = positions.into_iter().take(MAX_DECOMPRESSED).enumerate().max_by_key(saving);
    (digits, last.map_or(0, |(_, position)| position))
}

fn words(value: &BigInt, length: usize) -> Vec<String> {
    let digits = value.iter_u64_digits().chain(std::iter::repeat(0));
    digits.take(length).map(|word| format!("{word:#018x}")).collect()
}

/// A slice expression of lines with `per_line` items.
fn slice(items: &[String], per_line: usize, indent: usize) -> String {
    let margin = " ".repeat(indent);
    let lines: Vec<String> = items.chunks(per_line).map(|line| format!("{margin}    {},\n", line.join(", "))).collect();
    format!("&[\n{}{margin}]", lines.concat())
}

fn digit_slice(digits: &[i8]) -> String {
    slice(&digits.iter().map(i8::to_string).collect::<Vec<_>>(), 32, 4)
}

impl Curve {
    pub fn new(name: &'static str) -> Self {
        let entry = &CURVES["pairing"][name];
        let [xi, imaginary] = element(&entry["xi"]);
        assert!(imaginary.is_one() && integer(&entry["beta"]) == -BigInt::one(), "{name}: unsupported tower");
        Self { name, p: integer(&entry["p"]), xi: xi.to_i32().expect("a small xi"), entry }
    }

    fn mul(&self, [a, b]: &Fp2, [c, d]: &Fp2) -> Fp2 {
        [a * c - b * d, a * d + b * c].map(|part| (part % &self.p + &self.p) % &self.p)
    }

    fn pow(&self, base: &Fp2, exponent: &BigInt) -> Fp2 {
        (0..exponent.bits()).rev().fold([BigInt::one(), BigInt::zero()], |power, bit| {
            let square = self.mul(&power, &power);
            if exponent.bit(bit) { self.mul(&square, base) } else { square }
        })
    }

    /// The twist's coefficient as two small integers, if it is that small and the curve is built in.
    pub fn small_twist_b(&self) -> Option<[i32; 2]> {
        let small = |part: BigInt| part.to_i8().or((part - &self.p).to_i8()).map(i32::from);
        let [real, imaginary] = element(&self.entry["b_twist"]).map(small);
        real.zip(imaginary).filter(|_| Pairing::all().any(|curve| curve.feature == self.name)).map(<[i32; 2]>::from)
    }

    pub fn is_divisive(&self) -> bool {
        self.entry["twist"] == "D"
    }

    fn field_slice<'v>(&self, values: impl IntoIterator<Item = &'v BigInt>, indent: usize) -> String {
        let length = self.p.iter_u64_digits().len();
        slice(&values.into_iter().flat_map(|value| words(value, length)).collect::<Vec<_>>(), 4, indent)
    }

    /// The curve's marker type: its name in camel case.
    pub fn marker(&self) -> String {
        marker(self.name)
    }

    /// Declares the marker and the two fields, for a curve that the library does not have.
    pub fn declarations(&self) -> String {
        let field = |(name, key): (&str, &str)| {
            let modulus = integer(&self.entry[key]);
            let is_square = |value: &u32| BigInt::from(*value).modpow(&(&modulus >> 1), &modulus).is_one();
            let generator = (2..).find(|value| !is_square(value)).expect("a non-residue");
            format!(
                "twinlane::declare_field! {{\n    check_builtin pub type {name} = Fp<{name}Modulus>;\n    \
                 modulus = \"{modulus:#x}\";\n    generator = {generator};\n}}\n\n"
            )
        };
        let fields = [("Fp", "p"), ("Scalar", "r")].map(field).concat();
        format!("#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]\npub struct {};\n\n{fields}", self.marker())
    }

    /// The implementations of the traits that hold this curve's constants.
    pub fn implementations(&self) -> String {
        let marker = self.marker();
        let Self { name, p, xi, entry } = self;
        let (x, r, ate) = (integer(&entry["x"]), integer(&entry["r"]), integer(&entry["ate_loop"]));
        let family = if entry["family"] == "BN" { "Bn" } else { "Bls12" };
        let twist = if self.is_divisive() { "Divisive" } else { "Multiplicative" };
        // The test for membership of GT shows that an element's order divides both of these.
        let eigenvalue = if family == "Bn" { &x * &x * 6 } else { x.clone() };
        assert!(gcd(p - eigenvalue, p.pow(4) - p.pow(2) + 1) == r, "{name}: the test for GT is unsound");

        let nonresidue = [BigInt::from(*xi), BigInt::one()];
        let frobenius = [1, 2, 3].map(|power| {
            let step = (p.pow(power) - 1) / 6;
            let factors: Vec<Fp2> = (1..6).map(|index| self.pow(&nonresidue, &(&step * index))).collect();
            self.field_slice(factors.iter().flatten(), 8)
        });
        let psi = [3, 2].map(|root| {
            let exponent: BigInt = (p - 1) / root;
            self.pow(&nonresidue, &if self.is_divisive() { exponent } else { p * p - 1 - exponent })
        });
        let (x_digits, compressed) = exponentiation_plan(&x);
        let ate_digits = signed_digits(&ate, 2);
        let additions = ate_digits.iter().filter(|&&digit| digit != 0).count() - 1;
        let lines = ate_digits.len() - 1 + additions + if family == "Bn" { 2 } else { 0 };
        let plain = |value: &BigInt| slice(&words(value, value.iter_u64_digits().len()), 4, 4);
        let g1 = [integer(&entry["g1"]["x"]), integer(&entry["g1"]["y"])];
        let g2 = [element(&entry["g2"]["x"]), element(&entry["g2"]["y"])];

        let mut out = format!(
            "impl Nonresidue for {marker} {{\n    const XI: i32 = {xi};\n}}\n\n\
             impl Tower for {marker} {{\n    type Fp = Fp;\n\n    \
                 const FROBENIUS: [&[u64]; 3] = [\n        {},\n    ];\n}}\n\n\
             impl Parameters for {marker} {{\n    type Scalar = Scalar;\n    type Lines = [[Fp2<Fp>; 2]; {lines}];\n\n",
            frobenius.join(",\n        ")
        );
        for (constant, value) in [
            ("BLANK_LINES: Self::Lines", "[[ff::Field::ZERO; 2]; _]".to_owned()),
            ("FAMILY: Family", format!("Family::{family}")),
            ("TWIST: Twist", format!("Twist::{twist}")),
            ("X: &[u64]", plain(&x)),
            ("X_IS_NEGATIVE: bool", (x.sign() == Sign::Minus).to_string()),
            ("X_DIGITS: &[i8]", digit_slice(&x_digits)),
            ("COMPRESSED_SQUARINGS: usize", compressed.to_string()),
            ("ATE_DIGITS: &[i8]", digit_slice(&ate_digits)),
            ("B: &[u64]", self.field_slice([&integer(&entry["b"])], 4)),
            ("TWIST_B: &[u64]", self.field_slice(&element(&entry["b_twist"]), 4)),
            ("SMALL_TWIST_B: Option<[i32; 2]>", format!("{:?}", self.small_twist_b())),
            ("G1: &[u64]", self.field_slice(&g1, 4)),
            ("G2: &[u64]", self.field_slice(g2.iter().flatten(), 4)),
            ("PSI: &[u64]", self.field_slice(psi.iter().flatten(), 4)),
        ] {
            out += &format!("    const {constant} = {value};\n");
        }
        out + "}\n"
    }
}

fn gcd(a: BigInt, b: BigInt) -> BigInt {
    if b.is_zero() { a } else { gcd(b.clone(), a % b) }
}
