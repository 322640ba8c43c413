//! Full products of plain integers, by way of balanced limbs.

use super::limbs::{blocks, pack, unpack, view_mut};
use super::rows::{self, Sum};
use super::single::Single;
use super::space::in_own_frame;
use crate::backend::Neon;
use crate::words::Word;

/// The words of scratch space for operands of this length.
pub(crate) fn product_scratch(len: usize) -> usize {
    // Two operands together are half as large as the columns of their product.
    rows::column_words::<Single>(3 * blocks(len))
}

/// `product = a * b`, or `a^2` without a `b`. The operands have one length, and `scratch` starts as zero.
#[inline(never)]
pub(crate) fn product(neon: Neon, product: &mut [Word], a: &[Word], b: Option<&[Word]>, scratch: &mut [Word]) {
    by_limbs(neon, product, a, b, scratch);
}

/// The same for operands of 1024 bits, where loops and checks of a length that varies would take a quarter of the time.
#[inline(never)]
pub(crate) fn product_1024(neon: Neon, product: &mut [Word], a: &[Word], b: Option<&[Word]>) {
    const LEN: usize = 1024 / Word::BITS as usize;
    let (product, a, b) = (&mut product[..2 * LEN], &a[..LEN], b.map(|b| &b[..LEN]));
    in_own_frame::<14>(neon, product_scratch(LEN), |scratch| by_limbs(neon, product, a, b, scratch));
}

#[inline(always)]
fn by_limbs(neon: Neon, product: &mut [Word], a: &[Word], b: Option<&[Word]>, scratch: &mut [Word]) {
    let blocks = blocks(a.len());
    let (columns, operands) = scratch.split_at_mut(rows::column_words::<Single>(2 * blocks));
    let mut sum = Sum::new(Single(neon), view_mut(columns));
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
