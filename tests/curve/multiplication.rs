//! The group law and the ladders, above all on the inputs where incomplete formulas fail.

use crate::common::rng::seeded;
use crate::curve::reference::{CURVES, Point, big, integer};
use crate::curve::subjects::{SUBJECTS, Subject, built_in, subject};
use num_bigint::BigUint;

/// Under emulation the longest curve's sweeps would take more time than all the others' together.
fn is_sampled(curve: &Subject) -> bool {
    cfg!(any(target_arch = "arm", target_arch = "aarch64")) && curve.p.bits() > 384
}

/// Checks the fixed-base and variable-base products with the generator.
fn check_constant_time(curve: &Subject, scalar: &BigUint, expected: &Point) {
    let (bytes, expected) = (curve.scalar_bytes(scalar), curve.sec1(expected));
    assert_eq!(curve.library.mul_generator(&bytes), expected, "{}: fixed base, {scalar:x}", curve.name);
    assert_eq!(curve.library.mul(&curve.sec1(&curve.g), &bytes, true), expected, "{}: {scalar:x}", curve.name);
}

fn check_variable_time(curve: &Subject, scalar: &BigUint, expected: &Point) {
    let product = curve.library.mul(&curve.sec1(&curve.g), &curve.scalar_bytes(scalar), false);
    assert_eq!(product, curve.sec1(expected), "{}: variable time, {scalar:x}", curve.name);
}

fn check_both_ends(curve: &Subject, count: u32) {
    let mut multiple = None;
    for small in 0..=count {
        for (scalar, expected) in
            [(big(small), multiple.clone()), ((&curve.n - small) % &curve.n, curve.neg(&multiple))]
        {
            check_constant_time(curve, &scalar, &expected);
            if small < 32 {
                check_variable_time(curve, &scalar, &expected);
            }
        }
        multiple = curve.add(&multiple, &curve.g);
    }
}

#[test]
fn scalars_at_both_ends_are_right_on_the_built_in_curves() {
    built_in().iter().for_each(|curve| check_both_ends(curve, if is_sampled(curve) { 34 } else { 300 }));
}

/// The last window is exceptional only for a scalar within two digits of an end.
#[test]
fn scalars_at_both_ends_are_right_on_other_curves() {
    for curve in &SUBJECTS[built_in().len()..] {
        check_both_ends(curve, if curve.p.bits() <= 256 { 64 } else { 1 });
    }
}

#[test]
fn neighbours_of_powers_of_two_are_right() {
    for curve in built_in().iter().chain([subject("secp160r1")]) {
        let mut power = curve.g.clone();
        for exponent in 0..curve.n.bits() {
            if !is_sampled(curve) || exponent % 26 == 0 {
                check_constant_time(curve, &((big(1) << exponent) + 1_u8), &curve.add(&power, &curve.g));
                check_constant_time(curve, &((big(1) << exponent) - 1_u8), &curve.add(&power, &curve.neg(&curve.g)));
            }
            power = curve.add(&power, &power);
        }
    }
}

/// The comb's last addition is a doubling when the scalar is twice the last entry: a signed sum of its highest teeth.
#[test]
fn a_comb_that_ends_in_a_doubling_is_right() {
    for curve in built_in() {
        let generator = curve.sec1(&curve.g);
        for spacing in [2, 4, 9] {
            let mut sums = vec![big(0)];
            for tooth in 1..=6 {
                let twice = (big(2) << (curve.n.bits() - tooth * spacing)) % &curve.n;
                sums = sums
                    .iter()
                    .flat_map(|sum| [sum + &twice, sum + &curve.n - &twice].map(|sum| sum % &curve.n))
                    .collect();
                // The order's leading bits are ones, and so are the signs in the only sum that fits.
                for scalar in [&sums[0], &sums[sums.len() - 1]].map(|scalar| curve.scalar_bytes(scalar)) {
                    assert_eq!(curve.library.mul_generator(&scalar), curve.library.mul(&generator, &scalar, true));
                }
            }
        }
    }
}

/// a + bλ with short a and b is next to a lattice vector, so its last additions can be exceptional.
#[test]
fn scalars_next_to_the_endomorphisms_lattice_are_right() {
    let curve = subject("secp256k1");
    let lambda = integer(CURVES["weierstrass"]["secp256k1"]["glv"]["lambda"].as_str().unwrap());
    let image = curve.mul(&curve.g, &lambda);
    let mut multiple = None;
    for b in 0..64_u32 {
        for (a, term) in [(big(0), None), (big(1), curve.g.clone()), (&curve.n - 1_u8, curve.neg(&curve.g))] {
            let (scalar, expected) = ((a + &lambda * b) % &curve.n, curve.add(&multiple, &term));
            check_constant_time(curve, &scalar, &expected);
            check_variable_time(curve, &scalar, &expected);
            check_constant_time(curve, &((&curve.n - scalar) % &curve.n), &curve.neg(&expected));
        }
        multiple = curve.add(&multiple, &image);
    }
}

#[test]
fn equal_opposite_and_infinite_points_add_rightly() {
    for curve in SUBJECTS.iter() {
        let point = curve.lift_from(&big(0));
        let points = [None, curve.neg(&point), curve.add(&point, &point), point, curve.g.clone()];
        for (p, q) in points.iter().flat_map(|p| points.iter().map(move |q| (p, q))) {
            assert_eq!(
                curve.library.add(&curve.sec1(p), &curve.sec1(q)),
                curve.sec1(&curve.add(p, q)),
                "{}",
                curve.name
            );
        }
    }
}

#[test]
fn multiples_of_the_identity_are_the_identity() {
    for curve in SUBJECTS.iter() {
        for scalar in [big(0), &curve.n - 2_u8].map(|scalar| curve.scalar_bytes(&scalar)) {
            assert_eq!([true, false].map(|constant_time| curve.library.mul(&[0], &scalar, constant_time)), [[0]; 2]);
        }
    }
}

#[test]
fn random_products_agree_with_schoolbook_arithmetic() {
    let mut rng = seeded(1);
    for curve in SUBJECTS.iter() {
        let [x, a, b] = [(); 3].map(|()| curve.random_scalar(&mut rng));
        let point = curve.lift_from(&(x % &curve.p));
        let (a_g, b_point) = (curve.mul(&curve.g, &a), curve.mul(&point, &b));
        let [a, b, point] = [curve.scalar_bytes(&a), curve.scalar_bytes(&b), curve.sec1(&point)];
        assert_eq!(curve.library.mul_generator(&a), curve.sec1(&a_g), "{}", curve.name);
        for constant_time in [true, false] {
            assert_eq!(curve.library.mul(&point, &b, constant_time), curve.sec1(&b_point), "{}", curve.name);
        }
        assert_eq!(curve.library.mul_add(&a, &b, &point), curve.sec1(&curve.add(&a_g, &b_point)), "{}", curve.name);
    }
}

#[test]
fn double_multiplication_survives_terms_that_meet_or_vanish() {
    let mut rng = seeded(2);
    for curve in SUBJECTS.iter().filter(|curve| curve.p.bits() <= 384) {
        let (k, n) = (curve.random_scalar(&mut rng), &curve.n);
        let minus_one = n - 1_u8;
        // a, b and the point's logarithm.
        for [a, b, logarithm] in [
            [&k, &k, &big(1)],
            [&k, &k, &minus_one],
            [&k, &k, &big(0)],
            [&k, &big(0), &k],
            [&big(0), &k, &k],
            [&big(0), &big(0), &k],
            [&big(1), &big(1), &big(1)],
            [&k, &big(1), &k],
            [&k, &minus_one, &k],
        ] {
            let sum =
                curve.library.mul_add(&curve.scalar_bytes(a), &curve.scalar_bytes(b), &curve.public_key(logarithm));
            assert_eq!(
                sum,
                curve.public_key(&((a + b * logarithm) % n)),
                "{}: {a:x}, {b:x}, {logarithm:x}",
                curve.name
            );
        }
    }
}

#[test]
fn sums_of_many_multiples_are_right() {
    let mut rng = seeded(3);
    for (name, counts) in [("P-192", &[0, 1, 2, 3, 16, 128, 129][..]), ("secp256k1", &[5, 40]), ("P-384", &[17])] {
        let curve = subject(name);
        for &count in counts {
            let terms: Vec<_> = (0..count).map(|_| [(); 2].map(|()| curve.random_scalar(&mut rng))).collect();
            check_sum(curve, &terms);
        }
    }
}

#[test]
fn sums_with_repeated_opposite_and_empty_terms_are_right() {
    let mut rng = seeded(4);
    for curve in [subject("P-192"), subject("secp256k1")] {
        let [logarithm, k] = [(); 2].map(|()| curve.random_scalar(&mut rng));
        let (term, opposite) = ([logarithm.clone(), k.clone()], [&curve.n - &logarithm, k.clone()]);
        let odd_ones = [[big(0), k], [logarithm.clone(), big(0)], [logarithm, &curve.n - 1_u8]];
        for count in [2, 18] {
            check_sum(curve, &vec![term.clone(); count]);
            check_sum(curve, &[vec![term.clone(); count / 2], vec![opposite.clone(); count / 2]].concat());
            check_sum(curve, &odd_ones.iter().cycle().take(2 * count).cloned().collect::<Vec<_>>());
        }
    }
}

/// Each term is a point's logarithm and its scalar.
fn check_sum(curve: &Subject, terms: &[[BigUint; 2]]) {
    let logarithm = terms.iter().map(|[logarithm, scalar]| logarithm * scalar).sum::<BigUint>() % &curve.n;
    let encoded: Vec<_> =
        terms.iter().map(|[logarithm, k]| (curve.public_key(logarithm), curve.scalar_bytes(k))).collect();
    assert_eq!(curve.library.sum_of_multiples(&encoded), Some(curve.public_key(&logarithm)), "{} terms", terms.len());
}
