//! Every field kernel on the largest limbs that its format allows.

use super::generated::{GENERAL_SETS, SETS};
use super::{KernelSet, modulus};
use crate::backend::Neon;
use crate::backend::table::MAX_LIMBS;
use crate::formulas::MAX_WEIGHT;
use crate::words::Constants;
use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use std::vec::Vec;
use std::{format, vec};

/// Pairs in a row.
type Limbs = Vec<[i32; 2]>;

struct Bench {
    set: &'static KernelSet,
    p: BigInt,
    modulus: [i32; 4 + 2 * MAX_LIMBS],
    state: u64,
}

fn pointer(limbs: &[[i32; 2]]) -> *const u32 {
    limbs.as_ptr().cast()
}

impl Bench {
    /// A set's own modulus, or else the largest, one with every balanced digit at its largest, and a tiny one.
    fn all(set: &'static KernelSet, own: &[u64]) -> Vec<Self> {
        let top = BigUint::from(1u8) << set.bound_bits.min(640);
        let halves = |digit: u32| (0..set.limbs).fold(BigUint::ZERO, |sum, _| (sum << set.limb_bits) + digit) % &top;
        let moduli = match own {
            [] => vec![
                &top - 1u8,
                halves((1 << (set.limb_bits - 1)) - 1),
                halves((1 << (set.limb_bits - 1)) + 1),
                13u8.into(),
            ],
            _ => vec![own.iter().rev().fold(BigUint::ZERO, |sum, &word| (sum << 64) + word)],
        };
        let bench = |p: BigUint| {
            let modulus = modulus::digits(&Constants::new(&p.to_u64_digits()), set);
            Self { set, p: p.into(), modulus, state: 1 }
        };
        moduli.into_iter().map(bench).collect()
    }

    fn limb_bounds(&self, index: usize) -> [i32; 2] {
        let KernelSet { limbs, limb_bits, bound_bits, .. } = *self.set;
        let top = 7 << (bound_bits - limb_bits * (limbs as u32 - 1) - 1);
        if index % limbs + 1 == limbs { [-top, top] } else { [-8, (1 << limb_bits) + 8] }
    }

    fn random(&mut self) -> usize {
        self.state = self.state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.state >> 40) as usize
    }

    /// Every limb is at one end of its range. Each lane is mostly at the top, or else at the bottom or mixed.
    fn extreme(&mut self, pairs: usize) -> Limbs {
        let mut limbs = Vec::new();
        for _ in 0..pairs {
            let kinds = [self.random() % 6, self.random() % 6];
            for index in 0..self.set.limbs {
                let is_top = index + 1 == self.set.limbs;
                let end = |kind: usize| [0, self.random() % 2, usize::from(!is_top), 1, 1, 1][kind];
                let ends = kinds.map(end);
                limbs.push(ends.map(|end| self.limb_bounds(index)[end]));
            }
        }
        limbs
    }

    fn residues(&self, pair: &[[i32; 2]]) -> [BigInt; 2] {
        let value =
            |lane: usize| pair.iter().rev().fold(BigInt::ZERO, |sum, limb| (sum << self.set.limb_bits) + limb[lane]);
        [0, 1].map(|lane| value(lane).mod_floor(&self.p))
    }

    /// The same elements, fully reduced.
    fn canonical(&self, pairs: &[[i32; 2]]) -> Limbs {
        let limb = |value: &BigInt, index: usize| {
            let shifted = value >> (index as u32 * self.set.limb_bits);
            i32::try_from(shifted % (1 << self.set.limb_bits)).expect("one limb")
        };
        let split =
            |values: [BigInt; 2]| (0..self.set.limbs).map(move |index| values.each_ref().map(|v| limb(v, index)));
        pairs.chunks(self.set.limbs).flat_map(|pair| split(self.residues(pair))).collect()
    }

    /// Returns what a kernel writes, having checked that it is within the format.
    fn run(&self, pairs: usize, call: impl FnOnce(*mut u32, *const u32)) -> Limbs {
        let mut out = vec![[i32::MIN; 2]; pairs * self.set.limbs];
        call(out.as_mut_ptr().cast(), core::ptr::from_ref(&self.modulus).cast());
        for (index, limb) in out.iter().enumerate() {
            let [min, max] = self.limb_bounds(index);
            assert!(limb.iter().all(|lane| (min..=max).contains(lane)), "limb {index} is {limb:?}, modulo {}", self.p);
        }
        out
    }

    fn assert_product(&self, name: &str, expected: [BigInt; 2], call: impl FnOnce(*mut u32, *const u32)) {
        let radix_bits = if self.set.is_montgomery { self.set.limbs as u32 * self.set.limb_bits } else { 0 };
        let found = self.residues(&self.run(1, call)).map(|lane| (lane << radix_bits) % &self.p);
        assert_eq!(found, expected.map(|lane| lane.mod_floor(&self.p)), "{name} modulo {}", self.p);
    }

    fn check_products(&mut self) {
        let operands: [Limbs; 6] = core::array::from_fn(|_| self.extreme(1));
        let ([a, b, c, d, e, f], x) =
            (operands.each_ref().map(|x| pointer(x)), operands.each_ref().map(|x| self.residues(x)));
        let product = |i: usize, j: usize| [0, 1].map(|lane| &x[i][lane] * &x[j][lane]);
        let sum = |[a0, a1]: [BigInt; 2], [b0, b1]: [BigInt; 2]| [a0 + b0, a1 + b1];
        let complex = |count: usize| {
            let term = |[[a0, a1], [b0, b1]]: &[[BigInt; 2]; 2]| [a0 * b0 - a1 * b1, a0 * b1 + a1 * b0];
            x.as_chunks().0[..count].iter().map(term).reduce(sum).expect("a term")
        };
        let set = self.set.kernels;
        // SAFETY: the tests have seen NEON, and every buffer is one pair of the set's format.
        unsafe {
            self.assert_product("mul", product(0, 1), |out, p| (set.mul)(out, a, b, p));
            self.assert_product("square", product(0, 0), |out, p| (set.square)(out, a, a, p));
            self.assert_product("sum", sum(product(0, 1), product(2, 3)), |out, p| {
                (set.two_products)(out, a, b, p, c, d)
            });
            set.complex1.inspect(|kernel| self.assert_product("complex1", complex(1), |out, p| kernel(out, a, b, p)));
            set.complex2
                .inspect(|kernel| self.assert_product("complex2", complex(2), |out, p| kernel(out, a, b, p, c, d)));
            set.complex3.inspect(|kernel| {
                self.assert_product("complex3", complex(3), |out, p| kernel(out, a, b, p, c, d, e, f))
            });
        }
    }

    fn check_sums(&mut self, count: usize) {
        let terms: [Limbs; 4] = core::array::from_fn(|_| self.extreme(1));
        let mut factor = |_| MAX_WEIGHT / count as i32 * [1, 1, -1][self.random() % 3];
        let factors: Limbs = (0..count).map(|_| [0, 1].map(&mut factor)).collect();
        let ([a, b, c, d], set, weights) =
            (terms.each_ref().map(|term| pointer(term)), self.set.kernels, pointer(&factors));
        // SAFETY: as above, with a pair of factors for each term.
        let sum = self.run(1, |out, p| unsafe {
            match count {
                1 => (set.combine1)(out, weights, p, a),
                2 => (set.combine2)(out, weights, p, a, b),
                3 => (set.combine3)(out, weights, p, a, b, c),
                _ => (set.combine4)(out, weights, p, a, b, c, d),
            }
        });
        let expected = |lane: usize| {
            let multiples =
                terms.iter().zip(&factors).map(|(term, factors)| &self.residues(term)[lane] * factors[lane]);
            multiples.sum::<BigInt>().mod_floor(&self.p)
        };
        assert_eq!(self.residues(&sum), [0, 1].map(expected), "{count} multiples modulo {}", self.p);
    }
}

#[test]
fn products_and_sums_are_exact_at_the_largest_limbs() {
    let Some(_) = Neon::detect() else { return };
    for set in SETS.iter().chain(GENERAL_SETS) {
        for mut bench in Bench::all(set, set.modulus) {
            for round in 0..16 {
                bench.check_products();
                bench.check_sums(1 + round % 4);
            }
        }
    }
}

/// That each computes its formula is tested where the formula is, on ordinary limbs.
#[test]
fn fused_formulas_give_the_same_at_the_largest_limbs_and_in_place() {
    let Some(_) = Neon::detect() else { return };
    let sets = SETS.iter().chain(GENERAL_SETS);
    let slots = sets
        .flat_map(|set| set.fused.entries().filter_map(move |(name, pairs, kernel)| Some((set, name, pairs, kernel?))));
    for (set, name, [a_pairs, b_pairs, out_pairs], kernel) in slots {
        for mut bench in Bench::all(set, set.modulus) {
            for _ in 0..8 {
                let (a, b) = (bench.extreme(a_pairs), bench.extreme(b_pairs));
                let evaluate = |a: &[[i32; 2]], b: &[[i32; 2]], in_place: bool| {
                    // SAFETY: the buffers have the sizes in the table, and `a` is copied to `out` only if it fits.
                    bench.canonical(&bench.run(out_pairs, |out, p| unsafe {
                        if in_place && a_pairs == out_pairs {
                            out.copy_from(pointer(a), 2 * a.len());
                            return kernel(out, out, pointer(b), p);
                        }
                        kernel(out, pointer(a), pointer(b), p)
                    }))
                };
                let context = format!("{name} modulo {}", bench.p);
                assert_eq!(
                    evaluate(&a, &b, true),
                    evaluate(&bench.canonical(&a), &bench.canonical(&b), false),
                    "{context}"
                );
            }
        }
    }
}
