//! Full products, by every method.

use crate::bigint::operands::*;
use crate::common::rng::seeded;
use proptest::prelude::*;
use twinlane::bigint::{Product, U512};
use twinlane::internals::bigint::{products, squares};

fn check(a: &[u64], b: &[u64]) {
    let len = 2 * a.len();
    let (product, square) = (limbs(&(big(a) * big(b)), len), limbs(&big(a).pow(2), len));
    for (method, actual) in products(a, b).iter().enumerate() {
        assert_eq!(*actual, product, "product {method} of {a:x?} and {b:x?}");
    }
    for (method, actual) in squares(a).iter().enumerate() {
        assert_eq!(*actual, square, "square {method} of {a:x?}");
    }
}

#[test]
fn no_carry_is_lost_at_any_size() {
    let mut rng = seeded(1);
    for len in 8..=128 {
        check(&vec![u64::MAX; len], &vec![u64::MAX; len]);
        check(&edgy(&mut rng, len), &edgy(&mut rng, len));
        check(&random(&mut rng, len), &random(&mut rng, len));
        let extreme = limbs(&with_digits(EXTREME_DIGITS[len % 3], 64 * len), len);
        check(&extreme, &extreme);
    }
}

#[test]
fn no_carry_is_lost_in_the_kernel_for_512_bits() {
    let mut rng = seeded(6);
    let mut operands = vec![vec![u64::MAX; 8], random(&mut rng, 8)];
    operands.extend((0..40).map(|_| edgy(&mut rng, 8)));
    let integer = |limbs: &[u64]| U512::from_limbs(limbs.try_into().unwrap());
    let value = |product: Product<8>| big(&[product.low().to_limbs(), product.high().to_limbs()].concat());
    for a in &operands {
        assert_eq!(value(integer(a).widening_square()), big(a).pow(2), "{a:x?}");
        for b in &operands {
            assert_eq!(value(integer(a).widening_mul(&integer(b))), big(a) * big(b), "{a:x?} {b:x?}");
        }
    }
}

#[test]
fn karatsuba_holds_for_equal_halves_and_both_signs_of_their_difference() {
    for half in [5, 8, 16, 32] {
        let halves = [vec![0; half], vec![u64::MAX; half], random(&mut seeded(2), half)];
        let operands: Vec<_> =
            halves.iter().flat_map(|low| halves.iter().map(move |high| [&low[..], high].concat())).collect();
        for a in &operands {
            operands.iter().for_each(|b| check(a, b));
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases(48))]

    #[test]
    fn products_agree_with_num_bigint((a, b) in (8..=128usize).prop_flat_map(|len| (any_limbs(len), any_limbs(len)))) {
        check(&a, &b);
    }
}
