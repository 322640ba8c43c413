//! The target group GT: the elements of order r in Fp12. Its product is that of Fp12, and its inverse the conjugate.

use super::final_exponentiation::{pow_x, square_and_cube};
use super::{Family, Parameters, values};
use crate::backend::field::{Field, Job};
use crate::curve::digits::{Signed, sign_and_index};
use crate::curve::weierstrass::arithmetic::{Lattice, MAX_PARTS};
use crate::field::tower::Dodecic;
use crate::field::{Fp12, PlainWords};
use crate::formulas::fp12::{Element, PLACES};
use subtle::{Choice, ConstantTimeEq};

/// The square of an element of GT.
pub fn square<C: Parameters>(element: &Fp12<C>) -> Fp12<C> {
    C::Fp::run(Square(element))
}

/// Raises an element of GT to a secret power. The lattice is that of G2.
pub fn pow<C: Parameters>(base: &Fp12<C>, exponent: &C::Scalar, lattice: &Lattice) -> Fp12<C> {
    C::Fp::run(Power { base, exponent, lattice })
}

/// Whether any element of Fp12 lies in GT.
pub fn contains<C: Parameters>(element: &Fp12<C>) -> Choice {
    C::Fp::run(Membership(element)) & !element.ct_eq(&Fp12::ZERO)
}

struct Square<'a, C: Parameters>(&'a Fp12<C>);

impl<C: Parameters> Job for Square<'_, C> {
    type Output = Fp12<C>;

    fn run<F: Field>(self, f: &F) -> Fp12<C> {
        let mut element = self.0.load(f);
        Dodecic::new::<C>(f).square_cyclotomic(&mut element);
        Fp12::store(f, &element)
    }
}

struct Power<'a, C: Parameters> {
    base: &'a Fp12<C>,
    exponent: &'a C::Scalar,
    lattice: &'a Lattice,
}

impl<C: Parameters> Job for Power<'_, C> {
    type Output = Fp12<C>;

    fn run<F: Field>(self, f: &F) -> Fp12<C> {
        let mut power = pow_split(&Dodecic::new::<C>(f), &self.base.load(f), self.exponent.words(), self.lattice);
        let result = Fp12::store(f, &power);
        f.wipe(&mut power);
        result
    }
}

/// Splits the exponent into four odd parts for the Frobenius map, and writes each in digits of ±1. A step then
/// multiplies by one of eight products of the base's four images, or by its conjugate.
fn pow_split<F: Field>(tower: &Dodecic<F>, base: &Element<F>, exponent: &[u64], lattice: &Lattice) -> Element<F> {
    let f = tower.field;
    let mut parts = [Signed::ZERO; MAX_PARTS];
    lattice.split(exponent, &mut parts);
    parts.iter_mut().for_each(|part| part.recode_as_signs(lattice.part_bits));

    // Bit j of an index says whether image j has the sign of the last image.
    let mut table = [tower.frobenius(base, 3); 8];
    for degree in 0..3 {
        let image = if degree == 0 { *base } else { tower.frobenius(base, degree) };
        for index in 0..1 << degree {
            table[index + (1 << degree)] = tower.mul(&table[index], &image);
            table[index] = tower.mul(&table[index], &tower.conjugate(&image));
        }
    }

    let (mut power, mut entry) = (tower.one(), *base);
    for position in (0..lattice.part_bits).rev() {
        let signs = parts.iter().rev().fold(0, |signs, part| signs << 1 | part.bits(position, 1));
        let (negative, index) = sign_and_index(signs, MAX_PARTS);
        f.lookup(&mut entry, table.as_flattened(), index);
        for place in [PLACES[1], PLACES[3], PLACES[5]] {
            f.negate(&mut entry[place], [negative; 2]);
        }
        tower.square_cyclotomic(&mut power);
        power = tower.mul(&power, &entry);
    }
    f.wipe(table.as_flattened_mut());
    f.wipe(&mut entry);
    power
}

/// Scott's test, for a non-zero element: its order divides p⁴ - p² + 1, and p - 6x² or p - x.
struct Membership<'a, C: Parameters>(&'a Fp12<C>);

impl<C: Parameters> Job for Membership<'_, C> {
    type Output = Choice;

    fn run<F: Field>(self, f: &F) -> Choice {
        let ((tower, curve), element) = (values::load::<C, F>(f), self.0.load(f));
        let equal = |a: &Element<F>, b: &Element<F>| Fp12::<C>::store(f, a).ct_eq(&Fp12::store(f, b));
        let to_pp = tower.frobenius(&element, 2);
        let is_cyclotomic = equal(&tower.mul(&tower.frobenius(&to_pp, 2), &element), &to_pp);

        let mut power = pow_x(&tower, curve, &element);
        if C::FAMILY == Family::Bn {
            [_, power] = square_and_cube(&tower, &pow_x(&tower, curve, &power));
            tower.square_cyclotomic(&mut power);
        }
        is_cyclotomic & equal(&power, &tower.frobenius(&element, 1))
    }
}
