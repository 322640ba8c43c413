//! The records of TLS 1.2. AES-GCM's carry the end of their nonce (RFC 5288), and ChaCha20's do not (RFC 7905).

use crate::aead::{Aead, Key, TAG_LENGTH};
use rustls::crypto::cipher::{
    AeadKey, InboundOpaqueMessage, InboundPlainMessage, Iv, KeyBlockShape, MessageDecrypter, MessageEncrypter,
    NONCE_LEN, Nonce, OutboundOpaqueMessage, OutboundPlainMessage, PrefixedPayload, Tls12AeadAlgorithm,
    UnsupportedOperationError, make_tls12_aad,
};
use rustls::{ConnectionTrafficSecrets, Error};

const LONGEST_FRAGMENT: usize = 1 << 14;

struct Records {
    key: Box<dyn Key>,
    iv: Iv,
    /// How many bytes of the nonce a record does not carry.
    implicit: usize,
}

/// What is missing at the end is zeros.
fn joined(implicit: &[u8], explicit: &[u8]) -> Iv {
    let mut bytes = implicit.iter().chain(explicit).copied();
    Iv::new(std::array::from_fn(|_| bytes.next().unwrap_or(0)))
}

impl Tls12AeadAlgorithm for Aead {
    fn encrypter(&self, key: AeadKey, iv: &[u8], explicit: &[u8]) -> Box<dyn MessageEncrypter> {
        Box::new(Records { key: self.with_key(key.as_ref()), iv: joined(iv, explicit), implicit: iv.len() })
    }

    fn decrypter(&self, key: AeadKey, iv: &[u8]) -> Box<dyn MessageDecrypter> {
        Box::new(Records { key: self.with_key(key.as_ref()), iv: joined(iv, &[]), implicit: iv.len() })
    }

    fn key_block_shape(&self) -> KeyBlockShape {
        let explicit_nonce_len = if *self == Self::ChaCha20Poly1305 { 0 } else { 8 };
        KeyBlockShape {
            enc_key_len: self.key_length(),
            fixed_iv_len: NONCE_LEN - explicit_nonce_len,
            explicit_nonce_len,
        }
    }

    fn extract_keys(
        &self,
        key: AeadKey,
        iv: &[u8],
        explicit: &[u8],
    ) -> Result<ConnectionTrafficSecrets, UnsupportedOperationError> {
        Ok(self.secrets(key, joined(iv, explicit)))
    }
}

impl MessageEncrypter for Records {
    fn encrypt(&mut self, message: OutboundPlainMessage<'_>, number: u64) -> Result<OutboundOpaqueMessage, Error> {
        let (nonce, length) = (Nonce::new(&self.iv, number), message.payload.len());
        let mut payload = PrefixedPayload::with_capacity(self.encrypted_payload_len(length));
        payload.extend_from_slice(&nonce.0[self.implicit..]);
        payload.extend_from_chunks(&message.payload);
        let header = make_tls12_aad(number, message.typ, message.version, length);
        let tag = self.key.seal(nonce, &header, &mut payload.as_mut()[NONCE_LEN - self.implicit..])?;
        payload.extend_from_slice(&tag);
        Ok(OutboundOpaqueMessage::new(message.typ, message.version, payload))
    }

    fn encrypted_payload_len(&self, length: usize) -> usize {
        NONCE_LEN - self.implicit + length + TAG_LENGTH
    }
}

impl MessageDecrypter for Records {
    fn decrypt<'a>(
        &mut self,
        mut record: InboundOpaqueMessage<'a>,
        number: u64,
    ) -> Result<InboundPlainMessage<'a>, Error> {
        let start = NONCE_LEN - self.implicit;
        let length = record.payload.len().checked_sub(start + TAG_LENGTH).ok_or(Error::DecryptError)?;
        let header = make_tls12_aad(number, record.typ, record.version, length);
        let ((explicit, sealed), mut nonce) = (record.payload.split_at_mut(start), Nonce::new(&self.iv, number));
        nonce.0[self.implicit..].copy_from_slice(explicit);
        if self.key.open(nonce, &header, sealed)? > LONGEST_FRAGMENT {
            return Err(Error::PeerSentOversizedRecord);
        }
        Ok(record.into_plain_message_range(start..start + length))
    }
}
