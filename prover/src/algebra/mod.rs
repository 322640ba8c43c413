//! Integers that depend on a kernel's inputs, and what can be shown of them.
//!
//! A value is free, or is a sum or product of older ones. Each has a range that holds for all inputs, and a *sample*:
//! what it is for one random input. Samples only suggest what to try. Nothing is concluded from them.

mod congruence;
mod expansion;
mod lemmas;
mod splits;

pub use congruence::Point;

use chacha20::ChaCha20Rng;
use dashu_int::ops::{BitTest, RemEuclid};
use dashu_int::{IBig, UBig};
use rand_core::Rng;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Value(u32);

pub const ONE: Value = Value(0);
pub const ZERO: Value = Value(1);

/// 2^bits
pub fn power(bits: usize) -> IBig {
    IBig::ONE << bits
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Range {
    pub min: IBig,
    pub max: IBig,
}

impl Range {
    pub fn new(min: impl Into<IBig>, max: impl Into<IBig>) -> Self {
        Self { min: min.into(), max: max.into() }
    }

    pub fn exactly(number: impl Into<IBig>) -> Self {
        let min = number.into();
        Self { max: min.clone(), min }
    }

    pub fn bits(bits: usize) -> Self {
        Self::new(0, power(bits) - 1)
    }

    pub fn signed_bits(bits: usize) -> Self {
        Self::new(-power(bits - 1), power(bits - 1) - 1)
    }

    /// From `-size` to `size`.
    pub fn within(size: impl Into<IBig>) -> Self {
        let max = size.into();
        Self { min: -&max, max }
    }

    pub fn contains(&self, other: &Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    pub fn has(&self, number: &IBig) -> bool {
        self.min <= *number && *number <= self.max
    }

    fn width(&self) -> IBig {
        &self.max - &self.min
    }

    fn scaled(&self, factor: &IBig) -> Self {
        let (min, max) = (&self.min * factor, &self.max * factor);
        if *factor < IBig::ZERO { Self { min: max, max: min } } else { Self { min, max } }
    }

    fn plus(self, other: Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }

    fn times(&self, other: &Self) -> Self {
        self.scaled(&other.min).hull(self.scaled(&other.max))
    }

    fn hull(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The integers whose products with 2^bits lie in this range.
    fn over_power(&self, bits: usize) -> Self {
        Self { min: -(-&self.min >> bits), max: &self.max >> bits }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Definition {
    Free,
    /// The low bits of a value, which is this plus `carry * 2^bits`. They count as free.
    Remainder {
        of: Value,
        carry: Value,
        bits: usize,
    },
    /// Two multiples, whose sum is exactly divided by 2 to this power.
    Sum([(Value, IBig); 2], usize),
    Product(Value, Value),
}

/// How far the search for a bound looks into a value's definition.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Plain,
    /// Not where other data multiplies it.
    Shallow,
    /// Not at all: its range says more.
    Sealed,
    /// The same, for a digit of a modulus or a public factor, which does not count as data.
    Parameter,
}

struct Node {
    definition: Definition,
    role: Role,
    range: Range,
    sample: IBig,
    /// Whether it holds a large carry, whose range may be far wider than need be.
    is_rough: bool,
    /// Whether it is expanded before all else, as it only gathers digits or stands for a product of parameters.
    is_urgent: bool,
}

pub struct Algebra {
    nodes: Vec<Node>,
    defined: FxHashMap<Definition, Value>,
    constants: FxHashMap<IBig, Value>,
    /// The remainder and the carry of a value at a bit.
    splits: FxHashMap<(Value, usize), [Value; 2]>,
    /// Products of two parameters, the newer first, that equal another value.
    known_products: Vec<([Value; 2], Value)>,
    /// Each exclusive or with its operands, by their samples.
    xors: FxHashMap<[IBig; 2], ([Value; 2], Value)>,
    random: ChaCha20Rng,
}

impl Algebra {
    pub fn new(random: ChaCha20Rng) -> Self {
        let (nodes, defined, constants, splits, known_products, xors) = Default::default();
        let mut algebra = Self { nodes, defined, constants, splits, known_products, xors, random };
        assert_eq!([algebra.constant(1), algebra.constant(0)], [ONE, ZERO]);
        algebra
    }

    fn node(&self, value: Value) -> &Node {
        &self.nodes[value.0 as usize]
    }

    fn node_mut(&mut self, value: Value) -> &mut Node {
        &mut self.nodes[value.0 as usize]
    }

    fn push(&mut self, definition: Definition, role: Role, range: Range, sample: IBig) -> Value {
        assert!(range.has(&sample), "a range lacks its own sample");
        self.nodes.push(Node { definition, role, range, sample, is_rough: false, is_urgent: false });
        Value(self.nodes.len() as u32 - 1)
    }

    pub fn range(&self, value: Value) -> &Range {
        &self.node(value).range
    }

    pub fn sample(&self, value: Value) -> &IBig {
        &self.node(value).sample
    }

    /// The value, if it is the same for all inputs.
    pub fn known(&self, value: Value) -> Option<&IBig> {
        let Range { min, max } = self.range(value);
        (min == max).then_some(min)
    }

    pub fn random(&mut self, range: &Range) -> IBig {
        let mut bytes = vec![0; range.width().bit_len() / 8 + 9];
        self.random.fill_bytes(&mut bytes);
        &range.min + IBig::from(UBig::from_le_bytes(&bytes)).rem_euclid(range.width() + 1)
    }

    pub fn constant(&mut self, number: impl Into<IBig>) -> Value {
        let number = number.into();
        self.constants.get(&number).copied().unwrap_or_else(|| {
            let value = self.free(Range::exactly(number.clone()), number.clone());
            self.constants.insert(number, value);
            value
        })
    }

    /// An input with this sample.
    pub fn free(&mut self, range: Range, sample: IBig) -> Value {
        self.push(Definition::Free, Role::Plain, range, sample)
    }

    /// An input.
    pub fn any(&mut self, range: &Range) -> Value {
        let sample = self.random(range);
        self.free(range.clone(), sample)
    }

    /// Takes from a contract that an input keeps to this range.
    pub fn restrict_input(&mut self, input: Value, range: Range) {
        self.narrow(input, range);
    }

    pub fn mark_as_parameter(&mut self, value: Value) {
        self.node_mut(value).role = Role::Parameter;
    }

    /// The input `value / 2^bits`, of which a contract says that it is an integer in this range.
    pub fn exact_quotient(&mut self, value: Value, bits: usize, range: Range) -> Value {
        let (sample, range) = (self.sample(value) >> bits, self.range(value).over_power(bits).intersection(range));
        assert!(&sample << bits == *self.sample(value), "the sample breaks the contract");
        self.push(Definition::Sum([(value, IBig::ONE), (ZERO, IBig::ZERO)], bits), Role::Plain, range, sample)
    }

    /// Takes from a contract that the product of two parameters is this value.
    pub fn define_product(&mut self, a: Value, b: Value, product: Value) {
        assert!(self.sample(a) * self.sample(b) == *self.sample(product), "the sample breaks the contract");
        self.node_mut(product).is_urgent = true;
        self.known_products.push(([a.max(b), a.min(b)], product));
    }

    /// The value as `factor * base + constant`.
    fn as_affine(&self, value: Value) -> (Value, IBig, IBig) {
        match (self.known(value), self.node(value)) {
            (Some(constant), _) => (ONE, IBig::ZERO, constant.clone()),
            (_, Node { definition: Definition::Sum([(base, factor), (ONE, constant)], 0), role: Role::Plain, .. }) => {
                (*base, factor.clone(), constant.clone())
            }
            _ => (value, IBig::ONE, IBig::ZERO),
        }
    }

    fn define(&mut self, definition: Definition, range: Range, sample: IBig, is_rough: bool) -> Value {
        if range.min == range.max {
            return self.constant(sample);
        }
        if let Some(&value) = self.defined.get(&definition) {
            self.narrow(value, range);
            return value;
        }
        let value = self.push(definition.clone(), Role::Plain, range, sample);
        self.node_mut(value).is_rough = is_rough;
        self.defined.insert(definition, value);
        value
    }

    /// `a * a_factor + b * b_factor`
    pub fn combine(&mut self, (a, a_factor): (Value, IBig), (b, b_factor): (Value, IBig)) -> Value {
        let mut range = self.range(a).scaled(&a_factor).plus(self.range(b).scaled(&b_factor));
        let sample = self.sample(a) * &a_factor + self.sample(b) * &b_factor;
        let [(a_base, a_slope, a_constant), (b_base, b_slope, b_constant)] = [a, b].map(|term| self.as_affine(term));
        let is_rough = self.node(a).is_rough || self.node(b).is_rough;
        if a_base != b_base && a_base != ONE && b_base != ONE {
            return self.define(Definition::Sum([(a, a_factor), (b, b_factor)], 0), range, sample, is_rough);
        }
        let (base, slope) = (a_base.max(b_base), a_slope * &a_factor + b_slope * &b_factor);
        let constant = a_constant * a_factor + b_constant * b_factor;
        if slope == IBig::ONE && constant == IBig::ZERO {
            return base;
        }
        range = range.intersection(self.range(base).scaled(&slope).plus(Range::exactly(constant.clone())));
        self.define(Definition::Sum([(base, slope), (ONE, constant)], 0), range, sample, is_rough)
    }

    pub fn add(&mut self, a: Value, b: Value) -> Value {
        self.add_shifted(a, b, 0)
    }

    pub fn sub(&mut self, a: Value, b: Value) -> Value {
        self.combine((a, IBig::ONE), (b, IBig::NEG_ONE))
    }

    /// `a + b * 2^bits`
    pub fn add_shifted(&mut self, a: Value, b: Value, bits: usize) -> Value {
        self.combine((a, IBig::ONE), (b, power(bits)))
    }

    /// `a - b * 2^bits`
    pub fn sub_shifted(&mut self, a: Value, b: Value, bits: usize) -> Value {
        self.combine((a, IBig::ONE), (b, -power(bits)))
    }

    /// `value * factor + constant`
    pub fn affine(&mut self, value: Value, factor: impl Into<IBig>, constant: impl Into<IBig>) -> Value {
        self.combine((value, factor.into()), (ONE, constant.into()))
    }

    pub fn mul(&mut self, a: Value, b: Value) -> Value {
        for (factor, other) in [(a, b), (b, a)] {
            if let Some(constant) = self.known(factor) {
                return self.affine(other, constant.clone(), 0);
            }
        }
        let (range, sample) = (self.range(a).times(self.range(b)), self.sample(a) * self.sample(b));
        self.define(Definition::Product(a.max(b), a.min(b)), range, sample, false)
    }

    /// `condition` must be 0 or 1.
    pub fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        assert!(Range::bits(1).contains(self.range(condition)));
        let difference = self.sub(if_true, if_false);
        let change = self.mul(condition, difference);
        let (chosen, range) =
            (self.add(if_false, change), self.range(if_true).clone().hull(self.range(if_false).clone()));
        self.narrow(chosen, range);
        chosen
    }

    /// The integer with these digits, lowest first.
    pub fn integer(&mut self, digits: &[Value], bits: usize) -> Value {
        digits.iter().enumerate().fold(ZERO, |sum, (place, &digit)| {
            let (first_new, sum) = (Value(self.nodes.len() as u32), self.add_shifted(sum, digit, place * bits));
            self.node_mut(sum).is_urgent |= sum >= first_new;
            sum
        })
    }

    /// The newest value that has this sample and keeps to this range: a guess at a digit that a kernel has made.
    pub fn find(&self, sample: &IBig, range: &Range) -> Option<Value> {
        let is_it = |node: &Node| node.sample == *sample && range.contains(&node.range);
        self.nodes.iter().rposition(is_it).map(|index| Value(index as u32))
    }

    /// Records a range that has been shown to hold.
    fn narrow(&mut self, value: Value, range: Range) {
        let node = self.node_mut(value);
        if range.contains(&node.range) {
            return;
        }
        node.range = range.intersection(node.range.clone());
        assert!(node.range.has(&node.sample), "a range lacks its own sample");
        // Once a carry is known, its remainder is no longer free.
        if let (Some((of, remainder, bits)), Some(carry)) = (self.origin(value), self.known(value)) {
            let definition = Definition::Sum([(of, IBig::ONE), (ONE, -(carry << bits))], 0);
            (self.node_mut(remainder).definition, self.node_mut(remainder).role) = (definition, Role::Shallow);
        }
    }
}
