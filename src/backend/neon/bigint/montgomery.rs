//! Montgomery arithmetic on balanced limbs, for one modulus or two.
//!
//! `R` is at least 64 times the modulus, so nothing is reduced until it is stored. A product is
//! `a * b / R`, give or take three quarters of the modulus, and may be negative.

use super::limbs::{BITS, BLOCK, address, address_mut, blocks, pack, solve, split, unpack, view, view_mut};
use super::pair::Pair;
use super::rows::{self, Layout};
use super::single::Single;
use super::{kernels, unrolled};
use crate::backend::Neon;
use crate::backend::bigint::{Montgomery, Shape};
use crate::words::Mask;
use crate::words::Word;
use crate::words::add_if;

/// A value is padded to whole vectors.
type Vector = [Word; 16 / size_of::<Word>()];

/// A value holds its limbs in rising order, with the lanes interleaved.
pub(crate) struct LimbMontgomery<'a, const LANES: usize> {
    neon: Neon,
    moduli: [&'a [Word]; LANES],
    blocks: usize,
    constants: &'a [Word],
    scratch: &'a mut [Word],
}

impl<'a, const LANES: usize> LimbMontgomery<'a, LANES> {
    /// The words of the constants and the scratch space of the unrolled kernels, and of the passes of rows.
    ///
    /// The constants lie in that order.
    fn lengths(blocks: usize) -> [(usize, usize); 2] {
        match LANES {
            1 => [(0, 0), rows::lengths::<Single>(blocks)],
            _ if unrolled::has_mul(blocks) => [unrolled::lengths(blocks), (0, 0)],
            _ if unrolled::has_square(blocks) => [unrolled::lengths(blocks), rows::lengths::<Pair>(blocks)],
            _ => [(0, 0), rows::lengths::<Pair>(blocks)],
        }
    }

    pub(crate) fn shape(len: usize) -> Shape {
        let blocks = blocks(len);
        let [unrolled, rows] = Self::lengths(blocks);
        let (constants, scratch) = (unrolled.0 + rows.0, unrolled.1.max(rows.1));
        let width = (4 * LANES * BLOCK * blocks).next_multiple_of(size_of::<Vector>()) / size_of::<Word>();
        Shape { len, radix_bits: blocks * BLOCK * BITS, width, constants, scratch }
    }

    /// Writes the constants. `scratch` is as long as three values.
    pub(crate) fn prepare(neon: Neon, constants: &mut [Word], moduli: [&[Word]; LANES], scratch: &mut [Word]) {
        let blocks = blocks(moduli[0].len());
        let (modulus, rest) = view_mut::<[i32; LANES]>(scratch).split_at_mut(blocks * BLOCK);
        let (fold, rest) = rest.split_at_mut(blocks * BLOCK);
        for (lane, words) in moduli.into_iter().enumerate() {
            unpack(modulus, lane, words, 0);
        }
        let (unrolled_constants, constants) = constants.split_at_mut(Self::lengths(blocks)[0].0);
        if !unrolled_constants.is_empty() {
            let inverse = &mut rest[..unrolled::FOLD];
            solve(inverse, fold, modulus);
            unrolled::prepare(
                unrolled_constants,
                [&*modulus, fold, inverse].map(|limbs| limbs.as_flattened().as_chunks().0),
            );
        }
        if constants.is_empty() {
            return;
        }
        solve(&mut rest[..BLOCK], fold, modulus);
        if LANES == 1 {
            constants.copy_from_slice(&scratch[..constants.len()]);
        } else {
            Pair(neon).spread(&view(scratch)[..2 * blocks + 1], view_mut(constants));
        }
    }

    /// Takes moduli of one length.
    pub(crate) fn new(neon: Neon, moduli: [&'a [Word]; LANES], constants: &'a [Word], scratch: &'a mut [Word]) -> Self {
        Self { neon, moduli, blocks: blocks(moduli[0].len()), constants, scratch }
    }

    fn limbs<'v>(&self, value: &'v mut [Word]) -> &'v mut [[i32; LANES]] {
        &mut view_mut(value)[..self.blocks * BLOCK]
    }

    #[inline(always)]
    fn multiply(&mut self, value: &mut [Word], factor: Option<&[Word]>) {
        let Self { neon, blocks, constants, .. } = *self;
        if LANES == 1 {
            rows::multiply(Single(neon), blocks, value, factor, constants, self.scratch);
        } else if factor.map_or(unrolled::has_square(blocks), |_| unrolled::has_mul(blocks)) {
            unrolled::multiply(neon, blocks, value, factor, constants, self.scratch);
        } else {
            rows::multiply(Pair(neon), blocks, value, factor, &constants[Self::lengths(blocks)[0].0..], self.scratch);
        }
    }
}

impl<const LANES: usize> Montgomery<LANES> for LimbMontgomery<'_, LANES> {
    fn load(&self, value: &mut [Word], integers: [&[Word]; LANES], place: usize) {
        for (lane, integer) in integers.into_iter().enumerate() {
            unpack(self.limbs(value), lane, integer, place * self.blocks * BLOCK * BITS);
        }
    }

    fn store(&mut self, integers: &mut [&mut [Word]; LANES], product: &[Word]) {
        for (lane, (integer, modulus)) in integers.iter_mut().zip(self.moduli).enumerate() {
            let (integer, padding) = integer.split_at_mut(modulus.len().min(integer.len()));
            padding.fill(0);
            let sign = pack(integer, &view::<[i32; LANES]>(product)[..self.blocks * BLOCK], |limb| limb[lane].into());
            add_if(integer, &modulus[..integer.len()], Mask::from_bit(sign));
        }
    }

    fn mul(&mut self, value: &mut [Word], factor: &[Word]) {
        self.multiply(value, Some(factor));
    }

    fn square(&mut self, value: &mut [Word], times: u32) {
        (0..times).for_each(|_| self.multiply(value, None));
    }

    fn add(&mut self, value: &mut [Word], addend: &[Word]) {
        let mut carries = [0; LANES];
        for (sum, addend) in self.limbs(value).iter_mut().zip(view::<[i32; LANES]>(addend)) {
            for (lane, carry) in carries.iter_mut().enumerate() {
                (sum[lane], *carry) = split(i64::from(sum[lane]) + i64::from(addend[lane]) + *carry);
            }
        }
    }

    /// A table holds the first vector of every entry, then the second of every entry, and so on.
    fn insert(&self, table: &mut [Word], index_bits: u32, index: usize, value: &[Word]) {
        let slots = table.as_chunks_mut().0[index..].iter_mut().step_by(1 << index_bits);
        slots.zip(value.as_chunks().0).for_each(|(slot, vector): (&mut Vector, _)| *slot = *vector);
    }

    fn select(&self, value: &mut [Word], table: &[Word], index_bits: u32, indices: [u32; LANES]) {
        let (kernel, entries): (unsafe extern "C" fn(_, _, _, _), _) =
            if index_bits == 5 { (kernels::select_32, 32) } else { (kernels::select_16, 16) };
        assert!(table.len() == entries * value.len());
        let indices: [u32; 4] = core::array::from_fn(|word| indices[word % LANES]);
        // SAFETY: `self` proves NEON, and the table has as many entries as the kernel reads.
        unsafe {
            kernel(address_mut(value), address(table), address(&indices), size_of_val(value) / size_of::<Vector>())
        };
    }
}
