//! The inner loops of inversion. The steps run on the core, in assembly because they select by the condition flags.

use super::kernels;
use crate::backend::Neon;
use crate::backend::portable::field::divsteps::{Divsteps, Factors, Limbs, MAX_LIMBS, ROUND_STEPS, Round};
use core::arch::asm;

/// Repeated in the source, because `.rept` would hide the block's size from the compiler.
macro_rules! five_times {
    ($($line:literal),* $(,)?) => {
        concat!($($line, "\n",)* $($line, "\n",)* $($line, "\n",)* $($line, "\n",)* $($line, "\n",)*)
    };
}

#[cfg(target_arch = "aarch64")]
#[inline(always)]
fn five_steps(round: &mut Round) {
    // SAFETY: the block touches only its operands and the flags.
    unsafe {
        asm!(
            five_times!(
                "tst {g}, #1",
                "asr {g}, {g}, #1",
                "csinv {subtrahend}, xzr, {half_f}, eq",
                // From here "ge" means a swap: g was odd and delta is positive.
                "ccmp {delta}, #0, #8, ne",
                "csel {subtrahend}, {half_f}, {subtrahend}, ge",
                "csinv {delta}, {delta}, {delta}, lt",
                "csel {half_f}, {g}, {half_f}, ge",
                "sub {g}, {g}, {subtrahend}",
                "add {delta}, {delta}, #1",
            ),
            g = inout(reg) round.g,
            half_f = inout(reg) round.half_f,
            delta = inout(reg) round.delta,
            subtrahend = out(reg) _,
            options(pure, nomem, nostack),
        );
    }
}

#[cfg(target_arch = "arm")]
#[inline(always)]
fn five_steps(round: &mut Round) {
    // SAFETY: the block touches only its operands and the flags.
    unsafe {
        asm!(
            five_times!(
                "asrs {g}, {g}, #1",
                "eor {subtrahend}, {half_f}, {delta}, asr #31",
                "itt cs",
                "subcs {g}, {g}, {subtrahend}",
                // From here the carry means a swap: g was odd and delta is positive.
                "cmpcs {largest}, {delta}",
                "itt cs",
                "mvncs {delta}, {delta}",
                "addcs {half_f}, {half_f}, {g}",
                "add {delta}, {delta}, #1",
            ),
            g = inout(reg) round.g,
            half_f = inout(reg) round.half_f,
            delta = inout(reg) round.delta,
            largest = in(reg) i32::MAX,
            subtrahend = out(reg) _,
            options(pure, nomem, nostack),
        );
    }
}

impl Divsteps for Neon {
    const GROUP: usize = 3;

    #[inline(always)]
    fn steps(self, mut round: Round) -> Round {
        for _ in 0..ROUND_STEPS / 5 {
            five_steps(&mut round);
        }
        round
    }

    #[inline(always)]
    fn transform(self, state: &mut [Limbs], factors: &Factors, p: &[i32]) {
        let groups = state.len() / Self::GROUP;
        assert!((1..=MAX_LIMBS / Self::GROUP).contains(&groups) && p.len() == state.len());
        let (state, factors) = (state.as_mut_ptr().cast(), factors.as_ptr().cast());
        // SAFETY: NEON is present, and both slices hold that many groups.
        unsafe { kernels::divsteps_transform(state, factors, p.as_ptr().cast(), groups - 1) };
    }
}
