//! A pairing-friendly curve's tower and groups by the textbook, on num-bigint.

use super::support::{CURVES, integer};
use num_bigint::BigUint;
use serde_json::Value;
use std::array::from_fn;

/// The real part, then the imaginary one. Fp lies inside it.
pub type Complex = [BigUint; 2];
/// The coefficients of 1, v, v², w, vw and v²w.
pub type Dodecic = [Complex; 6];
/// Of G1 or G2. None is the identity.
pub type Point = Option<[Complex; 2]>;

const POWERS_OF_W: [usize; 6] = [0, 2, 4, 1, 3, 5];

pub fn complex(value: &Value) -> Complex {
    match value {
        Value::Array(parts) => [integer(&parts[0]), integer(&parts[1])],
        real => [integer(real), BigUint::ZERO],
    }
}

fn small(value: u8) -> Complex {
    [value.into(), BigUint::ZERO]
}

pub fn one() -> Dodecic {
    from_fn(|index| small((index == 0).into()))
}

pub struct Model {
    pub p: BigUint,
    pub r: BigUint,
    xi: Complex,
    /// Of G1 and G2.
    pub generators: [Point; 2],
}

impl Model {
    pub fn named(name: &str) -> Self {
        let curve = &CURVES["pairing"][name];
        let generators = ["g1", "g2"].map(|group| Some(["x", "y"].map(|axis| complex(&curve[group][axis]))));
        Self { p: integer(&curve["p"]), r: integer(&curve["r"]), xi: complex(&curve["xi"]), generators }
    }

    pub fn add(&self, a: &Complex, b: &Complex) -> Complex {
        from_fn(|part| (&a[part] + &b[part]) % &self.p)
    }

    pub fn sub(&self, a: &Complex, b: &Complex) -> Complex {
        from_fn(|part| (&a[part] + &self.p - &b[part]) % &self.p)
    }

    /// The second factor is reduced.
    fn unreduced_product(&self, [a, b]: &Complex, [c, d]: &Complex) -> Complex {
        [a * c + b * (&self.p - d), a * d + b * c]
    }

    pub fn mul(&self, a: &Complex, b: &Complex) -> Complex {
        self.unreduced_product(a, b).map(|part| part % &self.p)
    }

    pub fn invert(&self, [a, b]: &Complex) -> Option<Complex> {
        let scale = (a * a + b * b).modinv(&self.p)?;
        Some([a * &scale % &self.p, (&self.p - b) * scale % &self.p])
    }

    /// The schoolbook product of polynomials in w, modulo w⁶ - ξ.
    pub fn mul_dodecic(&self, a: &Dodecic, b: &Dodecic) -> Dodecic {
        let mut sums: [Complex; 12] = Default::default();
        for (a, j) in a.iter().zip(POWERS_OF_W) {
            for (b, k) in b.iter().zip(POWERS_OF_W) {
                sums[j + k].iter_mut().zip(self.unreduced_product(a, b)).for_each(|(sum, part)| *sum += part);
            }
        }
        POWERS_OF_W.map(|power| self.add(&sums[power], &self.unreduced_product(&sums[power + 6], &self.xi)))
    }

    pub fn pow(&self, base: &Dodecic, exponent: &BigUint) -> Dodecic {
        (0..exponent.bits()).rev().fold(one(), |power, bit| {
            let square = self.mul_dodecic(&power, &power);
            if exponent.bit(bit) { self.mul_dodecic(&square, base) } else { square }
        })
    }

    /// The third point on the line of slope rise/run through (x/z, y/z), negated, given z times the sum of the first
    /// two x coordinates.
    fn chord(&self, [x, y, z]: &[Complex; 3], x_sum: &Complex, rise: &Complex, run: &Complex) -> [Complex; 3] {
        let squared = self.mul(run, run);
        let cubed = self.mul(&squared, run);
        let x3 = self.sub(&self.mul(&self.mul(rise, rise), z), &self.mul(x_sum, &squared));
        let y3 = self.sub(&self.mul(rise, &self.sub(&self.mul(x, &squared), &x3)), &self.mul(y, &cubed));
        [self.mul(&x3, run), y3, self.mul(z, &cubed)]
    }

    /// Double-and-add on a curve with a = 0. The scalar is below r, so no partial sum is special.
    pub fn times(&self, point: &Point, scalar: &BigUint) -> Point {
        let [px, py] = point.as_ref()?;
        let mut sum = [px.clone(), py.clone(), small(1)];
        for bit in (0..scalar.bits().checked_sub(1)?).rev() {
            let [x, y, z] = &sum;
            let (rise, run) = (self.mul(&self.mul(x, x), &small(3)), self.mul(&self.add(y, y), z));
            sum = self.chord(&sum, &self.add(x, x), &rise, &run);
            if scalar.bit(bit) {
                let [x, y, z] = &sum;
                let (px, py) = (self.mul(px, z), self.mul(py, z));
                sum = self.chord(&sum, &self.add(x, &px), &self.sub(&py, y), &self.sub(&px, x));
            }
        }
        let inverse = self.invert(&sum[2])?;
        Some([self.mul(&sum[0], &inverse), self.mul(&sum[1], &inverse)])
    }
}
