//! Separated operand scanning on two lanes, at a length given at run time.
//!
//! Every pass adds two rows, one 64-bit word of the multiplier, so that columns go through memory half as often.

use super::columns::{COLUMN, hoist_mask, limbs, low_half, settle, subtract_once};
use crate::emit::Kernels;
use crate::ir::{Kernel, Scalar, Shape, Value};
use crate::prove::Argument;

const MAX_WORDS: usize = 10;
/// The bytes of one word's two columns.
const WORD_COLUMNS: i64 = 32;

pub fn add(kernels: &mut Kernels) {
    let sizes = "Takes 1 to 10 `words`, each two interleaved pairs of 32-bit limbs.";
    let leaves = "Leaves `4 * words` pairs of 64-bit columns, each at most 2^33 - 2.";
    kernels.add("dual_sos_mul", &format!("`columns = a * b` in each lane.\n\n{sizes}\n{leaves}"), multiply);
    kernels.add("dual_sos_square", &format!("`columns = a * a` in each lane.\n\n{sizes}\n{leaves}"), square);
    let contract = "`out = (low + high * R) / R mod p` in each lane, fully reduced, for R = 2^(64 * `words`).

        Takes the two halves of the columns of a value below pR, and overwrites `low`. `modulus` is 1 to 10 plain words,
        and `inverse` is -1/p mod 2^32. Leaves `2 * words` interleaved pairs of limbs.";
    kernels.add("dual_sos_reduce", contract, reduce);
}

/// The first row's work on one word of the multiplicand.
struct FirstRow {
    /// The word's columns, with the row added.
    columns: [Value; 2],
    /// The later of its two sums.
    sum: Value,
}

/// One pass over the columns.
#[derive(Clone, Copy)]
struct Pass {
    columns: Scalar,
    multiplicand: Scalar,
    /// Whether the lanes have one multiplicand, the modulus. Its pass clears the lowest word, and drops it.
    reduces: bool,
}

impl Pass {
    /// Loads the next word: one vector if the lanes share it, otherwise two.
    fn load_word(self, k: &mut Kernel) -> Vec<Value> {
        (0..if self.reduces { 1 } else { 2 }).map(|_| k.load_next(Shape::Narrow, self.multiplicand)).collect()
    }

    fn limb(self, word: &[Value], index: usize) -> Value {
        if self.reduces { word[0].lane(index) } else { word[index] }
    }

    fn first_row(
        self,
        k: &mut Kernel,
        old: [Value; 2],
        word: &[Value],
        factor: Value,
        below: Option<Value>,
    ) -> FirstRow {
        let sums = [0, 1].map(|index| k.mul_add(old[index], factor, self.limb(word, index)));
        FirstRow { columns: [settle(k, sums[0], below), settle(k, sums[1], Some(sums[0]))], sum: sums[1] }
    }

    /// Adds both rows. `factor(k, row, column)` gives a row's factor, from the column where the row starts.
    fn run(self, k: &mut Kernel, more_words: Scalar, factor: impl Fn(&mut Kernel, i64, Value) -> Value) {
        let load_columns = |k: &mut Kernel| [(); 2].map(|()| k.load_next(Shape::Wide, self.columns));
        let shift = if self.reduces { -WORD_COLUMNS } else { 0 };
        let (old, word) = (load_columns(k), self.load_word(k));
        let first_factor = factor(k, 0, old[0]);
        let row = self.first_row(k, old, &word, first_factor, None);
        let second_factor = factor(k, 1, row.columns[1]);
        let lowest = k.mul_add(row.columns[1], second_factor, self.limb(&word, 0));
        if !self.reduces {
            let column = settle(k, lowest, None);
            k.store(row.columns[0], self.columns, -32);
            k.store(column, self.columns, -16);
        }

        // Carried: the last sum of each row, and the vector with the limb that the second row takes next.
        let last = k.repeat(more_words, &[row.sum, lowest, word[word.len() - 1]], |k, carried| {
            let (old, word) = (load_columns(k), self.load_word(k));
            let row = self.first_row(k, old, &word, first_factor, Some(carried[0]));
            let mut below = carried[1];
            for (index, limb) in [self.limb(&[carried[2]; 2], 1), self.limb(&word, 0)].into_iter().enumerate() {
                let sum = k.mul_add(row.columns[index], second_factor, limb);
                let column = settle(k, sum, Some(below));
                k.store(column, self.columns, shift - 32 + 16 * index as i64);
                below = sum;
            }
            vec![row.sum, below, word[word.len() - 1]]
        });

        let carry = k.shift_right(last[0], 32);
        let sum = k.mul_add(carry, second_factor, self.limb(&[last[2]; 2], 1));
        let top = [settle(k, sum, Some(last[1])), k.shift_right(sum, 32)];
        k.store(top[0], self.columns, shift);
        k.store(top[1], self.columns, shift + 16);
    }
}

/// Adds the product of a multiplicand and the word at `multiplier` to the columns, and writes two more above them.
fn add_rows(
    k: &mut Kernel,
    columns: (Scalar, i64),
    multiplicand: (Scalar, i64),
    multiplier: Scalar,
    more_words: Scalar,
) {
    let (columns, multiplicand) = (k.cursor(columns.0, columns.1), k.cursor(multiplicand.0, multiplicand.1));
    Pass { columns, multiplicand, reduces: false }
        .run(k, more_words, |k, row, _| k.load(Shape::Narrow, multiplier, 8 * row));
}

fn clear(k: &mut Kernel, columns: Scalar, words: Scalar, per_word: usize) {
    let (at, zero) = (k.cursor(columns, 0), k.constant(Shape::Wide, 0));
    k.repeat(words, &[], |k, _| {
        (0..per_word).for_each(|_| k.store_next(zero, at));
        Vec::new()
    });
}

fn prove_product(k: &mut Kernel, columns: Scalar, operands: usize) {
    for words in (1..=MAX_WORDS).rev() {
        let inputs = vec![limbs(4 * words); operands];
        let after = k.prove([vec![Argument::Blank(64 * words)], inputs, vec![Argument::Number(words as i64)]].concat());
        assert!((0..8 * words).all(|lane| COLUMN.contains(after.double_word(columns, 8 * lane))));
    }
}

fn multiply(k: &mut Kernel) {
    let (columns, a, b, words) = (k.output("columns"), k.input("a"), k.input("b"), k.number("words"));
    let more_words = k.cursor(words, -1);
    clear(k, columns, words, 2);
    hoist_mask(k);
    k.repeat(words, &[], |k, _| {
        add_rows(k, (columns, 0), (a, 0), b, more_words);
        k.advance(columns, WORD_COLUMNS);
        k.advance(b, 16);
        Vec::new()
    });
    prove_product(k, columns, 2);
}

fn square(k: &mut Kernel) {
    let (columns, a, words) = (k.output("columns"), k.input("a"), k.number("words"));
    let (diagonal, word, remaining) = (k.cursor(columns, 0), k.cursor(a, 0), k.cursor(words, -1));
    clear(k, columns, words, 4);
    hoist_mask(k);

    // Each word times the words above it.
    k.repeat(remaining, &[], |k, _| {
        k.advance(remaining, -1);
        add_rows(k, (diagonal, WORD_COLUMNS), (word, 16), word, remaining);
        k.advance(diagonal, 2 * WORD_COLUMNS);
        k.advance(word, 16);
        Vec::new()
    });

    // Twice that, plus each word's square. Nothing is carried out of the top, as no column is negative.
    let zero = k.constant(Shape::Wide, 0);
    k.repeat(words, &[zero], |k, carried| {
        let [low, high] = [(); 2].map(|()| k.load_next(Shape::Narrow, a));
        let mut sums = [(); 4].map(|()| k.load_next(Shape::Wide, columns));
        let add_product = |k: &mut Kernel, sums: &mut [Value], x: Value, y: Value| {
            let product = k.mul_long(x, y);
            let lower = low_half(k, product);
            (sums[0], sums[1]) = (k.add_widening(sums[0], lower), k.shift_add(sums[1], product, 32));
        };
        add_product(k, &mut sums[1..], low, high);
        sums = sums.map(|sum| k.add(sum, sum));
        add_product(k, &mut sums, low, low);
        add_product(k, &mut sums[2..], high, high);
        let mut below = carried[0];
        for (index, sum) in (0..).zip(sums) {
            let column = settle(k, sum, Some(below));
            k.store(column, columns, 16 * index - 2 * WORD_COLUMNS);
            below = sum;
        }
        vec![below]
    });
    prove_product(k, columns, 1);
}

/// Divides the lower half alone, in place, and adds the upper half at the end. So no carry has to run up to the top.
fn reduce(k: &mut Kernel) {
    let (out, low, high, modulus) = (k.output("out"), k.output("low"), k.input("high"), k.input("modulus"));
    let (inverse, words) = (k.number("inverse"), k.number("words"));
    let (inverse, more_words) = (k.splat(Shape::Narrow, inverse), k.cursor(words, -1));
    hoist_mask(k);
    k.repeat(words, &[], |k, _| {
        let pass = Pass { columns: k.cursor(low, 0), multiplicand: k.cursor(modulus, 0), reduces: true };
        pass.run(k, more_words, |k, _, column| quotient(k, column, inverse));
        Vec::new()
    });
    subtract_once(k, out, low, Some(high), modulus, words);

    for words in (1..=MAX_WORDS).rev() {
        let half = || Argument::Lanes(vec![COLUMN; 4 * words], 64);
        let count = Argument::Number(words as i64);
        k.prove([Argument::Blank(16 * words), half(), half(), limbs(2 * words), Argument::Secret, count]).words(out);
    }
}

/// The multiple of the modulus that clears the lower half of a column.
pub fn quotient(k: &mut Kernel, column: Value, inverse: Value) -> Value {
    let low = low_half(k, column);
    let product = k.mul_low(low, inverse);
    k.wrap(product)
}
