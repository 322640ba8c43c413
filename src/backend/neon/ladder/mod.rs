//! X25519's ladder on aarch64, in ten signed limbs that have 26 and 25 bits by turns.

#[rustfmt::skip]
mod generated;

use super::Neon;
use crate::words::{self, Mask};
use core::array::from_fn;
use generated::{wide, x25519_ladder};

type Words = [u64; 4];

const LIMBS: usize = 10;
const PRIME: Words = [u64::MAX - 18, u64::MAX, u64::MAX, u64::MAX >> 1];

/// Two elements with their limbs interleaved.
type Pair = [[u32; 2]; LIMBS];

const fn position(limb: usize) -> usize {
    (51 * limb).div_ceil(2)
}

#[inline]
fn limb_of(element: &Words, limb: usize) -> u32 {
    words::bits_at(element, position(limb), position(limb + 1) - position(limb))
}

/// The first lane, fully reduced. With p added, its limbs are positive and it is below 3p.
fn reduced(pair: &Pair) -> Words {
    let (mut sum, mut limbs) = (0u128, (0..LIMBS).peekable());
    let mut element = from_fn(|word| {
        while let Some(limb) = limbs.next_if(|&limb| position(limb) / 64 == word) {
            sum += u128::from(pair[limb][0].wrapping_add(limb_of(&PRIME, limb))) << (position(limb) % 64);
        }
        let low = sum as u64;
        sum >>= 64;
        low
    });
    words::reduce_once(&mut element, sum as u64, &PRIME);
    words::reduce_once(&mut element, 0, &PRIME);
    element
}

/// With the schedule for wide cores, or for the others. It leaves its stack to the caller's guard.
#[inline(always)]
pub(crate) fn ladder<const WIDE: bool>(_: Neon) -> fn(&Words, &Words) -> [Words; 2] {
    |changes, u| {
        let u = |limb: usize| limb_of(u, limb);
        let one = |limb: usize| u32::from(limb == 0);
        let mut state: [Pair; 3] = [from_fn(|i| [one(i), u(i)]), from_fn(|i| [0, one(i)]), from_fn(|i| [0, u(i)])];
        let mut masks = [0; 256];
        for (masks, word) in masks.as_chunks_mut::<64>().0.iter_mut().zip(changes.iter().rev()) {
            masks.iter_mut().zip((0..64).rev()).for_each(|(mask, bit)| *mask = Mask::from_bit(word >> bit).u32());
        }
        let masks = &masks[1..];
        // SAFETY: NEON is there, and each buffer is as long as the contract says.
        unsafe { tiered!(x25519_ladder)(state.as_mut_ptr().cast(), masks.as_ptr(), masks.len()) };
        [reduced(&state[1]), reduced(&state[0])]
    }
}

#[test]
fn limbs_at_the_ends_of_their_range_reduce_as_in_num_bigint() {
    use num_bigint::BigInt;
    let prime: BigInt = (BigInt::from(1) << 255) - 19;
    let ends = |limb: usize| {
        let full: i32 = 1 << (position(limb + 1) - position(limb));
        [-1 << 14, 0, limb_of(&PRIME, limb) as i32, full + (1 << 14)]
    };
    for choices in 0..1 << 8 {
        // The lowest limb, the highest, and the even and the odd ones between.
        let choice = |limb: usize| choices >> (2 * [0, 1, 2, 1, 2, 1, 2, 1, 2, 3][limb]) & 3;
        let limbs: [i32; LIMBS] = from_fn(|limb| ends(limb)[choice(limb)]);
        let value: BigInt = (0..LIMBS).map(|limb| BigInt::from(limbs[limb]) << position(limb)).sum();
        let words = reduced(&limbs.map(|limb| [limb as u32, 0]));
        let result: BigInt = (0..4).map(|word| BigInt::from(words[word]) << (64 * word)).sum();
        assert_eq!(result, (value + &prime) % &prime, "{limbs:?}");
    }
}
