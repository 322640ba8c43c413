//! Square roots in Fp and in Fp2, for p = 3 mod 4, in constant time.

use crate::backend::field::{Field, Part};
use crate::formulas::Lanes;
use crate::words::public::{resize, shift_right};
use crate::words::{MAX_WORDS, Mask};
use core::slice;
use zeroize::Zeroizing;

/// An element z that is no square, and in Fp a root of minus its norm.
pub struct NonSquare {
    pub value: &'static [u64],
    pub root_of_minus_norm: &'static [u64],
}

/// Raises two plain integers modulo p to a public power. It is an operation of its own, so that a wide core can leave
/// the tower's table for its 64-bit kernels.
pub type Power = fn(out: [&mut [u64]; 2], bases: [&[u64]; 2], exponent: &[u64]);

/// Zero counts as a square.
pub fn is_square<F: Field>(field: &F, power: Power, a: &F::Pair) -> [Mask; 2] {
    prime_sqrt_ratio(field.base(), power, &norms(field, a), &field.base().one(), None).0
}

/// Whether u/v is a square, for v other than zero. If so, also its root; if not, that of zu/v, given a z.
pub fn sqrt_ratio<F: Field>(
    field: &F,
    power: Power,
    u: &F::Pair,
    v: &F::Pair,
    z: Option<&NonSquare>,
) -> ([Mask; 2], F::Pair) {
    if const { F::DEGREE == 1 } {
        prime_sqrt_ratio(field, power, u, v, z)
    } else {
        quadratic_sqrt_ratio(field, power, u, v, z)
    }
}

/// `a^((p - 3) / 4)`, whose square is 1/a if a is a square, and otherwise -1/a.
#[inline(never)]
fn inverse_root<F: Field>(f: &F, power: Power, a: &F::Pair) -> F::Pair {
    let mut words = Zeroizing::new([[0; MAX_WORDS]; 4]);
    let [first, second, first_root, second_root] = words.each_mut().map(|words| &mut words[..f.words()]);
    f.store(a, first, second);
    power([first_root, second_root], [first, second], &shift_right(&resize(f.modulus()), 2));
    f.load(first_root, second_root)
}

#[inline(never)]
fn prime_sqrt_ratio<F: Field>(
    f: &F,
    power: Power,
    u: &F::Pair,
    v: &F::Pair,
    z: Option<&NonSquare>,
) -> ([Mask; 2], F::Pair) {
    let mut root = f.mul(u, &inverse_root(f, power, &f.mul(u, v)));
    let is_square = f.is_zero(&f.sub(&f.mul(&f.square(&root), v), u));
    if let Some(NonSquare { root_of_minus_norm: factor, .. }) = z {
        let other = f.mul(&root, &f.load(factor, factor));
        f.assign_one(&mut root, &other, is_square.map(|mask| !mask));
    }
    (is_square, root)
}

/// The real parts of two elements of Fp2 and then their imaginary parts, or the other way round.
fn transpose<F: Field>(f: &F, pairs: &[F::Pair]) -> [F::Pair; 2] {
    [f.firsts(&pairs[0], &pairs[1]), f.seconds(&pairs[0], &pairs[1])]
}

fn norms<F: Field>(field: &F, elements: &F::Pair) -> Part<F> {
    let (f, parts) = (field.base(), F::parts(slice::from_ref(elements)));
    if const { F::DEGREE == 1 } {
        return parts[0];
    }
    let [real, imaginary] = transpose(f, parts);
    f.add(&f.square(&real), &f.square(&imaginary))
}

/// Two powers in Fp serve both elements. Write u/v = a/n with n in Fp, let s be a root of a's norm, and
/// d = re(a) + s. Then (d + i im(a))^2 = 2da, and the second power divides that by a root of 2dn or of -2dn.
#[inline(never)]
fn quadratic_sqrt_ratio<F: Field>(
    fp2: &F,
    power: Power,
    u: &F::Pair,
    v: &F::Pair,
    z: Option<&NonSquare>,
) -> ([Mask; 2], F::Pair) {
    let f = fp2.base();
    let mut a = fp2.mul(u, &fp2.conjugate(v));
    let (is_square, s) = prime_sqrt_ratio(f, power, &norms(fp2, &a), &f.one(), z);
    if let Some(z) = z {
        let other = fp2.mul(&a, &fp2.load(z.value, z.value));
        fp2.assign_one(&mut a, &other, is_square.map(|mask| !mask));
    }

    let elements = F::parts_mut(slice::from_mut(&mut a));
    let [real, imaginary] = transpose(f, elements);
    let mut d = f.add(&real, &s);
    let cancelled = f.is_zero(&d);
    f.assign_one(&mut d, &f.sub(&real, &s), cancelled);
    let divisor = f.scale(&f.mul(&d, &norms(fp2, v)), [2, 2]);
    let factor = inverse_root(f, power, &divisor);
    let is_negated = f.is_zero(&f.add(&f.mul(&f.square(&factor), &divisor), &f.one()));
    let mut root = [f.mul(&d, &factor), f.mul(&imaginary, &factor)];
    let times_i = [f.neg(&root[1]), root[0]];
    f.assign(&mut root, &times_i, is_negated);
    elements.copy_from_slice(&transpose(f, &root));
    (is_square, a)
}
