//! GF(p^2) for p = 2^127 - 1 in NEON registers: two elements at a time, one in each lane.
//!
//! Each part has five signed limbs of 26, 25, 26, 25 and 25 bits. A limb in memory is at most six times its
//! capacity, of either sign. The generator proves of every kernel that it takes any such limbs and leaves such limbs.
//!
//! The only way in is through [`table`], which takes a [`Neon`]. So everything here may assume it.

#[rustfmt::skip]
mod generated;
use generated as kernels;
mod limbs;
#[cfg(test)]
mod tests;

use super::Neon;
use crate::backend::fourq::{Kernel, Pair, Table, Working};
use core::mem::MaybeUninit;
use core::ptr::{from_mut, from_ref};
#[cfg(target_arch = "aarch64")]
use kernels::wide;
use kernels::{add, add_packed, comb, double, ladder};

/// `(out, a, b)`, where `out` may be `a`.
type Binary = unsafe extern "C" fn(*mut u32, *const u32, *const u32);

/// With the schedules for wide cores, or for the others.
#[inline(always)]
pub(crate) fn table<const WIDE: bool>(_: Neon) -> &'static Table {
    &const { tier::<WIDE>() }
}

/// The product with some of its work on the scalar multiplier, for comparison with the table's.
#[inline]
pub(crate) fn mixed_product(_: Neon) -> fn(&Pair, &Pair) -> Pair {
    |a, b| of_pairs(kernels::mul_mixed, a, b)
}

/// The slot for a generated formula, whose contract has the slot's numbers of pairs.
macro_rules! fused {
    ($kernel:expr) => {
        Kernel(|out, a, b| {
            let (kernel, out) = ($kernel, output(out));
            // SAFETY: NEON is there, the operands are as long as the kernel takes, and it may work in place.
            unsafe { kernel(out, a.map_or(out.cast_const(), input), input(b)) }
        })
    };
}

/// The slot for a formula that armv7 evaluates one operation at a time.
macro_rules! fused_on_aarch64 {
    ($kernel:ident, $formula:ident) => {
        core::cfg_select! {
            target_arch = "aarch64" => { fused!(kernels::$kernel) }
            _ => {
                Kernel(|out, a, b| {
                    use crate::formulas::{Formula, fourq};
                    // SAFETY: see the module.
                    *out = fourq::$formula.evaluate(table::<WIDE>(unsafe { Neon::assume() }), a.unwrap_or(out), b);
                })
            }
        }
    };
}

const fn tier<const WIDE: bool>() -> Table {
    Table {
        mul: |a, b| of_pairs(kernels::mul, a, b),
        square: |a| of_pairs(kernels::square, a, a),
        // SAFETY: NEON is there, and the kernel reads two pairs and four factors, and writes a pair.
        combine: |a, b, factors| unsafe { written(|out| kernels::combine(out, input(a), input(b), input(factors))) },
        pick: [
            [|a, b| of_pairs(kernels::firsts, a, b), |a, b| of_pairs(kernels::blend, a, b)],
            [|a, b| of_pairs(kernels::cross, a, b), |a, b| of_pairs(kernels::seconds, a, b)],
        ],
        // SAFETY: NEON is there, and the count is within both slices.
        load: |pairs, elements| unsafe {
            kernels::load(output(pairs), input(elements), pairs.len().min(elements.len()))
        },
        elements: limbs::elements,
        // SAFETY: NEON is there, and the kernel rewrites one pair.
        negate_first: |a, negates| unsafe { kernels::negate(output(a), negates.word() as usize, 0) },
        conjugate: limbs::conjugate,
        lookup,
        // SAFETY: NEON is there, and the kernel rewrites one pair.
        square_residues: |a, count| unsafe { kernels::square_residues(output(a), count as usize) },
        // SAFETY: NEON is there, and the kernel reads one pair and rewrites another.
        mul_residues: |a, b| unsafe { kernels::mul_residues(output(a), input(b)) },
        double: fused!(tiered!(double)),
        add: fused!(tiered!(add)),
        to_summand: fused!(kernels::to_summand),
        next_addend: fused!(kernels::next_addend),
        project: fused!(kernels::project),
        tau: fused!(kernels::tau),
        tau_dual: fused!(kernels::tau_dual),
        phi_hat: fused_on_aarch64!(phi_hat, PhiHat),
        psi_hat: fused_on_aarch64!(psi_hat, PsiHat),
        lines: fused!(kernels::lines),
        miller_step: fused!(kernels::miller_step),
        // SAFETY: NEON is there, and the kernel reads the table and this many digits, and rewrites two pairs.
        ladder: |point, table, digits| unsafe {
            tiered!(ladder)(output(point), input(table), input(digits), digits.len())
        },
        comb: |point, blocks, digits| {
            // SAFETY: NEON is there, the count is within both slices, and the kernel rewrites two pairs.
            unsafe { tiered!(comb)(output(point), input(blocks), input(digits), blocks.len().min(digits.len())) }
        },
        // SAFETY: NEON is there, and the kernel reads one packed entry and rewrites two pairs.
        add_packed: |point, addend| unsafe { tiered!(add_packed)(output(point), input(addend)) },
    }
}

#[inline(always)]
fn input<T: ?Sized>(value: &T) -> *const u32 {
    from_ref(value).cast()
}

#[inline(always)]
fn output<T: ?Sized>(value: &mut T) -> *mut u32 {
    from_mut(value).cast()
}

/// The pair that `write` leaves at its argument.
///
/// # Safety
///
/// It must write a whole pair.
#[inline(always)]
unsafe fn written(write: impl FnOnce(*mut u32)) -> Pair {
    let mut out = MaybeUninit::uninit();
    write(output(&mut out));
    // SAFETY: the caller's promise.
    unsafe { out.assume_init() }
}

/// Calls a kernel from two pairs to one.
#[inline(always)]
fn of_pairs(kernel: Binary, a: &Pair, b: &Pair) -> Pair {
    // SAFETY: NEON is there, and only such kernels come here.
    unsafe { written(|out| kernel(out, input(a), input(b))) }
}

fn lookup(out: &mut Working, table: &[Working; 8], index: u32) {
    for (first, out) in out.iter_mut().enumerate() {
        let candidates = &table.as_flattened()[first..];
        // SAFETY: NEON is there, and the kernel reads one pair of each entry of the table.
        unsafe { kernels::lookup(output(out), input(candidates), size_of::<Pair>(), table.len(), index as usize) };
    }
}
