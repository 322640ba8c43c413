//! The traits of `elliptic-curve`, `group` and `ff`, implemented once for every curve declared at compile time.

mod affine;
pub(crate) mod declare;
mod encoding;
pub(crate) mod keys;
mod operators;
mod products;
mod projective;
mod scalar;
#[cfg(feature = "serde")]
mod serde;

pub use affine::AffinePoint;
pub use keys::generate_key;
pub use projective::ProjectivePoint;
pub use scalar::Scalar;
pub(super) use scalar::uint_from_words;

use super::arithmetic::Comb;
use super::group_law::GroupLaw;
use super::jobs::CubeRootMap;
use crate::field::{Arithmetic, Declared, FieldElement, PlainWords};
use core::marker::PhantomData;
use elliptic_curve::array::ArraySize;
use elliptic_curve::point::PointCompression;
use elliptic_curve::sec1::ModulusSize;
use elliptic_curve::{Curve, CurveArithmetic, FieldBytes, PrimeCurve};

/// A curve y^2 = x^3 + ax + b of prime order, known at compile time.
///
/// Use it as a bound. Only [`weierstrass_curve!`](crate::weierstrass_curve) implements it, and checks the constants.
pub trait DeclaredCurve:
    Curve<FieldBytesSize: ModulusSize<CompressedPointSize: ArraySize<ArrayType<u8>: Copy>>>
    + PrimeCurve
    + PointCompression
    + CurveArithmetic<AffinePoint = AffinePoint<Self>, ProjectivePoint = ProjectivePoint<Self>, Scalar = Scalar<Self>>
{
    /// The integers modulo p.
    type Base: FieldElement;

    /// The integers modulo the order, which [`Scalar`] wraps.
    type Residue: FieldElement;

    /// The coefficient of x.
    const A: Self::Base;

    /// The constant term.
    const B: Self::Base;

    /// The generator's x and y.
    const GENERATOR: [Self::Base; 2];

    #[doc(hidden)]
    const COMB: Option<&'static Comb> = None;

    #[doc(hidden)]
    const ODD_MULTIPLES: Option<&'static [u64]> = None;

    #[doc(hidden)]
    const ENDOMORPHISM: Option<CubeRootMap> = None;
}

fn element_bytes<C: DeclaredCurve, F: FieldElement>(element: &F) -> FieldBytes<C> {
    let mut bytes = FieldBytes::<C>::default();
    Declared::FIELD.write_be_bytes(element, &mut bytes);
    bytes
}

/// The curve `C` as a value of no size.
struct Law<C: DeclaredCurve>(Declared<C::Base>, PhantomData<C>);

fn law<C: DeclaredCurve>() -> Law<C> {
    Law(Declared::FIELD, PhantomData)
}

impl<C: DeclaredCurve> GroupLaw for Law<C> {
    type Field = Declared<C::Base>;

    fn field(&self) -> &Self::Field {
        &self.0
    }

    fn coefficients(&self) -> [C::Base; 2] {
        [C::A, C::B]
    }

    fn order(&self) -> &[u64] {
        C::Residue::MODULUS_WORDS
    }
}
