//! Splitting a scalar in four, and the digits that each kind of multiplication reads.

use super::generated::constants::{BASIS, OFFSETS, ORDER, ROUNDING};
use crate::backend::fourq::Digit;
use crate::words::Mask;
use crate::words::{Limb, Word};
use zeroize::Zeroize;

/// Any integer below 2^256, in little-endian words.
pub(crate) type Integer = [u64; 4];

/// Bits 255 to 319 of a product: the highest bit that division by 2^256 drops, and the low word of the quotient.
fn scaled_product(a: &Integer, b: &Integer) -> (u64, u64) {
    const PER_U64: usize = (u64::BITS / Word::BITS) as usize;
    const WORDS: usize = 4 * PER_U64;
    let word = |value: &Integer, i: usize| (value[i / PER_U64] >> (i as u32 * Word::BITS % 64)) as Word;
    let mut product = [0; WORDS + PER_U64];
    for i in 0..WORDS {
        let mut carry = 0;
        for j in 0..WORDS.min(product.len() - i) {
            (product[i + j], carry) = Word::mul_add(word(a, i), word(b, j), product[i + j], carry);
        }
        if let Some(top) = product.get_mut(i + WORDS) {
            *top = carry;
        }
    }
    let wide = |i: usize| product[i] as usize as u64;
    (wide(WORDS - 1) >> (Word::BITS - 1), wide(WORDS) | wide(WORDS + PER_U64 - 1) << (64 - Word::BITS))
}

/// `(k, 0, 0, 0)` less a nearby point of the lattice, modulo 2^64.
fn lattice_remainder(k: &Integer, to_nearest: bool) -> [u64; 4] {
    let mut parts = [k[0], 0, 0, 0];
    for (rounding, vector) in ROUNDING.iter().zip(&BASIS) {
        let (half, quotient) = scaled_product(k, rounding);
        let multiple = quotient.wrapping_add(if to_nearest { half } else { 0 });
        for (part, entry) in parts.iter_mut().zip(vector) {
            *part = part.wrapping_sub(multiple.low_mul(*entry));
        }
    }
    parts
}

/// The factors of P, phi(P), psi(P) and psi(phi(P)) that add up to [k]P. The first is odd.
pub(crate) fn split(k: &Integer) -> [u64; 4] {
    let parts = lattice_remainder(k, false);
    let is_odd = Mask::from_bit(parts[0].wrapping_add(OFFSETS[0][0]));
    core::array::from_fn(|j| parts[j].wrapping_add(is_odd.select(OFFSETS[0][j], OFFSETS[1][j])))
}

/// Like [`split`] for `k` below the order, into signed factors below 2^62. They are shorter by about three bits.
pub(crate) fn split_signed(k: &Integer) -> [i64; 4] {
    lattice_remainder(k, true).map(|part| part as i64)
}

/// Columns of bits that share a sign, as in Faz-Hernandez, Longa and Sanchez, "Efficient and secure algorithms for
/// GLV-based scalar multiplication".
///
/// If `m` marks the negative columns, the bits `e` of a row stand for `e - 2(e & m) = (e ^ m) - m`. So the row of a
/// value `a` is `(a + m) ^ m`, and no loop over the bits is needed.
pub(crate) struct Columns<const ROWS: usize> {
    negative: u64,
    rows: [u64; ROWS],
}

impl<const ROWS: usize> Columns<ROWS> {
    #[inline(always)]
    pub(crate) fn index(&self, column: u32) -> u32 {
        self.rows.iter().rev().fold(0, |index, &row| index << 1 | bit(row, column))
    }

    /// 1 or 0.
    #[inline(always)]
    pub(crate) fn is_negative(&self, column: u32) -> u32 {
        bit(self.negative, column)
    }

    /// The digits of these columns in turn. `is_negated` follows the sign of the running point.
    #[inline(always)]
    pub(crate) fn write_digits(&self, out: &mut [Digit], columns: impl Iterator<Item = u32>, is_negated: &mut u32) {
        for (digit, column) in out.iter_mut().zip(columns) {
            let is_negative = self.is_negative(column);
            *digit = Digit::new(self.index(column), core::mem::replace(is_negated, is_negative) ^ is_negative);
        }
    }
}

#[inline(always)]
fn bit(word: u64, position: u32) -> u32 {
    let half = if position < 32 { word as u32 } else { (word >> 32) as u32 };
    half >> (position % 32) & 1
}

impl<const ROWS: usize> Drop for Columns<ROWS> {
    fn drop(&mut self) {
        self.negative.zeroize();
        self.rows.zeroize();
    }
}

/// The 64 low columns of a variable-base multiplication, and the index of the top one, which is positive.
pub(crate) fn ladder_columns(k: &Integer) -> (Columns<3>, u32) {
    let mut parts = split(k);
    let mut columns = Columns { negative: !(parts[0] >> 1), rows: [0; 3] };
    let mut top = 0;
    for (j, row) in columns.rows.iter_mut().enumerate() {
        let sum = u128::from(parts[j + 1]) + u128::from(columns.negative);
        *row = sum as u64 ^ columns.negative;
        top |= ((sum >> 64) as u32) << j;
    }
    parts.zeroize();
    (columns, top)
}

/// The number of columns of the comb.
pub(crate) const COMB_COLUMNS: u32 = 50;

/// The columns of the mLSB-set comb of width 5, for `k` below the order.
pub(crate) fn comb_columns(k: &Integer) -> Columns<4> {
    const ROW: u64 = (1 << COMB_COLUMNS) - 1;
    let row = |value: &Integer, j: usize| {
        let (word, shift) = (j * COMB_COLUMNS as usize / 64, j * COMB_COLUMNS as usize % 64);
        let above = value.get(word + 1).map_or(0, |above| above << 1 << (63 - shift));
        (value[word] >> shift | above) & ROW
    };
    let is_even = !Mask::from_bit(k[0]);
    let odd_row = |j: usize| row(k, j) + (row(&ORDER, j) & is_even.u64());

    let lowest = odd_row(0);
    let mut columns = Columns { negative: (!lowest & ROW) >> 1, rows: [0; 4] };
    let mut carry = lowest >> COMB_COLUMNS;
    for (j, bits) in columns.rows.iter_mut().enumerate() {
        let sum = odd_row(j + 1) + columns.negative + carry;
        (*bits, carry) = (sum & ROW ^ columns.negative, sum >> COMB_COLUMNS);
    }
    columns
}

/// Non-adjacent forms of several values, by positions from the lowest.
pub(crate) struct NonAdjacentForms {
    pub(crate) digits: [[i8; 8]; 64],
    /// At each position, a bit for each value whose digit is not zero.
    pub(crate) present: [u8; 64],
}

impl NonAdjacentForms {
    pub(crate) const EMPTY: Self = Self { digits: [[0; 8]; 64], present: [0; 64] };

    /// Recodes a value below 2^62 in this width.
    pub(crate) fn insert_vartime(&mut self, number: usize, mut value: i64, width: u32) {
        let mut position = 0;
        while value != 0 {
            let zeros = value.trailing_zeros();
            (value, position) = (value >> zeros, position + zeros as usize);
            let digit = (value as i32) << (32 - width) >> (32 - width);
            self.digits[position][number] = digit as i8;
            self.present[position] |= 1 << number;
            value -= i64::from(digit);
        }
    }
}
