//! Variable-time multiplication of one or two points, by interleaved non-adjacent forms.
//!
//! The loop has no test for exceptional additions. One leaves Z = 0 for good, so a single test at the end finds it, and
//! the loop then runs again with a test after every addition.

use super::{Endomorphism, Jacobian, Lattice, MAX_PARTS, MAX_WORDS, Projective, Weierstrass};
use crate::backend::field::Field;
use crate::curve::digits::{Digit, Signed, bit_length};
use core::array;

/// The width for a table that is built on the spot, and the entries of that table.
const WIDTH: usize = 5;
const COUNT: usize = 1 << (WIDTH - 2);

/// A scalar with at most this many changes between neighbouring bits is cheaper with no table.
const SPARSE_CHANGES: u32 = 24;

/// Room for the digits of all parts of one scalar.
type Digits = [Digit; 64 * MAX_WORDS / WIDTH + 2 * MAX_PARTS];

/// The non-adjacent form of each term of a sum, lowest digit first.
type Forms<'a> = [&'a [Digit]; MAX_PARTS];

/// A lattice, and the code that recodes with it, which a program whose curves have none then does not link.
#[derive(Clone, Copy, Debug)]
pub struct Splitter {
    pub(super) lattice: &'static Lattice,
    recode: for<'a> fn(&[u64], &Lattice, usize, &'a mut [Digit]) -> Forms<'a>,
}

impl Splitter {
    #[inline]
    #[cfg_attr(not(any(feature = "secp256k1", feature = "pairing")), allow(dead_code))]
    pub(crate) const fn new(lattice: &'static Lattice) -> Self {
        Self { lattice, recode: recode_parts }
    }
}

/// Takes the highest digit of all, and says whose it was.
#[inline(never)]
fn take_highest(forms: &mut Forms) -> Option<(usize, Digit)> {
    let mut highest: Option<(usize, Digit)> = None;
    for (term, form) in forms.iter().enumerate() {
        if let Some(&digit) = form.last()
            && highest.is_none_or(|(_, other)| other.position < digit.position)
        {
            highest = Some((term, digit));
        }
    }
    forms[highest?.0].split_off_last();
    highest
}

/// The odd multiples of a term.
enum Multiples<'a, F: Field> {
    Built(&'a [F::Pair]),
    /// Plain affine words, and the factors that take them, unscaled, to the sum's curve: as they are, and negated.
    #[cfg(feature = "ecdsa")]
    Stored(&'a [u64], &'a [F::Pair; 2]),
}

/// A sum in the making, on the curve of its terms' tables.
struct Sum<F: Field> {
    point: Jacobian<F>,
    /// That of the last digit added; none while the sum is the identity.
    position: Option<u16>,
    /// What an affine point has for `(W, Z)`.
    w_z: F::Pair,
    /// Whether every addition is tested.
    careful: bool,
}

impl<F: Field> Weierstrass<'_, F> {
    /// `scalar * point`. Without an endomorphism, any point of the curve and any scalar will do, and a sparse scalar
    /// is cheap. With one, the point is in the subgroup and the scalar is below the order.
    #[inline(never)]
    pub fn mul_vartime(&self, point: &Projective<F>, scalar: &[u64], map: Option<&Endomorphism<F>>) -> Projective<F> {
        let changes: u32 = scalar.iter().map(|word| (word ^ word << 1).count_ones()).sum();
        let width = if map.is_none() && changes <= SPARSE_CHANGES { 2 } else { WIDTH };
        let mut room = [Digit::default(); _];
        let forms = recode(scalar, map, width, &mut room);

        let count = 1 << (width - 2);
        let mut table = [self.field.zero(); MAX_PARTS * COUNT];
        let scale = self.tabulate(point, &mut table, count, map);
        if self.field.is_zero(&scale)[0].reveal() {
            return self.mul_completely_vartime(point, scalar);
        }
        self.interleave(
            &forms,
            &array::from_fn::<_, MAX_PARTS, _>(|part| Multiples::Built(&table[part * count..])),
            &scale,
        )
    }

    /// `a * p + b * q`, for any points of the curve and any scalars.
    #[inline(never)]
    pub fn mul_two_vartime(&self, [(p, a), (q, b)]: [(&Projective<F>, &[u64]); 2]) -> Projective<F> {
        let f = self.field;
        let [a_room, b_room] = &mut [[Digit::default(); _]; 2];
        let forms = [recode::<F>(a, None, WIDTH, a_room)[0], recode::<F>(b, None, WIDTH, b_room)[0], &[], &[]];

        let mut table = [f.zero(); 3 * COUNT];
        let p_scale = self.odd_multiples(p, &mut table, COUNT);
        let (p_table, q_table) = table.split_at_mut(COUNT);
        let q_scale = self.odd_multiples(q, q_table, COUNT);
        let scale = f.mul(&p_scale, &q_scale);
        if f.is_zero(&scale)[0].reveal() {
            return self.add(&self.mul_completely_vartime(p, a), &self.mul_completely_vartime(q, b));
        }
        self.rescale(p_table, &q_scale);
        self.rescale(&mut q_table[..COUNT], &p_scale);
        self.interleave(&forms, &[Multiples::Built(p_table), Multiples::Built(q_table)], &scale)
    }

    /// `a * G + b * q`, for a point of the subgroup other than the identity, and scalars below the order.
    ///
    /// `multiples` holds G, 3G, 5G and so on, a power of two of them from 8 up, each as the plain words of x and then
    /// y. The endomorphism has two parts.
    #[inline(never)]
    #[cfg(feature = "ecdsa")]
    pub fn mul_fixed_and_variable_vartime(
        &self,
        (multiples, a): (&[u64], &[u64]),
        (q, b): (&Projective<F>, &[u64]),
        map: Option<&Endomorphism<F>>,
    ) -> Projective<F> {
        let f = self.field;
        let stored_width = (multiples.len() / f.words()).ilog2() as usize + 1;
        let [a_room, b_room] = &mut [[Digit::default(); _]; 2];
        let (a_forms, b_forms) = (recode(a, map, stored_width, a_room), recode(b, map, WIDTH, b_room));

        let mut table = [f.zero(); 2 * COUNT];
        let scale = self.tabulate(q, &mut table, COUNT, map);
        let factors = f.mul(&scale, &f.radix());
        let factors = [f.scale(&factors, [1, 2]), f.scale(&factors, [1, -2])];
        let image_factors = match map {
            Some(map) => &[f.mul(&factors[0], &map.factors), f.mul(&factors[1], &map.factors)],
            None => &factors,
        };
        let terms = [
            Multiples::Built(&table),
            Multiples::Stored(multiples, &factors),
            Multiples::Built(&table[COUNT..]),
            Multiples::Stored(multiples, image_factors),
        ];
        self.interleave(&[b_forms[0], a_forms[0], b_forms[1], a_forms[1]], &terms, &scale)
    }

    /// The sum of the terms, whose scale is not zero.
    #[inline(never)]
    fn interleave(&self, forms: &Forms, terms: &[Multiples<F>], scale: &F::Pair) -> Projective<F> {
        let mut sum =
            Sum { point: [self.field.zero(); 2], position: None, w_z: self.affine_w_z(scale), careful: false };
        self.accumulate(&mut sum, *forms, terms);
        if sum.position.is_some() && self.zero_x_z(&sum.point)[1] {
            (sum.position, sum.careful) = (None, true);
            self.accumulate(&mut sum, *forms, terms);
        }
        if sum.position.is_some() { self.unscale(&sum.point, scale) } else { self.identity() }
    }

    #[inline(never)]
    fn accumulate(&self, sum: &mut Sum<F>, mut forms: Forms, terms: &[Multiples<F>]) {
        let f = self.field;
        loop {
            let next = take_highest(&mut forms);
            for _ in next.map_or(0, |(_, digit)| digit.position)..sum.position.unwrap_or(0) {
                self.double_jacobian(&mut sum.point);
            }
            let Some((term, Digit { position, value })) = next else { return };
            let index = usize::from(value.unsigned_abs() / 2);
            let mut add = |entry: &F::Pair| self.add_entry(sum, entry, position);
            match terms[term] {
                Multiples::Built(table) if value > 0 => add(&table[index]),
                Multiples::Built(table) => add(&f.scale(&table[index], [1, -1])),
                #[cfg(feature = "ecdsa")]
                Multiples::Stored(table, factors) => {
                    let words = f.words();
                    let (x, y) = table[2 * words * index..][..2 * words].split_at(words);
                    let entry = &mut f.load_unscaled(x, y);
                    f.mul_assign(entry, &factors[usize::from(value < 0)]);
                    add(entry);
                }
            }
        }
    }

    #[inline(never)]
    fn add_entry(&self, sum: &mut Sum<F>, entry: &F::Pair, position: u16) {
        let was_finite = sum.position.replace(position).is_some();
        if was_finite {
            self.add_to_jacobian(&mut sum.point, entry);
            // Z = 0 comes with X = 0 from equal operands, and without it from opposite ones.
            match if sum.careful { self.zero_x_z(&sum.point) } else { [false; 2] } {
                [_, false] => return,
                [false, true] => sum.position = None,
                [true, true] => {}
            }
        }
        (sum.point[0], sum.point[1]) = (*entry, sum.w_z);
        if was_finite {
            self.double_jacobian(&mut sum.point);
        }
    }

    #[inline(never)]
    fn zero_x_z(&self, [x_y, w_z]: &Jacobian<F>) -> [bool; 2] {
        let [x_is_zero, z_is_zero] = self.field.is_zero(&self.field.blend(x_y, w_z));
        [x_is_zero.reveal(), z_is_zero.reveal()]
    }

    /// Double-and-add with the complete formula: slow, and right for every input. On a curve of even order it is right
    /// or gives (0, 0, 0).
    #[cold]
    pub fn mul_completely_vartime(&self, point: &Projective<F>, scalar: &[u64]) -> Projective<F> {
        let mut product = self.identity();
        for position in (0..bit_length(scalar)).rev() {
            product = self.double(&product);
            if scalar[position / 64] >> (position % 64) & 1 == 1 {
                product = self.add(&product, point);
            }
        }
        product
    }
}

/// The non-adjacent form of each part of the scalar.
#[inline]
fn recode<'a, F: Field>(
    scalar: &[u64],
    map: Option<&Endomorphism<F>>,
    width: usize,
    room: &'a mut Digits,
) -> Forms<'a> {
    match map {
        Some(map) => (map.splitter.recode)(scalar, map.splitter.lattice, width, room),
        None => [recode_whole(scalar, width, room), &[], &[], &[]],
    }
}

#[inline(never)]
fn recode_whole<'a>(scalar: &[u64], width: usize, room: &'a mut Digits) -> &'a [Digit] {
    let written = Signed::from_words(scalar).write_wnaf_vartime(bit_length(scalar), width, room);
    &room[..written]
}

#[inline(never)]
fn recode_parts<'a>(scalar: &[u64], lattice: &Lattice, width: usize, mut room: &'a mut [Digit]) -> Forms<'a> {
    let mut parts = [Signed::ZERO; MAX_PARTS];
    lattice.split(scalar, &mut parts);
    let mut forms = Forms::default();
    for (form, part) in forms.iter_mut().zip(&parts[..lattice.parts()]) {
        let written = part.write_wnaf_vartime(lattice.part_bits, width, room);
        let (digits, rest) = room.split_at_mut(written);
        (*form, room) = (digits, rest);
    }
    forms
}
