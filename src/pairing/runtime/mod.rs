//! Curves over Fp2 = Fp\[i\]/(i² + 1) that are chosen at run time, such as the twist of any BN curve with p = 3 mod 4.
//!
//! A [`Point`] is always in the subgroup of prime order n. Its encoding is the uncompressed one of the BN curves.
//!
//! ```
//! use twinlane::pairing::runtime::{Curve, Parameters, Point};
//!
//! let p = hex::decode("2523648240000001ba344d80000000086121000000000013a700000000000013")?;
//! let n = hex::decode("2523648240000001ba344d8000000007ff9f800000000010a10000000000000d")?;
//! let cofactor = hex::decode("2523648240000001ba344d8000000008c2a2800000000016ad00000000000019")?;
//! let minus_one = [&p[..31], &[0x12]].concat();
//! // y² = x³ + 1 - i, which has the point (-i, 1).
//! let curve = Curve::new(&Parameters { p: &p, a: [&[], &[]], b: [&[1], &minus_one], n: &n })?;
//! let point = Point::from_uncompressed_times(&curve, &[&minus_one[..], &[0; 95], &[1]].concat(), &cofactor)?;
//! assert_eq!(point.mul(&[2]), point.add(&point)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod job;
mod point;

pub use point::Point;

use super::Error;
use crate::field::bytes::read_be;
use crate::field::{Arithmetic, Representation, RuntimeField};
use crate::words;
use crate::words::MAX_WORDS;
use job::Request;

const FEWEST_ORDER_BITS: u32 = 128;

/// An element of Fp2: the words of its real part, at once those of its imaginary part, and then zeros.
type Element = [u64; 2 * MAX_WORDS];

/// The curve y² = x³ + ax + b over Fp2 and a subgroup of it, in big-endian integers.
#[derive(Clone, Copy, Debug)]
pub struct Parameters<'a> {
    /// A prime of at most 640 bits that is 3 mod 4. It need not leave a spare bit.
    pub p: &'a [u8],
    /// The real and the imaginary part of the coefficient of x, each below p.
    pub a: [&'a [u8]; 2],
    /// The real and the imaginary part of the constant term, each below p.
    pub b: [&'a [u8]; 2],
    /// The order of the subgroup: a prime of 128 to 640 bits.
    pub n: &'a [u8],
}

/// A validated curve over Fp2.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Curve {
    base: RuntimeField,
    scalars: RuntimeField,
    a: Element,
    b: Element,
}

impl Curve {
    /// Checks that p and n are prime and that the curve is not singular. It does not judge the curve's strength.
    ///
    /// # Errors
    ///
    /// If a parameter is not as [`Parameters`] describes it. With a wrong n, every point but the identity is refused.
    #[inline]
    pub fn new(parameters: &Parameters) -> Result<Self, Error> {
        let base = RuntimeField::new(parameters.p).ok().filter(|field| field.modulus()[0] % 4 == 3);
        let scalars = RuntimeField::new(parameters.n).ok().filter(|field| field.bits() >= FEWEST_ORDER_BITS);
        let (base, scalars) = (base.ok_or(Error::InvalidModulus)?, scalars.ok_or(Error::InvalidOrder)?);
        let curve =
            Self { a: read_element(&base, parameters.a)?, b: read_element(&base, parameters.b)?, base, scalars };
        let [discriminant, ..] = curve.evaluate(Request::Discriminant);
        if words::is_zero(&discriminant).reveal() { Err(Error::SingularCurve) } else { Ok(curve) }
    }

    /// The length of an encoded point: four times that of p.
    pub fn point_len(&self) -> usize {
        4 * self.base.byte_len()
    }
}

/// Fills `words` with a big-endian integer that may have any number of leading zeros, if it fits.
fn read_integer(words: &mut [u64], bytes: &[u8]) -> Result<(), Error> {
    let (excess, bytes) = bytes.split_at(bytes.len().saturating_sub(8 * words.len()));
    read_be(words, bytes);
    if excess.iter().all(|&byte| byte == 0) { Ok(()) } else { Err(Error::NotCanonical) }
}

fn read_element(base: &RuntimeField, parts: [&[u8]; 2]) -> Result<Element, Error> {
    let mut element = Element::default();
    for (words, bytes) in element.chunks_mut(base.modulus().len()).zip(parts) {
        read_integer(words, bytes)?;
        if !words::less(words, base.modulus()).reveal() {
            return Err(Error::NotCanonical);
        }
    }
    Ok(element)
}
