//! Table scans. Each runs with a secret index, which must steer no address or branch, and with every index.

use super::Attempt;
use crate::algebra::{Range, Value, ZERO};
use crate::machine::{Argument, Machine};
use anyhow::Result;

/// The longest table that the library scans.
const MOST_ENTRIES: usize = 32;

/// No index stands for any.
fn index(machine: &mut Machine, index: Option<usize>) -> Value {
    match index {
        Some(index) => machine.constant(index),
        None => machine.any(&Range::bits(32)),
    }
}

/// Entries of `words` each, with `gap` words between them. `arguments` are those after `out` and the table.
fn in_rows(
    attempt: &Attempt,
    [words, gap, entries]: [usize; 3],
    arguments: impl Fn(Argument) -> [Argument; 3],
) -> Result<()> {
    for wanted in (0..=entries).map(Some).chain([None]) {
        let machine = &mut attempt.machine();
        let table = machine.words((entries * (words + gap)).saturating_sub(gap), 32);
        let (out, secret) = (machine.output(4 * words), Argument::Secret(index(machine, wanted)));
        let arguments = [&[out.into(), machine.pointer_to(&table, 32)][..], &arguments(secret)].concat();
        machine.call(attempt.kernel, &arguments)?;
        if let Some(wanted) = wanted {
            let entry = table.get(wanted * (words + gap)..).and_then(|rest| rest.get(..words));
            machine.require_lanes(out, entry.unwrap_or(&vec![ZERO; words]), 32)?;
        }
    }
    Ok(())
}

/// `(out, table, entries, index, stride)`, for a strip of 8-byte units.
pub fn of_strips(attempt: &Attempt, units: usize) -> Result<()> {
    let mut sizes = (0..=MOST_ENTRIES).map(|entries| [2 * units, 2 * (entries % 3), entries]);
    sizes.try_for_each(|sizes @ [words, gap, entries]| {
        in_rows(attempt, sizes, |index| [Argument::Number(entries), index, Argument::Number(4 * (words + gap))])
    })
}

/// `(out, table, gap, count, index)`, for one of the two pairs of each of FourQ's entries.
pub fn of_pairs(attempt: &Attempt) -> Result<()> {
    (0..=MOST_ENTRIES).try_for_each(|count| {
        in_rows(attempt, [20, 20, count], |index| [Argument::Number(80), Argument::Number(count), index])
    })
}

/// `(out, table, indices, vectors)`, where the table holds the first vector of every entry, then the second, and so on.
pub fn of_powers(attempt: &Attempt, entries: usize) -> Result<()> {
    let with_every_index = (0..entries).map(|wanted| (2, Some(wanted)));
    // Those of up to 8192 bits, for one modulus and for two.
    let lengths =
        (1..=16usize).flat_map(|blocks| [(9 * blocks).div_ceil(2), 9 * blocks]).map(|vectors| (vectors, None));
    for (vectors, wanted) in with_every_index.chain(lengths) {
        let machine = &mut attempt.machine();
        let chosen = [0, 1, 2, 3].map(|word| wanted.map(|wanted| (wanted + 5 * word) % entries));
        let indices = chosen.map(|chosen| index(machine, chosen));
        let (out, table) = (machine.output(16 * vectors), machine.words(4 * entries * vectors, 32));
        let [table_pointer, indices] = [&table[..], &indices].map(|words| machine.pointer_to(words, 32));
        machine.call(attempt.kernel, &[out.into(), table_pointer, indices, Argument::Number(vectors)])?;
        let expected =
            (0..4 * vectors).map(|word| Some(table[4 * (word / 4 * entries + chosen[word % 4]?) + word % 4]));
        if let Some(expected) = expected.collect::<Option<Vec<Value>>>() {
            machine.require_lanes(out, &expected, 32)?;
        }
    }
    Ok(())
}

/// `(space, lines)`
pub fn clear(attempt: &Attempt) -> Result<()> {
    (0..=32).chain([1024]).try_for_each(|lines| {
        let machine = &mut attempt.machine();
        let space = machine.output(64 * lines);
        machine.call(attempt.kernel, &[space.into(), Argument::Number(lines)])?;
        machine.require_lanes(space, &vec![ZERO; 16 * lines], 32)
    })
}
