//! The NEON backend for armv7 and aarch64.

#[macro_use]
mod call;
#[cfg(test)]
pub(super) mod probe;

#[cfg(feature = "bigint")]
pub(crate) mod bigint;
#[cfg(feature = "field")]
pub(crate) mod canonical;
#[cfg(feature = "chacha20poly1305")]
pub(crate) mod cipher;
#[cfg(feature = "field")]
pub(super) mod field;
#[cfg(feature = "fourq")]
pub(crate) mod fourq;
#[cfg(all(feature = "field", target_arch = "aarch64"))]
mod intrinsics;
#[cfg(all(feature = "curve25519", target_arch = "aarch64"))]
pub(crate) mod ladder;
#[cfg(feature = "field")]
pub(crate) mod tables;
#[cfg(feature = "pairing")]
mod tower;

/// Proof that the processor has NEON. Safe wrappers of kernels hold or take one.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "the families are features")]
pub struct Neon(());

#[allow(dead_code, reason = "the families are features")]
impl Neon {
    /// # Safety
    /// The processor has NEON.
    pub(super) const unsafe fn assume() -> Self {
        Self(())
    }

    /// Clears the registers that a function need not restore.
    #[cfg(target_arch = "arm")]
    #[inline(always)]
    pub(super) fn clear_vectors(self) {
        macro_rules! zeros_in {
            ($($number:literal)*) => { concat!($("vmov.i32 q", $number, ", #0\n",)* "bx lr\n") };
        }
        #[unsafe(naked)]
        unsafe extern "C" fn clear() {
            core::arch::naked_asm!(with_neon!(zeros_in!(0 1 2 3 8 9 10 11 12 13 14 15)))
        }
        // SAFETY: NEON is there, and the function keeps to the calling convention.
        unsafe { clear() }
    }
}
