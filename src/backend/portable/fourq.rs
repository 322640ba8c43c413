//! FourQ's kernels in native words. A pair holds its two elements one after the other.

use crate::backend::fourq::{Block, Digit, Element, Fp, Fp2, Kernel, Packed, Pair, Table, Working};
use crate::formulas::fourq::{
    Add, AddAffine, Double, Lines, MillerStep, NextAddend, PhiHat, Project, PsiHat, Tau, TauDual, ToSummand,
};
use crate::formulas::{Formula, Lane, Lanes};
use crate::words::{self, Mask};
use core::mem::MaybeUninit;
use zeroize::Zeroize;

pub(crate) const TABLE: Table = Table {
    mul: |a, b| Native.mul(a, b),
    square: |a| Native.square(a),
    combine: |a, b, [m, n]| Native.combine([(a, *m), (b, *n)]),
    pick: [
        [|a, b| Native.firsts(a, b), |a, b| Native.blend(a, b)],
        [|a, b| Native.cross(a, b), |a, b| Native.seconds(a, b)],
    ],
    load,
    elements,
    negate_first,
    conjugate: |a| *a = pair(elements(a).map(Fp2::conjugate)),
    lookup,
    square_residues,
    mul_residues,
    double: Kernel(evaluate::<Double, _, _>),
    add: Kernel(evaluate::<Add, _, _>),
    to_summand: Kernel(evaluate::<ToSummand, _, _>),
    next_addend: Kernel(evaluate::<NextAddend, _, _>),
    project: Kernel(evaluate::<Project, _, _>),
    tau: Kernel(evaluate::<Tau, _, _>),
    tau_dual: Kernel(evaluate::<TauDual, _, _>),
    phi_hat: Kernel(evaluate::<PhiHat, _, _>),
    psi_hat: Kernel(evaluate::<PsiHat, _, _>),
    lines: Kernel(evaluate::<Lines, _, _>),
    miller_step: Kernel(evaluate::<MillerStep, _, _>),
    ladder,
    comb,
    add_packed,
};

#[inline(always)]
fn elements(Pair(words): &Pair) -> [Fp2; 2] {
    [Fp2::from_words(&words[..4]), Fp2::from_words(&words[4..8])]
}

#[inline(always)]
fn pair([first, second]: [Fp2; 2]) -> Pair {
    let mut pair = Pair::ZERO;
    pair.0[..8].copy_from_slice([first.unreduced_words(), second.unreduced_words()].as_flattened());
    pair
}

struct Native;

/// `sum + factor * a`, or the product alone for the first term. A formula's factors are constants, so the branches fold.
#[inline(always)]
fn add_multiple(sum: Option<Fp2>, a: Fp2, factor: i32) -> Option<Fp2> {
    let multiple = match factor.unsigned_abs() {
        0 => return sum,
        1 => a,
        2 => a + a,
        other => a.scale(Fp::new(other.into())),
    };
    let term = if factor < 0 { -multiple } else { multiple };
    Some(sum.map_or(term, |sum| sum + term))
}

impl Lanes for Native {
    type Pair = Pair;

    #[inline(always)]
    fn mul(&self, a: &Pair, b: &Pair) -> Pair {
        let (a, b) = (elements(a), elements(b));
        pair([a[0] * b[0], a[1] * b[1]])
    }

    #[inline(always)]
    fn square(&self, a: &Pair) -> Pair {
        let [first, second] = elements(a);
        pair([first.square(), second.square()])
    }

    #[inline]
    fn sum_of_products<const K: usize>(&self, terms: [(&Pair, &Pair); K]) -> Pair {
        terms.iter().fold(Pair::ZERO, |sum, (a, b)| self.add(&sum, &self.mul(a, b)))
    }

    #[inline(always)]
    fn combine<const K: usize>(&self, terms: [(&Pair, [i32; 2]); K]) -> Pair {
        let (mut first, mut second) = (None, None);
        for (a, factors) in terms {
            first = add_multiple(first, elements(a)[0], factors[0]);
            second = add_multiple(second, elements(a)[1], factors[1]);
        }
        pair([first.unwrap_or(Fp2::ZERO), second.unwrap_or(Fp2::ZERO)])
    }

    #[inline(always)]
    fn pick(&self, (a, first): (&Pair, Lane), (b, second): (&Pair, Lane)) -> Pair {
        pair([elements(a)[first as usize], elements(b)[second as usize]])
    }
}

#[inline(never)]
fn evaluate<F: Formula<A, B, A> + Default, const A: usize, const B: usize>(
    out: &mut [Pair; A],
    a: Option<&[Pair; A]>,
    b: &[Pair; B],
) {
    *out = F::default().evaluate(&Native, a.unwrap_or(out), b);
}

fn load(pairs: &mut [MaybeUninit<Pair>], elements: &[[Element; 2]]) {
    for (out, [first, second]) in pairs.iter_mut().zip(elements) {
        out.write(pair([Fp2::from_words(first), Fp2::from_words(second)]));
    }
}

fn negate_first(a: &mut Pair, negates: Mask) {
    let [first, second] = elements(a);
    *a = pair([first.negated_if(negates), second]);
}

fn lookup(out: &mut Working, table: &[Working; 8], index: u32) {
    *out = [Pair::ZERO; 2];
    for (position, entry) in (0u32..).zip(table) {
        let wanted = Mask::equal(position, index);
        out.iter_mut().zip(entry).for_each(|(out, pair)| words::copy_if(&mut out.0[..8], &pair.0[..8], wanted));
    }
}

fn square_residues(a: &mut Pair, count: u32) {
    let [mut first, mut second] = elements(a);
    for _ in 0..count {
        for part in [&mut first.real, &mut second.real, &mut first.imaginary, &mut second.imaginary] {
            *part = part.square();
        }
        first.imaginary = first.imaginary + first.imaginary - second.imaginary;
    }
    *a = pair([first, second]);
}

fn mul_residues(a: &mut Pair, b: &Pair) {
    let mut products = elements(a);
    products.iter_mut().zip(elements(b)).for_each(|(a, b)| a.real = a.real * b.real);
    *a = pair(products);
}

fn ladder(point: &mut Working, table: &[Working; 8], digits: &[Digit]) {
    let mut addend = [Pair::ZERO; 2];
    for digit in digits {
        lookup(&mut addend, table, digit.index());
        negate_first(&mut point[0], digit.flips());
        evaluate::<Double, _, _>(point, None, &[]);
        evaluate::<Add, _, _>(point, None, &addend);
    }
    addend.zeroize();
}

fn comb(point: &mut Working, blocks: &[Block], digits: &[Digit]) {
    let mut addend = Packed([[0; 2]; 6]);
    for (block, digit) in blocks.iter().zip(digits) {
        for (row, candidates) in addend.0.iter_mut().zip(&block.0) {
            words::lookup(row, candidates.as_flattened(), digit.index());
        }
        negate_first(&mut point[0], digit.flips());
        add_packed(point, &addend);
    }
    addend.0.zeroize();
}

fn add_packed(point: &mut Working, Packed(rows): &Packed) {
    let in_lane = |lane: usize| Fp2::from_words(&[rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]]);
    let a = Fp2::from_words(&[rows[4][0], rows[5][0], rows[4][1], rows[5][1]]);
    evaluate::<AddAffine, _, _>(point, None, &[pair([a, Fp2::ONE]), pair([in_lane(0), in_lane(1)])]);
}
