//! The squares of the blocks of one integer, with neighbouring columns in the two lanes.

use super::limbs::{BLOCK, HALF_BLOCK, limb_buffer, narrow_at, products};
use crate::emit::Kernels;
use crate::ir::{Kernel, Shape, Sign, Value};
use crate::prove::Argument;

fn square_blocks(k: &mut Kernel) {
    k.set_sign(Sign::Signed);
    let (sum, doubled, value, blocks) = (k.output("sum"), k.output("doubled"), k.input("value"), k.number("blocks"));
    k.repeat(blocks, &[], |k, _| {
        let zero = k.constant(Shape::Narrow, 0);
        let plain: Vec<Value> = (0..HALF_BLOCK).map(|index| k.load(Shape::Narrow, value, narrow_at(index))).collect();
        // `window[j]` holds twice the limbs `j` and `j + 1`.
        let mut window = Vec::new();
        for vector in 0..BLOCK {
            if vector <= HALF_BLOCK {
                let twice = plain.get(vector).map_or(zero, |&limbs| k.add(limbs, limbs));
                if vector < HALF_BLOCK {
                    k.store(twice, doubled, narrow_at(vector));
                }
                window.extend(window.last().map(|&below| k.extract(below, twice, 1)));
                window.push(twice);
            }
            let limb = |index: usize| plain[index / 2].lane(index % 2);
            let diagonal = match vector % 2 {
                0 => k.blend(plain[vector / 2], window[vector]),
                _ => k.extract(plain[vector / 2], window[vector + 1], 1),
            };
            let rows = (2 * vector + 1).saturating_sub(BLOCK)..vector;
            let total = rows.fold(None, |total, row| Some(k.accumulate(total, window[2 * vector - row], limb(row))));
            let total = k.accumulate(total, diagonal, limb(vector));
            k.store_next(total, sum);
        }
        [doubled, value].into_iter().for_each(|pointer| k.advance(pointer, narrow_at(HALF_BLOCK)));
        Vec::new()
    });
    let len = 2 * BLOCK;
    let after =
        k.prove([Argument::Blank(16 * len), Argument::Blank(4 * len), limb_buffer(len, 1), Argument::Number(2)]);
    assert!((0..2 * len).all(|column| products(BLOCK as i128).contains(after.double_word(sum, 8 * column))));
}

pub fn add(kernels: &mut Kernels) {
    let contract =
        "Writes the square of each block of `value` as two blocks of `sum`, and twice its limbs to `doubled`.";
    kernels.add("single_square_blocks", contract, square_blocks);
}
