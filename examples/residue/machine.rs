//! Reads what an operation has left in the stack and in the vector registers.

use core::arch::asm;
use std::hint::black_box;

const WORDS: usize = 128 * 1024 / 4;
pub const PAINT: u32 = 0x5ca1_ab1e;

pub struct Remains {
    /// From the lowest address up to the caller of the operation.
    pub stack: Vec<u32>,
    pub vectors: Box<[u8; 512]>,
}

#[inline(never)]
fn paint() {
    black_box(&mut [PAINT; WORDS + 1024]);
}

#[inline(always)]
fn stack_pointer() -> *const u32 {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe {
        core::cfg_select! {
            target_arch = "x86_64" => { asm!("mov {}, rsp", out(reg) pointer) }
            _ => { asm!("mov {}, sp", out(reg) pointer) }
        }
    }
    pointer
}

/// It takes no stack. A 32-bit processor must have NEON.
#[unsafe(naked)]
unsafe extern "C" fn store_vectors(_: &mut [u8; 512]) {
    core::cfg_select! {
        target_arch = "arm" => { core::arch::naked_asm!(".fpu neon", "vstm r0!, {{d0-d15}}", "vstm r0, {{d16-d31}}", "bx lr") }
        target_arch = "aarch64" => {
            core::arch::naked_asm!(
                ".irp number, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                "str q\\number, [x0], #16", ".endr", "ret",
            )
        }
        _ => { core::arch::naked_asm!("ret") }
    }
}

#[inline(never)]
pub fn remains_of(operation: &mut dyn FnMut()) -> Remains {
    let mut remains = Remains { stack: vec![0; WORDS], vectors: Box::new([0; 512]) };
    let (operation, bottom) = (black_box(operation), stack_pointer().wrapping_sub(WORDS));
    paint();
    operation();
    // SAFETY: the buffer holds every register.
    unsafe { store_vectors(&mut remains.vectors) };
    for (index, word) in remains.stack.iter_mut().enumerate() {
        // SAFETY: painting has mapped these pages, and nothing else runs on this stack.
        *word = unsafe { bottom.wrapping_add(index).read_volatile() };
    }
    remains
}

/// Whether data-independent timing is on, if the processor has that mode.
pub fn timing_mode() -> Option<bool> {
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("dit") {
        let mode: u64;
        // SAFETY: the processor has this register.
        unsafe { asm!("mrs {}, s3_3_c4_c2_5", out(reg) mode) };
        return Some(mode != 0);
    }
    None
}

/// QEMU 7 has DIT, and does not list it among the capabilities. This stands before the C library's function, and adds it.
#[cfg(all(target_arch = "aarch64", target_os = "linux", target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn getauxval(key: u64) -> u64 {
    const AT_HWCAP: u64 = 16;
    const CPUID: u32 = 11;
    const DIT: u32 = 24;
    unsafe extern "C" {
        safe fn __getauxval(key: u64) -> u64;
    }
    let (value, mut features) = (__getauxval(key), 0u64);
    if key == AT_HWCAP && value >> CPUID & 1 == 1 {
        // SAFETY: that capability says that the kernel answers for this register.
        unsafe { asm!("mrs {}, id_aa64pfr0_el1", out(reg) features) };
    }
    value | u64::from(features >> 48 & 15 != 0) << DIT
}
