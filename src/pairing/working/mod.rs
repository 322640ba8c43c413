//! G1 and G2 in a backend's working form: what they need beyond the group law that all curves share.

mod maps;
mod membership;
mod roots;

pub use maps::Map;

use super::arithmetic::Family;
use crate::backend::field::Field;
use crate::curve::weierstrass::arithmetic::{Endomorphism, Lattice, Splitter, Weierstrass};
use crate::words::Mask;

/// One group of one curve. Elements are plain words, the real part first.
pub struct GroupConstants {
    pub family: Family,
    /// The absolute value of the family's parameter, and its sign.
    pub x: &'static [u64],
    pub x_is_negative: bool,
    pub b: &'static [u64],
    pub order: &'static [u64],
    /// What the endomorphism multiplies x and y by.
    pub factors: [&'static [u64]; 2],
    pub lattice: &'static Lattice,
    pub power: roots::Power,
}

/// A group with coordinates in the field `F`.
pub struct Working<'a, F: Field> {
    pub field: &'a F,
    pub curve: Weierstrass<'a, F>,
    constants: &'static GroupConstants,
}

impl<'a, F: Field> Working<'a, F> {
    #[inline]
    pub fn new(field: &'a F, constants: &'static GroupConstants) -> Self {
        Self { field, curve: Weierstrass::new(field, &[], constants.b, constants.order), constants }
    }

    /// A cube root of one on G1, and the twist's Frobenius map on G2.
    pub fn endomorphism(&self) -> Endomorphism<F> {
        let GroupConstants { factors: [for_x, for_y], lattice, .. } = self.constants;
        Endomorphism { splitter: Splitter::new(lattice), factors: self.field.load(for_x, for_y) }
    }

    /// `x^3 + b`
    pub fn right_side(&self, x: &F::Pair) -> F::Pair {
        let f = self.field;
        f.add(&f.mul(&f.square(x), x), &self.constant(self.constants.b))
    }

    /// A root of each element that is a square.
    pub fn sqrt(&self, a: &F::Pair) -> F::Pair {
        roots::sqrt_ratio(self.field, self.constants.power, a, &self.field.one(), None).1
    }

    /// Whether two projective points are the same.
    pub fn same_point(&self, [x1_y1, z1]: &[F::Pair; 2], [x2_y2, z2]: &[F::Pair; 2]) -> Mask {
        let f = self.field;
        let [same_x, same_y] = f.is_zero(&f.sub(&f.mul(x1_y1, z2), &f.mul(x2_y2, z1)));
        same_x & same_y
    }

    /// The same element in both lanes.
    fn constant(&self, words: &[u64]) -> F::Pair {
        self.field.load(words, words)
    }
}
