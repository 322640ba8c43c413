//! A prime field as a table of kernels. Each backend fills one, and all the code above it is the same for them all.

mod operations;
mod scan;
mod unfused;

pub(crate) use scan::{SCAN_WIDTHS, Scans};

use crate::formulas::Slots;
use crate::words::Constants;

/// The most limbs of a pair.
pub(crate) const MAX_LIMBS: usize = 24;

/// The fewest limbs that kernels write of a pair of [`MAX_LIMBS`].
pub(crate) const FEWEST_OF_MOST_LIMBS: usize = 14;

/// The number of limbs of a pair, for a modulus of this length.
pub(crate) const fn limbs_for(bits: u32) -> usize {
    match bits {
        ..=192 => 7,
        193..=256 => 9,
        257..=384 => 14,
        385..=468 => 17,
        469..=526 => 19,
        527..=638 => 23,
        _ => MAX_LIMBS,
    }
}

/// Two field elements, in a layout that is the backend's business. All zeros is zero.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub struct Pair<const L: usize>(pub(crate) [u64; L]);

pub(crate) type In = *const u32;
pub(crate) type Out = *mut u32;

/// `(out, a, b, modulus)`, where `out` may be `a`.
pub(crate) type Binary = unsafe extern "C" fn(Out, In, In, In);

/// `(out, a, b, modulus, c, d)` gives ab + cd.
pub(crate) type TwoProducts = unsafe extern "C" fn(Out, In, In, In, In, In);

/// The kernels of whole formulas.
pub(crate) type Fused = Slots<Binary>;

/// The arithmetic on pairs. The argument `modulus` is the address of the table's [`Header`].
#[derive(Clone, Copy)]
pub(crate) struct Kernels {
    pub mul: Binary,
    pub square: Binary,
    pub two_products: Option<TwoProducts>,
    /// Sums of one to three products in Fp2.
    pub complex1: Option<Binary>,
    pub complex2: Option<TwoProducts>,
    pub complex3: Option<unsafe extern "C" fn(Out, In, In, In, In, In, In, In)>,
    /// `(out, factors, modulus, terms..)`, with two public `i32` factors for each term. `out` may be the first term.
    pub combine1: unsafe extern "C" fn(Out, In, In, In),
    pub combine2: unsafe extern "C" fn(Out, In, In, In, In),
    pub combine3: unsafe extern "C" fn(Out, In, In, In, In, In),
    pub combine4: unsafe extern "C" fn(Out, In, In, In, In, In, In),
    /// `combine1` with secret factors of 1 or -1. `out` may be the term.
    pub negate: unsafe extern "C" fn(Out, In, In, In),
    /// `(out, a, b)`, by twice the lane taken from `a`, plus the lane from `b`.
    pub pick: [unsafe extern "C" fn(Out, In, In); 4],
    /// `(target, source, mask, mask)`
    pub assign: unsafe extern "C" fn(Out, In, usize, usize),
}

/// `(out, value, modulus, is_public)` on plain words of one length. `value` is reduced, and zero gives zero.
pub(crate) type Inversion = fn(&mut [u64], &[u64], &[u64], bool);

/// The part of a table that does not depend on the size of a pair.
#[derive(Clone)]
#[repr(C, align(16))]
pub(crate) struct Header {
    /// What generated kernels read of the modulus. It comes first.
    pub digits: [i32; 4 + 2 * MAX_LIMBS],
    pub kernels: Kernels,
    pub scans: &'static Scans,
    pub invert: Inversion,
    /// Whether [`Table::radix`] is other than one.
    pub is_montgomery: bool,
    pub constants: Constants,
}

/// A prime field whose pairs have room for `L` limbs.
///
/// Whoever fills one promises that the processor can run its kernels, that they are for this modulus, and that they
/// stay within pairs of this size and write all of each result. Only where `L` is [`MAX_LIMBS`] may they leave what
/// follows [`FEWEST_OF_MOST_LIMBS`] unwritten, and then nothing is fused.
#[derive(Clone)]
#[repr(C)]
pub struct Table<const L: usize> {
    pub(super) header: Header,
    pub(super) fused: Fused,
    /// The pair that holds the same digits as two plain integers.
    pub(super) split: fn(&Header, &[u64], &[u64]) -> Pair<L>,
    /// The two plain integers that a pair stands for.
    pub(super) store: unsafe fn(&Header, &Pair<L>, [&mut [u64]; 2]),
    /// The working forms of one and of the Montgomery radix.
    pub(super) one: Pair<L>,
    pub(super) radix: Pair<L>,
}
