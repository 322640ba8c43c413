//! Poly1305, over whole blocks.

use crate::backend::cipher::{Cipher, Limbs, RUN};
use crate::words::long_product;
use core::array::from_fn;
use zeroize::Zeroizing;

const BITS: usize = 26;
const LIMB: u32 = (1 << BITS) - 1;
/// Fewer runs do not repay the powers of r.
const FEWEST_RUNS: usize = 2;

pub(super) struct Poly1305<'k> {
    cipher: &'static Cipher,
    r: Zeroizing<Limbs>,
    pad: &'k [u8; 16],
    /// It lacks the last product by r.
    sum: Zeroizing<Limbs>,
}

/// The integer with `top` above its 128 bits.
#[inline(always)]
fn split(integer: u128, top: u32) -> Limbs {
    from_fn(|limb| (integer >> (BITS * limb)) as u32 & LIMB | if limb == 4 { top << 24 } else { 0 })
}

/// `a * b + c`
fn mul_add(a: &Limbs, b: &Limbs, c: &Limbs) -> Limbs {
    let (mut out, mut carry, wrapped) = ([0; 5], 0, b.map(|limb| 5 * limb));
    for column in 0..5 {
        let factor = |limb: usize| if limb <= column { b[column - limb] } else { wrapped[5 + column - limb] };
        let sum = (0..5).fold(carry + u64::from(c[column]), |sum, limb| sum + long_product(a[limb], factor(limb)));
        (out[column], carry) = (sum as u32 & LIMB, sum >> BITS);
    }
    let lowest = out[0] + 5 * carry as u32;
    (out[0], out[1]) = (lowest & LIMB, out[1] + (lowest >> BITS));
    out
}

impl<'k> Poly1305<'k> {
    #[inline]
    pub fn new(cipher: &'static Cipher, key: &'k [u8; 32]) -> Self {
        let halves = key.as_chunks().0;
        let r = split(u128::from_le_bytes(halves[0]) & 0x0fff_fffc_0fff_fffc_0fff_fffc_0fff_ffff, 0);
        Self { cipher, r: Zeroizing::new(r), pad: &halves[1], sum: Zeroizing::default() }
    }

    /// Takes in the bytes, and zeros up to the end of a block.
    pub fn update_padded(&mut self, mut bytes: &[u8]) {
        let (runs, rest) = bytes.as_chunks::<RUN>();
        if let Some(absorb) = self.cipher.absorb.filter(|_| runs.len() >= FEWEST_RUNS) {
            let mut powers = Zeroizing::new([mul_add(&self.r, &self.r, &[0; 5]); 4]);
            (1..4).for_each(|index| powers[index] = mul_add(&powers[index / 2], &powers[(index - 1) / 2], &[0; 5]));
            let mut sums = Zeroizing::new([[0; 5], *self.sum]);
            absorb(&mut sums, &powers, runs);
            (*self.sum, bytes) = (mul_add(&sums[0], &self.r, &sums[1]), rest);
        }
        let (blocks, rest) = bytes.as_chunks();
        let mut last = [0; 16];
        last[..rest.len()].copy_from_slice(rest);
        for block in blocks.iter().chain((!rest.is_empty()).then_some(&last)) {
            *self.sum = mul_add(&self.sum, &self.r, &split(u128::from_le_bytes(*block), 1));
        }
    }

    #[inline]
    pub fn finish(&self) -> [u8; 16] {
        let limbs = Zeroizing::new(mul_add(&self.sum, &self.r, &[0; 5]));
        // The sum is below 2p, and is p or more if adding 5 reaches 2^130. Taking p away then adds 5 to its low bits.
        let reaches_p = limbs.iter().fold(5, |carry, limb| (carry + limb) >> BITS);
        let low = limbs.iter().rev().fold(0_u128, |high, &limb| (high << BITS).wrapping_add(limb.into()));
        low.wrapping_add((5 * reaches_p).into()).wrapping_add(u128::from_le_bytes(*self.pad)).to_le_bytes()
    }
}

/// No key of the AEAD can be chosen so, and so these cases are here.
#[test]
fn sums_beside_the_modulus_and_the_largest_limbs_are_right() {
    use num_bigint::BigUint;

    let p = (BigUint::from(1_u8) << 130) - 5_u8;
    let check = |r: u128, blocks: &[[u8; 16]]| {
        let key = [r.to_le_bytes(), [0xff; 16]];
        let mut mac = Poly1305::new(crate::backend::select::cipher(), key.as_flattened().try_into().unwrap());
        mac.update_padded(blocks.as_flattened());
        let step = |sum, block: &[u8; 16]| (sum + BigUint::from_bytes_le(&[&block[..], &[1]].concat())) * r % &p;
        let expected: BigUint = (blocks.iter().fold(BigUint::ZERO, step) + u128::MAX) & BigUint::from(u128::MAX);
        assert_eq!(BigUint::from_bytes_le(&mac.finish()), expected, "{r:x}, {} blocks", blocks.len());
    };
    for count in 3..=40 {
        check(0x0fff_fffc_0fff_fffc_0fff_fffc_0fff_ffff, &[[0xff; 16]; 40][..count]);
        // With r = 1 the blocks are only added. Each four top bits add 5, and three more leave the sum 2^128 short.
        for distance in (0..12).filter(|_| count % 4 == 3) {
            let mut blocks = std::vec![[0; 16]; count];
            blocks[1] = (u128::MAX - 5 * (count as u128 / 4) - distance).to_le_bytes();
            check(1, &blocks);
        }
    }
}
