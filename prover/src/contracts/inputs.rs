//! Inputs that many contracts share.

use crate::algebra::{Range, Value, ZERO, power};
use crate::machine::{Argument, Machine};
use anyhow::Result;
use dashu_int::IBig;
use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::UnsignedAbs;

/// The first of each list, then the second of each, and so on.
pub fn interleaved(lanes: &[Vec<Value>]) -> Vec<Value> {
    (0..lanes[0].len()).flat_map(|index| lanes.iter().map(move |lane| lane[index])).collect()
}

/// One of two interleaved lists.
pub fn in_lane(values: &[Value], lane: usize) -> Vec<Value> {
    values.iter().copied().skip(lane).step_by(2).collect()
}

/// -1/number modulo 2^bits.
pub fn negated_inverse(number: &IBig, bits: usize) -> IBig {
    let ring = ConstDivisor::new(power(bits).unsigned_abs());
    ring.reduce(-number).inv().expect("an odd number").residue().into()
}

/// The lowest digits of a number, each among the 2^bits integers from `least` on.
pub fn digits(number: &IBig, count: usize, bits: usize, least: &IBig) -> Vec<IBig> {
    let mut rest = number.clone();
    let digit = |_| {
        let digit = ((&rest - least) & (power(bits) - IBig::ONE)) + least;
        rest = (&rest - &digit) >> bits;
        digit
    };
    (0..count).map(digit).collect()
}

/// A modulus that is an input.
pub struct Modulus {
    /// The free value that its digits make, and their sum.
    pub whole: Value,
    pub sum: Value,
    pub digits: Vec<Value>,
}

impl Machine<'_> {
    pub fn many(&mut self, count: usize, range: &Range) -> Vec<Value> {
        (0..count).map(|_| self.any(range)).collect()
    }

    pub fn words(&mut self, count: usize, bits: usize) -> Vec<Value> {
        self.many(count, &Range::bits(bits))
    }

    pub fn pointer_to(&mut self, lanes: &[Value], bits: usize) -> Argument {
        self.input(lanes, bits).into()
    }

    /// A condition, and the mask of it.
    pub fn mask(&mut self) -> (Value, Argument) {
        let condition = self.any(&Range::bits(1));
        (condition, Argument::Secret(self.affine(condition, -1, 0)))
    }

    /// Digits in a range that make a given integer. They are free, but for the top one, which follows from the others.
    pub fn digits_of(&mut self, whole: Value, count: usize, bits: usize, range: &Range) -> Vec<Value> {
        let samples = digits(self.sample(whole), count - 1, bits, &range.min);
        let mut digits: Vec<Value> = samples.into_iter().map(|sample| self.free(range.clone(), sample)).collect();
        let lower = self.integer(&digits, bits);
        let rest = self.sub(whole, lower);
        digits.push(self.exact_quotient(rest, bits * (count - 1), range.clone()));
        digits
    }

    /// Digits in a range of any integer below `bound`, which may itself be an input.
    pub fn digits_below(&mut self, bound: Value, count: usize, bits: usize, range: &Range) -> Vec<Value> {
        let [samples, gaps] = [self.sample(bound), &self.range(bound).max].map(|most| Range::new(1, most.clone()));
        let sample = self.random(&samples);
        let gap = self.free(gaps, sample);
        let whole = self.sub(bound, gap);
        self.digits_of(whole, count, bits, range)
    }

    /// Any odd modulus in a range.
    pub fn modulus(&mut self, range: Range, count: usize, bits: usize, digit: &Range) -> Modulus {
        let sample = self.random(&range) | IBig::ONE;
        let whole = self.free(range, sample);
        let digits = self.digits_of(whole, count, bits, digit);
        digits.iter().for_each(|&digit| self.mark_as_parameter(digit));
        if digit.min.is_zero() {
            self.restrict_input(digits[0], Range::new(1, digit.max.clone()));
        }
        Modulus { whole, sum: self.integer(&digits, bits), digits }
    }

    /// Any odd modulus of up to this many words, and -1 over it modulo one word.
    pub fn modulus_in_words(&mut self, count: usize, bits: usize) -> (Modulus, Value) {
        let modulus = self.modulus(Range::new(1, power(bits * count) - 1), count, bits, &Range::bits(bits));
        let inverse = self.negated_inverse(modulus.digits[0], bits);
        (modulus, inverse)
    }

    /// The parameter -1/digit modulo 2^bits.
    pub fn negated_inverse(&mut self, digit: Value, bits: usize) -> Value {
        let sample = negated_inverse(self.sample(digit), bits);
        let multiple = (&sample * self.sample(digit) + IBig::ONE) >> bits;
        let multiple = self.free(Range::within(power(bits)), multiple);
        let (inverse, product) = (self.free(Range::bits(bits), sample), self.affine(multiple, power(bits), -1));
        self.mark_as_parameter(inverse);
        self.define_product(inverse, digit, product);
        inverse
    }

    /// The product of the integers with these digits.
    pub fn product_of(&mut self, a: &[Value], b: &[Value], bits: usize) -> Value {
        let [a, b] = [self.integer(a, bits), self.integer(b, bits)];
        self.mul(a, b)
    }

    /// One column of that product.
    pub fn column_of(&mut self, a: &[Value], b: &[Value], column: usize) -> Value {
        let pairs = a.iter().enumerate().filter_map(|(row, &a)| Some((a, *b.get(column.checked_sub(row)?)?)));
        pairs.fold(ZERO, |sum, (a, b)| {
            let product = self.mul(a, b);
            self.add(sum, product)
        })
    }

    /// Guesses the values in which a kernel has made the lowest digits of a number. What is then shown of them holds
    /// however they were found.
    pub fn find_digits(&self, sample: &IBig, count: usize, bits: usize, range: &Range) -> Result<Vec<Value>> {
        let found: Option<Vec<Value>> =
            digits(sample, count, bits, &range.min).iter().map(|digit| self.find(digit, range)).collect();
        self.require(found.is_some(), "the result stored here does not come from the contract's quotient")?;
        Ok(found.unwrap_or_default())
    }
}
