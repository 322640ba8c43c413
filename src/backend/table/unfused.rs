//! Stand-ins for the kernels that a table lacks, made of those that it has.
//!
//! Each is safe to call as its kernel would be, with a `Table<L>` for the modulus. None is inlined, so that a caller
//! whose table has the kernel does not pay for their stack frames.

use super::{In, Out, Pair, Table};
use crate::formulas::{Formula, Lanes, complex_products_by_lanes};

#[inline(never)]
pub(super) unsafe fn formula<const L: usize, F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
    formula: F,
    out: Out,
    a: In,
    b: In,
    table: &Table<L>,
) {
    // SAFETY: see the module. The result is complete before `out` is written.
    unsafe { out.cast::<[Pair<L>; O]>().write(formula.evaluate(table, &*a.cast(), &*b.cast())) }
}

/// For an inhabited type `F` of no size.
pub(super) unsafe extern "C" fn constant_formula<
    const L: usize,
    F: Formula<A, B, O>,
    const A: usize,
    const B: usize,
    const O: usize,
>(
    out: Out,
    a: In,
    b: In,
    modulus: In,
) {
    // SAFETY: see the module. Such a type has one value, of no bits.
    unsafe { formula::<L, F, A, B, O>(core::mem::zeroed(), out, a, b, &*modulus.cast()) }
}

pub(super) unsafe extern "C" fn two_products<const L: usize>(out: Out, a: In, b: In, modulus: In, c: In, d: In) {
    // SAFETY: see the module.
    unsafe {
        let f: &Table<L> = &*modulus.cast();
        out.cast::<Pair<L>>().write(f.add(&f.mul(&*a.cast(), &*b.cast()), &f.mul(&*c.cast(), &*d.cast())));
    }
}

pub(super) unsafe extern "C" fn complex1<const L: usize>(out: Out, a: In, b: In, modulus: In) {
    // SAFETY: see the module.
    unsafe {
        out.cast::<Pair<L>>()
            .write(complex_products_by_lanes::<Table<L>, 1>(&*modulus.cast(), [(&*a.cast(), &*b.cast())]))
    }
}

pub(super) unsafe extern "C" fn complex2<const L: usize>(out: Out, a: In, b: In, modulus: In, c: In, d: In) {
    // SAFETY: see the module.
    unsafe {
        let f: &Table<L> = &*modulus.cast();
        out.cast::<Pair<L>>().write(f.add(&product(f, a, b), &product(f, c, d)));
    }
}

pub(super) unsafe extern "C" fn complex3<const L: usize>(
    out: Out,
    a: In,
    b: In,
    modulus: In,
    c: In,
    d: In,
    e: In,
    g: In,
) {
    // SAFETY: see the module.
    unsafe {
        let f: &Table<L> = &*modulus.cast();
        let two = f.sum_of_complex_products([(&*a.cast(), &*b.cast()), (&*c.cast(), &*d.cast())]);
        out.cast::<Pair<L>>().write(f.add(&two, &product(f, e, g)));
    }
}

/// # Safety
/// Both operands are pairs.
#[inline(always)]
unsafe fn product<const L: usize>(f: &Table<L>, a: In, b: In) -> Pair<L> {
    // SAFETY: as the caller says.
    f.sum_of_complex_products([unsafe { (&*a.cast(), &*b.cast()) }])
}
