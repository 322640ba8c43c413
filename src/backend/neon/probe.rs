//! Calls a kernel between sentinels, to see that it keeps to the calling convention and to its buffers.
//!
//! The generator gives every kernel such a test, with the arguments of its proof.

use crate::backend::Neon;
use std::vec;
use std::vec::Vec;

#[derive(Clone, Copy)]
pub(crate) enum Argument {
    /// Of this many bytes.
    Buffer(usize),
    Number(isize),
}

const GUARD_WORDS: usize = 9;
const GUARD: u32 = 0x5ca1_ab1e;

/// d8 to d15, then r4 to r11 or x19 to x29.
#[derive(Clone, PartialEq, Debug)]
#[repr(C)]
struct Saved([u64; 8], [usize; if cfg!(target_arch = "arm") { 8 } else { 11 }]);

/// Loads `saved` into the callee-saved registers, calls the kernel, and stores them back.
#[cfg(target_arch = "arm")]
#[unsafe(naked)]
unsafe extern "C" fn call(kernel: *const (), arguments: &[usize; 8], saved: &mut Saved) {
    core::arch::naked_asm!(
        ".fpu neon",
        "push {{r2, r4-r11, lr}}",
        "vpush {{d8-d15}}",
        "mov r12, r0",
        "add r3, r1, #16",
        "ldm r3, {{r4-r7}}",
        "push {{r4-r7}}",
        "vldm r2!, {{d8-d15}}",
        "ldm r2, {{r4-r11}}",
        "ldm r1, {{r0-r3}}",
        "blx r12",
        "add sp, sp, #16",
        "ldr r2, [sp, #64]",
        "vstm r2!, {{d8-d15}}",
        "stm r2, {{r4-r11}}",
        "vpop {{d8-d15}}",
        "pop {{r2, r4-r11, pc}}",
    )
}

#[cfg(target_arch = "aarch64")]
#[unsafe(naked)]
unsafe extern "C" fn call(kernel: *const (), arguments: &[usize; 8], saved: &mut Saved) {
    macro_rules! all_saved {
        ($verb:literal, $base:literal) => {
            concat!(
                $verb,
                "p d8, d9, [",
                $base,
                "]\n",
                $verb,
                "p d10, d11, [",
                $base,
                ", #16]\n",
                $verb,
                "p d12, d13, [",
                $base,
                ", #32]\n",
                $verb,
                "p d14, d15, [",
                $base,
                ", #48]\n",
                $verb,
                "p x19, x20, [",
                $base,
                ", #64]\n",
                $verb,
                "p x21, x22, [",
                $base,
                ", #80]\n",
                $verb,
                "p x23, x24, [",
                $base,
                ", #96]\n",
                $verb,
                "p x25, x26, [",
                $base,
                ", #112]\n",
                $verb,
                "p x27, x28, [",
                $base,
                ", #128]\n",
                $verb,
                "r x29, [",
                $base,
                ", #144]",
            )
        };
    }
    core::arch::naked_asm!(
        "sub sp, sp, #176",
        all_saved!("st", "sp"),
        "stp x2, x30, [sp, #160]",
        all_saved!("ld", "x2"),
        "mov x16, x0",
        "ldp x2, x3, [x1, #16]",
        "ldp x4, x5, [x1, #32]",
        "ldp x6, x7, [x1, #48]",
        "ldp x0, x1, [x1]",
        "blr x16",
        "ldp x2, x30, [sp, #160]",
        all_saved!("st", "x2"),
        all_saved!("ld", "sp"),
        "add sp, sp, #176",
        "ret",
    )
}

/// The fault that a kernel shows, if any. Its buffers lie at odd multiples of four bytes.
///
/// # Safety
/// `kernel` is an `extern "C"` function that takes these arguments, whatever the buffers hold.
unsafe fn fault(_: Neon, kernel: *const (), arguments: &[Argument]) -> Option<&'static str> {
    let guarded = |argument: &Argument| match *argument {
        Argument::Buffer(bytes) => vec![GUARD; bytes / 4 + 2 * GUARD_WORDS],
        Argument::Number(_) => vec![GUARD; GUARD_WORDS],
    };
    let mut buffers: Vec<Vec<u32>> = arguments.iter().map(guarded).collect();
    let mut registers = [0; 8];
    for ((register, argument), buffer) in registers.iter_mut().zip(arguments).zip(&mut buffers) {
        *register = match *argument {
            Argument::Buffer(_) => buffer[GUARD_WORDS..].as_mut_ptr().expose_provenance(),
            Argument::Number(number) => number as usize,
        };
    }
    let sentinels = Saved(core::array::from_fn(|d| 0xd0d1_d2d3_d4d5_d600 + d as u64), core::array::from_fn(|r| !r));
    let mut saved = sentinels.clone();
    // SAFETY: the caller vouches for the kernel, and `call` restores whatever it overwrites.
    unsafe { call(kernel, &registers, &mut saved) };

    let guards = |buffer: &Vec<u32>| [&buffer[..GUARD_WORDS], &buffer[buffer.len() - GUARD_WORDS..]].concat();
    if saved != sentinels {
        Some("a callee-saved register changed")
    } else {
        buffers.iter().flat_map(guards).any(|word| word != GUARD).then_some("a write outside a buffer")
    }
}

/// # Safety
/// As for [`fault`].
pub(crate) unsafe fn check(kernel: *const (), arguments: &[Argument]) {
    match Neon::detect() {
        // SAFETY: the caller's promise.
        Some(neon) => assert_eq!(unsafe { fault(neon, kernel, arguments) }, None),
        None => assert!(std::env::var("TWINLANE_EXPECT_BACKEND").ok().is_none_or(|name| name == "portable")),
    }
}

#[test]
fn planted_faults_are_caught() {
    macro_rules! planted {
        ($armv7:literal, $aarch64:literal) => {{
            #[unsafe(naked)]
            unsafe extern "C" fn kernel(_: *mut u32) {
                #[cfg(target_arch = "arm")]
                core::arch::naked_asm!(".fpu neon", $armv7, "bx lr");
                #[cfg(target_arch = "aarch64")]
                core::arch::naked_asm!($aarch64, "ret");
            }
            kernel as *const ()
        }};
    }
    let Some(neon) = Neon::detect() else { return };
    for (kernel, expected) in [
        (planted!("vmov.i32 q7, #0", "movi v15.4s, #0"), Some("a callee-saved register changed")),
        (planted!("mov r11, #0", "mov x29, #0"), Some("a callee-saved register changed")),
        (planted!("str r0, [r0, #8]", "str w0, [x0, #8]"), Some("a write outside a buffer")),
        (planted!("str r0, [r0, #4]", "str w0, [x0, #4]"), None),
    ] {
        // SAFETY: each touches at most the buffer's guard.
        assert_eq!(unsafe { fault(neon, kernel, &[Argument::Buffer(8)]) }, expected);
    }
}
