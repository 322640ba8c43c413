//! Curve25519, for X25519 and Ed25519.
#![cfg_attr(
    not(all(feature = "x25519", feature = "ed25519")),
    allow(dead_code, unused_imports, unused_macros, reason = "each protocol uses its own share")
)]

#[cfg(feature = "ed25519")]
pub mod ed25519;
mod error;
mod files;
#[rustfmt::skip]
mod generated;
mod point;
mod public;
mod secret;
#[cfg(feature = "x25519")]
pub mod x25519;

pub use error::Error;

use crate::field::Fp;
use crate::words::public::from_hex;
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

mod fields {
    crate::declare_field! {
        check_builtin pub type Base = Fp<Prime>;
        modulus = "0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"; generator = 2;
    }
    crate::declare_field! {
        check_builtin pub type Scalar = Fp<Order>;
        modulus = "0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"; generator = 2;
    }
}
use fields::{Base, Scalar};

/// A plain integer, little-endian.
type Words = [u64; 4];

/// The stack that the ladder, a multiple of the base point with its hashes, and anything else take.
const LADDER_DEPTH: usize = 5632;
const COMB_DEPTH: usize = 3584;
pub(crate) const SHALLOW_DEPTH: usize = 1024;

const D: Words = from_hex("0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3");

#[inline]
fn to_words(bytes: &[u8; 32]) -> Words {
    core::array::from_fn(|index| u64::from_le_bytes(bytes.as_chunks().0[index]))
}

#[inline]
fn to_bytes(words: &Words) -> [u8; 32] {
    let mut bytes = [0; 32];
    bytes.as_chunks_mut().0.iter_mut().zip(words).for_each(|(chunk, word)| *chunk = word.to_le_bytes());
    bytes
}

/// The element that the low 255 bits stand for, even if they are p or more.
#[inline]
fn coordinate(bytes: &[u8; 32]) -> Base {
    let mut words = to_words(bytes);
    words[3] &= u64::MAX >> 1;
    crate::words::reduce_once(&mut words, 0, <Base as crate::field::PlainWords>::MODULUS_WORDS);
    Fp::from_reduced(words)
}

/// A multiple of 8 from 2^254 to 2^255.
#[inline]
fn clamped(bytes: &[u8; 32]) -> Zeroizing<Words> {
    let mut words = Zeroizing::new(to_words(bytes));
    words[0] &= !7;
    words[3] = words[3] & u64::MAX >> 1 | 1 << 62;
    words
}

/// A little-endian integer modulo the order. Any 31 bytes are below that.
#[inline]
fn reduce(bytes: &[u8]) -> Scalar {
    let piece = |bytes: &[u8]| {
        let mut padded = Zeroizing::new([0; 32]);
        padded[..bytes.len()].copy_from_slice(bytes);
        Scalar::from_reduced(to_words(&padded))
    };
    let radix = Scalar::from_reduced([0, 0, 0, 1 << 56]);
    bytes.chunks(31).rev().map(piece).reduce(|high, low| high * radix + low).unwrap_or_default()
}

fn random_secret<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Zeroizing<[u8; 32]>, Error> {
    let mut bytes = Zeroizing::new([0; 32]);
    crate::random::fill(rng, &mut *bytes).map_err(|_| Error::RandomSource)?;
    Ok(bytes)
}
