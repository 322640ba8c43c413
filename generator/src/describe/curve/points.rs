//! Schoolbook affine arithmetic. No table meets the identity.

use num_bigint::BigInt;

pub type Point = (BigInt, BigInt);

pub struct Curve {
    pub p: BigInt,
    pub a: BigInt,
}

/// The remainder that is not negative.
pub fn modulo(value: BigInt, modulus: &BigInt) -> BigInt {
    (value % modulus + modulus) % modulus
}

impl Curve {
    pub fn words(&self) -> usize {
        self.p.bits().div_ceil(64) as usize
    }

    pub fn negate(&self, (x, y): &Point) -> Point {
        (x.clone(), &self.p - y)
    }

    pub fn add(&self, (x1, y1): &Point, (x2, y2): &Point) -> Point {
        let (rise, run) = if x1 == x2 { (x1 * x1 * 3 + &self.a, y1 + y2) } else { (y2 - y1, x2 - x1) };
        let slope: BigInt = rise * modulo(run, &self.p).modinv(&self.p).expect("the points are not opposite") % &self.p;
        let x3 = modulo(&slope * &slope - x1 - x2, &self.p);
        let y3 = modulo(slope * (x1 - &x3) - y1, &self.p);
        (x3, y3)
    }

    /// For a positive scalar below the point's order.
    pub fn mul(&self, point: &Point, scalar: &BigInt) -> Point {
        (0..scalar.bits() - 1).rev().fold(point.clone(), |product, position| {
            let twice = self.add(&product, &product);
            if scalar.bit(position) { self.add(&twice, point) } else { twice }
        })
    }
}
