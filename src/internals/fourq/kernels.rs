//! FourQ's NEON kernels beside the portable backend, on limbs that no public input could choose.

use super::{Elements, plain};
use crate::backend::Neon;
use crate::backend::fourq::{Digit, QuadraticField};
use crate::backend::neon::fourq::{Pair, Vectors};
use crate::backend::portable::fourq::Portable;
use crate::formulas::fourq::*;
use crate::fourq::generated::tables::{COMB, ODD_MULTIPLES};
use core::array::from_fn;

/// Gives `report` the results of everything that has a kernel.
#[inline]
fn run_kernels<F: QuadraticField>(f: &F, table: &[[F::Pair; 2]; 8], index: u32, mut report: impl FnMut(&[F::Pair])) {
    let ([a, b, ..], pairs) = (table, table.as_flattened());
    report(&[
        f.mul(&a[0], &a[1]),
        f.square(&a[0]),
        f.combine([(&a[0], [2048, -2048]), (&a[1], [2047, 2047]), (&b[0], [1, -1])]),
    ]);
    report(&f.apply(Double, a, &[]));
    report(&f.apply(Add, a, b));
    report(&f.apply(ToSummand, a, &[]));
    report(&f.apply(NextAddend, a, &from_fn(|i| pairs[2 + i])));
    report(&f.apply(Project, a, &[]));
    report(&f.apply(Tau, a, &[b[0]]));
    report(&f.apply(TauDual, a, &[b[0]]));
    report(&f.apply(MillerStep, &[a[0]], &[b[0]]));
    report(&f.apply(PhiHat, a, &from_fn(|i| pairs[2 + i])));
    report(&f.apply(PsiHat, a, b));
    report(&f.apply(Lines, a, b));
    report(&[f.firsts(&a[0], &a[1]), f.seconds(&a[0], &a[1]), f.blend(&a[0], &a[1]), f.cross(&a[0], &a[1])]);
    let [mut squared, mut multiplied] = *a;
    f.square_residues(&mut squared, index % 4);
    f.mul_residues(&mut multiplied, &b[0]);
    report(&[squared, multiplied]);
    for flips in [0, 1] {
        let digits = |size: u32| [Digit::new(index % size, flips), Digit::new((index + 3) % size, 1)];
        let [mut laddered, mut combed, mut added, mut found] = [*a; 4];
        f.update_with_entries(DoubleAdd, &mut laddered, table, &digits(8));
        f.update_with_blocks(AddAffine, &mut combed, COMB.first_chunk().expect("two blocks"), &digits(16));
        f.update_with_packed(AddAffine, &mut added, &ODD_MULTIPLES[flips as usize][index as usize % 64]);
        f.lookup(&mut found, pairs, (index + flips) % 9);
        [laddered, combed, added, found].iter().for_each(|pairs| report(pairs));
    }
}

/// Runs every NEON kernel on pairs with these limbs, and the portable backend on the same elements. Gives `compare`
/// each result of both, and nothing if the processor lacks NEON.
///
/// The limbs of an element are five of the real part and five of the imaginary part.
#[inline]
pub fn compare_kernels(limbs: &[[[i32; 10]; 2]; 16], index: u32, mut compare: impl FnMut(Elements, Elements)) {
    let Some(f) = Neon::detect().map(Vectors) else { return };
    let table = from_fn(|entry| from_fn(|pair| Pair::from_limbs(&limbs[2 * entry + pair])));
    let elements = table.map(|entry| Portable.load_all(&entry.map(|pair| plain(&f, &pair))));
    let (mut expected, mut count) = ([Elements::default(); 64], 0);
    run_kernels(&Portable, &elements, index, |pairs| {
        pairs.iter().for_each(|pair| (expected[count], count) = (plain(&Portable, pair), count + 1));
    });
    let mut expected = expected.into_iter();
    run_kernels(&f, &table, index, |pairs| {
        pairs.iter().zip(&mut expected).for_each(|(pair, expected)| compare(plain(&f, pair), expected));
    });
}
