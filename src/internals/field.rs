//! Internals of `field`.

pub use crate::backend::field::{Field, Job};
pub use crate::field::declare::{check_builtin, check_euler_criterion, hex_bits};
pub use crate::field::element::Declared;
pub use crate::formulas::{Formula, Lane, Lanes, MAX_PRODUCTS, MAX_WEIGHT, Slots};
