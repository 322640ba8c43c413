//! Long integers on NEON.
//!
//! Montgomery arithmetic runs on balanced 29-bit [`limbs`]. The passes of [`rows`] serve any length, for a [`single`]
//! modulus or a [`pair`]; the pairs of RSA-2048 and RSA-3072 have [`unrolled`] kernels. [`cascade`] works on full words.
//!
//! The only way in is through the tables below, which take a [`Neon`]. So everything here may assume it.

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

#[inline(always)]
pub(crate) fn products(_: Neon) -> &'static Products {
    &product::TABLE
}

#[inline(always)]
pub(crate) fn one_modulus(_: Neon) -> &'static Montgomery {
    &const { montgomery::table::<1>() }
}

#[inline(always)]
pub(crate) fn two_moduli(_: Neon) -> &'static Montgomery {
    &const { montgomery::table::<2>() }
}
