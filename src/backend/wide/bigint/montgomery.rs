//! Montgomery arithmetic for one modulus. Values are the portable backend's, padded to whole blocks, and fully reduced.

use super::kernels;
use super::product::{self, BLOCK};
use crate::backend::bigint::{Montgomery, Shape, Workspace};
use crate::backend::neon::bigint::{self as neon, address, address_mut};
use crate::backend::portable::bigint::ONE_MODULUS;
use crate::words::Word;
use crate::words::long::MAX_WORDS;

pub(super) const TABLE: Montgomery = Montgomery {
    scratch: neon::ONE_MODULUS.scratch,
    shape: |len| Shape { blocks: len.div_ceil(BLOCK), ..(ONE_MODULUS.shape)(len.next_multiple_of(BLOCK)) },
    mul,
    square,
    mul_alone,
    insert: neon::ONE_MODULUS.insert,
    select: neon::ONE_MODULUS.select,
    ..ONE_MODULUS
};

fn mul(work: &mut Workspace<'_>, value: &mut [Word], factor: &[Word]) {
    product::mul(work.scratch, value, factor);
    reduce(work, value);
}

fn square(work: &mut Workspace<'_>, value: &mut [Word], times: u32) {
    for _ in 0..times {
        product::square(work.scratch, value);
        reduce(work, value);
    }
}

fn mul_alone(_: &Montgomery, work: &Workspace<'_>, value: &mut [Word], factor: Option<&[Word]>) {
    if work.shape.blocks > 1 {
        return mul_in_own_scratch(work, value, factor);
    }
    let (value, factor) = (address_mut(&mut value[..BLOCK]), factor.map(|factor| address(&factor[..BLOCK])));
    let (modulus, inverse) = (address(&work.moduli[..BLOCK]), address(&work.constants[..1]));
    // SAFETY: those are the lengths of the kernel's contract.
    unsafe { kernels::montgomery_512(value, value, factor.unwrap_or(value), modulus, inverse) };
}

#[inline(never)]
fn mul_in_own_scratch(work: &Workspace<'_>, value: &mut [Word], factor: Option<&[Word]>) {
    TABLE.scratch.lend_from_frame::<{ 2 * MAX_WORDS / BLOCK }>(work.shape.scratch, |scratch| {
        match factor {
            Some(factor) => product::mul(scratch, value, factor),
            None => product::square(scratch, value),
        }
        reduce(&mut Workspace { scratch, ..*work }, value);
    });
}

/// `out = product / R`, for a product in the scratch space that is below `R` times the modulus.
///
/// No quotient depends on what a pass carries out of the low half, so that waits in the block which the pass cleared.
#[inline(always)]
fn reduce(work: &mut Workspace<'_>, out: &mut [Word]) {
    let (blocks, len) = (work.shape.blocks, work.shape.blocks * BLOCK);
    let (product, modulus, inverse) = (&mut work.scratch[..2 * len], &work.moduli[..len], &work.constants[..1]);
    for block in 0..blocks {
        // SAFETY: more is left of the product than the modulus has blocks.
        unsafe {
            kernels::reduce_rows(
                address_mut(&mut product[block * BLOCK..]),
                address(modulus),
                address(inverse),
                blocks - 1,
            )
        };
    }
    let (low, high) = product.split_at_mut(len);
    // SAFETY: each slice has that many blocks.
    unsafe { kernels::finish(address_mut(&mut out[..len]), address_mut(low), address(high), address(modulus), blocks) };
}
