//! The vector part of SMCOS: a trimmed cascade, and one round of reduction by the prime's form.

use super::cascade::{Cascade, second_alone};
use super::columns::limbs;
use crate::emit::Kernels;
use crate::ir::{Kernel, Range, Shape, Value};
use crate::prove::Argument;

/// Gives the reduced columns, but for the product's low limbs.
type Fold = fn(&mut Kernel, &Cascade) -> Vec<Value>;

pub fn add(kernels: &mut Kernels) {
    let primes: [(&str, &str, usize, Fold); 3] = [
        ("p192", "2^192 - 2^64 - 1", 6, fold_p192),
        ("secp256k1", "2^256 - 2^32 - 977", 8, fold_secp256k1),
        ("numsp256d1", "2^256 - 189", 8, fold_numsp256d1),
    ];
    for (name, prime, n, fold) in primes {
        let contract = format!(
            "`columns = a * b` modulo {prime}, for any {n} limbs of 32 bits.

            Leaves {n} columns of 64 bits, each below 2^44, in pairs of j and j + {}.",
            n / 2
        );
        kernels.add(&format!("smcos_{name}"), &contract, |k| {
            let (columns, a, b) = (k.output("columns"), k.input("a"), k.input("b"));
            let product = Cascade::multiply(k, a, b, n);
            for (j, folded) in fold(k, &product).into_iter().enumerate() {
                let low = product.low_pair(k, j);
                let column = k.add_widening(folded, low);
                k.store_next(column, columns);
            }
            let after = k.prove([Argument::Blank(8 * n), limbs(n), limbs(n)]);
            assert!((0..n).all(|j| Range::bits(44).contains(after.double_word(columns, 8 * j))));
        });
    }
}

/// Columns 6 to 9 land 6 and 4 places lower; columns 10 and 11 land 10, 8 and 6 places lower.
fn fold_p192(k: &mut Kernel, product: &Cascade) -> Vec<Value> {
    let [c6_c9, c7_c10, c8_c11] = product.high_columns(k)[..] else { unreachable!("six limbs") };
    let zero = k.constant(Shape::Wide, 0);
    let (c10_c7, c10_none) = (k.extract(c7_c10, c7_c10, 1), k.extract(c7_c10, zero, 1));
    let c11_c8 = k.extract(c8_c11, c8_c11, 1);
    let none_c11 = k.extract(zero, c11_c8, 1);
    let sums: [&[Value]; 3] = [&[c6_c9, c10_c7, none_c11], &[c7_c10, c11_c8], &[c6_c9, c10_none, c8_c11]];
    sums.map(|terms| terms[1..].iter().fold(terms[0], |sum, &term| k.add(sum, term))).to_vec()
}

fn times(k: &mut Kernel, halves: &[[Value; 2]], factor: i128) -> Vec<Value> {
    let factor = k.constant(Shape::Narrow, factor);
    let lower: Vec<Value> = halves.iter().map(|half| k.mul_long(half[0], factor)).collect();
    lower.into_iter().zip(halves).map(|(sum, half)| k.mul_add(sum, half[1], factor)).collect()
}

fn fold_numsp256d1(k: &mut Kernel, product: &Cascade) -> Vec<Value> {
    let halves = product.high_halves(k);
    times(k, &halves, 189)
}

/// Column 8 + j lands on column j times 977, and on column j + 1. So column 15 lands on 8, and is folded once more.
fn fold_secp256k1(k: &mut Kernel, product: &Cascade) -> Vec<Value> {
    const FACTOR: i128 = 977;
    let halves = product.high_halves(k);
    let mut columns = times(k, &halves, FACTOR);
    for j in 1..4 {
        let below = k.add_long(halves[j - 1][0], halves[j - 1][1]);
        columns[j] = k.add(columns[j], below);
    }
    let [c15_c11, none_c11] = halves[3].map(|half| k.swap(half));
    let (factors, c15_none) = (k.constants(Shape::Narrow, &[FACTOR, 1]), second_alone(k, halves[3][0]));
    columns[0] = k.mul_add(columns[0], c15_c11, factors);
    columns[0] = k.add_widening(columns[0], none_c11);
    columns[1] = k.add_widening(columns[1], c15_none);
    columns
}
