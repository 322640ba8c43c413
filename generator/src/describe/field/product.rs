//! Emits sums of products with one reduction, a block of columns at a time.

use super::element::{Bounds, Element, Emitter};
use super::format::{Format, NEG_INVERSE_WORD, Reduction, distance_to_power};
use crate::ir::{Range, Shape, Value};
use num_bigint::BigInt;
use num_traits::One;
use std::collections::HashMap;

/// One product of a sum. The limbs of `b` may be single lanes.
#[derive(Clone)]
pub struct Term {
    pub a: Element,
    pub b: Element,
    /// Whether `a` stands for `(-a.1, a.0)`, which is i times it.
    pub is_rotated: bool,
}

impl Term {
    fn is_square(&self) -> bool {
        self.a == self.b && !self.is_rotated
    }
}

/// More than any column receives from the one before it.
const CARRY: i128 = 1 << 36;

/// The unreduced columns of a sum, made on demand.
struct Columns<'a> {
    terms: &'a [Term],
    /// What each column starts from, if not zero.
    biases: Vec<[i128; 2]>,
    rotations: HashMap<Value, Value>,
}

impl Emitter<'_> {
    /// The ranges of the columns, with what the reduction adds to them.
    fn column_bounds(&mut self, terms: &[Term]) -> Vec<Bounds> {
        let Format { limbs, limb_bits, .. } = self.field.format;
        let mut columns = vec![[Range::new(-CARRY, CARRY); 2]; 2 * limbs - 1];
        let mut add = |a: &[Bounds], b: &[Bounds]| {
            for (i, j) in (0..limbs).flat_map(|i| (0..limbs).map(move |j| (i, j))) {
                columns[i + j] = [0, 1].map(|lane| columns[i + j][lane] + a[i][lane] * b[j][lane]);
            }
        };
        for term in terms {
            let rotate =
                |[real, imaginary]: Bounds| if term.is_rotated { [-imaginary, real] } else { [real, imaginary] };
            let a: Vec<Bounds> = term.a.iter().map(|&limb| rotate(self.bounds(limb))).collect();
            add(&a, &term.b.iter().map(|&limb| self.bounds(limb)).collect::<Vec<_>>());
        }
        let digits: Vec<Bounds> = self.field.digits(false).into_iter().map(|digit| [digit; 2]).collect();
        add(&vec![[Range::bits(limb_bits); 2]; limbs], &digits);
        columns
    }

    /// Whether the columns of this sum fit their lanes as they are.
    pub fn columns_fit(&mut self, terms: &[Term]) -> bool {
        let mut doubled = terms.iter().filter(|term| term.is_square()).flat_map(|term| &term.a[..term.a.len() - 1]);
        doubled.all(|&limb| self.bounds(limb).iter().all(|&lane| self.k.can_double(lane)))
            && self.column_bounds(terms).as_flattened().iter().all(|&lane| Range::signed_bits(64).contains(lane))
    }

    /// Starting values that centre the columns that would overflow. Each is paid back in the next column.
    fn biases(&mut self, terms: &[Term]) -> Vec<[i128; 2]> {
        let (columns, bits) = (self.column_bounds(terms), self.field.format.limb_bits);
        let overflows = |column: &Bounds| column.iter().any(|&lane| !Range::signed_bits(64).contains(lane));
        let mut biases = vec![[0; 2]; columns.len()];
        if let (Some(first), Some(last)) = (columns.iter().position(overflows), columns.iter().rposition(overflows)) {
            for lane in 0..2 {
                let hull = columns.iter().map(|column| column[lane]).reduce(Range::union).expect("some columns");
                let centre = if Range::signed_bits(64).contains(hull) { 0 } else { (hull.min + hull.max) >> 59 << 58 };
                for column in first..=last {
                    biases[column][lane] -= centre;
                    biases[column + 1][lane] += centre >> bits;
                }
            }
        }
        biases
    }

    fn block_of_columns(&mut self, columns: &mut Columns, block: &[usize]) -> Vec<Option<Value>> {
        let start = |&column: &usize| {
            let bias = columns.biases[column];
            let shape = if self.is_scalar { Shape::DoubleWord } else { Shape::Wide };
            (bias != [0; 2]).then(|| self.k.constants(shape, &bias[..shape.lanes()]))
        };
        let mut sums: Vec<Option<Value>> = block.iter().map(start).collect();
        // Terms that share their second factor go side by side, so that it is fetched once.
        for group in columns.terms.chunk_by(|_, next| next.is_rotated) {
            for (i, term) in (0..self.field.format.limbs).flat_map(|i| group.iter().map(move |term| (i, term))) {
                for (sum, &column) in sums.iter_mut().zip(block) {
                    let Some(j) = column.checked_sub(i).filter(|&j| j < term.b.len()) else { continue };
                    let a = if term.is_rotated { self.rotation(columns, term.a[i]) } else { term.a[i] };
                    *sum = match i.cmp(&j) {
                        std::cmp::Ordering::Less if term.is_square() => {
                            Some(self.k.accumulate_doubled(*sum, a, term.b[j], false))
                        }
                        std::cmp::Ordering::Greater if term.is_square() => *sum,
                        _ => Some(self.k.accumulate(*sum, a, term.b[j])),
                    };
                }
            }
        }
        sums
    }

    fn rotation(&mut self, columns: &mut Columns, limb: Value) -> Value {
        *columns.rotations.entry(limb).or_insert_with(|| {
            let negated = self.k.neg(limb);
            self.k.extract(negated, limb, 1)
        })
    }

    /// The reduced sum, fully carried. `block` is how many columns are summed side by side.
    pub fn sum_of_products(&mut self, terms: &[Term], block: usize) -> Element {
        let mut columns = Columns { terms, biases: self.biases(terms), rotations: HashMap::new() };
        if self.field.reduction == Reduction::Fold {
            self.fold(&mut columns, block)
        } else {
            self.montgomery(&mut columns, block)
        }
    }

    /// The multiple of the modulus that clears a column's low bits.
    pub fn montgomery_quotient(&mut self, column: Value) -> Value {
        // With p = -1 modulo a limb, the quotient is the column's low bits, and the shift drops them.
        if self.field.reduction == Reduction::Sparse {
            return self.limb_of(column);
        }
        let (low, neg_inverse) = (self.k.narrow(column), self.modulus_word(NEG_INVERSE_WORD));
        let quotient = self.k.mul_low(low, neg_inverse);
        self.k.keep_low(quotient, self.field.format.limb_bits)
    }

    fn montgomery(&mut self, columns: &mut Columns, block: usize) -> Element {
        let Format { limbs, limb_bits, .. } = self.field.format;
        let is_friendly = self.field.reduction == Reduction::Sparse;
        assert!(!is_friendly || self.field.neg_inverse() == Some(1), "a sparse modulus ends in a limb of ones");
        let (mut quotients, mut element, mut previous) = (Vec::new(), Vec::new(), None);
        for block in (0..2 * limbs - 1).collect::<Vec<_>>().chunks(block) {
            let mut sums = self.block_of_columns(columns, block);
            let spread = |emitter: &mut Self, sums: &mut [Option<Value>], row: usize, quotient: Value| {
                for (sum, column) in
                    sums.iter_mut().zip(block).filter(|(_, column)| (row + 1..row + limbs).contains(column))
                {
                    *sum = emitter.add_digit(*sum, quotient, column - row, false);
                }
            };
            for (row, &quotient) in quotients.iter().enumerate() {
                spread(self, &mut sums, row, quotient);
            }
            for (index, &column) in block.iter().enumerate() {
                let sum = self.carry_into(sums[index], previous);
                previous = Some(sum);
                if column >= limbs {
                    element.push(self.limb_of(sum));
                    continue;
                }
                let quotient = self.montgomery_quotient(sum);
                if !is_friendly {
                    previous = self.add_digit(previous, quotient, 0, false);
                }
                spread(self, &mut sums, column, quotient);
                quotients.push(quotient);
            }
        }
        element.push(self.k.shift_narrow(previous.expect("a last column"), limb_bits));
        element
    }

    /// The digits of what each limb above the top one is worth, and of c; and the bits of p in the top limb.
    fn fold_digits(&self) -> (Vec<Vec<i128>>, Vec<i128>, u32) {
        let format = self.field.format;
        let modulus = self.field.modulus.as_ref().expect("a known modulus");
        let radix = (BigInt::one() << (format.limb_bits as usize * format.limbs)) % modulus;
        let radix = format.balanced_digits(&radix, format.limbs);
        let row = |shift: usize| {
            let (low, high) = radix.split_at(format.limbs - shift);
            let mut digits = [&vec![0; shift], low].concat();
            for (place, excess) in high.iter().enumerate() {
                digits[place..].iter_mut().zip(&radix).for_each(|(digit, factor)| *digit += excess * factor);
            }
            digits
        };
        let top_bits = format.top_bits() - (format.bound_bits - modulus.bits() as u32);
        (
            (0..format.limbs).map(row).collect(),
            format.balanced_digits(&distance_to_power(modulus), format.limbs),
            top_bits,
        )
    }

    /// The carry chain starts two columns below the top limb, so that one pass round leaves that limb small.
    fn fold(&mut self, columns: &mut Columns, block: usize) -> Element {
        let format = self.field.format;
        let (top, (rows, bound, top_bits)) = (format.limbs - 1, self.fold_digits());
        let (mut kept, mut upper, mut previous) = (vec![None; format.limbs], Vec::new(), None);
        for block in (top - 1..=2 * top).collect::<Vec<_>>().chunks(block) {
            for (sum, &column) in self.block_of_columns(columns, block).into_iter().zip(block) {
                let sum = self.carry_into(sum, previous);
                previous = Some(sum);
                let limb = self.limb_of(sum);
                if column <= top { kept[column] = Some(limb) } else { upper.push(limb) }
            }
        }
        upper.push(self.k.shift_narrow(previous.expect("a last column"), format.limb_bits));
        let add_upper = |emitter: &mut Self, sum: Option<Value>, column: usize| {
            let add = |sum, (&limb, row): (&Value, &Vec<i128>)| emitter.add_multiple(sum, limb, row[column], &rows[0]);
            let sum = upper.iter().zip(&rows).fold(sum, add);
            kept[column].map_or(sum, |limb| emitter.add_multiple(sum, limb, 1, &[]))
        };

        let top_column = add_upper(self, None, top).expect("a top column");
        let excess = self.k.shift_narrow(top_column, top_bits);
        let top_limb = self.k.narrow_low(top_column, top_bits);

        let (mut element, mut previous) = (Vec::new(), None);
        for block in (0..top).collect::<Vec<_>>().chunks(block) {
            let fresh: Vec<usize> = block.iter().copied().filter(|&column| column < top - 1).collect();
            let sums = self.block_of_columns(columns, &fresh);
            for (index, &column) in block.iter().enumerate() {
                let sum = add_upper(self, sums.get(index).copied().flatten(), column);
                let sum = self.add_multiple(sum, excess, bound[column], &bound);
                let sum = self.carry_into(sum, previous);
                previous = Some(sum);
                element.push(self.limb_of(sum));
            }
        }
        let carry = self.k.shift_narrow(previous.expect("a column below the top"), format.limb_bits);
        element.push(self.k.add(top_limb, carry));
        element
    }
}
