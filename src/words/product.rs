//! Schoolbook products.

use super::{Limb, word_at};

/// `sum += a * factor`, over the length of `a`. Returns the word carried out.
#[inline(always)]
pub fn add_row<W: Limb>(sum: &mut [W], a: &[W], factor: W) -> W {
    continue_row(W::mul_add, &mut sum[..a.len()], a, factor, W::ZERO)
}

/// The same by [`Limb::wide_mul_add`].
#[cfg(feature = "field")]
#[inline(always)]
pub fn add_row_widely<W: Limb>(sum: &mut [W], a: &[W], factor: W) -> W {
    continue_row(W::wide_mul_add, &mut sum[..a.len()], a, factor, W::ZERO)
}

#[inline(always)]
fn continue_row<W: Limb>(mul_add: impl Fn(W, W, W, W) -> (W, W), sum: &mut [W], a: &[W], factor: W, mut carry: W) -> W {
    for (sum, &a) in sum.iter_mut().zip(a) {
        (*sum, carry) = mul_add(a, factor, *sum, carry);
    }
    carry
}

/// [`add_row`] for a long `a`, four words to a turn.
#[inline]
pub fn add_long_row<W: Limb>(sum: &mut [W], a: &[W], factor: W) -> W {
    add_long_row_by(W::mul_add, sum, a, factor)
}

/// The same with a choice of multiplier.
#[inline(always)]
pub fn add_long_row_by<W: Limb>(mul_add: impl Fn(W, W, W, W) -> (W, W) + Copy, sum: &mut [W], a: &[W], factor: W) -> W {
    let (sum_blocks, sum_rest) = sum[..a.len()].as_chunks_mut::<4>();
    let (a_blocks, a_rest) = a.as_chunks::<4>();
    let mut carry = W::ZERO;
    for (sum, a) in sum_blocks.iter_mut().zip(a_blocks) {
        carry = continue_row(mul_add, sum, a, factor, carry);
    }
    continue_row(mul_add, sum_rest, a_rest, factor, carry)
}

/// `difference -= a * factor`, over the length of `a`. Returns the word borrowed.
#[inline(always)]
pub fn sub_row<W: Limb>(difference: &mut [W], a: &[W], factor: W) -> W {
    let mut carry = W::ZERO;
    for (difference, &a) in difference[..a.len()].iter_mut().zip(a) {
        let (complement, high) = a.mul_add(factor, !*difference, carry);
        (*difference, carry) = (!complement, high);
    }
    carry
}

/// `sum += a * b`, modulo the size of a sum that is as long as the factors together.
#[inline(never)]
pub fn add_product<W: Limb>(sum: &mut [W], a: &[W], b: &[W]) {
    let mut carry = false;
    for (row, &factor) in b.iter().enumerate() {
        let high = add_long_row(&mut sum[row..], a, factor);
        (sum[row + a.len()], carry) = sum[row + a.len()].add_carry(high, carry);
    }
}

/// `sum += a * b`, modulo the size of a sum that is as long as `b` and no shorter than `a`.
pub fn add_low_product<W: Limb>(sum: &mut [W], a: &[W], b: &[W]) {
    for (row, &factor) in a.iter().enumerate() {
        add_row(&mut sum[row..], &b[..b.len() - row], factor);
    }
}

/// `product = a * b`, padded with zeros. It is at least as long as the factors together.
pub fn mul<W: Limb>(product: &mut [W], a: &[W], b: &[W]) {
    product.fill(W::ZERO);
    add_product(product, a, b);
}

/// `product = a^2`, padded with zeros. It is at least twice as long as `a`.
#[inline(never)]
pub fn square<W: Limb>(product: &mut [W], a: &[W]) {
    product.fill(W::ZERO);
    for (row, &factor) in a.iter().enumerate() {
        product[row + a.len()] = add_long_row(&mut product[2 * row + 1..], &a[row + 1..], factor);
    }
    let (mut shifted_out, mut carry) = (W::ZERO, W::ZERO);
    for (index, [low, high]) in product.as_chunks_mut().0.iter_mut().enumerate() {
        let doubled = [*low << 1 | shifted_out, *high << 1 | *low >> (W::BITS - 1)];
        shifted_out = *high >> (W::BITS - 1);
        (*low, carry) = word_at(a, index).mul_add(word_at(a, index), doubled[0], carry);
        let overflow;
        (*high, overflow) = doubled[1].add_carry(carry, false);
        carry = overflow.into();
    }
}
