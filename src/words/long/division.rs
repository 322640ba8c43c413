//! Long division, a word at a time (Knuth, *The Art of Computer Programming*, 4.3.1, Algorithm D).

use super::{WORD_BITS, Word, add_public_row, add_secret_row, negate_if, sub_if};
use crate::words::{Limb, Mask, word_at};

#[cfg(target_pointer_width = "64")]
type TwoWords = u128;
#[cfg(not(target_pointer_width = "64"))]
type TwoWords = u64;

type AddRow = fn(&mut [Word], &[Word], Word) -> Word;

/// A divisor, shifted until its top bit is set. Below, `B` is the size of a word.
pub struct Divisor<'a> {
    /// `B^len` less the shifted divisor, so that a row is added and not subtracted.
    negated: &'a [Word],
    shift: u32,
    /// The top two words of the shifted divisor.
    leading: TwoWords,
    /// `(B^3 - 1) / leading - B`.
    reciprocal: Word,
}

impl<'a> Divisor<'a> {
    /// Takes over an integer whose top word is not zero.
    #[inline(never)]
    pub fn new(words: &'a mut [Word]) -> Self {
        let top = words.len() - 1;
        let shift = leading_zeros(words[top]);
        shift_left(words, shift);
        let leading = join(word_at(words, top.wrapping_sub(1)), words[top]);
        negate_if(words, Mask::TRUE);

        let (mut rest, mut reciprocal) = (!leading, 0);
        for _ in 0..WORD_BITS {
            let doubled = rest << 1 | 1;
            let fits = Mask::from_bit(high(rest) >> (WORD_BITS - 1)) | !is_below(doubled, leading);
            rest = doubled.wrapping_sub(only_if(leading, fits));
            reciprocal = reciprocal << 1 | fits.word() & 1;
        }
        Self { negated: words, shift, leading, reciprocal }
    }

    /// Divides in place, and returns the quotient and the remainder, which is as long as the divisor.
    ///
    /// `number` is longer than the divisor, and its top word is zero.
    #[inline]
    pub fn divide<'n>(&self, number: &'n mut [Word]) -> (&'n [Word], &'n [Word]) {
        self.long_division(number, Mask::TRUE)
    }

    /// The same, for a public number and divisor.
    #[inline]
    pub fn divide_vartime<'n>(&self, number: &'n mut [Word]) -> (&'n [Word], &'n [Word]) {
        self.long_division(number, Mask::FALSE)
    }

    #[inline(never)]
    fn long_division<'n>(&self, number: &'n mut [Word], is_secret: Mask) -> (&'n [Word], &'n [Word]) {
        let add_row: AddRow = if is_secret.reveal() { add_secret_row } else { add_public_row };
        let len = self.negated.len();
        shift_left(number, self.shift);
        for place in (0..number.len() - len).rev() {
            let (window, above) = number[place..].split_at_mut(len);
            let digit = self.estimate([word_at(window, len.wrapping_sub(2)), window[len - 1], above[0]], add_row);
            let carry = add_row(window, self.negated, digit);
            let too_large = Mask::from_bit(above[0] ^ carry ^ digit);
            if (is_secret | too_large).reveal() {
                sub_if(window, self.negated, too_large);
            }
            above[0] = digit.wrapping_add(too_large.word());
        }
        let (remainder, quotient) = number.split_at_mut(len);
        shift_right(remainder, self.shift);
        (quotient, remainder)
    }

    /// The next digit or one more, from the top three words of what is left.
    ///
    /// It is Algorithm 5 of Möller and Granlund, "Improved division by invariant integers", with masks for branches.
    #[inline(always)]
    fn estimate(&self, [low, middle, top]: [Word; 3], add_row: AddRow) -> Word {
        let (mut fraction, mut rest, negated) = ([middle], [low, middle], self.leading.wrapping_neg());
        let guess = add_row(&mut fraction, &[self.reciprocal], top).wrapping_add(top);
        add_row(&mut rest, &[negated as Word, high(negated)], guess);
        let rest = join(rest[0], rest[1]).wrapping_add(negated);
        let too_large = !is_below(rest, join(0, fraction[0]));
        let too_small = !is_below(rest.wrapping_add(only_if(self.leading, too_large)), self.leading);
        let overflows = !is_below(join(middle, top), self.leading);
        guess.wrapping_add(1).wrapping_add(too_large.word()).wrapping_sub(too_small.word()) | overflows.word()
    }
}

/// `number = number / odd` modulo its size, which is the quotient if `odd` divides it. They have one length.
#[inline(never)]
pub fn divide_exactly(number: &mut [Word], odd: &[Word]) {
    let inverse = negated_inverse(odd[0]);
    negate_if(number, Mask::TRUE);
    for place in 0..number.len() {
        let digit = number[place].low_mul(inverse);
        add_secret_row(&mut number[place..], &odd[..odd.len() - place], digit);
        number[place] = digit;
    }
}

/// `-1 / odd` modulo the size of its type.
#[inline(never)]
pub fn negated_inverse<W: Limb>(odd: W) -> W {
    // An odd number is its own inverse modulo 8, and each Newton step doubles the correct bits.
    let mut inverse = !odd | W::truncate(1);
    for _ in 1..W::BITS.ilog2() {
        let correction = odd.mul_add(inverse, W::truncate(2), W::ZERO).0;
        inverse = inverse.low_mul(correction);
    }
    inverse
}

/// By bisection, since some targets would branch or look it up.
fn leading_zeros(mut word: Word) -> u32 {
    let mut zeros = 0;
    for step in (0..Word::BITS.ilog2()).rev() {
        let shift = Mask::is_zero(word >> (Word::BITS - (1 << step))).u32() & 1 << step;
        (word, zeros) = (word << shift, zeros + shift);
    }
    zeros
}

#[inline(never)]
fn shift_left(a: &mut [Word], count: u32) {
    let mut below = 0;
    for word in a {
        (*word, below) = (*word << count | below, *word >> 1 >> (Word::BITS - 1 - count));
    }
}

fn shift_right(a: &mut [Word], count: u32) {
    let mut above = 0;
    for word in a.iter_mut().rev() {
        (*word, above) = (*word >> count | above, *word << 1 << (Word::BITS - 1 - count));
    }
}

#[inline(always)]
fn join(low: Word, high: Word) -> TwoWords {
    TwoWords::from(low) | TwoWords::from(high) << WORD_BITS
}

#[inline(always)]
fn high(a: TwoWords) -> Word {
    (a >> WORD_BITS) as Word
}

#[inline(always)]
fn only_if(a: TwoWords, condition: Mask) -> TwoWords {
    a & join(condition.word(), condition.word())
}

#[inline(always)]
fn is_below(a: TwoWords, b: TwoWords) -> Mask {
    Mask::from_bit(high(!a & b | !(a ^ b) & a.wrapping_sub(b)) >> (WORD_BITS - 1))
}
