//! Cascade operand scanning on full 32-bit words.

use super::kernels;
use super::limbs::{address, address_mut, view_mut};
use crate::backend::Neon;
use crate::words::Word;
use core::mem::{MaybeUninit, take};

type Half = [Word; 512 / Word::BITS as usize];
type Kernel = unsafe extern "C" fn(*mut u32, *mut u32, *const u32, *const u32, usize);

/// Adds `strip * rows` to `sum`, which is as long as both and does not overflow.
///
/// Returns `false`, and does nothing, unless the strip has 256 or 512 bits and the rows are whole 64-bit limbs.
#[inline]
pub(crate) fn cascade(_: Neon, sum: &mut [Word], strip: &[Word], rows: &[Word]) -> bool {
    match (size_of_val(strip), size_of_val(rows) % 8) {
        (32, 0) => add_strip::<4>(kernels::cascade_256, sum, strip, rows),
        (64, 0) => add_strip::<8>(kernels::cascade_512, sum, strip, rows),
        _ => return false,
    }
    true
}

/// `a * b`, for operands of 512 bits.
#[inline(always)]
pub(crate) fn product_512(_: Neon, a: &[Word], b: &[Word]) -> [Half; 2] {
    assert!(size_of_val(a) == size_of::<Half>() && size_of_val(b) == size_of::<Half>());
    let (mut low, mut pending) = (MaybeUninit::<Half>::uninit(), MaybeUninit::<[[u64; 2]; 8]>::uninit());
    // SAFETY: the caller has NEON, the lengths are those of the kernel's contract, and the kernel fills both outputs.
    let (low, pending) = unsafe {
        kernels::cascade_product_512(low.as_mut_ptr().cast(), pending.as_mut_ptr().cast(), address(a), address(b));
        (low.assume_init(), pending.assume_init_mut())
    };
    let mut high = [0; _];
    carry_pending(&mut high, pending);
    [low, high]
}

#[inline]
fn add_strip<const LIMBS: usize>(kernel: Kernel, sum: &mut [Word], strip: &[Word], rows: &[Word]) {
    assert!(sum.len() == strip.len() + rows.len() && size_of_val(strip) == 8 * LIMBS);
    let mut pending = MaybeUninit::<[[u64; 2]; LIMBS]>::uninit();
    // SAFETY: the caller has NEON, the lengths are those of the kernel's contract, and the kernel fills `pending`.
    let pending = unsafe {
        kernel(address_mut(sum), pending.as_mut_ptr().cast(), address(strip), address(rows), size_of_val(rows) / 8);
        pending.assume_init_mut()
    };
    carry_pending(&mut sum[rows.len()..], pending);
}

/// Carries a kernel's top columns into words.
#[inline(always)]
fn carry_pending<const LIMBS: usize>(words: &mut [Word], pending: &mut [[u64; 2]; LIMBS]) {
    let mut carry = 0;
    for (column, word) in view_mut::<i32>(words)[..2 * LIMBS].iter_mut().enumerate() {
        carry += take(&mut pending[column % LIMBS][column / LIMBS]);
        (*word, carry) = (carry as i32, carry >> 32);
    }
    // Taking the columns has wiped them.
    zeroize::optimization_barrier(pending);
}
