//! The three ciphers, behind one interface for records, packets and tickets.

use aes_gcm::{Aes128Gcm, Aes256Gcm};
use rustls::crypto::cipher::{AeadKey, Iv, Nonce};
use rustls::{ConnectionTrafficSecrets, Error};
use twinlane::chacha20poly1305::consts::{U12, U16};
use twinlane::chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};

pub const TAG_LENGTH: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Aead {
    Aes128Gcm,
    Aes256Gcm,
    ChaCha20Poly1305,
}

impl Aead {
    pub fn key_length(self) -> usize {
        if self == Self::Aes128Gcm { 16 } else { 32 }
    }

    pub fn with_key(self, key: &[u8]) -> Box<dyn Key> {
        match self {
            Self::Aes128Gcm => Box::new(keyed::<Aes128Gcm>(key)),
            Self::Aes256Gcm => Box::new(keyed::<Aes256Gcm>(key)),
            Self::ChaCha20Poly1305 => Box::new(keyed::<ChaCha20Poly1305>(key)),
        }
    }

    /// For a program that hands the connection to the kernel.
    pub fn secrets(self, key: AeadKey, iv: Iv) -> ConnectionTrafficSecrets {
        match self {
            Self::Aes128Gcm => ConnectionTrafficSecrets::Aes128Gcm { key, iv },
            Self::Aes256Gcm => ConnectionTrafficSecrets::Aes256Gcm { key, iv },
            Self::ChaCha20Poly1305 => ConnectionTrafficSecrets::Chacha20Poly1305 { key, iv },
        }
    }
}

pub fn keyed<C: KeyInit>(key: &[u8]) -> C {
    C::new_from_slice(key).expect("rustls gives a key of the length that it was told")
}

pub trait Key: Send + Sync {
    /// Returns the tag.
    fn seal(&self, nonce: Nonce, header: &[u8], message: &mut [u8]) -> Result<[u8; TAG_LENGTH], Error>;

    /// Takes a ciphertext and its tag, and returns the length of the message, which it leaves at the start.
    fn open(&self, nonce: Nonce, header: &[u8], sealed: &mut [u8]) -> Result<usize, Error>;
}

impl<A: AeadInOut<NonceSize = U12, TagSize = U16> + Send + Sync> Key for A {
    fn seal(&self, nonce: Nonce, header: &[u8], message: &mut [u8]) -> Result<[u8; TAG_LENGTH], Error> {
        self.encrypt_inout_detached(&nonce.0.into(), header, message.into())
            .map(Into::into)
            .or(Err(Error::EncryptError))
    }

    fn open(&self, nonce: Nonce, header: &[u8], sealed: &mut [u8]) -> Result<usize, Error> {
        let (message, tag) = sealed.split_last_chunk_mut::<TAG_LENGTH>().ok_or(Error::DecryptError)?;
        let length = message.len();
        let opened = self.decrypt_inout_detached(&nonce.0.into(), header, message.into(), &(*tag).into());
        opened.and(Ok(length)).or(Err(Error::DecryptError))
    }
}
