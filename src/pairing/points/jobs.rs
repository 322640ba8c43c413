//! The whole operations on points. Each converts to the working form on its way in, and back on its way out.

use super::{Affine, Projective};
use crate::backend::field::{Field, Job};
use crate::curve::weierstrass::arithmetic::Projective as Point;
use crate::field::PlainWords;
use crate::pairing::Error;
use crate::pairing::subgroup::{GroupParameters, ScalarField, Subgroup, constants};
use crate::pairing::working::Working;
use crate::words::Mask;

impl<F: Field> Working<'_, F> {
    fn load<G: Subgroup>(&self, point: &Projective<G>) -> Point<F> {
        self.curve.load(point.x.as_ref(), point.y.as_ref(), point.z.as_ref())
    }

    /// Wipes the working form.
    #[inline(never)]
    fn store<G: Subgroup>(&self, point: &mut Point<F>) -> Projective<G> {
        let [mut x, mut y, mut z] = [G::Words::default(); 3];
        self.curve.store(point, x.as_mut(), y.as_mut(), z.as_mut());
        self.field.wipe(point);
        Projective { x, y, z }
    }

    fn load_affine<G: Subgroup>(&self, point: &Affine<G>) -> F::Pair {
        self.field.load(point.x.as_ref(), point.y.as_ref())
    }
}

pub struct Add<'a, G: Subgroup>(pub &'a Projective<G>, pub &'a Projective<G>);

impl<G: Subgroup> Job for Add<'_, G> {
    type Output = Projective<G>;

    fn run<F: Field>(self, f: &F) -> Projective<G> {
        let group = Working::new(f, constants::<G>());
        group.store(&mut group.curve.add(&group.load(self.0), &group.load(self.1)))
    }
}

/// Twice a finite point.
pub struct Twice<'a, G: Subgroup>(pub &'a Projective<G>);

impl<G: Subgroup> Job for Twice<'_, G> {
    type Output = Projective<G>;

    fn run<F: Field>(self, f: &F) -> Projective<G> {
        let group = Working::new(f, constants::<G>());
        group.store(&mut group.curve.double_finite(&group.load(self.0)))
    }
}

pub struct Equal<'a, G: Subgroup>(pub &'a Projective<G>, pub &'a Projective<G>);

impl<G: Subgroup> Job for Equal<'_, G> {
    type Output = Mask;

    fn run<F: Field>(self, f: &F) -> Mask {
        let group = Working::new(f, constants::<G>());
        group.same_point(&group.load(self.0), &group.load(self.1))
    }
}

pub struct Multiply<'a, G: Subgroup>(pub &'a Projective<G>, pub &'a ScalarField<G>);

impl<G: Subgroup> Job for Multiply<'_, G> {
    type Output = Projective<G>;

    fn run<F: Field>(self, f: &F) -> Projective<G> {
        let group = Working::new(f, constants::<G>());
        group.store(&mut group.curve.mul(&group.load(self.0), self.1.words(), Some(&group.endomorphism())))
    }
}

pub struct SumOfMultiples<'a, G: Subgroup> {
    pub points: &'a [Affine<G>],
    pub scalars: &'a [ScalarField<G>],
}

impl<G: Subgroup> Job for SumOfMultiples<'_, G> {
    type Output = Projective<G>;

    fn run<F: Field>(self, f: &F) -> Projective<G> {
        let group = Working::new(f, constants::<G>());
        // For a few terms, a multiplication with the endomorphism for each takes fewer products than buckets do.
        let is_few = self.points.len() <= 16 * G::DEGREE;
        let curve = &group.curve;
        let terms = self.points.iter().zip(self.scalars).filter(|(point, _)| !point.identity_mask().reveal());
        let terms = terms.map(|(point, scalar)| (group.load_affine(point), scalar.words()));
        group.store(&mut if is_few {
            let map = group.endomorphism();
            terms.fold(curve.identity(), |sum, (point, scalar)| {
                curve.add(&sum, &curve.mul_vartime(&[point, f.one()], scalar, Some(&map)))
            })
        } else if const { size_of::<G::Words>() <= 48 } {
            curve.sum_of_multiples_vartime::<256>(terms)
        } else {
            curve.sum_of_multiples_vartime::<128>(terms)
        })
    }
}

/// Montgomery's trick, on the points of each batch.
pub struct Normalize<'a, G: Subgroup> {
    pub points: &'a [Projective<G>],
    pub out: &'a mut [Affine<G>],
}

impl<G: Subgroup> Job for Normalize<'_, G> {
    type Output = ();

    fn run<F: Field>(self, f: &F) {
        const BATCH: usize = 16;
        // For each point, the product of the Z before it and its own Z. The identity counts as 1.
        let mut steps = [f.zero(); BATCH];
        for (points, out) in self.points.chunks(BATCH).zip(self.out.chunks_mut(BATCH)) {
            let mut product = f.one();
            for (point, step) in points.iter().zip(&mut steps) {
                let mut z = f.load(point.z.as_ref(), point.z.as_ref());
                f.assign_one(&mut z, &f.one(), [point.identity_mask(); 2]);
                *step = f.blend(&product, &z);
                product = f.mul(&product, &z);
            }
            let mut inverse = f.invert_first(&product);
            for ((point, step), out) in points.iter().zip(&steps).zip(out).rev() {
                let own_rest = f.mul(&inverse, step);
                inverse = f.seconds(&own_rest, &own_rest);
                let mut x_y = f.mul(&f.load(point.x.as_ref(), point.y.as_ref()), &f.firsts(&own_rest, &own_rest));
                f.assign_one(&mut x_y, &f.zero(), [point.identity_mask(); 2]);
                f.store(&x_y, out.x.as_mut(), out.y.as_mut());
            }
        }
        f.wipe(&mut steps);
    }
}

/// Checks a finite point, after finding one of its two y if only x is known.
pub struct Complete<'a, G: Subgroup> {
    pub point: &'a mut Affine<G>,
    pub has_y: bool,
    pub check_subgroup: bool,
}

impl<G: Subgroup> Job for Complete<'_, G> {
    type Output = Result<(), Error>;

    fn run<F: Field>(self, f: &F) -> Result<(), Error> {
        let group = Working::new(f, constants::<G>());
        let mut x_y = group.load_affine(self.point);
        let right_side = f.swap(&group.right_side(&x_y));
        if !self.has_y {
            x_y = f.blend(&x_y, &group.sqrt(&right_side));
            f.store(&x_y, self.point.x.as_mut(), self.point.y.as_mut());
        }
        if !f.is_zero(&f.sub(&f.square(&x_y), &right_side))[1].reveal() {
            return Err(Error::NotOnCurve);
        }
        if self.check_subgroup && !group.is_in_subgroup(&[x_y, f.one()]).reveal() {
            return Err(Error::NotInSubgroup);
        }
        Ok(())
    }
}

/// From one or two elements of the coordinates' field into the subgroup.
pub struct MapToGroup<'a, G: Subgroup>(pub &'a [G::Words]);

impl<G: Subgroup> Job for MapToGroup<'_, G> {
    type Output = Projective<G>;

    fn run<F: Field>(self, f: &F) -> Projective<G> {
        let group = Working::new(f, constants::<G>());
        let elements = f.load(self.0[0].as_ref(), self.0[self.0.len() - 1].as_ref());
        let [mut sum, second] = group.map_to_curve(G::Curve::MAPS[G::DEGREE - 1], &elements);
        if self.0.len() == 2 {
            sum = group.curve.add(&sum, &second);
        }
        group.store(&mut group.clear_cofactor(&sum))
    }
}
