//! Verifying many signatures at once.

use super::{PublicKey, Purpose, Signature, cancelling, operands, verdict};
use crate::field::FieldElement;
use crate::pairing::subgroup::{BaseField, ScalarField};
use crate::pairing::{Affine, Error, Gt, Projective, Subgroup};
use core::array;
use ff::PrimeField;
use group::Curve;
use sha2::{Digest, Sha512};

/// So many signatures enter one sum of multiples.
const CHUNK: usize = 32;

/// Checks that each signature is its key's signature of its message, with one pairing for each and one more.
///
/// The keys need no proof of possession. Each equation is weighted by a number of at least 128 bits, hashed from the
/// whole batch, so that wrong signatures cannot be made to cancel and no random source is needed.
///
/// # Errors
///
/// If the batch is empty, or any signature is wrong. The error does not tell which.
pub fn verify_batch<G: Subgroup>(batch: &[(PublicKey<G>, &[u8], Signature<G>)]) -> Result<(), Error> {
    if batch.is_empty() {
        return Err(Error::EmptyList);
    }
    let mut transcript = Sha512::new_with_prefix("twinlane BLS batch ").chain_update(G::SUITE);
    for (key, message, signature) in batch {
        transcript.update(key.to_bytes());
        transcript.update(signature.to_bytes());
        transcript.update((message.len() as u64).to_be_bytes());
        transcript.update(message);
    }
    let transcript = Sha512::new_with_prefix(transcript.finalize());
    let weight = |index: usize| {
        let bytes = if BaseField::<G>::NUM_BITS < 400 { 16 } else { 24 };
        let digest = transcript.clone().chain_update((index as u64).to_be_bytes()).finalize();
        ScalarField::<G>::reduce_be_bytes(&digest[..bytes])
    };

    let mut signatures = Projective::<G>::default();
    for (number, chunk) in batch.chunks(CHUNK).enumerate() {
        let points: [Affine<G>; CHUNK] =
            array::from_fn(|index| chunk.get(index).map(|item| item.2.0).unwrap_or_default());
        let weights: [_; CHUNK] = array::from_fn(|index| weight(number * CHUNK + index));
        signatures += Projective::sum_of_multiples_vartime(&points[..chunk.len()], &weights[..chunk.len()])?;
    }
    let pairs = batch.iter().enumerate().map(|(index, (key, message, _))| {
        let (p, q) = operands(Purpose::Signature.hash::<G>(message).to_affine(), key.0);
        ((p * weight(index)).to_affine(), q)
    });
    verdict::<G>(Gt::product_of_pairings(pairs.chain([cancelling(signatures.to_affine())])))
}
