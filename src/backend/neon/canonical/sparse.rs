//! Products modulo sparse primes. The vector unit multiplies and folds the upper half, and leaves columns. The core
//! then aligns them.
//!
//! A single product is cascade operand scanning for specific moduli (SMCOS).

use super::kernels;
use crate::backend::Neon;
use crate::words::SparsePrime;
use core::mem::MaybeUninit;

/// Columns j and j + N of a product, for each j.
type Cascade<const N: usize> = [[i64; 2]; N];

#[inline(always)]
fn cascade<'room, const N: usize>(
    _: Neon,
    prime: SparsePrime,
    room: &'room mut MaybeUninit<Cascade<N>>,
    [a, b]: [&[u64; N]; 2],
) -> &'room Cascade<N> {
    assert!(prime.words().len() == N);
    let kernel = match prime {
        SparsePrime::P192 => kernels::smcos_p192,
        SparsePrime::P256 => kernels::smcos_p256,
        SparsePrime::P384 => kernels::smcos_p384,
        SparsePrime::Secp256k1 => kernels::smcos_secp256k1,
        SparsePrime::Numsp256d1 => kernels::smcos_numsp256d1,
    };
    // SAFETY: NEON is present. The kernel is for N words, and writes all of its 2N columns.
    unsafe {
        kernel(room.as_mut_ptr().cast(), a.as_ptr().cast(), b.as_ptr().cast());
        room.assume_init_ref()
    }
}

#[inline(always)]
fn align<const N: usize>(prime: SparsePrime, columns: &Cascade<N>) -> [u64; N] {
    prime.align(|index| columns[index % N][index / N])
}

/// `a * b`, for a prime of `N` words.
#[inline(always)]
pub(crate) fn mul<const N: usize>(neon: Neon, prime: SparsePrime, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
    align(prime, cascade(neon, prime, &mut MaybeUninit::uninit(), [a, b]))
}

/// `[a[0] * b[0], a[1] * b[1]]`, for a prime of `N` words.
///
/// A cascade keeps both lanes busy, and armv7 has too few registers to do better. The core aligns the first product
/// while the vector unit finishes the second.
#[cfg(target_arch = "arm")]
#[inline(always)]
pub(crate) fn mul_dual<const N: usize>(
    neon: Neon,
    prime: SparsePrime,
    a: [&[u64; N]; 2],
    b: [&[u64; N]; 2],
) -> [[u64; N]; 2] {
    let [first, second] = &mut [const { MaybeUninit::uninit() }; 2];
    let (first, second) = (cascade(neon, prime, first, [a[0], b[0]]), cascade(neon, prime, second, [a[1], b[1]]));
    [align(prime, first), align(prime, second)]
}

/// `[a[0] * b[0], a[1] * b[1]]`, for a prime of `N` words, with one product in each lane.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub(crate) fn mul_dual<const N: usize>(
    _: Neon,
    prime: SparsePrime,
    a: [&[u64; N]; 2],
    b: [&[u64; N]; 2],
) -> [[u64; N]; 2] {
    assert!(prime.words().len() == N);
    let kernel = match prime {
        SparsePrime::P192 => kernels::dual_p192,
        SparsePrime::P256 => kernels::dual_p256,
        SparsePrime::P384 => kernels::dual_p384,
        SparsePrime::Secp256k1 => kernels::dual_secp256k1,
        SparsePrime::Numsp256d1 => kernels::dual_numsp256d1,
    };
    let [a0, a1, b0, b1] = [a[0], a[1], b[0], b[1]].map(|words| words.as_ptr().cast());
    let mut columns = MaybeUninit::<[[[i64; 2]; 2]; N]>::uninit();
    // SAFETY: NEON is present. The kernel is for N words, and writes all of its 2N pairs of columns.
    let columns = unsafe {
        kernel(columns.as_mut_ptr().cast(), a0, a1, b0, b1);
        columns.assume_init_ref().as_flattened()
    };
    [prime.align(|index| columns[index][0]), prime.align(|index| columns[index][1])]
}
