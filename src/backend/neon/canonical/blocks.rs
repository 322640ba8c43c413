//! Products with Barrett's reduction, for long moduli. Two words go in a block of five 28-bit limbs.
//!
//! With W the bits of all the blocks and x the product, the quotient is estimated from x / 2^t and 2^(W+t) / p, for
//! the last limb boundary 2^t below p. The factors are shifted by some guard bits, so the estimate has a fraction. Its
//! truncations, with the lower columns that it leaves out, lose less than 8 units of that, and so less than one.

use super::kernels;
use crate::backend::Neon;
use crate::words::barrett::{LongWords, negated_modulus, power_over_modulus, subtract_once};
use crate::words::{Constants, MAX_WORDS, bits_at};

const LIMB_BITS: usize = 28;
const LIMB_MASK: u32 = (1 << LIMB_BITS) - 1;
const LIMBS: usize = 5;
const MAX_BLOCKS: usize = MAX_WORDS / 2;
/// Each factor brings half of them.
const GUARD_BITS: usize = 4;

/// Limbs of both lanes, interleaved.
type Block = [[u32; 2]; LIMBS];

const ZERO: Block = [[0; 2]; LIMBS];

/// Which columns of blocks of a product are wanted.
#[derive(Clone, Copy)]
enum Part {
    /// All. The output starts as zero.
    Whole,
    /// The last column of the lower half, and the upper half.
    Upper,
    /// The lower half, added to the output. The block above it is overwritten.
    Lower,
}

/// Runs the body for each constant index below the count, so that every shift in it is a constant.
macro_rules! unrolled {
    (for $index:ident in 0..$count:expr, at most [$($value:literal)*] $body:block) => {$(
        if const { $value < $count } {
            let $index: usize = $value;
            $body
        }
    )*};
}

/// What the reduction needs of a modulus of at least five words. A shorter one leaves no room for x / 2^t.
#[derive(Clone)]
#[repr(C, align(8))]
pub(crate) struct Blocks {
    reciprocal: [Block; MAX_BLOCKS],
    complement: [Block; MAX_BLOCKS],
    complement_words: LongWords,
    /// t, in limbs.
    dropped: usize,
}

#[repr(align(8))]
struct Aligned<const BLOCKS: usize>([Block; BLOCKS]);

#[inline]
const fn in_both_lanes(words: &LongWords) -> [Block; MAX_BLOCKS] {
    let (mut blocks, mut index) = ([ZERO; MAX_BLOCKS], 0);
    while index < LIMBS * MAX_BLOCKS {
        let (word, shift) = (LIMB_BITS * index / 64, LIMB_BITS * index % 64);
        let above = if word < MAX_WORDS { words[word + 1] << 1 << (63 - shift) } else { 0 };
        blocks[index / LIMBS][index % LIMBS] = [(words[word] >> shift | above) as u32 & LIMB_MASK; 2];
        index += 1;
    }
    blocks
}

impl Blocks {
    #[inline]
    pub(crate) const fn new(constants: &Constants) -> Self {
        let (limbs, dropped) = (LIMBS * constants.len.div_ceil(2), (constants.bits as usize - 1) / LIMB_BITS);
        let reciprocal = power_over_modulus(constants, (LIMB_BITS * (limbs + dropped)) as u32);
        let complement_words = negated_modulus(constants, 0);
        let (reciprocal, complement) = (in_both_lanes(&reciprocal), in_both_lanes(&complement_words));
        Self { reciprocal, complement, complement_words, dropped }
    }

    /// A product in each of one or two lanes. One alone is faster here than in the core's 32-bit products.
    #[inline(never)]
    pub(crate) fn mul<const N: usize, const LANES: usize>(
        &self,
        neon: Neon,
        a: [&[u64; N]; LANES],
        b: [&[u64; N]; LANES],
    ) -> [[u64; N]; LANES] {
        let (mut left, mut right) = (Aligned([ZERO; MAX_BLOCKS]), Aligned([ZERO; MAX_BLOCKS]));
        for lane in 0..LANES {
            split(&mut left, lane, a[lane]);
            split(&mut right, lane, b[lane]);
        }

        let (blocks, mut product, mut estimate) = (N.div_ceil(2), Aligned([ZERO; _]), Aligned([ZERO; MAX_BLOCKS + 1]));
        scan(neon, &mut product.0, &left.0[..blocks], &right.0, Part::Whole);
        let leading = &product.0.as_flattened()[self.dropped..][..LIMBS * blocks];
        scan(neon, &mut estimate.0, leading.as_chunks().0, &self.reciprocal, Part::Upper);
        let quotient = &mut estimate.0[1..][..blocks];
        quotient[0][0] = quotient[0][0].map(|limb| limb >> GUARD_BITS << GUARD_BITS);
        scan(neon, &mut product.0, quotient, &self.complement, Part::Lower);
        core::array::from_fn(|lane| self.join(&product, lane))
    }

    /// The reduced words of one lane, without its guard bits.
    #[inline(never)]
    fn join<const N: usize>(&self, Aligned(remainder): &Aligned<{ 2 * MAX_BLOCKS }>, lane: usize) -> [u64; N] {
        #[inline(always)]
        fn word(limbs: &[[u32; 2]], lane: usize, index: usize) -> u64 {
            let (first, shift) = ((64 * index + GUARD_BITS) / LIMB_BITS, (64 * index + GUARD_BITS) % LIMB_BITS);
            let limb = |above: usize| u64::from(limbs[first + above][lane & 1]);
            let lower = limb(0) >> shift | limb(1) << (LIMB_BITS - shift) | limb(2) << (2 * LIMB_BITS - shift);
            lower | limb(3).unbounded_shl((3 * LIMB_BITS - shift) as u32)
        }
        let mut words = [0; MAX_WORDS + 1];
        unrolled!(for index in 0..N + 1, at most [0 1 2 3 4 5 6 7 8 9 10] {
            words[index] = word(remainder.as_flattened(), lane, index);
        });
        subtract_once(&words, &self.complement_words)
    }
}

/// Writes a factor, with its share of the guard bits, to one lane.
#[inline(never)]
fn split<const N: usize>(Aligned(blocks): &mut Aligned<MAX_BLOCKS>, lane: usize, words: &[u64; N]) {
    const SHIFT: usize = GUARD_BITS / 2;
    let limbs = blocks.as_flattened_mut();
    limbs[0][lane & 1] = (words[0] as u32) << SHIFT & LIMB_MASK;
    unrolled!(for index in 0..LIMBS * N.div_ceil(2) - 1, at most [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23] {
        limbs[index + 1][lane & 1] = bits_at(words, LIMB_BITS * (index + 1) - SHIFT, LIMB_BITS);
    });
}

/// Product scanning, for factors as long as `a`.
#[inline(always)]
fn scan(_: Neon, out: &mut [Block], a: &[Block], b: &[Block], part: Part) {
    let (rising, falling, skipped) = match part {
        Part::Whole => (a.len() - 1, a.len(), 0),
        Part::Upper => (0, a.len(), a.len() - 1),
        Part::Lower => (a.len(), 0, 0),
    };
    let (out, b) = (&mut out[..rising + falling + 1], b[..a.len()].as_ptr().wrapping_add(skipped));
    // SAFETY: NEON is present. Both factors have all their blocks, and `out` one more than there are columns.
    unsafe { kernels::dual_blocks(out.as_mut_ptr().cast(), a.as_ptr().cast(), b.cast(), rising, falling) }
}
