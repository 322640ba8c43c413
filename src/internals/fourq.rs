//! Internals of `fourq`. Elements of GF(p^2) are four words: the real part, then the imaginary part.
//!
//! Everything is `inline`, so that only the tests that call it pay to compile it.

use crate::backend::fourq::{Element, Fp2};
use crate::backend::select;
use crate::curve::fourq::coordinates::invert;
use crate::curve::fourq::generated::constants::ISOGENIES;
use crate::curve::fourq::generated::tables::{COMB, ODD_MULTIPLES};
use crate::curve::fourq::multiply::variable_base;
use crate::curve::fourq::recoding::{Columns, comb_columns, ladder_columns};
use crate::curve::fourq::working::{BLANK, images, load, take};
use crate::curve::fourq::{SubgroupPoint, recoding};
use crate::formulas::Lanes;
use crate::words::Mask;
use core::array::from_fn;

/// The size of all precomputed points.
pub const TABLE_BYTES: usize = size_of_val(&COMB) + size_of_val(&ODD_MULTIPLES);

/// The four parts of any 256-bit scalar.
#[inline]
pub fn split(k: &[u64; 4]) -> [u64; 4] {
    recoding::split(k)
}

#[inline]
fn digit<const ROWS: usize>(columns: &Columns<ROWS>, column: usize) -> (bool, u32) {
    (columns.is_negative(column as u32) == 1, columns.index(column as u32))
}

/// Whether each digit of a variable-base multiplication is negative, and its index.
#[inline]
pub fn ladder_digits(k: &[u64; 4]) -> [(bool, u32); 65] {
    let (columns, top) = ladder_columns(k);
    from_fn(|column| if column < 64 { digit(&columns, column) } else { (false, top) })
}

/// The same for the comb, and a reduced scalar.
#[inline]
pub fn comb_digits(k: &[u64; 4]) -> [(bool, u32); 50] {
    let columns = comb_columns(k);
    from_fn(|column| digit(&columns, column))
}

/// A multiple by any 256-bit scalar.
#[inline]
pub fn mul_unreduced(point: &SubgroupPoint, k: &[u64; 4]) -> SubgroupPoint {
    SubgroupPoint(variable_base(select::fourq(), &point.0, k))
}

/// The affine coordinates of tau(P), phi(P) and psi(P).
#[inline]
pub fn endomorphisms(point: &SubgroupPoint) -> [[Element; 2]; 3] {
    let f = select::fourq();
    let (mut point, mut results) = (load(f, &point.0), [BLANK; 3]);
    images(f, &mut results, &point);
    f.double.update(&mut point, &[]);
    f.tau.update(&mut point, &f.load(&ISOGENIES));
    [point, results[0], results[1]].map(|mut image| take(f, &mut image).to_affine().map(Fp2::to_words))
}

/// Two elements.
pub type Elements = [Element; 2];

/// On the backend that runs: ab, a^2, ab + b^2, `factors[0] a + factors[1] b`, the conjugate of a, and (-b.0, b.1).
#[inline]
pub fn field_operations(a: Elements, b: Elements, factors: [[i32; 2]; 2]) -> [Elements; 6] {
    let f = select::fourq();
    let [a, b] = f.load(&[a, b]);
    let (mut conjugate, mut negated) = (a, b);
    (f.conjugate)(&mut conjugate);
    (f.negate_first)(&mut negated, Mask::TRUE);
    let (products, multiples) =
        (f.sum_of_products([(&a, &b), (&b, &b)]), f.combine([(&a, factors[0]), (&b, factors[1])]));
    [f.mul(&a, &b), f.square(&a), products, multiples, conjugate, negated]
        .map(|pair| (f.elements)(&pair).map(Fp2::to_words))
}

/// In native words: the inverse of `a`, and a root of `a / b` if there is one.
#[inline]
pub fn inverse_and_root(a: Element, b: Element) -> Elements {
    let (a, b) = (Fp2::from_words(&a), Fp2::from_words(&b));
    [invert(a), a.root_of_ratio_vartime(b)].map(Fp2::to_words)
}

/// Gives `run` a step that multiplies `a` by `b`, and returns what becomes of `a`.
///
/// The products mix ARM and NEON multiplications if that is asked for and NEON runs.
#[inline]
pub fn product_chain(a: Elements, b: Elements, is_mixed: bool, run: &mut dyn FnMut(&mut dyn FnMut())) -> Elements {
    let (f, mixed) = (select::fourq(), select::fourq_mixed_product().filter(|_| is_mixed));
    let [mut a, b] = f.load(&[a, b]);
    match mixed {
        Some(mul) => run(&mut || a = mul(&a, &b)),
        None => run(&mut || a = f.mul(&a, &b)),
    }
    (f.elements)(&a).map(Fp2::to_words)
}
