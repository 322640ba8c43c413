//! Long integers on NEON.
//!
//! Montgomery arithmetic runs on balanced 29-bit [`limbs`]. The passes of [`rows`] serve any length, for a [`single`]
//! modulus or a [`pair`]; the pairs of RSA-2048 and RSA-3072 have [`unrolled`] kernels. [`cascade`] works on full words.
//!
//! The only way in is through the functions that hand out these tables and the wide tier's, which take a [`Neon`]. So
//! everything here may assume it.

mod cascade;
mod clear;
#[rustfmt::skip]
mod generated;
use generated as kernels;
mod limbs;
mod montgomery;
mod pair;
mod product;
mod rows;
mod single;
mod unrolled;

use super::Neon;
use crate::backend::bigint::{Montgomery, Products};
#[cfg(target_arch = "aarch64")]
pub(in crate::backend) use {
    limbs::{address, address_mut},
    montgomery::multiply_pair,
    pair::PairKernels,
};

pub(in crate::backend) const PRODUCTS: Products = product::TABLE;
pub(in crate::backend) const ONE_MODULUS: Montgomery = montgomery::table::<1>();
pub(in crate::backend) const TWO_MODULI: Montgomery = montgomery::table::<2>();

#[inline(always)]
pub(crate) fn products(_: Neon) -> &'static Products {
    &PRODUCTS
}

#[inline(always)]
pub(crate) fn one_modulus(_: Neon) -> &'static Montgomery {
    &ONE_MODULUS
}

#[inline(always)]
pub(crate) fn two_moduli(_: Neon) -> &'static Montgomery {
    &TWO_MODULI
}
