//! Modular inversion by the division steps of Bernstein and Yang, "Fast constant-time gcd computation and modular
//! inversion", started from delta = 1/2.
//!
//! The steps take (f, g) from (p, x) to (±1, 0), while (d, e) keep f = d * x and g = e * x modulo p. Thirty steps look
//! at the lowest limbs only and give a matrix, which is then applied to the whole numbers. No product is wider than
//! 32 by 32 bits.

use crate::words::{self, Mask, Word, public::bit_length, short};
use core::hint::black_box;
use zeroize::Zeroize;

const LIMB_BITS: u32 = 30;
const LIMB_MASK: i32 = (1 << LIMB_BITS) - 1;
/// 641 bits and a sign, in whole groups.
pub(crate) const MAX_LIMBS: usize = 24;

/// The steps that one machine word has room for.
pub(crate) const ROUND_STEPS: u32 = if Word::BITS == 64 { LIMB_BITS } else { LIMB_BITS / 2 };

/// 2^steps times the transition, by rows. The absolute values of a row add up to at most 2^steps.
type Matrix = [[i32; 2]; 2];

/// One limb of each of f, g, d and e. A limb is in 0..2^30, but for the last, which holds the sign.
pub(crate) type Limbs = [i32; 4];

/// The matrix's two columns, and the multiples of p that d and e get.
pub(crate) type Factors = [[i32; 2]; 3];

const F: usize = 0;
const G: usize = 1;
const D: usize = 2;
const E: usize = 3;

/// What the steps of one round work on, as signed machine words.
pub(crate) struct Round {
    /// delta - 1/2.
    pub(crate) delta: Word,
    /// (f - 1) / 2.
    pub(crate) half_f: Word,
    pub(crate) g: Word,
}

/// The two inner loops, which each backend has its own way.
pub(crate) trait Divsteps: Copy {
    /// The number of limbs must be a multiple of this.
    const GROUP: usize;

    /// Takes [`ROUND_STEPS`] steps.
    fn steps(self, round: Round) -> Round;

    /// `(f, g) = matrix * (f, g) / 2^30` and `(d, e) = (matrix * (d, e) + multiples * p) / 2^30`.
    fn transform(self, state: &mut [Limbs], factors: &Factors, p: &[i32]);
}

/// The inner loops in Rust.
#[derive(Clone, Copy)]
pub(crate) struct Masked;

impl Divsteps for Masked {
    const GROUP: usize = 1;

    #[inline(never)]
    fn transform(self, state: &mut [Limbs], factors: &Factors, p: &[i32]) {
        transform_two::<F>(state, factors, p);
        transform_two::<D>(state, factors, p);
    }

    #[inline(never)]
    fn steps(self, Round { mut delta, mut half_f, mut g }: Round) -> Round {
        for _ in 0..ROUND_STEPS {
            let (odd, negative) = (Mask::from_bit(g).word(), Mask::from_bit(delta >> (Word::BITS - 1)).word());
            let swap = odd & !negative;
            g = (g.cast_signed() >> 1).cast_unsigned().wrapping_sub((half_f ^ negative) & odd);
            half_f = half_f.wrapping_add(g & swap);
            delta = (delta ^ swap).wrapping_add(1);
        }
        Round { delta, half_f, g }
    }
}

/// `out = 1 / value` modulo an odd prime, or zero for zero. All three have the same length, and `value` is reduced.
///
/// A `public` value stops the steps as soon as they are done.
#[inline(always)]
pub(crate) fn invert<B: Divsteps>(backend: B, out: &mut [u64], value: &[u64], modulus: &[u64], public: bool) {
    let bits = bit_length(modulus);
    let len = (((bits + 1) / LIMB_BITS + 1) as usize).next_multiple_of(B::GROUP).min(MAX_LIMBS);
    let (mut p, mut state) = ([0; MAX_LIMBS], [[0; 4]; MAX_LIMBS]);
    let (p, state) = (&mut p[..len], &mut state[..len]);
    start(state, p, value, modulus);
    let p_inverse = invert_limb(p[0], LIMB_BITS);

    let mut delta = 0;
    for _ in 0..batches(bits) {
        let [upper, lower] = batch(backend, &mut delta, [state[0][F], state[0][G]]);
        let multiples = [multiple_of_p(state, upper, p_inverse), multiple_of_p(state, lower, p_inverse)];
        backend.transform(state, &[[upper[0], lower[0]], [upper[1], lower[1]], multiples], p);
        if public && state.iter().all(|limbs| limbs[G] == 0) {
            break;
        }
    }
    finish(out, state, p, modulus);
}

/// Like [`finish`], it is out of line so that the backends share it.
#[inline(never)]
fn start(state: &mut [Limbs], p: &mut [i32], value: &[u64], modulus: &[u64]) {
    for (index, (p, limbs)) in p.iter_mut().zip(&mut *state).enumerate() {
        *p = limb(modulus, index);
        (limbs[F], limbs[G]) = (*p, limb(value, index));
    }
    state[0][E] = 1;
}

/// Writes d / f, and wipes the state. f is 1 or -1, and d is between -2p and p.
#[inline(never)]
fn finish(out: &mut [u64], state: &mut [Limbs], p: &[i32], modulus: &[u64]) {
    add_and_negate(state, p, is_negative(state, D), is_negative(state, F));
    join(out, state);
    words::add_if(out, modulus, is_negative(state, D));
    state.as_flattened_mut().iter_mut().zeroize();
}

/// How many batches always suffice, by Wuille's bound in "safegcd-bounds".
fn batches(bits: u32) -> usize {
    ((45907 * bits + 30179) / 19929).div_ceil(LIMB_BITS) as usize
}

/// Thirty steps on the lowest limbs.
#[inline(always)]
fn batch(backend: impl Divsteps, delta: &mut Word, mut low: [i32; 2]) -> Matrix {
    if ROUND_STEPS == LIMB_BITS {
        return round(backend, delta, low);
    }
    let mut earlier: Option<Matrix> = None;
    loop {
        let matrix = round(backend, delta, low);
        if let Some(first) = earlier {
            return matrix.map(|row| [dot(row, [first[0][0], first[1][0]]), dot(row, [first[0][1], first[1][1]])]);
        }
        // Hiding the turn keeps the loop rolled, and small programs small.
        (earlier, low) = (black_box(Some(matrix)), matrix.map(|row| dot(row, low) >> ROUND_STEPS));
    }
}

/// With k steps, only f and g modulo 2^k matter. A marker 2^2k added to g ends as 2^k times the matrix's second column,
/// above what is left of f and g. The first column follows by an exact division, so the steps carry no matrix along.
#[inline(always)]
fn round(backend: impl Divsteps, delta: &mut Word, [f, g]: [i32; 2]) -> Matrix {
    let (f, g) = (sign_extend(f, ROUND_STEPS), sign_extend(g, ROUND_STEPS));
    let marked = (g as Word).wrapping_add(1 << (2 * ROUND_STEPS));
    let inverse = invert_limb(f, ROUND_STEPS + 2);
    let round = backend.steps(Round { delta: *delta, half_f: (f >> 1) as Word, g: marked });
    *delta = round.delta;

    let row = |word: Word| {
        let rounded = word.wrapping_add(1 << (ROUND_STEPS - 1)).cast_signed() >> ROUND_STEPS;
        let second = (rounded as u32).cast_signed();
        let first = ((word as i32) << ROUND_STEPS).wrapping_sub(second.wrapping_mul(marked as i32));
        [sign_extend(first.wrapping_mul(inverse), ROUND_STEPS + 2), second]
    };
    [row(round.half_f << 1 | 1), row(round.g)]
}

#[inline(always)]
fn is_negative(state: &[Limbs], number: usize) -> Mask {
    Mask::from_bit(state[state.len() - 1][number].cast_unsigned() >> 31)
}

/// The multiple of p that makes a new d or e divisible by 2^30, and keeps it between -2p and p.
#[inline(always)]
fn multiple_of_p(state: &[Limbs], row: [i32; 2], p_inverse: i32) -> i32 {
    let sign = |number: usize| is_negative(state, number).u32().cast_signed();
    let start = (row[0] & sign(D)).wrapping_add(row[1] & sign(E));
    start.wrapping_sub(p_inverse.wrapping_mul(dot(row, [state[0][D], state[0][E]])).wrapping_add(start) & LIMB_MASK)
}

/// Transforms f and g, or d and e.
#[inline(always)]
fn transform_two<const FIRST: usize>(state: &mut [Limbs], factors: &Factors, p: &[i32]) {
    let mul_add = |sum: i64, a: i32, b: i32| sum.wrapping_add(i64::from(a) * i64::from(b));
    let column = |below: [i64; 2], limbs: Limbs, p: i32| {
        let row = |row: usize| {
            let sum = mul_add(below[row] >> LIMB_BITS, factors[0][row], limbs[FIRST]);
            let sum = mul_add(sum, factors[1][row], limbs[FIRST + 1]);
            if FIRST == D { mul_add(sum, factors[2][row], p) } else { sum }
        };
        [row(0), row(1)]
    };
    let p = &p[..state.len()];
    let mut sums = column([0; 2], state[0], p[0]);
    for index in 1..state.len() {
        sums = column(sums, state[index], p[index]);
        (state[index - 1][FIRST], state[index - 1][FIRST + 1]) =
            (sums[0] as i32 & LIMB_MASK, sums[1] as i32 & LIMB_MASK);
    }
    let top = &mut state[state.len() - 1];
    (top[FIRST], top[FIRST + 1]) = ((sums[0] >> LIMB_BITS) as i32, (sums[1] >> LIMB_BITS) as i32);
}

/// Adds p to d, then negates it, each on its own condition.
fn add_and_negate(state: &mut [Limbs], p: &[i32], add: Mask, negate: Mask) {
    let (add, negate) = (add.u32().cast_signed(), negate.u32().cast_signed());
    let mut sum = 0;
    for (limbs, p) in state.iter_mut().zip(p) {
        sum = (limbs[D].wrapping_add(p & add) ^ negate).wrapping_sub(negate).wrapping_add(sum >> LIMB_BITS);
        limbs[D] = sum & LIMB_MASK;
    }
    state[state.len() - 1][D] = sum;
}

fn limb(words: &[u64], index: usize) -> i32 {
    let half = |index: usize| words.get(index / 2).map_or(0, |word| (word >> (32 * (index % 2))) as u32);
    let (first, shift) = (index * LIMB_BITS as usize / 32, index * LIMB_BITS as usize % 32);
    (half(first) >> shift | half(first + 1) << 1 << (31 - shift)) as i32 & LIMB_MASK
}

/// Writes d in two's complement.
fn join(words: &mut [u64], state: &[Limbs]) {
    let last = state.len() - 1;
    let limb = |index: usize| match index.checked_sub(last) {
        None => state[index][D],
        Some(above) => state[last][D] >> (above * LIMB_BITS as usize).min(31) & LIMB_MASK,
    };
    let half = |index: usize| {
        let (first, shift) = ((32 * short(index) as u32 / LIMB_BITS) as usize, 32 * index as u32 % LIMB_BITS);
        u64::from((limb(first) >> shift | limb(first + 1) << (LIMB_BITS - shift)).cast_unsigned())
    };
    for (index, word) in words.iter_mut().enumerate() {
        *word = half(2 * index) | half(2 * index + 1) << 32;
    }
}

/// The inverse of an odd number, right in at least its lowest `bits`.
#[inline(always)]
fn invert_limb(odd: i32, bits: u32) -> i32 {
    let (mut inverse, mut correct_bits) = (odd.wrapping_mul(3) ^ 2, 5);
    while correct_bits < bits {
        inverse = inverse.wrapping_mul(2i32.wrapping_sub(odd.wrapping_mul(inverse)));
        correct_bits *= 2;
    }
    inverse
}

#[inline(always)]
fn dot(a: [i32; 2], b: [i32; 2]) -> i32 {
    a[0].wrapping_mul(b[0]).wrapping_add(a[1].wrapping_mul(b[1]))
}

#[inline(always)]
fn sign_extend(value: i32, bits: u32) -> i32 {
    value << (32 - bits) >> (32 - bits)
}
