//! Points in plain words, and their encoding. Everything that reads one takes it for public.

use super::{Base, D, Words, coordinate, to_bytes};
use crate::backend::field::{Field, Formulas, Job};
use crate::field::{PlainWords, square_repeatedly};
use crate::formulas::edwards::FiveSquarings;
use crate::words::public::from_hex;
use ff::{Field as _, PrimeField};

const ROOT_OF_MINUS_ONE: Words = from_hex("0x2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0");

/// Up to its sign, the y of the four points of order 8.
const EIGHTH_Y: Base = Base::from_hex("0x05fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826");

#[derive(Clone, Copy, Default)]
pub(super) struct Affine {
    pub x: Base,
    pub y: Base,
}

impl Affine {
    /// Two points at once. As in dalek, y may be p or more, and x = 0 may have either sign.
    #[inline]
    pub fn decode_vartime(encodings: [&[u8; 32]; 2]) -> [Option<Self>; 2] {
        let ys = encodings.map(coordinate);
        let xs = Base::run(FindX(&ys));
        core::array::from_fn(|lane| {
            let x = xs[lane]?;
            Some(Self { x: if x.is_odd().unwrap_u8() == encodings[lane][31] >> 7 { x } else { -x }, y: ys[lane] })
        })
    }

    #[inline]
    pub fn encode(&self) -> [u8; 32] {
        let mut words = *self.y.as_words();
        words[3] |= self.x.as_words()[0] << 63;
        to_bytes(&words)
    }

    #[inline]
    pub fn negated(&self) -> Self {
        Self { x: -self.x, y: self.y }
    }

    /// Whether 8 times it is the identity.
    #[inline]
    pub fn has_small_order_vartime(&self) -> bool {
        [Base::ZERO, Base::ONE, EIGHTH_Y].contains(&self.y.min(-self.y))
    }

    /// Takes `(x, y)` out of the working form.
    #[inline]
    pub fn store<F: Field>(f: &F, x_y: &F::Pair) -> Self {
        let mut point = Self::default();
        f.store(x_y, point.x.words_mut(), point.y.words_mut());
        point
    }
}

/// For each y, one of its two x if it has any.
struct FindX<'a>(&'a [Base; 2]);

impl Job for FindX<'_> {
    type Output = [Option<Base>; 2];

    const FORMULAS: Formulas = Formulas::Curve;

    fn run<F: Field>(self, f: &F) -> Self::Output {
        let yy = f.square(&f.load(self.0[0].words(), self.0[1].words()));
        let (u, v) = (f.sub(&yy, &f.one()), f.add(&f.mul(&yy, &f.load(&D, &D)), &f.one()));
        // Its square is u/v times a fourth root of one.
        let mut x = f.mul(&u, &power_for_root(f, &f.mul(&u, &v)));
        let found = f.mul(&v, &f.square(&x));
        let (is_right, is_opposite) = (f.is_zero(&f.sub(&found, &u)), f.is_zero(&f.add(&found, &u)));
        let turned = f.mul(&x, &f.load(&ROOT_OF_MINUS_ONE, &ROOT_OF_MINUS_ONE));
        f.assign_one(&mut x, &turned, is_opposite);
        let Affine { x: first, y: second } = Affine::store(f, &x);
        core::array::from_fn(|lane| (is_right[lane] | is_opposite[lane]).reveal().then_some([first, second][lane]))
    }
}

/// The power (p - 5)/8, which is 250 ones and then 01. A local `aN` is the power of N ones.
fn power_for_root<F: Field>(f: &F, a: &F::Pair) -> F::Pair {
    let append = |high: &F::Pair, length: u32, low: &F::Pair| {
        let mut shifted = [*high];
        (0..length / 5).for_each(|_| f.update(FiveSquarings, &mut shifted, &[]));
        square_repeatedly(f, &mut shifted[0], length % 5);
        f.mul(&shifted[0], low)
    };
    let a2 = append(a, 1, a);
    let a5 = append(&append(&a2, 2, &a2), 1, a);
    let a10 = append(&a5, 5, &a5);
    let a25 = append(&append(&a10, 10, &a10), 5, &a5);
    let a50 = append(&a25, 25, &a25);
    let a125 = append(&append(&a50, 50, &a50), 25, &a25);
    append(&append(&a125, 125, &a125), 2, a)
}
