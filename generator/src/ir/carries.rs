//! Arithmetic on full 64-bit words in core registers, with the carry flag.
//!
//! Steps that use the flag keep their order, and it lasts from one turn of a loop to the next. All of this is modulo
//! 2^64, so the proof does not show that the last carry of a chain is zero.

use super::operation::{Chain, Operation};
use super::program::{Kernel, Shape, Value};

impl Kernel {
    /// The upper word of an unsigned product.
    pub fn mul_high(&mut self, a: Value, b: Value) -> Value {
        self.compute(Operation::MulHigh, Shape::DoubleWord, vec![a, b])
    }

    /// The sum of up to two words, and of the carry unless it is the first of its chain.
    pub fn add_with_carry(&mut self, chain: Chain, addends: &[Value]) -> Value {
        self.compute(Operation::AddWithCarry(chain), Shape::DoubleWord, addends.to_vec())
    }

    /// The first word less the second, where one that is left out is zero. A borrow clears the flag.
    pub fn sub_with_borrow(&mut self, chain: Chain, words: &[Value]) -> Value {
        self.compute(Operation::SubWithBorrow(chain), Shape::DoubleWord, words.to_vec())
    }

    pub fn select_on_carry(&mut self, if_set: Value, if_clear: Value) -> Value {
        self.compute(Operation::SelectOnCarry, Shape::DoubleWord, vec![if_set, if_clear])
    }
}
