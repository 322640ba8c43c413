//! The multipliers that Verma compares in "Efficient Implementations of Pairing-Based Cryptography on Embedded Systems".

use super::cascade::Cascade;
use super::columns::{hoist_mask, limbs, low_half, settle, side_by_side, single_limbs, subtract_once};
use super::dual_sos::quotient;
use crate::emit::Kernels;
use crate::ir::{Kernel, Range, Scalar, Shape, Value};
use crate::prove::Argument;

/// The limbs of 254, 446 and 638 bits.
const LENGTHS: [usize; 3] = [8, 14, 20];

pub fn add(kernels: &mut Kernels) {
    for n in LENGTHS {
        let contract =
            format!("`out = (a * b, c * d)` for {} limbs of 32 bits, in {n} interleaved pairs of limbs.", n / 2);
        kernels.add(&format!("half_products{n}"), &contract, |k| half_products(k, n / 2));
        let columns =
            format!("`columns = a * b` for {n} limbs of 32 bits, in {} columns of 64 bits, each below 2^40.", 2 * n);
        kernels.add(&format!("comba{n}"), &columns, |k| comba(k, n));
        kernels.add(&format!("cos{n}"), &columns, |k| cos(k, n));
        let contract = format!(
            "`out = a * b / 2^{} mod p` in each lane, for {n} interleaved pairs of 32-bit limbs, all below p.

            `modulus` is {n} plain limbs, and `inverse` is -1/p mod 2^32.",
            32 * n
        );
        kernels.add(&format!("dual_cios{n}"), &contract, |k| dual_cios(k, n));
    }
}

/// The thesis's mul_N: operand scanning on two lanes.
fn half_products(k: &mut Kernel, n: usize) {
    let out = k.output("out");
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| k.input(name));
    let multiplicands = side_by_side(k, [(a, 0), (c, 0)], n);
    let emit = |k: &mut Kernel, sum: Value| {
        let limb = low_half(k, sum);
        k.store_next(limb, out);
    };
    let mut columns = vec![None; n];
    for factor in side_by_side(k, [(b, 0), (d, 0)], n) {
        let mut below = k.accumulate(columns[0], multiplicands[0], factor);
        emit(k, below);
        for j in 1..n {
            let sum = k.accumulate(columns[j], multiplicands[j], factor);
            columns[j - 1] = Some(settle(k, sum, Some(below)));
            below = sum;
        }
        columns[n - 1] = Some(k.shift_right(below, 32));
    }
    let mut below = None;
    for column in columns.into_iter().flatten() {
        let sum = below.map_or(column, |below| k.shift_add(column, below, 32));
        emit(k, sum);
        below = Some(sum);
    }
    k.prove([vec![Argument::Blank(16 * n)], vec![limbs(n); 4]].concat()).words(out);
}

/// Product scanning, with two neighbouring columns in the lanes.
fn comba(k: &mut Kernel, n: usize) {
    let (columns, a, b) = (k.output("columns"), k.input("a"), k.input("b"));
    let zero = k.constant(Shape::Narrow, 0);
    // Entry i is limbs i - 1 and i of a.
    let mut windows: Vec<Value> = (0..n as i64 - 1).map(|limb| k.load(Shape::Narrow, a, 4 * limb)).collect();
    windows.push(k.extract(windows[n - 2], zero, 1));
    windows.insert(0, k.extract(zero, windows[0], 1));
    let factors = single_limbs(k, b, n);

    let mut carries = k.constant(Shape::Wide, 0);
    for column in (0..2 * n).step_by(2) {
        // The products are summed modulo 2^64, and their upper halves apart.
        let mut sums: Option<[Value; 2]> = None;
        for j in (column + 1).saturating_sub(n)..n.min(column + 2) {
            let product = k.mul_long(windows[column + 1 - j], factors[j]);
            sums = Some(match sums {
                None => [product, k.shift_right(product, 32)],
                Some([whole, upper]) => [k.add(whole, product), k.shift_add(upper, product, 32)],
            });
        }
        let [whole, upper] = sums.expect("every column has a product");
        let shifted = k.shift_left(upper, 32);
        let lower = k.sub(whole, shifted);
        // What is left is the sum of the lower halves.
        let lower = k.hint(lower, Range::new(0, (n as i128 + 1) << 32));
        let from_below = k.extract(carries, upper, 1);
        let pair = k.add(lower, from_below);
        k.store_next(pair, columns);
        carries = upper;
    }
    prove_columns(k, columns, n);
}

fn cos(k: &mut Kernel, n: usize) {
    let (columns, a, b) = (k.output("columns"), k.input("a"), k.input("b"));
    let product = Cascade::multiply(k, a, b, n);
    for (j, pair) in product.high_columns(k).into_iter().enumerate() {
        k.store(pair.low(), columns, 8 * (n + j) as i64);
        k.store(pair.high(), columns, 8 * (n + n / 2 + j) as i64);
    }
    for limbs in product.low.chunks(2) {
        let pair = k.firsts(limbs[0], limbs[1]);
        let pair = k.widen(pair, 0);
        k.store_next(pair, columns);
    }
    prove_columns(k, columns, n);
}

fn prove_columns(k: &mut Kernel, columns: Scalar, n: usize) {
    let after = k.prove([Argument::Blank(16 * n), limbs(n), limbs(n)]);
    assert!((0..2 * n).all(|j| Range::bits(40).contains(after.double_word(columns, 8 * j))));
}

/// The thesis's mulRed_N: coarsely integrated operand scanning on two lanes.
fn dual_cios(k: &mut Kernel, n: usize) {
    let (out, a, b, modulus) = (k.output("out"), k.input("a"), k.input("b"), k.input("modulus"));
    let (inverse, columns) = (k.number("inverse"), k.buffer(16 * n));
    let (inverse, zero) = (k.splat(Shape::Narrow, inverse), k.constant(Shape::Wide, 0));
    (0..n as i64).for_each(|j| k.store(zero, columns, 16 * j));
    hoist_mask(k);
    k.repeat(n, &[], |k, _| {
        let (factor, p) = (k.load_next(Shape::Narrow, b), single_limbs(k, modulus, n));
        let product = |k: &mut Kernel, j: usize| {
            let (column, limb) = (k.load(Shape::Wide, columns, 16 * j as i64), k.load(Shape::Narrow, a, 8 * j as i64));
            k.mul_add(column, limb, factor)
        };
        let mut sum_below = product(k, 0);
        let quotient = quotient(k, sum_below, inverse);
        let lowest = settle(k, sum_below, None);
        let mut reduced_below = k.mul_add(lowest, quotient, p[0]);
        for (j, &p) in p.iter().enumerate().skip(1) {
            let sum = product(k, j);
            let column = settle(k, sum, Some(sum_below));
            let reduced = k.mul_add(column, quotient, p);
            let column = settle(k, reduced, Some(reduced_below));
            k.store(column, columns, 16 * (j as i64 - 1));
            (sum_below, reduced_below) = (sum, reduced);
        }
        let carry = k.shift_right(sum_below, 32);
        let top = k.shift_add(carry, reduced_below, 32);
        k.store(top, columns, 16 * (n as i64 - 1));
        Vec::new()
    });
    let words = k.counter(n as i64 / 2);
    subtract_once(k, out, columns, None, modulus, words);
    k.prove([Argument::Blank(8 * n), limbs(2 * n), limbs(2 * n), limbs(n), Argument::Secret]).words(out);
}
