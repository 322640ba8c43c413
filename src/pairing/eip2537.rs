//! Ethereum's precompiled contracts on BLS12-381, from bytes to bytes: EIP-2537. Gas is not counted.
//!
//! An element of Fp is 64 big-endian bytes. A point is x and then y, with the **real** part of each first, and the
//! identity is all zeros. A scalar is any 32 big-endian bytes. An error means that the contract's call fails. All input
//! is taken for public, and nothing is allocated.
//!
//! ```
//! use twinlane::pairing::eip2537;
//!
//! let point = eip2537::map_fp_to_g1(&[0; 64])?;
//! let mut two = [0; 32];
//! two[31] = 2;
//! assert_eq!(eip2537::g1_add(&[point; 2].concat())?, eip2537::g1_msm(&[&point[..], &two].concat())?);
//! # Ok::<(), twinlane::pairing::Error>(())
//! ```

use super::bls12_381::{Bls12381, Fp, Gt, Scalar};
use super::points::{read_parts, write_parts};
use super::{Affine, Error, G1, G2, Projective, Subgroup};
use crate::field::{FieldElement, PlainWords};
use group::{Curve, CurveAffine};

const ELEMENT_BYTES: usize = 64;
const PADDING: usize = 16;
const SCALAR_BYTES: usize = 32;
/// So many terms enter one sum of multiples.
const CHUNK: usize = 128;

type First = G1<Bls12381>;
type Second = G2<Bls12381>;

const fn point_bytes<G: Subgroup>() -> usize {
    2 * G::DEGREE * ELEMENT_BYTES
}

/// An element of the coordinates' field.
fn read_element<G: Subgroup>(bytes: &[u8]) -> Result<G::Words, Error> {
    Error::check_length(G::DEGREE * ELEMENT_BYTES, bytes.len())?;
    let mut words = G::Words::default();
    for (part, bytes) in words.as_mut().chunks_mut(Fp::MODULUS_WORDS.len()).zip(bytes.chunks(ELEMENT_BYTES)) {
        read_parts::<Fp>(bytes.strip_prefix(&[0; PADDING]).ok_or(Error::NotCanonical)?, [part].into_iter())?;
    }
    Ok(words)
}

fn read_point<G: Subgroup>(bytes: &[u8], check_subgroup: bool) -> Result<Affine<G>, Error> {
    let (x, y) = bytes.split_at(bytes.len() / 2);
    Affine::from_coordinates(read_element::<G>(x)?, read_element::<G>(y)?, check_subgroup)
}

fn output<G: Subgroup, const N: usize>(point: Projective<G>) -> [u8; N] {
    let (point, mut bytes) = (point.to_affine(), [0; N]);
    let parts = [&point.x, &point.y].into_iter().flat_map(|words| words.as_ref().chunks(Fp::MODULUS_WORDS.len()));
    for (bytes, part) in bytes.chunks_mut(ELEMENT_BYTES).zip(parts) {
        write_parts::<Fp>(&mut bytes[PADDING..], [part].into_iter());
    }
    bytes
}

/// Refuses input that is not one or more items of this length.
fn items(input: &[u8], length: usize) -> Result<core::slice::Chunks<'_, u8>, Error> {
    Error::check_length(input.len().max(1).next_multiple_of(length), input.len()).map(|()| input.chunks(length))
}

fn add<G: Subgroup>(input: &[u8]) -> Result<Projective<G>, Error> {
    Error::check_length(2 * point_bytes::<G>(), input.len())?;
    let (p, q) = input.split_at(point_bytes::<G>());
    Ok(read_point::<G>(p, false)?.to_curve() + read_point::<G>(q, false)?)
}

fn sum_of_multiples<G: Subgroup<Curve = Bls12381>>(input: &[u8]) -> Result<Projective<G>, Error> {
    let (mut terms, mut sum) = (items(input, point_bytes::<G>() + SCALAR_BYTES)?, Projective::identity());
    let (mut points, mut scalars) = ([Affine::identity(); CHUNK], [Scalar::default(); CHUNK]);
    while terms.len() > 0 {
        let count = terms.len().min(CHUNK);
        for ((point, scalar), term) in points.iter_mut().zip(&mut scalars).zip(&mut terms) {
            let (coordinates, integer) = term.split_at(point_bytes::<G>());
            (*point, *scalar) = (read_point(coordinates, true)?, Scalar::reduce_be_bytes(integer));
        }
        sum += Projective::sum_of_multiples_vartime(&points[..count], &scalars[..count])?;
    }
    Ok(sum)
}

fn map<G: Subgroup>(input: &[u8]) -> Result<Projective<G>, Error> {
    read_element::<G>(input).map(Projective::map_one_to_group)
}

macro_rules! contracts {
    ($($(#[$attribute:meta])* $name:ident = $work:ident<$group:ident> -> $length:literal;)*) => {$(
        $(#[$attribute])*
        #[inline]
        pub fn $name(input: &[u8]) -> Result<[u8; $length], Error> {
            $work::<$group>(input).map(output)
        }
    )*};
}

contracts! {
    /// Contract 0x0b: the sum of two points of the curve, which need not be in G1.
    g1_add = add<First> -> 128;
    /// Contract 0x0c: the sum of multiples, from one or more points of G1, each followed by its scalar.
    g1_msm = sum_of_multiples<First> -> 128;
    /// Contract 0x0d: the sum of two points of the twist, which need not be in G2.
    g2_add = add<Second> -> 256;
    /// Contract 0x0e: the sum of multiples, from one or more points of G2, each followed by its scalar.
    g2_msm = sum_of_multiples<Second> -> 256;
    /// Contract 0x10: RFC 9380's map of one element of Fp, with the cofactor cleared.
    map_fp_to_g1 = map<First> -> 128;
    /// Contract 0x11: the same for one element of Fp2.
    map_fp2_to_g2 = map<Second> -> 256;
}

/// Contract 0x0f: the integer 1 if the pairings of one or more pairs from G1 and G2 multiply to one, and otherwise 0.
#[inline]
pub fn pairing_check(input: &[u8]) -> Result<[u8; 32], Error> {
    let pairs = items(input, point_bytes::<First>() + point_bytes::<Second>())?.map(|pair| {
        let (p, q) = pair.split_at(point_bytes::<First>());
        Ok((read_point(p, true)?, read_point(q, true)?))
    });
    Gt::check_for_contract(pairs)
}
