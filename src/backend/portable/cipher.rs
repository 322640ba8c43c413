//! ChaCha20, one block at a time.

use crate::backend::cipher::Cipher;
use zeroize::Zeroizing;

pub(crate) const CIPHER: Cipher = Cipher { batch: 64, add_stream, absorb: None };

#[inline(always)]
fn quarter_round(x: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
    for (to, from, turned, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
        x[to] = x[to].wrapping_add(x[from]);
        x[turned] = (x[turned] ^ x[to]).rotate_left(bits);
    }
}

fn add_stream(state: &mut [u32; 16], data: &mut [u8]) {
    let mut x = Zeroizing::new([0; 16]);
    for block in data.as_chunks_mut::<64>().0 {
        *x = *state;
        for _ in 0..10 {
            for slant in [0, 1] {
                for first in 0..4 {
                    quarter_round(&mut x, [0, 1, 2, 3].map(|row| 4 * row + (first + slant * row) % 4));
                }
            }
        }
        for (bytes, (mixed, start)) in block.as_chunks_mut().0.iter_mut().zip(x.iter().zip(&*state)) {
            *bytes = (u32::from_le_bytes(*bytes) ^ mixed.wrapping_add(*start)).to_le_bytes();
        }
        state[12] = state[12].wrapping_add(1);
    }
}
