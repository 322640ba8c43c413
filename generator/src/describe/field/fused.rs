//! Lowers a traced formula to one kernel.

use super::element::{Element, Emitter};
use super::format::Field;
use super::product::Term;
use super::third_lane::ThirdLane;
use crate::describe::trace::{Node, Symbol, Trace};
use crate::formulas::Lane;
use crate::ir::{Kernel, Scalar, Sign, Value};
use crate::prove::Argument;

const OPERAND_NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

/// One way to lower a formula.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub trace: &'a Trace,
    /// How many columns are summed side by side.
    pub block: usize,
    /// The products that the scalar multiplier makes, and its own `block`.
    pub third_lane: Option<(&'a [Symbol], usize)>,
}

/// Describes `kernel(out, a, b, modulus, further operands)`, where `out` may be `a`. Operands may be empty.
///
/// Carries go in where a product would overflow. Carrying a sum at once instead is tried for each sum in turn.
pub fn describe(k: &mut Kernel, field: &Field, plan: Plan) {
    let (trace, cost) = (plan.trace, |early: &[Symbol]| k.size_after(|k| compile(k, field, plan, early)));
    let (mut early, mut least) = (Vec::new(), None);
    for symbol in (0..trace.nodes.len()).filter(|&symbol| matches!(trace.nodes[symbol], Node::Combine(_))) {
        let trial = [&early[..], &[symbol]].concat();
        let trial_cost = (!trace.outputs.contains(&symbol)).then(|| cost(&trial));
        if trial_cost.is_some_and(|trial| trial < *least.get_or_insert_with(|| cost(&early))) {
            (early, least) = (trial, trial_cost);
        }
    }
    compile(k, field, plan, &early);
    if plan.third_lane.is_some() {
        k.weave_third_lane();
    }
}

/// Returns `out`, this many operands, and `modulus`.
pub fn declare_pointers(k: &mut Kernel, count: usize) -> (Scalar, Vec<Scalar>, Scalar) {
    let out = k.output("out");
    let mut operands: Vec<Scalar> = OPERAND_NAMES[..2].iter().map(|name| k.input(name)).collect();
    let modulus = k.input("modulus");
    operands.extend(OPERAND_NAMES[2..count].iter().map(|name| k.input(name)));
    k.may_alias(out, operands[0]);
    (out, operands, modulus)
}

/// For operands and a result of these numbers of pairs, returns `out`, the operands, `modulus` and a proof's arguments.
pub fn declare_operands(
    k: &mut Kernel,
    field: &Field,
    pairs: &[usize],
    outputs: usize,
) -> (Scalar, Vec<Scalar>, Scalar, Vec<Argument>) {
    let (out, operands, modulus) = declare_pointers(k, pairs.len());
    k.set_sign(Sign::Signed);
    let mut arguments: Vec<Argument> = pairs.iter().map(|&count| Argument::words(field.format.ranges(count))).collect();
    arguments.insert(2, field.modulus_argument());
    arguments.insert(0, Argument::Blank(outputs * field.format.bytes()));
    (out, operands, modulus, arguments)
}

fn compile(k: &mut Kernel, field: &Field, Plan { trace, block, third_lane }: Plan, early: &[Symbol]) {
    let (out, operands, modulus, arguments) = declare_operands(k, field, &trace.operands, trace.outputs.len());
    let third_lane = third_lane.map(|(products, block)| ThirdLane::new(k, field.format, trace, products, block));
    let proof = k.prove(arguments);
    let emitter = Emitter::new(k, field, modulus, proof);
    let elements = vec![None; trace.nodes.len()];
    let mut compiler = Compiler { trace, emitter, operands, elements, block, early, third_lane };
    // All loads come first, so that they precede the stores to an `out` that is `a`. They are lazy.
    for (symbol, node) in trace.nodes.iter().enumerate() {
        if let Node::Input(operand, index) = *node {
            compiler.element(symbol);
            if let Some(third_lane) = &mut compiler.third_lane {
                third_lane.find_in_memory(&mut compiler.emitter, symbol, compiler.operands[operand], index);
            }
        }
    }
    for (symbol, node) in trace.nodes.iter().enumerate() {
        if matches!(node, Node::Products { .. }) && !compiler.is_in_third_lane(symbol) {
            compiler.feed_third_lane();
            compiler.element(symbol);
        }
        // The third lane's results are waited for last.
        if !compiler.is_in_third_lane(symbol) {
            compiler.store(symbol, out);
        }
    }
    for product in compiler.third_lane.as_ref().map_or(Vec::new(), |third_lane| third_lane.products.clone()) {
        compiler.store(product, out);
    }
}

struct Compiler<'a> {
    trace: &'a Trace,
    emitter: Emitter<'a>,
    operands: Vec<Scalar>,
    elements: Vec<Option<Element>>,
    block: usize,
    /// The sums that are carried as soon as they are made.
    early: &'a [Symbol],
    third_lane: Option<ThirdLane>,
}

impl Compiler<'_> {
    fn store(&mut self, symbol: Symbol, out: Scalar) {
        for (index, _) in self.trace.outputs.iter().enumerate().filter(|(_, output)| **output == symbol) {
            let element = self.element(symbol);
            self.emitter.store(&element, out, index);
        }
    }

    fn is_in_third_lane(&self, symbol: Symbol) -> bool {
        self.third_lane.as_ref().is_some_and(|third_lane| third_lane.products.contains(&symbol))
    }

    /// Whether it can be had without another product.
    fn is_at_hand(&self, symbol: Symbol) -> bool {
        match &self.trace.nodes[symbol] {
            Node::Combine(terms) => terms.iter().all(|term| self.is_at_hand(term.0)),
            Node::Pick(sources) => sources.iter().all(|source| self.is_at_hand(source.0)),
            Node::Input(..) | Node::Products { .. } => self.elements[symbol].is_some(),
        }
    }

    /// Starts each of the third lane's products whose factors are at hand.
    fn feed_third_lane(&mut self) {
        let Some(mut third_lane) = self.third_lane.take() else { return };
        while let Some(factors) = third_lane.next_factors(|symbol| self.is_at_hand(symbol)) {
            // A square doubles its factor, which has room for that only if it is carried.
            if factors[0] == factors[1] {
                self.carry_largest([factors[0].0].into_iter());
            }
            let pairs =
                factors.map(|(symbol, _)| (!third_lane.products.contains(&symbol)).then(|| self.element(symbol)));
            third_lane.multiply(&mut self.emitter, factors, &pairs);
        }
        self.third_lane = Some(third_lane);
    }

    fn element(&mut self, symbol: Symbol) -> Element {
        if let Some(element) = &self.elements[symbol] {
            return element.clone();
        }
        let element = match &self.trace.nodes[symbol] {
            Node::Input(operand, index) => self.emitter.load(self.operands[*operand], *index),
            Node::Products { .. } if self.is_in_third_lane(symbol) => {
                self.third_lane.as_ref().expect("a third lane").result(&mut self.emitter, symbol)
            }
            Node::Products { factors, is_complex } => self.products(factors, *is_complex),
            Node::Combine(terms) => {
                let terms: Vec<_> = terms.iter().map(|&(term, factors)| (self.element(term), factors)).collect();
                let is_final = self.trace.outputs.contains(&symbol);
                let sum = self.emitter.combine(&terms, is_final);
                let wants_carry = is_final || self.early.contains(&symbol);
                if wants_carry && !self.emitter.is_carried(&sum) { self.emitter.carry(&sum) } else { sum }
            }
            Node::Pick([(a, first), (b, second)]) => {
                let (a, b) = (self.element(*a), self.element(*b));
                self.emitter.pick((&a, *first), (&b, *second))
            }
        };
        self.elements[symbol] = Some(element.clone());
        element
    }

    /// A pair that holds one element twice costs nothing as the second factor.
    fn repeated_lane(&self, symbol: Symbol) -> Option<(Symbol, Lane)> {
        match self.trace.nodes[symbol] {
            Node::Pick([first, second]) if first == second => Some(first),
            _ => None,
        }
    }

    fn products(&mut self, factors: &[(Symbol, Symbol)], is_complex: bool) -> Element {
        let by_lane = |&(a, b): &(Symbol, Symbol)| match (self.repeated_lane(a), self.repeated_lane(b)) {
            _ if is_complex || a == b => (a, b, None),
            (_, Some((source, lane))) => (a, source, Some(lane)),
            (Some((source, lane)), None) => (b, source, Some(lane)),
            (None, None) => (a, b, None),
        };
        let factors: Vec<(Symbol, Symbol, Option<Lane>)> = factors.iter().map(by_lane).collect();
        let lanes_of = |element: &[Value], lane: Lane| element.iter().map(|limb| limb.lane(lane as usize)).collect();
        loop {
            let mut terms = Vec::new();
            for &(a, b, lane) in &factors {
                let (a, b) = (self.element(a), self.element(b));
                if is_complex {
                    terms.push(Term { a: a.clone(), b: lanes_of(&b, Lane::First), is_rotated: false });
                    terms.push(Term { a, b: lanes_of(&b, Lane::Second), is_rotated: true });
                } else {
                    terms.push(Term {
                        a,
                        b: lane.map_or_else(|| b.clone(), |lane| lanes_of(&b, lane)),
                        is_rotated: false,
                    });
                }
            }
            if self.emitter.columns_fit(&terms) || !self.carry_largest(factors.iter().flat_map(|&(a, b, _)| [a, b])) {
                return self.emitter.sum_of_products(&terms, self.block);
            }
        }
    }

    /// Returns false if all are carried already.
    fn carry_largest(&mut self, symbols: impl Iterator<Item = Symbol>) -> bool {
        let size = |symbol: Symbol| {
            let element = self.element(symbol);
            let [first, second] = self.emitter.bounds(element[1]);
            (!self.emitter.is_carried(&element)).then_some((first.union(second).magnitude(), symbol))
        };
        let Some((_, symbol)) = symbols.filter_map(size).max() else { return false };
        let element = self.element(symbol);
        self.elements[symbol] = Some(self.emitter.carry(&element));
        true
    }
}
