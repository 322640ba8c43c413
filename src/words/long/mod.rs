//! Long integers, of lengths known only at run time.
//!
//! A call costs little beside their loops, so nothing here is inlined.

mod division;
mod gcd;

pub use super::{Word, bits_at, read_be, write_be};
pub use division::{Divisor, divide_exactly, negated_inverse};
pub use gcd::{gcd, invert};

use super::{Limb, Mask, slices};

pub const WORD_BITS: usize = Word::BITS as usize;
/// The size of the largest modulus.
pub const MAX_BITS: usize = 8192;
pub const MAX_WORDS: usize = MAX_BITS / WORD_BITS;

/// Declares the one compiled copy of each of these operations on slices.
macro_rules! compiled_once {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[inline(never)]
        pub fn $name($($argument: $type),*) $(-> $result)? {
            slices::$name($($argument),*)
        }
    )*};
}

compiled_once! {
    fn copy(out: &mut [Word], a: &[Word]);
    fn copy_if(a: &mut [Word], b: &[Word], condition: Mask);
    fn swap_if(a: &mut [Word], b: &mut [Word], condition: Mask);
    fn add(a: &mut [Word], b: &[Word]) -> Word;
    fn sub(a: &mut [Word], b: &[Word]) -> Word;
    fn add_if(a: &mut [Word], b: &[Word], condition: Mask) -> Word;
    fn sub_if(a: &mut [Word], b: &[Word], condition: Mask) -> Word;
    fn negate_if(a: &mut [Word], condition: Mask);
    fn shift_right_one_if(a: &mut [Word], bit: Word, condition: Mask);
    fn less(a: &[Word], b: &[Word]) -> Mask;
    fn equal(a: &[Word], b: &[Word]) -> Mask;
}

/// `sum += a * factor`, over the length of `a`. Returns the word carried out.
#[inline(never)]
fn add_secret_row(sum: &mut [Word], a: &[Word], factor: Word) -> Word {
    super::product::add_long_row(sum, a, factor)
}

/// The same on the widest multiplier, whose time may depend on the operands.
#[inline(never)]
fn add_public_row(sum: &mut [Word], a: &[Word], factor: Word) -> Word {
    if const { WORD_BITS == 32 } {
        add_secret_row(sum, a, factor)
    } else {
        super::product::add_long_row_by(Word::wide_mul_add, sum, a, factor)
    }
}

/// `product = a * b`, padded with zeros. It is at least as long as the factors together.
#[inline(never)]
pub fn mul(product: &mut [Word], a: &[Word], b: &[Word]) {
    product.fill(0);
    for (row, &factor) in b.iter().enumerate() {
        product[row + a.len()] = add_secret_row(&mut product[row..], a, factor);
    }
}

#[inline(never)]
pub fn wipe(words: &mut [Word]) {
    slices::wipe(words, 0);
}

/// Cuts `len` words off the front of `space`.
#[inline]
pub fn take<'a>(space: &mut &'a mut [Word], len: usize) -> &'a mut [Word] {
    let (front, rest) = core::mem::take(space).split_at_mut(len);
    *space = rest;
    front
}

#[inline]
pub fn from_u64(value: u64) -> [Word; 64 / WORD_BITS] {
    core::array::from_fn(|index| (value >> (index * WORD_BITS)) as Word)
}

#[inline]
pub fn to_u64(words: [Word; 64 / WORD_BITS]) -> u64 {
    (0..).step_by(WORD_BITS).zip(words).fold(0, |value, (shift, word)| value | Into::<u64>::into(word) << shift)
}

/// Drops the leading zero words, and reveals only how many there are.
#[inline(never)]
pub fn trim_vartime(a: &[Word]) -> &[Word] {
    &a[..a.iter().rposition(|&word| word != 0).map_or(0, |top| top + 1)]
}

/// Whether `a` is odd and above one, which is all that it reveals.
#[inline(never)]
pub fn is_modulus(a: &[Word]) -> bool {
    (Mask::from_bit(slices::word_at(a, 0)) & !equal(a, &[1])).reveal()
}
