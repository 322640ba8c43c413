//! Internals of `fourq`. Elements of GF(p^2) are four words: the real part, then the imaginary part.
//!
//! Everything is `inline`, so that only the tests that call it pay to compile it.

use crate::backend::fourq::{Element, Job, QuadraticField, run};
use crate::backend::portable::fourq::Fp2;
use crate::formulas::fourq::{Double, Tau};
use crate::fourq::curve::{Coordinates, blank, images, invert};
use crate::fourq::generated::constants::ISOGENIES;
use crate::fourq::generated::tables::{COMB, ODD_MULTIPLES};
use crate::fourq::multiply::VariableBase;
use crate::fourq::recoding::{Columns, comb_columns, ladder_columns};
use crate::fourq::{SubgroupPoint, recoding};
use crate::words::Mask;
use core::array::from_fn;

#[cfg(twinlane_neon)]
mod kernels;
#[cfg(twinlane_neon)]
pub use kernels::compare_kernels;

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
    SubgroupPoint(run(VariableBase(&point.0, k)))
}

/// The affine coordinates of tau(P), phi(P) and psi(P).
#[inline]
pub fn endomorphisms(point: &SubgroupPoint) -> [[Element; 2]; 3] {
    struct Images(Coordinates);

    impl Job for Images {
        type Output = [Coordinates; 3];

        fn run<F: QuadraticField>(self, f: &F) -> Self::Output {
            let point = self.0.load(f);
            let mut results = [blank(f); 3];
            images(f, &mut results, &point);
            let tau = f.apply(Tau, &f.apply(Double, &point, &[]), &f.load_all(&ISOGENIES));
            [tau, results[0], results[1]].map(|mut image| Coordinates::take(f, &mut image))
        }
    }
    run(Images(point.0)).map(|image| image.to_affine().map(Fp2::to_words))
}

/// Two elements.
pub type Elements = [Element; 2];

#[inline]
fn plain<F: QuadraticField>(f: &F, pair: &F::Pair) -> Elements {
    let [mut first, mut second]: Elements = Default::default();
    f.store(pair, &mut first, &mut second);
    [first, second]
}

/// On the backend that runs: ab, a^2, ab + b^2, `factors[0] a + factors[1] b`, the conjugate of a, and
/// (1 if a.0 is zero, else b.0; -b.1).
#[inline]
pub fn field_operations(a: Elements, b: Elements, factors: [[i32; 2]; 2]) -> [Elements; 6] {
    struct Operations([Elements; 2], [[i32; 2]; 2]);

    impl Job for Operations {
        type Output = [Elements; 6];

        fn run<F: QuadraticField>(self, f: &F) -> Self::Output {
            let [a, b] = f.load_all(&self.0);
            let (mut conjugate, mut chosen) = (a, [b]);
            f.conjugate(&mut conjugate);
            f.assign(&mut chosen, &[f.one()], [f.is_zero(&a)[0], Mask::FALSE]);
            f.negate(&mut chosen[0], [Mask::FALSE, Mask::TRUE]);
            let (products, multiples) =
                (f.sum_of_products([(&a, &b), (&b, &b)]), f.combine([(&a, self.1[0]), (&b, self.1[1])]));
            [f.mul(&a, &b), f.square(&a), products, multiples, conjugate, chosen[0]].map(|pair| plain(f, &pair))
        }
    }
    run(Operations([a, b], factors))
}

/// In native words: the inverse of `a`, and a root of `a / b` if there is one.
#[inline]
pub fn inverse_and_root(a: Element, b: Element) -> Elements {
    let (a, b) = (Fp2::from_words(&a), Fp2::from_words(&b));
    [invert(a), a.root_of_ratio(b)].map(Fp2::to_words)
}
