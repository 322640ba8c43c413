//! Products in GF(p^2).

use super::limbs::{COLUMN_ORDER, Limbs, Part, Quads, add_column, join, reduce, reduce_pair};
use super::mixing::Mixing;
use crate::ir::{Arch, Kernel, Value};
use std::cell::OnceCell;

/// The second operand c + di of a product.
#[derive(Clone, Copy)]
pub enum Multiplier {
    /// A pair.
    Vectors([Part; 2]),
    /// One element for both lanes: for c and for d, a quad of limbs 0, 2, 1 and 3, and the top limbs with this lane.
    Lane([[Value; 2]; 2], usize),
}

pub fn transpose(k: &mut Kernel, lane: usize, a: Value, b: Value) -> Value {
    if lane == 0 { k.firsts(a, b) } else { k.seconds(a, b) }
}

impl Multiplier {
    /// Gathers the limbs of one element of a pair, to free registers.
    pub fn lane(k: &mut Kernel, quads: Quads, lane: usize) -> Self {
        Self::Lane(Part::both(quads).map(|Part([lower, upper, top])| [transpose(k, lane, lower, upper), top]), lane)
    }

    pub fn parts(self) -> [Limbs; 2] {
        match self {
            Self::Vectors(parts) => parts.map(Part::limbs),
            Self::Lane(parts, lane) => {
                parts.map(|[low, top]| [low.lane(0), low.lane(2), low.lane(1), low.lane(3), top.lane(lane)])
            }
        }
    }

    /// c + d.
    fn sum(self, k: &mut Kernel) -> Limbs {
        let sum = match self {
            Self::Vectors([c, d]) => Self::Vectors([c.zip(d, |c, d| k.add(c, d)); 2]),
            Self::Lane([c, d], lane) => Self::Lane([[0, 1].map(|index| k.add(c[index], d[index])); 2], lane),
        };
        sum.parts()[0]
    }
}

/// The first operand a + bi of a product. Products that share it share its a + b and b - a.
pub struct Multiplicand {
    parts: [Part; 2],
    sum: OnceCell<Limbs>,
    difference: OnceCell<Limbs>,
}

impl Multiplicand {
    pub fn new(quads: Quads) -> Self {
        Self { parts: Part::both(quads), sum: OnceCell::new(), difference: OnceCell::new() }
    }

    fn sum(&self, k: &mut Kernel) -> Limbs {
        *self.sum.get_or_init(|| self.parts[0].zip(self.parts[1], |a, b| k.add(a, b)).limbs())
    }

    fn difference(&self, k: &mut Kernel) -> Limbs {
        *self.difference.get_or_init(|| self.parts[0].zip(self.parts[1], |a, b| k.sub(b, a)).limbs())
    }
}

/// Adds or subtracts one column of several products of integers.
fn add_columns(k: &mut Kernel, sum: Option<Value>, products: &[[Limbs; 2]], column: usize, subtract: bool) -> Value {
    products.iter().fold(sum, |sum, factors| Some(add_column(k, sum, factors, column, subtract))).expect("a product")
}

/// A sum of products, each by Gauss's three: with s = a(c + d), the parts are s - (a + b)d and s + (b - a)c.
///
/// All of s comes first, so that only two thirds of the operands need registers at a time.
pub fn sum_of_products(
    k: &mut Kernel,
    terms: &[(&Multiplicand, Multiplier)],
    mut mixing: Option<&mut Mixing>,
) -> Quads {
    let factors: Vec<_> = terms.iter().map(|(a, b)| [a.parts[0].limbs(), b.sum(k)]).collect();
    if let Some(mixing) = &mut mixing {
        mixing.multiply(k, &factors);
    }
    let (mixing, mut on_neon) = (mixing.as_deref(), [None; 5]);
    for column in COLUMN_ORDER.into_iter().filter(|&column| mixing.is_none_or(|mixing| !mixing.takes(column))) {
        on_neon[column] = Some(add_columns(k, None, &factors, column, false));
    }
    let shared = |k: &mut Kernel, column: usize| on_neon[column].or_else(|| Some(mixing?.column(k, column)));
    let added: Vec<_> = terms.iter().map(|(a, b)| [a.difference(k), b.parts()[0]]).collect();
    let subtracted: Vec<_> = terms.iter().map(|(a, b)| [a.sum(k), b.parts()[1]]).collect();
    let real = |k: &mut Kernel, column: usize| {
        let shared = shared(k, column);
        add_columns(k, shared, &subtracted, column, true)
    };
    let imaginary = |k: &mut Kernel, column: usize| {
        let shared = shared(k, column);
        add_columns(k, shared, &added, column, false)
    };
    // Each order is the faster one on its architecture, by a few percent.
    if k.arch() == Arch::Aarch64 {
        let (imaginary, real) = (reduce(k, imaginary), reduce(k, real));
        return join(k, real, imaginary);
    }
    reduce_pair(k, |k, column| {
        let imaginary = imaginary(k, column);
        [real(k, column), imaginary]
    })
}

/// (a + b)(a - b) + 2abi.
pub fn square(k: &mut Kernel, quads: Quads) -> Quads {
    let [a, b] = Part::both(quads);
    let factors = [[a.zip(b, |a, b| k.add(a, b)), a.zip(b, |a, b| k.sub(a, b))], [a.zip(a, |a, _| k.add(a, a)), b]];
    let [real, imaginary] =
        factors.map(|factors| reduce(k, |k, column| add_column(k, None, &factors.map(Part::limbs), column, false)));
    join(k, real, imaginary)
}

/// One element of a pair times c + di, given as c and d, in both lanes: (a, b)c + (-b, a)d.
pub fn single_product(k: &mut Kernel, quads: Quads, lane: usize, [c, d]: [Limbs; 2]) -> Quads {
    let [a, b] = Part::both(quads);
    let negated = b.zip(b, |b, _| k.neg(b));
    let rotated = [negated.zip(a, |b, a| transpose(k, lane, b, a)).limbs(), d];
    let plain = [a.zip(b, |a, b| transpose(k, lane, a, b)).limbs(), c];
    let Part([lower, upper, top]) = reduce(k, |k, column| {
        let sum = add_column(k, None, &plain, column, false);
        add_column(k, Some(sum), &rotated, column, false)
    });
    let tops = k.repeat_lanes(top);
    let [[real_lower, real_upper], [imaginary_lower, imaginary_upper]] =
        [0, 1].map(|part| [lower, upper].map(|quad| transpose(k, part, quad, quad)));
    [real_lower, real_upper, imaginary_lower, imaginary_upper, tops]
}

/// Brings any limbs back within their widths.
pub fn carry(k: &mut Kernel, quads: Quads) -> Quads {
    let parts = Part::both(quads).map(Part::limbs);
    reduce_pair(k, |k, column| parts.map(|limbs| k.widen(limbs[column], 0)))
}
