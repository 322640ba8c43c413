//! Verifying many signatures at once.

use super::hashing::Message;
use super::verifying::{VerifyingKey, response};
use crate::curve::edwards::point::Affine;
use crate::curve::edwards::public::Sum;
use crate::curve::edwards::{Base, Error, Scalar, Words, reduce, to_bytes};
use crate::field::PlainWords;
use ed25519::Signature;
use sha2::{Digest, Sha512};

/// So many signatures share their doublings. Each takes 2.7 KiB of stack.
const CHUNK: usize = 8;

/// Checks that each signature is its key's signature of its message, for less than single checks cost.
///
/// It accepts all that `verify` does, and also what only RFC 8032's equation with the factor 8 does, which nobody but a
/// key's holder can make. Each equation is weighted by 128 bits that are hashed from the input, so it needs no random
/// source, and no allocator.
///
/// # Errors
///
/// If the lists differ in length, or any signature is wrong. The error does not tell which.
#[inline]
pub fn verify_batch(messages: &[&[u8]], signatures: &[Signature], keys: &[VerifyingKey]) -> Result<(), Error> {
    if messages.len() != signatures.len() || keys.len() != signatures.len() {
        return Err(Error::BatchLengths);
    }
    let mut chunks = messages.chunks(CHUNK).zip(signatures.chunks(CHUNK)).zip(keys.chunks(CHUNK));
    chunks.try_for_each(|((messages, signatures), keys)| verify_chunk(messages, signatures, keys))
}

#[inline]
fn verify_chunk(messages: &[&[u8]], signatures: &[Signature], keys: &[VerifyingKey]) -> Result<(), Error> {
    let (mut scalars, mut transcript) =
        ([[Scalar::default(); 2]; CHUNK], Sha512::new_with_prefix("twinlane Ed25519 batch"));
    for (((scalars, message), signature), key) in scalars.iter_mut().zip(messages).zip(signatures).zip(keys) {
        *scalars = [response(signature)?, Message::plain(&[message]).scalar(&[signature.r_bytes(), key.as_bytes()])];
        scalars.iter().for_each(|scalar| transcript.update(to_bytes(scalar.as_words())));
    }
    let transcript = Sha512::new_with_prefix(transcript.finalize());

    let (mut base, mut terms) = (Scalar::default(), [(Affine::default(), Words::default()); 2 * CHUNK]);
    for (two, start) in signatures.chunks(2).zip((0..).step_by(2)) {
        let points = Affine::decode_vartime([two[0].r_bytes(), two[two.len() - 1].r_bytes()]);
        for ((signature, r), index) in two.iter().zip(points).zip(start..) {
            let r = r.filter(|r| r.encode() == *signature.r_bytes()).ok_or(Error::InvalidSignature)?;
            let weight = reduce(&transcript.clone().chain_update([index as u8]).finalize()[..16]);
            let [s, k] = scalars[index];
            base -= weight * s;
            terms[2 * index] = (r, *weight.as_words());
            terms[2 * index + 1] = (keys[index].point, *(weight * k).as_words());
        }
    }
    let sum = Base::run(Sum { base: base.as_words(), terms: &terms });
    if sum.has_small_order_vartime() { Ok(()) } else { Err(Error::InvalidSignature) }
}
