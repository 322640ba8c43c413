//! Products and Montgomery's reduction on full 64-bit words, for cores with a fast multiplier.
//!
//! A pass keeps a block of eight rows in registers, with a window of eight words of the sum. Each word of the other
//! operand adds its low products in one chain of carries and its high ones in another, and the window moves up.
//! Nothing is lost: the window, a word of the sum and eight words times one are together below 2^576.

use crate::emit::Kernels;
use crate::ir::{Chain, Kernel, Range, Scalar, Shape, Value};
use crate::prove::Argument;
use std::collections::VecDeque;

const BLOCK: usize = 8;
/// The numbers of multiplications that are tried ahead of their additions.
const LEADS: [usize; 4] = [1, 2, 3, 4];

fn at(word: usize) -> i64 {
    8 * word as i64
}

fn load(k: &mut Kernel, pointer: Scalar, count: usize) -> Vec<Value> {
    (0..count).map(|word| k.load(Shape::DoubleWord, pointer, at(word))).collect()
}

fn store(k: &mut Kernel, words: &[Value], pointer: Scalar) {
    words.iter().enumerate().for_each(|(word, &value)| k.store(value, pointer, at(word)));
}

fn any(blocks: usize) -> Argument {
    Argument::Lanes(vec![Range::bits(64); BLOCK * blocks], 64)
}

fn blank(blocks: usize) -> Argument {
    Argument::Blank(8 * BLOCK * blocks)
}

fn link(index: usize) -> Chain {
    if index == 0 { Chain::First } else { Chain::Middle }
}

/// The halves of products, in the order of their use. Each is made a few additions early.
struct Halves {
    lead: usize,
    /// The factors, and whether the high half is meant.
    wanted: VecDeque<(Value, Value, bool)>,
    made: VecDeque<Value>,
}

impl Halves {
    fn new(lead: usize) -> Self {
        Self { lead, wanted: VecDeque::new(), made: VecDeque::new() }
    }

    fn want(&mut self, rows: &[Value], word: Value) {
        self.wanted
            .extend([false, true].into_iter().flat_map(|is_high| rows.iter().map(move |&row| (row, word, is_high))));
    }

    fn next(&mut self, k: &mut Kernel) -> Value {
        while self.made.len() <= self.lead
            && let Some((a, b, is_high)) = self.wanted.pop_front()
        {
            self.made.push_back(if is_high { k.mul_high(a, b) } else { k.mul_low(a, b) });
        }
        self.made.pop_front().expect("a wanted half")
    }

    /// Adds the next product of `rows` words, and `addend`, to a window that is at most as long. Returns the word that
    /// leaves the bottom.
    fn add_to(&mut self, k: &mut Kernel, window: &mut Vec<Value>, rows: usize, addend: Option<Value>) -> Value {
        let mut sums = Vec::new();
        for row in 0..rows {
            let addends: Vec<Value> = [self.next(k)].into_iter().chain(window.get(row).copied()).collect();
            sums.push(if window.is_empty() { addends[0] } else { k.add_with_carry(link(row), &addends) });
        }
        let carry = (!window.is_empty()).then(|| k.add_with_carry(Chain::Last, &[]));
        let bottom = addend.map_or(sums[0], |addend| k.add_with_carry(Chain::First, &[sums[0], addend]));
        let add_high = |row: usize| {
            let addends: Vec<Value> = [self.next(k)].into_iter().chain(sums.get(row + 1).copied().or(carry)).collect();
            match row + usize::from(addend.is_some()) {
                0 => k.add_with_carry(Chain::First, &addends),
                _ => k.add_with_carry(if row + 1 == rows { Chain::Last } else { Chain::Middle }, &addends),
            }
        };
        *window = (0..rows).map(add_high).collect();
        bottom
    }
}

/// How a pass treats the sum.
#[derive(Clone, Copy)]
struct Pass {
    /// Whether it adds to the words that it passes, or only writes them.
    accumulates: bool,
    lead: usize,
}

impl Pass {
    /// Multiplies each of `words` by as many of `rows` as it says, and finishes a block of the sum.
    fn block(
        self,
        k: &mut Kernel,
        sum: Scalar,
        rows: &[Value],
        words: &[(Value, usize)],
        window: &[Value],
    ) -> Vec<Value> {
        let (mut halves, mut window) = (Halves::new(self.lead), window.to_vec());
        words.iter().for_each(|&(word, count)| halves.want(&rows[..count], word));
        for (place, &(_, count)) in words.iter().enumerate() {
            let addend = self.accumulates.then(|| k.load(Shape::DoubleWord, sum, at(place)));
            let finished = match count {
                0 => addend.unwrap_or_else(|| k.constant(Shape::DoubleWord, 0)),
                _ => halves.add_to(k, &mut window, count, addend),
            };
            if Some(finished) != addend {
                k.store(finished, sum, at(place));
            }
        }
        k.advance(sum, at(BLOCK));
        window
    }

    /// Goes on through `blocks` of the operand, and returns the window.
    fn rest(self, k: &mut Kernel, [sum, operand, blocks]: [Scalar; 3], rows: &[Value], window: &[Value]) -> Vec<Value> {
        let mut window = window.to_vec();
        window.resize_with(BLOCK, || k.constant(Shape::DoubleWord, 0));
        k.repeat(blocks, &window, |k, window| {
            let words: Vec<_> = load(k, operand, BLOCK).into_iter().map(|word| (word, BLOCK)).collect();
            let window = self.block(k, sum, rows, &words, window);
            k.advance(operand, at(BLOCK));
            window
        })
    }

    fn rows(self, k: &mut Kernel) {
        let (sum, rows, operand, blocks) = (k.output("sum"), k.input("rows"), k.input("operand"), k.number("blocks"));
        let rows = load(k, rows, BLOCK);
        let window = self.rest(k, [sum, operand, blocks], &rows, &[]);
        store(k, &window, sum);
        for blocks in [1, 3] {
            let total = if self.accumulates { any(blocks + 1) } else { blank(blocks + 1) };
            k.prove([total, any(1), any(blocks), Argument::Number(blocks as i64)]).words(sum);
        }
    }

    fn square_rows(self, k: &mut Kernel) {
        let (sum, value, more_blocks) = (k.output("sum"), k.input("value"), k.number("more_blocks"));
        let rows = load(k, value, BLOCK);
        let window = self.block(k, sum, &rows, &rows.iter().copied().zip(0..).collect::<Vec<_>>(), &[]);
        k.advance(value, at(BLOCK));
        let window = self.rest(k, [sum, value, more_blocks], &rows, &window);
        store(k, &window, sum);
        for blocks in [1, 3] {
            let total = if self.accumulates { any(blocks + 1) } else { blank(blocks + 1) };
            k.prove([total, any(blocks), Argument::Number(blocks as i64 - 1)]).words(sum);
        }
    }
}

fn add_diagonal(k: &mut Kernel) {
    const STEP: usize = BLOCK / 2;
    let (sum, value, steps) = (k.output("sum"), k.input("value"), k.number("half_blocks"));
    let zero = k.constant(Shape::DoubleWord, 0);
    k.repeat(steps, &[zero], |k, carries| {
        let (words, columns) = (load(k, value, STEP), load(k, sum, 2 * STEP));
        let mut squares: Vec<Value> =
            words.iter().flat_map(|&word| [k.mul_low(word, word), k.mul_high(word, word)]).collect();
        let double = |(index, &word): (usize, &Value)| k.add_with_carry(link(index), &[word, word]);
        let doubled: Vec<Value> = columns.iter().enumerate().map(double).collect();
        let carry = k.add_with_carry(Chain::Last, &[]);
        // A square is 0, 1 or 4 modulo 8, so its low word has room for two carries.
        squares[0] = k.add(squares[0], carries[0]);
        let add = |(index, pair): (usize, (Value, Value))| k.add_with_carry(link(index), &[pair.0, pair.1]);
        let sums: Vec<Value> = doubled.into_iter().zip(squares).enumerate().map(add).collect();
        let carries = k.add_with_carry(Chain::Last, &[carry]);
        store(k, &sums, sum);
        k.advance(sum, at(2 * STEP));
        k.advance(value, at(STEP));
        vec![carries]
    });
    k.prove([any(4), any(2), Argument::Number(4)]);
}

fn reduce_rows(k: &mut Kernel, lead: usize) {
    let (sum, modulus, inverse) = (k.output("sum"), k.input("modulus"), k.input("inverse"));
    let more_blocks = k.number("more_blocks");
    let (inverse, digits, mut window) = (load(k, inverse, 1)[0], load(k, modulus, BLOCK), load(k, sum, BLOCK));
    let ones = k.constant(Shape::DoubleWord, u64::MAX.into());
    for place in 0..BLOCK {
        let (quotient, mut halves) = (k.mul_low(window[0], inverse), Halves::new(lead));
        k.store(quotient, sum, at(place));
        halves.want(&digits, quotient);
        // The lowest product only clears the bottom word, and carries unless that is zero. So does adding all ones.
        halves.wanted.pop_front();
        halves.made.push_back(ones);
        halves.add_to(k, &mut window, BLOCK, None);
    }
    let (quotients, cursor) = (load(k, sum, BLOCK), k.cursor(sum, at(BLOCK)));
    k.advance(modulus, at(BLOCK));
    let window = Pass { accumulates: true, lead }.rest(k, [cursor, modulus, more_blocks], &quotients, &window);
    store(k, &window, sum);
    for blocks in [1, 3] {
        k.prove([
            any(blocks),
            any(blocks),
            Argument::Lanes(vec![Range::bits(64)], 64),
            Argument::Number(blocks as i64 - 1),
        ]);
    }
}

/// Carries on a chain whose flag was put aside as a mask: zero if it was set, and otherwise all ones.
fn resume(k: &mut Kernel, mask: Value, mut step: impl FnMut(&mut Kernel, usize) -> Value) -> (Vec<Value>, Value) {
    let zero = k.constant(Shape::DoubleWord, 0);
    k.sub_with_borrow(Chain::First, &[zero, mask]);
    let words = (0..BLOCK).map(|word| step(k, word)).collect();
    (words, k.sub_with_borrow(Chain::Last, &[]))
}

fn finish(k: &mut Kernel) {
    let (out, low, high, modulus) = (k.output("out"), k.output("low"), k.input("high"), k.input("modulus"));
    let blocks = k.number("blocks");
    let (sum, difference) = (k.cursor(low, 0), k.cursor(out, 0));
    let masks = [u64::MAX.into(), 0].map(|mask| k.constant(Shape::DoubleWord, mask));
    let masks = k.repeat(blocks, &masks, |k, masks| {
        let [lows, highs, digits] = [sum, high, modulus].map(|pointer| load(k, pointer, BLOCK));
        let (sums, no_carry) =
            resume(k, masks[0], |k, word| k.add_with_carry(Chain::Middle, &[lows[word], highs[word]]));
        store(k, &sums, sum);
        let (rest, borrow) =
            resume(k, masks[1], |k, word| k.sub_with_borrow(Chain::Middle, &[sums[word], digits[word]]));
        store(k, &rest, difference);
        [sum, difference, high, modulus].into_iter().for_each(|pointer| k.advance(pointer, at(BLOCK)));
        vec![no_carry, borrow]
    });
    let (zero, is_reduced) = (k.constant(Shape::DoubleWord, 0), k.and(masks[0], masks[1]));
    k.sub_with_borrow(Chain::First, &[zero, is_reduced]);
    k.repeat(blocks, &[], |k, _| {
        let [differences, sums] = [out, low].map(|pointer| load(k, pointer, BLOCK));
        let chosen: Vec<Value> =
            differences.into_iter().zip(sums).map(|(rest, sum)| k.select_on_carry(rest, sum)).collect();
        store(k, &chosen, out);
        [out, low].into_iter().for_each(|pointer| k.advance(pointer, at(BLOCK)));
        Vec::new()
    });
    k.prove([blank(2), any(2), any(2), any(2), Argument::Number(2)]).words(out);
}

pub fn add(kernels: &mut Kernels) {
    for (verb, sign, accumulates) in [("set", "=", false), ("add", "+=", true)] {
        let contract = format!(
            "`sum {sign} rows * operand`, for one block of eight 64-bit rows and `blocks` of the operand.

            `sum` has one block more, which is only written."
        );
        kernels.add_best(&format!("{verb}_rows"), &contract, &LEADS, |k, lead| Pass { accumulates, lead }.rows(k));
        let contract = format!(
            "`sum {sign}` the products of each word in the first block of `value` with every word above it.

            `value` has `more_blocks + 1` blocks. `sum` has one more, which is only written."
        );
        let describe = |k: &mut Kernel, lead| Pass { accumulates, lead }.square_rows(k);
        kernels.add_best(&format!("{verb}_square_rows"), &contract, &LEADS, describe);
    }
    let contract =
        "Doubles `sum` and adds the square of each word of `value`, which is half as long. The result must fit.";
    kernels.add("add_diagonal", contract, add_diagonal);
    let contract =
        "Adds the multiple of `modulus` that clears the first block of `sum`. Both have `more_blocks + 1` blocks.

        The block that overflows `sum` is left in the first. `inverse` is `-1 / modulus mod 2^64`.";
    kernels.add_best("reduce_rows", contract, &LEADS, reduce_rows);
    let contract =
        "`out = low + high`, less `modulus` unless the sum is below it. Each has `blocks`, and `low` is spoiled.";
    kernels.add("finish", contract, finish);
}
