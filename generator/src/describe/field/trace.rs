//! Runs a formula on symbols, and compiles the resulting graph into one kernel.

use super::element::{Element, Emitter};
use super::format::Field;
use super::product::Term;
use crate::formulas::{Lane, Lanes};
use crate::ir::{Kernel, Scalar, Sign, Value};
use crate::prove::Argument;
use std::cell::RefCell;

/// A pair, as the index of the node that makes it.
pub type Symbol = usize;

#[derive(Clone, PartialEq, Eq)]
enum Node {
    /// An operand and a place in it.
    Input(usize, usize),
    Products(Vec<(Symbol, Symbol)>),
    ComplexProducts(Vec<(Symbol, Symbol)>),
    Combine(Vec<(Symbol, [i32; 2])>),
    Pick((Symbol, Lane), (Symbol, Lane)),
}

#[derive(Default)]
pub struct Tracer {
    nodes: RefCell<Vec<Node>>,
}

impl Tracer {
    fn node(&self, node: Node) -> Symbol {
        let mut nodes = self.nodes.borrow_mut();
        nodes.iter().position(|known| *known == node).unwrap_or_else(|| {
            nodes.push(node);
            nodes.len() - 1
        })
    }

    pub fn input(&self, operand: usize, index: usize) -> Symbol {
        self.node(Node::Input(operand, index))
    }
}

impl Lanes for Tracer {
    type Pair = Symbol;

    fn mul(&self, a: &Symbol, b: &Symbol) -> Symbol {
        self.sum_of_products([(a, b)])
    }

    fn square(&self, a: &Symbol) -> Symbol {
        self.mul(a, a)
    }

    fn sum_of_products<const K: usize>(&self, terms: [(&Symbol, &Symbol); K]) -> Symbol {
        self.node(Node::Products(terms.map(|(a, b)| (*a, *b)).to_vec()))
    }

    fn sum_of_complex_products<const K: usize>(&self, terms: [(&Symbol, &Symbol); K]) -> Symbol {
        self.node(Node::ComplexProducts(terms.map(|(a, b)| (*a, *b)).to_vec()))
    }

    fn combine<const K: usize>(&self, terms: [(&Symbol, [i32; 2]); K]) -> Symbol {
        match terms.iter().map(|&(a, factors)| (*a, factors)).collect::<Vec<_>>() {
            terms if terms.len() == 1 && terms[0].1 == [1, 1] => terms[0].0,
            terms => self.node(Node::Combine(terms)),
        }
    }

    fn pick(&self, first: (&Symbol, Lane), second: (&Symbol, Lane)) -> Symbol {
        let source = |(&symbol, lane): (&Symbol, Lane)| match self.nodes.borrow()[symbol] {
            Node::Pick(first, second) => [first, second][lane as usize],
            _ => (symbol, lane),
        };
        match (source(first), source(second)) {
            ((a, Lane::First), (b, Lane::Second)) if a == b => a,
            (first, second) => self.node(Node::Pick(first, second)),
        }
    }
}

/// A traced formula.
pub struct Graph {
    nodes: Vec<Node>,
    /// How many pairs each operand has.
    operands: Vec<usize>,
    outputs: Vec<Symbol>,
}

const OPERAND_NAMES: [&str; 6] = ["a", "b", "c", "d", "e", "f"];

impl Graph {
    /// There are at least two operands, which may be empty.
    pub fn new(operands: &[usize], formula: impl Fn(&Tracer) -> Vec<Symbol>) -> Self {
        let tracer = Tracer::default();
        let outputs = formula(&tracer);
        Self { nodes: tracer.nodes.into_inner(), operands: operands.to_vec(), outputs }
    }

    /// Describes `kernel(out, a, b, modulus, further operands)`, where `out` may be `a`.
    ///
    /// Carries go in where a product would overflow. Carrying a sum at once instead is tried for each sum in turn.
    pub fn describe(&self, k: &mut Kernel, field: &Field, block: usize) {
        let cost = |early: &[Symbol]| k.size_after(|k| self.compile(k, field, block, early));
        let (mut early, mut least) = (Vec::new(), None);
        for symbol in (0..self.nodes.len()).filter(|&symbol| matches!(self.nodes[symbol], Node::Combine(_))) {
            let trial = [&early[..], &[symbol]].concat();
            let trial_cost = (!self.outputs.contains(&symbol)).then(|| cost(&trial));
            if trial_cost.is_some_and(|trial| trial < *least.get_or_insert_with(|| cost(&early))) {
                (early, least) = (trial, trial_cost);
            }
        }
        self.compile(k, field, block, &early);
    }

    fn compile(&self, k: &mut Kernel, field: &Field, block: usize, early: &[Symbol]) {
        let pairs = |count: &usize| Argument::words(field.format.ranges(*count));
        let out = k.output("out");
        let mut operands: Vec<Scalar> = OPERAND_NAMES[..2].iter().map(|name| k.input(name)).collect();
        let modulus = k.input("modulus");
        operands.extend(OPERAND_NAMES[2..self.operands.len()].iter().map(|name| k.input(name)));
        k.may_alias(out, operands[0]);
        k.set_sign(Sign::Signed);
        let mut arguments: Vec<Argument> = self.operands.iter().map(pairs).collect();
        arguments.insert(2, field.modulus_argument());
        arguments.insert(0, Argument::Blank(self.outputs.len() * field.format.bytes()));
        let proof = k.prove(arguments);

        let emitter = Emitter::new(k, field, modulus, proof);
        let elements = vec![None; self.nodes.len()];
        let mut compiler = Compiler { graph: self, emitter, operands, elements, block, early };
        // All loads come first, so that they precede the stores to an `out` that is `a`. They are lazy.
        for is_input in [true, false] {
            for (symbol, node) in self.nodes.iter().enumerate() {
                match node {
                    Node::Input(..) if is_input => drop(compiler.element(symbol)),
                    Node::Products(_) | Node::ComplexProducts(_) if !is_input => drop(compiler.element(symbol)),
                    _ => {}
                }
                for (index, _) in self.outputs.iter().enumerate().filter(|(_, output)| !is_input && **output == symbol)
                {
                    let element = compiler.element(symbol);
                    compiler.emitter.store(&element, out, index);
                }
            }
        }
    }
}

struct Compiler<'a> {
    graph: &'a Graph,
    emitter: Emitter<'a>,
    operands: Vec<Scalar>,
    elements: Vec<Option<Element>>,
    block: usize,
    /// The sums that are carried as soon as they are made.
    early: &'a [Symbol],
}

impl Compiler<'_> {
    fn element(&mut self, symbol: Symbol) -> Element {
        if let Some(element) = &self.elements[symbol] {
            return element.clone();
        }
        let element = match &self.graph.nodes[symbol] {
            Node::Input(operand, index) => self.emitter.load(self.operands[*operand], *index),
            Node::Products(terms) => self.products(terms, false),
            Node::ComplexProducts(terms) => self.products(terms, true),
            Node::Combine(terms) => {
                let terms: Vec<_> = terms.iter().map(|&(term, factors)| (self.element(term), factors)).collect();
                let is_final = self.graph.outputs.contains(&symbol);
                let sum = self.emitter.combine(&terms, is_final);
                let wants_carry = is_final || self.early.contains(&symbol);
                if wants_carry && !self.emitter.is_carried(&sum) { self.emitter.carry(&sum) } else { sum }
            }
            Node::Pick((a, first), (b, second)) => {
                let (a, b) = (self.element(*a), self.element(*b));
                self.emitter.pick((&a, *first), (&b, *second))
            }
        };
        self.elements[symbol] = Some(element.clone());
        element
    }

    /// A pair that holds one element twice costs nothing as the second factor.
    fn repeated_lane(&self, symbol: Symbol) -> Option<(Symbol, Lane)> {
        match self.graph.nodes[symbol] {
            Node::Pick(first, second) if first == second => Some(first),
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
