//! Exponentiation of values in Montgomery form.

use super::arithmetic::{Arithmetic, Integers, longest};
use crate::backend::placement::beside_rsa2048;
use crate::words::long::{WORD_BITS, Word, bits_at, copy};

/// The bits in a window: the most that pays for its table and the scans of it, within 36 KiB.
pub(super) fn window_bits(exponent_words: usize, width: usize) -> u32 {
    if exponent_words * WORD_BITS >= 768 && width * size_of::<Word>() <= 1152 { 5 } else { 4 }
}

/// Fills a table with the powers of `base`, and spoils the three values. `power` starts as one.
///
/// Each odd power is the one before times the base's square, and is then squared for as long as that fits.
pub(super) fn fill_table(
    arithmetic: &mut Arithmetic<'_>,
    table: &mut [Word],
    window: u32,
    [power, base, squared]: [&mut [Word]; 3],
) {
    let insert = arithmetic.kernels.insert;
    insert(table, window, 0, power);
    for odd in (0..1 << (window - 1)).map(|half| 2 * half + 1) {
        if odd > 1 {
            arithmetic.mul(base, squared);
        }
        insert(table, window, odd, base);
        copy(power, base);
        let mut index = odd;
        while 2 * index < 1 << window {
            index *= 2;
            arithmetic.square(power, 1);
            insert(table, window, index, power);
            if index == 2 {
                copy(squared, power);
            }
        }
    }
}

beside_rsa2048! {
    /// Sets `power` to the table's base to each exponent, in time that depends on lengths alone. `entry` is scratch.
    #[inline(never)]
    pub(super) fn fixed_window(
        arithmetic: &mut Arithmetic<'_>,
        [power, entry]: [&mut [Word]; 2],
        table: &[Word],
        window: u32,
        exponents: &Integers<'_>,
    ) {
        let (step, shape) = (window as usize, arithmetic.workspace.shape);
        let (first, last) = (exponents[0], exponents[shape.lanes - 1]);
        let top = ((longest(exponents) * WORD_BITS).saturating_sub(1) as u32 / window * window) as usize;
        for start in core::iter::successors(Some(top), |start| start.checked_sub(step)) {
            let digits = [bits_at(first, start, step), bits_at(last, start, step)];
            (arithmetic.kernels.select)(shape, entry, table, window, digits);
            if start == top {
                copy(power, entry);
            } else {
                arithmetic.square(power, window);
                arithmetic.mul(power, entry);
            }
        }
    }
}

/// Raises `power`, which starts equal to `base`, to a public exponent above zero.
pub(super) fn binary_vartime(arithmetic: &mut Arithmetic<'_>, power: &mut [Word], base: &[Word], exponent: u64) {
    for bit in (0..exponent.ilog2()).rev() {
        arithmetic.square(power, 1);
        if exponent >> bit & 1 == 1 {
            arithmetic.mul(power, base);
        }
    }
}
