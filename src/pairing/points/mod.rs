//! The points of G1 and G2.

mod encoding;
mod hashing;
mod jobs;
mod operators;

pub(super) use encoding::{read_parts, without_cause, write_parts};

use super::Error;
use super::subgroup::{BaseField, G1, G2, ScalarField, Subgroup, random_nonzero};
use crate::field::PlainWords;
use crate::field::operator_macros::inherent;
use crate::words;
use crate::words::Mask;
use core::{fmt, slice};
use ff::Field;
use group::prime::{PrimeCurve, PrimeGroup};
use group::{Curve, CurveAffine, Group, GroupEncoding};
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::DefaultIsZeroes;

/// A point of G1 or G2 in affine coordinates: the form that is stored, encoded and paired.
#[derive(Clone, Copy)]
pub struct Affine<G: Subgroup> {
    /// Plain words. The identity is (0, 0), which is on none of the curves.
    pub(super) x: G::Words,
    pub(super) y: G::Words,
}

/// A point of G1 or G2 in projective coordinates: the form for arithmetic, through the operators and [`Group`].
///
/// Everything runs in constant time, unless its name ends in `_vartime`.
///
/// It is no `WnafGroup`: the `group` crate's wNAF types take every scalar's bytes as little-endian, and ours are
/// big-endian, so their products would be wrong. Use `*`.
#[derive(Clone, Copy)]
pub struct Projective<G: Subgroup> {
    x: G::Words,
    y: G::Words,
    z: G::Words,
}

impl<G: Subgroup> Projective<G> {
    /// The sum of `scalars[i] * points[i]`, for public scalars and points. Nothing is allocated.
    ///
    /// # Errors
    ///
    /// If the lists differ in length.
    pub fn sum_of_multiples_vartime(points: &[Affine<G>], scalars: &[ScalarField<G>]) -> Result<Self, Error> {
        Error::check_length(points.len(), scalars.len())?;
        Ok(G::run(jobs::SumOfMultiples { points, scalars }))
    }

    fn identity_mask(&self) -> Mask {
        words::is_zero(self.z.as_ref())
    }
}

impl<G: Subgroup> Affine<G> {
    pub(super) fn identity_mask(&self) -> Mask {
        words::is_zero(self.x.as_ref()) & words::is_zero(self.y.as_ref())
    }
}

inherent!(impl[G: Subgroup] Affine<G> {
    CurveAffine::identity() -> Self;
    CurveAffine::generator() -> Self;
    CurveAffine::is_identity(&self) -> Choice;
});

inherent!(impl[G: Subgroup] Projective<G> {
    Group::identity() -> Self;
    Group::generator() -> Self;
    Group::is_identity(&self) -> Choice;
    Group::double(&self) -> Self;
    Curve::batch_normalize(points: &[Self], out: &mut [Affine<G>]) -> ();
});

/// The operands of one pairing.
pub(super) type Operands<C> = (Affine<G1<C>>, Affine<G2<C>>);

/// Puts a point and one of its partner group in the order in which they are paired.
pub(super) fn operands<G: Subgroup>(own: Affine<G>, partner: Affine<G::Partner>) -> Operands<G::Curve> {
    /// The same point, where the two names are of one group.
    fn renamed<From: Subgroup, To: Subgroup>(point: Affine<From>) -> Affine<To> {
        let mut same = Affine::<To>::default();
        same.x.as_mut().copy_from_slice(point.x.as_ref());
        same.y.as_mut().copy_from_slice(point.y.as_ref());
        same
    }
    if const { G::DEGREE == 1 } { (renamed(own), renamed(partner)) } else { (renamed(partner), renamed(own)) }
}

/// Negates a coordinate where the condition holds.
fn negate_if<G: Subgroup>(coordinate: &mut G::Words, condition: Mask) {
    for part in coordinate.as_mut().chunks_mut(BaseField::<G>::MODULUS_WORDS.len()) {
        let mut element = BaseField::<G>::ZERO;
        element.words_mut().copy_from_slice(part);
        words::copy_if(part, (-element).words(), condition);
    }
}

impl<G: Subgroup> Group for Projective<G> {
    type Scalar = ScalarField<G>;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Ok(Self::mul_by_generator(&*random_nonzero(rng)?))
    }

    fn identity() -> Self {
        Affine::identity().to_curve()
    }

    fn generator() -> Self {
        Affine::generator().to_curve()
    }

    fn is_identity(&self) -> Choice {
        self.identity_mask().into()
    }

    fn double(&self) -> Self {
        Self::conditional_select(&G::run(jobs::Twice(self)), self, self.identity_mask().into())
    }
}

impl<G: Subgroup> Curve for Projective<G> {
    type Affine = Affine<G>;

    /// Sixteen points share each inversion. As the trait requires, it panics if the lists differ in length.
    fn batch_normalize(points: &[Self], out: &mut [Affine<G>]) {
        assert_eq!(points.len(), out.len(), "there must be room for exactly one affine point for each point");
        G::run(jobs::Normalize { points, out });
    }

    fn to_affine(&self) -> Affine<G> {
        let mut affine = Affine::identity();
        Self::batch_normalize(slice::from_ref(self), slice::from_mut(&mut affine));
        affine
    }
}

impl<G: Subgroup> PrimeGroup for Projective<G> {}

impl<G: Subgroup> PrimeCurve for Projective<G> {}

impl<G: Subgroup> CurveAffine for Affine<G> {
    type Curve = Projective<G>;
    type Scalar = ScalarField<G>;

    fn identity() -> Self {
        Self { x: Default::default(), y: Default::default() }
    }

    fn generator() -> Self {
        let mut point = Self::identity();
        let (x, y) = G::GENERATOR.split_at(G::GENERATOR.len() / 2);
        point.x.as_mut().copy_from_slice(x);
        point.y.as_mut().copy_from_slice(y);
        point
    }

    fn is_identity(&self) -> Choice {
        self.identity_mask().into()
    }

    fn to_curve(&self) -> Projective<G> {
        let mut point = Projective::<G> { x: self.x, y: self.y, z: Default::default() };
        let identity_bit = self.identity_mask().u64() & 1;
        point.y.as_mut()[0] |= identity_bit;
        point.z.as_mut()[0] = identity_bit ^ 1;
        point
    }
}

impl<G: Subgroup> From<Affine<G>> for Projective<G> {
    fn from(point: Affine<G>) -> Self {
        point.to_curve()
    }
}

impl<G: Subgroup> From<Projective<G>> for Affine<G> {
    fn from(point: Projective<G>) -> Self {
        point.to_affine()
    }
}

impl<G: Subgroup> From<&Affine<G>> for Projective<G> {
    fn from(point: &Affine<G>) -> Self {
        point.to_curve()
    }
}

impl<G: Subgroup> From<&Projective<G>> for Affine<G> {
    fn from(point: &Projective<G>) -> Self {
        point.to_affine()
    }
}

impl<G: Subgroup> ConstantTimeEq for Affine<G> {
    fn ct_eq(&self, other: &Self) -> Choice {
        (words::equal(self.x.as_ref(), other.x.as_ref()) & words::equal(self.y.as_ref(), other.y.as_ref())).into()
    }
}

impl<G: Subgroup> ConstantTimeEq for Projective<G> {
    fn ct_eq(&self, other: &Self) -> Choice {
        G::run(jobs::Equal(self, other)).into()
    }
}

/// The traits that both forms get in the same way.
macro_rules! common_traits {
    ($point:ident { $($coordinate:ident),* }) => {
        impl<G: Subgroup> ConditionallySelectable for $point<G> {
            fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
                let mut selected = *a;
                $(words::copy_if(selected.$coordinate.as_mut(), b.$coordinate.as_ref(), choice.into());)*
                selected
            }
        }

        impl<G: Subgroup> PartialEq for $point<G> {
            fn eq(&self, other: &Self) -> bool {
                self.ct_eq(other).into()
            }
        }

        impl<G: Subgroup> Eq for $point<G> {}

        /// The identity.
        impl<G: Subgroup> Default for $point<G> {
            fn default() -> Self {
                Self::identity()
            }
        }

        impl<G: Subgroup> DefaultIsZeroes for $point<G> {}

        /// Prints the compressed encoding.
        impl<G: Subgroup> fmt::Debug for $point<G> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "G{}(", G::DEGREE)?;
                self.to_bytes().as_ref().iter().try_for_each(|byte| write!(f, "{byte:02x}"))?;
                f.write_str(")")
            }
        }
    };
}
common_traits!(Affine { x, y });
common_traits!(Projective { x, y, z });
