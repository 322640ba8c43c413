//! PKCS#1 v1.5 encryption (RFC 8017, 7.2), for protocols that cannot move to [OAEP](super::oaep).
//!
//! Telling good padding from bad would let an attacker decrypt and sign. So decryption *rejects implicitly*, as the
//! CFRG's draft on RSA (draft-irtf-cfrg-rsa-guidance) and OpenSSL 3.2 do: **a bad ciphertext gives no error, but a
//! pseudorandom message**. What you do with the message must not show which it was, so authenticate it at a higher layer.
//!
//! ```
//! use twinlane::encoding::FromKeyFile;
//! use twinlane::rsa::{PrivateKey, legacy};
//!
//! # let file = include_bytes!("../../benches/keys/rsa2048.pem");
//! let key = PrivateKey::from_key_file(file)?;
//! let ciphertext = legacy::encrypt(key.public_key(), &mut getrandom::SysRng, b"a session key")?;
//!
//! let mut message = [0; 256];
//! let length = legacy::decrypt_with_rng(&key, &mut getrandom::SysRng, &ciphertext, &mut message)?;
//! assert_eq!(&message[..length], b"a session key");
//! # Ok::<(), twinlane::rsa::Error>(())
//! ```

use super::error::require;
use super::random::{self, Random};
use super::secrets::Secrets;
use super::unpadding::{UNPADDING_DEPTH, copy_if, less, take_tail};
use super::{Ciphertext, Error, MAX_BYTES, PrivateKey, PublicKey};
use crate::backend::guard::guard_to_depth;
use crate::words::{Mask, long};
use hmac::{Hmac, KeyInit, Mac};
use rand_core::TryCryptoRng;
use sha2::{Digest, Sha256};
use zeroize::Zeroizing;

/// `00 02`, eight bytes that are not zero, and `00`.
const MIN_PADDING: usize = 11;

/// Encrypts a message that is at least 11 bytes shorter than the modulus.
pub fn encrypt<R: TryCryptoRng + ?Sized>(key: &PublicKey, rng: &mut R, message: &[u8]) -> Result<Ciphertext, Error> {
    /// A sound source gives this many zeros in a row with probability 2^-128.
    const MOST_DRAWS: usize = 16;
    key.require_unrestricted()?;
    require(message.len() + MIN_PADDING <= key.size(), Error::MessageTooLong)?;
    let (mut ciphertext, mut random) = (Ciphertext::zeros(key.size()), random::checked(rng));
    let (padding, text) = ciphertext.bytes_mut().split_at_mut(key.size() - message.len());
    let [_, kind, filler @ .., _] = padding else { unreachable!("there are 11 bytes") };
    *kind = 2;
    random(filler)?;
    for byte in filler {
        for _ in 0..MOST_DRAWS {
            if *byte == 0 {
                random(core::slice::from_mut(byte))?;
            }
        }
        require(*byte != 0, Error::RandomSource)?;
    }
    text.copy_from_slice(message);
    key.apply(ciphertext.bytes_mut())?;
    Ok(ciphertext)
}

/// Decrypts into the start of `message`, and returns the length. Good and bad padding take the same steps.
///
/// `message` must have room for the longest, 11 bytes less than the modulus. [`Error::Decryption`] means only that the
/// ciphertext has the wrong length or is not below the modulus, which anyone can see.
pub fn decrypt(key: &PrivateKey, ciphertext: &[u8], message: &mut [u8]) -> Result<usize, Error> {
    open(key, None, ciphertext, message)
}

/// Like [`decrypt`], with the computation blinded.
pub fn decrypt_with_rng<R: TryCryptoRng + ?Sized>(
    key: &PrivateKey,
    rng: &mut R,
    ciphertext: &[u8],
    message: &mut [u8],
) -> Result<usize, Error> {
    open(key, Some(&mut random::checked(rng)), ciphertext, message)
}

#[inline(never)]
pub(super) fn open(
    key: &PrivateKey,
    random: Option<&mut Random<'_>>,
    ciphertext: &[u8],
    message: &mut [u8],
) -> Result<usize, Error> {
    guard_to_depth(UNPADDING_DEPTH, || {
        let size = key.public_key().size();
        key.public_key().require_unrestricted()?;
        require(message.len() >= size - MIN_PADDING, Error::Length)?;
        require(ciphertext.len() == size, Error::Decryption)?;
        let mut buffer = Zeroizing::new([0; MAX_BYTES]);
        let block = &mut buffer[..size];
        block.copy_from_slice(ciphertext);
        key.secrets
            .apply(block, random)
            .map_err(|error| if error == Error::OutOfRange { Error::Decryption } else { error })?;

        let (is_valid, length) = find_message(block);
        let other_length = substitute_unless(is_valid, block, &key.secrets, ciphertext);
        let length = is_valid.select(length.into(), other_length.into()) as u32;
        take_tail(message, &mut block[MIN_PADDING..], length, Mask::TRUE);
        Ok(length as usize)
    })
}

/// Whether the padding is valid, and then the length of the message.
fn find_message(block: &[u8]) -> (Mask, u32) {
    let (mut in_message, mut length) = (Mask::FALSE, 0);
    for &byte in &block[2..] {
        length += in_message.u32() & 1;
        in_message = in_message | Mask::is_zero(byte);
    }
    let fits = !less((block.len() - MIN_PADDING) as u32, length);
    (Mask::is_zero(block[0]) & Mask::equal(block[1], 2u8) & in_message & fits, length)
}

/// Puts the alternative message at the end of a block that is not valid. Returns its length either way.
#[inline(never)]
fn substitute_unless(is_valid: Mask, block: &mut [u8], key: &Secrets, ciphertext: &[u8]) -> u32 {
    let mut buffer = Zeroizing::new([0; MAX_BYTES]);
    // The draft writes d as long as the modulus, which only a d far above it does not fit.
    long::write_be(&mut *buffer, &key.d);
    let excess = buffer[..MAX_BYTES - block.len()].iter().take_while(|&&byte| byte == 0).count();
    let hashed_exponent = Zeroizing::new(<[u8; 32]>::from(Sha256::digest(&buffer[excess..])));
    let derived = Zeroizing::new(mac(&*hashed_exponent, &[ciphertext]));

    let longest = (block.len() - MIN_PADDING) as u32;
    expand(&derived, b"length", &mut buffer[..256]);
    let candidates = buffer[..256].as_chunks().0.iter().map(|&bytes| u32::from(u16::from_be_bytes(bytes)));
    let length = candidates.fold(0, |length, candidate| {
        let candidate = candidate & u32::MAX >> longest.leading_zeros();
        less(longest, candidate).select(length.into(), candidate.into()) as u32
    });
    expand(&derived, b"message", &mut buffer[..block.len()]);
    block.iter_mut().zip(&*buffer).for_each(|(slot, &byte)| copy_if(slot, byte, !is_valid));
    length
}

fn mac(key: &[u8], parts: &[&[u8]]) -> [u8; 32] {
    let mut mac = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes a key of any length");
    parts.iter().for_each(|part| mac.update(part));
    mac.finalize().into_bytes().into()
}

/// The draft's pseudorandom function.
fn expand(key: &[u8; 32], label: &[u8], out: &mut [u8]) {
    let bits = (8 * out.len() as u16).to_be_bytes();
    for (index, chunk) in (0u16..).zip(out.chunks_mut(32)) {
        chunk.copy_from_slice(&Zeroizing::new(mac(key, &[&index.to_be_bytes(), label, &bits]))[..chunk.len()]);
    }
}
