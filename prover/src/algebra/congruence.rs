//! Shows that two polynomials are equal modulo a prime, by evaluating them at a random point.
//!
//! Every free value, a remainder too, gets a random residue, whatever its range. By Schwartz and Zippel, polynomials
//! that differ agree there with a chance of at most their degree over the prime.

use super::{Algebra, Definition, Range, Value, power};
use anyhow::{Result, ensure};
use dashu_int::fast_div::ConstDivisor;
use dashu_int::modular::Reduced;
use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};
use rustc_hash::FxHashMap;

/// With primes of at least 127 bits, this keeps the chance below 2^-100.
const MOST_DEGREE: u32 = 1 << 20;

/// A residue for every value.
pub struct Point<'a> {
    pub ring: &'a ConstDivisor,
    residues: Vec<Reduced<'a>>,
    degrees: Vec<u32>,
}

impl<'a> Point<'a> {
    pub fn residue(&self, value: Value) -> Result<Reduced<'a>> {
        ensure!(self.degrees[value.0 as usize] <= MOST_DEGREE, "a result has too high a degree to be checked");
        Ok(self.residues[value.0 as usize].clone())
    }

    /// 2^-bits
    pub fn inverse_power(&self, bits: usize) -> Reduced<'a> {
        self.ring.reduce(power(bits)).inv().expect("an odd prime")
    }
}

impl Algebra {
    /// A prime that stands in for a modulus that is itself an input.
    pub fn random_prime(&mut self) -> IBig {
        loop {
            // For 3 modulo 4, Miller and Rabin's test is one power.
            let candidate = self.random(&Range::new(power(127), power(128) - 1)) | IBig::from(3);
            let (ring, half) = (ConstDivisor::new((&candidate).unsigned_abs()), (&candidate >> 1).unsigned_abs());
            let mut passes = |_| ring.reduce(self.random(&Range::new(2, &candidate - 2))).pow(&half).sqr().residue();
            if (0..4).all(|round| passes(round) == UBig::ONE) {
                return candidate;
            }
        }
    }

    /// `multiples` are the free values that are multiples of the modulus, and so count as zero.
    pub fn random_point<'a>(&mut self, ring: &'a ConstDivisor, multiples: &[Value]) -> Point<'a> {
        let all_residues = Range::new(0, IBig::from(ring.value()) - 1);
        let (mut point, mut inverses) =
            (Point { ring, residues: Vec::new(), degrees: Vec::new() }, FxHashMap::default());
        for value in (0..self.nodes.len() as u32).map(Value) {
            let at = |value: &Value| (&point.residues[value.0 as usize], point.degrees[value.0 as usize]);
            let times = |(term, factor): &(Value, IBig)| {
                if *factor == IBig::ONE { at(term).0.clone() } else { at(term).0 * ring.reduce(factor.clone()) }
            };
            let (residue, degree) = match (self.known(value), &self.node(value).definition) {
                (Some(constant), _) => (ring.reduce(constant.clone()), 0),
                _ if multiples.contains(&value) => (ring.reduce(0), 0),
                (_, Definition::Free | Definition::Remainder { .. }) => (ring.reduce(self.random(&all_residues)), 1),
                (_, Definition::Product(a, b)) => (at(a).0 * at(b).0, at(a).1.saturating_add(at(b).1)),
                (_, Definition::Sum([a, b], bits)) => {
                    let mut sum = times(a) + times(b);
                    if *bits > 0 {
                        sum *= &*inverses.entry(*bits).or_insert_with(|| point.inverse_power(*bits));
                    }
                    (sum, at(&a.0).1.max(at(&b.0).1))
                }
            };
            point.residues.push(residue);
            point.degrees.push(degree);
        }
        point
    }
}
