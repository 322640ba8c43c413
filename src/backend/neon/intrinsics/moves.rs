//! The kernels that do no arithmetic: shuffles, masked copies and table scans.

use super::Pair;
use crate::backend::table::{In, Out, SCAN_WIDTHS, Scans};
use crate::words::Mask;
use core::arch::aarch64::*;

pub(crate) const SCANS: Scans =
    [scan::<0>, scan::<1>, scan::<2>, scan::<3>, scan::<4>, scan::<5>, scan::<6>, scan::<7>];

/// Lane `FIRST` of `a` beside lane `SECOND` of `b`.
#[inline(never)]
pub(super) unsafe extern "C" fn pick<const L: usize, const FIRST: i32, const SECOND: i32>(out: Out, a: In, b: In) {
    let (out, a, b) = (out.cast::<Pair<L>>(), a.cast::<Pair<L>>(), b.cast::<Pair<L>>());
    for limb in 0..L {
        // SAFETY: each pointer is to a pair of `L` limbs.
        unsafe { (*out)[limb] = vzip1_s32(vdup_lane_s32::<FIRST>((*a)[limb]), vdup_lane_s32::<SECOND>((*b)[limb])) }
    }
}

#[inline(never)]
pub(super) unsafe extern "C" fn assign<const L: usize>(target: Out, source: In, first: usize, second: usize) {
    let (target, source) = (target.cast::<Pair<L>>(), source.cast::<Pair<L>>());
    // SAFETY: each pointer is to a pair of `L` limbs.
    unsafe {
        let mask = vld1_u32([first as u32, second as u32].as_ptr());
        for limb in 0..L {
            (*target)[limb] = vbsl_s32(mask, (*source)[limb], (*target)[limb]);
        }
    }
}

#[inline(never)]
unsafe extern "C" fn scan<const STRIP: usize>(out: Out, table: In, entries: usize, index: usize, stride: usize) {
    // SAFETY: `out` has the strip's width, and so has each of the `entries` places that are `stride` bytes apart.
    unsafe {
        let mut found = [vdup_n_u32(0); SCAN_WIDTHS[0]];
        let found = &mut found[..SCAN_WIDTHS[STRIP]];
        for position in 0..entries {
            let wanted = vdup_n_u32(Mask::equal(position as u32, index as u32).u32());
            for (unit, found) in found.iter_mut().enumerate() {
                *found = vbsl_u32(wanted, vld1_u32(table.byte_add(position * stride + 8 * unit)), *found);
            }
        }
        for (unit, &found) in found.iter().enumerate() {
            vst1_u32(out.add(2 * unit), found);
        }
    }
}
