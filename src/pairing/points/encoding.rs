//! The encodings of points, which the parent module's documentation specifies.

use super::{Affine, Projective, jobs, negate_if};
use crate::field::bytes::{read_be, write_be};
use crate::field::{FieldElement, PlainWords};
use crate::pairing::Error;
use crate::pairing::arithmetic::{Family, Parameters};
use crate::pairing::subgroup::{BaseField, Subgroup};
use crate::words;
use crate::words::Mask;
use group::{Curve, GroupEncoding, UncompressedEncoding};
use subtle::{Choice, CtOption};

/// The values of the flag bits in the first byte.
struct Flags {
    all: u8,
    finite: u8,
    /// Added to `finite`.
    larger_y: u8,
    identity: u8,
}

impl Flags {
    const fn of<G: Subgroup>(compressed: bool) -> Self {
        match (G::Curve::FAMILY, compressed) {
            (Family::Bn, true) => Self { all: 0xc0, finite: 0x80, larger_y: 0x40, identity: 0x40 },
            (Family::Bn, false) => Self { all: 0, finite: 0, larger_y: 0, identity: 0 },
            (Family::Bls12, true) => Self { all: 0xe0, finite: 0x80, larger_y: 0x20, identity: 0xc0 },
            (Family::Bls12, false) => Self { all: 0xe0, finite: 0, larger_y: 0, identity: 0x40 },
        }
    }
}

/// Reads as many big-endian integers as `parts` yields, each below the modulus of `F`.
pub fn read_parts<'a, F: FieldElement>(bytes: &[u8], parts: impl Iterator<Item = &'a mut [u64]>) -> Result<(), Error> {
    let mut canonical = Mask::TRUE;
    for (part, bytes) in parts.zip(bytes.chunks(F::NUM_BITS.div_ceil(8) as usize)) {
        read_be(part, bytes);
        canonical = canonical & words::less(part, F::MODULUS_WORDS);
    }
    if canonical.reveal() { Ok(()) } else { Err(Error::NotCanonical) }
}

/// Writes as many elements of `F` as fit.
pub fn write_parts<'a, F: FieldElement>(bytes: &mut [u8], parts: impl Iterator<Item = &'a [u64]>) {
    for (part, bytes) in parts.zip(bytes.chunks_mut(F::NUM_BITS.div_ceil(8) as usize)) {
        write_be(bytes, part);
    }
}

impl<G: Subgroup> Affine<G> {
    const PART_WORDS: usize = BaseField::<G>::MODULUS_WORDS.len();

    /// Reads what [`GroupEncoding::to_bytes`] writes.
    ///
    /// # Errors
    ///
    /// Unless the bytes are the one compressed encoding of a point of the subgroup. The identity is such a point.
    pub fn decode_compressed(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(bytes, true, true)
    }

    /// Reads what [`UncompressedEncoding::to_uncompressed`] writes.
    ///
    /// # Errors
    ///
    /// Unless the bytes are the one uncompressed encoding of a point of the subgroup. The identity is such a point.
    pub fn decode_uncompressed(bytes: &[u8]) -> Result<Self, Error> {
        Self::decode(bytes, false, true)
    }

    /// From reduced coordinates, with (0, 0) for the identity.
    #[cfg(feature = "bls12_381")]
    pub(in crate::pairing) fn from_coordinates(x: G::Words, y: G::Words, check_subgroup: bool) -> Result<Self, Error> {
        let mut point = Self { x, y };
        if !point.identity_mask().reveal() {
            G::run(jobs::Complete { point: &mut point, has_y: true, check_subgroup })?;
        }
        Ok(point)
    }

    fn decode(bytes: &[u8], compressed: bool, check_subgroup: bool) -> Result<Self, Error> {
        let length = if compressed { size_of::<G::Compressed>() } else { size_of::<G::Uncompressed>() };
        Error::check_length(length, bytes.len())?;
        let flags = Flags::of::<G>(compressed);
        let found = bytes[0] & flags.all;
        if found & !flags.larger_y != flags.finite && found != flags.identity {
            return Err(Error::InvalidFlags);
        }

        let mut unflagged = G::Uncompressed::default();
        let unflagged = &mut unflagged.as_mut()[..length];
        unflagged.copy_from_slice(bytes);
        unflagged[0] ^= found;
        let mut point = Self::identity();
        let parts = [&mut point.x, &mut point.y].into_iter().flat_map(|c| c.as_mut().rchunks_mut(Self::PART_WORDS));
        read_parts::<BaseField<G>>(unflagged, parts)?;
        if found == flags.identity && point.identity_mask().reveal() {
            return Ok(point);
        }
        if found & !flags.larger_y != flags.finite {
            return Err(Error::NotCanonical);
        }

        G::run(jobs::Complete { point: &mut point, has_y: !compressed, check_subgroup })?;
        if compressed {
            let is_wrong_y = point.has_larger_y() ^ !Mask::is_zero(found & flags.larger_y);
            negate_if::<G>(&mut point.y, is_wrong_y);
        }
        Ok(point)
    }

    fn encode<B: Default + AsMut<[u8]>>(&self, compressed: bool) -> B {
        let mut bytes = B::default();
        let parts = [&self.x, &self.y].into_iter().flat_map(|c| c.as_ref().rchunks(Self::PART_WORDS));
        write_parts::<BaseField<G>>(bytes.as_mut(), parts);
        let flags = Flags::of::<G>(compressed);
        let finite = u64::from(flags.finite) | self.has_larger_y().select(flags.larger_y.into(), 0);
        bytes.as_mut()[0] |= self.identity_mask().select(flags.identity.into(), finite) as u8;
        bytes
    }

    /// Whether y is above -y. The imaginary part has the higher words, and so decides unless it is zero.
    fn has_larger_y(&self) -> Mask {
        words::less((-self).y.as_ref(), self.y.as_ref())
    }
}

/// The compressed encoding. The time to read it shows whether it is valid, and whether it is the identity.
///
/// `from_bytes_unchecked` leaves out only the test for the subgroup. Arithmetic on a point outside it is meaningless.
impl<G: Subgroup> GroupEncoding for Affine<G> {
    type Repr = G::Compressed;

    fn from_bytes(bytes: &G::Compressed) -> CtOption<Self> {
        without_cause(Self::decode(bytes.as_ref(), true, true))
    }

    fn from_bytes_unchecked(bytes: &G::Compressed) -> CtOption<Self> {
        without_cause(Self::decode(bytes.as_ref(), true, false))
    }

    fn to_bytes(&self) -> G::Compressed {
        self.encode(true)
    }
}

/// Reading works as in [`GroupEncoding`].
impl<G: Subgroup> UncompressedEncoding for Affine<G> {
    type Uncompressed = G::Uncompressed;

    fn from_uncompressed(bytes: &G::Uncompressed) -> CtOption<Self> {
        without_cause(Self::decode(bytes.as_ref(), false, true))
    }

    fn from_uncompressed_unchecked(bytes: &G::Uncompressed) -> CtOption<Self> {
        without_cause(Self::decode(bytes.as_ref(), false, false))
    }

    fn to_uncompressed(&self) -> G::Uncompressed {
        self.encode(false)
    }
}

/// The encoding of the affine point.
impl<G: Subgroup> GroupEncoding for Projective<G> {
    type Repr = G::Compressed;

    fn from_bytes(bytes: &G::Compressed) -> CtOption<Self> {
        Affine::from_bytes(bytes).map(Self::from)
    }

    fn from_bytes_unchecked(bytes: &G::Compressed) -> CtOption<Self> {
        Affine::from_bytes_unchecked(bytes).map(Self::from)
    }

    fn to_bytes(&self) -> G::Compressed {
        self.to_affine().to_bytes()
    }
}

/// Makes the outcome of decoding what the `group` traits return.
pub(in crate::pairing) fn without_cause<T: Default>(decoded: Result<T, Error>) -> CtOption<T> {
    let is_valid = Choice::from(u8::from(decoded.is_ok()));
    CtOption::new(decoded.unwrap_or_default(), is_valid)
}
