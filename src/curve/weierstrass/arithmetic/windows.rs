//! Constant-time multiplication of a variable base, by signed odd windows.
//!
//! The scalar becomes one odd part, or two or four with an endomorphism, and every digit of a part is odd. The
//! accumulator is the multiple that a vector v of the parts' leading digits stands for. Adding digit d of part j is
//! exceptional only if v, with d added to or taken from its entry j, stands for zero. That entry is even before the
//! addition, so the vector is not zero, and must be at least as long as the shortest that stands for zero: the order,
//! or the lattice's shortest vector. Only the last windows reach that length, and they use the complete formula.

use super::{Endomorphism, MAX_PARTS, Projective, Splitter, Weierstrass};
use crate::backend::field::Field;
use crate::curve::digits::{Signed, bit_length, sign_and_index};
use crate::words::short;
use core::slice;

/// The entries of all parts' tables together.
const ENTRIES: usize = 32;

impl<F: Field> Weierstrass<'_, F> {
    /// `scalar * point`, in constant time. The point is in the subgroup, and the scalar is below the order.
    #[inline(never)]
    pub fn mul(&self, point: &Projective<F>, scalar: &[u64], map: Option<&Endomorphism<F>>) -> Projective<F> {
        let f = self.field;
        let mut parts = [Signed::ZERO; MAX_PARTS];
        let (part_count, part_bits, exposed_bits) =
            if let Some(Endomorphism { splitter: Splitter { lattice, .. }, .. }) = map {
                lattice.split(scalar, &mut parts);
                (lattice.parts(), lattice.part_bits, lattice.exposed_bits)
            } else {
                parts[0] = Signed::odd_residue(scalar, self.order);
                (1, bit_length(self.order), 2)
            };
        let width = if part_count == MAX_PARTS { 4 } else { 5 };
        let (count, windows) = (1 << (width - 1), (part_bits as u32).div_ceil(width as u32) as usize);
        let parts = &mut parts[..part_count];
        for part in parts.iter_mut() {
            part.recode_as_signs(windows * width);
        }

        let mut table = [f.zero(); ENTRIES];
        let scale = self.tabulate(point, &mut table, count, map);
        let select = |entry: &mut F::Pair, part: usize, window: usize| {
            let (negative, index) = sign_and_index(parts[short(part)].bits(short(window) * short(width), width), width);
            f.lookup(slice::from_mut(entry), &table[short(short(part) * short(count))..][..count], index);
            self.negate_y(entry, negative);
        };

        let exposed_windows = (exposed_bits as u32).div_ceil(width as u32) as usize;
        let mut entry = f.zero();
        let mut sum = [entry, self.affine_w_z(&scale)];
        select(&mut sum[0], 0, windows - 1);
        for window in (exposed_windows..windows).rev() {
            for part in usize::from(window == windows - 1)..part_count {
                select(&mut entry, part, window);
                self.add_to_jacobian(&mut sum, &entry);
            }
            for _ in 0..width {
                self.double_jacobian(&mut sum);
            }
        }

        sum = self.unscale(&sum, &scale);
        for window in (0..exposed_windows).rev() {
            for part in 0..part_count {
                select(&mut entry, part, window);
                sum = self.add(&sum, &self.unscale_affine(&entry, &scale));
            }
            for _ in 0..if window == 0 { 0 } else { width } {
                sum = self.double(&sum);
            }
        }
        // The identity has a zero scale, which has made every point since (0, 0, 0).
        self.restore_identity(&mut sum);
        f.wipe(&mut table);
        f.wipe(slice::from_mut(&mut entry));
        sum
    }
}
