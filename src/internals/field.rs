//! Internals of `field`.

pub use crate::backend::field::{Field, Job};
pub use crate::field::declare::{check_builtin, check_euler_criterion, hex_bits};
pub use crate::field::element::Declared;
pub use crate::formulas::{Formula, Lane, Lanes, MAX_PRODUCTS, MAX_WEIGHT, Slots};

use crate::backend::select::products;
use crate::field::Arithmetic;

/// Two products by the dual SOS method, or two squares if there is no `b`. None without NEON.
pub fn dual_sos<A: Arithmetic>(field: &A, a: [&A::Element; 2], b: Option<[&A::Element; 2]>) -> Option<[A::Element; 2]> {
    let (a, b) = (a.map(|a| field.words(a)), b.map(|b| b.map(|b| field.words(b))));
    let mut out = [field.zero(); 2];
    products::dual_sos()?(field.constants(), out.each_mut().map(|out| field.words_mut(out)), a, b);
    Some(out)
}
