//! One kernel for each formula, and three that also fetch their addend from a table.

use super::limbs::{Quads, unpack, unpack_pair};
use super::memory::*;
use super::mixing::Mixing;
use super::symbolic::{Pair, Symbolic};
use crate::describe::field::{AARCH64, attribute};
use crate::emit::Kernels;
use crate::formulas::fourq::*;
use crate::formulas::{Formula, Lanes};
use crate::ir::{Arch, Kernel, Range, Scalar, Shape, Sign, Value};
use crate::prove::Argument;
use std::array::from_fn;

/// The bit of a digit that asks for a negation.
const FLIP_BIT: u32 = 4;
/// The size of the ladder's table.
const ENTRIES: usize = 8;

/// The columns of each product that are tried on the scalar multiplier: everywhere, on narrow aarch64 cores, and on wide.
const MIXES: [&[usize]; 3] = [&[0], &[1, 2, 3], &[0]];

fn inputs<const N: usize>(f: &Symbolic, pairs: Scalar) -> [Pair; N] {
    from_fn(|index| f.input(|k| load_pair(k, pairs, index)))
}

fn outputs<const N: usize>(f: &Symbolic, results: [Pair; N], out: Scalar) {
    for (index, result) in results.into_iter().enumerate() {
        f.output(result, |k, quads| store_pair(k, quads, out, index));
    }
}

/// Describes `kernel(out, a, b)`, where `out` may be `a`.
fn describe<const A: usize, const B: usize, const O: usize>(
    k: &mut Kernel,
    mixed_columns: usize,
    evaluate: impl Fn(&Symbolic, &[Pair; A], &[Pair; B]) -> [Pair; O],
) {
    let (out, a, b) = (k.output("out"), k.input("a"), k.input("b"));
    k.may_alias(out, a);
    k.set_sign(Sign::Signed);
    let mixing = Mixing::new(k, mixed_columns);
    let f = Symbolic::new(k, mixing);
    outputs(&f, evaluate(&f, &inputs(&f, a), &inputs(&f, b)), out);
    f.finish();
    prove_pairs(k, out, [Argument::Blank(PAIR_BYTES * O), any_pairs(A), any_pairs(B)]);
}

fn contract(what: &str, [a, b, out]: [usize; 3]) -> String {
    format!("{what}. Pairs: {out} in `out`, {a} in `a` and {b} in `b`. `out` may be `a`.")
}

fn add<const A: usize, const B: usize, const O: usize>(
    kernels: &mut Kernels,
    name: &str,
    what: &str,
    evaluate: impl Fn(&Symbolic, &[Pair; A], &[Pair; B]) -> [Pair; O],
) {
    kernels.add(name, &contract(what, [A, B, O]), |k| describe(k, 0, &evaluate));
}

/// Adds a formula's kernel, under the name of its slot in the table.
fn fuse<const A: usize, const B: usize>(kernels: &mut Kernels, name: &str, formula: impl Formula<A, B, A>) {
    add(kernels, name, "The formula of this name", |f, a, b| formula.evaluate(f, a, b));
}

/// The same for a formula that runs so seldom that it would save an operation on armv7 about 1%.
fn fuse_on_aarch64<const A: usize, const B: usize>(kernels: &mut Kernels, name: &str, formula: impl Formula<A, B, A>) {
    kernels.rust(&attribute(Some(AARCH64)));
    fuse(kernels, name, formula);
}

/// The same for a formula that runs often enough to earn a schedule for each tier.
fn fuse_tiered<const A: usize, const B: usize>(kernels: &mut Kernels, name: &str, formula: impl Formula<A, B, A>) {
    kernels.add_tiered(name, &contract("The formula of this name", [A, B, A]), MIXES, |k, columns| {
        describe(k, columns, |f, a, b| formula.evaluate(f, a, b));
    });
}

/// A loop over `count` digits. `step` takes the point, negated if the digit says so.
fn for_each_digit(
    k: &mut Kernel,
    [point, digits, count]: [Scalar; 3],
    mixing: Option<Mixing>,
    step: impl Fn(&Symbolic, [Pair; 2]) -> [Pair; 2],
) {
    k.set_sign(Sign::Signed);
    let initial = [0, 1].map(|index| load_pair(k, point, index)).concat();
    let last = k.repeat(count, &initial, |k, state| {
        let (flip, first_lanes) = (bit_mask(k, digits, FLIP_BIT), k.constants(Shape::Quad, &[-1, 0, -1, 0]));
        let flip = k.and(flip, first_lanes);
        let [e_g, h_f]: [Quads; 2] = from_fn(|pair| from_fn(|quad| state[5 * pair + quad]));
        let f = Symbolic::new(k, mixing);
        let own = [f.input(|k| negate_where(k, flip, e_g)), f.input(|_| h_f)];
        let state = step(&f, own).map(|pair| f.output(pair, |_, quads| quads)).concat();
        f.finish();
        k.advance(digits, 4);
        state
    });
    (0..2).for_each(|pair| store_pair(k, from_fn(|quad| last[5 * pair + quad]), point, pair));
}

/// Copies the table, so that the same quads of all entries are neighbours.
fn transpose_table(k: &mut Kernel, table: Scalar, copy: Scalar) {
    k.repeat(ENTRIES, &[], |k, _| {
        let quads = [(); 10].map(|()| k.load_next(Shape::Quad, table));
        (0..).step_by(16 * ENTRIES).zip(quads).for_each(|(offset, quad)| k.store(quad, copy, offset));
        k.advance(copy, 16);
        Vec::new()
    });
    k.advance(copy, -16 * ENTRIES as i64);
}

fn ladder(k: &mut Kernel, mixed_columns: usize) {
    let (point, table, digits, count) = (k.output("point"), k.input("table"), k.input("digits"), k.number("count"));
    let mixing = Mixing::new(k, mixed_columns);
    // On armv7 only a moving pointer loads a quad in one instruction.
    let copy = (k.arch() == Arch::Armv7).then(|| k.buffer(2 * PAIR_BYTES * ENTRIES));
    copy.into_iter().for_each(|copy| transpose_table(k, table, copy));
    let fetch = move |k: &mut Kernel, pair: usize| {
        let masks = index_masks(k, digits, ENTRIES.ilog2());
        let quads = from_fn(|quad| {
            let mut offsets = (PAIR_BYTES * pair + 16 * quad..).step_by(2 * PAIR_BYTES);
            scan(k, &masks, &mut |k| match copy {
                Some(copy) => k.load_next(Shape::Quad, copy),
                None => k.load(Shape::Quad, table, offsets.next().expect("no end") as i64),
            })
        });
        if let (Some(copy), 1) = (copy, pair) {
            k.advance(copy, -((2 * PAIR_BYTES * ENTRIES) as i64));
        }
        quads
    };
    let step = |f: &Symbolic, own| {
        let addend = from_fn(|pair| f.late_input(move |k| fetch(k, pair)));
        f.apply(Add, &f.apply(Double, &own, &[]), &addend)
    };
    for_each_digit(k, [point, digits, count], mixing, step);
    // The bounds repeat from the second turn on.
    for turns in [3, 2, 1, 0] {
        prove_pairs(k, point, [any_pairs(2), any_pairs(16), any_digits(turns), Argument::Number(turns as i64)]);
    }
}

/// A packed addend, from the three couples of rows that `fetch` gives by their numbers.
fn packed_addend<'a>(f: &Symbolic<'a>, fetch: impl Fn(&mut Kernel, usize) -> [Value; 2] + Copy + 'a) -> [Pair; 2] {
    let sum = f.late_multiplier(move |k| {
        let words = fetch(k, 2);
        unpack(k, words)
    });
    let rest = f.late_input(move |k| {
        let parts = [0, 1].map(|couple| fetch(k, couple));
        unpack_pair(k, parts)
    });
    [sum, rest]
}

fn add_packed(k: &mut Kernel, mixed_columns: usize) {
    let (point, addend) = (k.output("point"), k.input("addend"));
    k.set_sign(Sign::Signed);
    let mixing = Mixing::new(k, mixed_columns);
    let f = Symbolic::new(k, mixing);
    let fetch =
        move |k: &mut Kernel, couple: usize| [0, 16].map(|at| k.load(Shape::Wide, addend, 32 * couple as i64 + at));
    outputs(&f, AddAffine.evaluate(&f, &inputs(&f, point), &packed_addend(&f, fetch)), point);
    f.finish();
    prove_pairs(k, point, [any_pairs(2), any_couples(3)]);
}

fn comb(k: &mut Kernel, mixed_columns: usize) {
    let (point, blocks, digits, count) = (k.output("point"), k.input("blocks"), k.input("digits"), k.number("count"));
    let mixing = Mixing::new(k, mixed_columns);
    // `AddAffine` needs its second pair first, and the rows lie in that order.
    let fetch = move |k: &mut Kernel, _: usize| {
        let masks = index_masks(k, digits, 4);
        [(); 2].map(|()| scan(k, &masks, &mut |k| k.load_next(Shape::Wide, blocks)))
    };
    let step = |f: &Symbolic, own: [Pair; 2]| AddAffine.evaluate(f, &own, &packed_addend(f, fetch));
    for_each_digit(k, [point, digits, count], mixing, step);
    for turns in [3, 2, 1, 0] {
        let rows = Argument::Lanes([64, 63].map(|bits| vec![Range::bits(bits); 2 * 16]).concat().repeat(3 * turns), 64);
        prove_pairs(k, point, [any_pairs(2), rows, any_digits(turns), Argument::Number(turns as i64)]);
    }
}

pub fn generate(kernels: &mut Kernels) {
    add(kernels, "mul", "A product", |f, [a], [b]| [f.mul(a, b)]);
    kernels.add_best(
        "mul_mixed",
        &contract("A product, partly on the scalar multiplier", [1; 3]),
        &[1, 2, 3],
        |k, columns| {
            describe(k, columns, |f, [a], [b]| [f.mul(a, b)]);
        },
    );
    add(kernels, "square", "A square", |f, [a], []| [f.square(a)]);
    add(kernels, "firsts", "`(a.0, b.0)`", |f, [a], [b]| [f.firsts(a, b)]);
    add(kernels, "seconds", "`(a.1, b.1)`", |f, [a], [b]| [f.seconds(a, b)]);
    add(kernels, "blend", "`(a.0, b.1)`", |f, [a], [b]| [f.blend(a, b)]);
    add(kernels, "cross", "`(a.1, b.0)`", |f, [a], [b]| [f.cross(a, b)]);
    fuse_tiered(kernels, "double", Double);
    fuse_tiered(kernels, "add", Add);
    fuse(kernels, "to_summand", ToSummand);
    fuse(kernels, "next_addend", NextAddend);
    fuse(kernels, "project", Project);
    fuse(kernels, "tau", Tau);
    fuse(kernels, "tau_dual", TauDual);
    fuse(kernels, "miller_step", MillerStep);
    fuse_on_aarch64(kernels, "phi_hat", PhiHat);
    fuse_on_aarch64(kernels, "psi_hat", PsiHat);
    fuse(kernels, "lines", Lines);

    let contract = "For each of `count` digits: negates the point if the digit says so, doubles it, and adds the
                    digit's addend from the 8 in `table`.";
    kernels.add_tiered("ladder", contract, MIXES, ladder);
    let contract = "For each of `count` digits and blocks: negates the point if the digit says so, and adds the digit's
                    addend from the block.";
    kernels.add_tiered("comb", contract, MIXES, comb);
    kernels.add_tiered("add_packed", "Adds a packed addend to the point.", MIXES, add_packed);
}
