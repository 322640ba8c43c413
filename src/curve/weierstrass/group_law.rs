//! The group law on canonical coordinates, written once for declared and run-time curves. Each operation chooses the
//! backend once, and converts to its working form and back.

use super::jobs::{OnCurve, Sum, Words};
use crate::backend::field::Job;
use crate::field::{Arithmetic, Representation};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

pub(super) type Element<G> = <<G as GroupLaw>::Field as Arithmetic>::Element;

/// A curve y^2 = x^3 + ax + b of prime order, as a value. Points are (X : Y : Z), and the identity is (0 : 1 : 0).
pub(super) trait GroupLaw {
    type Field: Arithmetic;

    fn field(&self) -> &Self::Field;

    fn coefficients(&self) -> [Element<Self>; 2];

    fn order(&self) -> &[u64];

    fn words<'a>(&self, [x, y, z]: &'a [Element<Self>; 3]) -> Words<'a> {
        let f = self.field();
        [f.words(x), f.words(y), f.words(z)]
    }

    fn evaluate<O>(&self, operation: O) -> [Element<Self>; 3]
    where
        for<'a> OnCurve<'a, O>: Job,
    {
        let f = self.field();
        let [a, b] = self.coefficients();
        let mut point = [f.zero(); 3];
        let [x, y, z] = &mut point;
        let out = [f.words_mut(x), f.words_mut(y), f.words_mut(z)];
        f.run(OnCurve { curve: [f.words(&a), f.words(&b), self.order()], operation, out });
        point
    }

    fn add_points(&self, p: &[Element<Self>; 3], q: &[Element<Self>; 3]) -> [Element<Self>; 3] {
        self.evaluate(Sum(self.words(p), self.words(q)))
    }

    /// The affine coordinates; (0, 0) for the identity.
    fn affine(&self, [x, y, z]: &[Element<Self>; 3]) -> [Element<Self>; 2] {
        let f = self.field();
        let inverse = or_zero(&f.invert(z), &mut Choice::from(1));
        // A dual product would save little time here, and add its kernels to every program.
        [f.mul(x, &inverse), f.mul(y, &inverse)]
    }

    fn equal(&self, [x1, y1, z1]: &[Element<Self>; 3], [x2, y2, z2]: &[Element<Self>; 3]) -> Choice {
        let f = self.field();
        f.mul_dual([x1, y1], [z2; 2]).ct_eq(&f.mul_dual([x2, y2], [z1; 2]))
    }

    /// x^3 + ax + b
    #[inline(never)]
    fn y_squared(&self, x: &Element<Self>) -> Element<Self> {
        let (f, [a, b]) = (self.field(), self.coefficients());
        f.add(&f.mul(&f.add(&f.square(x), &a), x), &b)
    }

    /// Decodes big-endian coordinates of the field's length, which must be reduced and on the curve.
    fn decode_affine(&self, x: &[u8], y: &[u8]) -> CtOption<[Element<Self>; 2]> {
        let (f, mut valid) = (self.field(), Choice::from(1));
        let point = [or_zero(&f.from_be_bytes(x), &mut valid), or_zero(&f.from_be_bytes(y), &mut valid)];
        self.on_curve(point, valid)
    }

    /// The point with this big-endian x, of the field's length, and this parity of y.
    fn decompress(&self, x: &[u8], y_is_odd: Choice) -> CtOption<[Element<Self>; 2]> {
        let (f, mut valid) = (self.field(), Choice::from(1));
        let x = or_zero(&f.from_be_bytes(x), &mut valid);
        let mut y = f.sqrt(&self.y_squared(&x)).unwrap_or(f.zero());
        y.conditional_assign(&f.neg(&y), f.is_odd(&y) ^ y_is_odd);
        self.on_curve([x, y], valid)
    }

    #[inline(never)]
    fn on_curve(&self, point: [Element<Self>; 2], valid: Choice) -> CtOption<[Element<Self>; 2]> {
        CtOption::new(point, valid & self.field().square(&point[1]).ct_eq(&self.y_squared(&point[0])))
    }
}

/// The value; or, if there is none, zero, and `valid` is cleared.
#[inline(never)]
fn or_zero<E: ConditionallySelectable + Default>(value: &CtOption<E>, valid: &mut Choice) -> E {
    *valid &= value.is_some();
    value.unwrap_or(E::default())
}
