//! Scalar multiplication, each kind as one job.
//!
//! No table entry is ever negated. As Q - T = -(-Q + T), the loops negate the running point whenever the sign of the
//! digit changes, which touches less data.

use super::curve::{Coordinates, Working, blank, continue_table, images, to_addend};
use super::generated::tables::{COMB, ODD_MULTIPLES};
use super::recoding::{COMB_COLUMNS, Integer, NonAdjacentForms, comb_columns, ladder_columns, split_signed};
use crate::backend::fourq::{Digit, Job, QuadraticField};
use crate::formulas::fourq::{Add, AddAffine, Double, DoubleAdd, FromAddend};
use crate::words::Mask;
use zeroize::Zeroizing;

/// [k]P for P in the subgroup, in constant time: 64 doublings, by the four-dimensional decomposition.
pub(crate) struct VariableBase<'a>(pub(crate) &'a Coordinates, pub(crate) &'a Integer);

impl Job for VariableBase<'_> {
    type Output = Coordinates;

    fn run<F: QuadraticField>(self, f: &F) -> Coordinates {
        let mut point = self.0.load(f);
        let (mut bases, mut table) = ([blank(f); 3], [blank(f); 8]);
        images(f, &mut bases, &point);
        to_addend(f, &mut table[0], &point);
        for (bit, base) in bases.iter().enumerate() {
            continue_table(f, &mut table[..2 << bit], 1 << bit, base);
        }

        let (columns, top) = ladder_columns(self.1);
        f.lookup(&mut point, table.as_flattened(), top);
        f.update(FromAddend, &mut point, &[]);
        let (mut digits, mut is_negated) = (Zeroizing::new([Digit::default(); 64]), 0);
        columns.write_digits(&mut *digits, (0..64).rev(), &mut is_negated);
        f.update_with_entries(DoubleAdd, &mut point, &table, &*digits);
        f.negate(&mut point[0], [Mask::from_bit(is_negated), Mask::FALSE]);
        f.wipe(table.as_flattened_mut());
        f.wipe(bases.as_flattened_mut());
        Coordinates::take(f, &mut point)
    }
}

/// [k]P for any point of the curve and `k` below 2^246, in constant time: windows of three bits, no endomorphism.
pub(crate) struct AnyPoint<'a>(pub(crate) &'a Coordinates, pub(crate) &'a Integer);

impl Job for AnyPoint<'_> {
    type Output = Coordinates;

    fn run<F: QuadraticField>(self, f: &F) -> Coordinates {
        let (mut point, mut entry, mut table) = (Coordinates::NEUTRAL.load(f), blank(f), [blank(f); 8]);
        to_addend(f, &mut table[0], &point);
        continue_table(f, &mut table, 1, &self.0.load(f));
        let bit = |position: usize| (self.1[position / 64] >> (position % 64)) as u32 & 1;
        for low in (0..246).step_by(3).rev() {
            (0..3).for_each(|_| f.update(Double, &mut point, &[]));
            f.lookup(&mut entry, table.as_flattened(), bit(low) | bit(low + 1) << 1 | bit(low + 2) << 2);
            f.update(Add, &mut point, &entry);
        }
        f.wipe(&mut entry);
        f.wipe(table.as_flattened_mut());
        Coordinates::take(f, &mut point)
    }
}

/// [k]G for `k` below the order, in constant time: 4 doublings and 50 additions, by the mLSB-set comb.
pub(crate) struct FixedBase<'a>(pub(crate) &'a Integer);

impl Job for FixedBase<'_> {
    type Output = Coordinates;

    fn run<F: QuadraticField>(self, f: &F) -> Coordinates {
        let spacing = COMB_COLUMNS / COMB.len() as u32;
        let columns = comb_columns(self.0);
        let mut point = Coordinates::NEUTRAL.load(f);
        let (mut digits, mut is_negated) = (Zeroizing::new([Digit::default(); COMB.len()]), 0);
        for offset in (0..spacing).rev() {
            columns.write_digits(&mut *digits, (0..).map(|block| block * spacing + offset), &mut is_negated);
            f.update_with_blocks(AddAffine, &mut point, &COMB, &digits);
            if offset > 0 {
                f.update(Double, &mut point, &[]);
            }
        }
        f.negate(&mut point[0], [Mask::from_bit(is_negated), Mask::FALSE]);
        Coordinates::take(f, &mut point)
    }
}

/// [k]G + [l]Q for Q in the subgroup and scalars below the order, in variable time: eight interleaved wNAFs.
pub(crate) struct DoubleBaseVartime<'a> {
    pub(crate) k: &'a Integer,
    pub(crate) l: &'a Integer,
    pub(crate) q: &'a Coordinates,
}

/// P, 3P, 5P and 7P as addends, for Q and each of its images.
#[inline(never)]
fn odd_multiples<F: QuadraticField>(f: &F, q: &Working<F>, tables: &mut [[Working<F>; 4]; 4]) {
    let (mut bases, mut doubled) = ([blank(f); 3], blank(f));
    images(f, &mut bases, q);
    for (table, base) in tables.iter_mut().zip([q, &bases[0], &bases[1], &bases[2]]) {
        to_addend(f, &mut table[0], base);
        f.apply_into(Double, &mut doubled, base, &[]);
        continue_table(f, table, 1, &doubled);
    }
}

impl Job for DoubleBaseVartime<'_> {
    type Output = Coordinates;

    fn run<F: QuadraticField>(self, f: &F) -> Coordinates {
        let mut tables = [[blank(f); 4]; 4];
        odd_multiples(f, &self.q.load(f), &mut tables);
        let mut forms = NonAdjacentForms::EMPTY;
        for (first, scalar, width) in [(0, self.l, 4), (4, self.k, 8)] {
            (first..).zip(split_signed(scalar)).for_each(|(number, part)| forms.insert_vartime(number, part, width));
        }

        let (mut point, mut is_negated) = (Coordinates::NEUTRAL.load(f), false);
        let mut orient = |point: &mut Working<F>, is_negative: bool| {
            if core::mem::replace(&mut is_negated, is_negative) != is_negative {
                f.negate(&mut point[0], [Mask::TRUE, Mask::FALSE]);
            }
        };
        let length = forms.present.iter().rposition(|&present| present != 0).map_or(0, |top| top + 1);
        for position in (0..length).rev() {
            let mut present = forms.present[position];
            while present != 0 {
                let number = present.trailing_zeros() as usize;
                let digit = forms.digits[position][number];
                let entry = usize::from(digit.unsigned_abs() / 2);
                orient(&mut point, digit < 0);
                match tables.get(number) {
                    Some(table) => f.update(Add, &mut point, &table[entry]),
                    None => f.update_with_packed(AddAffine, &mut point, &ODD_MULTIPLES[number - 4][entry]),
                }
                present &= present - 1;
            }
            if position > 0 {
                f.update(Double, &mut point, &[]);
            }
        }
        orient(&mut point, false);
        Coordinates::take(f, &mut point)
    }
}
