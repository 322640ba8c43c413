//! Fp and Fp2, for p = 3 mod 4, in big integers.

use crate::params::integer;
use num_bigint::BigInt;
use num_traits::{One, Zero};
use serde_json::Value;
use std::ops::{Add, Div, Mul, Neg};

/// Fp, or Fp\[i\]/(i² + 1).
#[derive(PartialEq)]
pub struct Field {
    pub p: BigInt,
    pub degree: usize,
}

#[derive(Clone, PartialEq)]
pub struct Element<'f> {
    field: &'f Field,
    parts: [BigInt; 2],
}

impl Field {
    fn element(&self, parts: [BigInt; 2]) -> Element<'_> {
        Element { field: self, parts: parts.map(|part| (part % &self.p + &self.p) % &self.p) }
    }

    pub fn real(&self, value: impl Into<BigInt>) -> Element<'_> {
        self.element([value.into(), BigInt::zero()])
    }

    /// Reads an integer, or a list of the two parts.
    pub fn parse(&self, value: &Value) -> Element<'_> {
        if value.is_array() {
            self.element([integer(&value[0]), integer(&value[1])])
        } else {
            self.real(integer(value))
        }
    }

    pub fn real_root(&self, value: &BigInt) -> Option<BigInt> {
        let root = value.modpow(&((&self.p + 1) / 4), &self.p);
        ((&root * &root - value) % &self.p).is_zero().then_some(root)
    }
}

impl Element<'_> {
    pub fn norm(&self) -> BigInt {
        let [real, imaginary] = &self.parts;
        if self.field.degree == 1 { real.clone() } else { real * real + imaginary * imaginary }
    }

    /// The root whose `sgn0` is 0, if there is a root.
    pub fn even_root(&self) -> Option<Self> {
        let (field, [real, imaginary]) = (self.field, &self.parts);
        let length = field.real_root(&self.norm())?;
        let root = if field.degree == 1 {
            field.real(length)
        } else {
            // (d + i im)² = 2d (re + i im), for d = re ± length.
            let d = if (real + &length) % &field.p == BigInt::zero() { real - length } else { real + length };
            let divisor = match field.real_root(&(&d * 2)) {
                Some(root) => field.real(root),
                None => field.element([BigInt::zero(), field.real_root(&(&d * -2))?]),
            };
            field.element([d, imaginary.clone()]) / divisor
        };
        assert!(root.clone() * root.clone() == *self);
        let is_odd = root.parts.iter().find(|part| !part.is_zero()).is_some_and(|part| part.bit(0));
        Some(if is_odd { -root } else { root })
    }

    /// Plain little-endian words, the real part first.
    pub fn words(&self) -> Vec<u64> {
        let length = self.field.p.iter_u64_digits().len();
        let parts = self.parts[..self.field.degree].iter();
        parts.flat_map(|part| part.iter_u64_digits().chain(std::iter::repeat(0)).take(length)).collect()
    }
}

impl Add for Element<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.field.element([0, 1].map(|index| &self.parts[index] + &other.parts[index]))
    }
}

impl Neg for Element<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.field.real(-BigInt::one()) * self
    }
}

impl Mul for Element<'_> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ([a, b], [c, d]) = (&self.parts, &other.parts);
        self.field.element([a * c - b * d, a * d + b * c])
    }
}

impl Div for Element<'_> {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let [c, d] = other.parts;
        let inverse = (&c * &c + &d * &d).modinv(&self.field.p).expect("a divisor other than zero");
        self.field.element([c * &inverse, -d * &inverse]) * self
    }
}
