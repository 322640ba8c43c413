//! Stack probes, which Rust lacks on 32-bit ARM. There a frame larger than a page would step over the guard page.

/// Runs `work` in a frame of its own, which has about this many bytes, after touching each of its pages in order.
#[inline(always)]
pub fn with_large_frame<const BYTES: usize, T>(work: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn apart<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    touch_stack(BYTES);
    apart(work)
}

/// Reads each page of this many bytes below the stack pointer, and writes nothing.
#[inline(always)]
pub fn touch_stack(bytes: usize) {
    /// Half of the smallest page, which leaves the other half for the rest of a frame.
    const STEP: usize = 2048;
    for _depth in (1..=bytes / STEP).map(|step| step * STEP) {
        // SAFETY: the frame that follows holds that address, or the guard page stops the program here.
        #[cfg(target_arch = "arm")]
        unsafe {
            core::arch::asm!(
                "mov {place}, sp", "subs {place}, {place}, {depth}", "ldr {place}, [{place}]",
                place = out(reg) _, depth = in(reg) _depth,
            );
        }
    }
}
