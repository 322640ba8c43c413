//! Montgomery arithmetic on balanced limbs, for one modulus or two.
//!
//! A value holds its limbs in rising order, with the lanes interleaved. `R` is at least 64 times the modulus, so nothing
//! is reduced until it is stored. A product is `a * b / R`, give or take three quarters of the modulus, and may be negative.

use super::clear::SCRATCH;
use super::limbs::{BITS, BLOCK, address, address_mut, blocks, pack, solve, split, unpack, view, view_mut};
use super::pair::{PAIR_KERNELS, Pair, PairKernels};
use super::rows::{self, Layout};
use super::single::Single;
use super::{kernels, unrolled};
use crate::backend::bigint::{Montgomery, Scratch, Shape, Workspace};
use crate::backend::placement::beside_rsa2048;
use crate::words::{Mask, Word, long, short};

/// A value is padded to whole vectors.
type Vector = [Word; 16 / size_of::<Word>()];

pub(super) const fn table<const LANES: usize>() -> Montgomery {
    Montgomery {
        scratch: SCRATCH,
        shape: shape::<LANES>,
        prepare: prepare::<LANES>,
        load: load::<LANES>,
        store: store::<LANES>,
        mul: if LANES == 1 { mul_single } else { mul_pair },
        square: if LANES == 1 { square_single } else { square_pair },
        mul_alone: if LANES == 1 { mul_alone } else { Montgomery::mul_in_lent_scratch },
        add: add::<LANES>,
        insert,
        select,
    }
}

/// The words of the constants and the scratch space of the unrolled kernels, and of the passes of rows.
///
/// The constants lie in that order.
#[inline]
fn lengths<const LANES: usize>(blocks: usize) -> [(usize, usize); 2] {
    match LANES {
        1 => [(0, 0), rows::lengths::<Single>(blocks)],
        _ if unrolled::has_mul(blocks) => [unrolled::lengths(blocks), (0, 0)],
        _ if unrolled::has_square(blocks) => [unrolled::lengths(blocks), rows::lengths::<Pair>(blocks)],
        _ => [(0, 0), rows::lengths::<Pair>(blocks)],
    }
}

fn shape<const LANES: usize>(len: usize) -> Shape {
    let blocks = blocks(len);
    let [unrolled, rows] = lengths::<LANES>(blocks);
    let (constants, scratch) = (unrolled.0 + rows.0, unrolled.1.max(rows.1));
    let width = (4 * LANES * BLOCK * blocks).next_multiple_of(size_of::<Vector>()) / size_of::<Word>();
    Shape { lanes: LANES, len, blocks, radix_bits: blocks * BLOCK * BITS, width, constants, scratch }
}

fn prepare<const LANES: usize>(shape: &Shape, constants: &mut [Word], moduli: &[Word], scratch: &mut [Word]) {
    let Shape { len, blocks, .. } = *shape;
    for lane in 0..LANES {
        load::<LANES>(shape, scratch, lane, &moduli[lane * len..][..len], 0);
    }
    let (modulus, rest) = view_mut::<[i32; LANES]>(scratch).split_at_mut(blocks * BLOCK);
    let (fold, rest) = rest.split_at_mut(blocks * BLOCK);
    if const { LANES == 1 } {
        solve(&mut rest[..BLOCK], fold, modulus);
        return constants.copy_from_slice(&scratch[..constants.len()]);
    }
    let (unrolled_constants, constants) = constants.split_at_mut(lengths::<LANES>(blocks)[0].0);
    if !unrolled_constants.is_empty() {
        let inverse = &mut rest[..unrolled::FOLD];
        solve(inverse, fold, modulus);
        unrolled::prepare(unrolled_constants, &[modulus.as_flattened(), fold.as_flattened(), inverse.as_flattened()]);
    }
    if !constants.is_empty() {
        solve(&mut rest[..BLOCK], fold, modulus);
        Pair(&PAIR_KERNELS).spread(&view(scratch)[..2 * blocks + 1], view_mut(constants));
    }
}

#[inline(never)]
fn load<const LANES: usize>(shape: &Shape, value: &mut [Word], lane: usize, integer: &[Word], place: usize) {
    unpack::<LANES>(
        &mut view_mut(value)[..short(shape.blocks) * BLOCK],
        lane,
        integer,
        short(place) * short(shape.radix_bits),
    );
}

fn store<const LANES: usize>(work: &mut Workspace<'_>, integer: &mut [Word], product: &[Word], lane: usize) {
    let sign =
        pack(integer, &view::<[i32; LANES]>(product)[..short(work.shape.blocks) * BLOCK], |limb| limb[lane].into());
    long::add_if(integer, &work.modulus(lane)[..integer.len()], Mask::from_bit(sign));
}

fn mul_single(work: &mut Workspace<'_>, value: &mut [Word], factor: &[Word]) {
    rows::multiply(Single, work.shape.blocks, value, Some(factor), work.constants, work.scratch);
}

fn square_single(work: &mut Workspace<'_>, value: &mut [Word], times: u32) {
    (0..times).for_each(|_| rows::multiply(Single, work.shape.blocks, value, None, work.constants, work.scratch));
}

beside_rsa2048! {
    fn mul_pair(work: &mut Workspace<'_>, value: &mut [Word], factor: &[Word]) {
        multiply_pair(&PAIR_KERNELS, work, value, Some(factor));
    }
}

beside_rsa2048! {
    fn square_pair(work: &mut Workspace<'_>, value: &mut [Word], times: u32) {
        (0..times).for_each(|_| multiply_pair(&PAIR_KERNELS, work, value, None));
    }
}

/// For one block, loops and checks of a length that varies would take a fifth of the time.
fn mul_alone(table: &Montgomery, work: &Workspace<'_>, value: &mut [Word], factor: Option<&[Word]>) {
    if work.shape.blocks != 1 {
        return table.mul_in_lent_scratch(work, value, factor);
    }
    const LEN: usize = rows::lengths::<Single>(1).1;
    SCRATCH.lend_from_frame::<{ Scratch::lines(LEN) }>(LEN, |scratch| {
        rows::multiply_over_zeros(Single, 1, value, factor, work.constants, scratch);
    });
}

/// `value = value * factor / R` for two moduli, or `value^2 / R` without a factor.
#[inline(always)]
pub(in crate::backend) fn multiply_pair(
    kernels: &'static PairKernels,
    work: &mut Workspace<'_>,
    value: &mut [Word],
    factor: Option<&[Word]>,
) {
    let (blocks, constants) = (short(work.shape.blocks), work.constants);
    if factor.map_or(unrolled::has_square(blocks), |_| unrolled::has_mul(blocks)) {
        unrolled::multiply(kernels, blocks, value, factor, constants, work.scratch);
    } else {
        rows::multiply(Pair(kernels), blocks, value, factor, &constants[lengths::<2>(blocks)[0].0..], work.scratch);
    }
}

fn add<const LANES: usize>(work: &mut Workspace<'_>, value: &mut [Word], addend: &[Word]) {
    let mut carries = [0; LANES];
    let limbs = &mut view_mut::<[i32; LANES]>(value)[..short(work.shape.blocks) * BLOCK];
    for (sum, addend) in limbs.iter_mut().zip(view::<[i32; LANES]>(addend)) {
        for lane in 0..LANES {
            (sum[lane], carries[lane]) = split(i64::from(sum[lane]) + i64::from(addend[lane]) + carries[lane]);
        }
    }
}

/// A table holds the first vector of every entry, then the second of every entry, and so on.
fn insert(table: &mut [Word], index_bits: u32, index: usize, value: &[Word]) {
    let slots: &mut [Vector] = table.as_chunks_mut().0;
    for (position, vector) in value.as_chunks().0.iter().enumerate() {
        slots[(position << index_bits) + index] = *vector;
    }
}

beside_rsa2048! {
    fn select(_: &Shape, value: &mut [Word], table: &[Word], index_bits: u32, [first, second]: [u32; 2]) {
        let (kernel, entries): (unsafe extern "C" fn(_, _, _, _), _) =
            if index_bits == 5 { (kernels::pair_select_32, 32) } else { (kernels::pair_select_16, 16) };
        assert!(table.len() == entries * value.len());
        let (indices, vectors) = ([first, second, first, second], size_of_val(value) / size_of::<Vector>());
        // SAFETY: NEON is there, and the table has as many entries as the kernel reads.
        unsafe { kernel(address_mut(value), address(table), address(&indices), vectors) };
    }
}
