//! Inverses and square roots in Fp and in Fp2, for p = 3 mod 4, in constant time.

use super::assign;
use crate::backend::field::Field;
use crate::backend::lanes::Lanes;
use crate::curve::arithmetic::Conjugation;
use crate::field::tower::Quadratic;
use crate::field::{MAX_WORDS, invert_words, pow_lanes};
use crate::words::Mask;
use crate::words::public::{resize, shift_right};
use zeroize::Zeroizing;

/// An element z that is no square, and in Fp a root of minus its norm.
pub struct NonSquare {
    pub value: &'static [u64],
    pub root_of_minus_norm: &'static [u64],
}

/// What depends on whether the field `F` is Fp or Fp2. Every function takes p.
pub trait Degree<F: Field> {
    const CONJUGATION: Option<Conjugation<F>>;

    /// The inverse of the first element, in both lanes. Zero stays.
    fn invert_first(f: &F, a: &F::Pair, p: &[u64]) -> F::Pair;

    /// Zero counts as a square.
    fn is_square(f: &F, a: &F::Pair, p: &[u64]) -> [Mask; 2];

    /// Whether u/v is a square, for v other than zero. If so, also its root; if not, that of zu/v, given a z.
    fn sqrt_ratio(f: &F, u: &F::Pair, v: &F::Pair, z: Option<&NonSquare>, p: &[u64]) -> ([Mask; 2], F::Pair);
}

/// Fp
pub struct One;

/// Fp2
pub struct Two;

/// `a^((p - 3) / 4)`, whose square is 1/a if a is a square, and otherwise -1/a.
#[inline(never)]
fn inverse_root<F: Field>(f: &F, a: &F::Pair, p: &[u64]) -> F::Pair {
    pow_lanes(f, a, &shift_right(&resize(p), 2))
}

impl<F: Field> Degree<F> for One {
    const CONJUGATION: Option<Conjugation<F>> = None;

    #[inline(never)]
    fn invert_first(f: &F, a: &F::Pair, p: &[u64]) -> F::Pair {
        let mut words = Zeroizing::new([[0; MAX_WORDS]; 2]);
        let [value, inverse] = words.each_mut().map(|words| &mut words[..p.len()]);
        f.store(a, value, inverse);
        invert_words(inverse, value, p);
        f.load(inverse, inverse)
    }

    fn is_square(f: &F, a: &F::Pair, p: &[u64]) -> [Mask; 2] {
        Self::sqrt_ratio(f, a, &f.one(), None, p).0
    }

    #[inline(never)]
    fn sqrt_ratio(f: &F, u: &F::Pair, v: &F::Pair, z: Option<&NonSquare>, p: &[u64]) -> ([Mask; 2], F::Pair) {
        let mut root = f.mul(u, &inverse_root(f, &f.mul(u, v), p));
        let is_square = f.is_zero(&f.sub(&f.mul(&f.square(&root), v), u));
        if let Some(NonSquare { root_of_minus_norm: factor, .. }) = z {
            let other = f.mul(&root, &f.load(factor, factor));
            assign(f, &mut root, &other, is_square.map(|mask| !mask));
        }
        (is_square, root)
    }
}

/// The real parts of two elements of Fp2 and then their imaginary parts, or the other way round.
fn transpose<F: Field>(f: &F, [a, b]: &[F::Pair; 2]) -> [F::Pair; 2] {
    [f.firsts(a, b), f.seconds(a, b)]
}

fn norms<F: Field>(f: &F, elements: &[F::Pair; 2]) -> F::Pair {
    let [real, imaginary] = transpose(f, elements);
    f.add(&f.square(&real), &f.square(&imaginary))
}

impl<'f, F: Field> Degree<Quadratic<'f, F>> for Two {
    const CONJUGATION: Option<Conjugation<Quadratic<'f, F>>> = Some(Quadratic::conjugate);

    fn invert_first(fp2: &Quadratic<'f, F>, a: &[F::Pair; 2], p: &[u64]) -> [F::Pair; 2] {
        let f = fp2.0;
        [f.mul(&f.scale(&a[0], [1, -1]), &One::invert_first(f, &norms(f, a), p)); 2]
    }

    fn is_square(fp2: &Quadratic<'f, F>, a: &[F::Pair; 2], p: &[u64]) -> [Mask; 2] {
        One::is_square(fp2.0, &norms(fp2.0, a), p)
    }

    /// Two powers in Fp serve both elements. Write u/v = a/n with n in Fp, let s be a root of a's norm, and
    /// d = re(a) + s. Then (d + i im(a))^2 = 2da, and the second power divides that by a root of 2dn or of -2dn.
    #[inline(never)]
    fn sqrt_ratio(
        fp2: &Quadratic<'f, F>,
        u: &[F::Pair; 2],
        v: &[F::Pair; 2],
        z: Option<&NonSquare>,
        p: &[u64],
    ) -> ([Mask; 2], [F::Pair; 2]) {
        let f = fp2.0;
        let mut a = fp2.mul(u, &fp2.conjugate(v));
        let (is_square, s) = One::sqrt_ratio(f, &norms(f, &a), &f.one(), z, p);
        if let Some(z) = z {
            let other = fp2.mul(&a, &fp2.load(z.value, z.value));
            assign(fp2, &mut a, &other, is_square.map(|mask| !mask));
        }

        let [real, imaginary] = transpose(f, &a);
        let mut d = f.add(&real, &s);
        let cancelled = f.is_zero(&d);
        assign(f, &mut d, &f.sub(&real, &s), cancelled);
        let divisor = f.scale(&f.mul(&d, &norms(f, v)), [2, 2]);
        let factor = inverse_root(f, &divisor, p);
        let is_negated = f.is_zero(&f.add(&f.mul(&f.square(&factor), &divisor), &f.one()));
        let mut root = [f.mul(&d, &factor), f.mul(&imaginary, &factor)];
        let times_i = [f.neg(&root[1]), root[0]];
        f.assign(&mut root, &times_i, is_negated);
        (is_square, transpose(f, &root))
    }
}
