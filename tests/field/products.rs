//! Each way of reducing a product of canonical elements, on the edges of its last steps.

use crate::common::rng::seeded;
use crate::field::moduli::{self, Check, extreme_limbs, from_words, operands, power_of_two, to_words};
use num_bigint::BigUint;
use twinlane::field::Arithmetic;
use twinlane::internals::field::dual_sos;

/// Extreme operands, and pairs solved for chosen residues.
///
/// Barrett's estimate falls short when the residue is small. A fold's last correction turns at zero, its rounding at
/// half the modulus, and its carries run furthest around the gap below the next power of two.
fn pairs(p: &BigUint, rounds: usize) -> Vec<[BigUint; 2]> {
    let (rng, bits, values) = (&mut seeded(5), p.bits(), operands(p));
    let gap = power_of_two(bits) - p;
    let mut residues = vec![1u8.into(), power_of_two(33), p / 2u8, power_of_two(bits - 1), p - 1u8];
    residues.extend([&gap - 1u8, &gap + 1u8, &gap * 2u8, gap]);

    let mut pairs: Vec<_> = values.iter().flat_map(|a| [[a.clone(), a.clone()], [a.clone(), p - 1u8]]).collect();
    for round in 0..rounds {
        let mut extreme = || extreme_limbs(rng, bits, [32, 32, 28][round % 3]) % p;
        let a = extreme() % (p - 1u8) + 1u8;
        let inverse = a.modinv(p).unwrap();
        pairs.extend(residues.iter().map(|residue| [a.clone(), residue * &inverse % p]));
        pairs.extend([(); 6].map(|()| [extreme(), extreme()]));
    }
    pairs
}

/// From two factors for each lane to the two products, by each method.
type Multiply<'a> = dyn Fn([[&[u64]; 2]; 2]) -> Vec<[BigUint; 2]> + 'a;

/// Gives each pair to `multiply` in both lanes, beside another.
fn compare(p: &BigUint, rounds: usize, multiply: &Multiply) {
    let pairs = pairs(p, rounds);
    for ([a, b], [c, d]) in pairs.iter().zip(pairs.iter().rev()) {
        let [w, x, y, z] = [a, b, c, d].map(|value| to_words(value, p.bits().div_ceil(64) as usize));
        let found = multiply([[&w, &y], [&x, &z]]);
        let expected = [[a * b % p, c * d % p], [a * a % p, c * c % p]];
        assert_eq!(found, [expected.clone(), expected].concat()[..found.len()], "{a:#x} {b:#x} {c:#x} {d:#x} {p:#x}");
    }
}

fn element<A: Arithmetic>(field: &A, words: &[u64]) -> A::Element {
    let mut element = field.zero();
    field.words_mut(&mut element).copy_from_slice(words);
    element
}

fn integers<A: Arithmetic>(field: &A, results: &[[A::Element; 2]]) -> Vec<[BigUint; 2]> {
    results.iter().map(|pair| pair.map(|element| from_words(field.words(&element)))).collect()
}

struct SingleAndDual(usize);

impl Check for SingleAndDual {
    fn check<A: Arithmetic>(&self, field: &A) {
        compare(&from_words(field.modulus()), self.0, &|operands| {
            let [[a, c], [b, d]] = operands.map(|lanes| lanes.map(|words| element(field, words)));
            let singles = [[field.mul(&a, &b), field.mul(&c, &d)], [field.square(&a), field.square(&c)]];
            let duals = [field.mul_dual([&a, &c], [&b, &d]), field.square_dual([&a, &c])];
            integers(field, &[singles, duals].concat())
        });
    }
}

#[test]
fn declared_fields_finish_their_folds_and_corrections() {
    moduli::on_declared_fields(SingleAndDual(24));
}

#[test]
fn run_time_fields_finish_their_corrections() {
    moduli::on_runtime_fields(SingleAndDual(3));
}

#[test]
fn dual_sos_multiplies_and_squares_wherever_there_is_neon() {
    struct DualSos;
    impl Check for DualSos {
        fn check<A: Arithmetic>(&self, field: &A) {
            if twinlane::backend_name() == "portable" {
                return assert_eq!(dual_sos(field, [&field.one(); 2], None), None);
            }
            let p = from_words(field.modulus());
            let products = |operands: [[&[u64]; 2]; 2]| {
                let [a, b] = operands.map(|lanes| lanes.map(|words| element(field, words)));
                integers(field, &[Some(b.each_ref()), None].map(|b| dual_sos(field, a.each_ref(), b).unwrap()))
            };
            compare(&p, 1, &products);
            for [a, b] in moduli::solved_products(&p) {
                let [x, y] = [&a, &b].map(|value| to_words(value, field.modulus().len()));
                assert_eq!(products([[&x, &y], [&y, &x]])[0], [(); 2].map(|()| &a * &b % &p), "{a:#x} {b:#x} {p:#x}");
            }
        }
    }
    moduli::on_runtime_fields(DualSos);
}
