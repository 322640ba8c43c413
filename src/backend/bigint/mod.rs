//! The tables of kernels for long integers, which are little-endian slices of words. Time depends on lengths alone.

mod scratch;

pub(crate) use scratch::Scratch;

use crate::words::long::{WORD_BITS, Word};
use crate::words::short;

/// The most bytes that any backend of this build stores for one modulus of 8192 bits, and for two.
///
/// That is `R^2` as a value, the constants, and the moduli.
pub(crate) const PREPARED_BYTES: [usize; 2] = if cfg!(twinlane_neon) { [4552, 11480] } else { [2056, 4112] };

/// The words of a strip of 512 bits, which is as much of an operand as stays in registers.
pub(crate) const STRIP: usize = 512 / WORD_BITS;

/// Full products of plain integers.
pub(crate) struct Products {
    pub(crate) scratch: Scratch,
    /// Adds `strip * rows` to `sum`, which is as long as both and does not overflow. A strip has at most [`STRIP`] words.
    pub(crate) add_strip: fn(sum: &mut [Word], strip: &[Word], rows: &[Word]),
    /// The halves of `a * b`. They come by value, which spares clearing and copying a buffer.
    pub(crate) product_512: Option<Product512>,
    /// Shorter operands than this are best multiplied strip by strip.
    pub(crate) shortest_product: usize,
    /// `product = a * b`, or `a^2` without a `b`. The operands have one length.
    pub(crate) product: fn(product: &mut [Word], a: &[Word], b: Option<&[Word]>),
}

type Product512 = fn(a: &[Word; STRIP], b: &[Word; STRIP]) -> [[Word; STRIP]; 2];

/// Montgomery arithmetic modulo one odd modulus, or modulo two at once with one radix `R`.
///
/// A *value* holds one integer for each lane, in the backend's own form, and is aligned to 16 bytes.
pub(crate) struct Montgomery {
    pub(crate) scratch: Scratch,
    /// The sizes for moduli of this many words.
    pub(crate) shape: fn(len: usize) -> Shape,
    /// Writes the constants. `scratch` is zero, and as long as three values.
    pub(crate) prepare: fn(&Shape, constants: &mut [Word], moduli: &[Word], scratch: &mut [Word]),
    /// Loads one lane with the integer's digit of weight `R^place`.
    pub(crate) load: fn(&Shape, value: &mut [Word], lane: usize, integer: &[Word], place: usize),
    /// Writes one lane's least residue, of a product of which one factor was below the modulus and the other no digit.
    ///
    /// The integer is as long as that lane's modulus without leading zeros.
    pub(crate) store: fn(&mut Workspace<'_>, integer: &mut [Word], product: &[Word], lane: usize),
    /// `value = value * factor / R`. Either one operand is below the modulus, or both are products or sums.
    pub(crate) mul: fn(&mut Workspace<'_>, value: &mut [Word], factor: &[Word]),
    /// Repeats `value = value^2 / R`, for a product or a sum.
    pub(crate) square: fn(&mut Workspace<'_>, value: &mut [Word], times: u32),
    /// One product, or one square without a factor, given a workspace that has no scratch space.
    pub(crate) mul_alone: fn(&Montgomery, &Workspace<'_>, value: &mut [Word], factor: Option<&[Word]>),
    /// Adds two products.
    pub(crate) add: fn(&mut Workspace<'_>, value: &mut [Word], addend: &[Word]),
    /// Sets one entry of a table of `2^index_bits` values, for four or five bits.
    pub(crate) insert: fn(table: &mut [Word], index_bits: u32, index: usize, value: &[Word]),
    /// Copies each lane from its own entry of such a table, and reads every entry. One lane has its index twice.
    pub(crate) select: fn(&Shape, value: &mut [Word], table: &[Word], index_bits: u32, indices: [u32; 2]),
}

impl Montgomery {
    /// The general [`mul_alone`](Self::mul_alone).
    pub(in crate::backend) fn mul_in_lent_scratch(
        &self,
        work: &Workspace<'_>,
        value: &mut [Word],
        factor: Option<&[Word]>,
    ) {
        self.scratch.lend(work.shape.scratch, &mut |scratch| match factor {
            Some(factor) => (self.mul)(&mut Workspace { scratch, ..*work }, value, factor),
            None => (self.square)(&mut Workspace { scratch, ..*work }, value, 1),
        });
    }
}

/// The sizes of a backend's arithmetic for one length of moduli.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// How many moduli there are.
    pub(crate) lanes: usize,
    /// The words of each modulus.
    pub(crate) len: usize,
    /// The same length, in the unit of the backend's kernels.
    pub(crate) blocks: usize,
    /// The logarithm of `R`.
    pub(crate) radix_bits: usize,
    /// The words of a value.
    pub(crate) width: usize,
    /// The words of the constants.
    pub(crate) constants: usize,
    /// The words of the kernels' scratch space.
    pub(crate) scratch: usize,
}

impl Shape {
    pub(crate) const EMPTY: Self =
        Self { lanes: 0, len: 0, blocks: 0, radix_bits: 0, width: 0, constants: 0, scratch: 0 };
}

/// Prepared moduli, and room to work with them.
pub(crate) struct Workspace<'a> {
    pub(crate) shape: &'a Shape,
    /// One after the other, each padded to the shape's length.
    pub(crate) moduli: &'a [Word],
    pub(crate) constants: &'a [Word],
    pub(crate) scratch: &'a mut [Word],
}

impl<'a> Workspace<'a> {
    #[inline]
    pub(crate) fn modulus(&self, lane: usize) -> &'a [Word] {
        &self.moduli[short(lane) * short(self.shape.len)..][..self.shape.len]
    }
}
