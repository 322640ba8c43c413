//! Internals of `curve`.

pub use crate::curve::weierstrass::arithmetic::Comb;
pub use crate::curve::weierstrass::named::declare::{byte_len, check_curve, limbs, modulus};
