//! Long integers on NEON.
//!
//! Montgomery arithmetic runs on balanced 29-bit [`limbs`]. The passes of [`rows`] serve any length, for a [`single`]
//! modulus or a [`pair`]; the pairs of RSA-2048 and RSA-3072 have [`unrolled`] kernels. [`cascade`](mod@cascade) works on full words.

mod cascade;
#[rustfmt::skip]
mod generated;
use generated as kernels;
mod limbs;
mod montgomery;
mod pair;
mod product;
mod rows;
mod single;
mod space;
mod unrolled;

pub(crate) use cascade::{cascade, product_512};
pub(crate) use montgomery::LimbMontgomery;
pub(crate) use product::{product, product_1024, product_scratch};
pub(crate) use space::with_space;
