//! The tower of extensions under the pairings.
//!
//! ```text
//! Fp2 = Fp[i]/(i² + 1)    Fp6 = Fp2[v]/(v³ - ξ)    Fp12 = Fp6[w]/(w² - v)
//! ```
//!
//! [`Fp2`], [`Fp6`] and [`Fp12`] are canonical values. Inside a whole operation an element of Fp2 is one pair of the
//! backend, with its halves in the two lanes; [`Quadratic`] and [`Dodecic`] compute on those.

#[cfg(feature = "pairing")]
mod cyclotomic;
mod dodecic;
mod fp12;
mod fp2;
mod fp6;
mod operators;
mod quadratic;
mod runtime;

pub use fp2::Fp2;
pub use fp6::Fp6;
pub use fp12::Fp12;
pub use runtime::{ExtensionError, RuntimeFp2};

pub(crate) use dodecic::Dodecic;
#[cfg(feature = "pairing")]
pub(crate) use quadratic::OverFp2;
pub(crate) use quadratic::Quadratic;

use super::FieldElement;

/// Names the element ξ = `XI` + i of Fp2, which is neither a square nor a cube. It seals [`Tower`].
pub trait Nonresidue: Copy + Default + 'static {
    /// The real part of ξ.
    const XI: i32;
}

/// A prime field with p = 3 mod 4, and the ξ on which [`Fp6`] and [`Fp12`] are built.
///
/// Every pairing-friendly curve of this crate is one. The trait is sealed.
pub trait Tower: Nonresidue + core::fmt::Debug + Eq + Send + Sync {
    /// The prime field.
    type Fp: FieldElement;

    /// For k in 1..=3, the plain words of ξ^(j (p^k - 1) / 6) for j in 1..=5.
    #[doc(hidden)]
    const FROBENIUS: [&[u64]; 3];
}
