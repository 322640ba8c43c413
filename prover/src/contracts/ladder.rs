//! X25519's ladder: `(state, masks, count)`. Its loop is run for a few turns, each of which takes and leaves the same
//! state.

use super::Attempt;
use super::elements::{Field, Layout, Pair};
use super::residues::{Function, Residues};
use crate::algebra::{Range, Value, ZERO, power};
use crate::formulas::edwards::LadderStep;
use crate::formulas::{Formula, Lanes};
use crate::machine::Argument;
use anyhow::Result;

const MOST_TURNS: usize = 2;

/// The state is the points' X, their Z, and u in a second lane. A choice of one doubles the second point.
fn climb(f: &Residues, operands: &[Vec<usize>]) -> Vec<usize> {
    let ([x, z, u], choices) = ([0, 1, 2].map(|index| operands[0][index]), &operands[1]);
    let (start, u) = ([f.firsts(&x, &z), f.seconds(&x, &z)], f.seconds(&u, &u));
    let [double, sum] = choices.iter().fold(start, |[first, second], choice| {
        let chosen = f.add(&first, &f.mul(choice, &f.sub(&second, &first)));
        LadderStep.evaluate(f, &[first, second], &[chosen, u])
    });
    vec![f.firsts(&double, &sum), f.seconds(&double, &sum), u]
}

fn turns(attempt: &Attempt, count: usize) -> Result<()> {
    let (machine, field) = (&mut attempt.machine(), Field::new(Layout::Ladder, power(255) - 19, 0));
    let (pairs, choices) = (field.any_pairs(machine, 3), machine.many(count, &Range::bits(1)));
    let masks: Vec<Value> = choices.iter().map(|&choice| machine.affine(choice, -1, 0)).collect();
    let (state, masks) = (field.in_out(machine, &pairs, 3), machine.pointer_to(&masks, 32));
    machine.call(attempt.kernel, &[state.into(), masks, Argument::Number(count)])?;

    let choices = choices.into_iter().map(|choice| Pair::of([[choice, ZERO]; 2])).collect();
    let function =
        Function { operands: vec![3, count], outputs: 3, unspecified: Some((2, 0)), evaluate: Box::new(climb) };
    field.require(machine, &function, &[pairs, choices], state)
}

pub fn prove(attempt: &Attempt) -> Result<()> {
    match attempt.name {
        "x25519_ladder" => (0..=MOST_TURNS).try_for_each(|count| turns(attempt, count)),
        _ => attempt.no_contract(),
    }
}
