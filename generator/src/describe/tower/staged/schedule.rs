//! Divides a formula into stages, and finds each value a place.
//!
//! A stage is one linear kernel, and then the sums whose factors it has made. The last stage has no sums, and writes
//! the outputs that no sum has written.

use super::bounds::{Bounds, Care, plan};
use super::graph::{Graph, Node, Symbol};
use super::products::slot_bytes;
use super::table::Table;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Region {
    Out,
    A,
    B,
    Scratch,
}

/// An offset in bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place(pub Region, pub usize);

pub struct Schedule<'a> {
    pub table: &'a Table,
    pub graph: &'a Graph,
    pub cares: Vec<Care>,
    pub bounds: Vec<Bounds>,
    /// The stage in which each node is made.
    pub stages: Vec<usize>,
    pub last_stage: usize,
    /// Where each node is kept, if it outlives its kernel.
    pub places: Vec<Option<Place>>,
    /// The nodes that the linear kernels store. The other places are written by sums, or are operands.
    pub stored: Vec<Symbol>,
    pub scratch_bytes: usize,
}

impl<'a> Schedule<'a> {
    pub fn new(table: &'a Table, graph: &'a Graph) -> Self {
        let (cares, bounds) = plan(table, graph);
        let (stages, places) = (vec![0; graph.nodes.len()], vec![None; graph.nodes.len()]);
        let mut schedule =
            Self { table, graph, cares, bounds, stages, last_stage: 0, places, stored: Vec::new(), scratch_bytes: 0 };
        schedule.assign_stages();
        schedule.assign_places();
        schedule
    }

    fn is_sum(&self, symbol: Symbol) -> bool {
        matches!(self.graph.nodes[symbol], Node::Sum(_))
    }

    fn users(&self, symbol: Symbol) -> Vec<Symbol> {
        self.graph.live.iter().copied().filter(|&user| self.graph.nodes[user].operands().contains(&symbol)).collect()
    }

    /// The input or sum for which a node is only another name.
    fn original(&self, symbol: Symbol) -> Option<Symbol> {
        let is_made_elsewhere = |&source: &Symbol| matches!(self.graph.nodes[source], Node::Input(..) | Node::Sum(_));
        self.graph.nodes[symbol].copied().filter(is_made_elsewhere).filter(|_| self.cares[symbol] == Care::None)
    }

    /// Whether a trimmed node of the same stage is made from this one, and so needs all of it first.
    fn is_trimmed_again(&self, symbol: Symbol) -> bool {
        let mut users = self.users(symbol).into_iter().filter(|&user| self.stages[user] == self.stages[symbol]);
        users.any(|user| self.cares[user] == Care::Trim || self.is_trimmed_again(user))
    }

    /// Whether i times the node is kept beside it.
    pub fn is_rotated(&self, symbol: Symbol) -> bool {
        self.graph.products().any(|product| product.is_complex && product.left == symbol)
    }

    /// The sums that are outputs as they are, with their places there.
    fn direct_outputs(&self) -> Vec<(Symbol, usize)> {
        let direct =
            |(index, &output): (usize, &Symbol)| Some((self.original(output).filter(|&sum| self.is_sum(sum))?, index));
        self.graph.outputs.iter().enumerate().filter_map(direct).collect()
    }

    /// Sums come as early as they can, unless they are outputs. Linear nodes come as late as they can.
    fn assign_stages(&mut self) {
        let graph = self.graph;
        for &symbol in &graph.live {
            let ready = |operand: Symbol| self.stages[operand] + usize::from(self.is_sum(operand));
            self.stages[symbol] = graph.nodes[symbol].operands().into_iter().map(ready).max().unwrap_or(0);
            self.last_stage = self.last_stage.max(self.stages[symbol]);
        }
        for (sum, _) in self.direct_outputs() {
            self.stages[sum] = self.last_stage - 1;
        }
        for &symbol in graph.live.iter().rev() {
            if !self.is_sum(symbol) {
                let first_use = self.users(symbol).into_iter().map(|user| self.stages[user]).min();
                self.stages[symbol] = first_use.unwrap_or(self.last_stage);
            }
        }
    }

    fn allocate(&mut self, slots: usize) -> Place {
        let start = self.scratch_bytes;
        self.scratch_bytes += slots * slot_bytes(self.table.format);
        Place(Region::Scratch, start)
    }

    fn assign_places(&mut self) {
        let (graph, bytes, direct) = (self.graph, self.table.format.bytes(), self.direct_outputs());
        for &symbol in &graph.live {
            let users = self.users(symbol);
            // `out` may be `a`, which is lost once a sum has written there.
            let outlives = |original: Symbol| {
                let is_late = |&user: &Symbol| self.stages[user] + usize::from(self.is_sum(user)) == self.last_stage;
                let is_lost = !direct.is_empty() && matches!(graph.nodes[original], Node::Input(0, _));
                assert!(!is_lost || self.stages[symbol] < self.last_stage, "{}: `a` is read too late", graph.name);
                is_lost && users.iter().any(is_late)
            };
            let original = self.original(symbol).filter(|&original| !self.is_rotated(symbol) && !outlives(original));
            let is_kept = users.iter().any(|&user| self.is_sum(user) || self.stages[user] > self.stages[symbol])
                || self.cares[symbol] == Care::Trim && self.is_trimmed_again(symbol);
            self.places[symbol] = match (&graph.nodes[symbol], original, graph.output_index(symbol)) {
                (Node::Input(operand, index), ..) => Some(Place([Region::A, Region::B][*operand], index * bytes)),
                (Node::Sum(_), ..) => match direct.iter().find(|(sum, _)| *sum == symbol) {
                    Some((_, index)) => Some(Place(Region::Out, index * bytes)),
                    None => Some(self.allocate(1)),
                },
                (_, Some(original), index) if index.is_none() || self.is_sum(original) => self.places[original],
                (_, _, None) if !is_kept => None,
                (_, _, index) => {
                    self.stored.push(symbol);
                    let slots = 1 + usize::from(self.is_rotated(symbol));
                    Some(index.map_or_else(|| self.allocate(slots), |index| Place(Region::Out, index * bytes)))
                }
            };
        }
    }

    /// Where a node that outlives its kernel is kept.
    pub fn place(&self, symbol: Symbol) -> Place {
        self.places[symbol].expect("a node that is kept")
    }

    /// What the linear kernel of a stage stores.
    pub fn targets(&self, stage: usize) -> Vec<Symbol> {
        self.stored.iter().copied().filter(|&symbol| self.stages[symbol] == stage).collect()
    }

    /// Where the linear kernel of a stage finds a node, unless it computes it.
    pub fn source(&self, symbol: Symbol, stage: usize) -> Option<Place> {
        self.places[symbol].filter(|_| !self.stored.contains(&symbol) || self.stages[symbol] < stage)
    }
}
