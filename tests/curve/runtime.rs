//! What run-time curves refuse, and why.

use crate::common::rng::{Failing, Stuck, seeded};
use crate::curve::reference::{Reference, big};
use crate::curve::subjects::built_in;
use num_bigint::BigUint;
use sha2::Sha256;
use twinlane::curve::Error;
use twinlane::curve::runtime::{Point, PublicKey, SecretKey, Signature};
use twinlane::field::ModulusError;

fn refusal(name: &str, change: impl FnOnce(&mut Reference)) -> Error {
    let mut curve = Reference::named(name);
    change(&mut curve);
    curve.at_run_time().unwrap_err()
}

/// The other tests show that the library's constants are these.
#[test]
fn the_built_in_curves_are_valid() {
    for curve in built_in() {
        assert_eq!(curve.at_run_time().err(), None, "{}", curve.name);
    }
}

#[test]
fn a_bad_field_or_coefficient_is_refused() {
    for p in [big(0), big(1), big(1) << 255, (big(1) << 256) - 1_u8] {
        assert_eq!(refusal("P-256", |curve| curve.p = p), Error::Modulus(ModulusError::NotOddPrime));
    }
    assert_eq!(refusal("P-256", |curve| curve.p = (big(1) << 1279) - 1_u8), Error::Modulus(ModulusError::TooLarge));
    assert_eq!(refusal("P-256", |curve| curve.p = (big(1) << 127) - 1_u8), Error::CurveTooSmall);
    assert_eq!(refusal("P-256", |curve| curve.a += &curve.p), Error::NotReduced);
    assert_eq!(refusal("P-256", |curve| curve.b = curve.p.clone()), Error::NotReduced);
    assert_eq!(refusal("P-256", |curve| curve.g.as_mut().unwrap().0 += &curve.p), Error::NotReduced);
    assert_eq!(refusal("P-256", |curve| curve.b = big(2)), Error::SingularCurve);
    assert_eq!(refusal("secp256k1", |curve| curve.b = big(0)), Error::SingularCurve);
    assert_eq!(refusal("P-256", |curve| curve.g.as_mut().unwrap().1 += 1_u8), Error::NotOnCurve);
    assert_eq!(refusal("P-256", |curve| curve.g = Some((big(0), big(0)))), Error::NotOnCurve);
}

#[test]
fn a_wrong_order_is_refused() {
    let Reference { n, p, .. } = Reference::named("P-256");
    for order in
        [big(0), big(1), big(2), big(3), &n + 1_u8, &n * 3_u8, big(1) << 700, p, Reference::named("secp256k1").n]
    {
        assert_eq!(refusal("P-256", |curve| curve.n = order), Error::WrongOrder);
    }
    assert_eq!(refusal("bls12_381", |_| ()), Error::WrongOrder);

    // Points of order 2 and 3, on which additions are exceptional.
    assert_eq!(
        refusal("secp256k1", |curve| (curve.b, curve.g) = (big(1), Some((&curve.p - 1_u8, big(0))))),
        Error::WrongOrder
    );
    assert_eq!(refusal("secp256k1", |curve| (curve.b, curve.g) = (big(1), Some((big(0), big(1))))), Error::WrongOrder);
}

/// When 4p = 1 + 3v^2, one of the six curves with a = 0 has p points.
#[test]
fn a_curve_with_exactly_p_points_is_refused() {
    let candidates = (0_u32..).map(|step| (big(1) << 64) + step).map(|t: BigUint| &t * (&t + 1_u8) * 3_u8 + 1_u8);
    let p = candidates.into_iter().find(|p| big(2).modpow(&(p - 1_u8), p) == big(1)).unwrap();
    let mut curves = (2..).map(|y| Reference {
        p: p.clone(),
        a: big(0),
        b: big(y * y - 1),
        g: Some((big(1), big(y))),
        n: p.clone(),
    });
    let anomalous = curves.find(|curve| curve.mul(&curve.g, &(&p - 1_u8)) == curve.neg(&curve.g)).unwrap();
    assert_eq!(anomalous.at_run_time(), Err(Error::AnomalousCurve));
}

#[test]
fn bad_points_keys_and_signatures_get_their_own_errors() {
    let reference = Reference::named("P-224");
    let curve = reference.at_run_time().unwrap();
    let point =
        |x: &BigUint, y: u32| Point::from_sec1(&curve, &reference.sec1(&Some((x.clone(), big(y))))).unwrap_err();
    assert_eq!([point(&reference.p, 1), point(&big(1), 1)], [Error::NotReduced, Error::NotOnCurve]);
    assert_eq!(Point::from_sec1(&curve, &[]), Err(Error::PointEncoding));
    assert_eq!(PublicKey::from_sec1(&curve, &[0]), Err(Error::Identity));
    assert_eq!(SecretKey::from_bytes(&curve, &[0]).unwrap_err(), Error::ScalarOutOfRange);
    assert_eq!(Signature::from_bytes(&curve, &[1; 55]), Err(Error::SignatureEncoding));
    assert_eq!(Signature::from_bytes(&curve, &[0xff; 56]), Err(Error::SignatureOutOfRange));
    assert_eq!(Signature::from_der(&curve, &[0x30, 0]), Err(Error::SignatureEncoding));

    let key = SecretKey::generate(&curve, &mut seeded(11)).unwrap();
    let (public, signature) = (key.public_key(), key.sign::<Sha256>(b"message"));
    assert_eq!(public.verify::<Sha256>(b"message", &signature), Ok(()));
    assert_eq!(public.verify::<Sha256>(b"another", &signature), Err(Error::InvalidSignature));
    assert_eq!(public.verify_prehash(&[], &signature), Err(Error::EmptyDigest));
    assert_eq!(key.sign_prehash::<Sha256>(&[]), Err(Error::EmptyDigest));
    assert_eq!(key.sign_prehash_with_rng::<Sha256, _>(&mut Failing, &[1]), Err(Error::RandomSource));
    assert_eq!(SecretKey::generate(&curve, &mut Stuck(0x55)).unwrap_err(), Error::RandomSource);
    assert_eq!(format!("{key:?} {:?}", key.to_bytes()), "SecretKey { .. } SecretBytes { .. }");
}

#[test]
fn values_of_different_curves_do_not_mix() {
    let [curve, same, other] =
        ["P-256", "P-256", "secp256k1"].map(|name| Reference::named(name).at_run_time().unwrap());
    let [key, stranger] = [&curve, &other].map(|curve| SecretKey::from_bytes(curve, &[5]).unwrap());
    assert_eq!(curve.generator().add(&-same.generator()), Ok(same.identity()));
    assert_eq!(curve.generator().add(&other.generator()), Err(Error::DifferentCurves));
    assert_ne!(curve.identity(), other.identity());
    assert_eq!(key.diffie_hellman(&stranger.public_key()), Err(Error::DifferentCurves));
    assert_eq!(key.public_key().verify::<Sha256>(b"", &stranger.sign::<Sha256>(b"")), Err(Error::DifferentCurves));
}
