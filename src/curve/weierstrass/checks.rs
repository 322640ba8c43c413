//! Checks of a curve's public constants that also run at compile time.

use crate::words::MAX_WORDS;
use crate::words::public::{Words, bit, bit_length, is_equal, is_less, resize, wrapping_sub};

/// The fewest bits of p for which the arguments here, and those of the ladders, hold.
const FEWEST_BITS: u32 = 10;

/// Whether n is as close to p as Hasse's theorem asks, with some slack. No other multiple of such an n is, so a curve
/// that has a point of prime order n has exactly n points.
#[inline]
pub(super) const fn is_near(p: &[u64], n: &[u64]) -> bool {
    let (p, n): (Words, Words) = (resize(p), resize(n));
    let distance = if is_less(&p, &n) { wrapping_sub(n, &p) } else { wrapping_sub(p, &n) };
    bit_length(&distance) <= bit_length(&p) / 2 + 2
}

/// Arithmetic modulo p, one bit at a time.
struct Residues(Words);

impl Residues {
    #[inline]
    const fn add(&self, a: &Words, b: &Words) -> Words {
        let negative = wrapping_sub(self.0, b);
        if is_less(a, &negative) {
            wrapping_sub(self.0, &wrapping_sub(negative, a))
        } else {
            wrapping_sub(*a, &negative)
        }
    }

    #[inline]
    const fn mul(&self, a: &Words, b: &[u64]) -> Words {
        let (mut product, mut position) = ([0; MAX_WORDS], bit_length(b));
        while position > 0 {
            position -= 1;
            product = self.add(&product, &product);
            if bit(b, position) {
                product = self.add(&product, a);
            }
        }
        product
    }
}

/// Panics unless the constants, which are below p, can be those of a curve of prime order n.
#[inline]
pub(super) const fn check_constants(p: &[u64], n: &[u64], [a, b, x, y]: [&[u64]; 4]) {
    assert!(bit_length(p) >= FEWEST_BITS, "p must have at least 10 bits");
    assert!(is_near(p, n), "n must be the number of points; curves with a cofactor are not supported");
    assert!(bit_length(p) == bit_length(n), "p and n must have the same length; use a run-time curve for this one");
    assert!(!is_equal(p, n), "the curve has exactly p points, and is insecure");

    let f = Residues(resize(p));
    let y_squared = f.add(&f.mul(&f.add(&f.mul(&resize(x), x), &resize(a)), x), &resize(b));
    assert!(is_equal(&f.mul(&resize(y), y), &y_squared), "the generator must be on the curve");
    let (a_cubed, b_squared) = (f.mul(&f.mul(&resize(a), a), a), f.mul(&resize(b), b));
    assert!(bit_length(&f.add(&f.mul(&a_cubed, &[4]), &f.mul(&b_squared, &[27]))) > 0, "the curve is singular");
}
