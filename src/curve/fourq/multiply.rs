//! Scalar multiplication.
//!
//! No table entry is ever negated. As Q - T = -(-Q + T), the loops negate the running point whenever the sign of the
//! digit changes, which touches less data.

use super::coordinates::Coordinates;
use super::generated::tables::{COMB, ODD_MULTIPLES};
use super::recoding::{COMB_COLUMNS, Integer, NonAdjacentForms, comb_columns, ladder_columns, split_signed};
use super::working::{BLANK, continue_table, images, load, take, to_addend, wipe};
use crate::backend::fourq::{Digit, Table, Working};
use crate::formulas::Lanes;
use crate::formulas::fourq::FromAddend;
use crate::words::Mask;
use zeroize::Zeroizing;

/// [k]P for P in the subgroup, in constant time: 64 doublings, by the four-dimensional decomposition.
#[inline(never)]
pub(crate) fn variable_base(f: &Table, p: &Coordinates, k: &Integer) -> Coordinates {
    let mut point = load(f, p);
    let (mut bases, mut table) = ([BLANK; 3], [BLANK; 8]);
    images(f, &mut bases, &point);
    to_addend(f, &mut table[0], &point);
    for (bit, base) in bases.iter().enumerate() {
        continue_table(f, &mut table[..2 << bit], 1 << bit, base);
    }

    let (columns, top) = ladder_columns(k);
    (f.lookup)(&mut point, &table, top);
    point = f.apply(FromAddend, &point, &[]);
    let (mut digits, mut is_negated) = (Zeroizing::new([Digit::default(); 64]), 0);
    columns.write_digits(&mut *digits, (0..64).rev(), &mut is_negated);
    (f.ladder)(&mut point, &table, &*digits);
    (f.negate_first)(&mut point[0], Mask::from_bit(is_negated));
    wipe(table.as_flattened_mut());
    wipe(bases.as_flattened_mut());
    take(f, &mut point)
}

/// [k]P for any point of the curve and `k` below 2^246, in constant time: windows of three bits, no endomorphism.
#[inline(never)]
pub(crate) fn any_point(f: &Table, p: &Coordinates, k: &Integer) -> Coordinates {
    let (mut point, mut entry, mut table) = (load(f, &Coordinates::NEUTRAL), BLANK, [BLANK; 8]);
    to_addend(f, &mut table[0], &point);
    continue_table(f, &mut table, 1, &load(f, p));
    let bit = |position: usize| (k[position / 64] >> (position % 64)) as u32 & 1;
    for low in (0..246).step_by(3).rev() {
        (0..3).for_each(|_| f.double.update(&mut point, &[]));
        (f.lookup)(&mut entry, &table, bit(low) | bit(low + 1) << 1 | bit(low + 2) << 2);
        f.add.update(&mut point, &entry);
    }
    wipe(&mut entry);
    wipe(table.as_flattened_mut());
    take(f, &mut point)
}

/// [k]G for `k` below the order, in constant time: 4 doublings and 50 additions, by the mLSB-set comb.
#[inline(never)]
pub(crate) fn fixed_base(f: &Table, k: &Integer) -> Coordinates {
    let spacing = COMB_COLUMNS / COMB.len() as u32;
    let columns = comb_columns(k);
    let mut point = load(f, &Coordinates::NEUTRAL);
    let (mut digits, mut is_negated) = (Zeroizing::new([Digit::default(); COMB.len()]), 0);
    for offset in (0..spacing).rev() {
        columns.write_digits(&mut *digits, (0..).map(|block| block * spacing + offset), &mut is_negated);
        (f.comb)(&mut point, &COMB, &*digits);
        if offset > 0 {
            f.double.update(&mut point, &[]);
        }
    }
    (f.negate_first)(&mut point[0], Mask::from_bit(is_negated));
    take(f, &mut point)
}

/// [k]G + [l]Q for Q in the subgroup and scalars below the order, in variable time: eight interleaved wNAFs.
#[inline(never)]
pub(crate) fn double_base_vartime(f: &Table, k: &Integer, l: &Integer, q: &Coordinates) -> Coordinates {
    let mut tables = [[BLANK; 4]; 4];
    odd_multiples(f, &load(f, q), &mut tables);
    let mut forms = NonAdjacentForms::EMPTY;
    for (first, scalar, width) in [(0, l, 4), (4, k, 8)] {
        (first..).zip(split_signed(scalar)).for_each(|(number, part)| forms.insert_vartime(number, part, width));
    }

    let (mut point, mut is_negated) = (load(f, &Coordinates::NEUTRAL), false);
    let mut orient = |point: &mut Working, is_negative: bool| {
        if core::mem::replace(&mut is_negated, is_negative) != is_negative {
            (f.negate_first)(&mut point[0], Mask::TRUE);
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
                Some(table) => f.add.update(&mut point, &table[entry]),
                None => (f.add_packed)(&mut point, &ODD_MULTIPLES[number - 4][entry]),
            }
            present &= present - 1;
        }
        if position > 0 {
            f.double.update(&mut point, &[]);
        }
    }
    orient(&mut point, false);
    take(f, &mut point)
}

/// P, 3P, 5P and 7P as addends, for Q and each of its images.
#[inline(never)]
fn odd_multiples(f: &Table, q: &Working, tables: &mut [[Working; 4]; 4]) {
    let (mut bases, mut doubled) = ([BLANK; 3], BLANK);
    images(f, &mut bases, q);
    for (table, base) in tables.iter_mut().zip([q, &bases[0], &bases[1], &bases[2]]) {
        to_addend(f, &mut table[0], base);
        f.double.apply(&mut doubled, base, &[]);
        continue_table(f, table, 1, &doubled);
    }
}
