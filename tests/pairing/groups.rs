//! The group law and multiplication in G1 and G2.

use crate::common::rng::seeded;
use crate::pairing::support::{Scalar, constants, text};
use ff::{Field, PrimeField};
use group::{Curve, CurveAffine, Group};
use twinlane::field::FieldElement;
use twinlane::pairing::{Affine, Error, Projective, Subgroup};

pub fn addition_is_right_for_equal_opposite_and_identity_operands<G: Subgroup>() {
    let (p, identity) = (Projective::<G>::random(&mut seeded(1)), Projective::<G>::identity());
    assert_eq!(p + p.to_affine(), p * Scalar::<G>::from(2));
    assert_eq!(p - p.to_affine(), identity);
    assert_eq!([identity + p, p + identity, p + Affine::identity()], [p; 3]);
    assert_eq!([identity + identity, -identity, identity * -Scalar::<G>::ONE], [identity; 3]);
    assert_eq!((-p + p).to_affine(), -Affine::identity());
    assert_eq!([p, p, -p].iter().sum::<Projective<G>>(), p);
    for other in [-p, p.double(), identity] {
        assert_ne!(p, other);
        assert_ne!(p.to_affine(), other.to_affine());
    }
}

/// The expected multiples come from additions alone, which know nothing of the endomorphisms.
pub fn extreme_scalars_give_the_right_multiples<G: Subgroup>() {
    // Which additions are exceptional does not depend on the backend, so emulated machines and large curves take a sample.
    let is_emulated = cfg!(any(target_arch = "arm", target_arch = "aarch64"));
    let (small, stride) = match (Scalar::<G>::NUM_BITS <= 256, is_emulated) {
        (true, false) => (300, 1),
        (true, true) | (false, false) => (12, 63),
        (false, true) => (2, 400),
    };
    let base = Projective::<G>::generator().double();
    let check = |k: Scalar<G>, expected: Projective<G>| {
        assert_eq!(base * k, expected, "{k:?}");
        assert_eq!(base * -k, -expected, "minus {k:?}");
    };
    (0..small).fold(Projective::identity(), |multiple, k| {
        check(k.into(), multiple);
        multiple + base
    });
    (0..Scalar::<G>::NUM_BITS).fold((Scalar::<G>::ONE, base), |(power, multiple), exponent| {
        if (exponent + 1) % stride == 0 {
            assert_eq!(base * (power + Scalar::<G>::ONE), multiple + base, "2^{exponent} + 1");
            assert_eq!(base * (power - Scalar::<G>::ONE), multiple - base, "2^{exponent} - 1");
        }
        (power.double(), multiple.double())
    });

    // The eigenvalues of both endomorphisms are powers of p, and split into parts that are mostly zero.
    let p = Scalar::<G>::reduce_be_bytes(&crate::common::unhex(text(&constants::<G>()["p"])));
    for k in [p, p.square(), p.square() + Scalar::<G>::ONE] {
        let bits = k.to_repr();
        let bits = bits.as_ref().iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1));
        check(k, bits.fold(Projective::identity(), |sum, bit| if bit { sum.double() + base } else { sum.double() }));
    }
}

pub fn batch_normalization_skips_identities<G: Subgroup>() {
    let step = Projective::<G>::generator();
    let mut points: Vec<_> = std::iter::successors(Some(-step.double()), |point| Some(point + step)).take(35).collect();
    points[16] = Projective::identity();
    let mut affine = vec![Affine::generator(); points.len()];
    Projective::batch_normalize(&points, &mut affine);
    for (index, (point, affine)) in points.iter().zip(affine).enumerate() {
        assert_eq!(*point, affine.to_curve());
        assert_eq!(affine == Affine::identity(), [2, 16].contains(&index));
    }
}

/// The points repeat, cancel and include the identity, so that buckets meet every exceptional addition.
pub fn sums_of_multiples_are_right_at_every_size<G: Subgroup>() {
    let mut rng = seeded(2);
    let factors: Vec<Scalar<G>> = (0..5).map(|_| Field::random(&mut rng)).chain([Field::ZERO]).collect();
    let factors: Vec<_> = factors.iter().flat_map(|&k| [k, -k]).collect();
    let points: Vec<Affine<G>> = factors.iter().map(|&k| crate::pairing::support::multiple(k)).collect();
    for size in [0, 1, 13, 33, 260] {
        let mut scalars: Vec<Scalar<G>> = (0..size).map(|_| Field::random(&mut rng)).collect();
        for (scalar, extreme) in scalars.iter_mut().skip(1).zip([Scalar::<G>::ZERO, Field::ONE, -Scalar::<G>::ONE]) {
            *scalar = extreme;
        }
        let terms: Vec<_> = points.iter().cycle().take(size).copied().collect();
        let total = scalars.iter().zip(factors.iter().cycle()).map(|(&k, factor)| k * factor).sum();
        assert_eq!(Projective::sum_of_multiples_vartime(&terms, &scalars), Ok(Projective::mul_by_generator(&total)));
    }
    let mismatch = Projective::sum_of_multiples_vartime(&points[..2], &factors[..3]);
    assert_eq!(mismatch, Err(Error::WrongLength { expected: 2, found: 3 }));
}
