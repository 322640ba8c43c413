//! GF(p^2) on the backend that runs.

use crate::common::rng::{random_bytes, seeded};
use crate::fourq::model::{Complex, P, from_bytes};
use num_bigint::BigInt;
use rand_core::Rng;
use twinlane::internals::fourq::{field_operations, inverse_and_root};

fn random(rng: &mut impl Rng) -> Complex {
    Complex::new(from_bytes(&random_bytes(rng, 16)), from_bytes(&random_bytes(rng, 16)))
}

fn power(bits: u32) -> BigInt {
    BigInt::from(1) << bits
}

fn edge_elements() -> Vec<Complex> {
    let parts = [0.into(), 1.into(), power(64), power(126), &*P - 1];
    parts.iter().flat_map(|real| parts.iter().map(|imaginary| Complex(real.clone(), imaginary.clone()))).collect()
}

pub fn check(a: [&Complex; 2], b: [&Complex; 2], factors: [[i32; 2]; 2]) {
    let results = field_operations(a.map(Complex::words), b.map(Complex::words), factors);
    let zero = Complex::new(0, 0);
    for lane in 0..2 {
        let (a, b, [m, n]) = (a[lane], b[lane], factors.map(|factors| Complex::new(factors[lane], 0)));
        let negated = if lane == 0 { &zero - b } else { b.clone() };
        let expected = [a * b, a * a, &(a + b) * b, &(&m * a) + &(&n * b), a.conjugate(), negated];
        assert_eq!(results.map(|pair| pair[lane]), expected.map(|element| element.words()), "{a:?} and {b:?}");
    }
}

#[test]
fn edge_components_fold_correctly() {
    let edges = edge_elements();
    for a in &edges {
        edges.iter().for_each(|b| check([a, b], [b, &a.conjugate()], [[1, -1], [-1, 2]]));
    }
}

#[test]
fn a_real_part_just_either_side_of_zero_folds_correctly() {
    let mut rng = seeded(1);
    for x in [power(26), power(64), power(126), &*P - 2, random(&mut rng).0] {
        // (x - 1)(x + 1) is one less than x times x.
        let (a, b) = (Complex::new(&x - 1, x.clone()), Complex::new(&x + 1, x.clone()));
        let (c, d) = (Complex(a.1.clone(), a.0.clone()), Complex(b.1.clone(), b.0.clone()));
        check([&a, &c], [&b, &d], [[1, 1], [-1, -1]]);
    }
}

#[test]
fn products_that_reduce_to_almost_nothing_are_fully_reduced() {
    let mut rng = seeded(2);
    for part in [1.into(), power(33), &*P - 1] {
        for product in [Complex(part.clone(), 0.into()), Complex(0.into(), part)] {
            let (a, b) = (random(&mut rng), random(&mut rng));
            check([&a, &b], [&(&product * &a.inverse()), &(&product * &b.inverse())], [[0, 1], [1, 0]]);
        }
    }
}

#[test]
fn runs_of_bits_and_random_elements_match_the_model() {
    let mut rng = seeded(3);
    for bits in 1..128 {
        let run = Complex::new(power(bits) - 1, &*P - (power(bits) - 1));
        let factor = (rng.next_u32() % 4097) as i32 - 2048;
        check([&run, &random(&mut rng)], [&run.conjugate(), &random(&mut rng)], [[2048, factor], [-2048, 3]]);
    }
}

#[test]
fn inverses_and_roots_are_right_on_both_axes_and_off_them() {
    let mut rng = seeded(4);
    for root in edge_elements().into_iter().chain((5..15).map(|seed| random(&mut seeded(seed)))) {
        for denominator in [Complex::new(1, 0), random(&mut rng), random(&mut rng)] {
            let numerator = &(&root * &root) * &denominator;
            let [inverse, found] = inverse_and_root(numerator.words(), denominator.words());
            let found = Complex::from_words(found);
            assert_eq!(inverse, numerator.inverse().words());
            assert_eq!(&found * &found, &root * &root);
        }
    }
}
