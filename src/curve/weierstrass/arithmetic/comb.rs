//! Constant-time multiplication of a fixed base, by Hamburg's signed combs.
//!
//! The scalar is made odd and written as a sum of ±2^i over all i below N, the order's length rounded up to the
//! spacing. Each addition takes a few of these terms from a table. It is exceptional only if a signed sum of the powers
//! taken so far, which is never zero, is a multiple of the order. The generator checks that none is until the last
//! addition, which uses the complete formula.

use super::{MAX_WORDS, Projective, Weierstrass};
use crate::backend::field::Field;
use crate::curve::digits::{Signed, bit_length};
use crate::formulas::xyzz;
use crate::words::short;
use core::{array, slice};
use zeroize::Zeroize;

/// Multiples of a fixed point, written by the generator.
///
/// Block j covers the `teeth * spacing` bits from `j * teeth * spacing` up; the last block may have fewer teeth. Its
/// entry e is the sum over its teeth t of ±2^((j * teeth + t) * spacing) times the point, with a plus for the highest
/// tooth and for the bits set in e.
#[derive(Debug)]
pub struct Comb {
    /// The number of terms in an entry.
    pub teeth: usize,
    /// The distance in bits between teeth.
    pub spacing: usize,
    /// The blocks' entries, each as the plain words of x and then y.
    pub entries: &'static [u64],
}

impl<F: Field> Weierstrass<'_, F> {
    /// `scalar` times the comb's point, in constant time. The scalar is below the order.
    #[inline(never)]
    pub fn mul_fixed(&self, comb: &Comb, scalar: &[u64]) -> Projective<F> {
        let f = self.field;
        let (words, length) = (f.words(), bit_length(self.order).next_multiple_of(comb.spacing));
        let mut signs = Signed::odd_residue(scalar, self.order);
        signs.recode_as_signs(length);

        let (span, all_teeth) = (short(comb.teeth) * short(comb.spacing), length / comb.spacing);
        let mut plain = [0; 2 * MAX_WORDS];
        let mut select = |entry: &mut F::Pair, block: usize, offset: usize| {
            let block = short(block);
            let teeth = comb.teeth.min(all_teeth - block * short(comb.teeth));
            let (negative, index) = signs.teeth(block * short(span) + offset, teeth, comb.spacing);
            let entries = &comb.entries[(block * short(words)) << comb.teeth..];
            f.lookup_words(&mut plain[..2 * words], entries, 1 << (teeth - 1), index);
            *entry = f.load_unscaled(&plain[..words], &plain[words..2 * words]);
            self.negate_y(entry, negative);
        };

        // The entries are short of a factor, the radix, which the sum's (Z^2, Z^3) carries instead.
        let radix = f.radix();
        let blocks = length.div_ceil(span);
        let mut entry = f.zero();
        select(&mut entry, 0, comb.spacing - 1);
        let mut sum = [f.mul(&entry, &radix), radix];
        for offset in (0..comb.spacing).rev() {
            for block in usize::from(offset == comb.spacing - 1)..blocks - usize::from(offset == 0) {
                select(&mut entry, block, offset);
                f.update(xyzz::AddAffine, &mut sum, array::from_ref(&entry));
            }
            if offset > 0 {
                self.double_with_radix(&mut sum);
            }
        }
        select(&mut entry, blocks - 1, 0);
        let product = self.add(&self.projective(&f.mul(&sum[0], &radix), &sum[1]), &[f.mul(&entry, &radix), f.one()]);

        plain.zeroize();
        f.wipe(&mut sum);
        f.wipe(slice::from_mut(&mut entry));
        product
    }

    /// Doubles an XYZZ point whose second pair carries the radix, as an affine point of the curve with that scale.
    fn double_with_radix(&self, [x_y, zz_zzz]: &mut [F::Pair; 2]) {
        let f = self.field;
        let mut one = [0; MAX_WORDS];
        one[0] = 1;
        let one = &one[..f.words()];
        let w_z = if self.a_is_zero { f.one() } else { self.affine_w_z(&f.mul(zz_zzz, &f.load_unscaled(one, one))) };
        let mut point = [f.scale(x_y, [1, 2]), w_z];
        self.double_jacobian(&mut point);
        // Doubling Z turns the Jacobian 2y back into y.
        *x_y = f.scale(&point[0], [4, 4]);
        *zz_zzz = f.mul(zz_zzz, &self.square_and_cube(&f.add(&point[1], &point[1])));
    }
}
