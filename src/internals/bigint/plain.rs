//! Products and quotients.

use crate::backend::select::long_products;
use crate::bigint::methods::Karatsuba;
use crate::bigint::{karatsuba, scanning};
use crate::words::long::{self, Divisor, WORD_BITS, Word};
use alloc::{vec, vec::Vec};

#[inline]
fn to_words(limbs: &[u64]) -> Vec<Word> {
    limbs.iter().flat_map(|&limb| long::from_u64(limb)).collect()
}

#[inline]
fn to_limbs(words: &[Word]) -> Vec<u64> {
    let limb = |words: &[Word]| long::to_u64(core::array::from_fn(|index| crate::words::word_at(words, index)));
    words.chunks(64 / WORD_BITS).map(limb).collect()
}

/// Lets `fill` write `COUNT` results of this many limbs over zeros.
fn results<const COUNT: usize>(limbs: usize, fill: impl FnOnce([&mut [Word]; COUNT])) -> [Vec<u64>; COUNT] {
    let mut results = [(); COUNT].map(|()| vec![0; limbs * 64 / WORD_BITS]);
    fill(results.each_mut().map(Vec::as_mut_slice));
    results.map(|result| to_limbs(&result))
}

/// The product of operands of one length: by the fastest method, by COS, and by both forms of KCOS.
#[inline]
pub fn products(a: &[u64], b: &[u64]) -> [Vec<u64>; 4] {
    results(2 * a.len(), |[fastest, cos, additive, subtractive]| {
        let (kernels, a, b) = (long_products(), to_words(a), to_words(b));
        scanning::fastest(kernels, fastest, &a, Some(&b));
        scanning::cos(kernels, cos, &a, &b);
        karatsuba::multiply(kernels, Karatsuba::Additive, additive, &a, Some(&b));
        karatsuba::multiply(kernels, Karatsuba::Subtractive, subtractive, &a, Some(&b));
    })
}

/// The square: by the fastest method, by DOS, and by both forms of KDOS.
#[inline]
pub fn squares(a: &[u64]) -> [Vec<u64>; 4] {
    results(2 * a.len(), |[fastest, dos, additive, subtractive]| {
        let (kernels, a) = (long_products(), to_words(a));
        scanning::fastest(kernels, fastest, &a, None);
        scanning::dos(kernels, dos, &a);
        karatsuba::multiply(kernels, Karatsuba::Additive, additive, &a, None);
        karatsuba::multiply(kernels, Karatsuba::Subtractive, subtractive, &a, None);
    })
}

/// The quotient and the remainder: in constant time, and in variable time.
#[inline]
pub fn divide(a: &[u64], b: &[u64]) -> [[Vec<u64>; 2]; 2] {
    let mut divisor = long::trim_vartime(&to_words(b)).to_vec();
    let mut secret = to_words(a);
    secret.resize(secret.len().max(divisor.len()) + 1, 0);
    let (divisor, mut public) = (Divisor::new(&mut divisor), secret.clone());
    [divisor.divide(&mut secret), divisor.divide_vartime(&mut public)].map(|parts| [parts.0, parts.1].map(to_limbs))
}

/// For an odd integer and another as long: their greatest common divisor, and the other over that.
#[inline]
pub fn gcd_and_cofactor(odd: &[u64], other: &[u64]) -> [Vec<u64>; 2] {
    let (mut common, mut cofactor) = (to_words(odd), to_words(other));
    long::gcd(&mut common, &mut to_words(other));
    long::divide_exactly(&mut cofactor, &common);
    [to_limbs(&common), to_limbs(&cofactor)]
}
