//! The pairing and its target group.

use crate::common::be_bytes;
use crate::common::rng::seeded;
use crate::pairing::support::{constants, integer, multiple};
use ff::Field;
use group::{Group, GroupEncoding};
use twinlane::field::{Fp2, Fp12};
use twinlane::pairing::{Affine, Coordinates, Error, G1, G2, Gt, MillerProduct, PairingCurve, PairingCurveAffine};

type Pair<C> = (Affine<G1<C>>, Affine<G2<C>>);

/// The product, which the projective, the affine and the prepared loop must agree on.
fn product<C: PairingCurve>(pairs: &[Pair<C>]) -> Gt<C> {
    let prepared: Vec<_> = pairs.iter().map(|&(_, q)| q.into()).collect();
    let prepared: Vec<_> = pairs.iter().map(|(p, _)| p).zip(&prepared).collect();
    let value = Gt::product_of_pairings(pairs.iter().copied());
    assert_eq!(MillerProduct::new(pairs.iter().copied(), Coordinates::Affine).final_exponentiation(), value);
    assert_eq!(MillerProduct::of_prepared(&prepared).final_exponentiation(), value);
    value
}

pub fn the_pairing_is_bilinear_in_every_loop<C: PairingCurve>() {
    let [a, b] = [1, 2].map(|seed| C::Scalar::random(&mut seeded(seed)));
    let (value, generator) = (product::<C>(&[(multiple(a), multiple(b))]), Gt::generator());
    assert_eq!(value, generator * (a * b));
    assert_ne!(value, Gt::identity());
    assert_eq!([value.double() - value, -value * -C::Scalar::ONE], [value; 2]);
    assert_eq!(value * C::Scalar::ZERO, Gt::identity());
}

pub fn identities_and_opposites_pair_to_one<C: PairingCurve>() {
    let (p, q) = (Affine::generator(), Affine::generator());
    assert_eq!(product::<C>(&[(Affine::identity(), q), (p, Affine::identity())]), Gt::identity());
    assert_eq!(Gt::product_of_pairings([(p, q), (-p, q)]), Gt::identity());
}

pub fn identity_pair_leaves_a_false_check_false<C: PairingCurve>() {
    let (p, q) = (Affine::<G1<C>>::generator(), Affine::generator());
    let value = q.pairing_with(&p);
    assert_ne!(value, Gt::identity());
    for neutral in [(Affine::identity(), q), (p, Affine::identity()), (Affine::identity(), Affine::identity())] {
        assert_eq!(product(&[neutral]), Gt::identity());
        assert_eq!(product(&[neutral, (p, q)]), value);
    }
    assert_eq!(product::<C>(&[]), Gt::identity());
}

pub fn long_products_equal_the_sum_of_their_pairings<C: PairingCurve>() {
    let pairs: Vec<Pair<C>> = (1..=10).map(|k| (multiple(k.into()), multiple((k + 1).into()))).collect();
    let expected = Gt::generator() * C::Scalar::from((1..=10).map(|k| k * (k + 1)).sum());
    assert_eq!(product(&pairs), expected);
    let mut joined = MillerProduct::default();
    for part in pairs.chunks(8) {
        joined += MillerProduct::new(part.iter().copied(), Coordinates::Projective);
    }
    assert_eq!(joined.final_exponentiation(), expected);
}

pub fn elements_outside_gt_are_refused<C: PairingCurve>() {
    use ff::PrimeField;
    let encode = |element: Fp12<C>| -> Vec<u8> {
        let parts = element.coefficients().into_iter().flat_map(|Fp2 { c0, c1 }| [c0, c1]);
        parts.flat_map(|part| part.to_repr().as_ref().to_vec()).collect()
    };
    let generator = Gt::<C>::generator();
    let valid = generator.to_bytes().as_ref().to_vec();
    assert_eq!(valid, encode(generator.into()));
    assert_eq!(Gt::decode(&valid), Ok(generator));
    assert_eq!(Gt::<C>::decode(&encode(Fp12::ONE)), Ok(Gt::identity()));

    let any = Fp12::<C>::from_coefficients(std::array::from_fn(|seed| Fp2::random(&mut seeded(seed as u64))));
    let unitary = any.conjugate() * any.invert().unwrap();
    let cyclotomic = unitary.frobenius().frobenius() * unitary;
    for outsider in [Fp12::ZERO, -Fp12::ONE, -Fp12::from(generator), any, unitary, cyclotomic] {
        assert_eq!(Gt::<C>::decode(&encode(outsider)), Err(Error::NotInSubgroup));
    }
    let (length, p) = (valid.len(), integer(&constants::<G1<C>>()["p"]));
    let aliased = [be_bytes(&(p + 1_u8), length / 12), vec![0; length / 12 * 11]].concat();
    assert_eq!(Gt::<C>::decode(&aliased), Err(Error::NotCanonical));
    assert_eq!(Gt::<C>::decode(&valid[1..]), Err(Error::WrongLength { expected: length, found: length - 1 }));
}
