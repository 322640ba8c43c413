//! The group in which pairings take their values.

use super::arithmetic::{final_exponentiation, target};
use super::points::{operands, read_parts, without_cause, write_parts};
use super::subgroup::random_nonzero;
use super::{Affine, Coordinates, Error, G1, G2, MillerProduct, PairingCurve, Subgroup};
use crate::field::operator_macros::{assigning, by_reference, folding, inherent, negation};
use crate::field::{Fp2, Fp12, PlainWords};
use crate::pairing::scaling::scaling;
use core::ops::{Add, Mul};
use ff::Field;
use group::prime::PrimeGroup;
use group::{Group, GroupEncoding};
use pairing::{MillerLoopResult, PairingCurveAffine};
use rand_core::TryRng;
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq, CtOption};
use zeroize::DefaultIsZeroes;

/// An element of the subgroup of Fp12 that has the order of G1 and G2. Everything runs in constant time.
///
/// As [`Group`] requires, it is written additively: `+` multiplies in Fp12, and `*` raises to a power.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Gt<C: PairingCurve>(pub(super) Fp12<C>);

impl<C: PairingCurve> Gt<C> {
    /// The product of the pairs' pairings, with one final exponentiation. Nothing is allocated.
    pub fn product_of_pairings(pairs: impl IntoIterator<Item = (Affine<G1<C>>, Affine<G2<C>>)>) -> Self {
        MillerProduct::new(pairs, Coordinates::Projective).final_exponentiation()
    }

    /// Reads what [`GroupEncoding::to_bytes`] writes.
    ///
    /// # Errors
    ///
    /// If the length is wrong, a coefficient is not below p, or the element is outside the subgroup.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let element = Self::decode_any(bytes)?;
        if target::contains(&element.0).into() { Ok(element) } else { Err(Error::NotInSubgroup) }
    }

    fn decode_any(bytes: &[u8]) -> Result<Self, Error> {
        Error::check_length(size_of::<C::Fp12Bytes>(), bytes.len())?;
        let mut coefficients = [Fp2::<C::Fp>::ZERO; 6];
        let parts = coefficients.iter_mut().flat_map(|Fp2 { c0, c1 }| [c0.words_mut(), c1.words_mut()]);
        read_parts::<C::Fp>(bytes, parts)?;
        Ok(Self(Fp12::from_coefficients(coefficients)))
    }
}

inherent!(impl[C: PairingCurve] Gt<C> {
    Group::identity() -> Self;
    Group::double(&self) -> Self;
});

inherent!(impl[C: PairingCurve] MillerProduct<C> {
    MillerLoopResult::final_exponentiation(&self) -> Gt<C>;
});

impl<C: PairingCurve> MillerLoopResult for MillerProduct<C> {
    type Gt = Gt<C>;

    fn final_exponentiation(&self) -> Gt<C> {
        Gt(final_exponentiation(&self.0))
    }
}

impl<G: Subgroup> PairingCurveAffine for Affine<G> {
    type Pair = Affine<G::Partner>;
    type PairingResult = Gt<G::Curve>;

    fn pairing_with(&self, other: &Self::Pair) -> Gt<G::Curve> {
        Gt::product_of_pairings([operands(*self, *other)])
    }
}

impl<C: PairingCurve> Group for Gt<C> {
    type Scalar = C::Scalar;

    fn try_random<R: TryRng + ?Sized>(rng: &mut R) -> Result<Self, R::Error> {
        Ok(Self::mul_by_generator(&*random_nonzero(rng)?))
    }

    fn identity() -> Self {
        Self(Fp12::ONE)
    }

    /// The pairing of the two generators, which each call computes.
    fn generator() -> Self {
        Self::product_of_pairings([(Affine::generator(), Affine::generator())])
    }

    fn is_identity(&self) -> Choice {
        self.0.ct_eq(&Fp12::ONE)
    }

    fn double(&self) -> Self {
        Self(target::square(&self.0))
    }
}

impl<C: PairingCurve> PrimeGroup for Gt<C> {}

/// The time to read shows whether the bytes are valid. `from_bytes_unchecked` leaves out the test for the subgroup.
impl<C: PairingCurve> GroupEncoding for Gt<C> {
    type Repr = C::Fp12Bytes;

    fn from_bytes(bytes: &C::Fp12Bytes) -> CtOption<Self> {
        without_cause(Self::decode(bytes.as_ref()))
    }

    fn from_bytes_unchecked(bytes: &C::Fp12Bytes) -> CtOption<Self> {
        without_cause(Self::decode_any(bytes.as_ref()))
    }

    fn to_bytes(&self) -> C::Fp12Bytes {
        let (mut bytes, coefficients) = (C::Fp12Bytes::default(), self.0.coefficients());
        write_parts::<C::Fp>(bytes.as_mut(), coefficients.iter().flat_map(|Fp2 { c0, c1 }| [c0.words(), c1.words()]));
        bytes
    }
}

by_reference! {
    impl[C: PairingCurve] Add::add(a: Gt<C>, b: Gt<C>) -> Gt<C> { Gt(a.0.mul(&b.0)) }
    impl[C: PairingCurve] Sub::sub(a: Gt<C>, b: Gt<C>) -> Gt<C> { a.add(-b) }
}

assigning! {
    impl[C: PairingCurve] AddAssign::add_assign(Gt<C>, Gt<C>) = Add::add;
    impl[C: PairingCurve] SubAssign::sub_assign(Gt<C>, Gt<C>) = Sub::sub;
}

scaling!(impl[C: PairingCurve] (a: Gt<C>, k: C::Scalar) { Gt(target::pow(&a.0, k, C::LATTICES[1])) });
negation!(impl[C: PairingCurve] (a: Gt<C>) { Gt(a.0.conjugate()) });
folding!(impl[C: PairingCurve] Sum::sum(Gt<C>) = Add::add from Self::default(););

/// The identity.
impl<C: PairingCurve> Default for Gt<C> {
    fn default() -> Self {
        Self::identity()
    }
}

impl<C: PairingCurve> DefaultIsZeroes for Gt<C> {}

impl<C: PairingCurve> ConstantTimeEq for Gt<C> {
    fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&other.0)
    }
}

impl<C: PairingCurve> ConditionallySelectable for Gt<C> {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        Self(Fp12::conditional_select(&a.0, &b.0, choice))
    }
}

impl<C: PairingCurve> From<Gt<C>> for Fp12<C> {
    fn from(element: Gt<C>) -> Self {
        element.0
    }
}

#[cfg(any(feature = "alt_bn128", feature = "bls12_381"))]
impl<C: PairingCurve> Gt<C> {
    /// Whether the pairings multiply to one, as a word of Ethereum's; or the first error among the pairs.
    pub(super) fn check_for_contract(
        pairs: impl Iterator<Item = Result<super::points::Operands<C>, Error>>,
    ) -> Result<[u8; 32], Error> {
        let (mut failure, mut answer) = (None, [0; 32]);
        let pairs = pairs.map_while(|pair| pair.inspect_err(|&error| failure = Some(error)).ok()).fuse();
        answer[31] = Self::product_of_pairings(pairs).is_identity().unwrap_u8();
        failure.map_or(Ok(answer), Err)
    }
}
