//! Greatest common divisors and inverses, by Stein's algorithm.

use super::{WORD_BITS, Word, add_if, copy, equal, less, shift_right_one_if, sub_if, swap_if, take};
use crate::words::{Mask, word_at};

/// Replaces `odd` by its greatest common divisor with `other`, which is as long and is spoiled.
#[inline]
pub fn gcd(odd: &mut [Word], other: &mut [Word]) {
    binary_gcd([odd, other], [&mut [], &mut []], &[]);
}

/// `out = 1 / a` modulo an odd modulus above one, for an `a` no longer than it. Returns whether the inverse exists.
///
/// `scratch` is four times as long as the modulus.
#[inline(never)]
pub fn invert(out: &mut [Word], a: &[Word], modulus: &[Word], mut scratch: &mut [Word]) -> Mask {
    let mut starting_at = |value: &[Word]| {
        let integer = take(&mut scratch, modulus.len());
        copy(integer, value);
        integer
    };
    // Each of `odd` and `other` stays congruent to its factor times `a`.
    let (odd, odd_factor) = (starting_at(modulus), starting_at(&[]));
    binary_gcd([odd, starting_at(a)], [odd_factor, starting_at(&[1])], modulus);
    copy(out, odd_factor);
    equal(odd, &[1])
}

/// Takes the same steps on the factors, modulo `modulus`.
#[inline(never)]
fn binary_gcd([odd, other]: [&mut [Word]; 2], [odd_factor, other_factor]: [&mut [Word]; 2], modulus: &[Word]) {
    let is_odd = |a: &[Word]| Mask::from_bit(word_at(a, 0));
    for _ in 0..2 * odd.len() * WORD_BITS {
        let subtract = is_odd(other);
        let exchange = subtract & less(other, odd);
        swap_if(odd, other, exchange);
        sub_if(other, odd, subtract);
        shift_right_one_if(other, 0, Mask::TRUE);

        swap_if(odd_factor, other_factor, exchange);
        let borrow = sub_if(other_factor, odd_factor, subtract);
        add_if(other_factor, modulus, Mask::from_bit(borrow));
        let carry = add_if(other_factor, modulus, is_odd(other_factor));
        shift_right_one_if(other_factor, carry, Mask::TRUE);
    }
}
