//! Points of a run-time curve.

use super::{Bytes, Curve};
use crate::curve::weierstrass::arithmetic::study::{Chain, Steps};
use crate::curve::weierstrass::group_law::GroupLaw;
use crate::curve::weierstrass::jobs::{TwoVariable, Variable};
use crate::curve::weierstrass::{decoding, error::Error};
use crate::field::{Arithmetic, Representation, RuntimeElement};
use core::fmt;
use core::ops::Neg;
use zeroize::{Zeroize, Zeroizing};

/// A point of a [`Curve`]. Its group law is right for every input.
#[derive(Clone, Copy)]
pub struct Point<'c> {
    pub(super) curve: &'c Curve,
    /// (X : Y : Z)
    pub(super) coordinates: [RuntimeElement; 3],
}

impl Curve {
    /// The base point.
    #[inline]
    pub fn generator(&self) -> Point<'_> {
        Point::from_affine(self, self.generator)
    }

    /// The point at infinity.
    #[inline]
    pub fn identity(&self) -> Point<'_> {
        Point { curve: self, coordinates: [self.field().zero(), self.field().one(), self.field().zero()] }
    }
}

impl<'c> Point<'c> {
    #[inline]
    pub(super) fn from_affine(curve: &'c Curve, [x, y]: [RuntimeElement; 2]) -> Self {
        Self { curve, coordinates: [x, y, curve.field().one()] }
    }

    /// Decodes and validates a SEC1 point: compressed, uncompressed, or the identity's single zero.
    #[inline]
    pub fn from_sec1(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        Ok(decoding::sec1_point(curve, bytes)?.map_or(curve.identity(), |point| Self::from_affine(curve, point)))
    }

    /// The SEC1 encoding. Its length shows whether the point is the identity, and so may the time taken.
    #[inline]
    pub fn to_sec1(&self, compress: bool) -> Bytes {
        let (f, [x, y]) = (self.curve.field(), self.curve.affine(&self.coordinates));
        match (self.is_identity(), compress) {
            (true, _) => Bytes::new(&[0], f, &[]),
            (false, true) => Bytes::new(&[2 | f.is_odd(&y).unwrap_u8()], f, &[x]),
            (false, false) => Bytes::new(&[4], f, &[x, y]),
        }
    }

    /// Whether this is the point at infinity.
    #[inline]
    pub fn is_identity(&self) -> bool {
        self.curve.field().is_zero(&self.coordinates[2]).into()
    }

    /// `self + other`, unless they belong to different curves.
    #[inline]
    pub fn add(&self, other: &Point) -> Result<Self, Error> {
        self.curve.check_same(other.curve)?;
        Ok(Self { coordinates: self.curve.add_points(&self.coordinates, &other.coordinates), ..*self })
    }

    /// For a point that has just been read.
    #[inline]
    pub(crate) fn chain(mut self, steps: Steps) -> Self {
        let (f, [a, b], [x, y, z]) = (self.curve.field(), self.curve.coefficients(), &mut self.coordinates);
        let point = [f.words_mut(x), f.words_mut(y), f.words_mut(z)];
        f.run(Chain { curve: [f.words(&a), f.words(&b), self.curve.order()], steps, point });
        self
    }

    /// `scalar * self`, in constant time for scalars of one length. The scalar is big-endian, and may be n or more.
    #[must_use]
    #[inline]
    pub fn mul(&self, scalar: &[u8]) -> Self {
        self.multiply::<true>(&Zeroizing::new(self.curve.scalars.reduce_be_bytes(scalar)))
    }

    /// `scalar * self`, for public operands.
    #[must_use]
    #[inline]
    pub fn mul_vartime(&self, scalar: &[u8]) -> Self {
        self.multiply::<false>(&self.curve.scalars.reduce_be_bytes(scalar))
    }

    /// `a * G + b * self`, for public operands.
    #[must_use]
    #[inline]
    pub fn mul_add_generator_vartime(&self, a: &[u8], b: &[u8]) -> Self {
        self.sum_with_generator_vartime([a, b].map(|scalar| self.curve.scalars.reduce_be_bytes(scalar)))
    }

    pub(super) fn multiply<const CONSTANT_TIME: bool>(&self, scalar: &RuntimeElement) -> Self {
        let (point, scalar) = (self.curve.words(&self.coordinates), self.curve.scalars.words(scalar));
        Self { coordinates: self.curve.evaluate(Variable::<CONSTANT_TIME> { point, scalar, map: None }), ..*self }
    }

    #[inline]
    pub(super) fn sum_with_generator_vartime(&self, [a, b]: [RuntimeElement; 2]) -> Self {
        let (curve, generator) = (self.curve, self.curve.generator());
        let terms = [(&generator, &a), (self, &b)];
        let terms = terms.map(|(point, scalar)| (curve.words(&point.coordinates), curve.scalars.words(scalar)));
        Self { curve, coordinates: curve.evaluate(TwoVariable(terms)) }
    }

    /// The affine x; zero for the identity.
    #[inline]
    pub(super) fn x(&self) -> RuntimeElement {
        Zeroizing::new(self.curve.affine(&self.coordinates))[0]
    }
}

impl Neg for Point<'_> {
    type Output = Self;

    #[inline]
    fn neg(mut self) -> Self {
        self.coordinates[1] = self.curve.field().neg(&self.coordinates[1]);
        self
    }
}

impl PartialEq for Point<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.curve.check_same(other.curve).is_ok() && self.curve.equal(&self.coordinates, &other.coordinates).into()
    }
}

impl Eq for Point<'_> {}

impl Zeroize for Point<'_> {
    /// Leaves the identity.
    #[inline]
    fn zeroize(&mut self) {
        self.coordinates.zeroize();
        *self = self.curve.identity();
    }
}

impl fmt::Debug for Point<'_> {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Point").field(&self.to_sec1(false)).finish()
    }
}
