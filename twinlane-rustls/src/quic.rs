//! The protection of QUIC's packets and headers (RFC 9001, section 5).

use crate::aead::{Aead, Key, TAG_LENGTH, keyed};
use aes_gcm::aes::cipher::BlockCipherEncrypt;
use aes_gcm::aes::{Aes128Enc, Aes256Enc};
use chacha20::cipher::{KeyIvInit, StreamCipherCore};
use chacha20::{ChaChaCore, R20, variants::Ietf};
use rustls::Error;
use rustls::crypto::cipher::{AeadKey, Iv, Nonce};
use rustls::quic::{Algorithm, HeaderProtectionKey, PacketKey, Tag};

type Sample = [u8; 16];

struct Packets {
    aead: Aead,
    key: Box<dyn Key>,
    iv: Iv,
}

/// Makes a mask of a sample, of which the first five bytes count.
struct Headers(Box<dyn Fn(Sample) -> Sample + Send + Sync>);

impl Algorithm for Aead {
    fn packet_key(&self, key: AeadKey, iv: Iv) -> Box<dyn PacketKey> {
        Box::new(Packets { aead: *self, key: self.with_key(key.as_ref()), iv })
    }

    fn header_protection_key(&self, key: AeadKey) -> Box<dyn HeaderProtectionKey> {
        macro_rules! by_block_cipher {
            ($cipher:ty) => {{
                let cipher = keyed::<$cipher>(key.as_ref());
                Box::new(move |mut block| {
                    cipher.encrypt_block((&mut block).into());
                    block
                })
            }};
        }
        Box::new(Headers(match self {
            Self::Aes128Gcm => by_block_cipher!(Aes128Enc),
            Self::Aes256Gcm => by_block_cipher!(Aes256Enc),
            Self::ChaCha20Poly1305 => Box::new(move |sample| chacha20_mask(&key, sample)),
        }))
    }

    fn aead_key_len(&self) -> usize {
        self.key_length()
    }
}

/// The sample may name the counter's very last block, which only the cipher's core gives.
fn chacha20_mask(key: &AeadKey, [a, b, c, d, nonce @ ..]: Sample) -> Sample {
    let (mut core, mut block) =
        (ChaChaCore::<R20, Ietf>::new_from_slices(key.as_ref(), &nonce).expect("32 bytes"), [0; 64]);
    core.set_block_pos(u32::from_le_bytes([a, b, c, d]));
    core.write_keystream_block((&mut block).into());
    block.as_chunks().0[0]
}

impl Headers {
    fn apply(&self, sample: &[u8], first: &mut u8, number: &mut [u8], is_masked: bool) -> Result<(), Error> {
        let sample = sample.try_into().ok().filter(|_| number.len() <= 4);
        let mask =
            self.0(sample.ok_or_else(|| Error::General("a QUIC sample or packet number has a wrong length".into()))?);
        let is_long = *first & 0x80 != 0;
        let other = *first ^ mask[0] & if is_long { 0x0f } else { 0x1f };
        let length = 1 + usize::from(if is_masked { other } else { *first } & 3);
        number.iter_mut().zip(&mask[1..=length]).for_each(|(byte, mask)| *byte ^= mask);
        *first = other;
        Ok(())
    }
}

impl HeaderProtectionKey for Headers {
    fn encrypt_in_place(&self, sample: &[u8], first: &mut u8, number: &mut [u8]) -> Result<(), Error> {
        self.apply(sample, first, number, false)
    }

    fn decrypt_in_place(&self, sample: &[u8], first: &mut u8, number: &mut [u8]) -> Result<(), Error> {
        self.apply(sample, first, number, true)
    }

    fn sample_len(&self) -> usize {
        size_of::<Sample>()
    }
}

impl PacketKey for Packets {
    fn encrypt_in_place(&self, number: u64, header: &[u8], payload: &mut [u8]) -> Result<Tag, Error> {
        self.encrypt_in_place_for_path(0, number, header, payload)
    }

    fn encrypt_in_place_for_path(
        &self,
        path: u32,
        number: u64,
        header: &[u8],
        payload: &mut [u8],
    ) -> Result<Tag, Error> {
        self.key.seal(Nonce::for_path(path, &self.iv, number), header, payload).map(|tag| tag[..].into())
    }

    fn decrypt_in_place<'a>(&self, number: u64, header: &[u8], payload: &'a mut [u8]) -> Result<&'a [u8], Error> {
        self.decrypt_in_place_for_path(0, number, header, payload)
    }

    fn decrypt_in_place_for_path<'a>(
        &self,
        path: u32,
        number: u64,
        header: &[u8],
        payload: &'a mut [u8],
    ) -> Result<&'a [u8], Error> {
        let length = self.key.open(Nonce::for_path(path, &self.iv, number), header, payload)?;
        Ok(&payload[..length])
    }

    fn tag_len(&self) -> usize {
        TAG_LENGTH
    }

    /// Both limits are those of section 6.6.
    fn confidentiality_limit(&self) -> u64 {
        if self.aead == Aead::ChaCha20Poly1305 { u64::MAX } else { 1 << 23 }
    }

    fn integrity_limit(&self) -> u64 {
        if self.aead == Aead::ChaCha20Poly1305 { 1 << 36 } else { 1 << 52 }
    }
}
