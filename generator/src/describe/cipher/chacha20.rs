//! Four blocks of ChaCha20 side by side, one in each lane, and on aarch64 one or two more in core registers.

use crate::ir::{Arch, Kernel, Range, Scalar, Shape, Value};
use crate::prove::Argument;
use std::array::from_fn;

const COUNTER: usize = 12;
/// The place in the state of the lanes' counters.
const COUNTERS: i64 = 64;
const COLUMNS: [[usize; 4]; 4] = [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]];
const DIAGONALS: [[usize; 4]; 4] = [[2, 7, 8, 13], [3, 4, 9, 14], [0, 5, 10, 15], [1, 6, 11, 12]];

#[derive(Clone, Copy)]
pub struct Plan {
    /// Which second shift a rotation takes.
    accumulates: bool,
    /// How many quarter rounds go step by step together.
    abreast: usize,
}

pub const PLANS: [Plan; 4] = [
    Plan { accumulates: false, abreast: 4 },
    Plan { accumulates: true, abreast: 4 },
    Plan { accumulates: false, abreast: 2 },
    Plan { accumulates: true, abreast: 2 },
];

fn sum(k: &mut Kernel, a: Value, b: Value) -> Value {
    let sum = k.add(a, b);
    k.wrap(sum)
}

fn double_round(k: &mut Kernel, x: &mut [Value], Plan { accumulates, abreast }: Plan) {
    for quarters in [COLUMNS, DIAGONALS].as_flattened().chunks(abreast) {
        for [to, from, turned, bits] in [[0, 1, 3, 16], [2, 3, 1, 12], [0, 1, 3, 8], [2, 3, 1, 7]] {
            quarters.iter().for_each(|at| x[at[to]] = sum(k, x[at[to]], x[at[from]]));
            quarters.iter().for_each(|at| x[at[turned]] = k.xor(x[at[turned]], x[at[to]]));
            quarters.iter().for_each(|at| x[at[turned]] = k.rotate_left(x[at[turned]], bits as u32, accumulates));
        }
    }
}

fn initial(k: &mut Kernel, state: Scalar, shape: Shape, word: usize) -> Value {
    match (shape, word) {
        (Shape::Word, _) => k.load(shape, state, 4 * word as i64),
        (_, COUNTER) => k.load(shape, state, COUNTERS),
        _ => k.load_splat(shape, state, 4 * word as i64),
    }
}

/// Adds four words of each of the lanes' blocks to the data. `reader` is for armv7, whose loads move their pointers.
fn add_row(k: &mut Kernel, data: Scalar, reader: Scalar, row: usize, words: [Value; 4]) {
    for (block, stream) in k.transpose(words).into_iter().enumerate() {
        if let [whole] = stream[..] {
            let offset = (64 * block + 16 * row) as i64;
            let plain = k.load(Shape::Quad, data, offset);
            let sealed = k.xor(plain, whole);
            k.store(sealed, data, offset);
            continue;
        }
        let plain = k.load_next(Shape::Quad, reader).halves();
        for sealed in [0, 1].map(|half| k.xor(plain[half], stream[half])) {
            k.store_next(sealed, data);
        }
        let step = match (block, row) {
            (3, 3) => 0,
            (3, _) => -192,
            _ => 48,
        };
        [reader, data].into_iter().for_each(|pointer| k.advance(pointer, step));
    }
}

/// A word of the finished block. The counter moves on by `step`.
fn finished(k: &mut Kernel, state: Scalar, word: usize, mixed: Value, step: usize) -> Value {
    let start = initial(k, state, mixed.shape, word);
    let stream = sum(k, mixed, start);
    if word == COUNTER {
        let step = k.constant(start.shape, step as i128);
        let next = sum(k, start, step);
        k.store(next, state, if mixed.shape == Shape::Quad { COUNTERS } else { 4 * COUNTER as i64 });
    }
    stream
}

/// The rounds on armv7. Sixteen words would leave no register to work in, so two wait in memory between the turns.
fn mix_in_vectors(k: &mut Kernel, mut x: Vec<Value>, parking: Scalar, plan: Plan) -> Vec<Value> {
    let park = |k: &mut Kernel, x: &mut Vec<Value>| {
        x.drain(10..12).zip([0, 16]).for_each(|(word, at)| k.store(word, parking, at))
    };
    let unpark = |k: &mut Kernel, x: &[Value]| {
        [&x[..10], &[0, 16].map(|at| k.load(Shape::Quad, parking, at)), &x[10..]].concat()
    };
    park(k, &mut x);
    let mixed = k.repeat(5, &x, |k, carried| {
        let mut x = unpark(k, carried);
        (0..2).for_each(|_| double_round(k, &mut x, plan));
        park(k, &mut x);
        x
    });
    unpark(k, &mixed)
}

/// One block in core registers, and meanwhile its share of the lanes' rounds.
fn mix_beside_a_block(k: &mut Kernel, lanes: &[Value], state: Scalar, plan: Plan, in_core: usize) -> Vec<Value> {
    let start = [lanes, &from_fn::<_, 16, _>(|word| initial(k, state, Shape::Word, word))].concat();
    k.repeat(10 / in_core, &start, |k, carried| {
        let mut x = carried.to_vec();
        double_round(k, &mut x[..16], plan);
        (0..in_core).for_each(|_| double_round(k, &mut x[16..], plan));
        k.weave_unevenly(in_core);
        x
    })
}

/// On aarch64, `in_core` further blocks follow each other in core registers.
pub fn describe(k: &mut Kernel, (plan, in_core): (Plan, usize)) {
    let (data, state, count) = (k.output("data"), k.output("state"), k.number("count"));
    let in_core = if k.arch() == Arch::Aarch64 { in_core } else { 0 };
    let (parking, reader) = if in_core > 0 { (data, data) } else { (k.buffer(32), k.cursor(data, 0)) };
    let blocks = 4 + in_core;
    k.repeat(count, &[], |k, _| {
        let mut lanes: Vec<Value> = (0..16).map(|word| initial(k, state, Shape::Quad, word)).collect();
        if in_core == 0 {
            lanes = mix_in_vectors(k, lanes, parking, plan);
        }
        for block in 4..blocks {
            lanes = mix_beside_a_block(k, &lanes, state, plan, in_core);
            for (word, mixed) in lanes.drain(16..).enumerate() {
                let (step, offset) = (if block + 1 == blocks { 5 } else { 1 }, (64 * block + 4 * word) as i64);
                let (stream, plain) = (finished(k, state, word, mixed, step), k.load(Shape::Word, data, offset));
                let sealed = k.xor(plain, stream);
                k.store(sealed, data, offset);
            }
        }
        for row in 0..4 {
            let words = from_fn(|column| finished(k, state, 4 * row + column, lanes[4 * row + column], blocks));
            add_row(k, data, reader, row, words);
        }
        if in_core > 0 {
            k.weave_third_lane();
            k.advance(data, 64 * blocks as i64);
        }
        Vec::new()
    });
    let words = |count: usize| Argument::words(vec![Range::bits(32); count]);
    k.prove([words(2 * 16 * blocks), words(20), Argument::Number(2)]);
}
