//! The group law and scalar multiplication in a backend's working form, over any field: Fp for the curves here and for
//! G1, Fp2 for G2. Scalars are plain little-endian words.

mod buckets;
#[cfg(feature = "ecdsa")]
mod comb;
mod lattice;
mod multiples;
pub mod study;
mod windows;
mod wnaf;

#[cfg(feature = "ecdsa")]
pub use comb::Comb;
pub use lattice::{Lattice, MAX_PARTS};
pub use wnaf::Splitter;

use crate::backend::field::{Field, Part};
use crate::formulas::Lanes;
use crate::formulas::{jacobian, projective, twist};
use crate::words::MAX_WORDS;
use crate::words::{self, Mask};

/// `[(X, Y), (Z, Z)]`, with x = X/Z and y = Y/Z. The identity is (0 : 1 : 0).
pub type Projective<F> = [<F as Lanes>::Pair; 2];

/// `[(X, Y), (W, Z)]`, as [`jacobian`] defines it.
type Jacobian<F> = [<F as Lanes>::Pair; 2];

/// A cheap map of a curve with a = 0 that multiplies its subgroup by a constant: `(x, y)` to
/// `factors * conjugate((x, y))`.
pub struct Endomorphism<F: Field> {
    pub splitter: Splitter,
    pub factors: F::Pair,
}

/// The curve y^2 = x^3 + ax + b, with an odd number of points.
pub struct Weierstrass<'a, F: Field> {
    field: &'a F,
    /// It holds anything if `a_is_zero`.
    a: F::Pair,
    b3: F::Pair,
    order: &'a [u64],
    a_is_zero: bool,
}

impl<'a, F: Field> Weierstrass<'a, F> {
    /// `a` and `b` are plain words; an empty `a` is zero. `order` is the subgroup's: a prime above 128.
    #[inline(never)]
    pub fn new(field: &'a F, a: &[u64], b: &[u64], order: &'a [u64]) -> Self {
        let a_is_zero = words::is_zero(a).reveal();
        let a_b = field.load(if a_is_zero { b } else { a }, b);
        let b3 = field.scale(&field.seconds(&a_b, &a_b), [3, 3]);
        Self { field, a: field.firsts(&a_b, &a_b), b3, order, a_is_zero }
    }

    #[inline(never)]
    pub fn identity(&self) -> Projective<F> {
        let f = self.field;
        [f.blend(&f.zero(), &f.one()), f.zero()]
    }

    /// Converts plain projective coordinates.
    #[inline(never)]
    pub fn load(&self, x: &[u64], y: &[u64], z: &[u64]) -> Projective<F> {
        [self.field.load(x, y), self.field.load(z, z)]
    }

    /// The inverse of [`load`](Self::load).
    pub fn store(&self, [x_y, z_z]: &Projective<F>, x: &mut [u64], y: &mut [u64], z: &mut [u64]) {
        self.field.store(z_z, z, y);
        self.field.store(x_y, x, y);
    }

    /// Right for any two points.
    #[inline(never)]
    pub fn add(&self, p: &Projective<F>, q: &Projective<F>) -> Projective<F> {
        self.field.apply(projective::Add { a_is_zero: self.a_is_zero }, p, &[q[0], q[1], self.b3, self.a])
    }

    /// Cheaper than [`double`](Self::double), but the identity gives (0, 0, 0).
    #[inline(never)]
    pub fn double_finite(&self, p: &Projective<F>) -> Projective<F> {
        self.field.apply(projective::Double { a_is_zero: self.a_is_zero }, p, &[self.a])
    }

    /// Right for any point.
    pub fn double(&self, p: &Projective<F>) -> Projective<F> {
        self.add(p, p)
    }

    /// Over Fp2 with a = 0 the formulas of [`twist`] are faster.
    ///
    /// This lets `step` update X, Y and Z side by side, with Z in the place of W, which holds anything.
    #[inline(always)]
    fn on_twist(point: &mut Jacobian<F>, step: impl FnOnce(&mut [Part<F>; 3])) {
        let coordinates = F::parts_mut(point);
        coordinates[2] = coordinates[3];
        step(coordinates.first_chunk_mut().expect("two pairs are four elements"));
        coordinates[3] = coordinates[2];
    }

    #[inline(never)]
    fn double_jacobian(&self, point: &mut Jacobian<F>) {
        if const { F::DEGREE == 2 } && self.a_is_zero {
            return Self::on_twist(point, |point| self.field.base().update(twist::Double, point, &[]));
        }
        self.field.update(jacobian::Double { a_is_zero: self.a_is_zero }, point, &[]);
    }

    #[inline(never)]
    fn add_to_jacobian(&self, point: &mut Jacobian<F>, affine: &F::Pair) {
        let affine = core::array::from_ref(affine);
        if const { F::DEGREE == 2 } && self.a_is_zero {
            let affine = F::parts(affine).first_chunk().expect("a pair is two elements");
            return Self::on_twist(point, |point| self.field.base().update(twist::AddAffine, point, affine));
        }
        self.field.update(jacobian::AddAffine { a_is_zero: self.a_is_zero }, point, affine);
    }

    /// `(u^2, u^3)`, from u in the second lane.
    #[inline(never)]
    fn square_and_cube(&self, u: &F::Pair) -> F::Pair {
        let f = self.field;
        f.mul(&f.square(&f.seconds(u, u)), &f.blend(&f.one(), u))
    }

    /// `(W, Z)` of an affine point of the curve that has this one's x multiplied by u^2 and y by u^3.
    #[inline(never)]
    fn affine_w_z(&self, uu_uuu: &F::Pair) -> F::Pair {
        let f = self.field;
        if self.a_is_zero { f.one() } else { f.blend(&f.mul(&self.a, &f.square(uu_uuu)), &f.one()) }
    }

    /// The point (X/Z^2, Y/Z^3). Z = 0 gives (0, 0, 0).
    #[inline(never)]
    fn projective(&self, x_y: &F::Pair, zz_zzz: &F::Pair) -> Projective<F> {
        let f = self.field;
        let zzz_zz = f.swap(zz_zzz);
        [f.mul(x_y, &zzz_zz), f.mul(zz_zzz, &zzz_zz)]
    }

    /// Turns the (0, 0, 0) that stands for the identity in the incomplete formulas into (0, 1, 0).
    fn restore_identity(&self, point: &mut Projective<F>) {
        let f = self.field;
        let [is_identity, _] = f.is_zero(&point[1]);
        f.assign(&mut point[..1], &[f.one()], [Mask::FALSE, is_identity]);
    }

    fn negate_y(&self, x_y: &mut F::Pair, negative: Mask) {
        self.field.negate(x_y, [Mask::FALSE, negative]);
    }
}
