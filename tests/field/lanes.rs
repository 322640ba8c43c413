//! Every operation of the working form: programs run on the backend and on big integers, and must agree at each step.

use crate::common::rng::seeded;
use crate::field::moduli::{Check, from_words, on_all_fields, operands, power_of_two, random_below, to_words};
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use rand_core::Rng;
use std::array::from_fn;
use subtle::Choice;
use twinlane::field::{Arithmetic, RuntimeField};
use twinlane::internals::field::{Field, Job, Lane, MAX_PRODUCTS, MAX_WEIGHT};

type Pair = [BigUint; 2];

/// Makes one more pair. Numbers name the pairs made before.
#[derive(Clone, Debug)]
enum Step {
    Load(Pair),
    Zero,
    One,
    Mul(usize, usize),
    Square(usize),
    /// Of pairs as elements of Fp[i]/(i^2 + 1).
    ComplexProducts(Vec<(usize, usize)>),
    /// `load_unscaled`, times `radix`.
    LoadUnscaled(Pair),
    SumOfProducts(Vec<(usize, usize)>),
    Combine(Vec<(usize, [i32; 2])>),
    Add(usize, usize),
    Sub(usize, usize),
    Neg(usize),
    Pick([(usize, Lane); 2]),
    Assign(usize, usize, [bool; 2]),
    Negate(usize, [bool; 2]),
    /// In a table of these pairs, two to an entry; the result is the entry's second pair.
    Lookup(Vec<usize>, u32),
    Wipe(usize),
}

struct Program<'a>(&'a [Step]);

impl Job for Program<'_> {
    /// Each pair, and which of its lanes the backend calls zero.
    type Output = Vec<(Pair, [bool; 2])>;

    fn run<F: Field>(self, f: &F) -> Self::Output {
        let mut pairs = Vec::new();
        for step in self.0 {
            pairs.push(execute(f, step, &pairs));
        }
        let observe = |pair| {
            let (mut first, mut second) = (vec![u64::MAX; f.words()], vec![u64::MAX; f.words()]);
            f.store(pair, &mut first, &mut second);
            ([from_words(&first), from_words(&second)], f.is_zero(pair).map(|mask| Choice::from(mask).into()))
        };
        pairs.iter().map(observe).collect()
    }
}

fn execute<F: Field>(f: &F, step: &Step, pairs: &[F::Pair]) -> F::Pair {
    let masks = |lanes: &[bool; 2]| lanes.map(|holds| Choice::from(u8::from(holds)).into());
    let changed = |index: usize, change: &dyn Fn(&mut [F::Pair; 1])| {
        let mut pair = [pairs[index]];
        change(&mut pair);
        pair[0]
    };
    macro_rules! by_length {
        ($method:ident, $terms:ident, $term:expr, $($length:literal)*) => {
            match $terms.len() {
                $($length => f.$method::<$length>(from_fn(|index| $term($terms[index]))),)*
                length => unreachable!("no program has {length} terms"),
            }
        };
    }
    match step {
        Step::Load([a, b]) => f.load(&to_words(a, f.words()), &to_words(b, f.words())),
        Step::LoadUnscaled([a, b]) => {
            f.mul(&f.load_unscaled(&to_words(a, f.words()), &to_words(b, f.words())), &f.radix())
        }
        Step::ComplexProducts(terms) => {
            by_length!(sum_of_complex_products, terms, |(a, b): (usize, usize)| (&pairs[a], &pairs[b]), 1 2 3)
        }
        Step::Zero => f.zero(),
        Step::One => f.one(),
        Step::Mul(a, b) => f.mul(&pairs[*a], &pairs[*b]),
        Step::Square(a) => f.square(&pairs[*a]),
        Step::SumOfProducts(terms) => {
            by_length!(sum_of_products, terms, |(a, b): (usize, usize)| (&pairs[a], &pairs[b]), 1 2 3 4 6 12)
        }
        Step::Combine(terms) => by_length!(combine, terms, |(a, by): (usize, _)| (&pairs[a], by), 1 2 3 4 6),
        Step::Add(a, b) => f.add(&pairs[*a], &pairs[*b]),
        Step::Sub(a, b) => f.sub(&pairs[*a], &pairs[*b]),
        Step::Neg(a) => f.neg(&pairs[*a]),
        Step::Pick([a, b]) => f.pick((&pairs[a.0], a.1), (&pairs[b.0], b.1)),
        Step::Assign(a, b, lanes) => changed(*a, &|pair| f.assign(pair, &[pairs[*b]], masks(lanes))),
        Step::Negate(a, lanes) => changed(*a, &|pair| f.negate(&mut pair[0], masks(lanes))),
        Step::Lookup(table, index) => {
            let mut entry = [f.one(); 2];
            f.lookup(&mut entry, &table.iter().map(|&a| pairs[a]).collect::<Vec<_>>(), *index);
            entry[1]
        }
        Step::Wipe(a) => changed(*a, &|pair| f.wipe(pair)),
    }
}

/// One lane of a step, unreduced.
fn model(step: &Step, pairs: &[Pair], lane: usize) -> BigInt {
    let at = |index: usize| BigInt::from(pairs[index][lane].clone());
    match step {
        Step::Load(pair) | Step::LoadUnscaled(pair) => pair[lane].clone().into(),
        Step::ComplexProducts(terms) => {
            let product = |a: usize, b: usize, i: usize| BigInt::from(&pairs[a][i] * &pairs[b][lane ^ i]);
            terms.iter().map(|&(a, b)| product(a, b, 0) + product(a, b, 1) * [-1, 1][lane]).sum()
        }
        Step::Zero | Step::Wipe(_) => 0.into(),
        Step::One => 1.into(),
        Step::Mul(a, b) => at(*a) * at(*b),
        Step::Square(a) => at(*a) * at(*a),
        Step::SumOfProducts(terms) => terms.iter().map(|&(a, b)| at(a) * at(b)).sum(),
        Step::Combine(terms) => terms.iter().map(|&(a, factors)| at(a) * factors[lane]).sum(),
        Step::Add(a, b) => at(*a) + at(*b),
        Step::Sub(a, b) => at(*a) - at(*b),
        Step::Neg(a) => -at(*a),
        Step::Pick(sources) => pairs[sources[lane].0][sources[lane].1 as usize].clone().into(),
        Step::Assign(a, b, lanes) => at(if lanes[lane] { *b } else { *a }),
        Step::Negate(a, lanes) => at(*a) * if lanes[lane] { -1 } else { 1 },
        Step::Lookup(table, index) => table.chunks(2).nth(*index as usize).map_or(0.into(), |entry| at(entry[1])),
    }
}

fn compare(p: &BigUint, steps: &[Step], found: Vec<(Pair, [bool; 2])>) {
    let (mut pairs, modulus) = (Vec::new(), BigInt::from(p.clone()));
    assert_eq!(found.len(), steps.len());
    for (index, (step, found)) in steps.iter().zip(found).enumerate() {
        let pair: Pair = from_fn(|lane| model(step, &pairs, lane).mod_floor(&modulus).into_parts().1);
        let zeros = from_fn(|lane| pair[lane] == BigUint::ZERO);
        assert_eq!(found, (pair.clone(), zeros), "modulo {p:#x}, step {index}: {step:?}");
        pairs.push(pair);
    }
}

/// Makes a program for each field.
#[derive(Clone, Copy)]
struct Programs(fn(&BigUint) -> Vec<Step>);

impl Check for Programs {
    fn check<A: Arithmetic>(&self, field: &A) {
        let p = from_words(field.modulus());
        let steps = self.0(&p);
        compare(&p, &steps, field.run(Program(&steps)));
    }
}

/// Appends random steps, most of which use the latest results.
fn wander(steps: &mut Vec<Step>, seed: u64, count: usize) {
    let rng = &mut seeded(seed);
    let mut below = |limit: usize| rng.next_u32() as usize % limit;
    for _ in 0..count {
        let made = steps.len();
        let pairs: [usize; 2 * MAX_PRODUCTS] = from_fn(|_| made - 1 - below(made) % [2, 4, made][below(3)]);
        let (a, b, lanes) = (pairs[0], pairs[1], from_fn(|_| below(2) == 1));
        steps.push(match below(18) {
            0..2 => Step::Mul(a, b),
            2 => Step::Square(a),
            3..5 => {
                let terms = pairs.chunks(2).take([1, 2, 3, 4, 6, MAX_PRODUCTS][below(6)]);
                Step::SumOfProducts(terms.map(|term| (term[0], term[1])).collect())
            }
            5..9 => {
                let terms = [1, 2, 3, 4, 6][below(5)];
                let largest = [1, 2, 8, MAX_WEIGHT as usize / terms][below(4)];
                let mut factor = |_| below(2 * largest + 1) as i32 - largest as i32;
                Step::Combine(pairs[..terms].iter().map(|&pair| (pair, from_fn(&mut factor))).collect())
            }
            9 => Step::Add(a, b),
            10 => Step::Sub(a, b),
            11 => Step::Neg(a),
            12 => Step::Pick([a, b].map(|pair| (pair, [Lane::First, Lane::Second][below(2)]))),
            13 => Step::Assign(a, b, lanes),
            14 => Step::Negate(a, lanes),
            15..17 => {
                Step::ComplexProducts(pairs.chunks(2).take(1 + below(3)).map(|term| (term[0], term[1])).collect())
            }
            _ => Step::Lookup(pairs[..6].to_vec(), below(3) as u32),
        });
    }
}

/// Loads each value in each lane, beside a different one.
fn load_all(values: &[BigUint]) -> Vec<Step> {
    values.iter().zip(values.iter().rev()).map(|(a, b)| Step::Load([a.clone(), b.clone()])).collect()
}

/// Appends the heaviest operations on the latest pair, and goes on from the result.
fn strain(steps: &mut Vec<Step>) {
    let a = steps.len() - 1;
    steps.extend([
        Step::Combine(vec![(a, [MAX_WEIGHT, -MAX_WEIGHT])]),
        Step::Combine(vec![(a + 1, [-MAX_WEIGHT / 4, MAX_WEIGHT / 4]); 4]),
        Step::Mul(a + 1, a + 2),
        Step::Square(a + 2),
        Step::ComplexProducts(vec![(a + 1, a + 2); 3]),
        Step::SumOfProducts(vec![(a + 1, a + 2); MAX_PRODUCTS]),
        Step::SumOfProducts(vec![(a, a); MAX_PRODUCTS]),
    ]);
}

#[test]
fn long_random_chains_match_big_integers() {
    on_all_fields(Programs(|p| {
        let mut steps = vec![Step::Zero, Step::One];
        steps.extend(load_all(&operands(p)));
        steps.push(Step::LoadUnscaled([p - 1u8, random_below(&mut seeded(4), p)]));
        wander(&mut steps, p.bits(), 200);
        steps
    }));
}

#[test]
fn the_heaviest_operations_on_extreme_limbs_overflow_no_lane() {
    on_all_fields(Programs(|p| {
        // A run of ones, both as a plain integer and in the Montgomery form of each radix that a backend might use.
        let ones = power_of_two(p.bits() - 1) - 1u8;
        let radices =
            [28, 29].into_iter().flat_map(|limb| [0, 1].map(|extra| (p.bits().div_ceil(limb) + extra) * limb));
        let divided = |bits| &ones * ((p + 1u8) / 2u8).modpow(&BigUint::from(bits), p) % p;
        let mut values: Vec<_> = radices.chain([0, p.bits().next_multiple_of(64)]).map(divided).collect();
        values.extend([p - 1u8, p / 2u8]);
        let mut steps = Vec::new();
        for load in load_all(&values) {
            steps.push(load);
            strain(&mut steps);
        }
        steps
    }));
}

#[test]
fn sums_never_need_a_product_to_stay_in_bounds() {
    on_all_fields(Programs(|p| {
        let mut steps = load_all(&[p - 1u8, random_below(&mut seeded(1), p)]);
        for index in 1..100 {
            steps.push(match index / 20 {
                0 | 1 => Step::Add(index, index),
                2 => Step::Sub(index - 1, index),
                3 => Step::Combine(vec![(index, [MAX_WEIGHT, -MAX_WEIGHT])]),
                _ => Step::Combine(vec![(index, [3, -2]), (index - 1, [-1, 5])]),
            });
        }
        strain(&mut steps);
        steps
    }));
}

#[test]
fn every_form_of_zero_is_zero() {
    on_all_fields(Programs(|p| {
        let a = random_below(&mut seeded(2), p);
        let mut steps = load_all(&[(p - &a) % p, a]);
        steps.extend([Step::Add(0, 1), Step::Neg(2), Step::Sub(0, 0), Step::Mul(2, 1), Step::Wipe(1)]);
        steps.extend([Step::SumOfProducts(vec![(0, 0), (0, 1)]), Step::Combine(vec![(0, [2048; 2]), (1, [2048, 1])])]);
        steps.extend([1, u32::MAX].map(|past_the_end| Step::Lookup(vec![0, 1], past_the_end)));
        steps
    }));
}

#[test]
fn a_table_of_words_gives_the_entry_or_zeros() {
    struct Scan;
    impl Job for Scan {
        type Output = ();

        fn run<F: Field>(self, f: &F) {
            for (length, entries) in [(2, 1), (6, 5), (8, 16), (2 * f.words(), 33), (4 * f.words(), 2)] {
                let table: Vec<_> = (1..=length * entries).map(|word| (word as u64).wrapping_mul(!0 / 7)).collect();
                for index in [0, entries / 2, entries - 1, entries, u32::MAX as usize] {
                    let mut out = vec![u64::MAX; length];
                    f.lookup_words(&mut out, &table, entries, index as u32);
                    assert_eq!(out, table.chunks(length).nth(index).unwrap_or(&vec![0; length]));
                }
            }
        }
    }
    impl Check for Scan {
        fn check<A: Arithmetic>(&self, field: &A) {
            field.run(Self);
        }
    }
    crate::field::moduli::on_sample_fields(Scan);
}

/// For the test of every length, which builds each field once.
pub fn check_briefly(field: &RuntimeField) {
    let programs = Programs(|p| {
        let mut steps = load_all(&[p - 1u8, random_below(&mut seeded(3), p)]);
        strain(&mut steps);
        wander(&mut steps, p.bits(), 12);
        steps
    });
    programs.check(field);
}
