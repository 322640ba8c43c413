//! Full products of plain integers, by way of balanced limbs.

use super::cascade;
use super::clear::SCRATCH;
use super::limbs::{blocks, pack, unpack, view_mut};
use super::rows::{self, Sum};
use super::single::Single;
use crate::backend::bigint::{Products, STRIP, Scratch};
use crate::words::Word;

/// Below 1024 bits, converting to limbs and back costs more than it saves.
const SHORTEST: usize = 2 * STRIP;

pub(super) const TABLE: Products = Products {
    scratch: SCRATCH,
    add_strip: cascade::add_strip,
    product_512: Some(cascade::product_512),
    shortest_product: SHORTEST,
    product,
};

/// The words of scratch space for operands of this length.
#[inline]
const fn scratch_len(len: usize) -> usize {
    // Two operands together are half as large as the columns of their product.
    rows::column_words::<Single>(3 * blocks(len))
}

#[inline]
fn product(product: &mut [Word], a: &[Word], b: Option<&[Word]>) {
    if a.len() == SHORTEST {
        return product_in_frame::<SHORTEST, { Scratch::lines(scratch_len(SHORTEST)) }>(product, a, b);
    }
    SCRATCH.lend(scratch_len(a.len()), &mut |scratch| by_limbs(product, a, b, scratch));
}

/// At 1024 bits, loops and checks of a length that varies would take a quarter of the time.
#[inline(never)]
fn product_in_frame<const WORDS: usize, const LINES: usize>(product: &mut [Word], a: &[Word], b: Option<&[Word]>) {
    let (product, a, b) = (&mut product[..2 * WORDS], &a[..WORDS], b.map(|b| &b[..WORDS]));
    SCRATCH.lend_from_frame::<LINES>(scratch_len(WORDS), |scratch| by_limbs(product, a, b, scratch));
}

/// `scratch` starts as zero.
#[inline(always)]
fn by_limbs(product: &mut [Word], a: &[Word], b: Option<&[Word]>, scratch: &mut [Word]) {
    let blocks = blocks(a.len());
    let (columns, operands) = scratch.split_at_mut(rows::column_words::<Single>(2 * blocks));
    let mut sum = Sum::new(Single, view_mut(columns));
    let (first, second) = view_mut::<[i32; _]>(operands)[..2 * blocks].split_at_mut(blocks);
    unpack::<1>(first.as_flattened_mut().as_chunks_mut().0, 0, a, 0);
    match b {
        Some(b) => {
            unpack::<1>(second.as_flattened_mut().as_chunks_mut().0, 0, b, 0);
            sum.add_product(first, second);
        }
        None => sum.set_square(first, second),
    }
    pack(product, view_mut::<i64>(columns), |&column| column);
}
