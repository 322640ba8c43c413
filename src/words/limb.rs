//! Carries and products of single words.

use core::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// The machine's word.
#[cfg(target_pointer_width = "64")]
pub type Word = u64;
/// The machine's word.
#[cfg(not(target_pointer_width = "64"))]
pub type Word = u32;

/// A length or an index, from which the compiler can tell that 32-bit multiplications will do for addresses.
///
/// That keeps the loops of secret operations off the 64-bit multiplier, so their traces can show that secrets are too.
#[inline(always)]
pub fn short(length: usize) -> usize {
    debug_assert!(length <= u32::MAX as usize);
    if cfg!(target_arch = "aarch64") { hidden(length as u32) as usize } else { length }
}

/// On aarch64, keeps the optimiser from giving this factor to the 64-bit multiplier.
#[inline(always)]
#[allow(unused_mut, reason = "other processors need nothing")]
fn hidden(mut factor: u32) -> u32 {
    // SAFETY: it is empty.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        core::arch::asm!("/* {:w} */", inout(reg) factor, options(nomem, nostack, preserves_flags))
    };
    factor
}

/// The whole product of two secrets, on the 32-bit multiplier.
#[inline(always)]
pub fn long_product(a: u32, b: u32) -> u64 {
    u64::from(hidden(a)) * u64::from(hidden(b))
}

/// One digit of a multiword integer: `u32` or `u64`.
pub trait Limb:
    Copy
    + From<bool>
    + Into<u64>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;

    /// The low bits of `value`.
    fn truncate(value: u64) -> Self;

    /// `self + other + carry`, as (sum, carry).
    fn add_carry(self, other: Self, carry: bool) -> (Self, bool);

    /// `self * factor + addend + carry`, as (low, high). On aarch64 it takes 32-bit products, because the 64-bit
    /// multiplier of some cores ends early.
    fn mul_add(self, factor: Self, addend: Self, carry: Self) -> (Self, Self);

    /// The same on the fastest multiplier: for public operands, and for the wide tier.
    #[inline(always)]
    fn wide_mul_add(self, factor: Self, addend: Self, carry: Self) -> (Self, Self) {
        self.mul_add(factor, addend, carry)
    }

    /// `self * factor`, modulo the size of the type.
    #[inline(always)]
    fn low_mul(self, factor: Self) -> Self {
        self.mul_add(factor, Self::ZERO, Self::ZERO).0
    }

    /// `self - other - borrow`, as (difference, borrow). Only additions stay in the carry flag, so this is one.
    #[inline(always)]
    fn sub_borrow(self, other: Self, borrow: bool) -> (Self, bool) {
        let (complement, borrow) = (!self).add_carry(other, borrow);
        (!complement, borrow)
    }
}

impl Limb for u32 {
    const BITS: u32 = 32;
    const ZERO: Self = 0;

    #[inline(always)]
    fn truncate(value: u64) -> Self {
        value as u32
    }

    #[inline(always)]
    fn add_carry(self, other: Self, carry: bool) -> (Self, bool) {
        self.carrying_add(other, carry)
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, addend: Self, carry: Self) -> (Self, Self) {
        halves(u64::from(self) * u64::from(factor) + u64::from(addend) + u64::from(carry))
    }
}

#[inline(always)]
fn halves(word: u64) -> (u32, u32) {
    (word as u32, (word >> 32) as u32)
}

#[inline(always)]
fn join(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

/// A 32-bit machine works on the two halves, since its compiler would call a routine for 128 bits, or branch.
impl Limb for u64 {
    const BITS: u32 = 64;
    const ZERO: Self = 0;

    #[inline(always)]
    fn truncate(value: u64) -> Self {
        value
    }

    #[inline(always)]
    fn add_carry(self, other: Self, carry: bool) -> (Self, bool) {
        if const { Word::BITS == 64 } {
            return self.carrying_add(other, carry);
        }
        let (a, b) = (halves(self), halves(other));
        let (low, carry) = a.0.carrying_add(b.0, carry);
        let (high, carry) = a.1.carrying_add(b.1, carry);
        (join(low, high), carry)
    }

    /// Written plainly, these products would be joined into one of 64 bits again.
    #[cfg(target_arch = "aarch64")]
    #[inline(always)]
    fn low_mul(self, factor: Self) -> Self {
        let [(a0, a1), (b0, b1)] = [self, factor].map(halves).map(|(low, high)| (hidden(low), hidden(high)));
        let middle = a0.wrapping_mul(b1).wrapping_add(a1.wrapping_mul(b0));
        (u64::from(a0) * u64::from(b0)).wrapping_add(u64::from(middle) << 32)
    }

    #[inline(always)]
    fn wide_mul_add(self, factor: Self, addend: Self, carry: Self) -> (Self, Self) {
        // Without NEON there are no tiers, and the portable backend gives this function secrets on any core.
        if const { Word::BITS == 64 && cfg!(any(twinlane_neon, not(target_arch = "aarch64"))) } {
            let sum = u128::from(self) * u128::from(factor) + u128::from(addend) + u128::from(carry);
            return (sum as u64, (sum >> 64) as u64);
        }
        self.mul_add(factor, addend, carry)
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, addend: Self, carry: Self) -> (Self, Self) {
        if const { Word::BITS == 64 && !cfg!(target_arch = "aarch64") } {
            return self.wide_mul_add(factor, addend, carry);
        }
        let (a, b, addend, carry) = (halves(self), halves(factor), halves(addend), halves(carry));
        let (word_0, upper_0) = a.0.mul_add(b.0, addend.0, carry.0);
        let (middle, upper_1) = a.0.mul_add(b.1, upper_0, carry.1);
        // Where only the high word is used, the optimiser would see through to one 64-bit product.
        let (word_1, upper_2) = a.1.mul_add(b.0, addend.1, hidden(middle));
        let (word_2, word_3) = a.1.mul_add(b.1, upper_1, upper_2);
        (join(word_0, word_1), join(word_2, word_3))
    }
}
