//! Poly1305 with the even blocks in one lane and the odd ones in the other, and one reduction for four products.

use crate::ir::{Arch, Kernel, Range, Scalar, Shape, Value};
use crate::prove::Argument;
use std::array::from_fn;

const BITS: u32 = 26;
const LARGEST_LIMB: i128 = (1 << BITS) + (1 << 10) - 1;
/// The words of one power.
const POWER: usize = 9;

type Limbs = [Value; 5];

/// Of whole blocks, from their four words.
fn split(k: &mut Kernel, words: [Value; 4]) -> Limbs {
    from_fn(|limb| {
        let shift = 6 * limb as u32;
        let low = if limb == 0 { words[0] } else { k.shift_right(words[limb - 1], 32 - shift) };
        if limb == 4 {
            let end = k.constant(low.shape, 1 << 24);
            return k.add(low, end);
        }
        let bits = if limb == 0 { low } else { k.shift_insert(low, words[limb], shift) };
        k.keep_low(bits, BITS)
    })
}

/// The next four blocks, two by two.
fn next_blocks(k: &mut Kernel, data: Scalar) -> [Limbs; 2] {
    if k.arch() == Arch::Aarch64 {
        let blocks = from_fn(|_| k.load_next(Shape::Quad, data));
        let words = k.transpose(blocks).map(|column| column[0]);
        let limbs = split(k, words);
        return [limbs.map(Value::low), limbs.map(Value::high)];
    }
    from_fn(|_| {
        let [even, odd] = from_fn(|_| k.load_next(Shape::Quad, data));
        let (firsts, seconds) = (k.firsts(even, odd), k.seconds(even, odd));
        split(k, [firsts.low(), seconds.low(), firsts.high(), seconds.high()])
    })
}

/// Two chains of carries, side by side.
fn reduce(k: &mut Kernel, d: [Value; 5]) -> Vec<Value> {
    let (d4, d1) = (k.shift_add(d[4], d[3], BITS), k.shift_add(d[1], d[0], BITS));
    let (l3, l0) = (k.narrow_low(d[3], BITS), k.narrow_low(d[0], BITS));
    let (excess, five, l0) = (k.shift_narrow(d4, BITS), k.constant(Shape::Narrow, 5), k.widen(l0, 0));
    let (d0, d2) = (k.mul_add(l0, excess, five), k.shift_add(d[2], d1, BITS));
    let (l4, l1, carry) = (k.narrow_low(d4, BITS), k.narrow_low(d1, BITS), k.shift_narrow(d2, BITS));
    let (l3, carry) = (k.add(l3, carry), k.shift_narrow(d0, BITS));
    let (l4, l1) = (k.shift_add(l4, l3, BITS), k.add(l1, carry));
    vec![k.narrow_low(d0, BITS), l1, k.narrow_low(d2, BITS), k.keep_low(l3, BITS), l4]
}

/// `by_column` keeps the products of one sum together, which an in-order core wants.
pub fn describe(k: &mut Kernel, by_column: bool) {
    let (sums, powers, data, count) = (k.output("sums"), k.input("powers"), k.input("data"), k.number("count"));
    let shape = if k.arch() == Arch::Armv7 { Shape::Narrow } else { Shape::Quad };
    let initial: Limbs = from_fn(|limb| k.load(Shape::Narrow, sums, 8 * limb as i64));
    let last = k.repeat(count, &initial, |k, carried| {
        let vectors: Vec<Value> =
            (0..16 * POWER as i64).step_by(shape.bytes()).map(|at| k.load(shape, powers, at)).collect();
        let word = |index: usize| vectors[index / shape.lanes()].lane(index % shape.lanes());
        let mut columns = [None; 5];
        let add_product = |k: &mut Kernel, columns: &mut [Option<Value>; 5], limbs: &[Value], power: usize| {
            for (outer, inner) in (0..25).map(|step| (step / 5, step % 5)) {
                let (column, limb) = if by_column { (outer, inner) } else { (inner, outer) };
                let factor = word(POWER * power + (column + POWER - limb) % POWER);
                columns[column] = Some(k.accumulate(columns[column], limbs[limb], factor));
            }
        };
        let [first, second] = next_blocks(k, data);
        add_product(k, &mut columns, &first, 2);
        add_product(k, &mut columns, &second, 1);
        let [third, fourth] = next_blocks(k, data);
        add_product(k, &mut columns, &third, 0);
        columns = from_fn(|index| columns[index].map(|column| k.add_widening(column, fourth[index])));
        // Only this product waits for the last turn's carries.
        add_product(k, &mut columns, carried, 3);
        reduce(k, columns.map(|column| column.expect("a product")))
    });
    last.into_iter().zip((0..).step_by(8)).for_each(|(limb, offset)| k.store(limb, sums, offset));

    let limb = Range::new(0, LARGEST_LIMB);
    let power = (0..4 * POWER).map(|word| limb * Range::exactly(if word % POWER < 5 { 1 } else { 5 })).collect();
    let blocks = Argument::words(vec![Range::bits(32); 32]);
    let after = k.prove([Argument::words(vec![limb; 10]), Argument::words(power), blocks, Argument::Number(1)]);
    assert!(after.words(sums).into_iter().all(|word| limb.contains(word)), "a limb out of range");
}
