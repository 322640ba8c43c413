//! Chains of single additions and doublings in each system of coordinates: tables 4 and 5 of Cuiman Márquez et al.

use super::{Projective, Weierstrass};
use crate::backend::field::{Field, Job};

/// A system of coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// With an inversion in each step.
    Affine,
    /// Standard projective coordinates.
    Standard,
    /// Modified Jacobian coordinates, with mixed additions.
    Jacobian,
}

/// What a chain does to P.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    /// The coordinates.
    pub system: System,
    /// Whether it gives `(count + 2) P`, by additions to 2P, and not `2^count P`.
    pub adds: bool,
    /// The number of steps.
    pub count: u32,
}

/// Replaces a point that has Z = 1 and a large order.
pub(crate) struct Chain<'a> {
    /// a, b and the order.
    pub curve: [&'a [u64]; 3],
    pub steps: Steps,
    pub point: [&'a mut [u64]; 3],
}

impl Job for Chain<'_> {
    type Output = ();

    fn run<F: Field>(self, f: &F) {
        let Self { curve: [a, b, order], steps, point: [x, y, z] } = self;
        let curve = Weierstrass::new(f, a, b, order);
        curve.store(&curve.chain(&f.load(x, y), steps), x, y, z);
    }
}

impl<F: Field> Weierstrass<'_, F> {
    fn chain(&self, x_y: &F::Pair, Steps { system, adds, count }: Steps) -> Projective<F> {
        let (f, steps) = (self.field, (0..count + u32::from(adds)).map(|step| adds && step > 0));
        let start = [*x_y, f.one()];
        match system {
            System::Affine => [steps.fold(*x_y, |sum, adds| self.affine_step(&sum, adds.then_some(x_y))), f.one()],
            System::Standard => {
                steps.fold(start, |sum, adds| if adds { self.add(&sum, &start) } else { self.double_finite(&sum) })
            }
            System::Jacobian => {
                let addend = f.scale(x_y, [1, 2]);
                let mut sum = [addend, self.affine_w_z(&f.one())];
                steps.for_each(|adds| {
                    if adds { self.add_to_jacobian(&mut sum, &addend) } else { self.double_jacobian(&mut sum) }
                });
                self.unscale(&sum, &f.one())
            }
        }
    }

    /// The sum by the chord through `other`, or without one by the tangent.
    fn affine_step(&self, x_y: &F::Pair, other: Option<&F::Pair>) -> F::Pair {
        let f = self.field;
        let tangent = || f.combine([(&f.cross(x_y, &f.square(x_y)), [2, 3]), (&self.a, [0, (!self.a_is_zero).into()])]);
        let run_rise = other.map_or_else(tangent, |other| f.sub(other, x_y));
        let slope = f.mul(&f.invert_first(&run_rise), &f.seconds(&run_rise, &run_rise));
        let x3 = f.sub(&f.square(&slope), &f.add(x_y, other.unwrap_or(x_y)));
        f.blend(&x3, &f.sub(&f.mul(&slope, &f.swap(&f.sub(x_y, &x3))), x_y))
    }
}
