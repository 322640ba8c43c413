//! Cascade operand scanning on full 32-bit words.

use super::kernels;
use super::limbs::{address, address_mut, view_mut};
use crate::backend::bigint::STRIP;
use crate::words::product::add_product;
use crate::words::{Limb, Word};
use core::mem::{MaybeUninit, take};

type Half = [Word; STRIP];
type Kernel = unsafe extern "C" fn(*mut u32, *mut u32, *const u32, *const u32, usize);

/// Adds `strip * rows` to `sum`, which is as long as both and does not overflow.
#[inline]
pub(super) fn add_strip(sum: &mut [Word], strip: &[Word], rows: &[Word]) {
    match (size_of_val(strip), size_of_val(rows) % 8) {
        (32, 0) => cascade::<4>(kernels::cascade_256, sum, strip, rows),
        (64, 0) => cascade::<8>(kernels::cascade_512, sum, strip, rows),
        _ => add_product(sum, rows, strip),
    }
}

/// `a * b`, for operands of 512 bits.
#[inline(always)]
pub(super) fn product_512(a: &Half, b: &Half) -> [Half; 2] {
    let (mut low, mut pending) = (MaybeUninit::<Half>::uninit(), MaybeUninit::<[[u64; 2]; 8]>::uninit());
    // SAFETY: NEON is there, the lengths are those of the kernel's contract, and the kernel fills both outputs.
    let (low, pending) = unsafe {
        kernels::cascade_product_512(low.as_mut_ptr().cast(), pending.as_mut_ptr().cast(), address(a), address(b));
        (low.assume_init(), pending.assume_init_mut())
    };
    let mut high = [0; _];
    carry_pending(&mut high, pending);
    [low, high]
}

#[inline]
fn cascade<const LIMBS: usize>(kernel: Kernel, sum: &mut [Word], strip: &[Word], rows: &[Word]) {
    assert!(sum.len() == strip.len() + rows.len() && size_of_val(strip) == 8 * LIMBS);
    let mut pending = MaybeUninit::<[[u64; 2]; LIMBS]>::uninit();
    // SAFETY: NEON is there, the lengths are those of the kernel's contract, and the kernel fills `pending`.
    let pending = unsafe {
        kernel(address_mut(sum), pending.as_mut_ptr().cast(), address(strip), address(rows), size_of_val(rows) / 8);
        pending.assume_init_mut()
    };
    carry_pending(&mut sum[rows.len()..], pending);
}

/// Carries a kernel's top columns into words.
#[inline(always)]
fn carry_pending<const LIMBS: usize>(words: &mut [Word], pending: &mut [[u64; 2]; LIMBS]) {
    let (mut spilled, mut carry) = (0, false);
    for (index, halves) in view_mut::<[i32; 2]>(words)[..LIMBS].iter_mut().enumerate() {
        let [even, odd] = [2 * index, 2 * index + 1].map(|column| take(&mut pending[column % LIMBS][column / LIMBS]));
        let sum;
        (sum, carry) = (even + spilled).add_carry(odd << 32, carry);
        (*halves, spilled) = ([sum as i32, (sum >> 32) as i32], odd >> 32);
    }
    // Taking the columns has wiped them.
    zeroize::optimization_barrier(pending);
}
