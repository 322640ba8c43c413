//! Every field kernel on the largest limbs that its format allows.

mod comparison;

use super::generated::{GENERAL_SETS, SETS};
use super::{KernelSet, modulus};
use crate::backend::Neon;
use crate::backend::table::MAX_LIMBS;
use crate::formulas::MAX_WEIGHT;
use crate::words::Constants;
use num_bigint::BigInt;
use num_integer::Integer;
use std::vec;
use std::vec::Vec;

/// Pairs in a row.
type Limbs = Vec<[i32; 2]>;

struct Bench {
    set: &'static KernelSet,
    p: BigInt,
    modulus: [i32; 4 + 2 * MAX_LIMBS],
    /// The Montgomery radix and its inverse.
    radix: [BigInt; 2],
    state: u64,
}

fn pointer(limbs: &[[i32; 2]]) -> *const u32 {
    limbs.as_ptr().cast()
}

fn integer(words: &[u64]) -> BigInt {
    words.iter().rev().fold(BigInt::ZERO, |sum, &word| (sum << 64) + word)
}

impl Bench {
    fn new(set: &'static KernelSet, p: BigInt) -> Self {
        let modulus = modulus::digits(&Constants::new(&p.magnitude().to_u64_digits()), set);
        let radix = BigInt::from(1) << if set.is_montgomery { set.limbs as u32 * set.limb_bits } else { 0 };
        let inverse = radix.modinv(&p).expect("an odd modulus");
        Self { set, p, modulus, radix: [radix, inverse], state: 1 }
    }

    /// A set's own modulus, or else the largest, one with every balanced digit at its largest, and a tiny one.
    fn all(set: &'static KernelSet, own: &[u64]) -> Vec<Self> {
        let top = BigInt::from(1) << set.bound_bits.min(640);
        let halves = |digit: u32| (0..set.limbs).fold(BigInt::ZERO, |sum, _| (sum << set.limb_bits) + digit) % &top;
        let moduli = match own {
            [] => vec![
                &top - 1u8,
                halves((1 << (set.limb_bits - 1)) - 1),
                halves((1 << (set.limb_bits - 1)) + 1),
                13u8.into(),
            ],
            _ => vec![integer(own)],
        };
        moduli.into_iter().map(|p| Self::new(set, p)).collect()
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

    /// Every limb is anywhere in its range.
    fn uniform(&mut self, pairs: usize) -> Limbs {
        let limbs = pairs * self.set.limbs;
        let mut limb = |index: usize| {
            let [min, max] = self.limb_bounds(index);
            min + ((self.random() << 8 ^ self.random()) % (max - min + 1) as usize) as i32
        };
        (0..limbs).map(|index| [limb(index), limb(index)]).collect()
    }

    /// The elements that a pair stands for.
    fn values(&self, pair: &[[i32; 2]]) -> [BigInt; 2] {
        self.residues(pair).map(|residue| residue * &self.radix[1] % &self.p)
    }

    /// A pair that stands for these elements.
    #[cfg(target_arch = "aarch64")]
    fn encode(&self, values: [BigInt; 2]) -> Limbs {
        let residues = values.map(|value| value * &self.radix[0] % &self.p);
        let limb = |residue: &BigInt, index: usize| {
            let shifted = residue >> (index as u32 * self.set.limb_bits);
            i32::try_from(shifted % (1 << self.set.limb_bits)).expect("one limb")
        };
        (0..self.set.limbs).map(|index| residues.each_ref().map(|residue| limb(residue, index))).collect()
    }

    fn assert_within_format(&self, pairs: &[[i32; 2]]) {
        for (index, limb) in pairs.iter().enumerate() {
            let [min, max] = self.limb_bounds(index);
            assert!(limb.iter().all(|lane| (min..=max).contains(lane)), "limb {index} is {limb:?}, modulo {}", self.p);
        }
    }

    /// Returns what a kernel writes, having checked that it is within the format.
    fn run(&self, pairs: usize, call: impl FnOnce(*mut u32, *const u32)) -> Limbs {
        let mut out = vec![[i32::MIN; 2]; pairs * self.set.limbs];
        call(out.as_mut_ptr().cast(), core::ptr::from_ref(&self.modulus).cast());
        self.assert_within_format(&out);
        out
    }

    fn assert_product(&self, name: &str, expected: [BigInt; 2], call: impl FnOnce(*mut u32, *const u32)) {
        let found = self.residues(&self.run(1, call)).map(|lane| lane * &self.radix[0] % &self.p);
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
            if let Some(kernel) = set.two_products {
                self.assert_product("sum", sum(product(0, 1), product(2, 3)), |out, p| kernel(out, a, b, p, c, d));
            }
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
    let sets = SETS.iter().chain(GENERAL_SETS);
    #[cfg(target_arch = "aarch64")]
    let sets = sets.chain(super::sets::INTRINSICS);
    for set in sets {
        for mut bench in Bench::all(set, set.modulus) {
            for round in 0..16 {
                bench.check_products();
                bench.check_sums(1 + round % 4);
            }
        }
    }
}
