//! What surrounds each secret operation.

use crate::words::touch_stack;

/// Enough for signing and key agreement on any built-in curve.
const DEFAULT_DEPTH: usize = 32 * 1024;

/// Runs `work` with data-independent timing where the processor has that mode, and then clears the scratch and vector
/// registers and 32 KiB of stack. It does so after a panic too.
///
/// This crate's own key types do that by themselves. Use it around those of the `ecdsa` and `elliptic-curve` crates,
/// and around arithmetic on secret scalars and points. What `work` captures by value, or returns, is not cleared.
///
/// ```
/// # #[cfg(feature = "p256")] {
/// use twinlane::curve::p256::ecdsa::{Signature, SigningKey, signature::Signer};
///
/// let key = SigningKey::from(twinlane::curve::generate_key(&mut getrandom::SysRng)?);
/// let signature: Signature = twinlane::guard(|| key.sign(b"message"));
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline(always)]
pub fn guard<T>(work: impl FnOnce() -> T) -> T {
    guard_to_depth(DEFAULT_DEPTH, work)
}

/// Like [`guard`], and clears this many bytes of stack. The thread must have so many to spare.
#[inline(always)]
pub fn guard_to_depth<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    /// All of the work's frames lie below the caller's.
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    let _guard = Guard::enter(bytes);
    apart(work)
}

struct Guard {
    depth: usize,
    /// Whether this guard turned the timing mode on, and so must turn it off.
    has_set_timing: bool,
}

impl Guard {
    #[inline(never)]
    fn enter(depth: usize) -> Self {
        touch_stack(depth);
        Self { depth, has_set_timing: set_fixed_timing() }
    }
}

impl Drop for Guard {
    #[inline(never)]
    fn drop(&mut self) {
        clear_vectors();
        clear_stack_and_scratch_registers(self.depth);
        if self.has_set_timing {
            end_fixed_timing();
        }
    }
}

core::cfg_select! {
    all(target_arch = "aarch64", target_pointer_width = "64") => {
        use core::arch::asm;

        /// It names the DIT register by its number, which every assembler takes.
        fn set_fixed_timing() -> bool {
            super::select::has_dit() && {
                let before: u64;
                // SAFETY: the processor has this register, which changes nothing but timing.
                unsafe {
                    asm!(
                        "mrs {}, s3_3_c4_c2_5", "msr s3_3_c4_c2_5, {}",
                        out(reg) before, in(reg) 1u64 << 24, options(nostack, preserves_flags),
                    );
                }
                before == 0
            }
        }

        #[inline(always)]
        fn end_fixed_timing() {
            // SAFETY: it is called only after the register has been set.
            unsafe { asm!("msr s3_3_c4_c2_5, xzr", options(nostack, preserves_flags)) };
        }

        /// Restoring v8 to v15, as any function must that used them, has cleared their upper halves.
        #[inline(always)]
        fn clear_vectors() {
            #[cfg(target_feature = "neon")]
            {
                macro_rules! clear {
                    ($($register:tt)*) => { asm!($(concat!("movi ", $register, ".2d, #0"),)* $(out($register) _,)* options(nostack)) };
                }
                // SAFETY: the block declares what it changes.
                unsafe {
                    clear!("v0" "v1" "v2" "v3" "v4" "v5" "v6" "v7" "v16" "v17" "v18" "v19" "v20" "v21" "v22" "v23" "v24"
                        "v25" "v26" "v27" "v28" "v29" "v30" "v31");
                }
            }
        }

        #[inline(always)]
        fn clear_stack_and_scratch_registers(depth: usize) {
            macro_rules! clear {
                ($($register:tt)*) => {
                    asm!(
                        "mov x1, sp",
                        "2:", "stp xzr, xzr, [sp, #-64]!", "stp xzr, xzr, [sp, #16]", "stp xzr, xzr, [sp, #32]",
                        "stp xzr, xzr, [sp, #48]", "subs x0, x0, #64", "b.hi 2b",
                        "mov sp, x1",
                        $(concat!("mov ", $register, ", xzr"),)*
                        inout("x0") depth => _, out("x1") _, $(out($register) _,)*
                    )
                };
            }
            // SAFETY: it pushes, page after page, and puts the stack pointer back. It declares what it changes.
            unsafe { clear!("x2" "x3" "x4" "x5" "x6" "x7" "x8" "x9" "x10" "x11" "x12" "x13" "x14" "x15" "x16" "x17") };
        }
    }
    _ => {
        fn set_fixed_timing() -> bool {
            false
        }

        fn end_fixed_timing() {}

        #[inline(always)]
        fn clear_vectors() {
            #[cfg(all(twinlane_neon, target_arch = "arm"))]
            if let Some(neon) = super::neon::Neon::detect() {
                neon.clear_vectors();
            }
        }

        #[cfg(target_arch = "arm")]
        #[inline(always)]
        fn clear_stack_and_scratch_registers(depth: usize) {
            // SAFETY: it pushes, page after page, and puts the stack pointer back. It declares what it changes.
            unsafe {
                core::arch::asm!(
                    "mov r12, sp", "movs r0, #0", "movs r1, #0", "movs r2, #0", "movs r3, #0",
                    "2:", "push {{r0-r3}}", "push {{r0-r3}}", "push {{r0-r3}}", "push {{r0-r3}}", "subs r4, #64", "bhi 2b",
                    "mov sp, r12",
                    inout("r4") depth => _, out("r0") _, out("r1") _, out("r2") _, out("r3") _, out("r12") _,
                );
            }
        }

        /// Registers are out of reach here. A second pass, from lower down, covers the padding of the first one's frames.
        #[cfg(not(target_arch = "arm"))]
        fn clear_stack_and_scratch_registers(depth: usize) {
            const BLOCK: usize = 2048;

            #[inline(never)]
            fn descend<const BYTES: usize>(depth: usize) {
                let zeros = [0u8; BYTES];
                zeroize::optimization_barrier(&zeros);
                if depth > BYTES {
                    descend::<BLOCK>(depth - BYTES);
                }
                zeroize::optimization_barrier(&zeros);
            }
            descend::<BLOCK>(depth);
            descend::<{ BLOCK / 2 }>(depth);
        }
    }
}
