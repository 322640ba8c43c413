//! The table that each backend fills. Everything in it runs in constant time.

use super::operands::{Block, Digit, Packed, Pair, Working};
use super::quadratic::{Element, Fp2};
use crate::formulas::{Lane, Lanes};
use crate::words::Mask;
use core::mem::MaybeUninit;

/// A formula from `A` and `B` pairs to `A` pairs. Without a first operand, it reads that from its output.
pub(crate) struct Kernel<const A: usize, const B: usize>(pub(in crate::backend) Evaluate<A, B>);

type Binary = fn(&Pair, &Pair) -> Pair;
type Evaluate<const A: usize, const B: usize> = fn(&mut [Pair; A], Option<&[Pair; A]>, &[Pair; B]);

impl<const A: usize, const B: usize> Kernel<A, B> {
    /// Writes the result to `out`. Returning it would cost a copy, which on armv7 is a third of a product.
    #[inline(always)]
    pub(crate) fn apply(&self, out: &mut [Pair; A], a: &[Pair; A], b: &[Pair; B]) {
        self.0(out, Some(a), b);
    }

    /// Writes the result over the first operand.
    #[inline(always)]
    pub(crate) fn update(&self, a: &mut [Pair; A], b: &[Pair; B]) {
        self.0(a, None, b);
    }
}

/// A [`Kernel`] is named after [its formula](crate::formulas::fourq). The few formulas that run once or twice in an
/// operation have none, and are evaluated on the table's [`Lanes`].
pub(crate) struct Table {
    pub(in crate::backend) mul: Binary,
    pub(in crate::backend) square: fn(&Pair) -> Pair,
    /// The sum of small public multiples of two pairs, with a factor for each lane.
    pub(in crate::backend) combine: fn(&Pair, &Pair, &[[i32; 2]; 2]) -> Pair,
    /// By the lane taken from the first pair, and then that from the second.
    pub(in crate::backend) pick: [[Binary; 2]; 2],
    /// Writes a pair for each two elements, whose parts are below 2^127. Soundness needs it to fill an output as long.
    pub(in crate::backend) load: fn(&mut [MaybeUninit<Pair>], &[[Element; 2]]),

    pub(crate) elements: fn(&Pair) -> [Fp2; 2],
    /// Negates the first element if the mask holds.
    pub(crate) negate_first: fn(&mut Pair, Mask),
    /// Negates the imaginary part of both elements.
    pub(crate) conjugate: fn(&mut Pair),
    /// Reads all of a table, and copies one entry. An index past the end gives zeros.
    pub(crate) lookup: fn(&mut Working, &[Working; 8], u32),
    /// This many times: squares both real parts, and takes the imaginary parts (c, m) to (2c^2 - m^2, m^2).
    pub(crate) square_residues: fn(&mut Pair, u32),
    /// Multiplies the real parts of one pair by those of another.
    pub(crate) mul_residues: fn(&mut Pair, &Pair),

    pub(crate) double: Kernel<2, 0>,
    pub(crate) add: Kernel<2, 2>,
    pub(crate) to_summand: Kernel<2, 0>,
    pub(crate) next_addend: Kernel<2, 3>,
    pub(crate) project: Kernel<2, 0>,
    pub(crate) tau: Kernel<2, 1>,
    pub(crate) tau_dual: Kernel<2, 1>,
    pub(crate) phi_hat: Kernel<2, 5>,
    pub(crate) psi_hat: Kernel<2, 2>,
    pub(crate) lines: Kernel<2, 2>,
    pub(crate) miller_step: Kernel<1, 1>,

    /// For each digit: negates the point if the digit flips, doubles it, and adds the digit's addend.
    pub(crate) ladder: fn(&mut Working, &[Working; 8], &[Digit]),
    /// For each block and digit: negates the point if the digit flips, and adds the digit's addend from the block.
    pub(crate) comb: fn(&mut Working, &[Block], &[Digit]),
    /// Adds a constant addend, whose 2Z is one.
    pub(crate) add_packed: fn(&mut Working, &Packed),
}

impl Table {
    /// Takes elements whose parts are below 2^127.
    #[inline(always)]
    pub(crate) fn load<const N: usize>(&self, elements: &[[Element; 2]; N]) -> [Pair; N] {
        let mut pairs = [MaybeUninit::uninit(); N];
        (self.load)(&mut pairs, elements);
        // SAFETY: the kernel has written all `N` pairs.
        unsafe { pairs.as_ptr().cast::<[Pair; N]>().read() }
    }
}

impl Lanes for Table {
    type Pair = Pair;

    #[inline(always)]
    fn mul(&self, a: &Pair, b: &Pair) -> Pair {
        (self.mul)(a, b)
    }

    #[inline(always)]
    fn square(&self, a: &Pair) -> Pair {
        (self.square)(a)
    }

    fn sum_of_products<const K: usize>(&self, terms: [(&Pair, &Pair); K]) -> Pair {
        terms.iter().fold(Pair::ZERO, |sum, (a, b)| self.add(&sum, &self.mul(a, b)))
    }

    #[inline(always)]
    fn combine<const K: usize>(&self, terms: [(&Pair, [i32; 2]); K]) -> Pair {
        let term = |index: usize| terms.get(index).copied().unwrap_or((&Pair::ZERO, [0, 0]));
        let sum = (self.combine)(term(0).0, term(1).0, &[term(0).1, term(1).1]);
        if const { K <= 2 } {
            return sum;
        }
        terms[2..].iter().fold(sum, |sum, &(term, factors)| (self.combine)(&sum, term, &[[1, 1], factors]))
    }

    #[inline(always)]
    fn pick(&self, (a, first): (&Pair, Lane), (b, second): (&Pair, Lane)) -> Pair {
        self.pick[first as usize][second as usize](a, b)
    }
}
