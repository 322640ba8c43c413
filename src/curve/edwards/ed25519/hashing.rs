//! What the three forms of Ed25519 hash.

use crate::curve::edwards::{Error, Scalar, reduce};
use sha2::{Digest, Sha512};
use zeroize::Zeroizing;

/// A message, with the form in which it is signed.
#[derive(Clone, Copy)]
pub(super) struct Message<'a> {
    /// Whether it is a digest, and the context. Plain Ed25519 has neither.
    domain: Option<(bool, &'a [u8])>,
    pieces: &'a [&'a [u8]],
}

impl<'a> Message<'a> {
    #[inline]
    pub fn plain(pieces: &'a [&'a [u8]]) -> Self {
        Self { domain: None, pieces }
    }

    #[inline]
    pub fn with_context(pieces: &'a [&'a [u8]], context: &'a [u8]) -> Result<Self, Error> {
        (1..=255)
            .contains(&context.len())
            .then_some(Self { domain: Some((false, context)), pieces })
            .ok_or(Error::ContextLength)
    }

    #[inline]
    pub fn prehashed(digest: &'a [&'a [u8]; 1], context: Option<&'a [u8]>) -> Result<Self, Error> {
        let context = context.unwrap_or_default();
        (context.len() <= 255)
            .then_some(Self { domain: Some((true, context)), pieces: digest })
            .ok_or(Error::ContextLength)
    }

    /// The hash of these fields and then the message.
    #[inline]
    pub fn scalar(&self, fields: &[&[u8; 32]]) -> Scalar {
        let mut hash = Sha512::new();
        if let Some((is_digest, context)) = self.domain {
            hash.update("SigEd25519 no Ed25519 collisions");
            hash.update([is_digest.into(), context.len() as u8]);
            hash.update(context);
        }
        fields.iter().for_each(|field| hash.update(field));
        self.pieces.iter().for_each(|piece| hash.update(piece));
        let mut digest = Zeroizing::new([0; 64]);
        hash.finalize_into((&mut *digest).into());
        reduce(&*digest)
    }
}
