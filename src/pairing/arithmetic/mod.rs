//! The optimal ate pairing and the arithmetic of its target group, written once for every curve.
//!
//! Everything here runs in constant time, and takes and gives canonical values.

pub mod curves;
mod final_exponentiation;
#[rustfmt::skip]
mod generated;
mod miller;
mod prepared;
mod steps;
pub mod target;
mod values;

pub use final_exponentiation::final_exponentiation;
pub use miller::{Coordinates, Term, TwistPoint, miller_loop};
pub use prepared::prepare;

use crate::field::{FieldElement, Fp2, Tower};

/// Prepared lines, whatever their field.
pub trait PlainLines {
    /// The words of the real and imaginary parts of a line's slope, and of its constant term.
    fn line(&self, index: usize) -> [[&[u64]; 2]; 2];
}

impl<F: FieldElement, const N: usize> PlainLines for [[Fp2<F>; 2]; N] {
    fn line(&self, index: usize) -> [[&[u64]; 2]; 2] {
        self[index].each_ref().map(|part| [part.c0.words(), part.c1.words()])
    }
}

/// The polynomials in x that give p and r.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// Barreto and Naehrig's.
    Bn,
    /// Barreto, Lynn and Scott's, of embedding degree 12.
    Bls12,
}

/// How the twist's coefficient comes from the curve's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Twist {
    /// b / ξ, and (x, y) stands for (xw², yw³).
    Divisive,
    /// b ξ, and (x, y) stands for (x / w², y / w³).
    Multiplicative,
}

/// A curve y² = x³ + b of embedding degree 12, and its sextic twist.
///
/// Elements are plain little-endian words, each part as long as p. Digits are signed, lowest first.
pub trait Parameters: Tower {
    /// The integers modulo the groups' order r.
    type Scalar: FieldElement;

    /// The slope and the constant term of every line of the Miller loop, for one point of the twist.
    type Lines: AsRef<[[Fp2<Self::Fp>; 2]]> + AsMut<[[Fp2<Self::Fp>; 2]]> + PlainLines + Clone + Send + Sync + 'static;

    /// Zeros, for [`prepare`] to overwrite.
    const BLANK_LINES: Self::Lines;

    /// The curve's family.
    const FAMILY: Family;

    /// The kind of its twist.
    const TWIST: Twist;

    /// The absolute value of the family's parameter.
    const X: &[u64];

    /// The parameter's sign.
    const X_IS_NEGATIVE: bool;

    /// The digits of [`X`](Self::X).
    const X_DIGITS: &[i8];

    /// How many squarings of a power by x are compressed. With none, its digits are those of a sliding window.
    const COMPRESSED_SQUARINGS: usize;

    /// The absolute value of the Miller loop's length, 6x + 2 or x, which has the sign of x.
    const ATE_DIGITS: &[i8];

    /// The curve's coefficient.
    const B: &[u64];

    /// The twist's coefficient.
    const TWIST_B: &[u64];

    /// The two parts of [`TWIST_B`](Self::TWIST_B), where they are small.
    const SMALL_TWIST_B: Option<[i32; 2]>;

    /// The generator of G1: x, then y.
    const G1: &[u64];

    /// The generator of G2: x, then y.
    const G2: &[u64];

    /// The Frobenius map of the twist multiplies the conjugates of x and y by these two.
    const PSI: &[u64];
}
