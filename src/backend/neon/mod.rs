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
}
