//! The known answers on 32-bit ARM Linux with no C library. It prints which backend ran.

#![cfg_attr(target_arch = "arm", no_std, no_main)]

#[cfg(not(target_arch = "arm"))]
fn main() {
    panic!("this program is for 32-bit ARM");
}

#[cfg(target_arch = "arm")]
mod program {
    use core::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use outside::*;

    const AT_HWCAP: usize = 16;
    const EXIT: usize = 1;
    const WRITE: usize = 4;
    static HWCAP: AtomicUsize = AtomicUsize::new(0);

    #[unsafe(naked)]
    #[unsafe(no_mangle)]
    extern "C" fn _start() -> ! {
        core::arch::naked_asm!("mov r0, sp", "b {}", sym start)
    }

    #[unsafe(naked)]
    extern "C" fn system_call(first: usize, second: usize, third: usize, number: usize) {
        core::arch::naked_asm!("push {{r7, lr}}", "mov r7, r3", "svc #0", "pop {{r7, pc}}")
    }

    /// The stack starts with the arguments' count, the arguments and the environment, each ended by a zero, and then
    /// the pairs of the auxiliary vector.
    unsafe extern "C" fn start(stack: *const usize) {
        // SAFETY: Linux lays the stack out so, and always gives that key.
        let mut words = (1..).map(|index| unsafe { *stack.add(index) });
        (0..2).for_each(|_| _ = words.find(|&word| word == 0));
        while words.next() != Some(AT_HWCAP) {
            words.next();
        }
        HWCAP.store(words.next().unwrap_or(0), Relaxed);

        [rsa_sign, rsa_verify, p256_sign, p256_verify, fourq_sign, fourq_verify, bls_sign, bls_verify]
            .iter()
            .for_each(|check| check());
        let name = twinlane::backend_name();
        system_call(1, name.as_ptr() as usize, name.len(), WRITE);
        system_call(0, 0, 0, EXIT);
    }

    #[unsafe(no_mangle)]
    extern "C" fn getauxval(key: usize) -> usize {
        if key == AT_HWCAP { HWCAP.load(Relaxed) } else { 0 }
    }

    #[panic_handler]
    fn fail(_: &core::panic::PanicInfo) -> ! {
        loop {
            system_call(101, 0, 0, EXIT);
        }
    }

    // The tables for unwinding name these, and nothing unwinds.
    #[unsafe(no_mangle)]
    extern "C" fn __aeabi_unwind_cpp_pr0() {}

    #[unsafe(no_mangle)]
    extern "C" fn __aeabi_unwind_cpp_pr1() {}
}
