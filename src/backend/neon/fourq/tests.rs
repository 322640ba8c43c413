//! Every kernel beside the portable backend's, on limbs that no public input could choose.

use super::limbs::{IMAGINARY, POSITIONS, REAL};
use crate::backend::fourq::{Block, Digit, Element, Fp2, Kernel, Packed, Pair, Table, Working};
use crate::backend::neon::Neon;
use crate::backend::portable;
use crate::formulas::Lanes;
use crate::words::Mask;
use chacha20::ChaCha8Rng;
use core::array::from_fn;
use rand_core::{Rng, SeedableRng};
use std::vec::Vec;

fn plain(f: &Table, pair: &Pair) -> [Element; 2] {
    (f.elements)(pair).map(Fp2::to_words)
}

/// Six rows of packed words, which in turn are low words and high words below 2^63.
fn rows<const N: usize>(rng: &mut ChaCha8Rng) -> [[[u64; 2]; N]; 6] {
    let mut word = || [0, u64::MAX, rng.next_u64()][rng.next_u32() as usize % 3];
    from_fn(|row| from_fn(|_| from_fn(|_| word() >> (row % 2))))
}

/// Into another place, and in place.
fn both_ways<const A: usize, const B: usize>(kernel: &Kernel<A, B>, pairs: &[Pair]) -> Vec<Pair> {
    let (mut a, b, mut out) = (from_fn(|index| pairs[index]), from_fn(|index| pairs[A + index]), [Pair::ZERO; A]);
    kernel.apply(&mut out, &a, &b);
    kernel.update(&mut a, &b);
    [out, a].concat()
}

fn results(f: &Table, table: &[Working; 8], index: u32) -> Vec<[Element; 2]> {
    let ([a, b, ..], pairs, rng) = (table, table.as_flattened(), &mut ChaCha8Rng::seed_from_u64(index.into()));
    let mut results = Vec::from([
        f.mul(&a[0], &a[1]),
        f.square(&a[0]),
        f.combine([(&a[0], [2048, -2048]), (&a[1], [2047, 2047]), (&b[0], [1, -1])]),
        f.firsts(&a[0], &a[1]),
        f.seconds(&a[0], &a[1]),
        f.blend(&a[0], &a[1]),
        f.cross(&a[0], &a[1]),
    ]);
    results.extend([&f.double, &f.to_summand, &f.project].into_iter().flat_map(|kernel| both_ways(kernel, pairs)));
    results.extend([&f.tau, &f.tau_dual].into_iter().flat_map(|kernel| both_ways(kernel, pairs)));
    results.extend([&f.add, &f.psi_hat, &f.lines].into_iter().flat_map(|kernel| both_ways(kernel, pairs)));
    results.extend(both_ways(&f.next_addend, pairs));
    results.extend(both_ways(&f.phi_hat, pairs));
    results.extend(both_ways(&f.miller_step, pairs));

    let [mut squared, mut multiplied, mut conjugate, mut negated] = from_fn(|index| pairs[index]);
    (f.square_residues)(&mut squared, index % 4);
    (f.mul_residues)(&mut multiplied, &b[0]);
    (f.conjugate)(&mut conjugate);
    (f.negate_first)(&mut negated, Mask::from_bit(index));
    results.extend([squared, multiplied, conjugate, negated]);

    for flips in [0, 1] {
        let digits = |size: u32| [Digit::new(index % size, flips), Digit::new((index + 3) % size, 1)];
        let [mut laddered, mut combed, mut added, mut found] = [*a; 4];
        (f.ladder)(&mut laddered, table, &digits(8));
        (f.comb)(&mut combed, &[Block(rows(rng)), Block(rows(rng))], &digits(16));
        (f.add_packed)(&mut added, &Packed(rows(rng).map(|[row]| row)));
        (f.lookup)(&mut found, table, (index + flips) % 9);
        results.extend([laddered, combed, added, found].as_flattened());
    }
    results.iter().map(|pair| plain(f, pair)).collect()
}

/// `sign` gives -1, 0 or 1 for each pair, lane and limb. The real part's limbs come first.
fn compare_at_the_bounds(index: u32, mut sign: impl FnMut(usize, usize, usize) -> i32) {
    let Some(neon) = Neon::detect() else { return };
    let (f, wide) = (super::table::<false>(neon), super::table::<true>(neon));
    let mut table = [[Pair::ZERO; 2]; 8];
    for (number, pair) in table.as_flattened_mut().iter_mut().enumerate() {
        for (limb, place) in REAL.into_iter().chain(IMAGINARY).enumerate() {
            let largest = 6 << (POSITIONS[limb % 5 + 1] - POSITIONS[limb % 5]);
            let [first, second] = [0, 1].map(|lane| (sign(number, lane, limb) * largest) as u32);
            pair.0[place] = u64::from(first) | u64::from(second) << 32;
        }
    }
    let swapped = table.map(|entry| entry.map(|pair| Pair(pair.0.map(|word| word.rotate_left(32)))));
    for table in [table, swapped] {
        let reference = &portable::fourq::TABLE;
        let expected =
            results(reference, &table.map(|entry| reference.load(&entry.map(|pair| plain(f, &pair)))), index);
        for tier in [f, wide] {
            for (number, (actual, expected)) in results(tier, &table, index).iter().zip(&expected).enumerate() {
                assert_eq!(actual, expected, "result {number} of case {index}");
            }
        }
        let [a, b] = &table[0];
        assert_eq!(plain(f, &super::mixed_product(neon)(a, b)), plain(f, &f.mul(a, b)), "mixed, in case {index}");
    }
}

#[test]
fn no_lane_overflows_with_whole_parts_at_their_largest() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    compare_at_the_bounds(0, |_, _, _| 1);
    compare_at_the_bounds(1, |_, _, _| -1);
    for index in 0..72 {
        let signs = rng.next_u64();
        compare_at_the_bounds(index, |pair, lane, limb| (signs >> (4 * pair + 2 * lane + limb / 5) & 1) as i32 * 2 - 1);
    }
}

#[test]
fn no_lane_leaks_with_limbs_of_mixed_signs() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    (0..32).for_each(|index| compare_at_the_bounds(index, |_, _, _| (rng.next_u32() % 3) as i32 - 1));
}
