//! The group law, scalar multiplication, encodings and the subgroup.

use crate::common::rng::{Failing, Stuck, random_bytes, seeded};
use crate::fourq::model::{Model, N, P, SMALL_ORDER, from_bytes, to_bytes, to_words};
use num_bigint::BigInt;
use num_integer::Integer;
use subtle::ConditionallySelectable;
use twinlane::field::Bytes;
use twinlane::fourq::group::cofactor::CofactorGroup;
use twinlane::fourq::group::ff::{Field, PrimeField};
use twinlane::fourq::group::{Group, GroupEncoding, UncompressedEncoding};
use twinlane::fourq::{Error, Point, Scalar, SubgroupPoint};
use twinlane::internals::fourq::mul_unreduced;

pub fn scalar(k: &BigInt) -> Scalar {
    Scalar::from_words(to_words(&k.mod_floor(&N))).unwrap()
}

pub fn point(model: &Model) -> Point {
    Point::from_slice(&model.uncompressed()).unwrap()
}

#[track_caller]
pub fn assert_is(point: impl Into<Point>, model: &Model) {
    let point = point.into();
    assert!(model.is(&point.to_uncompressed().0), "{point:?} is not {model:?}");
}

/// Checks every way to multiply the generator by `k`.
fn check_multiples(k: &BigInt, expected: &Model) {
    let (g, k) = (SubgroupPoint::generator(), scalar(k));
    let fixed = SubgroupPoint::mul_by_generator(&k);
    assert_is(fixed, expected);
    assert_eq!(g * k, fixed, "{k:?}");
    assert_eq!(SubgroupPoint::mul_by_generator_and_add_vartime(&k, &k, &g) - fixed, fixed, "{k:?}");
}

#[test]
fn scalars_near_zero_and_the_order_are_not_exceptional() {
    let mut multiple = Model::neutral();
    for k in (0..=300).map(BigInt::from) {
        check_multiples(&k, &multiple);
        check_multiples(&-k, &multiple.negated());
        multiple = multiple.plus(&Model::generator());
    }
}

#[test]
fn scalars_next_to_powers_of_two_are_not_exceptional() {
    let (g, mut multiple) = (Model::generator(), Model::generator());
    for power in (0..256).map(|bits| BigInt::from(1) << bits) {
        for (k, expected) in [(&power - 1, multiple.plus(&g.negated())), (&power + 1, multiple.plus(&g))] {
            check_multiples(&k, &expected);
            if k > *N {
                assert_is(mul_unreduced(&SubgroupPoint::generator(), &to_words(&k)), &expected);
            }
        }
        multiple = multiple.plus(&multiple);
    }
}

#[test]
fn random_multiples_match_the_model() {
    let mut rng = seeded(10);
    for _ in 0..3 {
        let [k, l] = [(); 2].map(|()| from_bytes(&random_bytes(&mut rng, 32)) % &*N);
        let base = SubgroupPoint::random(&mut rng);
        let multiple = Model::from_uncompressed(&base.to_uncompressed().0).times(&l);
        assert_is(base * scalar(&l), &multiple);
        let sum = SubgroupPoint::mul_by_generator_and_add_vartime(&scalar(&k), &scalar(&l), &base);
        assert_is(sum, &multiple.plus(&Model::generator().times(&k)));

        let outside = Point::random(&mut rng);
        assert_is(outside * scalar(&k), &Model::from_uncompressed(&outside.to_uncompressed().0).times(&k));
    }
}

#[test]
fn the_group_law_has_no_exceptions() {
    let g = Model::generator();
    let models = [Model::neutral(), g.negated(), g.plus(&SMALL_ORDER[391]), SMALL_ORDER[1].clone(), g];
    for a in &models {
        assert_is(point(a).double(), &a.plus(a));
        assert_is(-point(a), &a.negated());
        assert_is(point(a).clear_cofactor(), &a.times(&392.into()));
        for b in &models {
            assert_is(point(a) + point(b), &a.plus(b));
            assert_is(point(a) - point(b), &a.plus(&b.negated()));
            assert_eq!(point(a) == point(b), a.is(&b.uncompressed()));
        }
    }
    let (neutral, k) = (SubgroupPoint::identity(), Scalar::from(77));
    assert_eq!(neutral * k, neutral);
    assert_is(SubgroupPoint::mul_by_generator_and_add_vartime(&Scalar::ONE, &k, &neutral), &Model::generator());
}

#[test]
fn operators_agree_in_every_form() {
    let (g, mut sum) = (SubgroupPoint::generator(), Point::generator());
    sum += g;
    sum *= &Scalar::from(3);
    sum -= &Point::generator();
    assert_is(sum, &Model::generator().times(&5.into()));
    assert_eq!(Point::from([g; 5].iter().sum::<SubgroupPoint>()), sum);
    assert_eq!([0, 1].map(|bit| Point::conditional_select(&sum, &g.into(), bit.into())), [sum, g.into()]);
}

#[test]
fn only_one_of_the_392_cosets_is_the_subgroup() {
    let member = Model::generator().times(&12345.into());
    for (index, small) in SMALL_ORDER.iter().enumerate() {
        let (small, mixed) = (point(small), point(small) + point(&member));
        assert!(bool::from(small.is_small_order() & !mixed.is_small_order()));
        assert_eq!(bool::from(small.is_torsion_free()), index == 0, "{small:?}");
        assert_eq!(bool::from(mixed.is_torsion_free()), index == 0, "{mixed:?}");
    }
}

#[test]
fn subgroup_decoders_refuse_other_points_unless_unchecked() {
    let outside = Model::generator().plus(&SMALL_ORDER[1]);
    let (compressed, uncompressed) = (outside.compressed(), Bytes(outside.uncompressed()));
    assert_eq!(SubgroupPoint::from_slice(&compressed), Err(Error::NotInSubgroup));
    assert!(bool::from(SubgroupPoint::from_bytes(&compressed).is_none()));
    assert!(bool::from(SubgroupPoint::from_uncompressed(&uncompressed).is_none()));
    assert_is(SubgroupPoint::from_bytes_unchecked(&compressed).unwrap(), &outside);
    assert_is(SubgroupPoint::from_uncompressed_unchecked(&uncompressed).unwrap(), &outside);
    assert!(bool::from(SubgroupPoint::from_uncompressed_unchecked(&Bytes([0; 64])).is_none()));
    assert_eq!(SubgroupPoint::from_bytes(&Model::generator().compressed()).unwrap(), SubgroupPoint::generator());
}

#[test]
fn whatever_decodes_encodes_to_the_same_bytes() {
    let (mut rng, mut accepted) = (seeded(11), 0);
    for _ in 0..200 {
        let mut bytes = random_bytes(&mut rng, 32);
        bytes[15] &= 0x7f;
        match Point::from_slice(&bytes) {
            Ok(point) => {
                assert_eq!(point.to_bytes()[..], bytes);
                assert_eq!(Model::from_uncompressed(&point.to_uncompressed().0).compressed()[..], bytes);
                accepted += 1;
            }
            Err(error) => assert_eq!(error, Error::NotOnCurve),
        }
    }
    assert!((70..130).contains(&accepted), "about half of all y have a point, not {accepted} of 200");
}

#[test]
fn second_spellings_of_a_point_are_refused() {
    let (neutral, g) = (Model::neutral().uncompressed(), Model::generator().uncompressed());
    // Adding p to a part of the neutral point gives p or p + 1; adding it to the generator's sets bit 127.
    for (valid, at) in [neutral, g].into_iter().flat_map(|valid| [0, 16, 32, 48].map(|at| (valid, at))) {
        for addend in [P.clone(), &*P + 1] {
            let mut bytes = valid;
            bytes[at..at + 16].copy_from_slice(&to_bytes(&(from_bytes(&valid[at..at + 16]) + addend))[..16]);
            assert_eq!(Point::from_slice(&bytes), Err(Error::NonCanonical));
            if at == 32 || valid == neutral && at == 48 {
                assert_eq!(Point::from_slice(&bytes[32..]), Err(Error::NonCanonical));
            }
        }
    }
    let mut minus_zero = to_bytes(&(&*P - 1));
    assert!(Point::from_slice(&minus_zero).is_ok());
    minus_zero[31] |= 0x80;
    assert_eq!(Point::from_slice(&minus_zero), Err(Error::NonCanonical));
}

#[test]
fn points_off_the_curve_and_wrong_lengths_are_refused() {
    let mut shifted = Model::generator().uncompressed();
    shifted[32] += 1;
    assert_eq!(Point::from_slice(&shifted), Err(Error::NotOnCurve));
    assert_eq!(Point::from_slice(&[0; 64]), Err(Error::NotOnCurve));
    for found in (0..130).filter(|length| ![32, 64].contains(length)) {
        assert_eq!(Point::from_slice(&vec![1; found]), Err(Error::Length { found }));
    }
}

#[test]
fn bytes_decode_at_any_alignment() {
    for offset in 0..16 {
        let buffer = [&vec![0; offset][..], &Model::generator().uncompressed()].concat();
        assert_eq!(SubgroupPoint::from_slice(&buffer[offset..]), Ok(SubgroupPoint::generator()));
    }
}

#[test]
fn a_broken_random_source_gives_no_neutral_point_and_no_hang() {
    for byte in [0, 1, 0xff] {
        assert!(bool::from(!Point::random(&mut Stuck(byte)).is_identity()));
        assert!(bool::from(!SubgroupPoint::random(&mut Stuck(byte)).is_identity()));
    }
    assert!(Point::try_random(&mut Failing).is_err() && SubgroupPoint::try_random(&mut Failing).is_err());
}

#[test]
fn the_scalars_generator_is_a_primitive_root() {
    let primes =
        ["2", "3", "103043", "5948609", "7355633", "9560163629", "95178976488652476489556669482413803056485341"];
    let primes = primes.map(|digits| digits.parse::<BigInt>().unwrap());
    assert_eq!(primes.iter().product::<BigInt>() * 3, &*N - 1);
    for prime in primes {
        assert_ne!(Scalar::MULTIPLICATIVE_GENERATOR.pow_vartime(to_words(&((&*N - 1) / prime))), Scalar::ONE);
    }
}
