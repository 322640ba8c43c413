//! GF(p) for the Mersenne prime p = 2^127 - 1, in native words.

use crate::words::Mask;
use crate::words::{Limb, Word};
use core::ops::{Add, Mul, Neg, Sub};

pub(crate) const P: u128 = u128::MAX >> 1;
const WORDS: usize = (u128::BITS / Word::BITS) as usize;

/// An integer from 0 to p, both of which stand for zero.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fp(u128);

impl zeroize::DefaultIsZeroes for Fp {}

impl Fp {
    pub(crate) const ZERO: Self = Self(0);
    pub(crate) const ONE: Self = Self(1);

    /// Takes the low 127 bits.
    #[inline(always)]
    pub(crate) const fn new(value: u128) -> Self {
        Self(value & P)
    }

    #[inline(always)]
    pub(super) fn unreduced(self) -> u128 {
        self.0
    }

    /// The value below p.
    #[inline(always)]
    pub(crate) fn canonical(self) -> u128 {
        (self.0 + ((self.0 + 1) >> 127)) & P
    }

    #[inline(always)]
    pub(crate) fn is_zero(self) -> Mask {
        let value = self.canonical();
        Mask::is_zero(value as u64 | (value >> 64) as u64)
    }

    #[inline(always)]
    pub(crate) fn select(mask: Mask, if_true: Self, if_false: Self) -> Self {
        Self(if_false.0 ^ (widen(mask) & (if_true.0 ^ if_false.0)))
    }

    #[inline(always)]
    pub(crate) fn negated_if(self, mask: Mask) -> Self {
        Self(self.0 ^ (widen(mask) & P))
    }

    #[inline(always)]
    pub(crate) fn half(self) -> Self {
        Self::new(self.0 >> 1 | self.0 << 126)
    }

    #[inline(always)]
    pub(crate) fn square(self) -> Self {
        self.square_by(Word::mul_add)
    }

    #[inline(always)]
    fn square_by(self, mul_add: impl Fn(Word, Word, Word, Word) -> (Word, Word)) -> Self {
        let a = split(self.0);
        let doubled = split(self.0 << 1);
        let mut product = [0; 2 * WORDS];
        // Row i is a[i] times a[i] and twice the words above it. Doubling moves the top bit of a[i] into the next word,
        // which must not count it.
        for i in 0..WORDS {
            let mut carry;
            (product[2 * i], carry) = mul_add(a[i], a[i], product[2 * i], 0);
            for j in i + 1..WORDS {
                let factor = if j == i + 1 { a[j] << 1 } else { doubled[j] };
                (product[i + j], carry) = mul_add(a[i], factor, product[i + j], carry);
            }
            product[i + WORDS] = carry;
        }
        Self::reduce(product)
    }

    /// The power `2^count`, of a public value.
    #[inline(never)]
    fn square_times_vartime(self, count: u32) -> Self {
        (0..count).fold(self, |power, _| power.square_by(Word::wide_mul_add))
    }

    /// A root of `self` or of its negative: the power (p + 1)/4.
    pub(crate) fn root_vartime(self) -> Self {
        self.square_times_vartime(125)
    }

    /// The inverse of a root of `self` or of its negative, or zero: the power (p - 3)/4.
    pub(crate) fn inverse_root_vartime(self) -> Self {
        geometric_power(self, 125, |power, steps, factor| power.square_times_vartime(steps) * factor)
    }

    /// Takes at most 2p.
    #[inline(always)]
    fn fold(sum: u128) -> Self {
        Self((sum & P) + (sum >> 127))
    }

    /// Takes at most p^2.
    #[inline(always)]
    fn reduce(product: [Word; 2 * WORDS]) -> Self {
        let (low, high) = (join(&product[..WORDS]), join(&product[WORDS..]));
        Self::fold((low & P) + (high << 1 | low >> 127))
    }
}

/// `base` to the power 1 + r + r^2 + ... with `terms` terms. `extend(x, n, y)` is x to the power r^n, times y.
#[inline(always)]
pub(crate) fn geometric_power<T: Copy>(base: T, terms: u32, extend: impl Fn(T, u32, T) -> T) -> T {
    let mut power = base;
    for bit in (0..terms.ilog2()).rev() {
        power = extend(power, terms >> (bit + 1), power);
        if terms >> bit & 1 == 1 {
            power = extend(power, 1, base);
        }
    }
    power
}

#[inline(always)]
fn widen(mask: Mask) -> u128 {
    u128::from(mask.u64()) << 64 | u128::from(mask.u64())
}

#[inline(always)]
fn split(value: u128) -> [Word; WORDS] {
    core::array::from_fn(|i| (value >> (i as u32 * Word::BITS)) as Word)
}

#[inline(always)]
fn join(words: &[Word]) -> u128 {
    words.iter().rev().fold(0, |value, &word| value << Word::BITS | u128::from(word))
}

impl Add for Fp {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::fold(self.0 + other.0)
    }
}

impl Neg for Fp {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(self.0 ^ P)
    }
}

impl Sub for Fp {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::fold(self.0 + (other.0 ^ P))
    }
}

impl Mul for Fp {
    type Output = Self;

    // With 32-bit words it is too long to repeat: the instruction cache is nearly full.
    #[cfg_attr(target_pointer_width = "64", inline)]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (split(self.0), split(other.0));
        let mut product = [0; 2 * WORDS];
        for i in 0..WORDS {
            let mut carry = 0;
            for j in 0..WORDS {
                (product[i + j], carry) = Word::mul_add(a[i], b[j], product[i + j], carry);
            }
            product[i + WORDS] = carry;
        }
        Self::reduce(product)
    }
}
