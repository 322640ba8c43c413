//! The whole operations on points. Each is a type of its own, so that a program links only those that it uses.

use super::arithmetic::{Comb, Endomorphism, Projective, Splitter, Weierstrass};
use crate::backend::field::{Field, Formulas, Job};

/// The plain words of (X : Y : Z).
pub(super) type Words<'a> = [&'a [u64]; 3];

/// An operation that ends in a point, with its curve and the place for that point.
pub(super) struct OnCurve<'a, O> {
    /// a, b and the order.
    pub curve: [&'a [u64]; 3],
    pub operation: O,
    pub out: [&'a mut [u64]; 3],
}

impl<O> OnCurve<'_, O> {
    #[inline(always)]
    fn compute<F: Field>(self, field: &F, compute: impl FnOnce(O, &Weierstrass<F>) -> Projective<F>) {
        let Self { curve: [a, b, order], operation, out: [x, y, z] } = self;
        let curve = Weierstrass::new(field, a, b, order);
        let mut point = compute(operation, &curve);
        curve.store(&point, x, y, z);
        field.wipe(&mut point);
    }
}

/// The sum of two points.
pub(super) struct Sum<'a>(pub Words<'a>, pub Words<'a>);

impl Job for OnCurve<'_, Sum<'_>> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::Curve;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) {
        self.compute(field, |Sum([x1, y1, z1], [x2, y2, z2]), curve| {
            curve.add(&curve.load(x1, y1, z1), &curve.load(x2, y2, z2))
        });
    }
}

/// Twice a finite point.
pub(super) struct Twice<'a>(pub Words<'a>);

impl Job for OnCurve<'_, Twice<'_>> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::None;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) {
        self.compute(field, |Twice([x, y, z]), curve| curve.double_finite(&curve.load(x, y, z)));
    }
}

/// The endomorphism from (x, y) to (βx, y) of a curve with a = 0.
#[derive(Clone, Copy, Debug)]
pub struct CubeRootMap {
    pub(super) beta: &'static [u64],
    pub(super) splitter: Splitter,
}

fn endomorphism<F: Field>(f: &F, map: Option<CubeRootMap>) -> Option<Endomorphism<F>> {
    map.map(|CubeRootMap { beta, splitter }| Endomorphism { splitter, factors: f.blend(&f.load(beta, beta), &f.one()) })
}

/// `scalar * point`
pub(super) struct Variable<'a, const CONSTANT_TIME: bool> {
    pub point: Words<'a>,
    pub scalar: &'a [u64],
    pub map: Option<CubeRootMap>,
}

impl<const CONSTANT_TIME: bool> Job for OnCurve<'_, Variable<'_, CONSTANT_TIME>> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::Curve;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) {
        self.compute(field, |Variable { point: [x, y, z], scalar, map }, curve| {
            let (point, map) = (curve.load(x, y, z), endomorphism(field, map));
            if const { CONSTANT_TIME } {
                curve.mul(&point, scalar, map.as_ref())
            } else {
                curve.mul_vartime(&point, scalar, map.as_ref())
            }
        });
    }
}

/// `scalar * point`, in variable time, on a curve whose order may be even. It is right, or gives (0, 0, 0).
pub(super) struct Unvalidated<'a> {
    pub point: Words<'a>,
    pub scalar: &'a [u64],
}

impl Job for OnCurve<'_, Unvalidated<'_>> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::Curve;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) {
        self.compute(field, |Unvalidated { point: [x, y, z], scalar }, curve| {
            curve.mul_completely_vartime(&curve.load(x, y, z), scalar)
        });
    }
}

/// `scalar * G`, in constant time.
pub(super) struct Fixed<'a> {
    pub comb: &'a Comb,
    pub scalar: &'a [u64],
}

impl Job for OnCurve<'_, Fixed<'_>> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::Curve;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) {
        self.compute(field, |operation, curve| curve.mul_fixed(operation.comb, operation.scalar));
    }
}

/// `scalars[0] * G + scalars[1] * point`, in variable time. The point is not the identity.
pub(super) struct FixedAndVariable<'a> {
    pub odd_multiples: &'a [u64],
    pub point: Words<'a>,
    pub scalars: [&'a [u64]; 2],
    pub map: Option<CubeRootMap>,
}

impl Job for OnCurve<'_, FixedAndVariable<'_>> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::DoubleAndAdd;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) {
        self.compute(field, |FixedAndVariable { odd_multiples, point: [x, y, z], scalars: [a, b], map }, curve| {
            let map = endomorphism(field, map);
            curve.mul_fixed_and_variable_vartime((odd_multiples, a), (&curve.load(x, y, z), b), map.as_ref())
        });
    }
}

/// The sum of two multiples, in variable time.
pub(super) struct TwoVariable<'a>(pub [(Words<'a>, &'a [u64]); 2]);

impl Job for OnCurve<'_, TwoVariable<'_>> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::Curve;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) {
        self.compute(field, |operation, curve| {
            let [(p, a), (q, b)] = operation.0.map(|([x, y, z], scalar)| (curve.load(x, y, z), scalar));
            curve.mul_two_vartime([(&p, a), (&q, b)])
        });
    }
}

/// The terms that [`Many`] holds on the stack at a time.
pub(super) const CHUNK: usize = 128;

/// The sum of `scalar * (x, y)` over items `[x, y, scalar]`, in variable time.
pub(super) struct Many<'a, 'b>(pub &'b mut dyn Iterator<Item = [&'a [u64]; 3]>);

impl Job for OnCurve<'_, Many<'_, '_>> {
    type Output = ();

    const FORMULAS: Formulas = Formulas::Curve;

    #[inline(never)]
    fn run<F: Field>(self, field: &F) {
        self.compute(field, |operation, curve| {
            curve.sum_of_multiples_vartime::<CHUNK>(operation.0.map(|[x, y, scalar]| (field.load(x, y), scalar)))
        });
    }
}
