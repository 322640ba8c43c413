//! The multiples of Ed25519's base point.

use super::points::{Group, Point, modulo};
use super::{comb_entries, point, words};
use crate::describe::built_in::curve25519;
use crate::files::{BANNER, Files};
use crate::params::integer;
use num_bigint::BigInt;

const FOLDER: &str = "src/curve/edwards/generated";
/// The comb covers any clamped scalar.
const LENGTH: usize = 255;
const TEETH: usize = 5;
const SPACING: usize = 3;
const ODD_MULTIPLES: usize = 128;

/// -x^2 + y^2 = 1 + d x^2 y^2
struct Edwards {
    p: BigInt,
    d: BigInt,
}

impl Group for Edwards {
    fn p(&self) -> &BigInt {
        &self.p
    }

    fn negate(&self, (x, y): &Point) -> Point {
        (&self.p - x, y.clone())
    }

    fn add(&self, (x1, y1): &Point, (x2, y2): &Point) -> Point {
        let product = &self.d * x1 * x2 * y1 * y2;
        (self.divide(x1 * y2 + y1 * x2, 1 + &product), self.divide(y1 * y2 + x1 * x2, 1 - &product))
    }
}

impl Edwards {
    /// Each point as y - x, y + x and 2dxy.
    fn table(&self, name: &str, points: &[Point]) -> String {
        let entry = |(x, y): &Point| {
            let elements = [y - x, y + x, &self.d * x * y * 2].map(|element| words(self, &modulo(element, &self.p)));
            format!("    {}\n", elements.join(" "))
        };
        let (length, entries) = (3 * self.words() * points.len(), points.iter().map(entry).collect::<String>());
        format!("\npub static {name}: [u64; {length}] = [\n{entries}];\n")
    }
}

pub fn generate(files: &mut Files) {
    let constants = curve25519();
    let (curve, base) = (Edwards { p: integer(&constants["p"]), d: integer(&constants["d"]) }, point(&constants["g"]));
    let shape = [("LENGTH", LENGTH), ("TEETH", TEETH), ("SPACING", SPACING)];
    let shape = shape.map(|(name, value)| format!("pub const {name}: usize = {value};\n")).concat();
    let comb = curve.table("COMB", &comb_entries(&curve, &base, [LENGTH, TEETH, SPACING]));
    let odd_multiples = curve.table("ODD_MULTIPLES", &curve.odd_multiples(&base, ODD_MULTIPLES));
    files.own_folder(FOLDER);
    files.add(&format!("{FOLDER}/mod.rs"), format!("{BANNER}\n\n{shape}{comb}{odd_multiples}"));
}
