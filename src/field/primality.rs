//! The Baillie-PSW test of a public modulus. No composite is known to pass it.

use super::power::{load_small, pow_lanes};
use crate::backend::field::{Field, Formulas, Job};
use crate::words::Constants;
use crate::words::public::{bit, bit_length, increment, jacobi, shift_right, trailing_zeros};

/// Where a search for a non-residue gives up, as it must on a square. Smaller moduli are tested by division.
pub(super) const SEARCH_LIMIT: u32 = 1 << 14;

/// Whether an odd modulus above one is prime.
pub(super) struct IsPrime<'a>(pub(super) &'a Constants);

impl Job for IsPrime<'_> {
    type Output = bool;

    const FORMULAS: Formulas = Formulas::None;

    fn run<F: Field>(self, f: &F) -> bool {
        match *self.0.modulus() {
            [small] if small <= SEARCH_LIMIT.into() => (2..=small.isqrt()).all(|divisor| small % divisor != 0),
            _ => self.passes_miller_rabin(f) && self.passes_lucas(f),
        }
    }
}

impl IsPrime<'_> {
    /// The strong test to base 2.
    fn passes_miller_rabin<F: Field>(&self, f: &F) -> bool {
        let adicity = self.0.two_adicity();
        let mut power = pow_lanes(f, &load_small(f, 2), &shift_right(&self.0.modulus, adicity));
        vanishes(f, &f.sub(&power, &f.one()))
            || (0..adicity).any(|_| {
                let found = vanishes(f, &f.add(&power, &f.one()));
                power = f.square(&power);
                found
            })
    }

    /// The extra strong Lucas test, with Q = 1 and the least P for which P^2 - 4 is a non-residue.
    fn passes_lucas<F: Field>(&self, f: &F) -> bool {
        let Some(p) = (3..SEARCH_LIMIT).find(|p| jacobi(p * p - 4, self.0.modulus()) == -1) else { return false };
        let (p, two) = (load_small(f, p), load_small(f, 2));
        let half_order = increment(shift_right(&self.0.modulus, 1));
        let doublings = trailing_zeros(&half_order);
        let odd_part = shift_right(&half_order, doublings);

        // The lanes hold V(k) and V(k + 1).
        let mut v = f.blend(&two, &p);
        for index in (0..bit_length(&odd_part)).rev() {
            v = match bit(&odd_part, index) {
                false => f.sub(&f.mul(&v, &f.firsts(&v, &v)), &f.blend(&two, &p)),
                true => f.sub(&f.mul(&v, &f.seconds(&v, &v)), &f.blend(&p, &two)),
            };
        }
        let u_is_zero = vanishes(f, &f.combine([(&f.mul(&v, &p), [1; 2]), (&f.swap(&v), [-2; 2])]));
        (u_is_zero && (vanishes(f, &f.sub(&v, &two)) || vanishes(f, &f.add(&v, &two))))
            || (0..doublings).any(|_| {
                let found = vanishes(f, &v);
                v = f.sub(&f.square(&v), &two);
                found
            })
    }
}

/// Whether the first lane is zero.
fn vanishes<F: Field>(f: &F, a: &F::Pair) -> bool {
    f.is_zero(a)[0].reveal()
}
