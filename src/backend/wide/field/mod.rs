//! The built-in curves' prime fields on wide cores: products and point formulas in full 64-bit words.
//!
//! A pair is the portable backend's, two fully reduced residues, so that backend's sums and moves serve. The towers
//! stay on NEON, where a product in Fp2 fills both lanes and sums need no carries.

#[rustfmt::skip]
mod generated;
#[cfg(all(test, feature = "curve"))]
mod tests;

use crate::backend::field::Formulas;
use crate::backend::table::{Binary, Fused, Header, Kernels, Pair, Table, TwoProducts};
use crate::backend::{neon, portable};
use crate::words::Constants;
use crate::words::public::{is_equal, resize};
use core::ptr;

/// The kernels for one prime.
#[derive(Clone, Copy)]
struct WordSet {
    modulus: &'static [u64],
    /// Otherwise products are folded, and the working form is the plain one.
    is_montgomery: bool,
    /// The constants that the kernels read from the start of the header.
    pool: &'static [u64],
    mul: Binary,
    square: Binary,
    two_products: TwoProducts,
    fused: Fused,
}

/// For a prime known at compile time. Only the kernels that it names are linked.
pub(crate) const fn declared<const N: usize, const L: usize>(constants: &Constants, formulas: Formulas) -> Table<L> {
    let mut sets = generated::SETS;
    while let ([set, others @ ..], Formulas::None | Formulas::Curve) = (sets, formulas) {
        if is_equal(set.modulus, constants.modulus()) {
            return table::<N, L>(
                constants,
                set,
                if let Formulas::None = formulas { Fused::UNFUSED } else { set.fused },
            );
        }
        sets = others;
    }
    neon::tables::declared::<N, L, true>(constants, formulas)
}

const fn table<const N: usize, const L: usize>(constants: &Constants, set: &WordSet, fused: Fused) -> Table<L> {
    let mut table = portable::field::table::<N, L>(constants);
    let (header, WordSet { mul, square, .. }, two_products) = (&mut table.header, *set, Some(set.two_products));
    header.kernels =
        Kernels { mul, square, two_products, complex1: None, complex2: None, complex3: None, ..header.kernels };
    (header.scans, header.invert, header.is_montgomery) =
        (&neon::field::SCANS, neon::tables::invert, set.is_montgomery);
    let mut index = 0;
    while index < 2 * set.pool.len() {
        header.digits[index] = (set.pool[index / 2] >> (index % 2 * 32)) as i32;
        index += 1;
    }
    if !set.is_montgomery {
        (table.one, table.radix) = (plain_ones(), plain_ones());
    }
    Table { fused, store: store::<N, L>, ..table }
}

const fn plain_ones<const L: usize>() -> Pair<L> {
    portable::field::twice(&resize(&[1]))
}

/// # Safety
/// The header is that of a table of such pairs.
unsafe fn store<const N: usize, const L: usize>(header: &Header, a: &Pair<L>, out: [&mut [u64]; 2]) {
    let mut plain = *a;
    if header.is_montgomery {
        let (plain, ones) = (plain.0.as_mut_ptr().cast(), &const { plain_ones::<L>() });
        // SAFETY: as the caller says.
        unsafe { (header.kernels.mul)(plain, plain, ones.0.as_ptr().cast(), ptr::from_ref(header).cast()) };
    }
    for (out, lane) in out.into_iter().zip(plain.0.chunks(L / 2)) {
        out[..N].copy_from_slice(&lane[..N]);
    }
}
