//! One integer, with neighbouring columns in the two lanes. Carries run on the scalar unit, whose latency is shorter.

use super::kernels;
use super::limbs::{BITS, BLOCK, address, address_mut, split};
use super::rows::Layout;
use crate::words::short;

#[derive(Clone, Copy)]
pub(super) struct Single;

type Limbs = [i32; BLOCK];
type Columns = [i64; BLOCK];

impl Layout for Single {
    type Limbs = Limbs;
    type Operand = Limbs;
    type Columns = Columns;
    type Carry = i64;

    fn spread<'a>(self, value: &'a [Limbs], _: &'a mut [Limbs]) -> &'a [Limbs] {
        value
    }

    fn square_blocks<'a>(
        self,
        sum: &mut [Columns],
        doubled: &mut [Limbs],
        value: &'a [Limbs],
        _: &'a mut [Limbs],
    ) -> &'a [Limbs] {
        assert!(sum.len() >= 2 * value.len() && doubled.len() >= value.len());
        // SAFETY: NEON is there, and the lengths have been checked.
        unsafe { kernels::single_square_blocks(address_mut(sum), address_mut(doubled), address(value), value.len()) };
        value
    }

    #[inline]
    fn add_rows(self, sum: &mut [Columns], rows: &Limbs, operand: &[Limbs]) {
        assert!((1..sum.len()).contains(&operand.len()));
        // SAFETY: NEON is there, and the lengths have been checked.
        unsafe { kernels::single_add_rows(address_mut(sum), address(rows), address(operand), operand.len() - 1) };
    }

    fn low_product(self, columns: &mut Columns, a: &Limbs, b: &Limbs) {
        // SAFETY: NEON is there, and each argument is one block.
        unsafe { kernels::single_low_product(address_mut(columns), address(a), address(b)) };
    }

    #[inline(never)]
    fn carry(self, limbs: &mut Limbs, columns: &Columns, carry: &mut i64) {
        for (limb, column) in limbs.iter_mut().zip(columns) {
            (*limb, *carry) = split(column.wrapping_add(*carry));
        }
    }

    fn finish(self, value: &mut [Limbs], sum: &[Columns]) {
        // The first block is a multiple of its own size, so rounding its top two columns gives its exact carry.
        let mut carry = split(sum[0][BLOCK - 1].wrapping_add(sum[0][BLOCK - 2] >> BITS)).1;
        for (block, limbs) in value.iter_mut().enumerate() {
            self.carry(limbs, &sum[short(block + 1)], &mut carry);
        }
    }

    fn squeeze(self, sum: &mut [Columns], start: usize, end: usize) {
        let (columns, mut carry) = (sum.as_flattened_mut(), 0);
        for column in &mut columns[start..end] {
            (*column, carry) = ((*column & ((1 << BITS) - 1)) + carry, *column >> BITS);
        }
        columns[end] = columns[end].wrapping_add(carry);
    }
}
