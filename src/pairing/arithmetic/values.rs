//! A curve's parameters as a value, so that the curves of one size share their code.

use super::{Family, Parameters, Twist};
use crate::backend::field::Field;
use crate::field::tower::Dodecic;
use crate::formulas::lines::Shape;

/// The like-named constants of [`Parameters`].
pub(super) struct Values {
    pub family: Family,
    pub shape: Shape,
    pub x_is_negative: bool,
    pub x_digits: &'static [i8],
    pub compressed_squarings: usize,
    pub ate_digits: &'static [i8],
    pub twist_b: &'static [u64],
    pub psi: &'static [u64],
}

/// A curve's tower in the working form, and its parameters.
pub(super) fn load<C: Parameters, F: Field>(field: &F) -> (Dodecic<'_, F>, &'static Values) {
    let values = &const {
        Values {
            family: C::FAMILY,
            shape: Shape { xi: C::XI, is_divisive: matches!(C::TWIST, Twist::Divisive), small_b: C::SMALL_TWIST_B },
            x_is_negative: C::X_IS_NEGATIVE,
            x_digits: C::X_DIGITS,
            compressed_squarings: C::COMPRESSED_SQUARINGS,
            ate_digits: C::ATE_DIGITS,
            twist_b: C::TWIST_B,
            psi: C::PSI,
        }
    };
    (Dodecic::new::<C>(field), values)
}
