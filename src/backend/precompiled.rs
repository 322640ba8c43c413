//! Compiles the generic kernels into the library, for test programs that are barely optimised.
//!
//! A crate links an instance that one of its dependencies has made, if the function is `inline(never)`. So the tests run
//! optimised kernels at the sizes below. Any other size is compiled into the test program, and runs more slowly.

use super::portable::field::table;
use super::table::{MAX_LIMBS, limbs_for};
use super::working::AnyTable;
use crate::words::{ANY_LENGTH, Constants};

macro_rules! tables {
    ($($bits:literal),*) => {&[
        $(&table::<{ usize::div_ceil($bits, 64) }, { limbs_for($bits) }>(&Constants::new(&[3; usize::div_ceil($bits, 64)])),)*
        &table::<ANY_LENGTH, MAX_LIMBS>(&Constants::new(&[3])),
    ]};
}

/// By the modulus's length in bits.
#[used]
static PORTABLE: &[&dyn AnyTable] = tables!(64, 192, 256, 320, 384, 446, 462, 512, 521, 638);

#[cfg(all(twinlane_neon, target_arch = "aarch64"))]
#[used]
static INTRINSICS: fn(&Constants, u32) -> super::table::Table<MAX_LIMBS> =
    super::neon::tables::intrinsics::<ANY_LENGTH, _>;
