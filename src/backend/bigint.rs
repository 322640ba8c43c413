//! What a backend does with long integers, which are little-endian slices of words.

use crate::words::Word;

/// The sizes of a backend's arithmetic for one length of moduli. All but the radix count words.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// The length of a modulus.
    pub(crate) len: usize,
    /// The logarithm of the Montgomery radix `R`.
    pub(crate) radix_bits: usize,
    /// The length of a value.
    pub(crate) width: usize,
    pub(crate) constants: usize,
    pub(crate) scratch: usize,
}

/// Montgomery arithmetic modulo `LANES` odd moduli at once, with one radix `R` for all of them.
///
/// A *value* holds one integer for each lane, in the backend's own form. Time
/// depends on lengths alone.
pub(crate) trait Montgomery<const LANES: usize> {
    /// Loads the digit of weight `R^place` of each integer.
    fn load(&self, value: &mut [Word], integers: [&[Word]; LANES], place: usize);

    /// Writes the least residues of a product of which one factor was below the modulus and the other was no digit.
    ///
    /// Each integer is at least as long as its modulus without leading zeros, and is padded with zeros.
    fn store(&mut self, integers: &mut [&mut [Word]; LANES], product: &[Word]);

    /// `value = value * factor / R`. Either one operand is below the modulus, or both are products or sums.
    fn mul(&mut self, value: &mut [Word], factor: &[Word]);

    /// Repeats `value = value^2 / R`, for a product or a sum.
    fn square(&mut self, value: &mut [Word], times: u32);

    /// Adds two products.
    fn add(&mut self, value: &mut [Word], addend: &[Word]);

    /// Sets one entry of a table of `2^index_bits` values, for four or five bits.
    fn insert(&self, table: &mut [Word], index_bits: u32, index: usize, value: &[Word]);

    /// Copies each lane from its own entry of such a table, and reads every entry.
    fn select(&self, value: &mut [Word], table: &[Word], index_bits: u32, indices: [u32; LANES]);
}
