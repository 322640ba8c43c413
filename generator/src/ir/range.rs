//! Intervals of integers.

use std::ops::{Add, Mul, Neg, Shl, Shr, Sub};

/// The integers from `min` to `max`, inclusive. Arithmetic saturates far beyond any lane's capacity.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Range {
    pub min: i128,
    pub max: i128,
}

const LIMIT: i128 = 1 << 120;

impl Range {
    pub fn new(min: i128, max: i128) -> Self {
        assert!(min <= max, "an empty range");
        Self { min: min.clamp(-LIMIT, LIMIT), max: max.clamp(-LIMIT, LIMIT) }
    }

    pub fn exactly(value: i128) -> Self {
        Self::new(value, value)
    }

    /// The unsigned integers of this many bits.
    pub fn bits(bits: u32) -> Self {
        Self::new(0, (1 << bits) - 1)
    }

    /// The two's-complement integers of this many bits.
    pub fn signed_bits(bits: u32) -> Self {
        Self::new(-(1 << (bits - 1)), (1 << (bits - 1)) - 1)
    }

    pub fn contains(self, other: Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    pub fn magnitude(self) -> i128 {
        self.max.max(-self.min)
    }

    /// The values of the lowest bits, read as unsigned.
    pub fn low_bits(self, bits: u32) -> Self {
        let mask = (1 << bits) - 1;
        let is_one_run = self.min >> bits == self.max >> bits && self.magnitude() < LIMIT;
        if is_one_run { Self::new(self.min & mask, self.max & mask) } else { Self::bits(bits) }
    }
}

impl Add for Range {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.min + other.min, self.max + other.max)
    }
}

impl Neg for Range {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.max, -self.min)
    }
}

impl Sub for Range {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Range {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let corners = [self.min, self.max].map(|a| [other.min, other.max].map(|b| Self::exactly(a.saturating_mul(b))));
        corners.as_flattened().iter().copied().fold(corners[0][0], Self::union)
    }
}

impl Shl<u32> for Range {
    type Output = Self;

    fn shl(self, bits: u32) -> Self {
        self * Self::exactly(1 << bits)
    }
}

impl Shr<u32> for Range {
    type Output = Self;

    fn shr(self, bits: u32) -> Self {
        Self::new(self.min >> bits, self.max >> bits)
    }
}
