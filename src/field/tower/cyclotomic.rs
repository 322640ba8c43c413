//! Squares and public powers in the subgroup of order p⁴ - p² + 1, where the inverse is the conjugate.
//!
//! An element is a + bw + cw² over Fp4 = Fp2\[s\] with s = w³, and a bar is the conjugate over Fp2.

use super::{Dodecic, Quadratic};
use crate::backend::field::Field;
use crate::formulas::cyclotomic::{SquareHead, SquareTail};
use crate::formulas::fp2::{dot, mul, square};
use crate::formulas::fp12::Element;
use crate::words::short;

/// The most powers that share the inversion of decompression.
const MAX_DECOMPRESSED: usize = 4;

/// The largest digit of an exponent is one less than twice this.
const MAX_ODD_POWERS: usize = 4;

impl<F: Field> Dodecic<'_, F> {
    #[inline(never)]
    pub(crate) fn square_cyclotomic(&self, element: &mut Element<F>) {
        self.field.update(SquareHead { xi: self.xi }, element.first_chunk_mut().expect("a comes first"), &[]);
        self.square_compressed(element);
    }

    /// Leaves a as it was.
    #[inline(never)]
    fn square_compressed(&self, element: &mut Element<F>) {
        self.field.update(SquareTail { xi: self.xi }, element.last_chunk_mut().expect("b and c come last"), &[]);
    }

    /// Recovers a in each element, from ab = c²s + b̄.
    ///
    /// Only 1 has b = 0, and the elements must be all 1 or none. Solving for a - 1 makes that case need no care, since
    /// the inverse of zero is zero.
    fn decompress(&self, elements: &mut [Element<F>]) {
        let f = self.field;
        let mut norms = [f.zero(); MAX_DECOMPRESSED];
        for (element, norm) in elements.iter_mut().zip(&mut norms) {
            let [_, _, b0, b1, c0, c1] = &*element;
            let minus_b1 = f.neg(b1);
            let minus_xi_b1 = self.times_xi(&minus_b1);
            let n0 = f.scale(&self.times_xi(&mul(f, c0, c1)), [2, 2]);
            let n1 = f.combine([(&square(f, c0), [1, 1]), (&self.times_xi(&square(f, c1)), [1, 1]), (b1, [-2, -2])]);
            *norm = dot(f, [(b0, b0), (b1, &minus_xi_b1)]);
            (element[0], element[1]) =
                (dot(f, [(&n0, b0), (&n1, &minus_xi_b1)]), dot(f, [(&n1, b0), (&n0, &minus_b1)]));
        }
        self.invert_all(&mut norms[..elements.len()], &mut [f.zero(); MAX_DECOMPRESSED]);
        let one = Quadratic(f).one()[0];
        for (element, inverse) in elements.iter_mut().zip(&norms) {
            element[0] = f.add(&mul(f, &element[0], inverse), &one);
            element[1] = mul(f, &element[1], inverse);
        }
    }

    /// Inverts elements of Fp2 with one inversion. A zero among them makes all zero. `scratch` is at least as long.
    pub(crate) fn invert_all(&self, values: &mut [F::Pair], scratch: &mut [F::Pair]) {
        let (f, Some((first, rest))) = (self.field, values.split_first_mut()) else { return };
        let mut product = *first;
        for (value, prefix) in rest.iter().zip(&mut *scratch) {
            *prefix = product;
            product = mul(f, prefix, value);
        }
        *first = self.invert_quadratic(&product);
        for (value, prefix) in rest.iter_mut().zip(&*scratch).rev() {
            (*value, *first) = (mul(f, first, prefix), mul(f, first, value));
        }
    }

    /// Multiplies by `factor` or by its inverse. No product yet stands for 1.
    fn accumulate(&self, product: &mut Option<Element<F>>, factor: &Element<F>, inverted: bool) {
        let conjugate;
        let factor = if inverted {
            conjugate = self.conjugate(factor);
            &conjugate
        } else {
            factor
        };
        *product = Some(product.as_ref().map_or(*factor, |product| self.mul(product, factor)));
    }

    /// A power with few digits, all 0 or ±1 and lowest first.
    ///
    /// The first `compressed` squarings are compressed. The digit there is not zero, nor are more than
    /// [`MAX_DECOMPRESSED`] from the second up to it.
    #[inline(never)]
    pub(crate) fn pow_compressed(&self, base: &Element<F>, digits: &[i8], compressed: usize) -> Element<F> {
        let (low, high) = digits[1..].split_at(compressed);
        let (mut power, mut kept, mut count) = (*base, [*base; MAX_DECOMPRESSED], 0);
        for &digit in low {
            self.square_compressed(&mut power);
            if digit != 0 {
                kept[short(count)] = power;
                count += 1;
            }
        }
        self.decompress(&mut kept[..short(count)]);

        let mut product = None;
        if digits[0] != 0 {
            self.accumulate(&mut product, base, digits[0] < 0);
        }
        for (factor, &digit) in kept.iter().zip(low.iter().filter(|&&digit| digit != 0)) {
            self.accumulate(&mut product, factor, digit < 0);
        }
        power = kept[short(count - 1)];
        for &digit in high {
            self.square_cyclotomic(&mut power);
            if digit != 0 {
                self.accumulate(&mut product, &power, digit < 0);
            }
        }
        self.field.wipe(kept.as_flattened_mut());
        product.unwrap_or_else(|| self.one())
    }

    /// A power whose digits, lowest first, are zero or odd and at most 7 in size.
    #[inline(never)]
    pub(crate) fn pow_windowed(&self, base: &Element<F>, digits: &[i8]) -> Element<F> {
        let (mut odd_powers, mut squared) = ([*base; MAX_ODD_POWERS], *base);
        self.square_cyclotomic(&mut squared);
        for index in 1..MAX_ODD_POWERS {
            odd_powers[index] = self.mul(&odd_powers[index - 1], &squared);
        }
        let mut product = None;
        for &digit in digits.iter().rev() {
            if let Some(product) = &mut product {
                self.square_cyclotomic(product);
            }
            if digit != 0 {
                self.accumulate(&mut product, &odd_powers[usize::from(digit.unsigned_abs() / 2)], digit < 0);
            }
        }
        self.field.wipe(odd_powers.as_flattened_mut());
        product.unwrap_or_else(|| self.one())
    }
}
