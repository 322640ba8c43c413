//! Compiles the generic kernels into the library, for test programs that are barely optimised.
//!
//! A crate links an instance that one of its dependencies has made, if the function is `inline(never)`. So the tests run
//! optimised kernels at the sizes below. Any other size is compiled into the test program, and runs more slowly.

#[cfg(twinlane_neon)]
use super::neon::field::limbs;
use super::portable::field::table;
use super::table::{MAX_LIMBS, limbs_for};
use crate::words::{ANY_LENGTH, Constants};

/// Points at the portable instances for `N` words in pairs of `L` limbs.
const fn portable<const N: usize, const L: usize>() -> &'static dyn Sync {
    &const { table::<N, L>(&Constants::new(if N == ANY_LENGTH { &[3] } else { &[3; N] })) }
}

/// The same for NEON's conversions.
const fn conversions<const N: usize, const L: usize>() -> &'static dyn Sync {
    core::cfg_select! {
        twinlane_neon => { &(limbs::split::<N, L> as fn(_, _, _) -> _, limbs::store::<N, L> as unsafe fn(_, _, _)) }
        _ => { &() }
    }
}

macro_rules! for_bits {
    ($($bits:literal),*) => {
        &[
            $(
                portable::<{ usize::div_ceil($bits, 64) }, { limbs_for($bits) }>(),
                conversions::<{ usize::div_ceil($bits, 64) }, { limbs_for($bits) }>(),
            )*
            portable::<ANY_LENGTH, MAX_LIMBS>(),
            conversions::<ANY_LENGTH, MAX_LIMBS>(),
            conversions::<ANY_LENGTH, 9>(),
        ]
    };
}

#[used]
static KERNELS: &[&dyn Sync] = for_bits!(64, 192, 256, 320, 384, 446, 462, 512, 521, 638);

#[cfg(all(twinlane_neon, target_arch = "aarch64"))]
#[used]
static INTRINSICS: fn(&Constants, u32) -> super::table::Table<MAX_LIMBS> =
    super::neon::tables::intrinsics::<ANY_LENGTH, _>;
