//! Two integers, one in each lane, with Karatsuba's identity between their even and odd limbs.
//!
//! An operand holds three sequences: the even limbs, the odd limbs, and their sums. Each is multiplied on its own, at half
//! the length. The three sums stay apart until they are carried, so that the identity's additions are paid once.

use super::kernels;
use super::limbs::{BLOCK, address, address_mut};
use super::rows::Layout;

/// The kernels that each tier schedules for its own cores. Each must keep the contract of the generated kernel of its name.
pub(in crate::backend) struct PairKernels {
    pub(in crate::backend) add_rows: unsafe extern "C" fn(*mut u32, *const u32, *const u32, usize),
    pub(in crate::backend) mul_36: unsafe extern "C" fn(*mut u32, *mut u32, *const u32, *const u32),
    pub(in crate::backend) square_36: unsafe extern "C" fn(*mut u32, *mut u32, *const u32),
    pub(in crate::backend) square_54: unsafe extern "C" fn(*mut u32, *mut u32, *const u32),
}

pub(super) const PAIR_KERNELS: PairKernels = PairKernels {
    add_rows: kernels::pair_add_rows,
    mul_36: kernels::pair_mul_36,
    square_36: kernels::pair_square_36,
    square_54: kernels::pair_square_54,
};

#[derive(Clone, Copy)]
pub(super) struct Pair(pub(super) &'static PairKernels);

type Limbs = [[i32; 2]; BLOCK];
type Operand = [[[i32; 2]; 3]; BLOCK / 2];
type Columns = [[[i64; 2]; 3]; BLOCK / 2];

impl Layout for Pair {
    type Limbs = Limbs;
    type Operand = Operand;
    type Columns = Columns;
    type Carry = [i64; 2];

    fn spread<'a>(self, value: &'a [Limbs], room: &'a mut [Operand]) -> &'a [Operand] {
        assert!(room.len() == value.len());
        // SAFETY: NEON is there, and the lengths have been checked.
        unsafe { kernels::pair_spread(address_mut(room), address(value), value.len()) };
        room
    }

    fn square_blocks<'a>(
        self,
        sum: &mut [Columns],
        doubled: &mut [Operand],
        value: &'a [Limbs],
        room: &'a mut [Operand],
    ) -> &'a [Operand] {
        assert!(room.len() == value.len() && value.len() <= doubled.len().min(sum.len() / 2));
        let (sum, plain, doubled) = (address_mut(sum), address_mut(room), address_mut(doubled));
        // SAFETY: NEON is there, and the lengths have been checked.
        unsafe { kernels::pair_square_blocks(sum, plain, doubled, address(value), value.len()) };
        room
    }

    #[inline]
    fn add_rows(self, sum: &mut [Columns], rows: &Operand, operand: &[Operand]) {
        assert!((1..sum.len()).contains(&operand.len()));
        // SAFETY: NEON is there, and the lengths have been checked.
        unsafe { (self.0.add_rows)(address_mut(sum), address(rows), address(operand), operand.len() - 1) };
    }

    fn low_product(self, columns: &mut Columns, a: &Operand, b: &Operand) {
        // SAFETY: NEON is there, and each argument is one block.
        unsafe { kernels::pair_low_product(address_mut(columns), address(a), address(b)) };
    }

    fn carry(self, limbs: &mut Operand, columns: &Columns, carry: &mut [i64; 2]) {
        // SAFETY: NEON is there, and the arguments are two blocks and two lanes.
        unsafe { kernels::pair_carry(address_mut(limbs), address_mut(carry), address(columns)) };
    }

    fn finish(self, value: &mut [Limbs], sum: &[Columns]) {
        assert!(value.len() < sum.len());
        // SAFETY: NEON is there, and the lengths have been checked.
        unsafe { kernels::pair_finish(address_mut(value), address(sum), value.len()) };
    }

    fn squeeze(self, sum: &mut [Columns], start: usize, end: usize) {
        let columns = &mut sum.as_flattened_mut()[start / 2..end / 2 + 1];
        let count = columns.len().checked_sub(1).expect("the span does not end before it starts");
        // SAFETY: NEON is there, and the slice includes the columns that take the carry.
        unsafe { kernels::pair_squeeze(address_mut(columns), count) };
    }
}
