//! Full products of whole blocks of 64-bit words, a block of rows at a time.

use super::kernels;
use crate::backend::bigint::Products;
use crate::backend::neon::bigint::{PRODUCTS, address, address_mut};
use crate::words::long::{self, take};
use crate::words::{Mask, Word, word_at};
use core::mem::MaybeUninit;

/// The words in a block.
pub(super) const BLOCK: usize = 8;
/// From this many words, Karatsuba's additions cost less than the products that they save.
const SHORTEST_SPLIT: usize = 96;

pub(super) const TABLE: Products = Products { product_512: Some(product_512), product, ..PRODUCTS };

#[inline]
fn product_512(a: &[Word; BLOCK], b: &[Word; BLOCK]) -> [[Word; BLOCK]; 2] {
    let mut product = MaybeUninit::<[[Word; BLOCK]; 2]>::uninit();
    // SAFETY: each operand is one block, and the kernel writes two.
    unsafe {
        kernels::set_rows(product.as_mut_ptr().cast(), address(a), address(b), 1);
        product.assume_init()
    }
}

#[inline]
fn product(product: &mut [Word], a: &[Word], b: Option<&[Word]>) {
    match b {
        _ if !a.len().is_multiple_of(BLOCK) => (PRODUCTS.product)(product, a, b),
        Some(b) if a.len() >= SHORTEST_SPLIT && a.len().is_multiple_of(2 * BLOCK) => mul_by_halves(product, a, b),
        Some(b) => mul(product, a, b),
        None => square(product, a),
    }
}

/// The blocks of an operand, which must be whole, and half as long as their product.
#[inline(always)]
fn blocks<'a>(product: &[Word], operand: &'a [Word]) -> &'a [[Word; BLOCK]] {
    let (blocks, rest) = operand.as_chunks();
    assert!(rest.is_empty() && product.len() >= 2 * operand.len());
    blocks
}

#[inline(always)]
pub(super) fn mul(product: &mut [Word], a: &[Word], b: &[Word]) {
    assert!(a.len() == b.len());
    let blocks = blocks(product, a);
    for (index, rows) in blocks.iter().enumerate() {
        let kernel = if index == 0 { kernels::set_rows } else { kernels::add_rows };
        // SAFETY: at least one block more than `b` is left of the product.
        unsafe { kernel(address_mut(&mut product[index * BLOCK..]), address(rows), address(b), blocks.len()) };
    }
}

#[inline(always)]
pub(super) fn square(product: &mut [Word], a: &[Word]) {
    let blocks = blocks(product, a);
    for index in 0..blocks.len() {
        let kernel = if index == 0 { kernels::set_square_rows } else { kernels::add_square_rows };
        let rest = &blocks[index..];
        // SAFETY: twice as many blocks are left of the product as of the operand.
        unsafe { kernel(address_mut(&mut product[2 * index * BLOCK..]), address(rest), rest.len() - 1) };
    }
    // SAFETY: the product is twice as long as the operand.
    unsafe { kernels::add_diagonal(address_mut(product), address(a), 2 * blocks.len()) };
}

/// One step of Karatsuba's method, in its subtractive form.
#[inline]
fn mul_by_halves(product: &mut [Word], a: &[Word], b: &[Word]) {
    let (len, half) = (a.len(), a.len() / 2);
    PRODUCTS.scratch.lend(2 * len + 1, &mut |mut space| {
        let [(a_difference, a_sign), (b_difference, b_sign)] = [a, b].map(|operand| {
            let difference = take(&mut space, half);
            difference.copy_from_slice(&operand[..half]);
            let is_negative = Mask::from_bit(long::sub(difference, &operand[half..]));
            long::negate_if(difference, is_negative);
            (difference, is_negative)
        });
        let (middle, (low, high)) = (space, product[..2 * len].split_at_mut(len));
        mul(low, &a[..half], &b[..half]);
        mul(high, &a[half..], &b[half..]);
        mul(middle, a_difference, b_difference);
        long::negate_if(middle, !(a_sign ^ b_sign));
        add_blocks(middle, low);
        add_blocks(middle, high);
        add_blocks(&mut product[half..2 * len], middle);
    });
}

/// `sum += addend`, modulo the size of the sum. Within a block the carry stays in the flag, which a loop would spoil.
///
/// The addend may end in one small word beyond its whole blocks.
#[inline(never)]
fn add_blocks(sum: &mut [Word], addend: &[Word]) {
    let (blocks, mut carry) = (addend.as_chunks::<BLOCK>().0, false);
    for (sum, addend) in sum.as_chunks_mut::<BLOCK>().0.iter_mut().zip(blocks) {
        sum.iter_mut().zip(addend).for_each(|(sum, &addend)| (*sum, carry) = sum.carrying_add(addend, carry));
    }
    let done = BLOCK * blocks.len();
    long::add(&mut sum[done..], &[word_at(addend, done) + Word::from(carry)]);
}
