//! The dual SOS multiplication and squaring of Cuiman Márquez, Cabrera Sarmiento and Sánchez-Solano, "Speeding up
//! elliptic curve arithmetic on ARM processors using NEON instructions".
//!
//! Two Montgomery products run in the two lanes, on full 32-bit limbs, for any odd modulus of up to 640 bits.

use super::kernels;
use crate::backend::Neon;
use crate::words::{ANY_LENGTH, Constants, MAX_WORDS, Ring};
use core::mem::MaybeUninit;

/// For each word, the lower halves of both lanes and then the upper halves. Only the modulus's length is written.
type Interleaved = [MaybeUninit<[u32; 4]>; MAX_WORDS];

/// Two double-length products, with a 64-bit column for each limb.
type Columns = MaybeUninit<[[[u64; 2]; 2]; 2 * MAX_WORDS]>;

/// Two products of plain integers below the modulus: `a * b`, or `a * a` if there is no `b`.
///
/// A second Montgomery product, by R^2, takes away the first one's factor.
#[inline]
pub(crate) fn mul(_: Neon, constants: &Constants, out: [&mut [u64]; 2], a: [&[u64]; 2], b: Option<[&[u64]; 2]>) {
    let words = Ring::<ANY_LENGTH>(constants).len();
    let (mut left, mut right) = ([const { MaybeUninit::uninit() }; _], [const { MaybeUninit::uninit() }; _]);
    let mut columns = Columns::uninit();
    let (columns, modulus) = (columns.as_mut_ptr().cast::<[[u64; 2]; 2]>(), constants.modulus.as_ptr().cast());
    let (inverse, left) = (constants.neg_inverse as u32 as usize, interleave(&mut left, a, words));

    // SAFETY: NEON is present, and there are 1 to `MAX_WORDS` words. Each buffer has room for that many, and is
    // written, by `interleave` or by a kernel, before it is read.
    let product = unsafe {
        let reduce =
            || kernels::dual_sos_reduce(left, columns.cast(), columns.add(words).cast(), modulus, inverse, words);
        match b {
            Some(b) => kernels::dual_sos_mul(columns.cast(), left, interleave(&mut right, b, words), words),
            None => kernels::dual_sos_square(columns.cast(), left, words),
        }
        reduce();
        kernels::dual_sos_mul(columns.cast(), left, interleave(&mut right, [&constants.r_squared; 2], words), words);
        reduce();
        core::slice::from_raw_parts(left.cast::<[u32; 4]>(), words)
    };

    let [first, second] = out;
    for ((first, second), limbs) in first.iter_mut().zip(second).zip(product) {
        let word = |lane: usize| u64::from(limbs[lane]) | u64::from(limbs[lane + 2]) << 32;
        (*first, *second) = (word(0), word(1));
    }
}

/// Writes `words` entries, and gives their address.
#[inline(always)]
fn interleave(out: &mut Interleaved, lanes: [&[u64]; 2], words: usize) -> *mut u32 {
    for ((out, &first), &second) in out[..words].iter_mut().zip(&lanes[0][..words]).zip(&lanes[1][..words]) {
        out.write([first as u32, second as u32, (first >> 32) as u32, (second >> 32) as u32]);
    }
    out.as_mut_ptr().cast()
}
