//! Shifts and masks. Each splits a value x into a remainder r, which is a new free value, and the carry (x - r) / 2^bits.
//!
//! That is right for every x. But two splits that cut the same bits in different ways would seem unrelated, so the
//! rules here reduce them to one.

use super::{Algebra, Definition, ONE, Range, Role, Value, ZERO, power};
use dashu_int::IBig;
use dashu_int::ops::BitTest;

/// A carry of more bits than this is rough.
const SMALL_CARRY_BITS: usize = 8;

impl Algebra {
    pub fn low(&mut self, value: Value, bits: usize) -> Value {
        self.split(value, bits)[0]
    }

    /// `value / 2^bits`, rounded down.
    pub fn high(&mut self, value: Value, bits: usize) -> Value {
        self.split(value, bits)[1]
    }

    pub fn bit(&mut self, value: Value, bit: usize) -> Value {
        let above = self.high(value, bit);
        self.low(above, 1)
    }

    /// The remainder and the carry.
    pub fn split(&mut self, value: Value, bits: usize) -> [Value; 2] {
        if bits == 0 {
            return [ZERO, value];
        }
        if let Some(&parts) = self.splits.get(&(value, bits)) {
            return parts;
        }
        let parts = (self.split_with_linear_carry(value, bits))
            .or_else(|| self.split_concatenation(value, bits))
            .or_else(|| self.split_carry(value, bits))
            .unwrap_or_else(|| self.split_freely(value, bits));
        self.splits.insert((value, bits), parts);
        parts
    }

    /// Their sum as a concatenation, if `upper` has been shifted left by just these bits.
    pub fn join(&mut self, lower: Value, upper: Value, seam: usize) -> Option<Value> {
        let (base, slope, constant) = self.as_affine(upper);
        (seam > 0 && base != ONE && slope == power(seam) && constant.is_zero())
            .then(|| self.add_shifted(lower, base, seam))
    }

    /// The carry that was split from a remainder. For any other value, zero.
    pub fn carry_beside(&self, remainder: Value) -> Value {
        if let Definition::Remainder { carry, .. } = self.node(remainder).definition { carry } else { ZERO }
    }

    /// For the carry of a split that is still free: the value, the remainder and the bit.
    pub(super) fn origin(&self, carry: Value) -> Option<(Value, Value, usize)> {
        let Definition::Sum([_, (remainder, _)], 1..) = self.node(carry).definition else { return None };
        match self.node(remainder).definition {
            Definition::Remainder { of, carry: its_carry, bits } if its_carry == carry => Some((of, remainder, bits)),
            _ => None,
        }
    }

    /// If the value is one of two numbers: a condition, and the numbers for 0 and for 1.
    pub fn two_cases(&mut self, value: Value) -> Option<(Value, [IBig; 2])> {
        let (base, slope, constant) = self.as_affine(value);
        let Range { min, max } = self.range(base).clone();
        (&max - &min == IBig::ONE)
            .then(|| (self.affine(base, 1, -&min), [min, max].map(|case| case * &slope + &constant)))
    }

    /// The carry is a constant, or a multiple of the value's only variable.
    fn split_with_linear_carry(&mut self, value: Value, bits: usize) -> Option<[Value; 2]> {
        let only_carry = |range: &Range| Some(&range.min >> bits).filter(|carry| *carry == &range.max >> bits);
        let carry = if let Some(carry) = only_carry(self.range(value)) {
            self.constant(carry)
        } else if let Some((condition, [first, second])) = self.two_cases(value) {
            self.affine(condition, (second >> bits) - (&first >> bits), first >> bits)
        } else {
            let (base, slope, constant) = self.as_affine(value);
            let whole = (&slope + power(bits - 1)) >> bits;
            let rest = self.range(base).scaled(&(slope - (&whole << bits))).plus(Range::exactly(constant));
            self.affine(base, whole, only_carry(&rest)?)
        };
        Some([self.sub_shifted(value, carry, bits), carry])
    }

    /// The value is `lower + upper * 2^seam`, where `lower` has only those bits.
    fn split_concatenation(&mut self, value: Value, bits: usize) -> Option<[Value; 2]> {
        let (base, slope, constant) = self.as_affine(value);
        let (lower, upper, seam) = match (slope.trailing_zeros()?, &self.node(value).definition) {
            (0, Definition::Sum([(lower, one), (upper, factor)], 0)) if *one == IBig::ONE && *upper != ONE => {
                let seam = factor.trailing_zeros().filter(|&seam| seam > 0 && *factor == power(seam))?;
                Range::bits(seam).contains(self.range(*lower)).then_some((*lower, *upper, seam))?
            }
            (0, _) => return None,
            (seam, _) => {
                let lower = self.constant(&constant & (power(seam) - 1));
                (lower, self.affine(base, slope >> seam, constant >> seam), seam)
            }
        };
        if bits >= seam {
            let [middle, carry] = self.split(upper, bits - seam);
            return Some([self.add_shifted(lower, middle, seam), carry]);
        }
        let [remainder, middle] = self.split(lower, bits);
        Some([remainder, self.add_shifted(middle, upper, seam - bits)])
    }

    /// Two shifts are one.
    fn split_carry(&mut self, value: Value, bits: usize) -> Option<[Value; 2]> {
        let (of, _, first_bits) = self.origin(value)?;
        let carry = self.high(of, first_bits + bits);
        let sample = self.sample(value) & (power(bits) - 1);
        let definition = Definition::Sum([(value, IBig::ONE), (carry, -power(bits))], 0);
        Some([self.push(definition, Role::Shallow, Range::bits(bits), sample), carry])
    }

    fn split_freely(&mut self, value: Value, bits: usize) -> [Value; 2] {
        let (Range { min, max }, sample) = (self.range(value), self.sample(value));
        let (carries, samples) = (Range::new(min >> bits, max >> bits), [sample & (power(bits) - 1), sample >> bits]);
        // A square is 0, 1 or 4 modulo 8.
        let is_square = matches!(self.node(value).definition, Definition::Product(a, b) if a == b);
        let remainders = Range::new(0, power(bits) - if is_square && bits >= 3 { 4 } else { 1 });

        let (carry, [low, high]) = (Value(self.nodes.len() as u32 + 1), samples);
        let remainder = self.push(Definition::Remainder { of: value, carry, bits }, Role::Plain, remainders, low);
        let is_rough = carries.width().bit_len() > SMALL_CARRY_BITS;
        let definition = Definition::Sum([(value, IBig::ONE), (remainder, IBig::NEG_ONE)], bits);
        self.push(definition, Role::Shallow, carries, high);
        self.node_mut(carry).is_rough = is_rough;
        [remainder, carry]
    }
}
