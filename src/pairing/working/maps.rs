//! RFC 9380's maps from the field to the curve, for two elements at once, in constant time.

use super::Working;
use super::roots::{NonSquare, is_square, sqrt_ratio};
use crate::backend::field::Field;
use crate::curve::weierstrass::arithmetic::Projective;
use crate::words;
use crate::words::{MAX_WORDS, Mask};

/// A map and its constants, in plain words.
pub enum Map {
    /// Section 6.6.1. `c` holds c1 to c4 of appendix F.1.
    #[allow(dead_code, reason = "only the BN curves use it")]
    ShallueVanDeWoestijne { z: &'static [u64], c: [&'static [u64]; 4] },
    /// Section 6.6.3: onto y^2 = x^3 + ax + b, and from there by an isogeny. Its polynomials are the numerator and
    /// denominator of x and then of y, each with its highest coefficient first.
    #[allow(dead_code, reason = "only BLS12-381 uses it")]
    SimplifiedSwu {
        a: &'static [u64],
        b: &'static [u64],
        z: &'static [u64],
        root_of_minus_norm: &'static [u64],
        isogeny: [&'static [u64]; 4],
    },
}

impl<F: Field> Working<'_, F> {
    /// The images of both elements: points of the curve, but not yet of the subgroup.
    #[inline(never)]
    pub fn map_to_curve(&self, map: &Map, u: &F::Pair) -> [Projective<F>; 2] {
        let f = self.field;
        let [x, y, z] = match *map {
            Map::ShallueVanDeWoestijne { z, c } => self.shallue_van_de_woestijne(u, z, c),
            Map::SimplifiedSwu { a, b, z, root_of_minus_norm, isogeny } => {
                self.isogeny(&self.simplified_swu(u, a, b, &NonSquare { value: z, root_of_minus_norm }), isogeny)
            }
        };
        [[f.firsts(&x, &y), f.firsts(&z, &z)], [f.seconds(&x, &y), f.seconds(&z, &z)]]
    }

    /// Returns x, y and 1.
    #[inline(never)]
    fn shallue_van_de_woestijne(&self, u: &F::Pair, z: &[u64], c: [&[u64]; 4]) -> [F::Pair; 3] {
        let f = self.field;
        let [c1, c2, c3, c4] = c.map(|words| self.constant(words));
        let c1_uu = f.mul(&f.square(u), &c1);
        let (plus, minus) = (f.add(&f.one(), &c1_uu), f.sub(&f.one(), &c1_uu));
        let product = f.mul(&plus, &minus);
        let inverse = f.blend(&f.invert_first(&product), &f.invert_first(&f.swap(&product)));
        let offset = f.mul(&f.mul(u, &minus), &f.mul(&inverse, &c3));

        let mut x = f.add(&f.mul(&f.square(&f.mul(&f.square(&plus), &inverse)), &c4), &self.constant(z));
        for preferred in [f.add(&c2, &offset), f.sub(&c2, &offset)] {
            f.assign_one(&mut x, &preferred, is_square(f, self.constants.power, &self.right_side(&preferred)));
        }
        [x, self.with_sign_of(u, self.sqrt(&self.right_side(&x))), f.one()]
    }

    /// Returns the numerator of x, then y, then the denominator of x.
    #[inline(never)]
    fn simplified_swu(&self, u: &F::Pair, a: &[u64], b: &[u64], non_square: &NonSquare) -> [F::Pair; 3] {
        let f = self.field;
        let [a, b, z] = [a, b, non_square.value].map(|words| self.constant(words));
        let z_uu = f.mul(&z, &f.square(u));
        let sum = f.add(&f.square(&z_uu), &z_uu);
        let numerator = f.mul(&b, &f.add(&sum, &f.one()));
        let mut denominator = f.neg(&sum);
        f.assign_one(&mut denominator, &z, f.is_zero(&sum));
        let denominator = f.mul(&a, &denominator);

        let squared = f.square(&denominator);
        let cubed = f.mul(&squared, &denominator);
        let right_side =
            f.add(&f.mul(&numerator, &f.add(&f.square(&numerator), &f.mul(&a, &squared))), &f.mul(&b, &cubed));
        let (is_square, root) = sqrt_ratio(f, self.constants.power, &right_side, &cubed, Some(non_square));
        let mut x_and_y = [f.mul(&z_uu, &numerator), f.mul(&f.mul(&z_uu, u), &root)];
        f.assign(&mut x_and_y, &[numerator, root], is_square);
        [x_and_y[0], self.with_sign_of(u, x_and_y[1]), denominator]
    }

    /// Returns projective X, Y and Z. Horner's rule runs on the fraction, so each polynomial gains the power of the
    /// denominator that is its degree. Those of y have equal degrees, and those of x differ by one.
    #[inline(never)]
    fn isogeny(&self, [numerator, y, denominator]: &[F::Pair; 3], polynomials: [&[u64]; 4]) -> [F::Pair; 3] {
        let (f, words) = (self.field, self.field.words());
        let mut values = polynomials.map(|polynomial| self.constant(&polynomial[..words]));
        let mut power = f.one();
        for index in 1..polynomials[3].len() / words {
            power = f.mul(&power, denominator);
            for (value, polynomial) in values.iter_mut().zip(polynomials) {
                if let Some(coefficient) = polynomial.chunks(words).nth(index) {
                    *value = f.sum_of_products([(value, numerator), (&self.constant(coefficient), &power)]);
                }
            }
        }
        let [x_above, x_below, y_above, y_below] = values;
        let x_below = f.mul(&x_below, denominator);
        let z = f.mul(&x_below, &y_below);
        let mut y = f.mul(&f.mul(y, &y_above), &x_below);
        // The isogeny's kernel goes to the identity.
        f.assign_one(&mut y, &f.one(), f.is_zero(&z));
        [f.mul(&x_above, &y_below), y, z]
    }

    fn with_sign_of(&self, u: &F::Pair, mut y: F::Pair) -> F::Pair {
        let (wanted, found) = (self.signs(u), self.signs(&y));
        self.field.negate(&mut y, [wanted[0] ^ found[0], wanted[1] ^ found[1]]);
        y
    }

    /// `sgn0`: the parity of the first part that is not zero.
    fn signs(&self, a: &F::Pair) -> [Mask; 2] {
        let [mut first, mut second] = [[0; 2 * MAX_WORDS]; 2];
        self.field.store(a, &mut first, &mut second);
        [first, second].map(|words| {
            let parts = words[..self.field.words()].rchunks(self.field.modulus().len());
            parts.fold(Mask::FALSE, |sign, part| Mask::from_bit(part[0]) | (words::is_zero(part) & sign))
        })
    }
}
