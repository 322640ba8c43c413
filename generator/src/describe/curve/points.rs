//! Schoolbook affine arithmetic. No table meets the identity.

use num_bigint::BigInt;

pub type Point = (BigInt, BigInt);

/// The remainder that is not negative.
pub fn modulo(value: BigInt, modulus: &BigInt) -> BigInt {
    (value % modulus + modulus) % modulus
}

pub trait Group {
    fn p(&self) -> &BigInt;

    fn negate(&self, point: &Point) -> Point;

    fn add(&self, first: &Point, second: &Point) -> Point;

    fn words(&self) -> usize {
        self.p().bits().div_ceil(64) as usize
    }

    fn divide(&self, numerator: BigInt, denominator: BigInt) -> BigInt {
        let inverse = modulo(denominator, self.p()).modinv(self.p()).expect("the points are not opposite");
        modulo(numerator * inverse, self.p())
    }

    /// For a positive scalar below the point's order.
    fn mul(&self, point: &Point, scalar: &BigInt) -> Point {
        (0..scalar.bits() - 1).rev().fold(point.clone(), |product, position| {
            let twice = self.add(&product, &product);
            if scalar.bit(position) { self.add(&twice, point) } else { twice }
        })
    }

    fn odd_multiples(&self, point: &Point, count: usize) -> Vec<Point> {
        let twice = self.add(point, point);
        std::iter::successors(Some(point.clone()), |multiple| Some(self.add(multiple, &twice))).take(count).collect()
    }
}

/// y^2 = x^3 + ax + b
pub struct Curve {
    pub p: BigInt,
    pub a: BigInt,
}

impl Group for Curve {
    fn p(&self) -> &BigInt {
        &self.p
    }

    fn negate(&self, (x, y): &Point) -> Point {
        (x.clone(), &self.p - y)
    }

    fn add(&self, (x1, y1): &Point, (x2, y2): &Point) -> Point {
        let slope = if x1 == x2 { self.divide(x1 * x1 * 3 + &self.a, y1 + y2) } else { self.divide(y2 - y1, x2 - x1) };
        let x3 = modulo(&slope * &slope - x1 - x2, &self.p);
        let y3 = modulo(slope * (x1 - &x3) - y1, &self.p);
        (x3, y3)
    }
}
