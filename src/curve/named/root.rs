//! A square root in little code, several times slower than the field's own.

use crate::field::FieldElement;
use crate::words::public::{bit, increment, resize};

/// `square` to the power (p + 1) / 4, for p = 3 mod 4.
pub(super) fn small_root<E: FieldElement>(square: &E) -> E {
    let p_plus_one = &const { increment(resize(E::MODULUS_WORDS)) };
    let mut power = E::ONE;
    for position in (2..E::NUM_BITS).rev() {
        power = power.square();
        if bit(p_plus_one, position) {
            power *= square;
        }
    }
    power
}
