//! ChaCha20 on four lanes, with further blocks in core registers on aarch64, and Poly1305 on two.
//!
//! The only way in is through [`cipher`], which takes a [`Neon`].

#[rustfmt::skip]
mod generated;

use super::Neon;
use crate::backend::cipher::{Cipher, Limbs, RUN};
use core::array::from_fn;
#[cfg(target_arch = "aarch64")]
use generated::wide;
use generated::{chacha20, poly1305};
use zeroize::Zeroizing;

const fn batch(is_wide: bool) -> usize {
    64 * if cfg!(target_arch = "aarch64") { 5 + is_wide as usize } else { 4 }
}

/// With the schedules for wide cores, or for the others.
#[inline(always)]
pub(crate) fn cipher<const WIDE: bool>(_: Neon) -> &'static Cipher {
    &const { Cipher { batch: batch(WIDE), add_stream: add_stream::<WIDE>, absorb: Some(absorb::<WIDE>) } }
}

fn add_stream<const WIDE: bool>(state: &mut [u32; 16], data: &mut [u8]) {
    let mut extended = Zeroizing::new([0; 20]);
    extended[..16].copy_from_slice(state);
    for (place, ahead) in [16, 17, 18, 19, 12].into_iter().zip(0..) {
        extended[place] = state[12].wrapping_add(ahead);
    }
    // SAFETY: NEON is there, and the data has so many batches.
    unsafe { tiered!(chacha20)(data.as_mut_ptr().cast(), extended.as_mut_ptr(), data.len() / batch(WIDE)) };
    state[12] = extended[16];
}

fn absorb<const WIDE: bool>(sums: &mut [Limbs; 2], powers: &[Limbs; 4], runs: &[[u8; RUN]]) {
    let factors = |limbs: Limbs| from_fn::<_, 9, _>(|word| if word < 5 { limbs[word] } else { 5 * limbs[word - 4] });
    let powers = Zeroizing::new(powers.map(factors));
    let mut lanes: Zeroizing<[u32; 10]> = Zeroizing::new(from_fn(|word| sums[word % 2][word / 2]));
    // SAFETY: NEON is there, and each buffer is as long as the contract says.
    unsafe { tiered!(poly1305)(lanes.as_mut_ptr(), powers.as_ptr().cast(), runs.as_ptr().cast(), runs.len()) };
    *sums = from_fn(|lane| from_fn(|limb| lanes[2 * limb + lane]));
}
