//! Operations that take linear time.
//!
//! A second operand that is shorter than the first counts as padded with zeros. Carries and borrows are 0 or 1.

use super::{Limb, Mask};

/// The word at `index`, or zero beyond the end.
#[inline(always)]
pub fn word_at<W: Limb>(a: &[W], index: usize) -> W {
    a.get(index).copied().unwrap_or(W::ZERO)
}

/// The `count` bits from bit `start` on, for a `count` below 32.
#[inline]
pub fn bits_at<W: Limb>(a: &[W], start: usize, count: usize) -> u32 {
    let (index, shift) = (start / W::BITS as usize, start as u32 % W::BITS);
    let bits = word_at(a, index) >> shift | word_at(a, index + 1) << 1 << (W::BITS - 1 - shift);
    bits.into() as u32 & ((1 << count) - 1)
}

/// `out = a`, cut short or padded with zeros.
pub fn copy<W: Limb>(out: &mut [W], a: &[W]) {
    let (shared, padding) = out.split_at_mut(a.len().min(out.len()));
    shared.copy_from_slice(&a[..shared.len()]);
    padding.fill(W::ZERO);
}

/// Overwrites secrets in a way that the optimiser must keep, at the speed of `memset`.
#[inline(always)]
pub fn wipe<T: Copy>(secrets: &mut [T], zero: T) {
    secrets.fill(zero);
    zeroize::optimization_barrier(secrets);
}

/// Replaces each word of `a` by `step(a, b, carry)`, and returns the last carry.
#[inline(always)]
fn ripple<W: Limb>(a: &mut [W], b: &[W], step: impl Fn(W, W, bool) -> (W, bool)) -> W {
    let (shared, rest) = a.split_at_mut(b.len());
    let mut carry = false;
    for (a, &b) in shared.iter_mut().zip(b) {
        (*a, carry) = step(*a, b, carry);
    }
    for a in rest {
        (*a, carry) = step(*a, W::ZERO, carry);
    }
    carry.into()
}

/// `a += b`. Returns the carry.
#[inline]
pub fn add<W: Limb>(a: &mut [W], b: &[W]) -> W {
    ripple(a, b, W::add_carry)
}

/// `a -= b`. Returns the borrow.
#[inline]
pub fn sub<W: Limb>(a: &mut [W], b: &[W]) -> W {
    ripple(a, b, W::sub_borrow)
}

/// `a += b` when the condition holds. Returns the carry.
#[inline]
pub fn add_if<W: Limb>(a: &mut [W], b: &[W], condition: Mask) -> W {
    ripple(a, b, |a, b, carry| a.add_carry(b & condition.limb(), carry))
}

/// `a -= b` when the condition holds. Returns the borrow.
#[inline]
pub fn sub_if<W: Limb>(a: &mut [W], b: &[W], condition: Mask) -> W {
    ripple(a, b, |a, b, borrow| a.sub_borrow(b & condition.limb(), borrow))
}

/// `a = b` when the condition holds.
#[inline]
pub fn copy_if<W: Limb>(a: &mut [W], b: &[W], condition: Mask) {
    ripple(a, b, |a, b, _| (a ^ ((a ^ b) & condition.limb()), false));
}

/// Negates `a` in two's complement when the condition holds.
pub fn negate_if<W: Limb>(a: &mut [W], condition: Mask) {
    let mut carry = condition.u32() & 1 == 1;
    for word in a {
        (*word, carry) = (*word ^ condition.limb()).add_carry(W::ZERO, carry);
    }
}

/// Exchanges two integers of one length when the condition holds.
pub fn swap_if<W: Limb>(a: &mut [W], b: &mut [W], condition: Mask) {
    debug_assert_eq!(a.len(), b.len());
    for (a, b) in a.iter_mut().zip(b) {
        let difference = (*a ^ *b) & condition.limb();
        (*a, *b) = (*a ^ difference, *b ^ difference);
    }
}

/// `a = 2a + bit`. Returns the bit shifted out.
pub fn shift_left_one<W: Limb>(a: &mut [W], mut bit: W) -> W {
    for word in a {
        (*word, bit) = (*word << 1 | bit, *word >> (W::BITS - 1));
    }
    bit
}

/// Halves `a` when the condition holds, and shifts `bit` in at the top.
pub fn shift_right_one_if<W: Limb>(a: &mut [W], mut bit: W, condition: Mask) {
    for word in a.iter_mut().rev() {
        let shifted = *word >> 1 | bit << (W::BITS - 1);
        bit = *word;
        *word = *word ^ ((*word ^ shifted) & condition.limb());
    }
}

/// Whether `a < b`, for any lengths.
#[inline]
pub fn less<W: Limb>(a: &[W], b: &[W]) -> Mask {
    let indices = 0..a.len().max(b.len());
    Mask::from_bit(indices.fold(false, |borrow, index| word_at(a, index).sub_borrow(word_at(b, index), borrow).1))
}

/// Whether `a == b`, for any lengths.
#[inline]
pub fn equal<W: Limb>(a: &[W], b: &[W]) -> Mask {
    let indices = 0..a.len().max(b.len());
    Mask::is_zero(indices.fold(W::ZERO, |difference, index| difference | (word_at(a, index) ^ word_at(b, index))))
}

#[inline]
pub fn is_zero<W: Limb>(a: &[W]) -> Mask {
    Mask::is_zero(a.iter().fold(W::ZERO, |bits, &word| bits | word))
}

/// Reads all of `table`, and copies entry `index` of `out.len()` words. An index past the end gives zeros.
pub fn lookup<W: Limb>(out: &mut [W], table: &[W], index: u32) {
    out.fill(W::ZERO);
    for (position, entry) in (0u32..).zip(table.chunks_exact(out.len())) {
        let wanted = Mask::equal(position, index).limb();
        for (out, &word) in out.iter_mut().zip(entry) {
            *out = *out | word & wanted;
        }
    }
}

/// Reduces `a`, with `carry` as one more top bit, from below twice the modulus. Returns whether it subtracted.
#[inline]
pub fn reduce_once<W: Limb>(a: &mut [W], carry: W, modulus: &[W]) -> Mask {
    let was_reduced = Mask::from_bit(sub(a, modulus) & !carry);
    add_if(a, modulus, was_reduced);
    !was_reduced
}

/// `a = a + b mod modulus`, for operands below the modulus.
#[inline]
pub fn add_mod<W: Limb>(a: &mut [W], b: &[W], modulus: &[W]) {
    let carry = add(a, b);
    reduce_once(a, carry, modulus);
}

/// `a = a - b mod modulus`, for operands below the modulus.
#[inline]
pub fn sub_mod<W: Limb>(a: &mut [W], b: &[W], modulus: &[W]) {
    let borrow = sub(a, b);
    add_if(a, modulus, Mask::from_bit(borrow));
}
