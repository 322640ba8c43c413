//! Ethereum's precompiled contracts on alt_bn128, from bytes to bytes: EIP-196 and EIP-197. Gas is not counted.
//!
//! Integers are 32 big-endian bytes. A point is x and then y, with the imaginary part of each first, and the identity
//! is all zeros. An error means that the contract's call fails.
//!
//! ```
//! use twinlane::pairing::ethereum;
//!
//! let mut generator = [0; 64];
//! (generator[31], generator[63]) = (1, 2);
//! let mut two = [0; 32];
//! two[31] = 2;
//! assert_eq!(ethereum::add(&[generator; 2].concat())?, ethereum::mul(&[&generator[..], &two].concat())?);
//! assert_eq!(ethereum::pairing_check(&[])?[31], 1);
//! # Ok::<(), twinlane::pairing::Error>(())
//! ```

use super::Error;
use super::alt_bn128::{G1Affine, G1Projective, G2Affine, Gt, Scalar};
use crate::field::FieldElement;
use group::{Curve, CurveAffine, UncompressedEncoding};

const G1_BYTES: usize = 64;
const PAIR_BYTES: usize = 3 * G1_BYTES;

/// The first `N` bytes, with zeros in place of those that are missing.
fn padded<const N: usize>(input: &[u8]) -> [u8; N] {
    core::array::from_fn(|index| input.get(index).copied().unwrap_or(0))
}

fn output(point: G1Projective) -> [u8; G1_BYTES] {
    point.to_affine().to_uncompressed().into()
}

/// Contract 6: the sum of two points. Short input is padded with zeros, and bytes after the 128th are ignored.
///
/// # Errors
///
/// If a coordinate is not below p, or a point is not on the curve.
pub fn add(input: &[u8]) -> Result<[u8; 64], Error> {
    let input = padded::<128>(input);
    let (p, q) = input.split_at(G1_BYTES);
    Ok(output(G1Affine::decode_uncompressed(p)?.to_curve() + G1Affine::decode_uncompressed(q)?))
}

/// Contract 7: a point times any 256-bit integer. Short input is padded with zeros, and bytes after the 96th are ignored.
///
/// # Errors
///
/// If a coordinate is not below p, or the point is not on the curve.
pub fn mul(input: &[u8]) -> Result<[u8; 64], Error> {
    let input = padded::<96>(input);
    let (point, scalar) = input.split_at(G1_BYTES);
    Ok(output(G1Affine::decode_uncompressed(point)? * Scalar::reduce_be_bytes(scalar)))
}

/// Contract 8: the integer 1 if the pairings of the pairs from G1 and G2 multiply to one, as those of no pairs do, and
/// otherwise 0. The time grows linearly with the input, and nothing is allocated.
///
/// # Errors
///
/// If the length is no multiple of 192, a coordinate is not below p, or a point is outside its group, even where it is
/// paired with the identity.
pub fn pairing_check(input: &[u8]) -> Result<[u8; 32], Error> {
    let (pairs, []) = input.as_chunks::<PAIR_BYTES>() else { return Err(Error::PartialPair) };
    let decode = |pair: &[u8; PAIR_BYTES]| {
        let (p, q) = pair.split_at(G1_BYTES);
        Ok((G1Affine::decode_uncompressed(p)?, G2Affine::decode_uncompressed(q)?))
    };
    Gt::check_for_contract(pairs.iter().map(decode))
}
