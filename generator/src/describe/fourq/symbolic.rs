//! `Lanes` on symbols: evaluating a formula appends its instructions to a kernel.
//!
//! Picking lanes costs nothing until the pair is needed as vectors, and a product can often read the lanes where they
//! are. Sums and shuffles wait for the next product and then run together, a quad at a time, to need few registers.

use super::limbs::{Part, Quads, STORED};
use super::mixing::Mixing;
use super::products::{self, Multiplicand, Multiplier, transpose};
use crate::formulas::{Lane, Lanes};
use crate::ir::{Kernel, Shape, Value};
use std::cell::RefCell;
use std::collections::HashMap;

/// A lane of a node.
type Element = (usize, usize);
pub type Pair = [Element; 2];

/// Makes the quad of this index, from the nodes' quads of the same index.
type Recipe<'a> = Box<dyn FnMut(&mut Kernel, &[Node], usize) -> Value + 'a>;

enum Late<'a> {
    Pair(Box<dyn FnOnce(&mut Kernel) -> Quads + 'a>),
    /// One element, with its parts in the two lanes.
    Multiplier(Box<dyn FnOnce(&mut Kernel) -> Part + 'a>),
}

/// Two elements that are, or will be, in vectors.
struct Node {
    quads: Vec<Value>,
    /// A bound on the limbs, in multiples of their capacities. It decides on carries; the proof checks the decision.
    magnitude: u32,
    has_equal_lanes: bool,
}

pub struct Trace<'a> {
    k: &'a mut Kernel,
    nodes: Vec<Node>,
    pending: Vec<(usize, Recipe<'a>)>,
    shuffled: HashMap<Pair, usize>,
    multiplicands: HashMap<usize, Multiplicand>,
    multipliers: HashMap<Element, Multiplier>,
    /// The elements that were put in both lanes since the last product.
    broadcast: Vec<Element>,
    /// Operands that are fetched only when a product needs them.
    late: HashMap<usize, Late<'a>>,
    mixing: Option<Mixing>,
}

fn whole(node: usize) -> Pair {
    [(node, 0), (node, 1)]
}

/// Keeps one lane of each half, clears the other, and moves the kept one across if `from` is not `to`.
fn isolate(k: &mut Kernel, quad: Value, from: usize, to: usize) -> Value {
    match (from, to) {
        (1, 0) => k.move_down(quad),
        (0, 1) => k.move_up(quad),
        _ => {
            let mask = k.constants(Shape::Quad, &[0, 1, 0, 1].map(|lane| -i128::from(lane == to)));
            k.and(quad, mask)
        }
    }
}

impl<'a> Trace<'a> {
    fn node(&mut self, quads: &[Value], magnitude: u32) -> usize {
        self.nodes.push(Node { quads: quads.to_vec(), magnitude, has_equal_lanes: false });
        self.nodes.len() - 1
    }

    fn defer(&mut self, magnitude: u32, recipe: impl FnMut(&mut Kernel, &[Node], usize) -> Value + 'a) -> usize {
        let node = self.node(&[], magnitude);
        self.pending.push((node, Box::new(recipe)));
        node
    }

    fn magnitude(&self, pair: Pair) -> u32 {
        self.nodes[pair[0].0].magnitude.max(self.nodes[pair[1].0].magnitude)
    }

    /// The node that holds these elements in this order.
    fn arrange(&mut self, pair: Pair) -> usize {
        let is_free = pair.map(|(node, _)| self.nodes[node].has_equal_lanes);
        let [(a, from_a), (b, from_b)] = pair;
        let lanes = match is_free {
            [true, true] => (0, usize::from(a == b)),
            [true, false] => (from_b, from_b),
            [false, true] => (from_a, from_a),
            [false, false] => (from_a, from_b),
        };
        if let Some(&known) = self.shuffled.get(&pair).or((a == b && lanes == (0, 1)).then_some(&a)) {
            return known;
        }
        let magnitude = self.magnitude(pair);
        let node = match lanes {
            (1, 0) if a == b => self.defer(magnitude, move |k, nodes, i| k.swap(nodes[a].quads[i])),
            (1, 0) => {
                let swapped = self.arrange([(b, 1), (b, 0)]);
                self.arrange([(a, 1), (swapped, 1)])
            }
            (0, 1) => self.defer(magnitude, move |k, nodes, i| k.blend(nodes[a].quads[i], nodes[b].quads[i])),
            (lane, _) => {
                self.defer(magnitude, move |k, nodes, i| transpose(k, lane, nodes[a].quads[i], nodes[b].quads[i]))
            }
        };
        self.shuffled.insert(pair, node);
        node
    }

    fn quads(&mut self, node: usize) -> Quads {
        let mut pending = std::mem::take(&mut self.pending);
        for index in 0..5 {
            for (node, recipe) in &mut pending {
                let quad = recipe(self.k, &self.nodes, index);
                self.nodes[*node].quads.push(quad);
            }
        }
        if let Some(Late::Pair(fetch)) = self.late.remove(&node) {
            self.nodes[node].quads = fetch(self.k).to_vec();
        }
        // An element that was put in both lanes will be a multiplier: gather it while its limbs are at hand.
        for element in std::mem::take(&mut self.broadcast) {
            if !self.late.contains_key(&element.0) {
                self.lane_multiplier(element);
            }
        }
        std::array::from_fn(|index| self.nodes[node].quads[index])
    }

    fn vectors(&mut self, pair: Pair) -> Quads {
        let node = self.arrange(pair);
        self.quads(node)
    }

    /// A term of a sum, as a node and a factor for both of its lanes.
    fn term(&mut self, pair: Pair, factors: [i32; 2]) -> (usize, i32) {
        if let Some(cleared) = factors.iter().position(|&factor| factor == 0) {
            let (to, (node, from)) = (1 - cleared, pair[1 - cleared]);
            let recipe = move |k: &mut Kernel, nodes: &[Node], i: usize| isolate(k, nodes[node].quads[i], from, to);
            return (self.defer(self.nodes[node].magnitude, recipe), factors[to]);
        }
        let node = self.arrange(pair);
        if factors[0] == factors[1] {
            return (node, factors[0]);
        }
        let magnitude = self.nodes[node].magnitude * factors[0].unsigned_abs().max(factors[1].unsigned_abs());
        let scaled = self.defer(magnitude, move |k, nodes, i| {
            let factors = k.constants(Shape::Quad, &[0, 1, 0, 1].map(|lane| factors[lane].into()));
            k.mul_low(nodes[node].quads[i], factors)
        });
        (scaled, 1)
    }

    fn combine(&mut self, terms: &[(&Pair, [i32; 2])]) -> Pair {
        let mut terms: Vec<(usize, i32)> = terms.iter().map(|&(pair, factors)| self.term(*pair, factors)).collect();
        terms.sort_by_key(|&(_, factor)| factor < 0);
        let magnitude = terms.iter().map(|&(node, factor)| self.nodes[node].magnitude * factor.unsigned_abs()).sum();
        whole(self.defer(magnitude, move |k, nodes, i| {
            let summands = terms.iter().flat_map(|&term| std::iter::repeat_n(term, term.1.unsigned_abs() as usize));
            let sum = summands.fold(None, |sum, (node, factor)| match (sum, nodes[node].quads[i]) {
                (None, quad) => Some(if factor < 0 { k.neg(quad) } else { quad }),
                (Some(sum), quad) => Some(if factor < 0 { k.sub(sum, quad) } else { k.add(sum, quad) }),
            });
            sum.expect("a factor other than zero")
        }))
    }

    fn lane_multiplier(&mut self, (node, lane): Element) -> Multiplier {
        let quads = self.quads(node);
        *self.multipliers.entry((node, lane)).or_insert_with(|| Multiplier::lane(self.k, quads, lane))
    }

    fn operands(&mut self, a: Pair, b: Pair) -> (usize, Multiplier) {
        let node = self.arrange(a);
        let multiplier =
            if b[0] == b[1] { self.lane_multiplier(b[0]) } else { Multiplier::Vectors(Part::both(self.vectors(b))) };
        let quads = self.quads(node);
        self.multiplicands.entry(node).or_insert_with(|| Multiplicand::new(quads));
        (node, multiplier)
    }

    fn sum_of_products(&mut self, terms: &[(&Pair, &Pair)]) -> Pair {
        let terms: Vec<_> = terms.iter().map(|&(a, b)| self.operands(*a, *b)).collect();
        let terms: Vec<_> = terms.into_iter().map(|(node, b)| (&self.multiplicands[&node], b)).collect();
        let quads = products::sum_of_products(self.k, &terms, self.mixing.as_mut());
        whole(self.node(&quads, 1))
    }

    fn single_product(&mut self, a: Element, b: Element) -> Pair {
        let quads = self.quads(a.0);
        let multiplier = match self.late.remove(&b.0) {
            Some(Late::Multiplier(fetch)) => {
                let limbs = fetch(self.k).limbs();
                [0, 1].map(|part| limbs.map(|limb| limb.lane(part)))
            }
            _ => self.lane_multiplier(b).parts(),
        };
        let quads = products::single_product(self.k, quads, a.1, multiplier);
        let node = self.node(&quads, 1);
        self.nodes[node].has_equal_lanes = true;
        whole(node)
    }
}

/// The field in which formulas are traced.
pub struct Symbolic<'a>(RefCell<Trace<'a>>);

impl<'a> Symbolic<'a> {
    pub fn new(k: &'a mut Kernel, mixing: Option<Mixing>) -> Self {
        let (shuffled, multiplicands, multipliers, broadcast, late) = Default::default();
        Self(RefCell::new(Trace {
            k,
            nodes: Vec::new(),
            pending: Vec::new(),
            shuffled,
            multiplicands,
            multipliers,
            broadcast,
            late,
            mixing,
        }))
    }

    /// Ends the description of a straight run of code.
    pub fn finish(self) {
        let Trace { k, mixing, .. } = self.0.into_inner();
        if mixing.is_some() {
            k.weave_third_lane();
        }
    }

    /// A pair within the bounds of stored ones.
    pub fn input(&self, make: impl FnOnce(&mut Kernel) -> Quads) -> Pair {
        let trace = &mut *self.0.borrow_mut();
        let quads = make(trace.k);
        whole(trace.node(&quads, STORED))
    }

    fn late(&self, fetch: Late<'a>) -> usize {
        let trace = &mut *self.0.borrow_mut();
        let node = trace.node(&[], STORED);
        trace.late.insert(node, fetch);
        node
    }

    /// A pair that serves only as the second operand of a product, and is fetched just before it.
    pub fn late_input(&self, fetch: impl FnOnce(&mut Kernel) -> Quads + 'a) -> Pair {
        whole(self.late(Late::Pair(Box::new(fetch))))
    }

    /// The same for an element in both lanes, and a single product.
    pub fn late_multiplier(&self, fetch: impl FnOnce(&mut Kernel) -> Part + 'a) -> Pair {
        [(self.late(Late::Multiplier(Box::new(fetch))), 0); 2]
    }

    /// Hands over a result, carried if it is too large to be stored.
    pub fn output<T>(&self, pair: Pair, take: impl FnOnce(&mut Kernel, Quads) -> T) -> T {
        let trace = &mut *self.0.borrow_mut();
        let quads = trace.vectors(pair);
        let quads = if trace.magnitude(pair) > STORED { products::carry(trace.k, quads) } else { quads };
        take(trace.k, quads)
    }
}

impl Lanes for Symbolic<'_> {
    type Pair = Pair;

    fn mul(&self, a: &Pair, b: &Pair) -> Pair {
        let mut trace = self.0.borrow_mut();
        if a[0] == a[1] && b[0] == b[1] { trace.single_product(a[0], b[0]) } else { trace.sum_of_products(&[(a, b)]) }
    }

    fn square(&self, a: &Pair) -> Pair {
        let trace = &mut *self.0.borrow_mut();
        let quads = trace.vectors(*a);
        let quads = products::square(trace.k, quads);
        whole(trace.node(&quads, 1))
    }

    fn sum_of_products<const K: usize>(&self, terms: [(&Pair, &Pair); K]) -> Pair {
        self.0.borrow_mut().sum_of_products(&terms)
    }

    fn combine<const K: usize>(&self, terms: [(&Pair, [i32; 2]); K]) -> Pair {
        self.0.borrow_mut().combine(&terms)
    }

    fn pick(&self, first: (&Pair, Lane), second: (&Pair, Lane)) -> Pair {
        let pair = [first.0[first.1 as usize], second.0[second.1 as usize]];
        self.0.borrow_mut().broadcast.extend((pair[0] == pair[1]).then_some(pair[0]));
        pair
    }
}
