//! The power that takes the value of a Miller loop into GT.

use super::values::{self, Values};
use super::{Family, Parameters};
use crate::backend::field::{Field, Job};
use crate::field::tower::Dodecic;
use crate::field::{Fp12, PlainWords};
use crate::formulas::fp12::Element;

/// Raises to the power m (p¹² - 1) / r, where m is 2x (6x² + 3x + 1) on a BN curve and 3 on a BLS12 curve.
///
/// So the pairing is the m-th power of the exact one. Encoded elements of GT depend on m, so it can never change.
pub fn final_exponentiation<C: Parameters>(value: &Fp12<C>) -> Fp12<C> {
    C::Fp::run(FinalExponentiation(value))
}

struct FinalExponentiation<'a, C: Parameters>(&'a Fp12<C>);

impl<C: Parameters> Job for FinalExponentiation<'_, C> {
    type Output = Fp12<C>;

    fn run<F: Field>(self, f: &F) -> Fp12<C> {
        let (tower, curve) = values::load::<C, F>(f);
        let cyclotomic = easy_part(&tower, &self.0.load(f));
        let result = match C::FAMILY {
            Family::Bn => hard_part_bn(&tower, curve, &cyclotomic),
            Family::Bls12 => hard_part_bls12(&tower, curve, &cyclotomic),
        };
        Fp12::store(f, &result)
    }
}

/// Raises an element of the cyclotomic subgroup to the power x.
#[inline(never)]
pub(super) fn pow_x<F: Field>(tower: &Dodecic<F>, curve: &Values, base: &Element<F>) -> Element<F> {
    let power = match curve.compressed_squarings {
        0 => tower.pow_windowed(base, curve.x_digits),
        compressed => tower.pow_compressed(base, curve.x_digits, compressed),
    };
    if curve.x_is_negative { tower.conjugate(&power) } else { power }
}

/// The square and the cube of an element of the cyclotomic subgroup.
pub(super) fn square_and_cube<F: Field>(tower: &Dodecic<F>, base: &Element<F>) -> [Element<F>; 2] {
    let mut square = *base;
    tower.square_cyclotomic(&mut square);
    [square, tower.mul(&square, base)]
}

/// The power (p⁶ - 1)(p² + 1).
#[inline(never)]
fn easy_part<F: Field>(tower: &Dodecic<F>, value: &Element<F>) -> Element<F> {
    let unitary = tower.mul(&tower.conjugate(value), &tower.invert(value));
    tower.mul(&tower.frobenius(&unitary, 2), &unitary)
}

/// Fuentes-Castañeda, Knapp and Rodríguez-Henríquez, "Faster hashing to G2", section 4.1.
///
/// With a = 12x³ + 6x² + 6x and b = a - 2x, the power is (a + 6x² + 1) + bp + ap² + (b - 1)p³.
#[inline(never)]
fn hard_part_bn<F: Field>(tower: &Dodecic<F>, curve: &Values, base: &Element<F>) -> Element<F> {
    let mut to_2x = pow_x(tower, curve, base);
    tower.square_cyclotomic(&mut to_2x);
    let [_, to_6x] = square_and_cube(tower, &to_2x);
    let to_6xx = pow_x(tower, curve, &to_6x);
    let mut to_a = pow_x(tower, curve, &to_6xx);
    tower.square_cyclotomic(&mut to_a);
    to_a = tower.mul(&tower.mul(&to_a, &to_6xx), &to_6x);
    let to_b = tower.mul(&to_a, &tower.conjugate(&to_2x));

    let mut result = tower.mul(&tower.mul(&to_a, &to_6xx), base);
    for (degree, factor) in [(1, &to_b), (2, &to_a), (3, &tower.mul(&to_b, &tower.conjugate(base)))] {
        result = tower.mul(&result, &tower.frobenius(factor, degree));
    }
    result
}

/// Hayashida, Hayasaka and Teruya's decomposition: the power is (x - 1)²(x + p)(x² + p² - 1) + 3.
#[inline(never)]
fn hard_part_bls12<F: Field>(tower: &Dodecic<F>, curve: &Values, base: &Element<F>) -> Element<F> {
    let mut power = *base;
    for _ in 0..2 {
        power = tower.mul(&pow_x(tower, curve, &power), &tower.conjugate(&power));
    }
    power = tower.mul(&pow_x(tower, curve, &power), &tower.frobenius(&power, 1));
    let rest = tower.mul(&tower.frobenius(&power, 2), &tower.conjugate(&power));
    power = tower.mul(&pow_x(tower, curve, &pow_x(tower, curve, &power)), &rest);
    let [_, cube] = square_and_cube(tower, base);
    tower.mul(&power, &cube)
}
