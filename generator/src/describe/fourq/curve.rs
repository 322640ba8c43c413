//! FourQ in affine coordinates and big integers, slowly and plainly.

use crate::params::integer;
use num_bigint::BigInt;
use num_traits::{Euclid, Zero};
use serde_json::Value;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::sync::LazyLock;

pub static PARAMETERS: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(include_str!("../../../params/fourq.json")).expect("valid JSON"));
static P: LazyLock<BigInt> = LazyLock::new(|| integer(&PARAMETERS["p"]));

/// The real and imaginary parts of an element of GF(p^2), reduced.
#[derive(Clone, PartialEq, Eq)]
pub struct Fp2(pub BigInt, pub BigInt);

pub fn constant(name: &str) -> Fp2 {
    Fp2::new(integer(&PARAMETERS[name][0]), integer(&PARAMETERS[name][1]))
}

pub fn small(value: i32) -> Fp2 {
    Fp2::new(value.into(), BigInt::ZERO)
}

impl Fp2 {
    fn new(real: BigInt, imaginary: BigInt) -> Self {
        Self(real.rem_euclid(&P), imaginary.rem_euclid(&P))
    }

    pub fn conjugate(self) -> Self {
        Self::new(self.0, -self.1)
    }

    pub fn square(&self) -> Self {
        self.clone() * self.clone()
    }

    /// A square root of an element outside GF(p), if there is one.
    fn root(&self) -> Option<Self> {
        let root = |value: BigInt| Self::new(value.modpow(&((&*P + 1) / 4), &P), BigInt::ZERO);
        let modulus = root(&self.0 * &self.0 + &self.1 * &self.1);
        let candidates = [modulus.clone(), -modulus].map(|modulus| {
            let real = root(((Self(self.0.clone(), BigInt::ZERO) + modulus) / small(2)).0);
            real.clone() + Self(BigInt::ZERO, self.1.clone()) / (small(2) * real)
        });
        candidates.into_iter().find(|candidate| candidate.square() == *self)
    }
}

impl Add for Fp2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.0 + other.0, self.1 + other.1)
    }
}

impl Neg for Fp2 {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.0, -self.1)
    }
}

impl Sub for Fp2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Fp2 {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(&self.0 * &other.0 - &self.1 * &other.1, self.0 * other.1 + self.1 * other.0)
    }
}

impl Div for Fp2 {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let norm = &other.0 * &other.0 + &other.1 * &other.1;
        self * other.conjugate() * Self(norm.modinv(&P).expect("a divisor other than zero"), BigInt::ZERO)
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Point {
    pub x: Fp2,
    pub y: Fp2,
}

impl Point {
    pub fn neutral() -> Self {
        Self { x: small(0), y: small(1) }
    }

    pub fn generator() -> Self {
        Self { x: constant("Gx"), y: constant("Gy") }
    }

    /// Points whose orders divide 392: the multiples by N of those with y = 1 + i, 2 + i and so on.
    pub fn of_small_order() -> impl Iterator<Item = Self> {
        let with_y = |y: Fp2| {
            let x = ((y.square() - small(1)) / (constant("d") * y.square() + small(1))).root()?;
            Some(Self { x, y }.times(&integer(&PARAMETERS["N"])))
        };
        (1..40).map(|real| Fp2(real.into(), 1.into())).filter_map(with_y)
    }

    pub fn dxy(&self) -> Fp2 {
        constant("d") * self.x.clone() * self.y.clone()
    }

    pub fn plus(&self, other: &Self) -> Self {
        let t = self.dxy() * other.x.clone() * other.y.clone();
        let (Self { x: x1, y: y1 }, Self { x: x2, y: y2 }) = (self.clone(), other.clone());
        let x = (x1.clone() * y2.clone() + y1.clone() * x2.clone()) / (small(1) + t.clone());
        Self { x, y: (y1 * y2 + x1 * x2) / (small(1) - t) }
    }

    pub fn times(&self, k: &BigInt) -> Self {
        if k.is_zero() {
            return Self::neutral();
        }
        let half = self.times(&(k >> 1));
        let even = half.plus(&half);
        if k.bit(0) { even.plus(self) } else { even }
    }

    /// The tangent of the Montgomery form, u = (1 + y)/(1 - y) and v = u/x, as `[a, b]` in 1 + y - ax - bxy.
    pub fn tangent(&self) -> [Fp2; 2] {
        let d = constant("d");
        let (a, b) = (small(2) * (small(1) - d.clone()) / (small(1) + d.clone()), small(-4) / (small(1) + d));
        let u = (small(1) + self.y.clone()) / (small(1) - self.y.clone());
        let v = u.clone() / self.x.clone();
        let slope = (small(3) * u.square() + small(2) * a * u.clone() + small(1)) / (small(2) * b * v.clone());
        let intercept = v - slope.clone() * u;
        [slope.clone() + intercept.clone(), slope - intercept]
    }
}
