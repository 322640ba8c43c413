//! A traced formula, with a node for each place where a carry may go, and with lazy reductions found.

use crate::describe::trace::{self, Trace, slot_name};
use crate::formulas::{Formula, Lane};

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
struct Builder(Vec<Node>);

impl Builder {
    fn node(&mut self, node: Node) -> Symbol {
        self.0.iter().position(|known| *known == node).unwrap_or_else(|| {
            self.0.push(node);
            self.0.len() - 1
        })
    }

    fn copy_of(&mut self, node: Node) -> Symbol {
        let original = self.node(node);
        self.node(Node::Linear(vec![(original, [1, 1])]))
    }

    /// A term of a linear combination as an unreduced one, if it is plus or minus a single product in Fp2.
    fn unreduced(&self, (symbol, factors): (Symbol, [i32; 2])) -> Option<(Product, bool)> {
        match (&self.0[self.0[symbol].copied()?], factors) {
            (Node::Sum(terms), [1, 1] | [-1, -1])
                if matches!(terms[..], [(Product { is_complex: true, .. }, false)]) =>
            {
                Some((terms[0].0, factors[0] < 0))
            }
            _ => None,
        }
    }

    /// `symbols` are those of the trace's earlier nodes.
    fn lower(&mut self, node: &trace::Node, symbols: &[Symbol]) -> Symbol {
        match *node {
            trace::Node::Input(operand, index) => self.copy_of(Node::Input(operand, index)),
            trace::Node::Products { ref factors, is_complex } => {
                let term =
                    |&(a, b): &(usize, usize)| (Product { left: symbols[a], right: symbols[b], is_complex }, false);
                self.copy_of(Node::Sum(factors.iter().map(term).collect()))
            }
            trace::Node::Combine(ref terms) => {
                let terms: Vec<_> = terms.iter().map(|&(term, factors)| (symbols[term], factors)).collect();
                match terms.iter().map(|&term| self.unreduced(term)).collect::<Option<Vec<_>>>() {
                    Some(products) if terms.len() > 1 => self.copy_of(Node::Sum(products)),
                    _ => self.node(Node::Linear(terms)),
                }
            }
            trace::Node::Pick(sources) => self.node(Node::Pick(sources.map(|(source, lane)| (symbols[source], lane)))),
        }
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
        Self::new(slot_name(formula), &Trace::of(formula))
    }

    fn new(name: &'static str, trace: &Trace) -> Self {
        let mut builder = Builder::default();
        let outputs = trace.interpret(|node, symbols| builder.lower(node, symbols));
        let nodes = builder.0;

        let mut is_operand = vec![false; nodes.len()];
        let mut live = Vec::new();
        for symbol in (0..nodes.len()).rev() {
            if is_operand[symbol] || outputs.contains(&symbol) {
                nodes[symbol].operands().into_iter().for_each(|operand| is_operand[operand] = true);
                live.insert(0, symbol);
            }
        }
        assert!(outputs.iter().all(|&output| !is_operand[output]), "{name}: an output is used again");
        Self { name, pairs: [trace.operands[0], trace.operands[1], outputs.len()], nodes, live, outputs }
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
