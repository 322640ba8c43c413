//! Lowers a traced formula to one kernel in full words. The lanes come apart, and what an idle lane does is dropped.
//!
//! Elements in memory are fully reduced. Inside, a sum takes its terms as they come, and is reduced only as far as its
//! uses need.

use super::integers::{Integer, Integers, Word, ZERO, radix};
use super::prime::{MOST_MULTIPLE, Prime};
use crate::describe::field::{Format, declare_pointers};
use crate::describe::trace::{Node, Trace};
use crate::ir::{Kernel, Range, Scalar, Shape};
use crate::prove::Argument;
use num_bigint::BigUint;
use num_traits::Zero;

/// An element, as its place in the list. Zero has none.
type Name = usize;

#[derive(PartialEq)]
enum Element {
    /// An operand, a pair of it, and a lane.
    Input(usize, usize, usize),
    Products(Vec<[Name; 2]>),
    Sum(Vec<(Name, i32)>),
}

impl Element {
    fn operands(&self) -> Vec<Name> {
        match self {
            Self::Input(..) => Vec::new(),
            Self::Products(terms) => terms.concat(),
            Self::Sum(terms) => terms.iter().map(|term| term.0).collect(),
        }
    }
}

/// The single elements of a trace, each after its operands, and the two of each output.
fn take_apart(trace: &Trace) -> (Vec<Element>, Vec<Name>) {
    let mut elements = Vec::new();
    let outputs = trace.interpret(|node, pairs: &[[Option<Name>; 2]]| {
        [0, 1].map(|lane| {
            let element = match node {
                Node::Input(operand, index) => Element::Input(*operand, *index, lane),
                Node::Pick(sources) => return pairs[sources[lane].0][sources[lane].1 as usize],
                Node::Products { factors, is_complex } => {
                    assert!(!is_complex, "the towers stay on NEON");
                    let term = |&(a, b): &(usize, usize)| Some([pairs[a][lane]?, pairs[b][lane]?]);
                    Element::Products(factors.iter().filter_map(term).collect())
                }
                Node::Combine(terms) => {
                    let term = |&(a, factors): &(usize, [i32; 2])| Some((pairs[a][lane]?, factors[lane]));
                    match terms.iter().filter_map(term).filter(|term| term.1 != 0).collect::<Vec<_>>() {
                        terms if matches!(terms[..], [(_, 1)]) => return Some(terms[0].0),
                        terms => Element::Sum(terms),
                    }
                }
            };
            let is_zero = !matches!(element, Element::Input(..)) && element.operands().is_empty();
            let known = elements.iter().position(|known| *known == element);
            elements.extend((!is_zero && known.is_none()).then_some(element));
            (!is_zero).then(|| known.unwrap_or(elements.len() - 1))
        })
    });
    (elements, outputs.concat().into_iter().map(|name| name.expect("an output other than zero")).collect())
}

/// How far an element must be reduced.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Need {
    Unused,
    Term,
    Factor,
    Output,
}

struct Compiler<'a> {
    z: Integers<'a>,
    prime: &'a Prime,
    values: Vec<Integer>,
}

impl Compiler<'_> {
    fn products(&mut self, terms: &[[Name; 2]]) -> Integer {
        let mut sum = Integer::known(BigUint::zero());
        for &[a, b] in terms {
            let [left, right] = [&self.values[a], &self.values[b]];
            let product = if a == b { self.z.square(&self.prime.loosened(left)) } else { self.z.mul(left, right) };
            sum = self.z.add(&sum, &product);
        }
        self.prime.reduce_product(&mut self.z, sum)
    }

    /// The terms with negative factors are taken from a multiple of p that is at least their sum.
    fn sum(&mut self, terms: &[(Name, i32)]) -> Integer {
        let (p, z) = (&self.prime.p, &mut self.z);
        let taken = |values: &[Integer]| -> BigUint {
            terms
                .iter()
                .filter(|term| term.1 < 0)
                .map(|&(name, factor)| &values[name].max * factor.unsigned_abs())
                .sum()
        };
        for &(name, _) in terms.iter().filter(|term| term.1 < 0) {
            if taken(&self.values) << u8::from(self.prime.is_mersenne()) > p << self.prime.most_shift() {
                self.values[name] = self.prime.reduce_below(z, self.values[name].clone(), p);
            }
        }
        if let [(a, 1), (b, -1)] | [(b, -1), (a, 1)] = *terms
            && self.prime.is_near_radix()
        {
            let [a, b] = [a, b].map(|name| self.prime.reduce_below(z, self.values[name].clone(), p));
            let difference = z.sub_to_flag(&a, &b, self.prime.words);
            return z.add_unless_carry(difference, p);
        }

        let (taken, mut multiples) = (taken(&self.values), (0..=self.prime.most_shift()).map(|shift| p << shift));
        // Where a larger multiple is free, a margin spares the prover the exact bounds.
        let taken = taken << u8::from(self.prime.is_mersenne());
        let start = if taken.is_zero() { Some(taken) } else { multiples.find(|multiple| *multiple >= taken) };
        let mut sum = Integer::known(start.expect("a small sum"));
        // The latest term comes last.
        let mut terms = terms.to_vec();
        terms.sort_unstable();
        for (name, factor) in terms {
            if factor > MOST_MULTIPLE.into() {
                sum = z.add_row(&sum, &self.values[name], Word::Known(factor as u64), 0);
                continue;
            }
            for _ in 0..factor.abs() {
                sum = if factor > 0 { z.add(&sum, &self.values[name]) } else { z.sub(&sum, &self.values[name]) };
            }
        }
        sum
    }
}

/// Describes a kernel with the signature of NEON's, on the portable backend's layout: a lane in each half of a pair.
///
/// `lead` is how many additions before its use a product starts.
pub fn describe(k: &mut Kernel, prime: &Prime, trace: &Trace, lead: usize) {
    let (pair_words, pool) = (Format::for_bits(prime.p.bits()).limbs, prime.pool());
    let offset = |pair: usize, word: usize| 8 * (pair * pair_words + word) as i64;
    let (out, operands, modulus) = declare_pointers(k, trace.operands.len());
    let (elements, outputs) = take_apart(trace);

    let mut needs = vec![Need::Unused; elements.len()];
    outputs.iter().for_each(|&name| needs[name] = Need::Output);
    for (name, element) in elements.iter().enumerate().rev() {
        let need = if matches!(element, Element::Products(_)) { Need::Factor } else { Need::Term };
        for operand in element.operands() {
            if needs[name] != Need::Unused && needs[operand] < need {
                needs[operand] = need;
            }
        }
    }

    // All loads come first, so that they precede the stores to an `out` that is `a`. They are lazy.
    let mut load = |pointer: Scalar, pair: usize, lane: usize| {
        let word = |word| Word::any(k.load(Shape::DoubleWord, pointer, offset(pair, lane * (pair_words / 2) + word)));
        Integer::new((0..prime.words).map(word).collect(), &prime.p - 1u8)
    };
    let input = |element: &Element| match *element {
        Element::Input(operand, pair, lane) => load(operands[operand], pair, lane),
        _ => Integer::known(BigUint::zero()),
    };
    let values = elements.iter().map(input).collect();
    let mut compiler = Compiler { z: Integers::new(k, modulus, &pool), prime, values };

    let is_a_term = |name| elements.iter().any(|sum| matches!(sum, Element::Sum(_)) && sum.operands().contains(&name));
    for (name, element) in elements.iter().enumerate().filter(|(name, _)| needs[*name] != Need::Unused) {
        let value = match element {
            Element::Input(..) => compiler.values[name].clone(),
            Element::Products(terms) => compiler.products(terms),
            Element::Sum(terms) => compiler.sum(terms),
        };
        let z = &mut compiler.z;
        let value = match needs[name] {
            Need::Output => prime.reduce_below(z, value, &prime.p),
            _ if prime.is_near_half_radix() && matches!(element, Element::Products(_)) => {
                let limit = if is_a_term(name) { prime.p.clone() } else { radix(prime.words) };
                prime.reduce_below(z, value, &limit)
            }
            Need::Factor => prime.reduce_below(z, value, &radix(prime.words)),
            _ => value,
        };
        for (place, _) in outputs.iter().enumerate().filter(|(_, output)| **output == name) {
            // The second lane also writes what is left of the pair.
            let start = place % 2 * (pair_words / 2);
            for word in start..if place % 2 == 0 { pair_words / 2 } else { pair_words } {
                let word_value = z.value(if word - start < prime.words { value.word(word - start) } else { ZERO });
                z.k.store(word_value, out, offset(place / 2, word));
            }
        }
        compiler.values[name] = value;
    }
    k.lead_products_by(lead);

    let words = |count: usize| Argument::Lanes(vec![Range::bits(64); count], 64);
    let mut arguments: Vec<Argument> = trace.operands.iter().map(|pairs| words(pairs * pair_words)).collect();
    arguments.insert(2, words(pool.len()));
    arguments.insert(0, Argument::Blank(8 * pair_words * trace.outputs.len()));
    k.prove(arguments).words(out);
}
