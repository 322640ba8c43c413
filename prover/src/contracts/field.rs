//! The prime fields' kernels: `(out, a, b, modulus, c, d)`, where `out` may be `a`.

use super::elements::{Field, Format, Layout, Pair};
use super::primes::{curve_of, integer, prime};
use super::residues::Function;
use super::{Attempt, scans};
use crate::algebra::{Range, Value, ZERO, power};
use crate::checkout::between;
use crate::formulas::{MAX_WEIGHT, edwards, fp2, jacobian, projective, xyzz};
use crate::machine::{Argument, Buffer, Machine};
use anyhow::{Context, Result};
use dashu_int::ops::BitTest;

/// The layout of the library's `Header::digits`.
const DIGITS_WORD: usize = 4;
const MOST_LIMBS: usize = 24;
const RECIPROCAL_BITS: usize = 20;

fn function(operation: &str) -> Option<Function> {
    let a_is_zero = operation.ends_with("_a0");
    let mut function = match operation.trim_end_matches("_a0") {
        "jacobian_double" => Function::of(jacobian::Double { a_is_zero }),
        "jacobian_add" => Function::of(jacobian::AddAffine { a_is_zero }),
        "jacobian_add_sharing_z" => Function::of(jacobian::AddSharingZ),
        "xyzz_add" => Function::of(xyzz::AddAffine),
        "projective_add" => Function::of(projective::Add { a_is_zero }),
        "edwards_double" => Function::of(edwards::Double { gives_t: true }),
        "edwards_double_without_t" => Function::of(edwards::Double { gives_t: false }),
        "edwards_add" => Function::of(edwards::Add { is_affine: false }),
        "edwards_add_affine" => Function::of(edwards::Add { is_affine: true }),
        "ladder_step" => Function::of(edwards::LadderStep),
        "five_squarings" => Function::of(edwards::FiveSquarings),
        "fp2_square" => Function::of(fp2::Square),
        _ => Function::basic(operation)?,
    };
    // These say that W, or T, holds anything.
    if a_is_zero && operation.starts_with("jacobian") || operation.ends_with("without_t") {
        function.unspecified = Some((1, 0));
    }
    Some(function)
}

/// `set_up` gives the field, and the buffer that the kernel takes for its modulus.
fn prove(attempt: &Attempt, operation: &str, set_up: impl Fn(&mut Machine) -> (Field, Buffer)) -> Result<()> {
    let Some(function) = function(operation) else { return attempt.no_contract() };
    // A product may square in place. A pick writes a pair of its own, and takes no modulus.
    let most_shared = if operation == "mul" { 2 } else { usize::from(!operation.starts_with("pick")) };
    (0..=most_shared).try_for_each(|shared| {
        let mut machine = attempt.machine();
        let (field, modulus) = set_up(&mut machine);
        field.prove(&mut machine, &function, shared, |machine, out, operands| {
            let modulus = (most_shared > 0).then_some(modulus);
            let buffers = [&[out], &operands[..2], modulus.as_slice(), &operands[2..]].concat();
            machine.call(attempt.kernel, &buffers.into_iter().map(Argument::from).collect::<Vec<_>>())
        })
    })
}

/// Any odd modulus of a format, as `src/backend/neon/field/modulus.rs` lays it out.
fn any_modulus(machine: &mut Machine, format: Format) -> (Field, Buffer) {
    let (Format { limbs, bits, bound_bits }, digit) = (format, Range::signed_bits(format.bits));
    let plain = machine.modulus(Range::new(1, power(bound_bits) - 1), limbs, bits, &digit);
    let aligned = machine.modulus(Range::new(power(bound_bits - 1), power(bound_bits) - 1), limbs, bits, &digit);

    let (top, scale) = (aligned.digits[limbs - 1], power(RECIPROCAL_BITS + format.top_bits()));
    let samples = [&scale / machine.sample(top), &scale % machine.sample(top)];
    let reciprocal = machine.free(Range::new(power(RECIPROCAL_BITS), power(RECIPROCAL_BITS + 1)), samples[0].clone());
    let shortfall = machine.free(Range::bits(format.top_bits()), samples[1].clone());
    let product = machine.affine(shortfall, -1, scale);
    machine.mark_as_parameter(reciprocal);
    machine.define_product(reciprocal, top, product);

    let mut words = vec![ZERO; DIGITS_WORD + 2 * MOST_LIMBS];
    words[..2].copy_from_slice(&[machine.negated_inverse(plain.digits[0], bits), reciprocal]);
    words[DIGITS_WORD..][..limbs].copy_from_slice(&plain.digits);
    words[DIGITS_WORD + MOST_LIMBS..][..limbs].copy_from_slice(&aligned.digits);
    let (prime, multiples) = (machine.random_prime(), vec![plain.whole, aligned.whole]);
    (Field { layout: Layout::Limbs(format), prime, radix_bits: limbs * bits, multiples }, machine.input(&words, 32))
}

/// The factors of a sum of multiples, two for each term.
pub fn any_factors(machine: &mut Machine, terms: usize) -> Vec<Value> {
    let factors = machine.many(2 * terms, &Range::within(MAX_WEIGHT));
    factors.iter().for_each(|&factor| machine.mark_as_parameter(factor));
    factors
}

/// `(out, factors, modulus, terms...)`
fn combine(attempt: &Attempt, format: Format, count: usize, is_in_place: bool) -> Result<()> {
    let machine = &mut attempt.machine();
    let (field, modulus) = any_modulus(machine, format);
    let (factors, terms) = (any_factors(machine, count), field.any_pairs(machine, count));
    let out = field.in_out(machine, &terms[..usize::from(is_in_place)], 1);
    let mut arguments = vec![out.into(), machine.pointer_to(&factors, 32), modulus.into()];
    arguments.extend(terms.iter().map(|term| machine.pointer_to(&term.lanes, 32)));
    if is_in_place {
        arguments[3] = out.into();
    }
    machine.call(attempt.kernel, &arguments)?;
    let sum = Pair::sum_of_multiples(machine, &terms, &factors);
    field.require_pair(machine, sum, out)
}

/// `(target, source, mask, mask)`
fn assign(attempt: &Attempt, format: Format) -> Result<()> {
    let machine = &mut attempt.machine();
    let ([old, new], masks) = ([(); 2].map(|()| machine.words(2 * format.limbs, 32)), [machine.mask(), machine.mask()]);
    let (target, source) = (machine.in_out(&old, 32, 0), machine.pointer_to(&new, 32));
    machine.call(attempt.kernel, &[target.into(), source, masks[0].1, masks[1].1])?;
    let expected: Vec<Value> =
        (0..old.len()).map(|word| machine.select(masks[word % 2].0, new[word], old[word])).collect();
    machine.require_lanes(target, &expected, 32)
}

pub fn in_limbs(attempt: &Attempt) -> Result<()> {
    if let Some(units) = attempt.size("scan") {
        return scans::of_strips(attempt, units);
    }
    if let Some((feature, curve, operation)) = curve_of(attempt.name) {
        let (format, set) = (Format::of(&prime(curve)), format!("const {}: KernelSet", feature.to_uppercase()));
        let is_montgomery = between(attempt.module, &set, "kernels:")?.contains("is_montgomery: true");
        let radix_bits = if is_montgomery { format.limbs * format.bits } else { 0 };
        let field = || Field::new(Layout::Limbs(format), prime(curve), radix_bits);
        return prove(attempt, operation, |machine| (field(), machine.input(&[], 32)));
    }
    let general = |format: Format| Some((format, attempt.name.strip_prefix(&format!("limbs{}_", format.limbs))?));
    match Format::all().find_map(general) {
        None => attempt.no_contract(),
        Some((format, "assign")) => assign(attempt, format),
        Some((format, operation)) => match operation.strip_prefix("combine").and_then(|count| count.parse().ok()) {
            Some(count) => [false, true].into_iter().try_for_each(|in_place| combine(attempt, format, count, in_place)),
            None => prove(attempt, operation, |machine| any_modulus(machine, format)),
        },
    }
}

pub fn in_words(attempt: &Attempt) -> Result<()> {
    let Some((feature, curve, operation)) = curve_of(attempt.name) else { return attempt.no_contract() };
    let (prime, set) = (prime(curve), between(attempt.module, &format!("\"{feature}\")] WordSet"), "mul:")?);
    let pool = between(set, "pool: &[", "]")?.split(',').map(integer).collect::<Option<Vec<_>>>().context("a pool")?;
    let radix_bits = if set.contains("is_montgomery: true") { prime.bit_len().next_multiple_of(64) } else { 0 };
    prove(attempt, operation, |machine| {
        let multiples = (0..4usize).map(|shift| machine.constant(&prime << shift)).collect();
        machine.expect_subtractions(multiples);
        let pool: Vec<Value> = pool.iter().map(|word| machine.constant(word.clone())).collect();
        (Field::new(Layout::Words(Format::of(&prime)), prime.clone(), radix_bits), machine.input(&pool, 64))
    })
}
