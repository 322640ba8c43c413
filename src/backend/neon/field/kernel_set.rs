//! The tables that the generator fills with kernels, and how a modulus finds its own in them.

use super::kernels;
use crate::words::public::bit_length;

pub(super) const MAX_LIMBS: usize = 24;

type In = *const u32;
type Out = *mut u32;

/// `(out, a, b, modulus)`
pub(crate) type Binary = unsafe extern "C" fn(Out, In, In, In);
/// `(out, table, entries, index, stride)`
pub(crate) type Scan = unsafe extern "C" fn(Out, In, usize, usize, usize);

/// The kernels of one format of limbs, for any modulus below 2^`bound_bits` or for one alone.
///
/// Each takes and leaves pairs whose limbs are within 8 of `0..2^limb_bits`, but for the top one, which keeps the value
/// within 3.5 * 2^`bound_bits` of zero.
pub(crate) struct KernelSet {
    /// Empty if any will do.
    pub modulus: &'static [u64],
    pub is_montgomery: bool,
    pub limbs: usize,
    pub limb_bits: u32,
    pub bound_bits: u32,
    pub mul: Binary,
    pub square: Binary,
    pub two_products: unsafe extern "C" fn(Out, In, In, In, In, In),
    pub complex1: Option<Binary>,
    pub complex2: Option<unsafe extern "C" fn(Out, In, In, In, In, In)>,
    pub complex3: Option<unsafe extern "C" fn(Out, In, In, In, In, In, In, In)>,
    pub combine1: unsafe extern "C" fn(Out, In, In, In),
    pub combine2: unsafe extern "C" fn(Out, In, In, In, In),
    pub combine3: unsafe extern "C" fn(Out, In, In, In, In, In),
    pub combine4: unsafe extern "C" fn(Out, In, In, In, In, In, In),
    /// By twice the lane taken from the first operand, plus the lane from the second.
    pub pick: [unsafe extern "C" fn(Out, In, In); 4],
    pub assign: unsafe extern "C" fn(Out, In, usize, usize),
}

/// The kernel of a whole formula.
pub(crate) struct Fused {
    pub name: &'static str,
    /// The sizes of the two operands and of the result.
    pub pairs: [usize; 3],
    pub kernel: Binary,
    pub limbs: usize,
    /// Empty if it serves every Montgomery field of the format.
    pub modulus: &'static [u64],
}

/// Each family's tables. The first entry that suits is taken, so the general ones come last.
pub(super) const TABLES: &[(&[KernelSet], &[Fused])] = &[
    #[cfg(feature = "pairing")]
    crate::backend::neon::tower::STAGED_TABLE,
    #[cfg(feature = "pairing")]
    crate::backend::neon::tower::TABLE,
    (kernels::SETS, kernels::FUSED),
];

/// `==` on slices, at compile time.
macro_rules! same {
    ($a:expr, $b:expr) => {{
        let (a, b, mut index) = ($a, $b, 0);
        while index < a.len() && index < b.len() && a[index] == b[index] {
            index += 1;
        }
        index == a.len() && index == b.len()
    }};
}

/// Returns `Some($found)` for the first entry of one column of the tables that meets the condition.
macro_rules! find {
    ($entry:ident in $column:tt if $condition:expr => $found:expr) => {{
        let mut tables = TABLES;
        while let [table, other_tables @ ..] = tables {
            let mut entries = table.$column;
            while let [$entry, other_entries @ ..] = entries {
                if $condition {
                    return $found;
                }
                entries = other_entries;
            }
            tables = other_tables;
        }
    }};
}

impl KernelSet {
    pub(super) const fn best_for(modulus: &[u64]) -> &'static Self {
        find!(set in 0 if same!(set.modulus, modulus) => set);
        Self::general_for(bit_length(modulus))
    }

    /// It names the general sets alone, so that a program with run-time fields links no special prime's kernels.
    pub(super) const fn general_for(bits: u32) -> &'static Self {
        let mut index = 0;
        while bits > kernels::GENERAL_SETS[index].bound_bits {
            index += 1;
        }
        &kernels::GENERAL_SETS[index]
    }
}

impl Fused {
    pub(super) const fn find(field: Option<(&KernelSet, &[u64])>, name: &str, pairs: [usize; 3]) -> Option<Binary> {
        let Some((set, modulus)) = field else { return None };
        find!(fused in 1 if fused.limbs == set.limbs
            && (same!(fused.modulus, modulus) || fused.modulus.is_empty() && set.is_montgomery)
            && same!(fused.name.as_bytes(), name.as_bytes())
            && same!(fused.pairs, pairs) => Some(fused.kernel));
        None
    }
}
