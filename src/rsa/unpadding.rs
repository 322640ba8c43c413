//! Takes a message out of its padding, without showing where it starts.

use crate::words::Mask;

/// The stack that a decryption takes for its block and its hashes. The private operation has its own guard.
pub(super) const UNPADDING_DEPTH: usize = 6 * 1024;

/// Where the condition holds, copies the last `length` bytes of `text` to the start of `message`. It spoils `text`.
#[inline]
pub(super) fn take_tail(message: &mut [u8], text: &mut [u8], length: u32, condition: Mask) {
    shift_left(text, (text.len() as u32).wrapping_sub(length));
    for (index, (slot, &byte)) in (0..).zip(message.iter_mut().zip(&*text)) {
        copy_if(slot, byte, condition & less(index, length));
    }
}

/// Moves `bytes` towards the front by a secret distance, one power of two at a time.
fn shift_left(bytes: &mut [u8], distance: u32) {
    for bit in 0..usize::BITS - bytes.len().leading_zeros() {
        let (step, wanted) = (1 << bit, Mask::from_bit(distance >> bit));
        for index in step..bytes.len() {
            let byte = bytes[index];
            copy_if(&mut bytes[index - step], byte, wanted);
        }
    }
}

/// Whether `a < b`, for operands below 2^31.
pub(super) fn less(a: u32, b: u32) -> Mask {
    Mask::from_bit(a.wrapping_sub(b) >> 31)
}

pub(super) fn copy_if(slot: &mut u8, byte: u8, condition: Mask) {
    *slot ^= (*slot ^ byte) & condition.word() as u8;
}
