//! Choosing a modulus at run time.

use crate::field::moduli::{extreme_primes, named_primes, power_of_two, runtime_field};
use num_bigint::BigUint;
use twinlane::field::{Arithmetic, ModulusError, RuntimeField};

fn refusal(modulus: &BigUint) -> Option<ModulusError> {
    RuntimeField::new(&modulus.to_bytes_be()).err()
}

#[test]
fn the_largest_prime_of_every_length_gives_a_working_field() {
    crate::common::assert_expected_backend();
    for [p, _] in extreme_primes() {
        let field = runtime_field(&p);
        assert_eq!(u64::from(field.bits()), p.bits());
        crate::field::canonical::check_briefly(&field);
        crate::field::lanes::check_briefly(&field);
    }
}

#[test]
fn small_moduli_are_accepted_exactly_when_odd_and_prime() {
    for n in (0u32..300).chain(16_200..17_000) {
        let odd_prime = n > 2 && (2..=n.isqrt()).all(|divisor| n % divisor != 0);
        assert_eq!(refusal(&n.into()), (!odd_prime).then_some(ModulusError::NotOddPrime), "{n}");
    }
}

#[test]
fn composites_that_pass_half_of_the_test_are_refused() {
    let strong_to_base_two =
        [127 * 337, 151 * 751 * 28_351, 1093 * 1093, 3511 * 3511, (1 << 67) - 1, (1 << 64) + 1u128];
    let extra_strong_lucas = [83 * 337, 67 * 443, 59 * 521, 47 * 673, 191 * 379];
    for n in strong_to_base_two.into_iter().chain(extra_strong_lucas) {
        assert_eq!(refusal(&n.into()), Some(ModulusError::NotOddPrime), "{n}");
    }
    assert_eq!(refusal(&(power_of_two(631) - 1u8)), Some(ModulusError::NotOddPrime));
}

#[test]
fn products_and_squares_of_large_primes_are_refused() {
    let primes: Vec<_> = named_primes().into_iter().filter(|p| p.bits() <= 256).collect();
    for pair in primes.windows(2) {
        assert_eq!(refusal(&(&pair[0] * &pair[1])), Some(ModulusError::NotOddPrime));
    }
    assert_eq!(refusal(&primes.last().unwrap().pow(2)), Some(ModulusError::NotOddPrime));
}

#[test]
fn length_is_judged_without_leading_zeros() {
    assert_eq!(RuntimeField::new(&[]), Err(ModulusError::NotOddPrime));
    assert_eq!(refusal(&(power_of_two(640) + 115u8)), Some(ModulusError::TooLarge));
    assert_eq!(RuntimeField::new(&vec![0xff; 1 << 20]), Err(ModulusError::TooLarge));
    assert_eq!(RuntimeField::new(&[&[0; 100][..], &[13]].concat()), Ok(runtime_field(&13u8.into())));
}

#[test]
fn an_element_of_another_field_causes_no_panic() {
    let fields = [13u8.into(), power_of_two(640) - 305u16].map(|p| runtime_field(&p));
    let stranger = fields[1].neg(&fields[1].one());
    let field = &fields[0];
    let results = [field.mul(&stranger, &stranger), field.invert(&stranger).unwrap_or(field.zero())];
    for result in results.iter().chain(&field.square_dual([&stranger; 2])) {
        assert!(format!("{result:?}").len() <= "0x".len() + 16, "only the field's own words are written");
    }
}
