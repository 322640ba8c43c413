//! Splitting a scalar into short odd parts, for an endomorphism with eigenvalue λ: Gallant, Lambert and Vanstone's
//! method with two parts, Galbraith, Lin and Scott's with four.

use super::MAX_WORDS;
use crate::curve::digits::Signed;
use crate::words::product::add_low_product;
use zeroize::Zeroize;

/// The most parts of a scalar.
pub const MAX_PARTS: usize = 4;

/// A short basis of the vectors v for which the sum of v(i) λ^i is 0 modulo the order. The generator computes it.
///
/// Integers are in two's complement, in little-endian 32-bit limbs.
#[derive(Debug)]
pub struct Lattice {
    /// The basis vectors, as rows. Each entry has as many limbs as a part needs.
    pub(crate) basis: &'static [&'static [&'static [u32]]],
    /// The first row of the basis's inverse, with `fraction_limbs` limbs after the point and a part's limbs before it.
    pub(crate) rounding: &'static [&'static [u32]],
    pub(crate) fraction_limbs: usize,
    /// For an even and an odd scalar: bit j is the parity of the multiple of row j that leaves every part odd.
    pub(crate) parities: [u32; 2],
    /// Every part is below 2^`part_bits` in magnitude.
    pub(crate) part_bits: usize,
    /// With this many low bits dropped, a part and two window digits are together shorter than any lattice vector.
    pub(crate) exposed_bits: usize,
}

impl Lattice {
    pub(crate) fn parts(&self) -> usize {
        self.basis.len()
    }

    /// Babai's rounding, to multiples of a chosen parity. `scalar` is below the order. It runs in constant time.
    #[inline]
    pub(crate) fn split(&self, scalar: &[u64], parts: &mut [Signed; MAX_PARTS]) {
        let limbs = self.basis[0][0].len();
        let value = Signed::from_words(scalar);
        let odd = crate::words::Mask::from_bit(value.0[0]).u32();
        let parities = self.parities[0] ^ (odd & (self.parities[0] ^ self.parities[1]));

        parts[0].0[..limbs].copy_from_slice(&value.0[..limbs]);
        for (index, (row, rounding)) in self.basis.iter().zip(self.rounding).enumerate() {
            let mut product = [0; 4 * MAX_WORDS];
            let product = &mut product[..rounding.len()];
            add_low_product(product, &value.0[..self.fraction_limbs - 1], rounding);

            // The multiple is the floor, or one more. Its negative is the floor's complement, plus one in the first case.
            let multiple = &mut product[self.fraction_limbs..];
            let mut carry = !(multiple[0] ^ parities >> index) & 1;
            for limb in multiple.iter_mut() {
                let sum = u64::from(!*limb) + u64::from(carry);
                (*limb, carry) = (sum as u32, (sum >> 32) as u32);
            }
            for (part, entry) in parts.iter_mut().zip(*row) {
                add_low_product(&mut part.0[..limbs], multiple, entry);
            }
            product.zeroize();
        }
        for part in &mut parts[..self.parts()] {
            let sign = (part.0[limbs - 1] as i32 >> 31) as u32;
            part.0[limbs..].fill(sign);
        }
    }
}
