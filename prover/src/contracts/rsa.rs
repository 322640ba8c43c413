//! The unrolled Montgomery products of two integers: `(value, scratch, constants, factor)`.
//!
//! With B = 2^29 and R = B^n, the constants are a modulus m below R/64, and i and f with 1 + i m = f B^12. For balanced
//! integers d of n - 12 limbs and q of 12, each lane must end as (a b + d (f B^12 - 1) + q m B^(n - 12)) / R exactly. That
//! is a b / R modulo m, and lies within m of it.

use super::Attempt;
use super::inputs::{digits, in_lane, interleaved, negated_inverse};
use super::limbs::{BITS, limbs};
use crate::algebra::{Range, Value, ZERO, power};
use crate::machine::Machine;
use anyhow::Result;
use dashu_int::IBig;

const FOLD: usize = 12;

fn balanced(number: &IBig, count: usize) -> Vec<IBig> {
    digits(number, count, BITS, &-power(BITS - 1))
}

fn whole(limbs: &[IBig]) -> IBig {
    limbs.iter().rev().fold(IBig::ZERO, |sum, limb| (sum << BITS) + limb)
}

/// The limbs of m, f and i.
fn any_constants(machine: &mut Machine, count: usize) -> [Vec<Value>; 3] {
    let modulus = machine.random(&Range::bits(BITS * count - 6)) | IBig::ONE;
    let inverse = balanced(&negated_inverse(&modulus, BITS * FOLD), FOLD);
    let fold = (whole(&inverse) * &modulus + 1) >> (BITS * FOLD);
    [balanced(&modulus, count), balanced(&fold, count), inverse].map(|samples| {
        let range = |limb: usize| if limb + 1 == count { Range::within(power(BITS - 6)) } else { limbs(1) };
        samples.into_iter().enumerate().map(|(limb, sample)| machine.free(range(limb), sample)).collect()
    })
}

/// For every two limbs, and for two zeros above them: the limb below less the even one, that, and the odd one less it.
fn as_differences(machine: &mut Machine, limbs: &[Value]) -> Vec<Value> {
    let padded = [&[ZERO], limbs, &[ZERO; 2]].concat();
    padded.windows(3).step_by(2).flat_map(|it| [machine.sub(it[0], it[1]), it[1], machine.sub(it[2], it[1])]).collect()
}

fn require_product(
    machine: &mut Machine,
    result: &[Value],
    [a, b]: [&[Value]; 2],
    constants: &[Vec<Value>; 3],
) -> Result<()> {
    let (count, folded_count) = (result.len(), result.len() - FOLD);
    let [modulus, fold, inverse] = constants.each_ref().map(|limbs| machine.integer(limbs, BITS));
    let (product, folding) = (machine.product_of(a, b, BITS), machine.affine(fold, power(BITS * FOLD), -1));

    // Each limb of d is the lowest of what is left, and then come those from which q follows.
    let (mut rest, mut samples) = (machine.sample(product).clone(), Vec::new());
    for limb in 0..folded_count {
        samples.extend(balanced(&rest, 1));
        rest = (rest + &samples[limb] * machine.sample(folding)) >> BITS;
    }
    let wanted = [(whole(&samples), folded_count), (&rest * machine.sample(inverse), FOLD), (rest, FOLD)];
    let [folded, quotient, remainder] = wanted.map(|(sample, count)| {
        machine.find_digits(&sample, count, BITS, &limbs(1)).map(|limbs| machine.integer(&limbs, BITS))
    });

    let [folds, multiple] = [machine.mul(folded?, folding), machine.mul(quotient?, modulus)];
    let sum = machine.add(product, folds);
    let sum = machine.add_shifted(sum, multiple, BITS * folded_count);
    // The sum is a multiple of R, since it is congruent to a multiple of i m - (f B^12 - 1), which is zero.
    let zero = machine.mul(inverse, modulus);
    let zero = machine.sub(zero, folding);
    let zero = machine.mul(zero, remainder?);
    let zero = machine.add_shifted(ZERO, zero, BITS * folded_count);
    machine.require_congruent(sum, zero, BITS * count)?;
    // And it differs from the result times R by less than R.
    let result = machine.integer(result, BITS);
    let error = machine.sub_shifted(sum, result, BITS * count);
    machine.require_range(error, &Range::within(power(BITS * count) - 1))
}

/// The top limbs are within 2 to these powers, the second only if there is a factor.
fn prove(attempt: &Attempt, count: usize, value_top: usize, factor_top: Option<usize>) -> Result<()> {
    let machine = &mut attempt.machine();
    let constants = [(); 2].map(|()| any_constants(machine, count));
    let mut any_value =
        |top: usize| [machine.many(2 * count - 2, &limbs(1)), machine.many(2, &Range::within(power(top)))].concat();
    let (a, b) = (any_value(value_top), factor_top.map(any_value));
    let laid_out =
        constants.each_ref().map(|all| all.iter().flat_map(|limbs| as_differences(machine, limbs)).collect());
    let (value, scratch) = (machine.in_out(&a, 32, 0), machine.output(24 * (count + FOLD / 2 + 4)));
    let mut arguments = vec![value.into(), scratch.into(), machine.pointer_to(&interleaved(&laid_out), 32)];
    arguments.extend(b.as_ref().map(|b| machine.pointer_to(b, 32)));
    machine.call(attempt.kernel, &arguments)?;

    let result = machine.results(value, 0, &vec![limbs(1); 2 * count], 32)?;
    (0..2).try_for_each(|lane| {
        let [result, a, b] = [&result, &a, b.as_ref().unwrap_or(&a)].map(|limbs| in_lane(limbs, lane));
        require_product(machine, &result, [&a, &b], &constants[lane])
    })
}

/// Either factor may be as large as R, and the other then R/4.
pub fn product(attempt: &Attempt, count: usize) -> Result<()> {
    prove(attempt, count, BITS, Some(BITS - 2)).and(prove(attempt, count, BITS - 2, Some(BITS)))
}

/// The value may be as large as R/2.
pub fn square(attempt: &Attempt, count: usize) -> Result<()> {
    prove(attempt, count, BITS - 1, None)
}
