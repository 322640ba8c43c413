//! The multipliers that only the benchmarks run, on this many 32-bit limbs.

use super::Attempt;
use super::canonical::{call_on_limbs, require_reduced_lanes};
use super::inputs::{in_lane, interleaved};
use crate::algebra::Range;
use crate::machine::Argument;
use anyhow::Result;

/// `(out, a, b, c, d)` gives the interleaved limbs of ab and cd.
fn half_products(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let factors = [(); 4].map(|()| machine.words(count / 2, 32));
    let out = call_on_limbs(attempt, machine, 8 * count, &factors)?;
    let limbs = machine.results(out, 0, &vec![Range::bits(32); 2 * count], 32)?;
    (0..2).try_for_each(|lane| {
        let product = machine.product_of(&factors[2 * lane], &factors[2 * lane + 1], 32);
        let result = machine.integer(&in_lane(&limbs, lane), 32);
        machine.require_equal(result, product)
    })
}

/// `(columns, a, b)`
fn product(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let factors = [(); 2].map(|()| machine.words(count, 32));
    let out = call_on_limbs(attempt, machine, 16 * count, &factors)?;
    let columns = machine.results(out, 0, &vec![Range::bits(40); 2 * count], 64)?;
    let (result, product) = (machine.integer(&columns, 32), machine.product_of(&factors[0], &factors[1], 32));
    machine.require_equal(result, product)
}

/// `(out, a, b, modulus, inverse)`, for interleaved factors, of which `a` is reduced.
fn integrated_product(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let (modulus, inverse) = machine.modulus_in_words(count, 32);
    let a = [(); 2].map(|()| machine.digits_below(modulus.sum, count, 32, &Range::bits(32)));
    let (b, out) = ([(); 2].map(|()| machine.words(count, 32)), machine.output(8 * count));
    let [first, second, digits] =
        [&interleaved(&a), &interleaved(&b), &modulus.digits].map(|it| machine.pointer_to(it, 32));
    machine.call(attempt.kernel, &[out.into(), first, second, digits, Argument::Secret(inverse)])?;
    let products = [0, 1].map(|lane| machine.product_of(&a[lane], &b[lane], 32));
    require_reduced_lanes(machine, out, products, &modulus)
}

pub fn prove(attempt: &Attempt) -> Result<()> {
    match (attempt.size("half_products"), attempt.size("comba").or(attempt.size("cos")), attempt.size("dual_cios")) {
        (Some(count), ..) => half_products(attempt, count),
        (_, Some(count), _) => product(attempt, count),
        (.., Some(count)) => integrated_product(attempt, count),
        _ => attempt.no_contract(),
    }
}
