//! One element of GF(p^2) = GF(p)[i]/(i^2 + 1), in native words.

use super::mersenne::Fp;
use crate::words::Mask;
use core::ops::{Add, Mul, Neg, Sub};

/// An element in plain words: its real part, and then its imaginary part.
pub(crate) type Element = [u64; 4];

#[derive(Clone, Copy, Default)]
pub(crate) struct Fp2 {
    pub(crate) real: Fp,
    pub(crate) imaginary: Fp,
}

impl zeroize::DefaultIsZeroes for Fp2 {}

impl Fp2 {
    pub(crate) const ZERO: Self = Self { real: Fp::ZERO, imaginary: Fp::ZERO };
    pub(crate) const ONE: Self = Self { real: Fp::ONE, imaginary: Fp::ZERO };

    /// Takes four words, and ignores the top bit of each part.
    #[inline(always)]
    pub(crate) const fn from_words(words: &[u64]) -> Self {
        Self {
            real: Fp::new(words[0] as u128 | (words[1] as u128) << 64),
            imaginary: Fp::new(words[2] as u128 | (words[3] as u128) << 64),
        }
    }

    #[inline(never)]
    pub(crate) fn to_words(self) -> Element {
        Self { real: Fp::new(self.real.canonical()), imaginary: Fp::new(self.imaginary.canonical()) }.unreduced_words()
    }

    /// Either part may be p for zero.
    #[inline(always)]
    pub(crate) fn unreduced_words(self) -> Element {
        let (real, imaginary) = (self.real.unreduced(), self.imaginary.unreduced());
        [real as u64, (real >> 64) as u64, imaginary as u64, (imaginary >> 64) as u64]
    }

    #[inline(never)]
    pub(crate) fn is_zero(self) -> Mask {
        self.real.is_zero() & self.imaginary.is_zero()
    }

    #[inline(always)]
    pub(crate) fn select(mask: Mask, if_true: Self, if_false: Self) -> Self {
        Self {
            real: Fp::select(mask, if_true.real, if_false.real),
            imaginary: Fp::select(mask, if_true.imaginary, if_false.imaginary),
        }
    }

    #[inline(always)]
    pub(crate) fn negated_if(self, mask: Mask) -> Self {
        Self { real: self.real.negated_if(mask), imaginary: self.imaginary.negated_if(mask) }
    }

    #[inline(always)]
    pub(crate) fn conjugate(self) -> Self {
        Self { real: self.real, imaginary: -self.imaginary }
    }

    #[inline(never)]
    pub(crate) fn norm(self) -> Fp {
        self.real.square() + self.imaginary.square()
    }

    #[inline(never)]
    pub(crate) fn scale(self, factor: Fp) -> Self {
        Self { real: self.real * factor, imaginary: self.imaginary * factor }
    }

    #[inline(never)]
    pub(crate) fn square(self) -> Self {
        let Self { real: a, imaginary: b } = self;
        Self { real: (a + b) * (a - b), imaginary: (a + a) * b }
    }

    /// A square root of `self / denominator` if there is one, from two powers in GF(p) and no inversion.
    pub(crate) fn root_of_ratio_vartime(self, denominator: Self) -> Self {
        // The ratio is w / n. The real part of its root squares to t / n, or else the imaginary part to -t / n.
        let (w, n) = (self * denominator.conjugate(), denominator.norm());
        let t = (w.real + w.norm().root_vartime()).half();
        let t = Fp::select(t.is_zero(), w.real, t);
        let k = (t * n).inverse_root_vartime();
        let (r, h) = (k * t, (k * w.imaginary).half());
        let is_square = (r * k * n - Fp::ONE).is_zero();
        Self::select(is_square, Self { real: r, imaginary: h }, Self { real: -h, imaginary: r })
    }
}

impl Add for Fp2 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { real: self.real + other.real, imaginary: self.imaginary + other.imaginary }
    }
}

impl Sub for Fp2 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { real: self.real - other.real, imaginary: self.imaginary - other.imaginary }
    }
}

impl Neg for Fp2 {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { real: -self.real, imaginary: -self.imaginary }
    }
}

impl Mul for Fp2 {
    type Output = Self;

    #[inline(never)]
    fn mul(self, other: Self) -> Self {
        let (Self { real: a, imaginary: b }, Self { real: c, imaginary: d }) = (self, other);
        let (ac, bd) = (a * c, b * d);
        Self { real: ac - bd, imaginary: (a + b) * (c + d) - (ac + bd) }
    }
}
