//! Points in plain words, as the public types hold them.

use crate::backend::fourq::{Element, Fp, Fp2, P};
use crate::field::inversion::invert_words;
use crate::words::Mask;

const ZERO: Element = [0; 4];
const ONE: Element = [1, 0, 0, 0];

/// Projective coordinates in canonical words: x = X/Z and y = Y/Z.
#[derive(Clone, Copy)]
pub(crate) struct Coordinates {
    pub(crate) x: Element,
    pub(crate) y: Element,
    pub(crate) z: Element,
}

impl Default for Coordinates {
    fn default() -> Self {
        Self::NEUTRAL
    }
}

impl zeroize::DefaultIsZeroes for Coordinates {}

impl Coordinates {
    pub(crate) const NEUTRAL: Self = Self { x: ZERO, y: ONE, z: ONE };

    pub(crate) fn from_affine(x: Fp2, y: Fp2) -> Self {
        Self { x: x.to_words(), y: y.to_words(), z: ONE }
    }

    pub(crate) fn to_affine(self) -> [Fp2; 2] {
        let inverse = invert(Fp2::from_words(&self.z));
        [self.x, self.y].map(|words| Fp2::from_words(&words) * inverse)
    }

    pub(crate) fn is_neutral(&self) -> Mask {
        // On the curve, y = 1 implies x = 0.
        (Fp2::from_words(&self.y) - Fp2::from_words(&self.z)).is_zero()
    }

    pub(crate) fn equals(&self, other: &Self) -> Mask {
        let product = |a: &Element, b: &Element| Fp2::from_words(a) * Fp2::from_words(b);
        let same = |own: &Element, theirs: &Element| (product(own, &other.z) - product(theirs, &self.z)).is_zero();
        same(&self.x, &other.x) & same(&self.y, &other.y)
    }

    pub(crate) fn negated(&self) -> Self {
        Self { x: (-Fp2::from_words(&self.x)).to_words(), ..*self }
    }

    pub(crate) fn select(mask: Mask, if_true: &Self, if_false: &Self) -> Self {
        let pick = |a: &Element, b: &Element| core::array::from_fn(|i| mask.select(a[i], b[i]));
        Self { x: pick(&if_true.x, &if_false.x), y: pick(&if_true.y, &if_false.y), z: pick(&if_true.z, &if_false.z) }
    }
}

/// Zero gives zero. Division steps are faster here than Fermat's power.
pub(crate) fn invert(a: Fp2) -> Fp2 {
    let words = |value: u128| [value as u64, (value >> 64) as u64];
    let mut inverse = [0; 2];
    invert_words(&mut inverse, &words(a.norm().canonical()), &words(P));
    a.conjugate().scale(Fp::new(u128::from(inverse[0]) | u128::from(inverse[1]) << 64))
}
