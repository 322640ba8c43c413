//! The traits of `elliptic-curve`, `group` and `ff`, implemented once for every curve declared at compile time.

mod affine;
pub(crate) mod declare;
mod encoding;
mod keys;
mod operators;
mod products;
mod projective;
mod scalar;

pub use affine::AffinePoint;
pub use declare::DeclaredCurve;
pub use keys::generate_key;
pub use projective::ProjectivePoint;
pub use scalar::Scalar;
pub(super) use scalar::uint_from_words;

use super::group_law::GroupLaw;
use crate::field::{Declared, Sealed};
use core::marker::PhantomData;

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
