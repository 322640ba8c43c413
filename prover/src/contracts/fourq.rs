//! FourQ's kernels, on pairs of elements of GF(p^2) for p = 2^127 - 1.

use super::elements::{Field, Layout, Pair, lanes_of};
use super::field::any_factors;
use super::residues::Function;
use super::{Attempt, scans};
use crate::algebra::{ONE, Range, Value, power};
use crate::formulas::Formula;
use crate::formulas::fourq::*;
use crate::machine::{Argument, Buffer, Machine};
use anyhow::Result;

/// The bit of a digit that asks for a negation.
const FLIP_BIT: usize = 4;
/// At least the most turns that the library asks of each loop.
const LADDER_TURNS: usize = 64;
const COMB_TURNS: usize = 10;
const SQUARINGS: usize = 63;
const LOADED_PAIRS: usize = 16;

fn field() -> Field {
    Field::new(Layout::FourQ, power(127) - 1, 0)
}

fn function(name: &str) -> Option<Function> {
    Some(match name {
        "double" => Function::of(Double),
        "add" => Function::of(Add),
        "to_summand" => Function::of(ToSummand),
        "next_addend" => Function::of(NextAddend),
        "project" => Function::of(Project),
        "tau" => Function::of(Tau),
        "tau_dual" => Function::of(TauDual),
        "miller_step" => Function::of(MillerStep),
        "phi_hat" => Function::of(PhiHat),
        "psi_hat" => Function::of(PsiHat),
        "lines" => Function::of(Lines),
        _ => Function::basic(name.trim_end_matches("_mixed"))?,
    })
}

/// The 32-bit words of an integer below 2^127.
fn any_part(machine: &mut Machine) -> [Value; 4] {
    [32, 32, 32, 31].map(|bits| machine.any(&Range::bits(bits)))
}

/// Three couples of such integers, each as their two low double words and then their two high ones.
fn any_packed(machine: &mut Machine) -> Vec<Value> {
    let couples = [(); 3].map(|()| [any_part(machine), any_part(machine)]);
    couples.iter().flat_map(|[a, b]| [a[0], a[1], b[0], b[1], a[2], a[3], b[2], b[3]]).collect()
}

/// The couples are the real parts and the imaginary parts of the second pair, and then both parts of the first element.
fn unpacked(machine: &mut Machine, words: &[Value]) -> Vec<Pair> {
    let mut part = |start: usize| machine.integer(&[0, 1, 4, 5].map(|word| words[start + word]), 32);
    let [reals, imaginaries, first] = [0, 8, 16].map(|couple| [part(couple), part(couple + 2)]);
    vec![Pair::of([first; 2]), Pair::of([0, 1].map(|lane| [reals[lane], imaginaries[lane]]))]
}

/// Each word of the entry that a digit's low bits number.
fn chosen(machine: &mut Machine, entries: &[Vec<Value>], digit: Value) -> Vec<Value> {
    if let [only] = entries {
        return only.clone();
    }
    let (lower, upper) = entries.split_at(entries.len() / 2);
    let is_upper = machine.bit(digit, lower.len().ilog2() as usize);
    let [lower, upper] = [lower, upper].map(|half| chosen(machine, half, digit));
    upper.into_iter().zip(lower).map(|(upper, lower)| machine.select(is_upper, upper, lower)).collect()
}

fn sign(machine: &mut Machine, is_negative: Value) -> Value {
    machine.affine(is_negative, -2, 1)
}

/// Requires each turn of a loop to apply `function` to what `operands` makes of its state and its number.
fn require_turns(
    machine: &mut Machine,
    (initial, out, count): (&[Pair], Buffer, usize),
    function: &Function,
    mut operands: impl FnMut(&mut Machine, Vec<Pair>, usize) -> Vec<Vec<Pair>>,
) -> Result<()> {
    let (field, turns) = (field(), machine.turns().to_vec());
    let last = field.results(machine, out, initial.len())?;
    machine.require(turns.len() == count, "the loop does not keep its state in one place")?;
    let states = turns.iter().map(|[old, new]| (field.pairs_of(machine, old), field.pairs_of(machine, new)));
    let (mut ends, starts): (Vec<_>, Vec<_>) = states.unzip();
    ends.push(last);
    let operands: Vec<_> = starts.into_iter().enumerate().map(|(turn, state)| operands(machine, state, turn)).collect();

    let ring = field.ring();
    let point = machine.random_point(&ring, &[]);
    let mut wrong = field.first_wrong(&point, &Function::identity(initial.len()), &[initial.to_vec()], &ends[0])?;
    for (operands, end) in operands.iter().zip(&ends[1..]) {
        wrong = wrong.or(field.first_wrong(&point, function, operands, end)?);
    }
    machine.require(wrong.is_none(), "a turn of the loop that leads to this store may differ from the formula's")
}

/// `(point, table, digits, count)`. `addend` is given a turn's number and digit.
fn for_each_digit<'a>(
    attempt: &Attempt<'a>,
    machine: &mut Machine<'a>,
    (table, count): (&[Value], usize),
    function: &Function,
    addend: impl Fn(&mut Machine, usize, Value) -> Vec<Pair>,
) -> Result<()> {
    let (initial, digits) = (field().any_pairs(machine, 2), machine.words(count, 32));
    let point = field().in_out(machine, &initial, 2);
    let [table, digits_pointer] = [table, &digits].map(|words| machine.pointer_to(words, 32));
    machine.follow_through_loop(&lanes_of(&initial));
    machine.call(attempt.kernel, &[point.into(), table, digits_pointer, Argument::Number(count)])?;
    require_turns(machine, (&initial, point, count), function, |machine, mut state, turn| {
        let is_negated = machine.bit(digits[turn], FLIP_BIT);
        let signs = [sign(machine, is_negated), ONE];
        state[0] = Pair::sum_of_multiples(machine, &state[..1], &signs);
        vec![state, addend(machine, turn, digits[turn])]
    })
}

fn ladder(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let entries: Vec<Vec<Value>> = (0..8).map(|_| lanes_of(&field().any_pairs(machine, 2))).collect();
    let step = Function {
        evaluate: Box::new(|f, x| {
            Add.evaluate(f, &Double.evaluate(f, &[x[0][0], x[0][1]], &[]), &[x[1][0], x[1][1]]).to_vec()
        }),
        ..Function::of(Add)
    };
    for_each_digit(attempt, machine, (&entries.concat(), count), &step, |machine, _, digit| {
        let entry = chosen(machine, &entries, digit);
        field().pairs_of(machine, &entry)
    })
}

/// A block holds the first vector of each of its 16 entries, then the second, and so on.
fn comb(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let blocks: Vec<Vec<Vec<Value>>> = (0..count).map(|_| (0..16).map(|_| any_packed(machine)).collect()).collect();
    let word = |at: usize| blocks[at / 384][at / 4 % 16][at % 384 / 64 * 4 + at % 4];
    let table: Vec<Value> = (0..384 * count).map(word).collect();
    for_each_digit(attempt, machine, (&table, count), &Function::of(AddAffine), |machine, turn, digit| {
        let entry = chosen(machine, &blocks[turn], digit);
        unpacked(machine, &entry)
    })
}

/// `(point, addend)`
fn add_packed(attempt: &Attempt) -> Result<()> {
    let machine = &mut attempt.machine();
    let (initial, words) = (field().any_pairs(machine, 2), any_packed(machine));
    let (point, addend) = (field().in_out(machine, &initial, 2), machine.pointer_to(&words, 32));
    machine.call(attempt.kernel, &[point.into(), addend])?;
    let operands = [initial, unpacked(machine, &words)];
    field().require(machine, &Function::of(AddAffine), &operands, point)
}

/// `(out, elements, count)`
fn load(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let parts: Vec<[Value; 4]> = (0..4 * count).map(|_| any_part(machine)).collect();
    let (out, elements) = (field().in_out(machine, &[], count), machine.pointer_to(parts.as_flattened(), 32));
    machine.call(attempt.kernel, &[out.into(), elements, Argument::Number(count)])?;
    for (result, parts) in field().results(machine, out, count)?.iter().zip(parts.chunks(4)) {
        for (&part, words) in result.elements.as_flattened().iter().zip(parts) {
            let expected = machine.integer(words, 32);
            machine.require_equal(part, expected)?;
        }
    }
    Ok(())
}

/// `(out, a, b, factors)`, where `out` may be `a`.
fn combine(attempt: &Attempt, is_in_place: bool) -> Result<()> {
    let machine = &mut attempt.machine();
    let (terms, factors) = (field().any_pairs(machine, 2), any_factors(machine, 2));
    let out = field().in_out(machine, &terms[..usize::from(is_in_place)], 1);
    let [a, b, factors_pointer] =
        [&terms[0].lanes, &terms[1].lanes, &factors].map(|words| machine.pointer_to(words, 32));
    machine.call(attempt.kernel, &[out.into(), if is_in_place { out.into() } else { a }, b, factors_pointer])?;
    let sum = Pair::sum_of_multiples(machine, &terms, &factors);
    field().require_pair(machine, sum, out)
}

/// `(a, mask, mask)`
fn negate(attempt: &Attempt) -> Result<()> {
    let machine = &mut attempt.machine();
    let (pairs, masks) = (field().any_pairs(machine, 1), [machine.mask(), machine.mask()]);
    let a = field().in_out(machine, &pairs, 1);
    machine.call(attempt.kernel, &[a.into(), masks[0].1, masks[1].1])?;
    let signs = masks.map(|(is_negated, _)| sign(machine, is_negated));
    let negated = Pair::sum_of_multiples(machine, &pairs, &signs);
    field().require_pair(machine, negated, a)
}

/// `(a, b)` multiplies the real parts of `a` by those of `b`.
fn mul_residues(attempt: &Attempt) -> Result<()> {
    let machine = &mut attempt.machine();
    let pairs = field().any_pairs(machine, 2);
    let (a, b) = (field().in_out(machine, &pairs[..1], 1), machine.pointer_to(&pairs[1].lanes, 32));
    machine.call(attempt.kernel, &[a.into(), b])?;
    let [own, other] = [0, 1].map(|index| pairs[index].elements);
    let expected = Pair::of([0, 1].map(|lane| [machine.mul(own[lane][0], other[lane][0]), own[lane][1]]));
    field().require_pair(machine, expected, a)
}

/// `(a, count)` squares the real parts, and takes the imaginary parts (c, m) to (2c^2 - m^2, m^2).
fn square_residues(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let initial = field().any_pairs(machine, 1);
    let a = field().in_out(machine, &initial, 1);
    machine.follow_through_loop(&lanes_of(&initial));
    machine.call(attempt.kernel, &[a.into(), Argument::Number(count)])?;
    require_turns(machine, (&initial, a, count), &Function::identity(1), |machine, state, _| {
        let [[first, cc], [second, mm]] = state[0].elements.map(|parts| parts.map(|part| machine.mul(part, part)));
        vec![vec![Pair::of([[first, machine.combine((cc, 2.into()), (mm, (-1).into()))], [second, mm]])]]
    })
}

pub fn prove(attempt: &Attempt) -> Result<()> {
    // A loop's turns are the same whatever its count, so the longest run holds those of the shorter ones.
    let for_counts = |most: usize, prove: fn(&Attempt, usize) -> Result<()>| {
        [0, 1, 2, 3, most].into_iter().try_for_each(|count| prove(attempt, count))
    };
    match attempt.name {
        "ladder" => for_counts(LADDER_TURNS, ladder),
        "comb" => for_counts(COMB_TURNS, comb),
        "square_residues" => for_counts(SQUARINGS, square_residues),
        "load" => for_counts(LOADED_PAIRS, load),
        "add_packed" => add_packed(attempt),
        "combine" => combine(attempt, false).and(combine(attempt, true)),
        "negate" => negate(attempt),
        "mul_residues" => mul_residues(attempt),
        "lookup" => scans::of_pairs(attempt),
        name => {
            let Some(function) = function(name) else { return attempt.no_contract() };
            (0..2).try_for_each(|shared| {
                field().prove(&mut attempt.machine(), &function, shared, |machine, out, operands| {
                    machine.call(attempt.kernel, &[out, operands[0], operands[1]].map(Argument::from))
                })
            })
        }
    }
}
