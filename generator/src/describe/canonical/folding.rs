//! Products modulo a sparse prime, 2^32n less a gap of a few small digits. Each upper column is folded into the lower
//! ones by those digits.

use super::cascade::Cascade;
use super::columns::{limbs, low_half};
use super::dual::{self, DualProduct};
use crate::emit::Kernels;
use crate::ir::{Kernel, Range, Scalar, Shape, Value};
use crate::prove::Argument;

struct SparsePrime {
    name: &'static str,
    formula: &'static str,
    limbs: usize,
    gap: &'static [i128],
}

const P192: SparsePrime = SparsePrime { name: "p192", formula: "2^192 - 2^64 - 1", limbs: 6, gap: &[1, 0, 1] };
const P256: SparsePrime = SparsePrime {
    name: "p256",
    formula: "2^256 - 2^224 + 2^192 + 2^96 - 1",
    limbs: 8,
    gap: &[1, 0, 0, -1, 0, 0, -1, 1],
};
const P384: SparsePrime =
    SparsePrime { name: "p384", formula: "2^384 - 2^128 - 2^96 + 2^32 - 1", limbs: 12, gap: &[1, -1, 0, 1, 1] };
const SECP256K1: SparsePrime =
    SparsePrime { name: "secp256k1", formula: "2^256 - 2^32 - 977", limbs: 8, gap: &[977, 1] };
const NUMSP256D1: SparsePrime = SparsePrime { name: "numsp256d1", formula: "2^256 - 189", limbs: 8, gap: &[189] };

pub fn add(kernels: &mut Kernels) {
    for prime @ SparsePrime { name, formula, limbs: n, .. } in &[P256, P384] {
        let contract = format!(
            "`columns = a * b` modulo {formula}, for any {n} limbs of 32 bits.

            Leaves {n} signed columns of 64 bits, each within 2^44 of zero, in pairs of j and j + {}.",
            n / 2
        );
        kernels.add(&format!("smcos_{name}"), &contract, |k| single(k, prime));
    }
    for prime @ SparsePrime { name, formula, limbs: n, .. } in &[P192, P256, P384, SECP256K1, NUMSP256D1] {
        let contract = format!(
            "`columns = (a0 * b0, a1 * b1)` modulo {formula}, for any {n} limbs of 32 bits.

            Leaves {n} pairs of signed columns of 64 bits, each within 2^44 of zero."
        );
        // With half the registers, armv7 does as well with two single products.
        kernels.rust("#[cfg(target_arch = \"aarch64\")]");
        kernels.add(&format!("dual_{name}"), &contract, |k| dual(k, prime));
    }
}

/// The two lanes of a cascade fold to different places, so each column is folded alone.
fn single(k: &mut Kernel, prime: &SparsePrime) {
    let (out, a, b, n) = (k.output("columns"), k.input("a"), k.input("b"), prime.limbs);
    let product = Cascade::multiply(k, a, b, n);
    let high = product.high_columns(k);
    let low: Vec<Value> = (0..n / 2)
        .map(|j| {
            let pair = product.low_pair(k, j);
            k.widen(pair, 0)
        })
        .collect();
    let apart = |pairs: &[Value]| -> Vec<Value> {
        pairs.iter().map(|pair| pair.low()).chain(pairs.iter().map(|pair| pair.high())).collect()
    };
    for (j, column) in fold(k, apart(&low).into_iter().map(Some).collect(), apart(&high), prime).enumerate() {
        k.store(column, out, (16 * (j % (n / 2)) + 8 * (j / (n / 2))) as i64);
    }
    prove(k, out, n, 1);
}

fn dual(k: &mut Kernel, prime: &SparsePrime) {
    let (out, operands) = (k.output("columns"), dual::operands(k));
    let DualProduct { low, high } = DualProduct::new(k, operands, prime.limbs);
    for (folded, limb) in fold(k, vec![None; prime.limbs], high, prime).zip(low) {
        let column = k.add_widening(folded, limb);
        k.store_next(column, out);
    }
    prove(k, out, prime.limbs, 2);
}

fn prove(k: &mut Kernel, out: Scalar, n: usize, products: usize) {
    let after = k.prove([vec![Argument::Blank(8 * n * products)], vec![limbs(n); 2 * products]].concat());
    assert!((0..n * products).all(|j| Range::signed_bits(45).contains(after.double_word(out, 8 * j))));
}

/// Works from the top, as a column may land on another that is still to be folded.
fn fold(
    k: &mut Kernel,
    low: Vec<Option<Value>>,
    high: Vec<Value>,
    prime: &SparsePrime,
) -> impl Iterator<Item = Value> + use<> {
    let mut columns = [low, high.into_iter().map(Some).collect()].concat();
    for start in (0..prime.limbs).rev() {
        let top = columns.pop().flatten().expect("an upper column");
        for (j, &digit) in (start..).zip(prime.gap) {
            match digit {
                0 => {}
                1 => columns[j] = Some(columns[j].map_or(top, |column| k.add(column, top))),
                -1 => {
                    let column = columns[j].unwrap_or_else(|| k.constant(top.shape, 0));
                    columns[j] = Some(k.sub(column, top));
                }
                _ => {
                    let (digit, halves) =
                        (k.constant(Shape::Narrow, digit), [low_half(k, top), k.shift_narrow(top, 32)]);
                    for (j, half) in (j..).zip(halves) {
                        columns[j] = Some(k.accumulate(columns[j], half, digit));
                    }
                }
            }
        }
    }
    columns.into_iter().map(|column| column.expect("the gap is odd"))
}
