//! Four blocks of ChaCha20 side by side, one in each lane, and on aarch64 a fifth in core registers.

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

pub fn describe(k: &mut Kernel, plan: Plan) {
    let (data, state, count) = (k.output("data"), k.output("state"), k.number("count"));
    let has_third_lane = k.arch() == Arch::Aarch64;
    // The sixteen words would leave armv7 no register to work in, so two wait in memory between the turns.
    let (parked, blocks, unrolled) = if has_third_lane { (vec![], 5, 1) } else { (vec![10, 11], 4, 2) };
    let place = |word: usize| 16 * (word as i64 - 10);
    let (parking, reader) = if has_third_lane { (data, data) } else { (k.buffer(32), k.cursor(data, 0)) };
    let unpark = |k: &mut Kernel, carried: &[Value]| {
        let mut x = carried.to_vec();
        parked.iter().for_each(|&word| x.insert(word, k.load(Shape::Quad, parking, place(word))));
        x
    };
    let park = |k: &mut Kernel, mut x: Vec<Value>| {
        parked.iter().rev().for_each(|&word| k.store(x.remove(word), parking, place(word)));
        x
    };
    k.repeat(count, &[], |k, _| {
        let shapes = &[Shape::Quad, Shape::Word][..blocks - 3];
        let words = shapes.iter().flat_map(|&shape| (0..16).map(move |word| (shape, word)));
        let start = words.map(|(shape, word)| initial(k, state, shape, word)).collect();
        let start = park(k, start);
        let mixed = k.repeat(10 / unrolled, &start, |k, carried| {
            let mut x = unpark(k, carried);
            x.chunks_mut(16).for_each(|block| (0..unrolled).for_each(|_| double_round(k, block, plan)));
            k.weave_third_lane();
            park(k, x)
        });
        let mixed = unpark(k, &mixed);
        let finished = |k: &mut Kernel, index: usize| {
            let start = initial(k, state, mixed[index].shape, index % 16);
            if index % 16 == COUNTER {
                let step = k.constant(start.shape, blocks as i128);
                let (stream, next) = (sum(k, mixed[index], start), sum(k, start, step));
                k.store(next, state, if index < 16 { COUNTERS } else { 4 * COUNTER as i64 });
                return stream;
            }
            sum(k, mixed[index], start)
        };
        for row in 0..4 {
            let words = from_fn(|column| finished(k, 4 * row + column));
            add_row(k, data, reader, row, words);
        }
        if has_third_lane {
            for (index, offset) in (16..32).zip((256..).step_by(4)) {
                let (stream, plain) = (finished(k, index), k.load(Shape::Word, data, offset));
                let sealed = k.xor(plain, stream);
                k.store(sealed, data, offset);
            }
            k.weave_third_lane();
            k.advance(data, 320);
        }
        Vec::new()
    });
    let words = |count: usize| Argument::words(vec![Range::bits(32); count]);
    k.prove([words(2 * 16 * blocks), words(20), Argument::Number(2)]);
}
