//! Points and secret scalars from outside, with the cause of each refusal.

use super::error::Error;
use super::group_law::{Element, GroupLaw};
use crate::field::Arithmetic;
use crate::words::MAX_WORDS;
use rand_core::TryCryptoRng;
use subtle::{Choice, ConstantTimeEq, CtOption};
use zeroize::Zeroizing;

/// The most bytes of a field element or a scalar.
pub(super) const MAX_BYTES: usize = 8 * MAX_WORDS;

/// The affine coordinates in a SEC1 encoding, compressed or not; none for the identity.
pub(super) fn sec1_point<G: GroupLaw>(curve: &G, bytes: &[u8]) -> Result<Option<[Element<G>; 2]>, Error> {
    let f = curve.field();
    let length = f.byte_len();
    let point = match bytes {
        [0] => return Ok(None),
        [tag @ (2 | 3), x @ ..] if x.len() == length => curve.decompress(x, Choice::from(tag & 1)),
        [4, x_y @ ..] if x_y.len() == 2 * length => curve.decode_affine(&x_y[..length], &x_y[length..]),
        _ => return Err(Error::PointEncoding),
    };
    let reduced = || bytes[1..].chunks(length).all(|coordinate| f.from_be_bytes(coordinate).is_some().into());
    point.into_option().map(Some).ok_or_else(|| if reduced() { Error::NotOnCurve } else { Error::NotReduced })
}

/// A big-endian integer below the modulus, with any number of leading zeros. Only the length is public.
pub(super) fn padded_element<A: Arithmetic>(field: &A, bytes: &[u8]) -> CtOption<A::Element> {
    let length = field.byte_len();
    let (excess, bytes) = bytes.split_at(bytes.len().saturating_sub(length));
    let mut padded = Zeroizing::new([0; MAX_BYTES]);
    padded[length - bytes.len()..length].copy_from_slice(bytes);
    let fits = excess.iter().fold(0, |bits, byte| bits | byte).ct_eq(&0);
    let element = field.from_be_bytes(&padded[..length]);
    CtOption::new(element.unwrap_or(field.zero()), element.is_some() & fits)
}

/// A big-endian integer from 1 to n - 1, with any number of leading zeros.
pub(super) fn nonzero_scalar<A: Arithmetic>(scalars: &A, bytes: &[u8]) -> Option<A::Element> {
    let scalar = padded_element(scalars, bytes).unwrap_or(scalars.zero());
    bool::from(!scalars.is_zero(&scalar)).then_some(scalar)
}

/// A scalar within 2^-128 of uniform. Two draws that are equal, or a zero, show a stuck source.
pub(super) fn random_scalar<A: Arithmetic, R: TryCryptoRng + ?Sized>(
    scalars: &A,
    rng: &mut R,
) -> Result<A::Element, Error> {
    let mut draw = || scalars.try_random(rng).map(Zeroizing::new).map_err(|_| Error::RandomSource);
    let (scalar, other) = (draw()?, draw()?);
    if (scalar.ct_eq(&other) | scalars.is_zero(&scalar)).into() { Err(Error::RandomSource) } else { Ok(*scalar) }
}

/// The stack that reading or drawing a scalar takes.
pub(crate) const SCALAR_DEPTH: usize = 3072;
