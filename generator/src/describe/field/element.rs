//! Emits the linear arithmetic of pairs, limb by limb, while following the limbs' ranges.

use super::format::{ALIGNED_DIGITS_WORD, DIGITS_WORD, Field, RECIPROCAL_BITS, RECIPROCAL_WORD, Reduction};
use crate::formulas::Lane;
use crate::ir::{Arch, Kernel, Range, Scalar, Shape, Value};
use crate::prove::Machine;
use std::collections::HashMap;

/// The limbs of a pair, lowest first.
pub type Element = Vec<Value>;

/// The range of each lane.
pub type Bounds = [Range; 2];

/// The estimate of a quotient starts from this many bits below the bound.
const ESTIMATE_BITS: u32 = 32 - RECIPROCAL_BITS;

pub struct Emitter<'a> {
    pub k: &'a mut Kernel,
    pub field: &'a Field,
    pub proof: Machine,
    /// Whether elements are single ones in core registers for now, rather than pairs in vectors.
    pub is_scalar: bool,
    modulus: Scalar,
    modulus_words: HashMap<(Shape, usize), Value>,
}

impl<'a> Emitter<'a> {
    /// `proof` is the kernel's so far. It follows every step from here on.
    pub fn new(k: &'a mut Kernel, field: &'a Field, modulus: Scalar, proof: Machine) -> Self {
        Self { k, field, proof, is_scalar: false, modulus, modulus_words: HashMap::new() }
    }

    pub fn bounds(&mut self, limb: Value) -> Bounds {
        self.proof.catch_up(self.k);
        let lanes = self.proof.lanes(limb);
        [lanes[0], lanes[lanes.len() - 1]]
    }

    /// For each limb, whether it is as a stored one must be.
    fn limbs_in_format(&mut self, element: &[Value]) -> Vec<bool> {
        let format = self.field.format;
        let fits = |(index, &limb): (usize, &Value)| {
            self.bounds(limb).iter().all(|&lane| format.limb_range(index).contains(lane))
        };
        element.iter().enumerate().map(fits).collect()
    }

    pub fn is_carried(&mut self, element: &[Value]) -> bool {
        !self.limbs_in_format(element)[..element.len() - 1].contains(&false)
    }

    pub fn load(&mut self, pointer: Scalar, pair: usize) -> Element {
        let limbs = self.field.format.limbs;
        (0..limbs).map(|limb| self.k.load(Shape::Narrow, pointer, 8 * (pair * limbs + limb) as i64)).collect()
    }

    /// Each lane of a pair in memory, for the scalar multiplier.
    pub fn load_words(&mut self, pointer: Scalar, pair: usize) -> [Element; 2] {
        let limbs = self.field.format.limbs;
        let offsets = |lane: usize| (0..limbs).map(move |limb| (8 * (pair * limbs + limb) + 4 * lane) as i64);
        [0, 1].map(|lane| offsets(lane).map(|offset| self.k.load(Shape::Word, pointer, offset)).collect())
    }

    /// Stores a pair as it is, or a single element as the given lane of one.
    pub fn put(&mut self, element: &[Value], pointer: Scalar, pair: usize, lane: usize) {
        for (limb, &value) in element.iter().enumerate() {
            self.k.store(value, pointer, (8 * (pair * element.len() + limb) + 4 * lane) as i64);
        }
    }

    /// Carries and reduces as far as the format asks, and stores.
    pub fn store(&mut self, element: &[Value], pointer: Scalar, pair: usize) {
        let mut element = element.to_vec();
        if !self.is_carried(&element) {
            element = self.carry(&element);
        }
        if self.limbs_in_format(&element).contains(&false) {
            element = self.combine_widely(&[(element, [1, 1])], true);
        }
        assert!(!self.limbs_in_format(&element).contains(&false), "{}: a result out of range", self.field.name);
        self.put(&element, pointer, pair, 0);
        self.proof.catch_up(self.k);
    }

    /// A word of the `Modulus` structure, as the last factor of a product.
    pub fn modulus_word(&mut self, word: usize) -> Value {
        let vector = if self.k.arch() == Arch::Armv7 { Shape::Narrow } else { Shape::Quad };
        let shape = if self.is_scalar { Shape::Word } else { vector };
        let first = word / shape.lanes() * shape.lanes();
        let load = || self.k.load(shape, self.modulus, 4 * first as i64);
        let words = *self.modulus_words.entry((shape, first)).or_insert_with(load);
        if self.is_scalar { words } else { words.lane(word - first) }
    }

    /// A constant last factor. Those in `company` share registers, two by two.
    pub fn constant_factor(&mut self, factor: i128, company: &[i128]) -> Value {
        if self.is_scalar {
            return self.k.constant(Shape::Word, factor);
        }
        let mut distinct: Vec<i128> = company.iter().copied().filter(|other| other.abs() > 1).collect();
        distinct.sort_unstable();
        distinct.dedup();
        match distinct.chunks_exact(2).find(|two| two.contains(&factor)) {
            Some(two) => self.k.constants(Shape::Narrow, two).lane(usize::from(two[1] == factor)),
            None => self.k.constant(Shape::Narrow, factor),
        }
    }

    /// `sum + value * factor`
    pub fn add_multiple(&mut self, sum: Option<Value>, value: Value, factor: i128, company: &[i128]) -> Option<Value> {
        Some(match (sum, factor) {
            (_, 0) => return sum,
            (Some(sum), 1) => self.k.add_widening(sum, value),
            (Some(sum), -1) => self.k.sub_widening(sum, value),
            _ => {
                let factor = self.constant_factor(factor, company);
                self.k.accumulate(sum, value, factor)
            }
        })
    }

    /// `sum + quotient * digit`, for a digit of the modulus or of its aligned multiple.
    pub fn add_digit(&mut self, sum: Option<Value>, quotient: Value, index: usize, aligned: bool) -> Option<Value> {
        if self.field.reduction == Reduction::Dense {
            let digit = self.modulus_word(index + if aligned { ALIGNED_DIGITS_WORD } else { DIGITS_WORD });
            return Some(self.k.accumulate(sum, quotient, digit));
        }
        let digits: Vec<i128> = self.field.digits(aligned).iter().map(|digit| digit.min).collect();
        self.add_multiple(sum, quotient, digits[index], &digits)
    }

    /// The low bits of a column, as a limb.
    pub fn limb_of(&mut self, column: Value) -> Value {
        self.k.narrow_low(column, self.field.format.limb_bits)
    }

    /// Adds to a column what overflows the one before it.
    pub fn carry_into(&mut self, column: Option<Value>, previous: Option<Value>) -> Value {
        let bits = self.field.format.limb_bits;
        match (column, previous) {
            (Some(column), Some(previous)) => self.k.shift_add(column, previous, bits),
            (None, Some(previous)) => self.k.shift_right(previous, bits),
            (column, None) => column.expect("a column that holds something"),
        }
    }

    /// Moves each limb's excess one place up, all at once.
    pub fn carry(&mut self, element: &[Value]) -> Element {
        let (bits, top) = (self.field.format.limb_bits, element.len() - 1);
        let mut carried = element.to_vec();
        for index in (0..=top).rev() {
            if index < top {
                carried[index] = self.k.keep_low(element[index], bits);
            }
            if index > 0 {
                carried[index] = self.k.shift_add(carried[index], element[index - 1], bits);
            }
        }
        carried
    }

    pub fn pick(&mut self, (a, first): (&[Value], Lane), (b, second): (&[Value], Lane)) -> Element {
        let limb = |(&a, &b): (&Value, &Value)| match (first, second) {
            _ if a == b && first == second => self.k.broadcast(Shape::Narrow, a, first as usize),
            (Lane::First, Lane::First) => self.k.firsts(a, b),
            (Lane::Second, Lane::Second) => self.k.seconds(a, b),
            (Lane::First, Lane::Second) => self.k.blend(a, b),
            (Lane::Second, Lane::First) => self.k.extract(a, b, 1),
        };
        a.iter().zip(b).map(limb).collect()
    }

    fn combined_bounds(&mut self, terms: &[(Element, [i32; 2])], index: usize) -> Bounds {
        let mut sum = [Range::exactly(0); 2];
        for (element, factors) in terms {
            let bounds = self.bounds(element[index]);
            sum = [0, 1].map(|lane| sum[lane] + bounds[lane] * Range::exactly(factors[lane].into()));
        }
        sum
    }

    /// A sum of small multiples: uncarried if it fits 32-bit lanes, and in format if `is_final`.
    pub fn combine(&mut self, terms: &[(Element, [i32; 2])], is_final: bool) -> Element {
        let top = self.field.format.limbs - 1;
        let fits = |bounds: Bounds, range: Range| bounds.iter().all(|&lane| range.contains(lane));
        let top_limit = if is_final { self.field.format.limb_range(top) } else { Range::signed_bits(29) };
        let is_small = fits(self.combined_bounds(terms, top), Range::new(top_limit.min + 8, top_limit.max - 8));
        if !is_small || !(0..top).all(|index| fits(self.combined_bounds(terms, index), Range::signed_bits(32))) {
            return self.combine_widely(terms, !is_small);
        }
        // A product starts the sum for free, unless a plain term can.
        let mut terms = terms.to_vec();
        terms.sort_by_key(|(_, factors)| (*factors != [1, 1], *factors == [-1, -1]));
        let limb = |index: usize| {
            let add = |sum: Option<Value>, (element, factors): &(Element, [i32; 2])| {
                Some(self.add_small_multiple(sum, element[index], *factors))
            };
            terms.iter().fold(None, add).expect("at least one term")
        };
        (0..=top).map(limb).collect()
    }

    fn add_small_multiple(&mut self, sum: Option<Value>, limb: Value, factors: [i32; 2]) -> Value {
        let k = &mut *self.k;
        match (sum, factors) {
            (None, [1, 1]) => limb,
            (None, [-1, -1]) => k.neg(limb),
            (None, [2, 2]) => k.add(limb, limb),
            (None, [1, 0] | [0, 1]) => {
                let mask = k.constants(Shape::Narrow, &factors.map(|factor| -i128::from(factor)));
                k.and(limb, mask)
            }
            (Some(sum), [1, 1]) => k.add(sum, limb),
            (Some(sum), [-1, -1]) => k.sub(sum, limb),
            _ => {
                let factors = k.constants(Shape::Narrow, &factors.map(i128::from));
                if let Some(sum) = sum { k.mul_add_low(sum, limb, factors) } else { k.mul_low(limb, factors) }
            }
        }
    }

    fn combine_widely(&mut self, terms: &[(Element, [i32; 2])], reduce: bool) -> Element {
        let with_vector = |(element, factors): &(Element, [i32; 2])| {
            (element.clone(), self.k.constants(Shape::Narrow, &factors.map(i128::from)))
        };
        let terms: Vec<(Element, Value)> = terms.iter().map(with_vector).collect();
        self.weighted_sum(&terms, reduce)
    }

    /// A sum of multiples by vectors of small factors, fully carried, and brought near zero if `reduce`.
    pub fn weighted_sum(&mut self, terms: &[(Element, Value)], reduce: bool) -> Element {
        let column = |k: &mut Kernel, index: usize| {
            terms.iter().fold(None, |sum, (element, factors)| Some(k.accumulate(sum, element[index], *factors)))
        };
        let top = self.field.format.limbs - 1;
        let top_column = column(self.k, top);
        let quotient = top_column.filter(|_| reduce).map(|top_column| self.negated_quotient(top_column));

        let (mut element, mut previous) = (Vec::new(), None);
        for index in 0..=top {
            let mut sum = if index == top { top_column } else { column(self.k, index) };
            if let Some(quotient) = quotient {
                sum = self.add_digit(sum, quotient, index, true);
            }
            let sum = self.carry_into(sum, previous);
            element.push(if index == top { self.k.narrow(sum) } else { self.limb_of(sum) });
            previous = Some(sum);
        }
        if reduce {
            element[top] = self.reduced_top(element[top]);
        }
        element
    }

    /// Bounds the top limb of a sum to which [`Self::negated_quotient`] times the aligned modulus has been added.
    pub fn reduced_top(&mut self, limb: Value) -> Value {
        // The quotient is below 2^15, and misses the true ratio by 1/2 for rounding, 2^15 / 2^(top_bits - 1) <= 1/4
        // for the modulus's lower limbs, and under 1/8 for the sum's lower limbs and the two truncations.
        let bound = 1 << self.field.format.top_bits();
        self.k.hint(limb, Range::new(-bound, bound))
    }

    /// Minus the nearest integer to a sum divided by the aligned modulus, from the sum's top column.
    pub fn negated_quotient(&mut self, top_column: Value) -> Value {
        let top_bits = self.field.format.top_bits();
        // A folded prime's lower limbs are next to nothing, however large the quotient.
        let limit = 1 << (top_bits + if self.field.reduction == Reduction::Fold { 22 } else { 14 });
        let top_column = self.k.require(top_column, Range::new(-limit, limit));
        // A special prime, once aligned, is as good as equal to the bound.
        let quotient = if self.field.reduction == Reduction::Dense {
            let leading = self.k.shift_narrow(top_column, top_bits - ESTIMATE_BITS);
            let reciprocal = self.modulus_word(RECIPROCAL_WORD);
            let scaled = self.k.mul_long(leading, reciprocal);
            self.k.shift_narrow_rounding(scaled, 32)
        } else {
            assert_eq!(self.field.digits(true).last(), Some(&Range::exactly(1 << top_bits)));
            self.k.shift_narrow_rounding(top_column, top_bits)
        };
        self.k.neg(quotient)
    }
}
