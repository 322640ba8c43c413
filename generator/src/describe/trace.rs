//! Runs a formula on symbols, and records what it computes. Each lowering turns such a record into kernels.

use crate::formulas::{Formula, Lane, Lanes, Slots};
use std::array::from_fn;
use std::cell::RefCell;

/// A pair, as the index of the node that makes it.
pub type Symbol = usize;

#[derive(Clone, PartialEq, Eq)]
pub enum Node {
    /// An operand and a place in it.
    Input(usize, usize),
    /// A sum of products with one reduction: in Fp2, or else lane by lane. A square has one symbol twice.
    Products {
        factors: Vec<(Symbol, Symbol)>,
        is_complex: bool,
    },
    Combine(Vec<(Symbol, [i32; 2])>),
    /// Neither source is itself a pick.
    Pick([(Symbol, Lane); 2]),
}

fn source(nodes: &[Node], symbol: Symbol, lane: Lane) -> (Symbol, Lane) {
    if let Node::Pick(sources) = nodes[symbol] { sources[lane as usize] } else { (symbol, lane) }
}

/// A traced formula.
pub struct Trace {
    /// In the formula's order, with no node twice. The outputs may not need them all.
    pub nodes: Vec<Node>,
    /// How many pairs each operand has.
    pub operands: Vec<usize>,
    pub outputs: Vec<Symbol>,
}

impl Trace {
    pub fn new(operands: &[usize], formula: impl FnOnce(&Tracer) -> Vec<Symbol>) -> Self {
        let tracer = Tracer::default();
        let outputs = formula(&tracer);
        Self { nodes: tracer.nodes.into_inner(), operands: operands.to_vec(), outputs }
    }

    pub fn of<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(formula: F) -> Self {
        Self::new(&[A, B], |f| formula.evaluate(f, &f.operand(0), &f.operand(1)).to_vec())
    }

    /// A sum of `K` products. Operands 2t and 2t + 1 are the factors of term t.
    pub fn sum<const K: usize>(is_complex: bool) -> Self {
        Self::new(&vec![1; 2 * K], |f| {
            let factors: [[Symbol; 2]; K] = from_fn(|term| [2 * term, 2 * term + 1].map(|at| f.operand::<1>(at)[0]));
            vec![f.products(&factors.each_ref().map(|[a, b]| (a, b)), is_complex)]
        })
    }

    /// The square of the first operand.
    pub fn square() -> Self {
        Self::new(&[1, 0], |f| vec![f.square(&f.operand::<1>(0)[0])])
    }

    /// Where a lane of a pair comes from, if the pair is only picked.
    pub fn source(&self, symbol: Symbol, lane: Lane) -> (Symbol, Lane) {
        source(&self.nodes, symbol, lane)
    }

    /// Gives each node in turn a meaning, from those of the nodes before it. Returns the meanings of the outputs.
    pub fn interpret<T: Clone>(&self, mut meaning: impl FnMut(&Node, &[T]) -> T) -> Vec<T> {
        let mut meanings = Vec::new();
        for node in &self.nodes {
            meanings.push(meaning(node, &meanings));
        }
        self.outputs.iter().map(|&output| meanings[output].clone()).collect()
    }
}

/// The name of the slot in which a prime field's table keeps a formula's kernel.
pub fn slot_name<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(formula: F) -> &'static str {
    formula.slot(&Slots::NAMES).kernel().expect("a formula with a slot")
}

/// The field in which formulas are traced.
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

    /// The pairs of an operand.
    pub fn operand<const PAIRS: usize>(&self, operand: usize) -> [Symbol; PAIRS] {
        from_fn(|index| self.node(Node::Input(operand, index)))
    }

    fn products(&self, terms: &[(&Symbol, &Symbol)], is_complex: bool) -> Symbol {
        self.node(Node::Products { factors: terms.iter().map(|&(a, b)| (*a, *b)).collect(), is_complex })
    }
}

impl Lanes for Tracer {
    type Pair = Symbol;

    fn mul(&self, a: &Symbol, b: &Symbol) -> Symbol {
        self.products(&[(a, b)], false)
    }

    fn square(&self, a: &Symbol) -> Symbol {
        self.mul(a, a)
    }

    fn sum_of_products<const K: usize>(&self, terms: [(&Symbol, &Symbol); K]) -> Symbol {
        self.products(&terms, false)
    }

    fn sum_of_complex_products<const K: usize>(&self, terms: [(&Symbol, &Symbol); K]) -> Symbol {
        self.products(&terms, true)
    }

    fn combine<const K: usize>(&self, terms: [(&Symbol, [i32; 2]); K]) -> Symbol {
        match terms[..] {
            [(&symbol, [1, 1])] => symbol,
            _ => self.node(Node::Combine(terms.iter().map(|&(&symbol, factors)| (symbol, factors)).collect())),
        }
    }

    fn add_large_multiple(&self, a: &Symbol, b: &Symbol, [first, second]: [[i32; 2]; 2]) -> Symbol {
        self.combine([(a, [1, 1]), (b, [first[0] * second[0], first[1] * second[1]])])
    }

    fn pick(&self, first: (&Symbol, Lane), second: (&Symbol, Lane)) -> Symbol {
        let sources = [first, second].map(|(&symbol, lane)| source(&self.nodes.borrow(), symbol, lane));
        match sources {
            [(a, Lane::First), (b, Lane::Second)] if a == b => a,
            sources => self.node(Node::Pick(sources)),
        }
    }
}
