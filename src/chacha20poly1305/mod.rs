//! ChaCha20-Poly1305 (RFC 8439), with the names of the `chacha20poly1305` crate.
//!
//! **Never seal two messages with one key and nonce.** A message may have up to 256 GiB less 64 bytes. One with a wrong
//! tag is not decrypted at all.
//!
//! ```
//! use twinlane::chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit, Nonce};
//!
//! # let key = [7; 32];
//! let (cipher, nonce) = (ChaCha20Poly1305::new(&key.into()), Nonce::from([0; 12]));
//! let mut message = *b"firmware 1.4";
//! let tag = cipher.encrypt_inout_detached(&nonce, b"header", message.as_mut_slice().into())?;
//! cipher.decrypt_inout_detached(&nonce, b"header", message.as_mut_slice().into(), &tag)?;
//! assert_eq!(&message, b"firmware 1.4");
//! # Ok::<(), twinlane::chacha20poly1305::Error>(())
//! ```

mod poly1305;
mod stream;

pub use aead::{self, AeadCore, AeadInOut, Error, KeyInit, KeySizeUser, consts};

use crate::backend::guard::guard_to_depth;
use crate::backend::select::cipher;
use aead::consts::{U12, U16, U32};
use aead::inout::InOutBuf;
use core::fmt;
use poly1305::Poly1305;
use stream::Stream;
use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// The stack that sealing or opening takes.
const DEPTH: usize = 2048;

/// 32 secret bytes.
pub type Key = aead::Key<ChaCha20Poly1305>;
/// 12 bytes.
pub type Nonce = aead::Nonce<ChaCha20Poly1305>;
/// 16 bytes.
pub type Tag = aead::Tag<ChaCha20Poly1305>;

/// A key, wiped on drop.
#[derive(Clone)]
pub struct ChaCha20Poly1305(Zeroizing<[u8; 32]>);

impl KeySizeUser for ChaCha20Poly1305 {
    type KeySize = U32;
}

impl KeyInit for ChaCha20Poly1305 {
    fn new(key: &Key) -> Self {
        Self(Zeroizing::new(key.0))
    }
}

impl AeadCore for ChaCha20Poly1305 {
    type NonceSize = U12;
    type TagSize = U16;

    const TAG_POSITION: aead::TagPosition = aead::TagPosition::Postfix;
}

fn tag(key: &[u8; 32], associated_data: &[u8], ciphertext: &[u8]) -> Tag {
    let mut mac = Poly1305::new(cipher(), key);
    mac.update_padded(associated_data);
    mac.update_padded(ciphertext);
    mac.update_padded([associated_data, ciphertext].map(|part| (part.len() as u64).to_le_bytes()).as_flattened());
    mac.finish().into()
}

impl AeadInOut for ChaCha20Poly1305 {
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce,
        associated_data: &[u8],
        buffer: InOutBuf<u8>,
    ) -> Result<Tag, Error> {
        guard_to_depth(DEPTH, || {
            let mut stream = Stream::new(cipher(), &self.0, &nonce.0, buffer.len() as u64)?;
            let message = buffer.into_out_with_copied_in();
            let key = stream.start();
            stream.add_to(message);
            Ok(tag(&key, associated_data, message))
        })
    }

    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce,
        associated_data: &[u8],
        buffer: InOutBuf<u8>,
        given: &Tag,
    ) -> Result<(), Error> {
        guard_to_depth(DEPTH, || {
            let mut stream = Stream::new(cipher(), &self.0, &nonce.0, buffer.len() as u64)?;
            let is_right = tag(&stream.start(), associated_data, buffer.get_in()).ct_eq(given);
            bool::from(is_right).then(|| stream.add_to(buffer.into_out_with_copied_in())).ok_or(Error)
        })
    }
}

impl ZeroizeOnDrop for ChaCha20Poly1305 {}

impl fmt::Debug for ChaCha20Poly1305 {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ChaCha20Poly1305").finish_non_exhaustive()
    }
}
