//! Miller loops of the public points.

use super::arithmetic::{Term, TwistPoint, miller_loop, prepare};
use super::{Affine, Coordinates, G1, G2, PairingCurve};
use crate::field::operator_macros::{assigning, by_reference};
use crate::field::{Fp2, Fp12, PlainWords};
use core::fmt;
use core::ops::Mul;
use ff::Field;
use subtle::Choice;
use zeroize::{DefaultIsZeroes, Zeroize};

/// A point of G2 with the lines of its Miller loop, for pairing it many times.
///
/// It holds them inline: from 9 KiB on a 254-bit curve to 53 KiB on BN638.
#[derive(Clone)]
pub struct G2Prepared<C: PairingCurve> {
    lines: C::Lines,
    is_identity: Choice,
}

impl<C: PairingCurve> From<Affine<G2<C>>> for G2Prepared<C> {
    fn from(point: Affine<G2<C>>) -> Self {
        let mut prepared = Self { lines: C::BLANK_LINES, is_identity: point.is_identity() };
        prepare::<C>(&mut prepared.lines, &twist_coordinates(&point));
        prepared
    }
}

/// Leaves the identity.
impl<C: PairingCurve> Zeroize for G2Prepared<C> {
    fn zeroize(&mut self) {
        self.lines.as_mut().as_flattened_mut().zeroize();
        self.is_identity = Choice::from(1);
    }
}

impl<C: PairingCurve> fmt::Debug for G2Prepared<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("G2Prepared").finish_non_exhaustive()
    }
}

fn twist_coordinates<C: PairingCurve>(point: &Affine<G2<C>>) -> [Fp2<C::Fp>; 2] {
    [&point.x, &point.y].map(|words| Fp2::from_reduced(words.as_ref()))
}

fn term<'a, C: PairingCurve>(p: &Affine<G1<C>>, q: TwistPoint<'a, C>, q_is_identity: Choice) -> Term<'a, C> {
    let [mut x, mut y] = [C::Fp::ZERO; 2];
    x.words_mut().copy_from_slice(p.x.as_ref());
    y.words_mut().copy_from_slice(p.y.as_ref());
    Term { p: [x, y], q, is_identity: p.is_identity() | q_is_identity }
}

/// A product of pairings before its final exponentiation. `+` joins two products, and the default is the empty one.
#[derive(Clone, Copy)]
pub struct MillerProduct<C: PairingCurve>(pub(super) Fp12<C>);

impl<C: PairingCurve> MillerProduct<C> {
    /// Runs the Miller loop for each pair, in constant time. [`Coordinates::Projective`] is the faster choice.
    pub fn new(pairs: impl IntoIterator<Item = (Affine<G1<C>>, Affine<G2<C>>)>, coordinates: Coordinates) -> Self {
        let plain =
            |(p, q): (_, Affine<_>)| term(&p, TwistPoint::Plain(twist_coordinates(&q), coordinates), q.is_identity());
        Self(miller_loop(&mut pairs.into_iter().map(plain)))
    }

    /// Runs the Miller loop for each pair, with the lines that are stored.
    pub fn of_prepared(pairs: &[(&Affine<G1<C>>, &G2Prepared<C>)]) -> Self {
        Self(miller_loop(&mut pairs.iter().map(|(p, q)| term(p, TwistPoint::Prepared(&q.lines), q.is_identity))))
    }
}

impl<C: PairingCurve> Default for MillerProduct<C> {
    fn default() -> Self {
        Self(Fp12::ONE)
    }
}

impl<C: PairingCurve> DefaultIsZeroes for MillerProduct<C> {}

impl<C: PairingCurve> fmt::Debug for MillerProduct<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MillerProduct").finish_non_exhaustive()
    }
}

by_reference! {
    impl[C: PairingCurve] Add::add(a: MillerProduct<C>, b: MillerProduct<C>) -> MillerProduct<C> {
        MillerProduct(a.0.mul(&b.0))
    }
}

assigning! {
    impl[C: PairingCurve] AddAssign::add_assign(MillerProduct<C>, MillerProduct<C>) = Add::add;
}
