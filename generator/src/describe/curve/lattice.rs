//! The lattice of an endomorphism, and the bounds on which the ladders rely.

use super::points::modulo;
use num_bigint::BigInt;
use num_traits::{One, Signed};

type Matrix = Vec<Vec<BigInt>>;

/// Bounds the magnitude of a ladder's digit.
const MAX_DIGIT: u32 = 31;

/// A short basis of the vectors v for which the sum of v(i) λ^i is 0 modulo the order.
pub struct Lattice {
    order: BigInt,
    basis: Matrix,
}

impl Lattice {
    pub fn new(order: &BigInt, eigenvalue: &BigInt, dimension: usize) -> Self {
        let mut basis = vec![vec![BigInt::ZERO; dimension]; dimension];
        for (index, row) in basis.iter_mut().enumerate() {
            row[index] = BigInt::one();
            row[0] = if index == 0 { order.clone() } else { -eigenvalue.modpow(&index.into(), order) };
        }
        reduce(&mut basis);
        if determinant(&basis).is_negative() {
            basis.swap(0, 1);
        }
        assert_eq!(determinant(&basis), *order);
        Self { order: order.clone(), basis }
    }

    /// Row `index` of the basis's inverse, times the order.
    fn inverse_row(&self, index: usize) -> Vec<BigInt> {
        (0..self.basis.len()).map(|row| cofactor(&self.basis, row, index)).collect()
    }

    /// The library's `Lattice`, as a static.
    pub fn declare(&self, name: &str, comment: &str) -> String {
        let dimension = self.basis.len();
        let inverse: Matrix = (0..dimension).map(|index| self.inverse_row(index)).collect();

        // Each multiple is off by at most 1 + 2^-32, where the second term comes from cutting the fractions.
        let column_sum = largest_column_sum(&self.basis);
        let largest_part: BigInt = &column_sum + (&column_sum >> 32) + 1;
        let part_bits = largest_part.bits() as usize;
        // A vector other than zero has a coefficient of magnitude 1 or more, which the inverse gives from its entries.
        let shortest = &self.order / largest_column_sum(&inverse);
        let exposed_bits = (0..part_bits)
            .find(|&dropped| (&largest_part >> dropped) + 1 + 2 * MAX_DIGIT < shortest)
            .filter(|exposed_bits| exposed_bits + 10 <= part_bits)
            .expect("the highest window of a ladder is safe");

        // Modulo 2 the inverse is the adjugate, as the order is odd. The multiples must remove (scalar, 0, ..) + (1, 1, ..).
        let parities = [0, 1].map(|first| {
            let is_odd = |column: &usize| inverse[first..].iter().map(|row| &row[*column]).sum::<BigInt>().bit(0);
            (0..dimension).filter(is_odd).map(|column| 1 << column).sum::<u32>()
        });

        let part_limbs = (part_bits + 1).div_ceil(32);
        let fraction_limbs = self.order.bits().div_ceil(32) as usize + 1;
        let row = |row: &[BigInt]| row.iter().map(|entry| limbs(entry, part_limbs)).collect::<Vec<_>>().join(", ");
        let basis: String = self.basis.iter().map(|entries| format!("        &[{}],\n", row(entries))).collect();
        let fraction =
            |entry: &BigInt| limbs(&((entry << (32 * fraction_limbs)) / &self.order), fraction_limbs + part_limbs);
        let rounding: String = inverse[0].iter().map(|entry| format!("        {},\n", fraction(entry))).collect();
        format!(
            "\n/// {comment}\n\
             pub static {name}: crate::curve::weierstrass::arithmetic::Lattice = crate::curve::weierstrass::arithmetic::Lattice {{\n    \
             basis: &[\n{basis}    ],\n    rounding: &[\n{rounding}    ],\n    fraction_limbs: {fraction_limbs},\n    \
             parities: {parities:?},\n    part_bits: {part_bits},\n    exposed_bits: {exposed_bits},\n}};\n"
        )
    }
}

/// A slice of the low limbs of the two's complement.
fn limbs(value: &BigInt, count: usize) -> String {
    let mut limbs = modulo(value.clone(), &(BigInt::one() << (32 * count))).magnitude().to_u32_digits();
    limbs.resize(count, 0);
    format!("&[{}]", limbs.iter().map(|limb| format!("{limb:#010x}")).collect::<Vec<_>>().join(", "))
}

fn largest_column_sum(matrix: &Matrix) -> BigInt {
    (0..matrix.len()).map(|column| matrix.iter().map(|row| row[column].abs()).sum()).max().unwrap_or_default()
}

fn cofactor(matrix: &Matrix, row: usize, column: usize) -> BigInt {
    let mut minor = matrix.clone();
    minor.remove(row);
    for entries in &mut minor {
        entries.remove(column);
    }
    if (row + column).is_multiple_of(2) { determinant(&minor) } else { -determinant(&minor) }
}

fn determinant(matrix: &Matrix) -> BigInt {
    match matrix.first() {
        Some(first) => first.iter().enumerate().map(|(column, entry)| entry * cofactor(matrix, 0, column)).sum(),
        None => BigInt::one(),
    }
}

/// The Gram determinant of the first `column + 1` rows, with row `row` in place of the last on one side. Divided by
/// `gram(basis, column, column)`, it is the Gram-Schmidt coefficient of `row` on `column`.
fn gram(basis: &Matrix, row: usize, column: usize) -> BigInt {
    let dot = |a: usize, b: usize| basis[a].iter().zip(&basis[b]).map(|(a, b)| a * b).sum();
    determinant(&(0..column).chain([row]).map(|a| (0..=column).map(|b| dot(a, b)).collect()).collect())
}

/// Lenstra, Lenstra and Lovász's reduction, in integers: rows swap whenever that shrinks a Gram determinant.
fn reduce(basis: &mut Matrix) {
    let mut row = 1;
    while row < basis.len() {
        for column in (0..row).rev() {
            let (numerator, denominator) = (gram(basis, row, column), gram(basis, column, column));
            let multiple = numerator.signum() * ((numerator.abs() * 2 + &denominator) / (denominator * 2));
            basis[row] = basis[row].iter().zip(&basis[column]).map(|(a, b)| a - &multiple * b).collect();
        }
        let before = gram(basis, row - 1, row - 1);
        basis.swap(row - 1, row);
        if gram(basis, row - 1, row - 1) < before {
            row = 1.max(row - 1);
        } else {
            basis.swap(row - 1, row);
            row += 1;
        }
    }
}
