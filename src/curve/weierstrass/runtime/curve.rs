//! A curve's parameters, and their validation.

use crate::curve::weierstrass::checks::is_near;
use crate::curve::weierstrass::decoding::padded_element;
use crate::curve::weierstrass::error::Error;
use crate::curve::weierstrass::group_law::GroupLaw;
use crate::curve::weierstrass::jobs::Unvalidated;
use crate::field::{Arithmetic, Representation, RuntimeElement, RuntimeField};

const FEWEST_BITS: u32 = 128;

/// The curve y^2 = x^3 + ax + b modulo p, with the generator (x, y) and n points, in big-endian integers.
#[derive(Clone, Copy, Debug)]
pub struct Parameters<'a> {
    /// A prime of 128 to 640 bits.
    pub p: &'a [u8],
    /// The coefficient of x, below p.
    pub a: &'a [u8],
    /// The constant term, below p.
    pub b: &'a [u8],
    /// The generator's x.
    pub x: &'a [u8],
    /// The generator's y.
    pub y: &'a [u8],
    /// The number of points: a prime.
    pub n: &'a [u8],
}

/// A validated curve of prime order.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Curve {
    base: RuntimeField,
    pub(super) scalars: RuntimeField,
    coefficients: [RuntimeElement; 2],
    pub(super) generator: [RuntimeElement; 2],
}

impl Curve {
    /// Checks that p and n are prime, that the curve is not singular and has n points, that n is not p, and that the
    /// generator is on the curve.
    ///
    /// It does not judge strength: a curve may still be too short, or have a small embedding degree as
    /// pairing-friendly curves do. Take parameters only from a source that you trust.
    #[inline]
    pub fn new(parameters: &Parameters) -> Result<Self, Error> {
        let base = RuntimeField::new(parameters.p).map_err(Error::Modulus)?;
        if base.bits() < FEWEST_BITS {
            return Err(Error::CurveTooSmall);
        }
        let element = |bytes| padded_element(&base, bytes).into_option().ok_or(Error::NotReduced);
        let coefficients = [element(parameters.a)?, element(parameters.b)?];
        let generator = [element(parameters.x)?, element(parameters.y)?];
        let scalars = RuntimeField::new(parameters.n).map_err(|_| Error::WrongOrder)?;
        let curve = Self { base, scalars, coefficients, generator };

        let (f, [a, b], [x, y]) = (&curve.base, coefficients, generator);
        let (a_cubed, b_squared) = (f.mul(&f.square(&a), &a), f.square(&b));
        if f.add(&f.mul(&f.from_u64(4), &a_cubed), &f.mul(&f.from_u64(27), &b_squared)) == f.zero() {
            return Err(Error::SingularCurve);
        }
        if f.square(&y) != curve.y_squared(&x) {
            return Err(Error::NotOnCurve);
        }
        if !is_near(f.modulus(), curve.order()) || !curve.order_annihilates_generator() {
            return Err(Error::WrongOrder);
        }
        if f.modulus() == curve.order() {
            return Err(Error::AnomalousCurve);
        }
        Ok(curve)
    }

    /// The (0, 0, 0) of a failed addition is not taken for the identity.
    #[inline]
    fn order_annihilates_generator(&self) -> bool {
        let generator = [self.generator[0], self.generator[1], self.base.one()];
        let [_, y, z] = self.evaluate(Unvalidated { point: self.words(&generator), scalar: self.order() });
        z == self.base.zero() && y != self.base.zero()
    }

    /// The integers modulo p.
    #[inline]
    pub fn base_field(&self) -> &RuntimeField {
        &self.base
    }

    /// The integers modulo n.
    #[inline]
    pub fn scalar_field(&self) -> &RuntimeField {
        &self.scalars
    }

    /// Two curves built from the same parameters are the same.
    #[inline]
    pub(super) fn check_same(&self, other: &Self) -> Result<(), Error> {
        if core::ptr::eq(self, other) || self == other { Ok(()) } else { Err(Error::DifferentCurves) }
    }
}

impl GroupLaw for Curve {
    type Field = RuntimeField;

    #[inline]
    fn field(&self) -> &RuntimeField {
        &self.base
    }

    #[inline]
    fn coefficients(&self) -> [RuntimeElement; 2] {
        self.coefficients
    }

    #[inline]
    fn order(&self) -> &[u64] {
        self.scalars.modulus()
    }
}
