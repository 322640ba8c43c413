//! Writes a value as a polynomial in ever older ones. What cancels on the way is what intervals alone cannot see:
//! Karatsuba's terms, a quotient against its estimate, and the carries of a whole integer.

use super::{Algebra, Definition, ONE, Range, Role, Value, power};
use dashu_int::IBig;
use dashu_int::ops::BitTest;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Its factors, the newest first, filled up with ones.
type Monomial = [Value; 4];

/// A quick search leaves a term alone if it moves the value by less than 2 to minus this.
const FRACTION_BITS: usize = 20;
/// The terms after which a search gives up.
const QUICK_TERMS: usize = 30_000;
const MOST_TERMS: usize = 3_000_000;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// A range. Carries are expanded, and remainders stay.
    Bounds,
    /// The value modulo 2 to this power. Remainders are expanded, and carries stay.
    Residue(usize),
}

struct Expansion<'a> {
    algebra: &'a Algebra,
    aim: Aim,
    /// The terms with their coefficients, by the factor that is to be expanded and whether that is urgent.
    open: BTreeMap<(bool, Value, Monomial), IBig>,
    closed: FxHashMap<Monomial, IBig>,
    /// The coefficients are 2 to this power too large.
    scale: usize,
    /// The sum of the terms' ranges.
    total: Range,
    terms_seen: usize,
}

fn replaced(monomial: Monomial, old: &[Value], new: &[Value]) -> Option<Monomial> {
    let (mut factors, mut result) = ([ONE; 6], [ONE; 4]);
    factors[..4].copy_from_slice(&monomial);
    for old in old {
        *factors.iter_mut().find(|factor| *factor == old)? = ONE;
    }
    factors[4..4 + new.len()].copy_from_slice(new);
    factors.sort_unstable_by(|a, b| b.cmp(a));
    result.copy_from_slice(&factors[..4]);
    (factors[4] == ONE).then_some(result)
}

impl<'a> Expansion<'a> {
    fn new(algebra: &'a Algebra, value: Value, aim: Aim) -> Self {
        let (open, closed) = Default::default();
        let mut expansion = Self { algebra, aim, open, closed, scale: 0, total: Range::exactly(0), terms_seen: 0 };
        expansion.add([value, ONE, ONE, ONE], IBig::ONE);
        expansion
    }

    fn range(&self, monomial: &Monomial) -> Range {
        let others = monomial[1..].iter().take_while(|&&factor| factor != ONE);
        others.fold(self.algebra.range(monomial[0]).clone(), |range, &factor| range.times(self.algebra.range(factor)))
    }

    fn is_data(&self, factor: Value) -> bool {
        factor != ONE && self.algebra.node(factor).role != Role::Parameter
    }

    fn can_expand(&self, factor: Value, monomial: &Monomial) -> bool {
        let node = self.algebra.node(factor);
        let degree = monomial.iter().filter(|&&factor| self.is_data(factor)).count();
        match (self.aim, &node.definition, node.role) {
            (_, Definition::Free, _) => false,
            (_, Definition::Product(..), _) if monomial[3] != ONE => false,
            (Aim::Residue(_), definition, _) => !matches!(definition, Definition::Sum(_, 1..)),
            (_, Definition::Remainder { .. }, _) | (_, _, Role::Sealed | Role::Parameter) => false,
            (_, _, Role::Shallow) => degree == 1 && monomial[2] == ONE,
            // A balanced limb's products are a quarter of those of the remainder that it comes from.
            (_, &Definition::Sum([(base, ref slope), (ONE, _)], 0), _) if degree > 1 && slope.is_one() => {
                !matches!(self.algebra.node(base).definition, Definition::Remainder { .. })
            }
            (_, _, Role::Plain) => true,
        }
    }

    fn add(&mut self, mut monomial: Monomial, mut coefficient: IBig) {
        let algebra = self.algebra;
        self.terms_seen += 1;
        for factor in monomial.into_iter().filter(|&factor| factor != ONE) {
            if let Some(constant) = algebra.known(factor) {
                (monomial, coefficient) =
                    (replaced(monomial, &[factor], &[]).expect("its own"), coefficient * constant);
            }
        }
        for (factors, product) in &algebra.known_products {
            monomial = replaced(monomial, factors, &[*product]).unwrap_or(monomial);
        }
        let expandable = monomial.into_iter().filter(|&factor| self.can_expand(factor, &monomial));
        let old = match expandable.map(|factor| (algebra.node(factor).is_urgent, factor)).max() {
            Some((is_urgent, factor)) => self.open.entry((is_urgent, factor, monomial)).or_default(),
            None => self.closed.entry(monomial).or_default(),
        };
        if let Aim::Residue(bits) = self.aim {
            *old = (&*old + coefficient) & (power(bits) - 1);
            return;
        }
        let before = old.clone();
        *old += coefficient;
        let after = old.clone();
        let range = self.range(&monomial);
        self.forget(&range, &before);
        let Range { min, max } = range.scaled(&after);
        self.total.min += min;
        self.total.max += max;
    }

    fn forget(&mut self, range: &Range, coefficient: &IBig) {
        let Range { min, max } = range.scaled(coefficient);
        self.total.min -= min;
        self.total.max -= max;
    }

    /// Makes every coefficient larger, by at least these bits. Returns how many.
    fn rescale(&mut self, bits: usize) -> usize {
        let bits = bits.max(self.scale / 2).max(64);
        self.open.values_mut().chain(self.closed.values_mut()).for_each(|coefficient| *coefficient <<= bits);
        self.total = self.total.scaled(&power(bits));
        self.scale += bits;
        bits
    }

    /// Expands one term. Returns false if none is left.
    fn step(&mut self, is_quick: bool) -> bool {
        let Some(((_, factor, monomial), mut coefficient)) = self.open.pop_last() else { return false };
        let Some(zeros) = coefficient.trailing_zeros() else { return true };
        if self.aim == Aim::Bounds {
            let range = self.range(&monomial);
            if is_quick && (range.width() * &coefficient).bit_len() + FRACTION_BITS < self.scale {
                return true;
            }
            self.forget(&range, &coefficient);
        }
        let with = |new: &[Value]| replaced(monomial, &[factor], new).expect("room for the factors");
        match &self.algebra.node(factor).definition {
            Definition::Free => unreachable!("it cannot be expanded"),
            Definition::Product(a, b) => self.add(with(&[*a, *b]), coefficient),
            Definition::Remainder { of, carry, bits } => {
                self.add(with(&[*carry]), -(&coefficient << *bits));
                self.add(with(&[*of]), coefficient);
            }
            Definition::Sum(terms, bits) => {
                if zeros < *bits {
                    coefficient <<= self.rescale(bits - zeros);
                }
                coefficient >>= *bits;
                terms.iter().for_each(|(term, multiple)| self.add(with(&[*term]), &coefficient * multiple));
            }
        }
        true
    }

    /// The range with each parameter taken out of its terms, which sees that q p - R p is negative for q below R.
    fn factored_total(&self) -> Range {
        let (mut total, mut cofactors) = (self.total.clone(), FxHashMap::<Value, Range>::default());
        for (&monomial, coefficient) in &self.closed {
            let Some(parameter) = monomial.into_iter().find(|&factor| factor != ONE && !self.is_data(factor)) else {
                continue;
            };
            let Range { min, max } = self.range(&monomial).scaled(coefficient);
            total = total.plus(Range { min: -min, max: -max });
            let rest = self.range(&replaced(monomial, &[parameter], &[]).expect("its own")).scaled(coefficient);
            let sum = cofactors.entry(parameter).or_insert(Range::exactly(0));
            *sum = rest.plus(sum.clone());
        }
        cofactors.iter().fold(total, |total, (&parameter, sum)| total.plus(sum.times(self.algebra.range(parameter))))
    }
}

impl Algebra {
    /// The narrowest range that any stage of the expansion shows. With a goal the search is exact, and ends there.
    pub(super) fn bounds(&self, value: Value, goal: Option<&Range>) -> Range {
        let (mut expansion, mut best) = (Expansion::new(self, value, Aim::Bounds), self.range(value).clone());
        let most_terms = if goal.is_some() { MOST_TERMS } else { QUICK_TERMS };
        while expansion.terms_seen < most_terms && expansion.step(goal.is_none()) {
            best = best.intersection(expansion.total.over_power(expansion.scale));
            if goal.is_some_and(|goal| goal.contains(&best)) {
                return best;
            }
        }
        best.intersection(expansion.factored_total().over_power(expansion.scale))
    }

    /// Whether the value can be shown to be a multiple of 2^bits.
    pub fn is_multiple(&self, value: Value, bits: usize) -> bool {
        if self.sample(value).trailing_zeros().is_some_and(|zeros| zeros < bits) {
            return false;
        }
        let mut expansion = Expansion::new(self, value, Aim::Residue(bits));
        while expansion.terms_seen < MOST_TERMS && expansion.step(false) {}
        expansion.open.is_empty() && expansion.closed.values().all(IBig::is_zero)
    }
}
