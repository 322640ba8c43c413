//! Compiles the generic kernels into the library, for test programs that are barely optimised.
//!
//! A crate links an instance that one of its dependencies has made, if the function is `inline(never)`. So the tests run
//! optimised kernels, and compile none.

use super::portable::field::table;
use super::table::MAX_LIMBS;
use super::working::AnyTable;
use crate::words::{ANY_LENGTH, Constants};

macro_rules! tables {
    ($($words:literal in $limbs:literal),*) => {
        &[$(&table::<$words, $limbs>(&Constants::new(&[3; $words]))),*, &table::<ANY_LENGTH, MAX_LIMBS>(&Constants::new(&[3]))]
    };
}

#[used]
static PORTABLE: &[&dyn AnyTable] =
    tables!(1 in 7, 3 in 7, 4 in 9, 6 in 14, 7 in 17, 8 in 17, 8 in 19, 9 in 19, 10 in 23);

#[cfg(all(twinlane_neon, target_arch = "aarch64"))]
#[used]
static INTRINSICS: fn(&Constants, u32) -> super::table::Table<MAX_LIMBS> =
    super::neon::tables::intrinsics::<ANY_LENGTH, _>;
