//! The public working form.

use crate::common::be_bytes;
use crate::field::moduli::{self, from_words, named_primes, operands, runtime_field};
use num_bigint::BigUint;
use twinlane::field::{Arithmetic, FieldElement, WorkingPair};
use twinlane::internals::field::Declared;

/// Enters once, takes every operation through all the edge operands in turn, and looks at each step from outside.
fn follow_big_integers<'field, A: Arithmetic>(
    field: &A,
    enter: impl Fn([&A::Element; 2]) -> WorkingPair<'field, A::Element>,
    leave: impl Fn(&WorkingPair<'field, A::Element>) -> [A::Element; 2],
) {
    let p = from_words(field.modulus());
    let element = |value: &BigUint| field.from_be_bytes(&be_bytes(value, field.byte_len())).unwrap();
    let expect = |pair: &WorkingPair<'field, _>, values: &[BigUint; 2]| {
        assert_eq!(leave(pair), values.each_ref().map(element), "modulo {p:#x}");
    };
    let values = operands(&p);
    let mut model = [&p - 1u8, values[values.len() - 1].clone()];
    let mut pair = enter(model.each_ref().map(element).each_ref());
    for (first, second) in values.iter().zip(values.iter().rev()) {
        let (lanes, other) = ([first, second], enter([&element(first), &element(second)]));
        let lanewise = |model: &[BigUint; 2], step: &dyn Fn(&BigUint, &BigUint) -> BigUint| {
            [0, 1].map(|lane| step(&model[lane], lanes[lane]) % &p)
        };
        expect(&other, &lanewise(&model, &|_, b| b.clone()));
        expect(&(&pair + &other), &lanewise(&model, &|a, b| a + b));
        expect(&(&pair - &other), &lanewise(&model, &|a, b| a + &p - b));
        expect(&(&pair * &other), &lanewise(&model, &|a, b| a * b));

        let before = pair.clone();
        pair *= &other;
        pair -= &other;
        pair.square_assign();
        pair += &before;
        model = lanewise(&model, &|a, b| (a * b + &p - b).pow(2) + a);
        expect(&pair, &model);
    }

    // Sums alone must not grow out of the form.
    for _ in 0..100 {
        pair += &pair.clone();
    }
    expect(&pair, &model.map(|value| (value << 100) % &p));
}

#[test]
fn a_loop_in_a_declared_field_matches_big_integers() {
    fn check<F: FieldElement>() {
        follow_big_integers(&Declared::<F>::FIELD, WorkingPair::new, |pair| pair.to_elements());
    }
    check::<moduli::Three>();
    check::<moduli::P256>();
    check::<moduli::Secp256k1>();
    check::<moduli::Bn462>();
    check::<moduli::Full640>();
}

#[test]
fn a_loop_in_a_run_time_field_matches_big_integers() {
    for field in named_primes().iter().map(runtime_field) {
        follow_big_integers(&field, |elements| WorkingPair::in_field(&field, elements), |pair| pair.to_elements());
    }
}

#[test]
fn a_pair_goes_on_in_another_thread() {
    let mut pair = WorkingPair::new([&moduli::P256::from(3), &moduli::P256::from(5)]);
    let other = std::thread::spawn(move || {
        pair.square_assign();
        pair
    });
    assert_eq!(other.join().unwrap().to_elements(), [9, 25].map(moduli::P256::from));
}

#[test]
fn debug_prints_no_value() {
    assert_eq!(format!("{:?}", WorkingPair::new([&moduli::P256::from(7); 2])), "WorkingPair { .. }");
}

#[test]
fn a_pair_of_another_field_causes_no_panic() {
    let [small, large] = [13u8.into(), moduli::power_of_two(640) - 305u16].map(|p| runtime_field(&p));
    let pairs = [&small, &large].map(|field| WorkingPair::in_field(field, [&field.neg(&field.one()); 2]));
    let [first, _] = (&(&pairs[0] * &pairs[1]) - &pairs[1]).to_elements();
    assert!(format!("{first:?}").len() <= "0x".len() + 16, "only the field's own words are written");
}
