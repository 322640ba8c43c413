//! G1 and G2 in a backend's working form: what they need beyond the group law that all curves share.

mod degree;
mod maps;
mod membership;

pub use degree::Degree;
pub use maps::Map;

use super::subgroup::{BaseField, GroupParameters, ScalarField, Subgroup};
use super::twist;
use crate::backend::field::{Field, Job};
use crate::curve::arithmetic::{Endomorphism, Weierstrass};
use crate::field::Sealed;
use crate::field::tower::Quadratic;
use crate::words::Mask;
use core::marker::PhantomData;
use core::slice;

/// One whole operation on the group `G`, written once for both groups and every backend.
pub trait GroupJob<G> {
    type Output;

    fn run<F: Field, D: Degree<F>>(self, group: &Working<G, F, D>) -> Self::Output;
}

/// The group `G`, with coordinates in the field `F` of degree `D`.
pub struct Working<'a, G, F: Field, D> {
    pub field: &'a F,
    pub curve: Weierstrass<'a, F, true>,
    marker: PhantomData<(G, D)>,
}

/// Runs a job with coordinates in the backend's field.
pub struct OverFp<G, J>(pub J, pub PhantomData<G>);

/// Runs a job with coordinates in the quadratic extension of the backend's field.
pub struct OverFp2<G, J>(pub J, pub PhantomData<G>);

impl<G: Subgroup, J: GroupJob<G>> Job for OverFp<G, J> {
    type Output = J::Output;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) -> J::Output {
        self.0.run(&Working::<G, F, degree::One>::new(field))
    }
}

impl<G: Subgroup, J: GroupJob<G>> Job for OverFp2<G, J> {
    type Output = J::Output;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) -> J::Output {
        let field = Quadratic(field);
        let mut group = Working::<G, _, degree::Two>::new(&field);
        group.curve.replace_steps(twist::steps());
        self.0.run(&group)
    }
}

impl<'a, G: Subgroup, F: Field, D: Degree<F>> Working<'a, G, F, D> {
    const MODULUS: &'static [u64] = BaseField::<G>::MODULUS_WORDS;

    fn new(field: &'a F) -> Self {
        Self { field, curve: Weierstrass::new(field, &[], G::B, ScalarField::<G>::MODULUS_WORDS), marker: PhantomData }
    }

    /// A cube root of one on G1, and the twist's Frobenius map on G2.
    pub fn endomorphism(&self) -> Endomorphism<'static, F> {
        let factors = self.field.load(G::FACTORS[0], G::FACTORS[1]);
        Endomorphism { lattice: G::Curve::LATTICES[G::DEGREE - 1], factors, conjugate: D::CONJUGATION }
    }

    /// The inverse of the first element, in both lanes. Zero stays.
    pub fn invert_first(&self, a: &F::Pair) -> F::Pair {
        D::invert_first(self.field, a, Self::MODULUS)
    }

    /// `x^3 + b`
    pub fn right_side(&self, x: &F::Pair) -> F::Pair {
        let f = self.field;
        f.add(&f.mul(&f.square(x), x), &self.constant(G::B))
    }

    /// Whether each element is a square, and if so a root.
    pub fn sqrt(&self, a: &F::Pair) -> ([Mask; 2], F::Pair) {
        D::sqrt_ratio(self.field, a, &self.field.one(), None, Self::MODULUS)
    }

    /// The same element in both lanes.
    fn constant(&self, words: &[u64]) -> F::Pair {
        self.field.load(words, words)
    }
}

/// `source` replaces `target` in the lanes whose mask holds.
pub fn assign<F: Field>(f: &F, target: &mut F::Pair, source: &F::Pair, masks: [Mask; 2]) {
    f.assign(slice::from_mut(target), slice::from_ref(source), masks);
}

/// Whether two projective points are the same.
pub fn same_point<F: Field>(f: &F, [x1_y1, z1]: &[F::Pair; 2], [x2_y2, z2]: &[F::Pair; 2]) -> Mask {
    let [same_x, same_y] = f.is_zero(&f.sub(&f.mul(x1_y1, z2), &f.mul(x2_y2, z1)));
    same_x & same_y
}
