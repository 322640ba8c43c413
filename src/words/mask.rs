//! Secret conditions, hidden from the optimiser so that it cannot turn them into branches.

use super::{Limb, Word};
use core::ops::{BitAnd, BitOr, BitXor, Not};
use subtle::Choice;

#[inline(always)]
fn opaque(value: Word) -> Word {
    core::cfg_select! {
        any(target_arch = "arm", target_arch = "x86", all(target_pointer_width = "64", any(target_arch = "aarch64", target_arch = "x86_64"))) => {
            let mut value = value;
            // SAFETY: the block is empty.
            unsafe { core::arch::asm!("/* {0} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags)) };
            value
        }
        _ => { core::hint::black_box(value) }
    }
}

/// A secret condition: all ones when it holds, otherwise zero.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Mask(Word);

impl Mask {
    pub const TRUE: Self = Self(Word::MAX);
    pub const FALSE: Self = Self(0);

    /// Holds when the lowest bit is set.
    #[inline(always)]
    pub fn from_bit(bit: impl Into<u64>) -> Self {
        Self(opaque((bit.into() as Word & 1).wrapping_neg()))
    }

    #[inline(always)]
    pub fn is_zero(value: impl Into<u64>) -> Self {
        let value: u64 = value.into();
        let folded = opaque((value | value >> (64 - Word::BITS)) as Word);
        Self::from_bit((!folded & folded.wrapping_sub(1)) >> (Word::BITS - 1))
    }

    #[inline(always)]
    pub fn equal(a: impl Into<u64>, b: impl Into<u64>) -> Self {
        Self::is_zero(a.into() ^ b.into())
    }

    #[inline(always)]
    pub fn word(self) -> Word {
        self.0
    }

    #[inline(always)]
    pub fn u32(self) -> u32 {
        self.u64() as u32
    }

    #[inline(always)]
    pub fn u64(self) -> u64 {
        let low = self.0 as usize as u64;
        low | low << (64 - Word::BITS)
    }

    #[inline(always)]
    pub fn limb<W: Limb>(self) -> W {
        W::truncate(self.u64())
    }

    /// `if_true` when the condition holds, otherwise `if_false`.
    #[inline(always)]
    pub fn select(self, if_true: u64, if_false: u64) -> u64 {
        if_false ^ (self.u64() & (if_true ^ if_false))
    }

    /// Makes the condition public.
    #[inline(always)]
    pub fn reveal(self) -> bool {
        self.0 != 0
    }
}

impl From<Choice> for Mask {
    #[inline(always)]
    fn from(choice: Choice) -> Self {
        Self::from_bit(choice.unwrap_u8())
    }
}

impl From<Mask> for Choice {
    #[inline(always)]
    fn from(mask: Mask) -> Self {
        Choice::from(mask.0 as u8 & 1)
    }
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Mask {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);
