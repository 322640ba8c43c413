//! The operations on canonical elements.

use crate::common::be_bytes;
use crate::common::rng::{Failing, Stuck, random_bytes, seeded};
use crate::field::moduli::{
    self, Check, from_words, on_sample_fields, operands, power_of_two, random_below, solved_products,
};
use num_bigint::BigUint;
use std::fmt::Debug;
use twinlane::field::{Arithmetic, RuntimeField};
use twinlane::internals::field::Declared;

/// A field seen through big integers.
struct Model<'a, A> {
    field: &'a A,
    p: BigUint,
}

impl<'a, A: Arithmetic> Model<'a, A> {
    fn new(field: &'a A) -> Self {
        Self { field, p: from_words(field.modulus()) }
    }

    fn element(&self, value: &BigUint) -> A::Element {
        self.field.from_be_bytes(&be_bytes(value, self.field.byte_len())).unwrap()
    }

    fn integer(&self, element: &A::Element) -> BigUint {
        from_words(self.field.words(element))
    }

    #[track_caller]
    fn expect(&self, found: &A::Element, unreduced: BigUint, inputs: &dyn Debug) {
        assert_eq!(self.integer(found), unreduced % &self.p, "modulo {:#x}, from {inputs:x?}", self.p);
    }

    fn check_products(&self, pairs: &[[BigUint; 2]]) {
        for (index, first @ [a, b]) in pairs.iter().enumerate() {
            let second @ [c, d] = &pairs[(index + 1) % pairs.len()];
            let [w, x, y, z] = [a, b, c, d].map(|value| self.element(value));
            let (products, squares) = (self.field.mul_dual([&w, &y], [&x, &z]), self.field.square_dual([&x, &z]));
            self.expect(&self.field.mul(&w, &x), a * b, first);
            self.expect(&products[0], a * b, first);
            self.expect(&products[1], c * d, second);
            self.expect(&self.field.square(&x), b * b, b);
            self.expect(&squares[0], b * b, b);
            self.expect(&squares[1], d * d, d);
        }
    }

    fn check_inverse(&self, a: &BigUint) {
        let element = self.element(a);
        let inverse = self.field.invert(&element).into_option();
        assert_eq!(inverse, self.field.invert_vartime(&element), "{a:#x} modulo {:#x}", self.p);
        match inverse.map(|inverse| self.integer(&inverse)) {
            Some(inverse) => assert!(inverse < self.p && inverse * a % &self.p == 1u8.into(), "{a:#x} {:#x}", self.p),
            None => assert_eq!(*a, BigUint::ZERO),
        }
    }
}

/// Each operand with itself and with a few others.
fn operand_pairs(p: &BigUint) -> Vec<[BigUint; 2]> {
    let values = operands(p);
    let pair = |index: usize, step: usize| [values[index].clone(), values[(index + step) % values.len()].clone()];
    (0..values.len()).flat_map(|index| [0, 1, 3].map(|step| pair(index, step))).collect()
}

/// Declares a test that runs on a declared field and on many run-time ones.
macro_rules! field_test {
    ($name:ident, |$model:ident, $field:ident, $p:ident| $body:block) => {
        #[test]
        fn $name() {
            struct Test;
            impl Check for Test {
                fn check<A: Arithmetic>(&self, field: &A) {
                    let $model = Model::new(field);
                    let ($field, $p) = (field, &$model.p);
                    $body
                }
            }
            on_sample_fields(Test);
        }
    };
}

field_test!(sums_and_signs_match_big_integers, |model, field, p| {
    for pair @ [a, b] in &operand_pairs(p) {
        let (x, y) = (model.element(a), model.element(b));
        model.expect(&field.add(&x, &y), a + b, pair);
        model.expect(&field.sub(&x, &y), a + p - b, pair);
        model.expect(&field.neg(&x), p - a, a);
        let found = [field.is_zero(&x), field.is_odd(&x), field.is_high(&x)].map(bool::from);
        assert_eq!(found, [*a == BigUint::ZERO, a.bit(0), *a > p / 2u8], "{a:#x} modulo {p:#x}");
    }
});

field_test!(products_of_extreme_limbs_lose_no_carry, |model, _field, p| {
    model.check_products(&operand_pairs(p));
});

field_test!(products_on_the_edge_of_the_last_subtraction_are_reduced, |model, _field, p| {
    model.check_products(&solved_products(p));
});

field_test!(sums_of_products_match_big_integers, |model, field, p| {
    let pairs = operand_pairs(p);
    let elements: Vec<_> = pairs.iter().map(|pair| pair.each_ref().map(|value| model.element(value))).collect();
    for count in [0, 1, 2, 13, pairs.len()] {
        let found = field.sum_of_products(elements.iter().rev().take(count).map(|[a, b]| (a, b)));
        model.expect(&found, pairs.iter().rev().take(count).map(|[a, b]| a * b).sum(), &count);
    }
});

field_test!(inverses_are_right_and_zero_has_none, |model, _field, p| {
    operands(p).iter().for_each(|a| model.check_inverse(a));
});

field_test!(batch_inversion_passes_over_zeros, |model, field, p| {
    let elements: Vec<_> = operands(p).iter().cycle().take(35).map(|a| model.element(a)).collect();
    for count in [0, 1, 2, elements.len()] {
        let mut inverses = elements[..count].to_vec();
        field.batch_invert(&mut inverses);
        for (a, inverse) in elements.iter().zip(&inverses) {
            let found = if *a == field.zero() { field.add(inverse, &field.one()) } else { field.mul(a, inverse) };
            assert_eq!(found, field.one(), "{a:?} modulo {p:#x}");
        }
    }
});

field_test!(only_squares_have_roots_in_either_lane, |model, field, p| {
    let a = random_below(&mut seeded(2), &(p - 1u8)) + 1u8;
    let square = &a * &a % p;
    let [square, other] = [&square, &(&square * field.non_residue() % p)].map(|value| model.element(value));
    let [root, none] = field.sqrt_dual([&square, &other]).map(|root| root.into_option());
    assert!([p - &a, a].contains(&model.integer(&root.unwrap())) && none.is_none(), "modulo {p:#x}");
    let found = field.sqrt_dual([&field.zero(), &square]).map(|root| root.into_option());
    assert_eq!(found, [Some(field.zero()), root], "modulo {p:#x}");
});

field_test!(powers_match_big_integers, |model, field, p| {
    let bases = [random_below(&mut seeded(3), p), p - 1u8];
    for exponent in [&[][..], &[0, 0], &[1], &[2], &[0x1f], &[0x8421_0fed_0000_a561, 0x13, 0]] {
        let powers = field.pow_dual_vartime([&model.element(&bases[0]), &model.element(&bases[1])], exponent);
        for (power, base) in powers.iter().zip(&bases) {
            model.expect(power, base.modpow(&from_words(exponent), p), &exponent);
        }
    }
});

field_test!(only_reduced_encodings_of_the_right_length_decode, |model, field, p| {
    let length = field.byte_len();
    let mut buffer = vec![0xaa; length + 16];
    for (offset, a) in (0..16).zip(operands(p)) {
        let bytes = &mut buffer[offset..offset + length];
        field.write_be_bytes(&model.element(&a), bytes);
        assert_eq!(bytes, be_bytes(&a, length));
        model.expect(&field.from_be_bytes(bytes).unwrap(), a, &offset);
    }
    for bad in [be_bytes(p, length), vec![0xff; length], vec![0; length - 1], vec![0; length + 1]] {
        assert!(bool::from(field.from_be_bytes(&bad).is_none()), "{bad:x?} modulo {p:#x}");
    }
});

field_test!(integers_of_any_length_are_reduced, |model, field, p| {
    let (rng, length) = (&mut seeded(4), field.byte_len());
    for length in [0, 1, length - 1, length, length + 1, 2 * length, 2 * length + 1, 200] {
        for bytes in [vec![0xff; length], random_bytes(rng, length)] {
            model.expect(&field.reduce_be_bytes(&bytes), BigUint::from_bytes_be(&bytes), &bytes);
        }
    }
    model.expect(&field.reduce_be_bytes(&p.to_bytes_be()), BigUint::ZERO, p);
    model.expect(&field.from_u64(u64::MAX), u64::MAX.into(), &());
    model.expect(&field.try_random(&mut Stuck(0xff)).unwrap(), power_of_two(8 * length as u64 + 128) - 1u8, &());
    assert!(field.try_random(&mut Failing).is_err());
});

#[test]
fn the_operators_of_each_declared_field_match_big_integers() {
    fn compare(p: &BigUint, compute: &dyn Fn([&[u64]; 2]) -> [BigUint; 3]) {
        for [a, b] in operand_pairs(p).iter().chain(&solved_products(p)) {
            let words = [a, b].map(|value| moduli::to_words(value, p.bits().div_ceil(64) as usize));
            let expected = [a + b, a + p - b, a * b].map(|value| value % p);
            assert_eq!(compute([&words[0], &words[1]]), expected, "{a:#x} and {b:#x} modulo {p:#x}");
        }
    }
    struct Operators;
    impl Check for Operators {
        fn check<A: Arithmetic>(&self, field: &A) {
            compare(&from_words(field.modulus()), &|words| {
                let (mut a, mut b) = (field.zero(), field.zero());
                field.words_mut(&mut a).copy_from_slice(words[0]);
                field.words_mut(&mut b).copy_from_slice(words[1]);
                let integer = |element| from_words(field.words(&element));
                [integer(field.add(&a, &b)), integer(field.sub(&a, &b)), integer(field.mul(&a, &b))]
            });
        }
    }
    moduli::on_declared_fields(Operators);
}

#[test]
fn a_sum_of_thousands_of_the_largest_products_does_not_overflow() {
    let minus_one = -moduli::Full128::from(1);
    for count in [4094, 4095, 4096, 9000] {
        let sum = Declared::FIELD.sum_of_products(std::iter::repeat_n((&minus_one, &minus_one), count));
        assert_eq!(sum, moduli::Full128::from(count as u64));
    }
}

#[test]
fn inversion_is_right_for_each_power_of_two_and_many_random_values() {
    let model = Model::new(&Declared::<moduli::P256Order>::FIELD);
    let rng = &mut seeded(6);
    for power in (0..256).map(power_of_two) {
        for a in [&model.p - &power, random_below(rng, &model.p), random_below(rng, &power), power] {
            model.check_inverse(&a);
        }
    }
}

#[test]
fn toy_fields_are_right_throughout() {
    for p in [3u64, 5, 7, 13, 17, 41, 97] {
        let field = RuntimeField::new(&p.to_be_bytes()).unwrap();
        let model = Model::new(&field);
        for a in 0..p {
            let x = field.from_u64(a);
            model.check_inverse(&a.into());
            let root = field.sqrt(&x).into_option().map(|root| field.square(&root));
            assert_eq!(root, (0..p).any(|b| b * b % p == a).then_some(x), "the root of {a} modulo {p}");
            (0..p).for_each(|b| model.expect(&field.mul(&x, &field.from_u64(b)), (a * b).into(), &[a, b]));
        }
    }
}

/// For the test of every length, which builds each field once.
pub fn check_briefly(field: &RuntimeField) {
    let model = Model::new(field);
    let values = [&model.p - 1u8, random_below(&mut seeded(7), &model.p)];
    values.iter().for_each(|a| model.check_inverse(a));
    model.check_products(&[values.clone(), [values[0].clone(), values[0].clone()]]);
}
