//! The kernels on canonical elements: products in full 32-bit limbs, and the step of an inversion.

use super::Attempt;
use super::inputs::{Modulus, in_lane, interleaved};
use super::primes::{curve_of, prime};
use super::words::{cascade_columns, require_montgomery};
use crate::algebra::{Range, Value, ZERO, power};
use crate::machine::{Argument, Buffer, Machine};
use anyhow::Result;
use dashu_int::IBig;
use dashu_int::ops::BitTest;

/// The 64-bit words of the longest modulus.
const MOST_WORDS: usize = 10;

/// Calls `(out, lists...)`, where those are of 32-bit limbs and `out` has this many bytes.
pub fn call_on_limbs<'a>(
    attempt: &Attempt<'a>,
    machine: &mut Machine<'a>,
    bytes: usize,
    lists: &[Vec<Value>],
) -> Result<Buffer> {
    let out = machine.output(bytes);
    let pointers: Vec<Argument> = lists.iter().map(|limbs| machine.pointer_to(limbs, 32)).collect();
    machine.call(attempt.kernel, &[&[out.into()], &pointers[..]].concat()).map(|()| out)
}

/// `(columns, a, b)`, or for two products `(columns, a0, a1, b0, b1)`, for any limbs. Its columns are in this range.
fn modulo_sparse_prime(attempt: &Attempt, prime: &IBig, products: usize, range: Range) -> Result<()> {
    let (machine, count) = (&mut attempt.machine(), prime.bit_len() / 32);
    let factors: Vec<Vec<Value>> = (0..2 * products).map(|_| machine.words(count, 32)).collect();
    let out = call_on_limbs(attempt, machine, 8 * count * products, &factors)?;
    for lane in 0..products {
        let result = if products == 1 {
            cascade_columns(machine, out, count, range.clone())?
        } else {
            let columns = machine.results(out, 0, &vec![range.clone(); 2 * count], 64)?;
            machine.integer(&in_lane(&columns, lane), 32)
        };
        let product = machine.product_of(&factors[lane], &factors[products + lane], 32);
        let error = machine.sub(result, product);
        machine.require_multiple(error, prime, &[])?;
    }
    Ok(())
}

/// `(out, a0, a1, b0, b1, complement, reciprocal)`, for n limbs of base B, where the reciprocal r lacks its B^(n + 2).
///
/// There is a q that falls short of a b r / B^(2n + 2) by less than 1 + 2^-20. If it is below B^n, as it is for factors
/// below the modulus, the result is a b + q complement modulo B^(n + 1).
fn barrett(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let lists = [count, count, count, count, count + 2, count + 2].map(|count| machine.words(count, 32));
    let out = call_on_limbs(attempt, machine, 8 * (count + 2), &lists)?;
    let (reciprocal, point) = (machine.integer(&lists[5], 32), 32 * (2 * count + 2));
    let reciprocal = machine.affine(reciprocal, 1, power(32 * (count + 2)));
    for lane in 0..2 {
        let ranges = [vec![Range::bits(32); count + 1], vec![Range::exactly(0)]].concat();
        let result = machine.results(out, 4 * (count + 2) * lane, &ranges, 32)?;
        let exact = machine.product_of(&lists[lane], &lists[2 + lane], 32);
        let limbs = machine.find_digits(machine.sample(exact), 2 * count, 32, &Range::bits(32))?;
        let product = machine.integer(&limbs, 32);
        machine.require_equal(product, exact)?;

        let scaled = machine.mul(product, reciprocal);
        let quotient = machine.find_digits(&(machine.sample(scaled) >> point), count, 32, &Range::bits(32))?;
        let overflow = machine.carry_beside(quotient[count - 1]);
        let whole = machine.integer(&[&quotient[..], &[overflow]].concat(), 32);
        let shortfall = machine.sub_shifted(scaled, whole, point);
        machine.require_range(shortfall, &Range::new(0, power(point) + power(point - 20)))?;
        let multiple = machine.product_of(&quotient, &lists[4], 32);
        let (result, expected) = (machine.integer(&result, 32), machine.add(product, multiple));
        machine.require_congruent(result, expected, 32 * (count + 1))?;
    }
    Ok(())
}

/// `(out, a, b, rising, falling)` gives the whole product of blocks of five 28-bit limbs, or its lower or upper columns.
fn blocks(attempt: &Attempt, count: usize, [rising, falling, skipped]: [usize; 3]) -> Result<()> {
    let (machine, bits) = (&mut attempt.machine(), 28);
    let [a, b, old] = [count, count, rising].map(|blocks| machine.words(10 * blocks, bits));
    let (out, a_pointer, b_buffer) =
        (machine.in_out(&old, 32, 40 * (falling + 1)), machine.pointer_to(&a, 32), machine.input(&b, 32));
    let counts = [rising, falling].map(Argument::Number);
    machine.call(
        attempt.kernel,
        &[out.into(), a_pointer, Argument::Pointer(b_buffer, 40 * skipped), counts[0], counts[1]],
    )?;

    let result = machine.results(out, 0, &vec![Range::bits(bits); 10 * (rising + falling + 1)], 32)?;
    for lane in 0..2 {
        let [a, b] = [&a, &b]
            .map(|limbs| in_lane(limbs, lane).chunks(5).map(|block| machine.integer(block, bits)).collect::<Vec<_>>());
        let columns: Vec<Value> =
            (0..rising + falling).map(|column| machine.column_of(&a, &b, skipped + column)).collect();
        let [result, old] = [&result, &old].map(|limbs| machine.integer(&in_lane(limbs, lane), bits));
        let product = machine.integer(&columns, 5 * bits);
        let expected = machine.add(old, product);
        machine.require_congruent(result, expected, 5 * bits * (rising + falling + 1))?;
    }
    Ok(())
}

/// What one more product of full limbs leaves room for.
fn column() -> Range {
    Range::new(0, power(33) - 2)
}

/// `(columns, a, b, words)`, or for a square `(columns, a, words)`.
fn separated_product(attempt: &Attempt, words: usize, operands: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let (factors, columns): (Vec<_>, _) =
        ((0..operands).map(|_| machine.words(4 * words, 32)).collect(), machine.output(64 * words));
    let pointers: Vec<Argument> = factors.iter().map(|limbs| machine.pointer_to(limbs, 32)).collect();
    machine.call(attempt.kernel, &[&[columns.into()], &pointers[..], &[Argument::Number(words)]].concat())?;
    let columns = machine.results(columns, 0, &vec![column(); 8 * words], 64)?;
    (0..2).try_for_each(|lane| {
        let product = machine.product_of(&in_lane(&factors[0], lane), &in_lane(&factors[operands - 1], lane), 32);
        let result = machine.integer(&in_lane(&columns, lane), 32);
        machine.require_equal(result, product)
    })
}

/// Requires each lane of `out` to be its product over the radix, fully reduced.
pub fn require_reduced_lanes(
    machine: &mut Machine,
    out: Buffer,
    products: [Value; 2],
    modulus: &Modulus,
) -> Result<()> {
    let count = modulus.digits.len();
    let limbs = machine.results(out, 0, &vec![Range::bits(32); 2 * count], 32)?;
    (0..2).try_for_each(|lane| {
        let result = machine.reduced_in_lane(&in_lane(&limbs, lane), lane, modulus.sum)?;
        require_montgomery(machine, [result, products[lane]], 32 * count, modulus)
    })
}

/// `(out, low, high, modulus, inverse, words)`, for the columns of values below the modulus times its radix.
fn separated_reduction(attempt: &Attempt, words: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let (modulus, inverse) = machine.modulus_in_words(2 * words, 32);
    let bound = machine.add_shifted(ZERO, modulus.sum, 64 * words);
    let lanes = [(); 2].map(|()| machine.digits_below(bound, 4 * words, 32, &column()));
    let columns = interleaved(&lanes);
    let (out, low) = (machine.output(16 * words), machine.in_out(&columns[..4 * words], 64, 0));
    let (high, digits) = (machine.pointer_to(&columns[4 * words..], 64), machine.pointer_to(&modulus.digits, 32));
    machine.call(
        attempt.kernel,
        &[out.into(), low.into(), high, digits, Argument::Secret(inverse), Argument::Number(words)],
    )?;
    let values = lanes.map(|columns| machine.integer(&columns, 32));
    require_reduced_lanes(machine, out, values, &modulus)
}

/// `(state, factors, p, more_groups)` takes (f, g) to `matrix * (f, g) / 2^30`, and (d, e) to
/// `(matrix * (d, e) + multiples * p) / 2^30`, rounded down. The top limbs are signed, and count modulo 2^32.
fn divsteps(attempt: &Attempt, groups: usize) -> Result<()> {
    let (machine, bits, count) = (&mut attempt.machine(), 30, 3 * groups);
    let numbers = [(); 4].map(|()| [machine.words(count - 1, bits), machine.many(1, &Range::signed_bits(32))].concat());
    let factors = [machine.many(4, &Range::within(power(bits))), machine.many(2, &Range::signed_bits(32))].concat();
    let (state, p) = (machine.in_out(&interleaved(&numbers), 32, 0), machine.words(count, bits));
    let [factors_pointer, p_pointer] = [&factors, &p].map(|words| machine.pointer_to(words, 32));
    machine.call(attempt.kernel, &[state.into(), factors_pointer, p_pointer, Argument::Number(groups - 1)])?;

    let lower = machine.results(state, 0, &vec![Range::bits(bits); 4 * (count - 1)], 32)?;
    let limbs = [lower, machine.raw_results(state, 16 * (count - 1), 4, 32)?].concat();
    for index in 0..4 {
        let (first, row) = (index & 2, index & 1);
        let terms = [(&numbers[first], factors[row]), (&numbers[first + 1], factors[2 + row]), (&p, factors[4 + row])];
        let sum = terms[..2 + first / 2].iter().fold(ZERO, |sum, (limbs, factor)| {
            let multiple = machine.product_of(limbs, &[*factor], bits);
            machine.add(sum, multiple)
        });
        let result = machine.integer(&limbs.iter().copied().skip(index).step_by(4).collect::<Vec<_>>(), bits);
        let remainder = machine.sub_shifted(sum, result, bits);
        machine.require_range(remainder, &Range::bits(bits))?;
    }
    Ok(())
}

pub fn prove(attempt: &Attempt) -> Result<()> {
    let (method, rest) = attempt.name.split_once('_').unwrap_or_default();
    match (attempt.name, curve_of(rest), attempt.size("dual_barrett")) {
        ("divsteps_transform", ..) => (1..=8).try_for_each(|groups| divsteps(attempt, groups)),
        ("dual_sos_mul", ..) => (1..=MOST_WORDS).try_for_each(|words| separated_product(attempt, words, 2)),
        ("dual_sos_square", ..) => (1..=MOST_WORDS).try_for_each(|words| separated_product(attempt, words, 1)),
        ("dual_sos_reduce", ..) => (1..=MOST_WORDS).try_for_each(|words| separated_reduction(attempt, words)),
        ("dual_blocks", ..) => (1..=MOST_WORDS / 2).try_for_each(|n| {
            [[n - 1, n, 0], [n, 0, 0], [0, n, n - 1]].into_iter().try_for_each(|counts| blocks(attempt, n, counts))
        }),
        (_, Some((feature, curve, "")), _) if ["smcos", "dual"].contains(&method) => {
            let is_signed = method == "dual" || ["p256", "p384"].contains(&feature);
            let range = if is_signed { Range::signed_bits(45) } else { Range::bits(44) };
            modulo_sparse_prime(attempt, &prime(curve), 1 + usize::from(method == "dual"), range)
        }
        (.., Some(words)) => barrett(attempt, 2 * words),
        _ => attempt.no_contract(),
    }
}
