//! Multiplication by a secret scalar, in constant time.

use super::generated::{COMB, LENGTH, SPACING, TEETH};
use super::point::Affine;
use super::{Base, Scalar, Words};
use crate::backend::field::{Field, Formulas, Job};
use crate::backend::select;
use crate::curve::digits::Signed;
use crate::field::PlainWords;
use crate::formulas::edwards::{Add, Double, LadderStep, reversed_difference_and_sum};
use crate::words::{self, Mask};
use core::{array, slice};
use zeroize::{Zeroize, Zeroizing};

/// y - x, y + x and 2dxy.
pub(super) type Stored = [Words; 3];

const STORED_WORDS: usize = size_of::<Stored>() / 8;

/// `[(X, Y), (T, Z)]`
pub(super) type Extended<F> = [<F as crate::formulas::Lanes>::Pair; 2];

#[inline]
pub(super) fn identity<F: Field>(f: &F) -> Extended<F> {
    [f.blend(&f.zero(), &f.one()); 2]
}

/// Adds a stored point, or its negative. It leaves that in `entry`, and its working form in `addend`.
#[inline]
pub(super) fn add_stored<F: Field>(f: &F, [sum, addend]: [&mut Extended<F>; 2], entry: &mut Stored, is_negative: Mask) {
    let [difference, total, product] = entry;
    words::swap_if(difference, total, is_negative);
    // No entry's product is zero.
    let mut negated: Words = array::from_fn(|index| Base::MODULUS_WORDS[index]);
    words::sub(&mut negated, product);
    words::copy_if(product, &negated, is_negative);
    *addend = [f.load(difference, total), f.load(product, &[2, 0, 0, 0])];
    f.update(Add { is_affine: true }, sum, addend);
}

/// The base point times a scalar below 2^255, by the signed comb that [`Signed::teeth`] describes.
fn base_multiple<F: Field>(f: &F, scalar: &Words) -> Extended<F> {
    let mut signs = Signed::odd_residue(scalar, Scalar::MODULUS_WORDS);
    signs.recode_as_signs(LENGTH);
    let (mut sum, mut addend, mut entry) = (identity(f), [f.zero(); 2], Stored::default());
    for offset in (0..SPACING).rev() {
        let blocks = COMB.as_chunks::<{ STORED_WORDS << (TEETH - 1) }>().0;
        for (block, start) in blocks.iter().zip((0..).step_by(TEETH * SPACING)) {
            let (is_negative, index) = signs.teeth(start + offset, TEETH, SPACING);
            f.lookup_words(entry.as_flattened_mut(), block, 1 << (TEETH - 1), index);
            add_stored(f, [&mut sum, &mut addend], &mut entry, is_negative);
        }
        if offset > 0 {
            f.update(Double { gives_t: true }, &mut sum, &[]);
        }
    }
    entry.zeroize();
    f.wipe(&mut addend);
    sum
}

/// The second element divided by the first, or zero if that is zero. Wipes the pair.
fn ratio<F: Field>(f: &F, below_above: &mut F::Pair) -> Words {
    let mut quotient = Words::default();
    *below_above = f.mul(below_above, &f.invert_first(below_above));
    f.store(below_above, &mut Words::default(), &mut quotient);
    f.wipe(slice::from_mut(below_above));
    quotient
}

/// A multiple of the base point on the Edwards curve.
pub(super) struct BaseMultiple<'a>(pub &'a Words);

impl Job for BaseMultiple<'_> {
    type Output = Affine;

    const FORMULAS: Formulas = Formulas::Curve;

    fn run<F: Field>(self, f: &F) -> Affine {
        let mut point = base_multiple(f, self.0);
        let affine = Affine::store(f, &f.mul(&point[0], &f.invert_first(&f.swap(&point[1]))));
        f.wipe(&mut point);
        affine
    }
}

/// The u of a multiple of the base point on the Montgomery curve, which is (1 + y)/(1 - y).
pub(super) struct BaseMultipleU<'a>(pub &'a Words);

impl Job for BaseMultipleU<'_> {
    type Output = Words;

    const FORMULAS: Formulas = Formulas::Curve;

    fn run<F: Field>(self, f: &F) -> Words {
        let mut point = base_multiple(f, self.0);
        let u = ratio(f, &mut reversed_difference_and_sum(f, &f.seconds(&point[0], &point[1])));
        f.wipe(&mut point);
        u
    }
}

/// RFC 7748's function, of a clamped scalar.
pub(super) struct Ladder<'a> {
    pub scalar: &'a Words,
    pub u: &'a Words,
}

impl Job for Ladder<'_> {
    type Output = Words;

    const FORMULAS: Formulas = Formulas::Curve;

    fn run<F: Field>(self, f: &F) -> Words {
        let above = |index: usize| self.scalar.get(index + 1).map_or(0, |word| word << 63);
        let changes: Zeroizing<Words> =
            Zeroizing::new(array::from_fn(|index| self.scalar[index] ^ (self.scalar[index] >> 1 | above(index))));
        let mut z_x = match select::ladder() {
            Some(ladder) => {
                let z_x = Zeroizing::new(ladder(&changes, self.u));
                f.load(&z_x[0], &z_x[1])
            }
            None => climb(f, &changes, self.u),
        };
        ratio(f, &mut z_x)
    }
}

/// The product's Z and X. A step leaves its double first. So the point to double next is the second whenever the bit
/// changes, and none is ever swapped.
fn climb<F: Field>(f: &F, changes: &Words, u: &Words) -> F::Pair {
    let u = f.load(u, u);
    let (mut points, mut operand) = ([f.blend(&f.one(), &f.zero()), f.blend(&u, &f.one())], [u; 2]);
    for position in (0..255).rev() {
        f.lookup(&mut operand[..1], &points, (changes[position / 64] >> (position % 64)) as u32 & 1);
        f.update(LadderStep, &mut points, &operand);
    }
    // The lowest bit is zero, so the product is the double.
    let z_x = f.swap(&points[0]);
    f.wipe(&mut points);
    f.wipe(&mut operand);
    z_x
}
