//! What FourQ's kernels read and write.

use crate::words::Mask;

/// Two elements of GF(p^2), in a layout that is the backend's business. All zeros is zero.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(crate) struct Pair(pub(in crate::backend) [u64; if cfg!(twinlane_neon) { 10 } else { 8 }]);

impl Pair {
    pub(crate) const ZERO: Self = Self([0; _]);
}

impl zeroize::DefaultIsZeroes for Pair {}

/// A point, a summand or an addend, laid out as [the formulas](crate::formulas::fourq) describe.
pub(crate) type Working = [Pair; 2];

/// The constant pairs (a, 1) and (b, c), laid out for two lanes. Its rows are the low words and then the high words of
/// the real parts of b and c, of their imaginary parts, and of both parts of a.
#[repr(C, align(16))]
pub(crate) struct Packed(pub(crate) [[u64; 2]; 6]);

/// Sixteen [`Packed`] entries, with like rows together.
#[repr(C, align(16))]
pub(crate) struct Block(pub(crate) [[[u64; 2]; 16]; 6]);

/// A secret index below 16, and whether the running point changes its sign first.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub(crate) struct Digit(u32);

impl zeroize::DefaultIsZeroes for Digit {}

impl Digit {
    /// `flips` is 0 or 1.
    #[inline(always)]
    pub(crate) fn new(index: u32, flips: u32) -> Self {
        Self(index | flips << 4)
    }

    #[inline]
    pub(crate) fn index(self) -> u32 {
        self.0 & 15
    }

    #[inline]
    pub(crate) fn flips(self) -> Mask {
        Mask::from_bit(self.0 >> 4)
    }
}
