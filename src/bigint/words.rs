//! Integers as little-endian slices of words. Time depends on lengths alone, except in `_vartime` functions.
#![cfg_attr(not(feature = "rsa"), allow(dead_code, unused_imports, reason = "RSA uses the rest"))]

use super::scratch::{take, with_scratch};
pub(crate) use crate::words::product::mul;
pub(crate) use crate::words::*;

pub(crate) const WORD_BITS: usize = Word::BITS as usize;
pub(crate) const WORD_BYTES: usize = size_of::<Word>();
/// The size of the largest modulus.
pub(crate) const MAX_BITS: usize = 8192;
pub(crate) const MAX_WORDS: usize = MAX_BITS / WORD_BITS;

pub(crate) fn from_u64(value: u64) -> [Word; 64 / WORD_BITS] {
    core::array::from_fn(|index| (value >> (index * WORD_BITS)) as Word)
}

pub(crate) fn to_u64(words: [Word; 64 / WORD_BITS]) -> u64 {
    (0..).step_by(WORD_BITS).zip(words).fold(0, |value, (shift, word)| value | Into::<u64>::into(word) << shift)
}

/// Reads big-endian bytes of any length. Returns whether the integer fits.
pub(crate) fn from_be_bytes(out: &mut [Word], bytes: &[u8]) -> Mask {
    let (excess, bytes) = bytes.split_at(bytes.len().saturating_sub(size_of_val(out)));
    out.fill(0);
    for (word, bytes) in out.iter_mut().zip(bytes.rchunks(WORD_BYTES)) {
        *word = bytes.iter().fold(0, |word, &byte| word << 8 | Word::from(byte));
    }
    Mask::is_zero(excess.iter().fold(0, |any, byte| any | byte))
}

/// Fills `out` with big-endian bytes, cut short or padded with zeros at the top.
pub(crate) fn to_be_bytes(out: &mut [u8], a: &[Word]) {
    for (index, bytes) in out.rchunks_mut(WORD_BYTES).enumerate() {
        bytes.copy_from_slice(&word_at(a, index).to_be_bytes()[WORD_BYTES - bytes.len()..]);
    }
}

/// Drops the leading zero words, and reveals only how many there are.
pub(crate) fn trim_vartime(a: &[Word]) -> &[Word] {
    &a[..a.iter().rposition(|&word| word != 0).map_or(0, |top| top + 1)]
}

/// The length in bits, which is all that it reveals.
pub(crate) fn bit_length_vartime(a: &[Word]) -> usize {
    let a = trim_vartime(a);
    a.last().map_or(0, |top| a.len() * WORD_BITS - top.leading_zeros() as usize)
}

pub(crate) fn is_odd(a: &[Word]) -> Mask {
    Mask::from_bit(word_at(a, 0))
}

/// Whether `a` is odd and above one, which is all that it reveals.
pub(crate) fn is_modulus(a: &[Word]) -> bool {
    (is_odd(a) & !equal(a, &[1])).reveal()
}

/// Divides by a divisor other than zero, a bit at a time.
///
/// `remainder` is at least as long as the divisor. `quotient` is cut short or padded, so it may be empty.
pub(crate) fn div_rem(quotient: &mut [Word], remainder: &mut [Word], dividend: &[Word], divisor: &[Word]) {
    quotient.fill(0);
    remainder.fill(0);
    let remainder = &mut remainder[..divisor.len()];
    for (index, word) in dividend.iter().enumerate().rev() {
        let mut digit = 0;
        for bit in (0..WORD_BITS).rev() {
            let carry = shift_left_one(remainder, word >> bit & 1);
            digit = digit << 1 | reduce_once(remainder, carry, divisor).word() & 1;
        }
        if let Some(slot) = quotient.get_mut(index) {
            *slot = digit;
        }
    }
}

/// Stein's algorithm, which leaves the greatest common divisor in `odd`.
///
/// `follow` learns of each step whether it exchanged the two, and whether it then subtracted, before it halved `other`.
fn binary_gcd(odd: &mut [Word], other: &mut [Word], mut follow: impl FnMut(Mask, Mask)) {
    for _ in 0..2 * odd.len() * WORD_BITS {
        let subtract = is_odd(other);
        let exchange = subtract & less(other, odd);
        swap_if(odd, other, exchange);
        sub_if(other, odd, subtract);
        shift_right_one_if(other, 0, Mask::TRUE);
        follow(exchange, subtract);
    }
}

/// The greatest common divisor of two integers that are not both zero. `out` is at least as long as either.
pub(crate) fn gcd(out: &mut [Word], a: &[Word], b: &[Word]) {
    with_scratch(2 * out.len(), |space| {
        let (odd, other) = space.split_at_mut(out.len());
        copy(odd, a);
        copy(other, b);
        let bits = out.len() * WORD_BITS;
        let mut shared_twos = 0;
        for _ in 0..bits {
            let both_even = !(is_odd(odd) | is_odd(other));
            shift_right_one_if(odd, 0, both_even);
            shift_right_one_if(other, 0, both_even);
            shared_twos += both_even.u32() & 1;
        }
        let exchange = is_odd(other);
        swap_if(odd, other, exchange);
        binary_gcd(odd, other, |_, _| ());
        for doublings in (0u32..).take(bits) {
            copy_if(out, odd, Mask::equal(doublings, shared_twos));
            shift_left_one(odd, 0);
        }
    });
}

/// `out = 1 / a` modulo an odd modulus above one, for an `a` no longer than it. Returns whether the inverse exists.
pub(crate) fn invert(out: &mut [Word], a: &[Word], modulus: &[Word]) -> Mask {
    with_scratch(4 * modulus.len(), |mut space| {
        // Each of `odd` and `other` stays congruent to its factor times `a`.
        let [odd, odd_factor, other, other_factor] = core::array::from_fn(|_| take(&mut space, modulus.len()));
        copy(odd, modulus);
        copy(other, a);
        other_factor[0] = 1;
        binary_gcd(odd, other, |exchange, subtract| {
            swap_if(odd_factor, other_factor, exchange);
            let borrow = sub_if(other_factor, odd_factor, subtract);
            add_if(other_factor, modulus, Mask::from_bit(borrow));
            let carry = add_if(other_factor, modulus, is_odd(other_factor));
            shift_right_one_if(other_factor, carry, Mask::TRUE);
        });
        copy(out, odd_factor);
        equal(odd, &[1])
    })
}
