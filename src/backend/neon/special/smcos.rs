//! Cascade operand scanning for specific moduli (SMCOS): single products modulo P-192, secp256k1 and numsp256d1.
//!
//! The vector unit multiplies and folds the upper half, and leaves columns. The core then aligns them.

use super::kernels;
use crate::backend::Neon;
use crate::backend::field::Prime;
use crate::words;
use crate::words::Mask;
use core::mem::MaybeUninit;

const MAX: u64 = u64::MAX;

/// A prime just below a power of 2^64.
pub(crate) struct Special {
    kernel: unsafe extern "C" fn(columns: *mut u32, a: *const u32, b: *const u32),
    /// How far below, in 32-bit limbs.
    gap: [u32; 3],
}

impl Special {
    pub(crate) const fn of(modulus: &[u64]) -> Option<Self> {
        match modulus {
            [MAX, 0xffff_ffff_ffff_fffe, MAX] => Some(Self { kernel: kernels::smcos_p192, gap: [1, 0, 1] }),
            [0xffff_fffe_ffff_fc2f, MAX, MAX, MAX] => Some(Self { kernel: kernels::smcos_secp256k1, gap: [977, 1, 0] }),
            [0xffff_ffff_ffff_ff43, MAX, MAX, MAX] => {
                Some(Self { kernel: kernels::smcos_numsp256d1, gap: [189, 0, 0] })
            }
            _ => None,
        }
    }
}

/// `a * b mod p`, fully reduced, if the prime has a kernel.
#[inline(always)]
pub(crate) fn mul<P: Prime, const N: usize>(_: Neon, a: &[u64; N], b: &[u64; N]) -> Option<[u64; N]> {
    let special = const { if P::WORDS.len() == N { Special::of(P::WORDS) } else { None } }?;
    let mut columns = MaybeUninit::<[[u64; 2]; N]>::uninit();
    // SAFETY: NEON is present. The kernel is for N words, and writes all of its 2N columns.
    let columns = unsafe {
        (special.kernel)(columns.as_mut_ptr().cast(), a.as_ptr().cast(), b.as_ptr().cast());
        columns.assume_init_ref()
    };
    Some(align(columns, special.gap, P::WORDS))
}

/// Takes off one p more than the top column's overflow asks for, by folding, and adds the columns up.
///
/// That leaves a value between -p and p. It is negative exactly when the sum does not carry out, and then gets p back.
#[inline(always)]
fn align<const N: usize>(columns: &[[u64; 2]; N], gap: [u32; 3], modulus: &[u64]) -> [u64; N] {
    let gap = |index: usize| u64::from(gap.get(index).copied().unwrap_or(0));
    let folds = ((columns[N - 1][1] >> 32) as u32).wrapping_add(1);
    let column = |index: usize| columns[index % N][index / N].wrapping_add(u64::from(folds).wrapping_mul(gap(index)));

    let (mut even, mut odd, mut below) = ([0; N], [0; N], 0);
    for word in 0..N {
        let straddling = column(2 * word + 1);
        (even[word], odd[word], below) = (column(2 * word), straddling << 32 | below >> 32, straddling);
    }
    let carried = Mask::from_bit(words::add(&mut even, &odd));
    words::add_if(&mut even, modulus, !carried);
    even
}
