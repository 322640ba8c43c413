//! Generated elements of prime fields, against num-bigint.

use super::moduli::{declared_subjects, extreme_primes, named_primes};
use super::subjects::{Results, Subject, at_run_time};
use crate::common::cases::for_integers_below;

fn check(Subject { p, compute }: &Subject, cases: u32) {
    for_integers_below(&[p; 4], cases, &|integers| {
        let [a, b, c, d] = integers else { unreachable!() };
        let expected = Results {
            linear: [(a + b) % p, (a + p - b) % p, (p - a) % p],
            single: [a * b % p, c * c % p],
            dual_products: [a * b % p, c * d % p],
            dual_squares: [a * a % p, d * d % p],
            sum_of_products: (a * b + c * d) % p,
            inverses: [a.modinv(p), b.modinv(p)],
        };
        assert_eq!(compute(integers), expected);
    });
}

#[test]
fn declared_fields_agree_with_integers() {
    declared_subjects().iter().for_each(|field| check(field, 48));
}

#[test]
fn run_time_fields_agree_with_integers() {
    // 17 shares no factor with a limb's width, so these lengths end at every kind of place in a limb.
    let extreme = extreme_primes().step_by(17).flatten();
    named_primes().into_iter().chain(extreme).for_each(|p| check(&at_run_time(p), 12));
}
