//! The points of a run-time curve.

use super::job::{Coordinates, Request};
use super::{Curve, read_element, read_integer};
use crate::curve::weierstrass::arithmetic::study::{Chain, Steps};
use crate::field::bytes::write_be;
use crate::field::tower::OverFp2;
use crate::field::{Arithmetic, Representation};
use crate::pairing::Error;
use crate::words;
use crate::words::MAX_WORDS;
use core::fmt;
use core::ops::Neg;
use zeroize::{Zeroize, Zeroizing};

/// A point of the subgroup of a [`Curve`]. Everything but decoding runs in constant time.
#[derive(Clone, Copy)]
pub struct Point<'c> {
    curve: &'c Curve,
    coordinates: Coordinates,
}

impl<'c> Point<'c> {
    /// The point at infinity.
    pub fn identity(curve: &'c Curve) -> Self {
        let mut coordinates = Coordinates::default();
        coordinates[1][0] = 1;
        Self { curve, coordinates }
    }

    /// Reads x and then y, the imaginary part of each first. All zeros are the identity.
    ///
    /// # Errors
    ///
    /// If the length is wrong, a part is not below p, or the point is off the curve or outside the subgroup.
    #[inline]
    pub fn from_uncompressed(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        Self::on_curve(curve, bytes)?.in_subgroup()
    }

    /// Reads any point of the curve, and brings it into the subgroup with a big-endian cofactor of at most 640 bits.
    ///
    /// # Errors
    ///
    /// As [`from_uncompressed`](Self::from_uncompressed), but it is the multiple that must be in the subgroup.
    #[inline]
    pub fn from_uncompressed_times(curve: &'c Curve, bytes: &[u8], cofactor: &[u8]) -> Result<Self, Error> {
        let mut words = [0; MAX_WORDS];
        read_integer(&mut words, cofactor)?;
        let point = Self::on_curve(curve, bytes)?;
        point.then(Request::MultipleVartime(&point.coordinates, &words)).in_subgroup()
    }

    #[inline]
    fn on_curve(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length(curve.point_len(), bytes.len())?;
        if bytes.iter().all(|&byte| byte == 0) {
            return Ok(Self::identity(curve));
        }
        let mut coordinates = Coordinates::default();
        for (element, bytes) in coordinates.iter_mut().zip(bytes.chunks(bytes.len() / 2)) {
            let (imaginary, real) = bytes.split_at(bytes.len() / 2);
            *element = read_element(&curve.base, [real, imaginary])?;
        }
        coordinates[2][0] = 1;
        let [residual, ..] = curve.evaluate(Request::Residual(&coordinates));
        if words::is_zero(&residual).reveal() { Ok(Self { curve, coordinates }) } else { Err(Error::NotOnCurve) }
    }

    #[inline]
    fn in_subgroup(self) -> Result<Self, Error> {
        let multiple = self.then(Request::MultipleVartime(&self.coordinates, self.curve.scalars.modulus()));
        let is_point = !words::is_zero(&multiple.coordinates[1]).reveal();
        if is_point && multiple.is_identity() { Ok(self) } else { Err(Error::NotInSubgroup) }
    }

    /// Writes what [`from_uncompressed`](Self::from_uncompressed) reads.
    ///
    /// # Errors
    ///
    /// Unless `out` has exactly [`Curve::point_len`] bytes.
    #[inline]
    pub fn write_uncompressed(&self, out: &mut [u8]) -> Result<(), Error> {
        Error::check_length(self.curve.point_len(), out.len())?;
        let (affine, words) = (self.affine(), self.curve.base.modulus().len());
        let parts = affine.iter().flat_map(|element| element[..2 * words].rchunks(words));
        for (out, part) in out.chunks_mut(self.curve.base.byte_len()).zip(parts) {
            write_be(out, part);
        }
        Ok(())
    }

    /// Whether this is the point at infinity.
    pub fn is_identity(&self) -> bool {
        words::is_zero(&self.coordinates[2]).reveal()
    }

    /// `self + other`
    ///
    /// # Errors
    ///
    /// If the points belong to curves with different parameters.
    #[inline]
    pub fn add(&self, other: &Point) -> Result<Self, Error> {
        if self.curve != other.curve {
            return Err(Error::DifferentCurves);
        }
        Ok(self.then(Request::Sum(&self.coordinates, &other.coordinates)))
    }

    /// `scalar * self`. The scalar is big-endian and may be n or more; only its length is public.
    #[inline]
    #[must_use]
    pub fn mul(&self, scalar: &[u8]) -> Self {
        let scalar = Zeroizing::new(self.curve.scalars.reduce_be_bytes(scalar));
        self.then(Request::Multiple(&self.coordinates, self.curve.scalars.words(&scalar)))
    }

    /// For a point that has just been read.
    #[inline]
    pub(crate) fn chain(mut self, steps: Steps) -> Self {
        let (curve, words) = (self.curve, 2 * self.curve.base.modulus().len());
        let point = self.coordinates.each_mut().map(|element| &mut element[..words]);
        curve.base.run(OverFp2(Chain {
            curve: [&curve.a[..words], &curve.b[..words], curve.scalars.modulus()],
            steps,
            point,
        }));
        self
    }

    #[inline]
    fn affine(&self) -> Zeroizing<Coordinates> {
        Zeroizing::new(self.curve.evaluate(Request::Affine(&self.coordinates)))
    }

    #[inline]
    fn then(&self, request: Request) -> Self {
        Self { curve: self.curve, coordinates: self.curve.evaluate(request) }
    }
}

impl Neg for Point<'_> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.then(Request::Negative(&self.coordinates))
    }
}

impl PartialEq for Point<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.add(&-*other).is_ok_and(|difference| difference.is_identity())
    }
}

impl Eq for Point<'_> {}

/// Leaves the identity.
impl Zeroize for Point<'_> {
    fn zeroize(&mut self) {
        self.coordinates.zeroize();
        *self = Self::identity(self.curve);
    }
}

/// Prints the encoding.
impl fmt::Debug for Point<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = &mut [0; 4 * 8 * MAX_WORDS][..self.curve.point_len()];
        self.write_uncompressed(bytes).map_err(|_| fmt::Error)?;
        bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
