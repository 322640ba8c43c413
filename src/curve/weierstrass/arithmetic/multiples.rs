//! Tables of the odd multiples of a point, made affine without an inversion.
//!
//! All entries get one Z. They are then affine points of the isomorphic curve that has x multiplied by Z^2 and y by
//! Z^3. A multiplication runs on that curve with mixed additions, and `(Z^2, Z^3)`, the table's *scale*, leads back.

use super::{Endomorphism, Jacobian, Projective, Weierstrass};
use crate::backend::field::Field;
use crate::formulas::jacobian::AddSharingZ;
use crate::words::short;
use core::array::from_ref;
use core::hint::black_box;

impl<F: Field> Weierstrass<'_, F> {
    /// Writes P, 3P, 5P and so on as `(x, 2y)` to the first `count` entries of `table`, and returns the scale. The next
    /// `count` entries are scratch space. The scale is zero if P is the identity, or has so small an order that an
    /// addition is exceptional.
    #[inline(never)]
    pub(super) fn odd_multiples(&self, [x_y, z_z]: &Projective<F>, table: &mut [F::Pair], count: usize) -> F::Pair {
        let f = self.field;
        // A count that the optimiser knows has the loops unrolled, for no gain.
        let (table, ratios) = table.split_at_mut(short(black_box(count)));
        let mut scale = self.square_and_cube(z_z);
        let Some((first, others)) = table.split_first_mut() else { return scale };
        *first = f.scale(&f.mul(x_y, &f.firsts(z_z, &scale)), [1, 2]);
        if others.is_empty() {
            return scale;
        }

        let mut twice = [*first, self.affine_w_z(&scale)];
        self.double_jacobian(&mut twice);
        let ratio = self.square_and_cube(&twice[1]);
        self.multiply(first, &ratio);
        self.multiply(&mut scale, &ratio);
        let (mut twice, mut previous) = ([twice[0]], from_ref(&*first));
        for (entry, ratio) in others.iter_mut().zip(&mut *ratios) {
            // Taken apart by value, the result would be copied twice.
            let step = &f.apply(AddSharingZ, &twice, previous);
            twice[0] = step[0];
            *entry = step[1];
            *ratio = step[2];
            previous = from_ref(entry);
        }

        // Each entry lacks the ratios of all later additions.
        let mut entries = table.iter_mut().zip(ratios).rev().skip(1);
        let Some((entry, product)) = entries.next() else { return scale };
        self.multiply(entry, product);
        for (entry, ratio) in entries {
            self.multiply(product, ratio);
            self.multiply(entry, product);
        }
        f.mul(&scale, product)
    }

    /// Moves a table to the curve whose scale is `ratio` times its own.
    pub(super) fn rescale(&self, table: &mut [F::Pair], ratio: &F::Pair) {
        for entry in table {
            self.multiply(entry, ratio);
        }
    }

    #[inline(never)]
    fn multiply(&self, product: &mut F::Pair, factor: &F::Pair) {
        self.field.mul_assign(product, factor);
    }

    /// Writes `count` odd multiples, then their successive images under the endomorphism, and returns the scale.
    #[inline(never)]
    pub(super) fn tabulate(
        &self,
        point: &Projective<F>,
        table: &mut [F::Pair],
        count: usize,
        map: Option<&Endomorphism<F>>,
    ) -> F::Pair {
        let f = self.field;
        let mut scale = self.odd_multiples(point, table, count);
        let Some(map) = map else { return scale };
        if const { F::DEGREE == 2 } {
            // The images share the scale only if conjugation fixes it, as it does a norm.
            let ratio = f.conjugate(&scale);
            self.rescale(&mut table[..count], &ratio);
            scale = f.mul(&scale, &ratio);
        }
        for index in count..count * map.splitter.lattice.parts() {
            let (known, rest) = table.split_at_mut(index);
            rest[0] = f.conjugate(&known[index - count]);
            self.multiply(&mut rest[0], &map.factors);
        }
        scale
    }

    /// Brings an entry back from a table's curve.
    pub(super) fn unscale_affine(&self, entry: &F::Pair, scale: &F::Pair) -> Projective<F> {
        self.projective(entry, &self.field.scale(scale, [1, 2]))
    }

    /// Brings a point back from a table's curve. Z = 0 gives (0, 0, 0).
    #[inline(never)]
    pub(super) fn unscale(&self, [x_y, w_z]: &Jacobian<F>, scale: &F::Pair) -> Projective<F> {
        self.unscale_affine(x_y, &self.field.mul(&self.square_and_cube(w_z), scale))
    }
}
