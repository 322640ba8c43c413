//! GF(p^2) for p = 2^127 - 1: the table of kernels that FourQ runs on.
//!
//! Serial work, such as decoding and square roots, is in the native words of [`Fp2`] on every backend.

mod mersenne;
mod operands;
mod quadratic;
mod table;

pub(crate) use mersenne::{Fp, P, geometric_power};
pub(crate) use operands::{Block, Digit, Packed, Pair, Working};
pub(crate) use quadratic::{Element, Fp2};
pub(crate) use table::{Kernel, Table};
