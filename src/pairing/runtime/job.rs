//! The operations of a run-time curve in the working form.

use super::{Curve, Element};
use crate::backend::field::{Field, Job};
use crate::curve::weierstrass::arithmetic::Weierstrass;
use crate::field::Representation;
use crate::field::tower::OverFp2;

/// (X : Y : Z). The identity is (0 : 1 : 0).
pub(super) type Coordinates = [Element; 3];

/// Each gives three elements, of which those not named are zero.
pub(super) enum Request<'a> {
    /// 4a³ + 27b²
    Discriminant,
    /// y² - x³ - ax - b, for Z = 1.
    Residual(&'a Coordinates),
    /// x and y; both zero for the identity.
    Affine(&'a Coordinates),
    Sum(&'a Coordinates, &'a Coordinates),
    Negative(&'a Coordinates),
    /// For a point of the subgroup and a scalar below its order.
    Multiple(&'a Coordinates, &'a [u64]),
    /// For any point and scalar. On a curve of even order a point outside the subgroup may give (0, 0, 0).
    MultipleVartime(&'a Coordinates, &'a [u64]),
}

struct Evaluation<'a>(&'a Curve, Request<'a>);

impl Curve {
    #[inline]
    pub(super) fn evaluate(&self, request: Request) -> Coordinates {
        self.base.run(OverFp2(Evaluation(self, request)))
    }
}

impl Job for Evaluation<'_> {
    type Output = Coordinates;

    #[inline(never)]
    fn run<F: Field>(self, f: &F) -> Coordinates {
        let Self(parameters, request) = self;
        let words = f.words();
        let (a, b) = (&parameters.a[..words], &parameters.b[..words]);
        let curve = Weierstrass::new(f, a, b, parameters.scalars.modulus());
        let load = |[x, y, z]: &Coordinates| curve.load(&x[..words], &y[..words], &z[..words]);
        let mut result = match request {
            Request::Discriminant => [discriminant(f, &f.load(a, b)), f.zero()],
            Request::Residual(point) => [residual(f, &f.load(a, b), &load(point)[0]), f.zero()],
            Request::Affine(point) => {
                let [x_y, z_z] = load(point);
                [f.mul(&x_y, &f.invert_first(&z_z)), f.zero()]
            }
            Request::Sum(p, q) => curve.add(&load(p), &load(q)),
            Request::Negative(point) => {
                let [x_y, z_z] = load(point);
                [f.scale(&x_y, [1, -1]), z_z]
            }
            Request::Multiple(point, scalar) => curve.mul(&load(point), scalar, None),
            Request::MultipleVartime(point, scalar) => curve.mul_vartime(&load(point), scalar, None),
        };
        let mut out = Coordinates::default();
        let [x, y, z] = out.each_mut().map(|element| &mut element[..words]);
        curve.store(&result, x, y, z);
        f.wipe(&mut result);
        out
    }
}

#[inline(never)]
fn discriminant<F: Field>(f: &F, a_b: &F::Pair) -> F::Pair {
    let aaa_bb = f.mul(&f.square(a_b), &f.blend(a_b, &f.one()));
    f.combine([(&aaa_bb, [4, 0]), (&f.swap(&aaa_bb), [27, 0])])
}

#[inline(never)]
fn residual<F: Field>(f: &F, a_b: &F::Pair, x_y: &F::Pair) -> F::Pair {
    let xx_yy = f.square(x_y);
    let with_x = f.mul(&f.add(&xx_yy, a_b), x_y);
    f.combine([(&f.swap(&f.sub(&xx_yy, a_b)), [1, 0]), (&with_x, [-1, 0])])
}
