//! Long integers on wide cores.
//!
//! Plain [`product`]s and [`montgomery`] arithmetic for one modulus run on full 64-bit words. Two moduli keep NEON's two
//! lanes, with kernels that are scheduled for several multipliers.

#[rustfmt::skip]
mod generated;
use generated as kernels;
mod montgomery;
mod product;

use crate::backend::bigint::{Montgomery, Products, Workspace};
use crate::backend::neon::Neon;
use crate::backend::neon::bigint::{PairKernels, TWO_MODULI, multiply_pair};
use crate::words::Word;

const PAIR_KERNELS: PairKernels = PairKernels {
    add_rows: kernels::pair_add_rows,
    mul_36: kernels::pair_mul_36,
    square_36: kernels::pair_square_36,
    square_54: kernels::pair_square_54,
};

#[inline(always)]
pub(crate) fn products(_: Neon) -> &'static Products {
    &product::TABLE
}

#[inline(always)]
pub(crate) fn one_modulus(_: Neon) -> &'static Montgomery {
    &montgomery::TABLE
}

#[inline(always)]
pub(crate) fn two_moduli(_: Neon) -> &'static Montgomery {
    &const { Montgomery { mul: mul_pair, square: square_pair, ..TWO_MODULI } }
}

fn mul_pair(work: &mut Workspace<'_>, value: &mut [Word], factor: &[Word]) {
    multiply_pair(&PAIR_KERNELS, work, value, Some(factor));
}

fn square_pair(work: &mut Workspace<'_>, value: &mut [Word], times: u32) {
    (0..times).for_each(|_| multiply_pair(&PAIR_KERNELS, work, value, None));
}
