//! ChaCha20 and Poly1305, as RFC 8439 defines them. A message has any length, so their loops are run for a few turns,
//! each of which takes and leaves the same state.

use super::Attempt;
use super::inputs::in_lane;
use crate::algebra::{ONE, Range, Value, power};
use crate::assembly::Architecture;
use crate::machine::{Argument, Machine};
use anyhow::Result;

const MOST_TURNS: usize = 3;
const COUNTER: usize = 12;

fn block(machine: &mut Machine, initial: &[Value]) -> Vec<Value> {
    let mut x = initial.to_vec();
    for (round, column) in (0..20).flat_map(|round| (0..4).map(move |column| (round, column))) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|row| 4 * row + (column + round % 2 * row) % 4);
        for (to, from, turned, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
            x[to] = machine.add(x[to], x[from]);
            let mixed = machine.xor(x[turned], x[to]);
            x[turned] = machine.rotate_left(mixed, bits);
        }
    }
    x.into_iter().zip(initial).map(|(mixed, &start)| machine.add(mixed, start)).collect()
}

/// `(data, state, count)`. The state has the fifth block's counter, and after it come those of the first four.
fn chacha20(attempt: &Attempt, count: usize) -> Result<()> {
    let machine = &mut attempt.machine();
    let is_aarch64 = attempt.kernel.architecture == Architecture::Aarch64;
    let batch = 4 + usize::from(is_aarch64) + usize::from(attempt.kernel.path.contains("/wide/"));
    let (mut words, plain) = (machine.words(16, 32), machine.words(16 * batch * count, 32));
    let first = words[COUNTER];
    let state_at = |machine: &mut Machine, words: &[Value], block: usize| {
        let counters = [4, 0, 1, 2, 3].map(|offset| machine.affine(first, 1, block + offset));
        [&words[..COUNTER], &counters[..1], &words[COUNTER + 1..], &counters[1..]].concat()
    };
    let initial = state_at(machine, &words, 0);
    let (data, state) = (machine.in_out(&plain, 32, 0), machine.in_out(&initial, 32, 0));
    machine.call(attempt.kernel, &[data.into(), state.into(), Argument::Number(count)])?;

    let mut last = state_at(machine, &words, batch * count);
    if !is_aarch64 {
        last[COUNTER] = initial[COUNTER];
    }
    machine.require_lanes(state, &last, 32)?;
    let mut sealed = Vec::new();
    for (number, plain) in plain.chunks(16).enumerate() {
        words[COUNTER] = machine.affine(first, 1, number);
        let stream = block(machine, &words);
        sealed.extend(stream.into_iter().zip(plain).map(|(stream, &plain)| machine.xor(plain, stream)));
    }
    machine.require_lanes(data, &sealed, 32)
}

/// `(sums, powers, data, count)`. A turn takes each lane s to s k3 + m0 k2 + m1 k1 + m2 k0 + m3, for the four powers k and
/// its own four of eight blocks.
fn poly1305(attempt: &Attempt, count: usize) -> Result<()> {
    let (machine, bits) = (&mut attempt.machine(), 26);
    let limb = Range::new(0, power(bits) + power(10) - 1);
    let (old, powers, data) =
        (machine.many(10, &limb), [(); 4].map(|()| machine.many(5, &limb)), machine.words(32 * count, 32));
    let mut words = Vec::new();
    for limbs in &powers {
        words.extend(limbs.iter().copied().chain(limbs[1..].iter().map(|&limb| machine.affine(limb, 5, 0))));
    }
    let (sums, [powers_pointer, data_pointer]) =
        (machine.in_out(&old, 32, 0), [&words, &data].map(|it| machine.pointer_to(it, 32)));
    machine.call(attempt.kernel, &[sums.into(), powers_pointer, data_pointer, Argument::Number(count)])?;

    let (new, powers) =
        (machine.results(sums, 0, &vec![limb; 10], 32)?, powers.map(|limbs| machine.integer(&limbs, bits)));
    let blocks: Vec<Value> = data.chunks(4).map(|words| machine.integer(&[words, &[ONE]].concat(), 32)).collect();
    (0..2).try_for_each(|lane| {
        let [old, new] = [&old, &new].map(|limbs| machine.integer(&in_lane(limbs, lane), bits));
        let expected = in_lane(&blocks, lane).chunks(4).fold(old, |sum, blocks| {
            let products = machine.column_of(&powers, &[sum, blocks[0], blocks[1], blocks[2]], 3);
            machine.add(products, blocks[3])
        });
        let error = machine.sub(new, expected);
        machine.require_multiple(error, &(power(130) - 5), &[])
    })
}

pub fn prove(attempt: &Attempt) -> Result<()> {
    match attempt.name {
        "chacha20" => (0..=MOST_TURNS).try_for_each(|count| chacha20(attempt, count)),
        "poly1305" => (0..=MOST_TURNS).try_for_each(|count| poly1305(attempt, count)),
        _ => attempt.no_contract(),
    }
}
