//! Products of plain integers modulo primes just below a power of 2^64, whose upper half folds into the lower.

use super::product::add_row_widely;
use super::public::is_equal;
use super::{Mask, add, add_if};

const MAX: u64 = u64::MAX;
/// The length of the longest.
const MAX_WORDS: usize = 6;

/// A prime whose gap below the power is a few small digits in base 2^32.
#[derive(Clone, Copy)]
pub enum SparsePrime {
    P192,
    P256,
    P384,
    Secp256k1,
    Numsp256d1,
}

impl SparsePrime {
    /// Recognises one by its value.
    #[inline]
    pub const fn of(modulus: &[u64]) -> Option<Self> {
        let mut all: &[Self] = &[Self::P192, Self::P256, Self::P384, Self::Secp256k1, Self::Numsp256d1];
        while let [prime, others @ ..] = all {
            if is_equal(prime.words(), modulus) {
                return Some(*prime);
            }
            all = others;
        }
        None
    }

    #[inline(always)]
    pub const fn words(self) -> &'static [u64] {
        match self {
            Self::P192 => &[MAX, 0xffff_ffff_ffff_fffe, MAX],
            Self::P256 => &[MAX, 0xffff_ffff, 0, 0xffff_ffff_0000_0001],
            Self::P384 => &[0xffff_ffff, 0xffff_ffff_0000_0000, 0xffff_ffff_ffff_fffe, MAX, MAX, MAX],
            Self::Secp256k1 => &[0xffff_fffe_ffff_fc2f, MAX, MAX, MAX],
            Self::Numsp256d1 => &[0xffff_ffff_ffff_ff43, MAX, MAX, MAX],
        }
    }

    #[inline(always)]
    const fn gap(self) -> &'static [i32] {
        match self {
            Self::P192 => &[1, 0, 1],
            Self::P256 => &[1, 0, 0, -1, 0, 0, -1, 1],
            Self::P384 => &[1, -1, 0, 1, 1],
            Self::Secp256k1 => &[977, 1],
            Self::Numsp256d1 => &[189],
        }
    }

    /// `a * b`, for a prime of `N` words, on the fastest multiplier.
    #[inline(always)]
    pub fn mul<const N: usize>(self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let mut product = [0; 2 * MAX_WORDS];
        for (row, &factor) in b.iter().enumerate() {
            product[row + N] = add_row_widely(&mut product[row..], a, factor);
        }
        let mut columns = [0; 4 * MAX_WORDS];
        for (halves, word) in columns.as_chunks_mut().0.iter_mut().zip(&product[..2 * N]) {
            *halves = [(word & 0xffff_ffff) as i64, (word >> 32) as i64];
        }
        // From the top, as a column may land on another that is still to be folded.
        for start in (0..2 * N).rev() {
            let top = columns[start + 2 * N];
            for (column, &digit) in columns[start..].iter_mut().zip(self.gap()) {
                *column = column.wrapping_add(top.wrapping_mul(digit.into()));
            }
        }
        self.align(|index| columns[index])
    }

    /// The residue of `2 * N` columns of weight 2^32i, each within 2^44 of zero, and negative only if the gap has a
    /// negative digit.
    #[inline(always)]
    pub fn align<const N: usize>(self, column: impl Fn(usize) -> i64) -> [u64; N] {
        let (mut residue, is_negative) = match self {
            Self::P256 | Self::P384 => self.less_nearest_multiple(column),
            Self::P192 | Self::Secp256k1 | Self::Numsp256d1 => self.less_next_multiple(|index| column(index) as u64),
        };
        add_if(&mut residue, self.words(), is_negative);
        residue
    }

    #[inline(always)]
    fn digit(self, index: usize) -> i32 {
        self.gap().get(index).copied().unwrap_or(0)
    }

    /// Takes off the multiple of p that the top column is nearest to. What is left is well within p of zero.
    #[inline(always)]
    fn less_nearest_multiple<const N: usize>(self, column: impl Fn(usize) -> i64) -> ([u64; N], Mask) {
        let top = column(2 * N - 1);
        let multiple = (top.wrapping_add(1 << 31) >> 32) as i32;
        let (mut words, mut sum) = ([0; N], 0i64);
        for index in 0..2 * N {
            let own = if index + 1 == 2 * N { i64::from(top as i32) } else { column(index) };
            let folded = i64::from(multiple).wrapping_mul(self.digit(index).into());
            sum = (sum >> 32).wrapping_add(own.wrapping_add(folded));
            words[index / 2] |= u64::from(sum as u32) << (index % 2 * 32);
        }
        (words, Mask::from_bit(sum as u64 >> 63))
    }

    /// Takes off one p more than the top column's overflow asks for. With no signs, one chain of carries adds up.
    ///
    /// That leaves a value between -p and p, which is negative exactly when the sum does not carry out.
    #[inline(always)]
    fn less_next_multiple<const N: usize>(self, column: impl Fn(usize) -> u64) -> ([u64; N], Mask) {
        let multiple = u64::from(((column(2 * N - 1) >> 32) as u32).wrapping_add(1));
        let column = |index: usize| column(index).wrapping_add(multiple.wrapping_mul(self.digit(index) as u64));
        let (mut even, mut odd, mut below) = ([0; N], [0; N], 0);
        for word in 0..N {
            let straddling = column(2 * word + 1);
            (even[word], odd[word], below) = (column(2 * word), straddling << 32 | below >> 32, straddling);
        }
        let carried = Mask::from_bit(add(&mut even, &odd));
        (even, !carried)
    }
}
