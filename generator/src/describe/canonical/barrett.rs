//! Two products with Barrett's reduction, on full 32-bit limbs, for moduli of up to four words.
//!
//! The library's `words::Barrett` gives the method and its error.

use super::columns::{add_row, limbs, low_half, single_limbs};
use super::dual::{self, DualProduct};
use crate::emit::Kernels;
use crate::ir::{Kernel, Shape, Value};
use crate::prove::Argument;

const MAX_WORDS: usize = 4;

pub fn add(kernels: &mut Kernels) {
    for words in 1..=MAX_WORDS {
        let contract = format!(
            "`out = (a0 * b0, a1 * b1)` less multiples of p, below 2p, for a p of exactly {} bits and products below p^2.

            `complement` and `reciprocal` are Barrett's constants. They and each result have {} words.",
            64 * words,
            words + 1
        );
        kernels.add(&format!("dual_barrett{words}"), &contract, |k| multiply(k, 2 * words));
    }
}

/// The limbs of a sum of columns.
fn carry(k: &mut Kernel, columns: &[Value]) -> Vec<Value> {
    let mut below = None;
    let limb = |&column: &Value| {
        let sum = below.map_or(column, |below| k.shift_add(column, below, 32));
        below = Some(sum);
        low_half(k, sum)
    };
    columns.iter().map(limb).collect()
}

fn multiply(k: &mut Kernel, n: usize) {
    let (out, operands) = (k.output("out"), dual::operands(k));
    let (complement, reciprocal) = (k.input("complement"), k.input("reciprocal"));
    let DualProduct { low, high } = DualProduct::new(k, operands, n);
    let leading = [vec![low[n - 1]], carry(k, &high)].concat();

    // Columns n and up of the product with the reciprocal, whose lowest limb is too fine to matter.
    let (reciprocal, mut estimate) = (single_limbs(k, reciprocal, n + 2), Vec::new());
    for (row, &factor) in leading.iter().enumerate() {
        add_row(k, &mut estimate, 0, &reciprocal[n + 1 - row..], factor, true);
    }
    let estimate: Vec<Value> =
        estimate[1..].iter().zip(&leading).map(|(&sum, &limb)| k.add_widening(sum, limb)).collect();
    let quotient = carry(k, &estimate);

    let complement = single_limbs(k, complement, n + 2);
    let mut product: Vec<Value> = low.iter().chain([&leading[1]]).map(|&limb| k.widen(limb, 0)).collect();
    for (row, &factor) in quotient[1..].iter().enumerate() {
        add_row(k, &mut product, row, &complement[..n + 1 - row], factor, false);
    }
    let remainder = [carry(k, &product), vec![k.constant(Shape::Narrow, 0)]].concat();
    for (word, halves) in remainder.chunks(2).enumerate() {
        for (lane, value) in [k.firsts(halves[0], halves[1]), k.seconds(halves[0], halves[1])].into_iter().enumerate() {
            k.store(value, out, (8 * word + 4 * (n + 2) * lane) as i64);
        }
    }
    k.prove([vec![Argument::Blank(8 * (n + 2))], vec![limbs(n); 4], vec![limbs(n + 2); 2]].concat()).words(out);
}
