//! Kernels that only move data: the scan of a table of powers, and clearing scratch space.

use super::limbs::{limb_buffer, limbs};
use crate::emit::Kernels;
use crate::ir::{Arch, Kernel, Range, Shape, Sign, Value};
use crate::prove::Argument;

/// Chooses among the next `2^masks.len()` vectors, by a tree of selections on the bits of the index.
fn choose(k: &mut Kernel, masks: &[Value], next: &mut impl FnMut(&mut Kernel) -> Value) -> Value {
    let Some((&top, lower)) = masks.split_last() else { return next(k) };
    let [if_clear, if_set] = [(); 2].map(|()| choose(k, lower, next));
    k.select(top, if_set, if_clear)
}

fn select(k: &mut Kernel, index_bits: u32) {
    k.set_sign(Sign::Signed);
    let (out, table, indices, vectors) = (k.output("out"), k.input("table"), k.input("indices"), k.number("vectors"));
    let indices = k.load(Shape::Quad, indices, 0);
    let mask = |bit: u32| {
        let raised = k.shift_left(indices, 31 - bit);
        let raised = k.wrap(raised);
        k.shift_right(raised, 31)
    };
    let masks: Vec<Value> = (0..index_bits).map(mask).collect();
    k.repeat(vectors, &[], |k, _| {
        // A moving pointer is armv7's only way to load a quad at once, but holds aarch64 to one load in a cycle.
        let mut offset = 0;
        let chosen = choose(k, &masks, &mut |k| match k.arch() {
            Arch::Armv7 => k.load_next(Shape::Quad, table),
            Arch::Aarch64 => {
                offset += 16;
                k.load(Shape::Quad, table, offset - 16)
            }
        });
        k.advance(table, offset);
        k.store_next(chosen, out);
        Vec::new()
    });
    let indices = Argument::words(vec![Range::bits(index_bits); 4]);
    let after = k.prove([Argument::Blank(32), limb_buffer(8 << index_bits, 1), indices, Argument::Number(2)]);
    assert!(after.words(out).into_iter().all(|word| limbs(1).contains(word)));
}

fn clear(k: &mut Kernel) {
    let (space, lines) = (k.output("space"), k.number("lines"));
    let zero = k.constant(Shape::Quad, 0);
    k.repeat(lines, &[], |k, _| {
        (0..4).for_each(|_| k.store_next(zero, space));
        Vec::new()
    });
    let after = k.prove([Argument::Blank(128), Argument::Number(2)]);
    assert!(after.words(space).into_iter().all(|word| word == Range::exactly(0)));
}

pub fn add(kernels: &mut Kernels) {
    for index_bits in [4, 5] {
        let entries = 1 << index_bits;
        let contract = format!(
            "Copies word `i` of each 128-bit vector from entry `indices[i]` of {entries}, and reads every entry.

            The table holds the first vector of every entry, then the second of every entry, and so on."
        );
        kernels.add(&format!("pair_select_{entries}"), &contract, |k| select(k, index_bits));
    }
    kernels.add("clear", "Zeroes this many lines of 64 bytes.", clear);
}
