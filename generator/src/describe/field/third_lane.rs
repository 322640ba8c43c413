//! Gives one whole product of a formula to aarch64's scalar multiplier, which runs it beside NEON's next ones.
//!
//! The factors and the result pass through a buffer on the stack. The limbs, the description and the proof are NEON's.

use super::element::{Element, Emitter};
use super::format::Format;
use super::product::Term;
use crate::describe::trace::{Node, Symbol, Trace};
use crate::formulas::Lane;
use crate::ir::{Kernel, Scalar};
use std::collections::HashMap;

/// Two factors, each as a lane of a pair.
type Factors = [(Symbol, Lane); 2];

/// The pairs that the buffer holds: the result, and two factors for each lane.
const BUFFER_PAIRS: usize = 5;

pub struct ThirdLane {
    pub product: Symbol,
    block: usize,
    /// For each lane of the product, its factors until it is made.
    waiting: [Option<Factors>; 2],
    buffer: Scalar,
    pairs_used: usize,
    words: HashMap<Symbol, [Element; 2]>,
}

impl ThirdLane {
    pub fn new(k: &mut Kernel, format: Format, trace: &Trace, product: Symbol, block: usize) -> Self {
        let Node::Products { factors, is_complex: false } = &trace.nodes[product] else { panic!("a product in Fp") };
        let [(a, b)] = factors[..] else { panic!("a single product") };
        let waiting = [Lane::First, Lane::Second].map(|lane| Some([a, b].map(|factor| trace.source(factor, lane))));
        let buffer = k.buffer(BUFFER_PAIRS * format.bytes());
        Self { product, block, waiting, buffer, pairs_used: 1, words: HashMap::new() }
    }

    pub fn find_in_memory(&mut self, emitter: &mut Emitter, symbol: Symbol, pointer: Scalar, pair: usize) {
        self.words.insert(symbol, emitter.load_words(pointer, pair));
    }

    pub fn next_factors(&self, is_at_hand: impl Fn(Symbol) -> bool) -> Option<Factors> {
        self.waiting.into_iter().flatten().find(|factors| factors.iter().all(|factor| is_at_hand(factor.0)))
    }

    /// `pairs` are the vectors that hold the factors.
    pub fn multiply(&mut self, emitter: &mut Emitter, factors: Factors, pairs: &[Element; 2]) {
        let [a, b] = [0, 1].map(|index| {
            let (symbol, lane) = factors[index];
            if !self.words.contains_key(&symbol) {
                emitter.put(&pairs[index], self.buffer, self.pairs_used, 0);
                self.find_in_memory(emitter, symbol, self.buffer, self.pairs_used);
                self.pairs_used += 1;
            }
            self.words[&symbol][lane as usize].clone()
        });
        emitter.is_scalar = true;
        let product = emitter.sum_of_products(&[Term { a, b, is_rotated: false }], self.block);
        emitter.is_scalar = false;
        for (lane, waiting) in self.waiting.iter_mut().enumerate() {
            if waiting.take_if(|waiting| *waiting == factors).is_some() {
                emitter.put(&product, self.buffer, 0, lane);
            }
        }
    }

    pub fn result(&self, emitter: &mut Emitter) -> Element {
        assert_eq!(self.waiting, [None; 2], "NEON has a product to make while it waits");
        emitter.load(self.buffer, 0)
    }
}
