//! A formula, traced on symbols.

use crate::formulas::{Formula, Lane, Lanes, Slots};
use std::array::from_fn;
use std::cell::RefCell;

/// A pair, as the index of the node that makes it.
pub type Symbol = usize;

/// An unreduced product: in Fp2, or else lane by lane.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Product {
    pub left: Symbol,
    pub right: Symbol,
    pub is_complex: bool,
}

/// A formula sees an input or a sum only through a `Linear` node, which is where carries go.
#[derive(Clone, PartialEq, Eq)]
pub enum Node {
    /// An operand and a place in it.
    Input(usize, usize),
    /// Products that are reduced together, each with whether it is subtracted.
    Sum(Vec<(Product, bool)>),
    Linear(Vec<(Symbol, [i32; 2])>),
    Pick([(Symbol, Lane); 2]),
}

impl Node {
    pub fn operands(&self) -> Vec<Symbol> {
        match self {
            Self::Input(..) => Vec::new(),
            Self::Sum(terms) => terms.iter().flat_map(|(product, _)| [product.left, product.right]).collect(),
            Self::Linear(terms) => terms.iter().map(|term| term.0).collect(),
            Self::Pick(sources) => sources.iter().map(|source| source.0).collect(),
        }
    }

    /// What it is a plain copy of, if anything.
    pub fn copied(&self) -> Option<Symbol> {
        match self {
            Self::Linear(terms) if terms.len() == 1 && terms[0].1 == [1, 1] => Some(terms[0].0),
            _ => None,
        }
    }
}

#[derive(Default)]
struct Tracer(RefCell<Vec<Node>>);

impl Tracer {
    fn node(&self, node: Node) -> Symbol {
        let mut nodes = self.0.borrow_mut();
        nodes.iter().position(|known| *known == node).unwrap_or_else(|| {
            nodes.push(node);
            nodes.len() - 1
        })
    }

    fn copy_of(&self, node: Node) -> Symbol {
        self.node(Node::Linear(vec![(self.node(node), [1, 1])]))
    }

    fn sum(&self, terms: &[(&Symbol, &Symbol)], is_complex: bool) -> Symbol {
        let term = |&(&left, &right): &(&Symbol, &Symbol)| (Product { left, right, is_complex }, false);
        self.copy_of(Node::Sum(terms.iter().map(term).collect()))
    }

    /// A term of a linear combination as an unreduced one, if it is plus or minus a single product in Fp2.
    fn unreduced(&self, (&symbol, factors): (&Symbol, [i32; 2])) -> Option<(Product, bool)> {
        let nodes = self.0.borrow();
        match (&nodes[nodes[symbol].copied()?], factors) {
            (Node::Sum(terms), [1, 1] | [-1, -1])
                if matches!(terms[..], [(Product { is_complex: true, .. }, false)]) =>
            {
                Some((terms[0].0, factors[0] < 0))
            }
            _ => None,
        }
    }
}

impl Lanes for Tracer {
    type Pair = Symbol;

    fn mul(&self, a: &Symbol, b: &Symbol) -> Symbol {
        self.sum(&[(a, b)], false)
    }

    fn square(&self, a: &Symbol) -> Symbol {
        self.mul(a, a)
    }

    fn sum_of_products<const K: usize>(&self, terms: [(&Symbol, &Symbol); K]) -> Symbol {
        self.sum(&terms, false)
    }

    fn sum_of_complex_products<const K: usize>(&self, terms: [(&Symbol, &Symbol); K]) -> Symbol {
        self.sum(&terms, true)
    }

    fn combine<const K: usize>(&self, terms: [(&Symbol, [i32; 2]); K]) -> Symbol {
        match terms.iter().map(|&term| self.unreduced(term)).collect::<Option<Vec<_>>>() {
            Some(products) if K > 1 => self.copy_of(Node::Sum(products)),
            _ => self.node(Node::Linear(terms.map(|(&symbol, factors)| (symbol, factors)).to_vec())),
        }
    }

    fn pick(&self, first: (&Symbol, Lane), second: (&Symbol, Lane)) -> Symbol {
        self.node(Node::Pick([first, second].map(|(&symbol, lane)| (symbol, lane))))
    }
}

pub struct Graph {
    pub name: &'static str,
    /// The sizes of the two operands and of the result.
    pub pairs: [usize; 3],
    /// Every node comes after its operands.
    pub nodes: Vec<Node>,
    /// The nodes on which the outputs depend, in order.
    pub live: Vec<Symbol>,
    pub outputs: Vec<Symbol>,
}

impl Graph {
    pub fn of<F: Formula<A, B, O>, const A: usize, const B: usize, const O: usize>(formula: F) -> Self {
        let (tracer, name) = (Tracer::default(), formula.slot(&Slots::NAMES).kernel().expect("every slot has a name"));
        let input = |operand: usize, index: usize| tracer.copy_of(Node::Input(operand, index));
        let outputs = formula.evaluate(&tracer, &from_fn(|index| input(0, index)), &from_fn(|index| input(1, index)));
        let nodes = tracer.0.into_inner();

        let mut is_operand = vec![false; nodes.len()];
        let mut live = Vec::new();
        for symbol in (0..nodes.len()).rev() {
            if is_operand[symbol] || outputs.contains(&symbol) {
                nodes[symbol].operands().into_iter().for_each(|operand| is_operand[operand] = true);
                live.insert(0, symbol);
            }
        }
        assert!(outputs.iter().all(|&output| !is_operand[output]), "{name}: an output is used again");
        Self { name, pairs: [A, B, O], nodes, live, outputs: outputs.to_vec() }
    }

    pub fn output_index(&self, symbol: Symbol) -> Option<usize> {
        self.outputs.iter().position(|&output| output == symbol)
    }

    /// The terms of all the sums.
    pub fn products(&self) -> impl Iterator<Item = Product> {
        let terms = |&symbol: &Symbol| if let Node::Sum(terms) = &self.nodes[symbol] { &terms[..] } else { &[] };
        self.live.iter().flat_map(terms).map(|term| term.0)
    }
}
