//! Mixes ARM and NEON products, after section 4.2 of Longa's paper.
//!
//! The scalar multiplier takes some columns of the product that the real and the imaginary part share. Its factors and
//! its sums pass through a buffer on the stack.

use super::limbs::{COLUMN_ORDER, Limbs, add_column};
use crate::ir::{Kernel, Scalar, Shape, Value};
use std::collections::HashMap;

/// Room for the factors of two terms, and for the sums.
const AREA_BYTES: i64 = 16 * (12 + 5);

pub struct Mixing {
    columns: usize,
    buffer: Scalar,
    /// Products take turns with two areas of the buffer, so that one need not wait for the last.
    area: i64,
}

impl Mixing {
    /// For this many columns of each product, or none. Call it after the last argument is declared.
    pub fn new(k: &mut Kernel, columns: usize) -> Option<Self> {
        (columns > 0).then(|| Self { columns, buffer: k.buffer(2 * AREA_BYTES as usize), area: 0 })
    }

    /// Those that NEON needs last.
    pub fn takes(&self, column: usize) -> bool {
        COLUMN_ORDER[COLUMN_ORDER.len() - self.columns..].contains(&column)
    }

    /// Sums its columns of these products, and stores them.
    pub fn multiply(&mut self, k: &mut Kernel, products: &[[Limbs; 2]]) {
        self.area = AREA_BYTES - self.area;
        let mut stored = HashMap::new();
        let mut offsets = |limb: Value| {
            let next = self.area + 16 * (COLUMN_ORDER.len() + stored.len()) as i64;
            let start = *stored.entry(limb.id).or_insert_with(|| {
                k.store(Value { id: limb.id, shape: k.shapes[limb.id], half: None, lane: None }, self.buffer, next);
                next
            });
            [0, 1].map(|lane| start + (8 * limb.half.unwrap_or(0) + 4 * limb.lane.unwrap_or(lane)) as i64)
        };
        let offsets: Vec<_> = products.iter().map(|factors| factors.map(|limbs| limbs.map(&mut offsets))).collect();

        let mut loaded = HashMap::new();
        let mut word = |offset: i64| *loaded.entry(offset).or_insert_with(|| k.load(Shape::Word, self.buffer, offset));
        let in_lane = |lane: usize| -> Vec<[Limbs; 2]> {
            offsets.iter().map(|factors| factors.map(|limbs| limbs.map(|limb| word(limb[lane])))).collect()
        };
        let lanes = [0, 1].map(in_lane);
        for column in COLUMN_ORDER.into_iter().filter(|&column| self.takes(column)) {
            for (lane, products) in lanes.iter().enumerate() {
                let sum = products.iter().fold(None, |sum, factors| Some(add_column(k, sum, factors, column, false)));
                k.store(sum.expect("a product"), self.buffer, self.area + (16 * column + 8 * lane) as i64);
            }
        }
    }

    /// One of those sums.
    pub fn column(&self, k: &mut Kernel, column: usize) -> Value {
        k.load(Shape::Wide, self.buffer, self.area + 16 * column as i64)
    }
}
