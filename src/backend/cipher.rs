//! The kernels of ChaCha20 and Poly1305. All run in constant time.

/// The most key stream that any backend makes at once.
pub(crate) const LONGEST_BATCH: usize = 384;
/// The bytes that one turn of [`Cipher::absorb`] takes.
pub(crate) const RUN: usize = 128;

/// An integer modulo 2^130 - 5, in limbs of 26 bits, each below 2^26 + 2^10.
pub(crate) type Limbs = [u32; 5];

/// Takes the sums of the even and of the odd blocks four steps on with each run, by Horner's rule in r^2.
/// The powers are r^2, r^4, r^6 and r^8.
pub(crate) type Absorb = fn(&mut [Limbs; 2], &[Limbs; 4], &[[u8; RUN]]);

pub(crate) struct Cipher {
    /// The bytes of key stream that it makes at once.
    pub batch: usize,
    /// Adds key stream to whole batches, and advances the state's counter, which may wrap.
    pub add_stream: fn(&mut [u32; 16], &mut [u8]),
    /// Only two lanes gain from it.
    pub absorb: Option<Absorb>,
}
