//! OAEP encryption (RFC 8017, 7.1).
//!
//! ```
//! use twinlane::encoding::FromKeyFile;
//! use twinlane::rsa::{PrivateKey, oaep::Oaep, sha2::Sha256};
//!
//! # let file = include_bytes!("../../benches/keys/rsa2048.pem");
//! let key = PrivateKey::from_key_file(file)?;
//! let oaep = Oaep::<Sha256>::new();
//! let ciphertext = oaep.encrypt(key.public_key(), &mut getrandom::SysRng, b"a session key")?;
//!
//! let mut message = [0; 64];
//! let length = oaep.decrypt_with_rng(&key, &mut getrandom::SysRng, ciphertext.as_ref(), &mut message)?;
//! assert_eq!(&message[..length], b"a session key");
//! # Ok::<(), twinlane::rsa::Error>(())
//! ```

use super::error::require;
use super::mgf1::apply_mask;
use super::random::{self, Random};
use super::unpadding::{UNPADDING_DEPTH, copy_if, less, take_tail};
use super::{Ciphertext, Error, MAX_BYTES, PrivateKey, PublicKey};
use crate::backend::guard::guard_to_depth;
use crate::words::Mask;
use core::fmt;
use core::marker::PhantomData;
use digest::{Digest, Output};
use rand_core::TryCryptoRng;
use zeroize::Zeroizing;

/// OAEP with the hash `D` for the label and `M` for MGF1. They are usually the same, but Java's default `M` is SHA-1.
pub struct Oaep<D: Digest, M = D> {
    label_hash: Output<D>,
    mask_hash: PhantomData<fn() -> M>,
}

impl<D: Digest, M: Digest> Oaep<D, M> {
    /// With the empty label.
    pub fn new() -> Self {
        Self::with_label(&[])
    }

    /// With a label, which is not secret and must be the same for decryption.
    pub fn with_label(label: &[u8]) -> Self {
        Self { label_hash: D::digest(label), mask_hash: PhantomData }
    }

    /// The length of the longest message that `key` can carry.
    pub fn max_message_length(&self, key: &PublicKey) -> Result<usize, Error> {
        key.require_unrestricted()?;
        key.size().checked_sub(2 * self.label_hash.len() + 2).ok_or(Error::DigestTooLarge)
    }

    /// Encrypts `message`, in time that depends on its length alone.
    pub fn encrypt<R: TryCryptoRng + ?Sized>(
        &self,
        key: &PublicKey,
        rng: &mut R,
        message: &[u8],
    ) -> Result<Ciphertext, Error> {
        require(message.len() <= self.max_message_length(key)?, Error::MessageTooLong)?;
        let mut ciphertext = Ciphertext::zeros(key.size());
        let (seed, data) = ciphertext.bytes_mut()[1..].split_at_mut(self.label_hash.len());
        random::checked(rng)(seed)?;
        let start = data.len() - message.len();
        data[..seed.len()].copy_from_slice(&self.label_hash);
        data[start - 1] = 1;
        data[start..].copy_from_slice(message);
        apply_mask::<M>(data, seed);
        apply_mask::<M>(seed, data);
        key.apply(ciphertext.bytes_mut())?;
        Ok(ciphertext)
    }

    /// Decrypts into the start of `message`, and returns the length. An error leaves `message` as it was.
    ///
    /// Every bad ciphertext gives [`Error::Decryption`], as does one whose message does not fit. If it is as long as the
    /// modulus, it also takes the same steps as a good one.
    pub fn decrypt(&self, key: &PrivateKey, ciphertext: &[u8], message: &mut [u8]) -> Result<usize, Error> {
        self.open(key, None, ciphertext, message)
    }

    /// Like [`decrypt`](Self::decrypt), with the computation blinded.
    pub fn decrypt_with_rng<R: TryCryptoRng + ?Sized>(
        &self,
        key: &PrivateKey,
        rng: &mut R,
        ciphertext: &[u8],
        message: &mut [u8],
    ) -> Result<usize, Error> {
        self.open(key, Some(&mut random::checked(rng)), ciphertext, message)
    }

    #[inline(never)]
    pub(super) fn open(
        &self,
        key: &PrivateKey,
        random: Option<&mut Random<'_>>,
        ciphertext: &[u8],
        message: &mut [u8],
    ) -> Result<usize, Error> {
        guard_to_depth(UNPADDING_DEPTH, || {
            self.max_message_length(key.public_key())?;
            require(ciphertext.len() == key.public_key().size(), Error::Decryption)?;
            let mut buffer = Zeroizing::new([0; MAX_BYTES]);
            let block = &mut buffer[..ciphertext.len()];
            let in_range = copy_if_reduced(block, ciphertext, key.public_key());
            key.secrets.apply(block, random)?;
            let starts_with_zero = Mask::is_zero(block[0]);
            let (seed, data) = block[1..].split_at_mut(self.label_hash.len());
            apply_mask::<M>(seed, data);
            apply_mask::<M>(data, seed);
            let (valid, length) = unpad(message, data, &self.label_hash, in_range & starts_with_zero);
            // With a word on either side the result is two registers. Otherwise it is chosen by its address in memory.
            const { assert!(size_of::<Error>() == size_of::<usize>()) };
            core::hint::select_unpredictable(valid.reveal(), Ok(length), Err(Error::Decryption))
        })
    }
}

/// Copies `ciphertext` over a block of zeros if it is below the modulus, and returns whether it is.
#[inline]
fn copy_if_reduced(block: &mut [u8], ciphertext: &[u8], key: &PublicKey) -> Mask {
    let (mut below, mut tied) = (Mask::FALSE, Mask::TRUE);
    for (&byte, limit) in ciphertext.iter().zip(key.modulus()) {
        below = below | (tied & less(byte.into(), limit.into()));
        tied = tied & Mask::equal(byte, limit);
    }
    block.iter_mut().zip(ciphertext).for_each(|(slot, &byte)| copy_if(slot, byte, below));
    below
}

/// Takes the message out of `label_hash 00..00 01 message`, if all is valid. Returns whether it is, and the length.
#[inline]
fn unpad(message: &mut [u8], data: &mut [u8], label_hash: &[u8], valid_so_far: Mask) -> (Mask, usize) {
    let (label, padded) = data.split_at_mut(label_hash.len());
    let mut valid = valid_so_far & Mask::is_zero(label.iter().zip(label_hash).fold(0, |any, (a, b)| any | (a ^ b)));
    let (mut in_padding, mut zeros) = (Mask::TRUE, 0);
    for &byte in &*padded {
        valid = valid & (!in_padding | Mask::is_zero(byte >> 1));
        in_padding = in_padding & Mask::is_zero(byte);
        zeros += in_padding.u32() & 1;
    }
    let text = &mut padded[1..];
    let length = (text.len() as u32).wrapping_sub(zeros) & (!in_padding).u32();
    valid = valid & !in_padding & !less(message.len().min(text.len()) as u32, length);
    take_tail(message, text, length, valid);
    (valid, (length & valid.u32()) as usize)
}

impl<D: Digest, M: Digest> Default for Oaep<D, M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<D: Digest, M> Clone for Oaep<D, M> {
    fn clone(&self) -> Self {
        Self { label_hash: self.label_hash.clone(), mask_hash: PhantomData }
    }
}

impl<D: Digest, M> fmt::Debug for Oaep<D, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Oaep").field("label_hash", &self.label_hash).finish()
    }
}
