//! The formulas of the pairings on NEON.
//!
//! Each is a generated routine that calls kernels in a fixed order: `generator/src/describe/tower/staged` explains them.

use crate::backend::table::Fused;
use crate::words::public::is_equal;

/// Declares a routine with the signature of a fused kernel. It brings its own table of constants.
#[allow(unused_macros, reason = "the curves are features")]
macro_rules! routine {
    (fn $name:ident($out:ident, $a:ident, $b:ident, $scratch:ident: $space:ty, $table:ident = $constants:ident) $calls:block) => {
        #[inline(never)]
        unsafe extern "C" fn $name<const WIDE: bool>(
            $out: *mut u32,
            $a: *const u32,
            $b: *const u32,
            _modulus: *const u32,
        ) {
            let mut space = core::mem::MaybeUninit::<Aligned<$space>>::uninit();
            let ($scratch, $table) = (space.as_mut_ptr().cast::<u32>(), $constants.0.as_ptr().cast::<u32>());
            // SAFETY: the caller has NEON and passes operands of the formula's sizes. The generator lays out the
            // scratch space, in which every value is written before it is read.
            unsafe { $calls }
        }
    };
}

/// Holds each built-in curve's prime and routines, for wide cores or for the others.
pub(super) struct Towers<const WIDE: bool>;

#[repr(C, align(16))]
#[allow(dead_code, reason = "the curves are features")]
struct Aligned<T>(T);

#[rustfmt::skip]
mod generated;

/// The kernels of the tower over this prime, if it is that of a built-in curve.
#[inline]
pub(super) const fn fused_for<const WIDE: bool>(modulus: &[u64]) -> Fused {
    let mut towers = Towers::<WIDE>::ALL;
    while let [(prime, fused), others @ ..] = towers {
        if is_equal(prime, modulus) {
            return *fused;
        }
        towers = others;
    }
    Fused::UNFUSED
}
