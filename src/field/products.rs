//! Products of canonical elements: by folding where a declared prime is sparse, and otherwise by Barrett's reduction.

use crate::backend::field::Prime;
use crate::backend::reducer::Reducer;
use crate::backend::select::products;
use crate::words::SparsePrime;
use crate::words::public::Words;

/// Gives a declared prime its constants for Barrett's reduction.
trait General: Prime {
    const REDUCER: &'static Reducer = &Reducer::new(Self::DERIVED);
}

impl<P: Prime> General for P {}

/// `a *= b`
#[inline(never)]
pub(super) fn mul<P: Prime, const N: usize>(a: &mut [u64; N], b: &[u64; N]) {
    if const { SparsePrime::of(P::WORDS).is_some() } {
        products::sparse::<P, N>(a, b);
    } else {
        *a = products::general(P::REDUCER, a, b);
    }
}

/// `[a[0] * b[0], a[1] * b[1]]`
#[inline(always)]
pub(super) fn mul_dual<P: Prime, const N: usize>(a: [&[u64; N]; 2], b: [&[u64; N]; 2]) -> [[u64; N]; 2] {
    if const { SparsePrime::of(P::WORDS).is_some() } {
        products::sparse_dual::<P, N>(a, b)
    } else {
        products::general_dual(P::REDUCER, a, b)
    }
}

/// The instance of a function for the modulus's length.
macro_rules! for_length {
    ($function:ident, $reducer:ident) => {
        for_length!($function, $reducer, 1 2 3 4 5 6 7 8 9 10)
    };
    ($function:ident, $reducer:ident, $($length:literal)*) => {
        (&[$($function::<$length>),*])[$reducer.len() - 1]
    };
}

#[inline(always)]
fn own<const N: usize>(words: &Words) -> &[u64; N] {
    words.first_chunk().expect("no modulus is longer")
}

/// `a * b` modulo a prime chosen at run time. Only the modulus's length is written.
#[inline]
pub(super) fn mul_any_length(reducer: &Reducer, out: &mut Words, a: &Words, b: &Words) {
    fn mul<const N: usize>(reducer: &Reducer, out: &mut Words, a: &Words, b: &Words) {
        out[..N].copy_from_slice(&products::general::<N>(reducer, own(a), own(b)));
    }
    for_length!(mul, reducer)(reducer, out, a, b);
}

/// Two such products.
#[inline]
pub(super) fn mul_dual_any_length(reducer: &Reducer, out: [&mut Words; 2], a: [&Words; 2], b: [&Words; 2]) {
    fn mul<const N: usize>(reducer: &Reducer, out: [&mut Words; 2], a: [&Words; 2], b: [&Words; 2]) {
        let products = products::general_dual::<N>(reducer, [own(a[0]), own(a[1])], [own(b[0]), own(b[1])]);
        out[0][..N].copy_from_slice(&products[0]);
        out[1][..N].copy_from_slice(&products[1]);
    }
    for_length!(mul, reducer)(reducer, out, a, b);
}
