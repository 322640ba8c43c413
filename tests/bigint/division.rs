//! Long division, exact division and greatest common divisors.

use crate::bigint::operands::*;
use crate::common::rng::seeded;
use num_integer::Integer;
use proptest::prelude::*;
use twinlane::internals::bigint::{divide, gcd_and_cofactor};

fn check(a: &[u64], b: &[u64]) {
    for [quotient, remainder] in divide(a, b) {
        assert_eq!((big(&quotient), big(&remainder)), big(a).div_rem(&big(b)), "{a:x?} over {b:x?}");
    }
}

#[test]
fn division_agrees_with_num_bigint_at_every_shift_of_the_divisor() {
    let mut rng = seeded(6);
    for bits in (1..=260usize).chain([1023, 1024, 2047, 2048, 8192]) {
        let (len, top) = (bits.div_ceil(64), power_of_two(bits - 1));
        for low in [vec![], vec![1], vec![u64::MAX; len], edgy(&mut rng, len), random(&mut rng, len)] {
            let divisor = limbs(&(big(&low) % &top + &top), len);
            for a in [vec![u64::MAX; 2 * len + 1], edgy(&mut rng, len + 3), random(&mut rng, len + 2), vec![]] {
                check(&a, &divisor);
            }
        }
    }
}

/// Just below a multiple, the estimate of the last digit is one too large; below a shifted divisor, it overflows.
#[test]
fn digits_are_corrected_next_to_multiples_of_the_divisor() {
    let mut rng = seeded(7);
    for round in 0..600 {
        let len = 1 + round % 5;
        let divisor = big(&if round % 2 == 0 { edgy(&mut rng, len) } else { random(&mut rng, len) }) + 1u8;
        for quotient in [big(&edgy(&mut rng, 2)) + 1u8, big(&random(&mut rng, 2)), power_of_two(32 * (round % 7))] {
            let multiple = quotient * &divisor;
            for a in [&multiple - 1u8, &multiple + 1u8, multiple] {
                check(&a.to_u64_digits(), &divisor.to_u64_digits());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded_cases(64))]

    #[test]
    fn division_agrees_with_num_bigint(a in any_limbs(1..13), b in any_limbs(1..8)) {
        check(&a, &(big(&b) + 1u8).to_u64_digits());
    }

    #[test]
    fn gcd_and_cofactor_agree_with_num_bigint(a in any_limbs(1..6), b in any_limbs(1..6), shared in any_limbs(1..3)) {
        let shared = big(&shared) * 2u8 + 1u8;
        let (odd, other) = ((big(&a) * 2u8 + 1u8) * &shared, big(&b) * shared);
        let actual = gcd_and_cofactor(&limbs(&odd, 8), &limbs(&other, 8)).map(|result| big(&result));
        prop_assert_eq!(actual, [odd.gcd(&other), &other / odd.gcd(&other)]);
    }
}
