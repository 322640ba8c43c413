//! The kernels behind single operations of the field.

use super::limbs::{Part, add_column, join, prepare_carries, reduce, reduce_pair, square_columns, unpack_pair};
use super::memory::{PAIR_BYTES, any_pairs, load_pair, negate_where, prove_pairs, store_pair};
use super::products::carry;
use crate::emit::Kernels;
use crate::formulas::MAX_WEIGHT;
use crate::ir::{Kernel, Range, Shape, Sign};
use crate::prove::Argument;

fn load(k: &mut Kernel) {
    let (out, elements, count) = (k.output("out"), k.input("elements"), k.number("count"));
    k.repeat(count, &[], |k, _| {
        let parts = [[0, 8], [16, 24]].map(|offsets| {
            offsets.map(|offset| {
                let [first, second] = [0, 32].map(|element| k.load(Shape::Single, elements, element + offset));
                k.join(first, second)
            })
        });
        let quads = unpack_pair(k, parts);
        store_pair(k, quads, out, 0);
        k.advance(out, PAIR_BYTES as i64);
        k.advance(elements, 64);
        Vec::new()
    });
    let elements = Argument::Lanes([64, 63].map(Range::bits).repeat(8), 64);
    prove_pairs(k, out, [Argument::Blank(2 * PAIR_BYTES), elements, Argument::Number(2)]);
}

fn combine(k: &mut Kernel) {
    let (out, a, b, factors) = (k.output("out"), k.input("a"), k.input("b"), k.input("factors"));
    k.may_alias(out, a);
    k.set_sign(Sign::Signed);
    let factors = [0, 8].map(|offset| k.load(Shape::Narrow, factors, offset));
    let [a, b] = [a, b].map(|pair| Part::both(load_pair(k, pair, 0)).map(Part::limbs));
    let quads = reduce_pair(k, |k, column| {
        [0, 1].map(|part| {
            let multiple = k.mul_long(a[part][column], factors[0]);
            k.mul_add(multiple, b[part][column], factors[1])
        })
    });
    store_pair(k, quads, out, 0);
    let factors = Argument::words(vec![Range::new((-MAX_WEIGHT).into(), MAX_WEIGHT.into()); 4]);
    prove_pairs(k, out, [Argument::Blank(PAIR_BYTES), any_pairs(1), any_pairs(1), factors]);
}

fn square_residues(k: &mut Kernel) {
    let (a, count) = (k.output("a"), k.number("count"));
    k.set_sign(Sign::Signed);
    let initial = load_pair(k, a, 0);
    prepare_carries(k);
    let masks = [[-1, 0, -1, 0], [0, 0, -1, 0]].map(|lanes| k.constants(Shape::Quad, &lanes));
    let last = k.repeat(count, &initial, |k, state| {
        let [real, imaginary] = Part::both(std::array::from_fn(|quad| state[quad])).map(|part| square_columns(k, part));
        let mut quads = reduce_pair(k, |k, column| [real(k, column), imaginary(k, column)]);
        // (c, m) becomes (2c - m, m), in the imaginary parts alone.
        for (quad, mask) in [(2, masks[0]), (3, masks[0]), (4, masks[1])] {
            let swapped = k.swap(quads[quad]);
            let difference = k.sub(quads[quad], swapped);
            let difference = k.and(difference, mask);
            quads[quad] = k.add(quads[quad], difference);
        }
        quads.to_vec()
    });
    let last = carry(k, std::array::from_fn(|quad| last[quad]));
    store_pair(k, last, a, 0);
    // The bounds repeat from the third turn on.
    for turns in [4, 3, 2, 1, 0] {
        prove_pairs(k, a, [any_pairs(1), Argument::Number(turns)]);
    }
}

fn mul_residues(k: &mut Kernel) {
    let (a, b) = (k.output("a"), k.input("b"));
    k.set_sign(Sign::Signed);
    let [[real, imaginary], [factor, _]] = [a, b].map(|pair| Part::both(load_pair(k, pair, 0)));
    let real = reduce(k, |k, column| add_column(k, None, &[real.limbs(), factor.limbs()], column, false));
    let quads = join(k, real, imaginary);
    store_pair(k, quads, a, 0);
    prove_pairs(k, a, [any_pairs(1), any_pairs(1)]);
}

fn negate(k: &mut Kernel) {
    let (a, first, second) = (k.output("a"), k.number("first"), k.number("second"));
    let [first, second] = [first, second].map(|mask| k.splat(Shape::Quad, mask));
    let (mask, quads) = (k.firsts(first, second), load_pair(k, a, 0));
    let quads = negate_where(k, mask, quads);
    store_pair(k, quads, a, 0);
    prove_pairs(k, a, [any_pairs(1), Argument::Secret, Argument::Secret]);
}

fn lookup(k: &mut Kernel) {
    let (out, table) = (k.output("out"), k.input("table"));
    let (gap, count, index) = (k.number("gap"), k.number("count"), k.number("index"));
    let (zero, one) = (k.constant(Shape::Quad, 0), k.constant(Shape::Quad, 1));
    let index = k.splat(Shape::Quad, index);
    let found = k.repeat(count, &[zero, zero, zero, zero, zero, index], |k, state| {
        let is_wanted = k.equal(state[5], zero);
        let candidates = [(); 5].map(|()| k.load_next(Shape::Quad, table));
        k.advance_by(table, gap);
        let mut next: Vec<_> = (0..5).map(|quad| k.select(is_wanted, candidates[quad], state[quad])).collect();
        next.push(k.sub(state[5], one));
        next
    });
    store_pair(k, std::array::from_fn(|quad| found[quad]), out, 0);
    let [gap, count] = [PAIR_BYTES as i64, 8].map(Argument::Number);
    prove_pairs(k, out, [Argument::Blank(PAIR_BYTES), any_pairs(15), gap, count, Argument::Secret]);
}

pub fn generate(kernels: &mut Kernels) {
    kernels.add("load", "Makes `count` pairs of twice as many elements in plain words, with parts below 2^127.", load);
    let contract = "`out = factors[0] * a + factors[1] * b`, for pairs, and factors for each lane within 2^12.
                    `out` may be `a`.";
    kernels.add("combine", contract, combine);
    let contract = "`count` times: squares the real parts of the pair `a`, and takes its imaginary parts (c, m) to
                    (2c^2 - m^2, m^2).";
    kernels.add("square_residues", contract, square_residues);
    kernels.add("mul_residues", "Multiplies the real parts of the pair `a` by those of `b`.", mul_residues);
    kernels.add("negate", "Negates each element of the pair `a` whose mask is all ones.", negate);
    let contract = "Reads `count` pairs that are `gap` bytes apart, and copies number `index` to `out`, or else zeros.";
    kernels.add("lookup", contract, lookup);
}
