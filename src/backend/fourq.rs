//! GF(p^2) for p = 2^127 - 1: what FourQ asks of a backend, and the choice of one.
//!
//! A pair is two elements of GF(p^2). As plain words, an element is its real part and then its imaginary part.

use super::portable::fourq::Portable;
use crate::formulas::{Formula, Lanes};
use crate::words::Mask;
use zeroize::Zeroize;

/// An element in plain words.
pub(crate) type Element = [u64; 4];

/// The constant pairs (a, 1) and (b, c), laid out for two lanes. Its rows are the low words and then the high words of
/// the real parts of b and c, of their imaginary parts, and of both parts of a.
#[repr(C, align(16))]
pub(crate) struct Packed(pub(crate) [[u64; 2]; 6]);

/// Sixteen [`Packed`] entries, with like rows together.
#[repr(C, align(16))]
pub(crate) struct Block(pub(crate) [[[u64; 2]; 16]; 6]);

/// A secret index below 16, and whether the running point changes its sign first.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct Digit(u32);

impl zeroize::DefaultIsZeroes for Digit {}

impl Digit {
    /// `flips` is 0 or 1.
    #[inline(always)]
    pub(crate) fn new(index: u32, flips: u32) -> Self {
        Self(index | flips << 4)
    }

    pub(crate) fn index(self) -> u32 {
        self.0 & 15
    }

    pub(crate) fn flips(self) -> Mask {
        Mask::from_bit(self.0 >> 4)
    }
}

/// A field in a backend's working form. Everything here runs in constant time.
pub trait Field: Lanes {
    /// Converts two plain integers below the modulus, little-endian.
    fn load(&self, first: &[u64], second: &[u64]) -> Self::Pair;

    /// The inverse of [`load`](Self::load). It costs about two products.
    fn store(&self, a: &Self::Pair, first: &mut [u64], second: &mut [u64]);

    fn zero(&self) -> Self::Pair;

    fn one(&self) -> Self::Pair;

    /// For each lane. It costs as much as [`store`](Self::store), so keep it out of inner loops.
    fn is_zero(&self, a: &Self::Pair) -> [Mask; 2];

    /// Copies `source` over `target`, of the same length, in the lanes whose mask holds.
    fn assign(&self, target: &mut [Self::Pair], source: &[Self::Pair], masks: [Mask; 2]);

    /// Negates the lanes whose mask holds.
    fn negate(&self, a: &mut Self::Pair, masks: [Mask; 2]);

    /// Reads all of `table`, and copies entry `index` of `out.len()` pairs. An index past the end gives zeros.
    fn lookup(&self, out: &mut [Self::Pair], table: &[Self::Pair], index: u32);

    /// Like [`lookup`](Self::lookup), in a table of plain words whose entries have an even length.
    fn lookup_words(&self, out: &mut [u64], table: &[u64], index: u32);

    /// Overwrites secrets with zeros, in a way that the optimiser keeps.
    fn wipe(&self, pairs: &mut [Self::Pair]);
}

/// GF(p^2) in a backend's working form. A backend may fuse each of the updates into one kernel.
pub(crate) trait QuadraticField: Field {
    /// Loads several pairs.
    fn load_all<const N: usize>(&self, elements: &[[Element; 2]; N]) -> [Self::Pair; N] {
        elements.each_ref().map(|[first, second]| self.load(first, second))
    }

    /// Like `apply`. It saves a copy, which on armv7 costs a third of a product.
    #[inline(always)]
    fn apply_into<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(
        &self,
        formula: F,
        out: &mut [Self::Pair; O],
        a: &[Self::Pair; A],
        b: &[Self::Pair; B],
    ) {
        *out = self.apply(formula, a, b);
    }

    /// Negates the imaginary part of both elements.
    fn conjugate(&self, a: &mut Self::Pair);

    /// `count` times: squares both real parts, and takes the imaginary parts (c, m) to (2c^2 - m^2, m^2).
    fn square_residues(&self, a: &mut Self::Pair, count: u32);

    /// Multiplies the real parts of `a` by those of `b`.
    fn mul_residues(&self, a: &mut Self::Pair, b: &Self::Pair);

    /// For each digit: negates the first element of `a[0]` if it flips, then updates `a` with its entry of `table`.
    #[inline(always)]
    fn update_with_entries<F: Formula<2, 2, 2>>(
        &self,
        formula: F,
        a: &mut [Self::Pair; 2],
        table: &[[Self::Pair; 2]; 8],
        digits: &[Digit],
    ) {
        let mut entry = [self.zero(); 2];
        for digit in digits {
            self.lookup(&mut entry, table.as_flattened(), digit.index());
            self.negate(&mut a[0], [digit.flips(), Mask::FALSE]);
            self.update(formula, a, &entry);
        }
        self.wipe(&mut entry);
    }

    /// Updates `a` with a constant operand.
    #[inline(always)]
    fn update_with_packed<F: Formula<2, 2, 2>>(&self, formula: F, a: &mut [Self::Pair; 2], Packed(rows): &Packed) {
        let [b, c] = [0, 1].map(|lane| [rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]]);
        let first = self.load(&[rows[4][0], rows[5][0], rows[4][1], rows[5][1]], &[1, 0, 0, 0]);
        self.update(formula, a, &[first, self.load(&b, &c)]);
    }

    /// The same, with each digit's entry from the next block.
    #[inline(always)]
    fn update_with_blocks<F: Formula<2, 2, 2>, const N: usize>(
        &self,
        formula: F,
        a: &mut [Self::Pair; 2],
        blocks: &[Block; N],
        digits: &[Digit; N],
    ) {
        let mut entry = Packed([[0; 2]; 6]);
        for (block, digit) in blocks.iter().zip(digits) {
            for (row, candidates) in entry.0.iter_mut().zip(&block.0) {
                self.lookup_words(row, candidates.as_flattened(), digit.index());
            }
            self.negate(&mut a[0], [digit.flips(), Mask::FALSE]);
            self.update_with_packed(formula, a, &entry);
        }
        entry.0.zeroize();
    }
}

/// One whole operation, written once for every backend.
pub(crate) trait Job {
    type Output;

    fn run<F: QuadraticField>(self, field: &F) -> Self::Output;
}

/// Runs a job on the best backend.
#[inline]
pub(crate) fn run<J: Job>(job: J) -> J::Output {
    #[cfg(twinlane_neon)]
    if let Some(neon) = super::Neon::detect() {
        return run_on(job, &super::neon::fourq::Vectors(neon));
    }
    run_on(job, &Portable)
}

/// Not inlined, so that one backend does not pay for the other's stack frame.
#[inline(never)]
fn run_on<J: Job, F: QuadraticField>(job: J, field: &F) -> J::Output {
    job.run(field)
}
