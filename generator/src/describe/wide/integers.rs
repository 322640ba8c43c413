//! Unsigned integers in full 64-bit words. Each has a bound, which says how long a result is, so no carry is lost.

use crate::ir::{Chain, Kernel, Scalar, Shape, Value};
use num_bigint::BigUint;
use num_traits::{One, Zero};
use std::collections::HashMap;

/// One word of an integer.
#[derive(Clone, Copy, PartialEq)]
pub enum Word {
    Known(u64),
    /// In a register, and at most this.
    Held(Value, u64),
}

pub const ZERO: Word = Word::Known(0);

impl Word {
    pub fn any(value: Value) -> Self {
        Self::Held(value, u64::MAX)
    }

    pub fn max(self) -> u64 {
        let (Self::Known(max) | Self::Held(_, max)) = self;
        max
    }
}

/// As many words as its bound has, lowest first.
#[derive(Clone)]
pub struct Integer {
    pub words: Vec<Word>,
    pub max: BigUint,
}

fn length(max: &BigUint) -> usize {
    max.bits().div_ceil(64) as usize
}

/// 2^(64 * words)
pub fn radix(words: usize) -> BigUint {
    BigUint::one() << (64 * words)
}

impl Integer {
    pub fn known(value: BigUint) -> Self {
        Self { words: value.iter_u64_digits().map(Word::Known).collect(), max: value }
    }

    /// The caller knows that the words' value is at most `max`.
    pub fn new(mut words: Vec<Word>, max: BigUint) -> Self {
        words.resize(length(&max), ZERO);
        if let (Some(Word::Held(_, top)), Some(most)) = (words.last_mut(), max.iter_u64_digits().next_back()) {
            *top = most;
        }
        Self { words, max }
    }

    /// The lowest `count` words, and the rest.
    pub fn split(&self, count: usize) -> [Self; 2] {
        let (low, high) = self.words.split_at(count.min(self.words.len()));
        let low_max = (radix(count) - 1u8).min(self.max.clone());
        [Self::new(low.to_vec(), low_max), Self::new(high.to_vec(), &self.max >> (64 * count))]
    }

    pub fn word(&self, index: usize) -> Word {
        self.words.get(index).copied().unwrap_or(ZERO)
    }
}

pub struct Integers<'a> {
    pub k: &'a mut Kernel,
    /// The constants that are in memory.
    pool: HashMap<u64, Value>,
}

impl<'a> Integers<'a> {
    /// `pointer` leads to the words of `pool`.
    pub fn new(k: &'a mut Kernel, pointer: Scalar, pool: &[u64]) -> Self {
        let pool = pool.iter().zip((0..).step_by(8)).map(|(&word, at)| (word, k.load(Shape::DoubleWord, pointer, at)));
        Self { pool: pool.collect(), k }
    }

    pub fn value(&mut self, word: Word) -> Value {
        match word {
            Word::Held(value, _) => value,
            Word::Known(known) => match self.pool.get(&known) {
                Some(&loaded) => loaded,
                None => self.k.constant(Shape::DoubleWord, known.into()),
            },
        }
    }

    /// The operands of an addition, without those that are zero.
    fn addends(&mut self, words: [Word; 2]) -> Vec<Value> {
        words.into_iter().filter(|&word| word != ZERO).map(|word| self.value(word)).collect()
    }

    /// `sum += addend * 2^(64 * offset)`, modulo `limit` words.
    pub fn add_words(&mut self, sum: &mut Vec<Word>, addend: &[Word], offset: usize, limit: usize) {
        let end = limit.min(sum.len().max(offset + addend.len()) + 1);
        sum.resize(end, ZERO);
        let mut has_carry = false;
        for (index, word) in sum.iter_mut().enumerate().skip(offset) {
            let other = addend.get(index - offset).copied().unwrap_or(ZERO);
            if !has_carry && (*word == ZERO || other == ZERO) {
                *word = if other == ZERO { *word } else { other };
                continue;
            }
            let addends = self.addends([*word, other]);
            let carries_on = index + 1 < end && !addends.is_empty();
            *word = Word::any(match (has_carry, carries_on) {
                (false, false) => {
                    let sum = self.k.add(addends[0], addends[1]);
                    self.k.wrap(sum)
                }
                (false, true) => self.k.add_with_carry(Chain::First, &addends),
                (true, true) => self.k.add_with_carry(Chain::Middle, &addends),
                (true, false) => self.k.add_with_carry(Chain::Last, &addends),
            });
            has_carry = carries_on;
        }
    }

    /// `a + b` modulo the length of `a`. The carry stays in the flag.
    pub fn add_to_flag(&mut self, a: &[Word], b: &Integer) -> Vec<Word> {
        let sum = |(index, &word): (usize, &Word)| {
            let addends = self.addends([word, b.word(index)]);
            Word::any(self.k.add_with_carry(if index == 0 { Chain::First } else { Chain::Middle }, &addends))
        };
        a.iter().enumerate().map(sum).collect()
    }

    /// `a - b` modulo `count` words. A borrow clears the flag.
    pub fn sub_to_flag(&mut self, a: &Integer, b: &Integer, count: usize) -> Vec<Word> {
        let difference = |index: usize| {
            let mut words = vec![self.value(a.word(index))];
            words.extend(self.addends([b.word(index), ZERO]));
            Word::any(self.k.sub_with_borrow(if index == 0 { Chain::First } else { Chain::Middle }, &words))
        };
        (0..count).map(difference).collect()
    }

    pub fn add(&mut self, a: &Integer, b: &Integer) -> Integer {
        let (mut sum, max) = (a.words.clone(), &a.max + &b.max);
        self.add_words(&mut sum, &b.words, 0, length(&max));
        Integer::new(sum, max)
    }

    /// `a - b`, which the caller knows not to be negative.
    pub fn sub(&mut self, a: &Integer, b: &Integer) -> Integer {
        Integer::new(self.sub_to_flag(a, b, a.words.len()), a.max.clone())
    }

    /// The low word of a product.
    pub fn low_product(&mut self, a: Word, b: Word) -> Word {
        match (a, b) {
            (ZERO, _) | (_, ZERO) => ZERO,
            (Word::Known(1), other) | (other, Word::Known(1)) => other,
            (Word::Known(power), Word::Held(value, _)) | (Word::Held(value, _), Word::Known(power))
                if power.is_power_of_two() =>
            {
                let shifted = self.k.shift_left(value, power.ilog2());
                Word::any(self.k.wrap(shifted))
            }
            _ => {
                let (a, b) = (self.value(a), self.value(b));
                Word::any(self.k.mul_low(a, b))
            }
        }
    }

    fn high_product(&mut self, a: Word, b: Word) -> Word {
        match (a, b) {
            _ if a.max().checked_mul(b.max()).is_some() => ZERO,
            (Word::Known(power), Word::Held(value, _)) | (Word::Held(value, _), Word::Known(power))
                if power.is_power_of_two() =>
            {
                Word::any(self.k.shift_right(value, 64 - power.ilog2()))
            }
            _ => {
                let (a, b) = (self.value(a), self.value(b));
                Word::any(self.k.mul_high(a, b))
            }
        }
    }

    /// The low and the high halves of `row * factor`, as two addends. A high half fills a gap in the first if it can.
    pub fn halves(&mut self, row: &[Word], factor: Word) -> [Vec<Word>; 2] {
        let mut low: Vec<Word> = row.iter().map(|&word| self.low_product(word, factor)).collect();
        let mut high: Vec<Word> =
            [ZERO].into_iter().chain(row.iter().map(|&at| self.high_product(at, factor))).collect();
        low.push(ZERO);
        if low.iter().zip(&high).all(|(&low, &high)| low == ZERO || high == ZERO) {
            low.iter_mut().zip(high.drain(..)).filter(|(low, _)| **low == ZERO).for_each(|(low, high)| *low = high);
        }
        [low, high]
    }

    /// `sum + row * factor * 2^(64 * offset)`
    pub fn add_row(&mut self, sum: &Integer, row: &Integer, factor: Word, offset: usize) -> Integer {
        let (mut words, max) = (sum.words.clone(), &sum.max + ((&row.max * factor.max()) << (64 * offset)));
        for addend in self.halves(&row.words, factor) {
            self.add_words(&mut words, &addend, offset, length(&max));
        }
        Integer::new(words, max)
    }

    /// `sum + a * b`, a row for each word of `b`.
    pub fn add_product(&mut self, sum: &Integer, a: &Integer, b: &Integer) -> Integer {
        let rows = b.words.iter().enumerate();
        let total = rows.fold(sum.clone(), |total, (offset, &factor)| self.add_row(&total, a, factor, offset));
        Integer::new(total.words, &sum.max + &a.max * &b.max)
    }

    pub fn mul(&mut self, a: &Integer, b: &Integer) -> Integer {
        self.add_product(&Integer::known(BigUint::zero()), a, b)
    }

    pub fn square(&mut self, a: &Integer) -> Integer {
        let mut mixed = Integer::known(BigUint::zero());
        for (index, &factor) in a.words.iter().enumerate().take(a.words.len() - 1) {
            mixed = self.add_row(&mixed, &a.split(index + 1)[1], factor, 2 * index + 1);
        }
        let (mut words, max) = (self.add(&mixed, &mixed).words, &a.max * &a.max);
        let diagonal: Vec<Word> =
            a.words.iter().flat_map(|&at| [self.low_product(at, at), self.high_product(at, at)]).collect();
        self.add_words(&mut words, &diagonal, 0, length(&max));
        Integer::new(words, max)
    }

    /// `(window + q * modulus) / 2^64` for the q that makes it exact. It stays as short as the modulus, and is at most
    /// that after a step for each word.
    pub fn clear_word(&mut self, mut window: Vec<Word>, modulus: &[Word], neg_inverse: Word) -> Vec<Word> {
        let quotient = self.low_product(window[0], neg_inverse);
        let [mut low, high] = self.halves(modulus, quotient);
        // The lowest product only clears the bottom word, and carries unless that is zero. So does adding all ones.
        low[0] = Word::Known(u64::MAX);
        self.add_words(&mut window, &low, 0, modulus.len() + 1);
        self.add_words(&mut window, &high, 0, modulus.len() + 1);
        window.split_off(1)
    }

    /// As many words as `if_set` has.
    pub fn select_on_carry(&mut self, if_set: &[Word], if_clear: &[Word]) -> Vec<Word> {
        let choose = |(&if_set, &if_clear): (&Word, &Word)| {
            let [if_set, if_clear] = [if_set, if_clear].map(|word| self.value(word));
            Word::any(self.k.select_on_carry(if_set, if_clear))
        };
        if_set.iter().zip(if_clear).map(choose).collect()
    }

    /// `a - b` if that is not negative, and otherwise `a`, which is below twice `b`.
    pub fn sub_if_possible(&mut self, a: &Integer, b: &BigUint) -> Integer {
        assert!(a.max < b * 2u8, "one subtraction is enough");
        let (differences, max) = (self.sub_to_flag(a, &Integer::known(b.clone()), a.words.len()), b - 1u8);
        Integer::new(self.select_on_carry(&differences[..length(&max)], &a.words), max)
    }

    /// Adds `modulus`, modulo its length, if the flag is clear.
    pub fn add_unless_carry(&mut self, mut words: Vec<Word>, modulus: &BigUint) -> Integer {
        let mask = self.k.sub_with_borrow(Chain::Last, &[]);
        let masked = |digit: u64| match digit {
            0 => ZERO,
            u64::MAX => Word::any(mask),
            _ => {
                let digit = self.value(Word::Known(digit));
                Word::any(self.k.and(digit, mask))
            }
        };
        let addend: Vec<Word> = modulus.iter_u64_digits().map(masked).collect();
        self.add_words(&mut words, &addend, 0, addend.len());
        Integer::new(words, modulus - 1u8)
    }
}
