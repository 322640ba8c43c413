//! Turns generated assembly into functions.
//!
//! # Why the kernels are sound
//!
//! A kernel reads and writes only through its pointer arguments, within the sizes that its contract states:
//! `cargo xtask prove` runs it against buffers of those sizes. It needs no more than word alignment, in normal memory. On
//! armv7 it is a whole function that saves the registers it uses, because `asm!` cannot declare NEON clobbers there. On
//! aarch64 it is an `asm!` block that declares them and never touches x18. What is left to each caller is that the
//! processor has NEON, which a `Neon` proves, and that the buffers are as the contract says.

/// Lets the assembler take armv7's NEON code. An ARMv6 program must go on saying that it is one.
#[cfg(target_arch = "arm")]
macro_rules! with_neon {
    ($code:expr) => {
        core::cfg_select! {
            twinlane_armv6 => { concat!(".arch armv7-a\n.fpu neon\n", $code, ".arch armv6\n.fpu vfpv2\n") }
            _ => { concat!(".fpu neon\n", $code) }
        }
    };
}

/// Declares the kernel in `ARCHITECTURE/NAME.s`, beside the calling file.
///
/// `all` or `volatile` says which vector registers it changes on aarch64. The probe's arguments make its test.
/// The function is generic, so that it is assembled only for a program that can call it.
///
/// GNU ld puts these sections in the order of their names, which start with the kernel's group, or else its module. Kernels
/// that work together then lie together, and do not evict each other from the instruction cache.
#[allow(unused_macros, reason = "some sets of features have no kernels")]
macro_rules! kernel {
    (
        $(#[$meta:meta])* $clobbers:ident fn $name:ident($($argument:ident: $type:ty = $register:tt),*)
        $(in group $group:literal)? $(probed with $probe:expr)?
    ) => {
        $(
            #[cfg(test)]
            mod $name {
                #[test]
                fn keeps_saved_registers_and_stays_in_its_buffers() {
                    use $crate::backend::neon::probe::{Argument::*, check};
                    // SAFETY: these are the arguments of the kernel's proof.
                    unsafe { check(super::$name as *const (), &$probe) }
                }
            }
        )?

        $(#[$meta])*
        #[allow(non_upper_case_globals, clippy::too_many_arguments, clippy::type_complexity)]
        pub(crate) const $name: unsafe extern "C" fn($($argument: $type),*) = {
            #[cfg(target_arch = "arm")]
            #[cfg_attr(target_os = "linux", unsafe(link_section = kernel!(@section $name $($group)?)))]
            #[unsafe(naked)]
            unsafe extern "C" fn kernel<const ON_DEMAND: bool>($($argument: $type),*) {
                core::arch::naked_asm!(with_neon!(include_str!(concat!("armv7/", stringify!($name), ".s"))), options(raw))
            }

            #[cfg(target_arch = "aarch64")]
            #[cfg_attr(target_os = "linux", unsafe(link_section = kernel!(@section $name $($group)?)))]
            #[inline(never)]
            unsafe extern "C" fn kernel<const ON_DEMAND: bool>($($argument: $type),*) {
                // SAFETY: see this macro's module.
                unsafe { kernel!(@$clobbers $name, $(inout($register) $argument => _,)*) }
            }

            kernel::<true>
        };
    };
    (@section $name:ident) => { concat!(".text.sorted.", module_path!(), ".", stringify!($name)) };
    (@section $name:ident $group:literal) => { concat!(".text.sorted.twinlane-", $group, ".", stringify!($name)) };
    (@all $name:ident, $($operands:tt)*) => {
        core::arch::asm!(
            include_str!(concat!("aarch64/", stringify!($name), ".s")), $($operands)* clobber_abi("C"), options(raw)
        )
    };
    (@volatile $name:ident, $($operands:tt)*) => {
        kernel!(@clobbering $name, [$($operands)*], "x8" "x9" "x10" "x11" "x12" "x13" "x14" "x15" "x16"
            "v0" "v1" "v2" "v3" "v4" "v5" "v6" "v7" "v16" "v17" "v18" "v19" "v20" "v21" "v22" "v23" "v24" "v25" "v26"
            "v27" "v28" "v29" "v30" "v31")
    };
    (@clobbering $name:ident, [$($operands:tt)*], $($clobbered:tt)*) => {
        core::arch::asm!(
            include_str!(concat!("aarch64/", stringify!($name), ".s")), $($operands)* $(out($clobbered) _,)* options(raw)
        )
    };
}

/// The schedule of a kernel for the tier that a generic `WIDE` in scope names.
#[allow(unused_macros, reason = "some sets of features have no such kernels")]
macro_rules! tiered {
    ($kernel:ident) => {
        core::cfg_select! {
            target_arch = "aarch64" => { const { if WIDE { wide::$kernel } else { $kernel } } }
            _ => { $kernel }
        }
    };
}
