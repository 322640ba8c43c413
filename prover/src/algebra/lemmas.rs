//! The steps of a proof that go beyond intervals. Each records a fact only after it has shown it.

use super::{Algebra, Definition, ONE, Range, Role, Value, ZERO, power};
use dashu_int::IBig;

/// A remainder of fewer bits is too often zero by chance.
const LEAST_CLEARED_BITS: usize = 16;
/// By how much a quick search may miss a range and be worth going on with.
const NEAR: u8 = 32;

impl Algebra {
    /// Whether the value can be shown to keep to the range.
    pub fn confine(&mut self, value: Value, range: &Range) -> bool {
        if !range.contains(self.range(value)) && range.has(self.sample(value)) {
            self.narrow(value, self.bounds(value, Some(range)));
        }
        range.contains(self.range(value))
    }

    /// The same at less cost, for what may well be false: it is exact only if a quick search nearly succeeds.
    pub fn try_to_confine(&mut self, value: Value, range: &Range) -> bool {
        if range.contains(self.range(value)) || !range.has(self.sample(value)) {
            return range.contains(self.range(value));
        }
        self.narrow(value, self.bounds(value, None));
        let is_near = Range::new(&range.min - NEAR, &range.max + NEAR).contains(self.range(value));
        is_near && (self.confine(value, range) || self.confine_by_terms(value, range))
    }

    /// Bounds the two terms of a sum apart, which keeps the range of a carry that cancels nothing.
    fn confine_by_terms(&mut self, value: Value, range: &Range) -> bool {
        let Definition::Sum(terms, 0) = self.node(value).definition.clone() else { return false };
        let [first, second] = terms.map(|(term, factor)| self.bounds(term, None).scaled(&factor));
        self.narrow(value, first.plus(second));
        range.contains(self.range(value))
    }

    /// The number that a lane of these bits holds, if it is congruent to `value`.
    pub fn as_number(&mut self, value: Value, bits: usize, is_signed: bool) -> Value {
        let capacity = if is_signed { Range::signed_bits(bits) } else { Range::bits(bits) };
        if capacity.contains(self.range(value)) {
            return value;
        }
        let raised = self.affine(value, 1, -&capacity.min);
        if !self.splits.contains_key(&(raised, bits)) && self.try_to_confine(value, &capacity) {
            return value;
        }
        let remainder = self.low(raised, bits);
        self.affine(remainder, 1, capacity.min)
    }

    /// A product in a kernel. A top limb's range is settled first, since every column that it enters depends on it.
    pub fn mul_factors(&mut self, a: Value, b: Value) -> Value {
        let is_data = |factor: Value| self.known(factor).is_none() && self.node(factor).role != Role::Parameter;
        for factor in if is_data(a) && is_data(b) { vec![a, b] } else { Vec::new() } {
            if std::mem::take(&mut self.node_mut(factor).is_rough) {
                self.narrow(factor, self.bounds(factor, None));
                if self.as_affine(factor).0 == factor && self.node(factor).role == Role::Plain {
                    self.node_mut(factor).role = Role::Shallow;
                }
            }
        }
        self.mul(a, b)
    }

    /// The upper word of a product of two words.
    ///
    /// In Montgomery's reduction the lower word is minus an older one, w. Kernels then skip it, and take the carry of
    /// their sum from w + 2^64 - 1, so that is made its definition.
    pub fn mul_high(&mut self, a: Value, b: Value) -> Value {
        let product = self.mul_factors(a, b);
        let cleared = [a, b].into_iter().flat_map(|quotient| self.factors_of_remainder(quotient)).find(|&word| {
            Range::bits(64).contains(self.range(word))
                && (self.sample(product) + self.sample(word)).trailing_zeros() >= Some(64)
        });
        let Some(word) = cleared else { return self.high(product, 64) };
        let sum = self.add(product, word);
        if !self.is_multiple(sum, 64) {
            return self.high(product, 64);
        }
        let raised = self.affine(word, 1, power(64) - 1);
        let is_not_zero = self.high(raised, 64);
        let numerator = self.sub_shifted(sum, is_not_zero, 64);
        let (Range { min, max }, sample) = (self.range(product), self.sample(product) >> 64);
        let definition = Definition::Sum([(numerator, IBig::ONE), (ZERO, IBig::ZERO)], 64);
        let high = self.define(definition, Range::new(min >> 64, max >> 64), sample, false);
        self.node_mut(high).role = Role::Shallow;
        high
    }

    fn factors_of_remainder(&self, remainder: Value) -> Vec<Value> {
        let Definition::Remainder { of, .. } = self.node(remainder).definition else { return Vec::new() };
        match self.node(of).definition {
            Definition::Product(a, b) => vec![a, b],
            Definition::Sum([(base, _), (ONE, _)], 0) => vec![base],
            _ => Vec::new(),
        }
    }

    /// Of 32-bit lanes. Nothing is known of it, but that congruent operands give the same.
    pub fn xor(&mut self, a: Value, b: Value) -> Value {
        let mut operands = [a, b].map(|operand| (self.sample(operand) & (power(32) - 1), operand));
        operands.sort();
        let [(first, a), (second, b)] = operands;
        let (sample, key) = (&first ^ &second, [first, second]);
        if let Some(&([old_a, old_b], old)) = self.xors.get(&key) {
            let differences = [self.sub(a, old_a), self.sub(b, old_b)];
            if differences.into_iter().all(|difference| self.is_multiple(difference, 32)) {
                return old;
            }
        }
        let result = self.free(Range::bits(32), sample);
        self.xors.insert(key, ([a, b], result));
        result
    }

    /// Shows, where it can, that what a kernel has dropped on the way to these results is zero: the low bits that
    /// Montgomery's reduction clears, and the carries out of a top word.
    pub fn account_for_dropped_parts(&mut self, results: impl Iterator<Item = Value>) {
        let mut is_used = vec![false; self.nodes.len()];
        results.for_each(|result| is_used[result.0 as usize] = true);
        for index in (0..self.nodes.len()).rev() {
            let operands = match self.nodes[index].definition {
                Definition::Remainder { of, .. } => [of, of],
                Definition::Sum([(a, _), (b, _)], _) | Definition::Product(a, b) => [a, b],
                Definition::Free => continue,
            };
            if is_used[index] {
                operands.into_iter().for_each(|operand| is_used[operand.0 as usize] = true);
            }
        }
        for (index, is_used) in (0..).zip(is_used) {
            let (value, zero) = (Value(index), Range::exactly(0));
            if !self.sample(value).is_zero() || self.known(value).is_some() {
                continue;
            }
            if let Definition::Remainder { of, bits: bits @ LEAST_CLEARED_BITS.., .. } = self.node(value).definition {
                if self.is_multiple(of, bits) {
                    self.narrow(value, zero);
                }
            } else if !is_used && self.origin(value).is_some() {
                self.try_to_confine(value, &zero);
            }
        }
    }

    /// A conditional subtraction. `difference` is negative unless `is_not_negative`, and `words` should hold it, with
    /// `modulus` added back if it is negative.
    ///
    /// If that can be shown, returns the top word defined by it, so that later steps know the whole integer's range.
    pub fn corrected_difference(
        &mut self,
        words: &[Value],
        bits: usize,
        [difference, is_not_negative, modulus]: [Value; 3],
    ) -> Option<Value> {
        let (length, is_negative) = (bits * words.len(), self.affine(is_not_negative, -1, 1));
        let (held, correction) = (self.integer(words, bits), self.mul(is_negative, modulus));
        let meant = self.add(difference, correction);
        let error = self.sub(held, meant);
        if !Range::bits(length).contains(self.range(held)) || !self.is_multiple(error, length) {
            return None;
        }
        // With all of the modulus added it is not negative, and without any it fits the words.
        let (restored, limit) = (self.add(difference, modulus), self.range(modulus).max.clone());
        let at_least_zero = Range::new(0, self.range(restored).max.clone());
        let below_limit = Range::new(self.range(difference).min.clone(), &limit - 1);
        if limit > power(length) || !self.confine(restored, &at_least_zero) || !self.confine(difference, &below_limit) {
            return None;
        }

        let (&top, lower) = words.split_last()?;
        let (range, sample) = (Range::new(0, limit - 1), self.sample(meant).clone());
        let whole =
            self.push(Definition::Sum([(meant, IBig::ONE), (ZERO, IBig::ZERO)], 0), Role::Sealed, range, sample);
        lower.iter().for_each(|&word| self.node_mut(word).role = Role::Sealed);
        let lower_part = self.integer(lower, bits);
        let rest = self.sub(whole, lower_part);
        Some(self.exact_quotient(rest, length - bits, self.range(top).clone()))
    }

    /// A free value in the place of another, so that each turn of a loop is checked by itself.
    pub fn detached(&mut self, value: Value) -> Value {
        self.free(self.range(value).clone(), self.sample(value).clone())
    }
}
