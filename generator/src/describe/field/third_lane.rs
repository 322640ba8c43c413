//! Gives whole products of a formula to aarch64's scalar multiplier, which runs them beside NEON's next ones.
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

/// The pairs that the buffer holds for a product: the result, and two factors for each lane.
const BUFFER_PAIRS: usize = 5;

pub struct ThirdLane {
    /// Their results come first in the buffer.
    pub products: Vec<Symbol>,
    block: usize,
    /// For each lane of each product, its factors until it is made.
    waiting: Vec<[Option<Factors>; 2]>,
    buffer: Scalar,
    pairs_used: usize,
    words: HashMap<Symbol, [Element; 2]>,
}

impl ThirdLane {
    pub fn new(k: &mut Kernel, format: Format, trace: &Trace, products: &[Symbol], block: usize) -> Self {
        let lanes = |&product: &Symbol| {
            let Node::Products { factors, is_complex: false } = &trace.nodes[product] else {
                panic!("a product in Fp")
            };
            let [(a, b)] = factors[..] else { panic!("a single product") };
            [Lane::First, Lane::Second].map(|lane| Some([a, b].map(|factor| trace.source(factor, lane))))
        };
        let (waiting, pairs_used) = (products.iter().map(lanes).collect(), products.len());
        let buffer = k.buffer(BUFFER_PAIRS * products.len() * format.bytes());
        Self { products: products.to_vec(), block, waiting, buffer, pairs_used, words: HashMap::new() }
    }

    pub fn find_in_memory(&mut self, emitter: &mut Emitter, symbol: Symbol, pointer: Scalar, pair: usize) {
        self.words.insert(symbol, emitter.load_words(pointer, pair));
    }

    /// Where a product of this lane's own lies in the buffer, once it is made.
    fn place_of(&self, symbol: Symbol) -> Option<usize> {
        self.products.iter().position(|&product| product == symbol).filter(|&place| self.waiting[place] == [None; 2])
    }

    pub fn next_factors(&self, is_at_hand: impl Fn(Symbol) -> bool) -> Option<Factors> {
        let is_ready = |factors: &Factors| factors.iter().all(|&(it, _)| is_at_hand(it) || self.place_of(it).is_some());
        self.waiting.iter().flatten().flatten().copied().find(is_ready)
    }

    /// `pairs` are the vectors that hold the factors, unless this lane made them.
    pub fn multiply(&mut self, emitter: &mut Emitter, factors: Factors, pairs: &[Option<Element>; 2]) {
        let [a, b] = [0, 1].map(|index| {
            let (symbol, lane) = factors[index];
            if !self.words.contains_key(&symbol) {
                let place = self.place_of(symbol).unwrap_or(self.pairs_used);
                if let Some(pair) = &pairs[index] {
                    emitter.put(pair, self.buffer, place, 0);
                    self.pairs_used += 1;
                }
                self.find_in_memory(emitter, symbol, self.buffer, place);
            }
            self.words[&symbol][lane as usize].clone()
        });
        emitter.is_scalar = true;
        let product = emitter.sum_of_products(&[Term { a, b, is_rotated: false }], self.block);
        emitter.is_scalar = false;
        for (index, waiting) in self.waiting.as_flattened_mut().iter_mut().enumerate() {
            if waiting.take_if(|waiting| *waiting == factors).is_some() {
                emitter.put(&product, self.buffer, index / 2, index % 2);
            }
        }
    }

    pub fn result(&self, emitter: &mut Emitter, product: Symbol) -> Element {
        emitter.load(self.buffer, self.place_of(product).expect("NEON has a product to make while it waits"))
    }
}
