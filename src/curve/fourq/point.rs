//! The two public point types, and the `group` traits.

use super::coordinates::Coordinates;
use super::encoding::{Decoded, compress, to_uncompressed};
use super::generated::constants::GENERATOR;
use super::multiply::{any_point, double_base_vartime, fixed_base, variable_base};
use super::subgroup::is_in_subgroup;
use super::{Error, Scalar, working};
use crate::backend::select;
use crate::field::Bytes;
use crate::field::operator_macros::{assigning, by_reference, folding, negation};
use core::fmt;
use ff::Field;
use group::cofactor::CofactorGroup;
use group::prime::PrimeGroup;
use group::{Group, GroupEncoding, UncompressedEncoding};
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};

/// Any point of FourQ. The curve has 392 times as many as [`SubgroupPoint`].
///
/// Multiplication takes the [`Scalar`] as an integer below the subgroup's order. It cannot use the endomorphisms, so it
/// takes more than twice as long as in the subgroup.
#[derive(Clone, Copy, Default)]
pub struct Point(pub(crate) Coordinates);

/// A point of FourQ's subgroup of prime order.
///
/// The `_unchecked` decoders of the `group` traits check the encoding and the curve's equation, but not the order. If
/// such a point lies outside the subgroup, its multiples are wrong and may reveal a part of the scalar.
#[derive(Clone, Copy, Default)]
pub struct SubgroupPoint(pub(crate) Coordinates);

impl Point {
    /// Decodes a compressed point of 32 bytes or an uncompressed one of 64.
    ///
    /// # Errors
    ///
    /// [`Error::Length`], [`Error::NonCanonical`] or [`Error::NotOnCurve`].
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        Decoded::either(bytes)?.into_result().map(Self)
    }

    fn checked(decoded: &Decoded) -> CtOption<Self> {
        CtOption::new(Self(decoded.point), decoded.is_valid().into())
    }

    fn multiple(&self, k: &Scalar) -> Self {
        Self(any_point(select::fourq(), &self.0, k.as_words()))
    }

    fn sample<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        // Half of all strings decode. The attempt's number is mixed in so that a stuck source cannot hang the loop.
        let mut bytes = [0; 32];
        let mut attempt = 0u32;
        loop {
            rng.try_fill_bytes(&mut bytes)?;
            bytes.iter_mut().zip(attempt.to_le_bytes()).for_each(|(byte, count)| *byte ^= count);
            bytes[16] ^= attempt as u8;
            bytes[15] &= 0x7f;
            match Decoded::compressed(&bytes).into_result() {
                Ok(point) if !point.is_neutral().reveal() => return Ok(Self(point)),
                _ => attempt = attempt.wrapping_add(1),
            }
        }
    }
}

impl SubgroupPoint {
    /// Decodes a compressed point of 32 bytes or an uncompressed one of 64. The neutral point is accepted.
    ///
    /// # Errors
    ///
    /// Those of [`Point::from_slice`], or [`Error::NotInSubgroup`].
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        Point::from_slice(bytes)?.into_subgroup().into_option().ok_or(Error::NotInSubgroup)
    }

    /// `k` times the generator plus `l` times `point`. Its time depends on the scalars, so they must be public.
    pub fn mul_by_generator_and_add_vartime(k: &Scalar, l: &Scalar, point: &Self) -> Self {
        Self(double_base_vartime(select::fourq(), k.as_words(), l.as_words(), &point.0))
    }

    fn checked(decoded: &Decoded) -> CtOption<Self> {
        CtOption::new(
            Self(decoded.point),
            (decoded.is_valid() & is_in_subgroup(select::fourq(), &decoded.point)).into(),
        )
    }

    fn multiple(&self, k: &Scalar) -> Self {
        Self(variable_base(select::fourq(), &self.0, k.as_words()))
    }

    fn sample<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        let k = Scalar::try_random(rng)?;
        Ok(Self::mul_by_generator(&Scalar::conditional_select(&k, &Scalar::ONE, k.is_zero())))
    }
}

impl From<SubgroupPoint> for Point {
    fn from(point: SubgroupPoint) -> Self {
        Self(point.0)
    }
}

impl PrimeGroup for SubgroupPoint {}

impl CofactorGroup for Point {
    type Subgroup = SubgroupPoint;

    /// Multiplies by 392.
    fn clear_cofactor(&self) -> SubgroupPoint {
        SubgroupPoint(working::clear_cofactor(select::fourq(), &self.0))
    }

    fn into_subgroup(self) -> CtOption<SubgroupPoint> {
        CtOption::new(SubgroupPoint(self.0), self.is_torsion_free())
    }

    fn is_torsion_free(&self) -> Choice {
        is_in_subgroup(select::fourq(), &self.0).into()
    }
}

macro_rules! addition {
    ($point:ident, $other:ident) => {
        by_reference! {
            impl[] Add::add(a: $point, b: $other) -> $point { $point(working::sum(select::fourq(), &a.0, &b.0)) }
            impl[] Sub::sub(a: $point, b: $other) -> $point { $point(working::sum(select::fourq(), &a.0, &b.0.negated())) }
        }
        assigning! {
            impl[] AddAssign::add_assign($point, $other) = Add::add;
            impl[] SubAssign::sub_assign($point, $other) = Sub::sub;
        }
    };
}
addition!(Point, SubgroupPoint);

/// Declares what the two types share. They differ only in `checked`, `multiple` and `sample`.
macro_rules! group {
    ($point:ident) => {
        addition!($point, $point);
        by_reference!(impl[] Mul::mul(point: $point, scalar: Scalar) -> $point { point.multiple(scalar) });
        assigning!(impl[] MulAssign::mul_assign($point, Scalar) = Mul::mul;);
        negation!(impl[] (point: $point) { $point(point.0.negated()) });
        folding!(impl[] Sum::sum($point) = Add::add from Self::identity(););

        impl Group for $point {
            type Scalar = Scalar;

            fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
                Self::sample(rng)
            }

            fn identity() -> Self {
                Self(Coordinates::NEUTRAL)
            }

            /// The standard generator of the subgroup of prime order.
            fn generator() -> Self {
                Self(GENERATOR)
            }

            fn is_identity(&self) -> Choice {
                self.0.is_neutral().into()
            }

            fn double(&self) -> Self {
                Self(working::double(select::fourq(), &self.0))
            }

            fn mul_by_generator(scalar: &Scalar) -> Self {
                Self(fixed_base(select::fourq(), scalar.as_words()))
            }
        }

        /// The 32 bytes of y, with the sign of x in the top bit.
        impl GroupEncoding for $point {
            type Repr = [u8; 32];

            fn from_bytes(bytes: &[u8; 32]) -> CtOption<Self> {
                Self::checked(&Decoded::compressed(bytes))
            }

            fn from_bytes_unchecked(bytes: &[u8; 32]) -> CtOption<Self> {
                Point::from_bytes(bytes).map(|point| Self(point.0))
            }

            fn to_bytes(&self) -> [u8; 32] {
                compress(&self.0)
            }
        }

        /// The 32 bytes of x, then those of y.
        impl UncompressedEncoding for $point {
            type Uncompressed = Bytes<64>;

            fn from_uncompressed(bytes: &Bytes<64>) -> CtOption<Self> {
                Self::checked(&Decoded::uncompressed(&bytes.0))
            }

            fn from_uncompressed_unchecked(bytes: &Bytes<64>) -> CtOption<Self> {
                Point::from_uncompressed(bytes).map(|point| Self(point.0))
            }

            fn to_uncompressed(&self) -> Bytes<64> {
                Bytes(to_uncompressed(&self.0))
            }
        }

        impl ConditionallySelectable for $point {
            fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
                Self(Coordinates::select(choice.into(), &b.0, &a.0))
            }
        }

        impl ConstantTimeEq for $point {
            fn ct_eq(&self, other: &Self) -> Choice {
                self.0.equals(&other.0).into()
            }
        }

        impl PartialEq for $point {
            fn eq(&self, other: &Self) -> bool {
                self.ct_eq(other).into()
            }
        }

        impl Eq for $point {}

        impl zeroize::DefaultIsZeroes for $point {}

        impl fmt::Debug for $point {
            #[inline]
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                super::encoding::debug(formatter, stringify!($point), &self.to_bytes())
            }
        }
    };
}
group!(Point);
group!(SubgroupPoint);
