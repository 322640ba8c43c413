//! Points and integers as bytes, in the formats of FourQlib and draft-ladd-cfrg-4q. All in constant time.

use super::Error;
use super::coordinates::Coordinates;
use super::generated::constants::D;
use crate::backend::fourq::Fp2;
use crate::words::Mask;
use core::fmt;

pub(crate) fn words_from_bytes(bytes: &[u8; 32]) -> [u64; 4] {
    let (chunks, _) = bytes.as_chunks();
    core::array::from_fn(|i| u64::from_le_bytes(chunks[i]))
}

pub(crate) fn words_to_bytes(words: &[u64; 4]) -> [u8; 32] {
    let mut bytes = [0; 32];
    bytes.copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
    bytes
}

pub(crate) fn join(first: &[u8; 32], second: &[u8; 32]) -> [u8; 64] {
    let mut bytes = [0; 64];
    bytes[..32].copy_from_slice(first);
    bytes[32..].copy_from_slice(second);
    bytes
}

pub(crate) fn halves(bytes: &[u8; 64]) -> [&[u8; 32]; 2] {
    let (chunks, _) = bytes.as_chunks();
    [&chunks[0], &chunks[1]]
}

/// Writes `name(bytes in hexadecimal)`.
pub(crate) fn debug(formatter: &mut fmt::Formatter<'_>, name: &str, bytes: &[u8]) -> fmt::Result {
    write!(formatter, "{name}(")?;
    bytes.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))?;
    formatter.write_str(")")
}

/// The element, and whether both of its parts were below p.
fn read_element(words: [u64; 4]) -> (Fp2, Mask) {
    let element = Fp2::from_words(&words);
    let difference = element.to_words().iter().zip(words).fold(0, |bits, (reduced, word)| bits | reduced ^ word);
    (element, Mask::is_zero(difference))
}

/// The y of a compressed point, whether both of its parts were below p, and the sign of x.
fn read_compressed(bytes: &[u8; 32]) -> (Fp2, Mask, Mask) {
    let [low, middle, high, top] = words_from_bytes(bytes);
    let (y, is_reduced) = read_element([low, middle, high, top << 1 >> 1]);
    (y, is_reduced, Mask::from_bit(top >> 63))
}

/// Whether both parts of a compressed point's y are below p.
pub(crate) fn is_reduced(bytes: &[u8; 32]) -> Mask {
    read_compressed(bytes).1
}

/// Bit 126 of the real part, or of the imaginary part if the real one is zero.
fn sign(x: Fp2) -> Mask {
    let words = x.to_words();
    Mask::from_bit(x.real.is_zero().select(words[3], words[1]) >> 62)
}

pub(crate) fn compress(point: &Coordinates) -> [u8; 32] {
    let [x, y] = point.to_affine();
    let mut words = y.to_words();
    words[3] |= sign(x).u64() << 63;
    words_to_bytes(&words)
}

pub(crate) fn to_uncompressed(point: &Coordinates) -> [u8; 64] {
    let [x, y] = point.to_affine().map(|element| words_to_bytes(&element.to_words()));
    join(&x, &y)
}

/// What some bytes turned out to hold.
pub(crate) struct Decoded {
    /// Neutral unless the bytes are valid.
    pub(crate) point: Coordinates,
    is_canonical: Mask,
    is_on_curve: Mask,
}

impl Decoded {
    pub(crate) fn compressed(bytes: &[u8; 32]) -> Self {
        let (y, is_reduced, wanted_sign) = read_compressed(bytes);
        let ratio = x_squared(y);
        let root = ratio[0].root_of_ratio_vartime(ratio[1]);
        let x = root.negated_if(sign(root) ^ wanted_sign);
        Self::check(x, y, ratio, is_reduced & !(ratio[0].is_zero() & wanted_sign))
    }

    pub(crate) fn uncompressed(bytes: &[u8; 64]) -> Self {
        let [(x, x_is_reduced), (y, y_is_reduced)] = halves(bytes).map(|half| read_element(words_from_bytes(half)));
        Self::check(x, y, x_squared(y), x_is_reduced & y_is_reduced)
    }

    /// Tells the two formats apart by their lengths.
    pub(crate) fn either(bytes: &[u8]) -> Result<Self, Error> {
        let decoded = bytes.try_into().map(Self::compressed).or_else(|_| bytes.try_into().map(Self::uncompressed));
        decoded.map_err(|_| Error::Length { found: bytes.len() })
    }

    fn check(x: Fp2, y: Fp2, [numerator, denominator]: [Fp2; 2], is_canonical: Mask) -> Self {
        let is_on_curve = (x.square() * denominator - numerator).is_zero();
        let point = Coordinates::from_affine(x, y);
        let point = Coordinates::select(is_canonical & is_on_curve, &point, &Coordinates::NEUTRAL);
        Self { point, is_canonical, is_on_curve }
    }

    pub(crate) fn is_valid(&self) -> Mask {
        self.is_canonical & self.is_on_curve
    }

    /// Makes the verdict public.
    pub(crate) fn into_result(self) -> Result<Coordinates, Error> {
        match (self.is_canonical.reveal(), self.is_on_curve.reveal()) {
            (false, _) => Err(Error::NonCanonical),
            (true, false) => Err(Error::NotOnCurve),
            (true, true) => Ok(self.point),
        }
    }
}

/// The curve's equation solved for x^2, as a numerator and a denominator that is never zero.
fn x_squared(y: Fp2) -> [Fp2; 2] {
    let yy = y.square();
    [yy - Fp2::ONE, Fp2::from_words(&D) * yy + Fp2::ONE]
}
