//! The layout of a pair, and the way back to native words.
//!
//! Each word holds one limb of both elements, with the first in its low half.

use crate::backend::fourq::{Fp, Fp2, Pair};

pub(super) const POSITIONS: [u32; 6] = [0, 26, 51, 77, 102, 127];
/// The words that hold each part's limbs.
pub(super) const REAL: [usize; 5] = [0, 1, 2, 3, 8];
pub(super) const IMAGINARY: [usize; 5] = [4, 5, 6, 7, 9];

pub(super) fn conjugate(Pair(words): &mut Pair) {
    for place in IMAGINARY {
        let [first, second] = [words[place] as u32, (words[place] >> 32) as u32];
        words[place] = u64::from(first.wrapping_neg()) | u64::from(second.wrapping_neg()) << 32;
    }
}

pub(super) fn elements(pair: &Pair) -> [Fp2; 2] {
    [
        Fp2 { real: part::<0>(pair, &REAL), imaginary: part::<0>(pair, &IMAGINARY) },
        Fp2 { real: part::<32>(pair, &REAL), imaginary: part::<32>(pair, &IMAGINARY) },
    ]
}

/// Of the lane that starts at this bit of each word.
#[inline(never)]
fn part<const LANE_START: u32>(Pair(words): &Pair, places: &[usize; 5]) -> Fp {
    // Adding 8p, limb by limb, makes every limb and so every carry positive.
    let (mut value, mut carry) = (0, 0);
    for (limb, place) in places.iter().copied().enumerate() {
        let width = POSITIONS[limb + 1] - POSITIONS[limb];
        let mask = (1 << width) - 1;
        let sum = ((words[place] >> LANE_START) as u32).wrapping_add(8 * mask + carry);
        value |= u128::from(sum & mask) << POSITIONS[limb];
        carry = sum >> width;
    }
    Fp::new(value) + Fp::new(carry.into())
}
