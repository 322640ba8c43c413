//! Every kernel in full words against num-bigint, on residues whose words make carries run far.

use super::generated::SETS;
use super::{WordSet, table};
use crate::backend::table::Pair;
use crate::formulas::{Formula, Lane, Lanes, Slots, jacobian, projective, xyzz};
use crate::words::Constants;
use core::array::from_fn;
use core::cell::Cell;
use num_bigint::BigInt;
use num_integer::Integer;
use std::vec::Vec;

const ROUNDS: usize = 60;

/// Residues in the working form, on num-bigint. A pair is words, because it must be `Copy`.
struct Model {
    p: BigInt,
    inverse_radix: BigInt,
    state: Cell<u64>,
}

type Words = [[u64; 9]; 2];

fn integer(words: &[u64]) -> BigInt {
    words.iter().rev().fold(BigInt::ZERO, |sum, &word| (sum << 64) + word)
}

impl Model {
    fn each_lane(&self, value: impl Fn(usize) -> BigInt) -> Words {
        from_fn(|lane| crate::words::public::resize(&value(lane).mod_floor(&self.p).magnitude().to_u64_digits()))
    }

    fn random(&self) -> u64 {
        self.state.set(self.state.get().wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
        self.state.get().rotate_left(24)
    }

    /// Near zero or p, or with words that are mostly extreme.
    fn residue(&self) -> BigInt {
        let word =
            |_| [0, 1, u64::MAX, u64::MAX, 1 << 63, 1 << 32, !0 << 32, self.random()][self.random() as usize % 8];
        match self.random() % 4 {
            0 => BigInt::from(self.random() % 5) - 3,
            1 => -BigInt::from(self.random()),
            _ => integer(&(0..self.p.iter_u64_digits().len()).map(word).collect::<Vec<u64>>()),
        }
    }
}

impl Lanes for Model {
    type Pair = Words;

    fn mul(&self, a: &Words, b: &Words) -> Words {
        self.sum_of_products([(a, b)])
    }

    fn square(&self, a: &Words) -> Words {
        self.mul(a, a)
    }

    fn sum_of_products<const K: usize>(&self, terms: [(&Words, &Words); K]) -> Words {
        let sum = |lane: usize| terms.iter().map(|(a, b)| integer(&a[lane]) * integer(&b[lane])).sum::<BigInt>();
        self.each_lane(|lane| sum(lane) * &self.inverse_radix)
    }

    fn combine<const K: usize>(&self, terms: [(&Words, [i32; 2]); K]) -> Words {
        self.each_lane(|lane| terms.iter().map(|(a, factors)| integer(&a[lane]) * factors[lane]).sum())
    }

    fn pick(&self, first: (&Words, Lane), second: (&Words, Lane)) -> Words {
        [first.0[first.1 as usize], second.0[second.1 as usize]]
    }
}

struct Comparison<const L: usize> {
    model: Model,
    table: crate::backend::table::Table<L>,
}

impl<const L: usize> Comparison<L> {
    fn operands<const K: usize>(&self) -> [Words; K] {
        from_fn(|_| self.model.each_lane(|_| self.model.residue()))
    }

    fn pair(words: &Words) -> Pair<L> {
        Pair(from_fn(|at| *words.get(at / (L / 2)).and_then(|lane| lane.get(at % (L / 2))).unwrap_or(&0)))
    }

    fn expect(&self, name: &str, found: &[Pair<L>], expected: &[Words]) {
        let expected = expected.iter().map(|words| Self::pair(words).0);
        assert!(found.iter().map(|pair| pair.0).eq(expected), "{name} modulo {:#x}", self.model.p);
    }

    fn products(&self) {
        let (x, Self { model, table }) = (self.operands::<4>(), self);
        let [a, b, c, d] = &x.each_ref().map(Self::pair);
        self.expect("mul", &[table.mul(a, b)], &[model.mul(&x[0], &x[1])]);
        self.expect("square", &[table.square(a)], &[model.square(&x[0])]);
        let expected = model.sum_of_products([(&x[0], &x[1]), (&x[2], &x[3])]);
        self.expect("two_products", &[table.sum_of_products([(a, b), (c, d)])], &[expected]);
    }

    /// Runs a formula's kernel beside its operand, and over it if the result is as long. Counts it if there is one.
    fn formula<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(&self, formula: F) -> usize {
        let Some(kernel) = formula.slot(&self.table.fused).kernel() else { return 0 };
        let (name, x, y) = (formula.slot(&Slots::NAMES).kernel().expect("a slot"), self.operands(), self.operands());
        let (mut a, b) = (x.each_ref().map(Self::pair), y.each_ref().map(Self::pair));
        let expected = formula.evaluate(&self.model, &x, &y);
        self.expect(name, &self.table.apply(formula, &a, &b), &expected);
        if A == O {
            let (both, table) = (a.as_mut_ptr().cast(), core::ptr::from_ref(&self.table).cast());
            // SAFETY: the buffers have the sizes of the slot.
            unsafe { kernel(both, both, b.as_ptr().cast(), table) };
            self.expect(name, &a, &expected);
        }
        1
    }
}

fn compare<const N: usize, const L: usize>(set: &WordSet) {
    let p = integer(set.modulus);
    let inverse_radix =
        (BigInt::from(1) << (64 * N * usize::from(set.is_montgomery))).modinv(&p).expect("an odd prime");
    let table = table::<N, L>(&Constants::new(set.modulus), set, set.fused);
    let comparison = Comparison { model: Model { p, inverse_radix, state: Cell::new(1) }, table };
    for _ in 0..ROUNDS {
        comparison.products();
        let mut compared = comparison.formula(jacobian::AddSharingZ) + comparison.formula(xyzz::AddAffine);
        for a_is_zero in [false, true] {
            compared += comparison.formula(jacobian::Double { a_is_zero });
            compared += comparison.formula(jacobian::AddAffine { a_is_zero });
            compared += comparison.formula(projective::Add { a_is_zero });
        }
        #[cfg(feature = "curve25519")]
        for variant in [false, true] {
            use crate::formulas::edwards::{Add, Double, FiveSquarings};
            compared +=
                comparison.formula(Double { gives_t: variant }) + comparison.formula(Add { is_affine: variant });
            compared += if variant { comparison.formula(FiveSquarings) } else { 0 };
        }
        assert_eq!(compared, set.fused.entries().filter(|(.., kernel)| kernel.is_some()).count());
    }
}

#[test]
fn each_set_agrees_with_num_bigint() {
    for set in SETS {
        match set.modulus.len() {
            3 => compare::<3, 7>(set),
            4 => compare::<4, 9>(set),
            6 => compare::<6, 14>(set),
            _ => compare::<9, 19>(set),
        }
    }
}
