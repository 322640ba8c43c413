//! The key stream of one message.

use crate::backend::cipher::{Cipher, LONGEST_BATCH};
use crate::words::wipe;
use aead::Error;
use zeroize::Zeroizing;

const BLOCK: usize = 64;
/// The counter has 32 bits, and its first value makes the key of the tag.
const LONGEST_MESSAGE: u64 = u32::MAX as u64 * BLOCK as u64;

pub(super) struct Stream {
    cipher: &'static Cipher,
    state: Zeroizing<[u32; 16]>,
    /// The latest batch that was made apart from the message.
    batch: [u8; LONGEST_BATCH],
}

impl Stream {
    #[inline]
    pub fn new(cipher: &'static Cipher, key: &[u8; 32], nonce: &[u8; 12], length: u64) -> Result<Self, Error> {
        let mut state = Zeroizing::new([0; 16]);
        let fields = [&b"expand 32-byte k"[..], key, &[0; 4], nonce].into_iter().flat_map(|field| field.as_chunks().0);
        state.iter_mut().zip(fields).for_each(|(word, bytes)| *word = u32::from_le_bytes(*bytes));
        if length <= LONGEST_MESSAGE { Ok(Self { cipher, state, batch: [0; _] }) } else { Err(Error) }
    }

    /// Comes first, and returns the key of the tag.
    pub fn start(&mut self) -> Zeroizing<[u8; 32]> {
        (self.cipher.add_stream)(&mut self.state, &mut self.batch[..self.cipher.batch]);
        Zeroizing::new(self.batch.as_chunks().0[0])
    }

    /// Takes the whole message.
    pub fn add_to(&mut self, message: &mut [u8]) {
        let (Cipher { add_stream, .. }, batch) = (self.cipher, &mut self.batch[..self.cipher.batch]);
        let (head, rest) = message.split_at_mut(message.len().min(batch.len() - BLOCK));
        head.iter_mut().zip(&batch[BLOCK..]).for_each(|(byte, stream)| *byte ^= stream);
        let (whole, tail) = rest.split_at_mut(rest.len() - rest.len() % batch.len());
        if !whole.is_empty() {
            add_stream(&mut self.state, whole);
        }
        if !tail.is_empty() {
            batch[..tail.len()].copy_from_slice(tail);
            add_stream(&mut self.state, batch);
            tail.copy_from_slice(&batch[..tail.len()]);
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        wipe(&mut self.batch, 0);
    }
}

#[test]
fn the_counters_last_blocks_are_right_and_a_longer_message_is_refused() {
    use chacha20::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};

    let new = |length| Stream::new(crate::backend::select::cipher(), &[7; 32], &[9; 12], length);
    assert!(new(LONGEST_MESSAGE + 1).is_err());
    for blocks in 1..=11 {
        let (mut stream, mut other) =
            (new(LONGEST_MESSAGE).unwrap(), chacha20::ChaCha20::new(&[7; 32].into(), &[9; 12].into()));
        stream.state[12] = u32::MAX - blocks - 1;
        other.seek(u64::from(u32::MAX - blocks) * BLOCK as u64);
        let [mut ours, mut theirs] = [(); 2].map(|()| std::vec![0; blocks as usize * BLOCK]);
        stream.start();
        stream.add_to(&mut ours);
        other.apply_keystream(&mut theirs);
        assert_eq!(ours, theirs, "{blocks}");
    }
}
