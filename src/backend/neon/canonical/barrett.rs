//! Two products with Barrett's reduction, on full 32-bit limbs, for short moduli.

use super::kernels;
use crate::backend::Neon;
use crate::words::barrett::{Barrett, subtract_once};
use core::mem::MaybeUninit;

/// The longest modulus that has a kernel.
pub(crate) const MAX_WORDS: usize = 4;

/// `[a[0] * b[0], a[1] * b[1]]`, for a modulus of `N` words.
#[inline(always)]
pub(crate) fn mul_dual<const N: usize>(
    _: Neon,
    barrett: &Barrett,
    a: [&[u64; N]; 2],
    b: [&[u64; N]; 2],
) -> [[u64; N]; 2] {
    let kernel = match N {
        1 => kernels::dual_barrett1,
        2 => kernels::dual_barrett2,
        3 => kernels::dual_barrett3,
        4 => kernels::dual_barrett4,
        _ => unreachable!("longer moduli go by blocks"),
    };
    let a = [barrett.shifted(*a[0]), barrett.shifted(*a[1])];
    let [a0, a1, b0, b1] = [&a[0], &a[1], b[0], b[1]].map(|words| words.as_ptr().cast());
    let (complement, reciprocal) = (barrett.complement.as_ptr().cast(), barrett.reciprocal.as_ptr().cast());
    let mut room = MaybeUninit::<[u64; 2 * (MAX_WORDS + 1)]>::uninit();
    // SAFETY: NEON is present. The kernel reads N words of each operand and N + 1 of each constant, and writes two
    // remainders of N + 1 words.
    let remainders = unsafe {
        kernel(room.as_mut_ptr().cast(), a0, a1, b0, b1, complement, reciprocal);
        core::slice::from_raw_parts(room.as_ptr().cast::<u64>(), 2 * (N + 1))
    };
    let first = barrett.shifted_back(subtract_once(remainders, &barrett.complement));
    [first, barrett.shifted_back(subtract_once(&remainders[N + 1..], &barrett.complement))]
}
