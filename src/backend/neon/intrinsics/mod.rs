//! A prime field's kernels in `core::arch`, for any number of limbs. They serve the sizes that have no generated
//! kernel, and check those that have: they share a format with the generator, but no code.
//!
//! A pair is `L` signed limbs, lowest first, with the two lanes interleaved. Every function takes limbs within 8 of
//! `0..2^BITS`, but for the top one, which keeps the value within 3.5 * 2^`BOUND` of zero.
//!
//! # Safety
//!
//! The kernels are called as [`Kernels`] describes, and this module is compiled only where NEON is always present.

mod arithmetic;
mod moves;

use crate::backend::table::{Header, In, Kernels, MAX_LIMBS, Out};
use arithmetic::Modulus;
use core::arch::aarch64::int32x2_t;
pub(crate) use moves::SCANS;

/// The kernels for a Montgomery radix of 2^(`L` * `BITS`), and an odd modulus below 2^`BOUND`.
pub(crate) const fn kernels<const L: usize, const BITS: u32, const BOUND: u32>() -> Kernels {
    // A column holds two products and a multiple of the modulus, and the radix brings two products back within bounds.
    assert!((5 * L as u128) << (2 * BITS - 1) < 1 << 63 && L as u32 * BITS >= BOUND + 4);
    // A sum's quotient is estimated from the top limb, which must be neither too coarse nor too large.
    assert!(matches!(BOUND - (L as u32 - 1) * BITS, 18..=24));
    Kernels {
        mul: mul::<L, BITS>,
        square: square::<L, BITS>,
        two_products: Some(two_products::<L, BITS>),
        complex1: Some(complex::<L, BITS>),
        complex2: None,
        complex3: None,
        combine1: combine1::<L, BITS, BOUND>,
        combine2: combine2::<L, BITS, BOUND>,
        combine3: combine3::<L, BITS, BOUND>,
        combine4: combine4::<L, BITS, BOUND>,
        negate: combine1::<L, BITS, BOUND>,
        pick: [moves::pick::<L, 0, 0>, moves::pick::<L, 0, 1>, moves::pick::<L, 1, 0>, moves::pick::<L, 1, 1>],
        assign: moves::assign::<L>,
    }
}

type Pair<const L: usize> = [int32x2_t; L];

/// Computes a pair from others, and only then writes it, so `out` may be any of them.
///
/// # Safety
/// They are a kernel's arguments.
#[inline(always)]
unsafe fn write<const L: usize, const K: usize>(
    out: Out,
    header: In,
    operands: [In; K],
    compute: impl FnOnce(Modulus<'_, L>, [&Pair<L>; K]) -> Pair<L>,
) {
    // SAFETY: a header starts with its digits, and the other pointers are to pairs.
    unsafe {
        let digits = &*header.byte_add(core::mem::offset_of!(Header, digits)).cast::<[i32; 4 + 2 * MAX_LIMBS]>();
        out.cast::<Pair<L>>().write(compute(Modulus::new(digits), operands.map(|pair| &*pair.cast())));
    }
}

#[inline(never)]
unsafe extern "C" fn mul<const L: usize, const BITS: u32>(out: Out, a: In, b: In, header: In) {
    // SAFETY: see the module.
    unsafe { write::<L, 2>(out, header, [a, b], |p, [a, b]| p.sum_of_products::<BITS, 1>([[a, b]])) }
}

#[inline(never)]
unsafe extern "C" fn square<const L: usize, const BITS: u32>(out: Out, a: In, _: In, header: In) {
    // SAFETY: see the module.
    unsafe { mul::<L, BITS>(out, a, a, header) }
}

#[inline(never)]
unsafe extern "C" fn two_products<const L: usize, const BITS: u32>(out: Out, a: In, b: In, header: In, c: In, d: In) {
    // SAFETY: see the module.
    unsafe {
        write::<L, 4>(out, header, [a, b, c, d], |p, [a, b, c, d]| p.sum_of_products::<BITS, 2>([[a, b], [c, d]]))
    }
}

#[inline(never)]
unsafe extern "C" fn complex<const L: usize, const BITS: u32>(out: Out, a: In, b: In, header: In) {
    // SAFETY: see the module.
    unsafe { write::<L, 2>(out, header, [a, b], |p, [a, b]| p.complex_product::<BITS>(a, b)) }
}

macro_rules! combinations {
    ($($name:ident($($term:ident),*): $count:literal;)*) => {$(
        #[inline(never)]
        unsafe extern "C" fn $name<const L: usize, const BITS: u32, const BOUND: u32>(
            out: Out,
            factors: In,
            header: In,
            $($term: In),*
        ) {
            // SAFETY: see the module. There are two factors for each term.
            unsafe {
                let factors = factors.cast::<[int32x2_t; $count]>().read_unaligned();
                write::<L, $count>(out, header, [$($term),*], |p, terms| p.combine::<BITS, BOUND>(&terms, &factors))
            }
        }
    )*};
}

combinations! {
    combine1(a): 1;
    combine2(a, b): 2;
    combine3(a, b, c): 3;
    combine4(a, b, c, d): 4;
}
