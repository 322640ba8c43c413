//! Public keys, signatures and proofs, and their verification.

use super::{Purpose, cancelling, operands, verdict};
use crate::pairing::{Affine, Error, Gt, Projective, Subgroup};
use core::iter;
use group::{Curve, CurveAffine, GroupEncoding};

/// A key that verifies signatures in the group `G`: a point of the other group, and never its identity.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct PublicKey<G: Subgroup>(pub(super) Affine<G::Partner>);

/// A public key whose holder is known to have its secret key.
///
/// Nothing else can be aggregated:
///
/// ```compile_fail,E0308
/// use twinlane::pairing::Subgroup;
/// use twinlane::pairing::bls::{PublicKey, Signature};
///
/// fn check<G: Subgroup>(signature: Signature<G>, keys: &[PublicKey<G>]) -> bool {
///     signature.verify_same_message(keys, b"message").is_ok()
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ProvenKey<G: Subgroup>(PublicKey<G>);

/// A signature, or an aggregate of signatures.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Signature<G: Subgroup>(pub(super) Affine<G>);

/// A key's signature of itself, under a domain tag that no message has.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct ProofOfPossession<G: Subgroup>(pub(super) Affine<G>);

/// Checks a signature against hashes and their keys. The identity is never a valid signature.
fn check<G: Subgroup>(
    signature: Affine<G>,
    signed: impl Iterator<Item = (Projective<G>, PublicKey<G>)>,
) -> Result<(), Error> {
    if signature.is_identity().into() {
        return Err(Error::InvalidSignature);
    }
    let pairs = signed.map(|(hash, key)| operands(hash.to_affine(), key.0));
    verdict::<G>(Gt::product_of_pairings(pairs.chain([cancelling(signature)])))
}

impl<G: Subgroup> PublicKey<G> {
    /// Reads a compressed point.
    ///
    /// # Errors
    ///
    /// Unless it is a point of the subgroup other than the identity.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_point(Affine::decode_compressed(bytes)?)
    }

    /// The compressed point.
    pub fn to_bytes(&self) -> <Affine<G::Partner> as GroupEncoding>::Repr {
        self.0.to_bytes()
    }

    /// The key with this point.
    ///
    /// # Errors
    ///
    /// If it is the identity.
    pub fn from_point(point: Affine<G::Partner>) -> Result<Self, Error> {
        if point.is_identity().into() { Err(Error::ZeroKey) } else { Ok(Self(point)) }
    }

    /// The secret multiple of the generator.
    pub fn to_point(&self) -> Affine<G::Partner> {
        self.0
    }

    /// Checks one signature.
    ///
    /// # Errors
    ///
    /// If it is not this key's signature of the message.
    pub fn verify(&self, message: &[u8], signature: &Signature<G>) -> Result<(), Error> {
        check(signature.0, iter::once((Purpose::Signature.hash(message), *self)))
    }

    /// Checks one signature of the basic scheme.
    ///
    /// # Errors
    ///
    /// If it is not this key's signature of the message.
    pub fn verify_basic(&self, message: &[u8], signature: &Signature<G>) -> Result<(), Error> {
        check(signature.0, iter::once((Purpose::Basic.hash(message), *self)))
    }

    /// Admits the key to aggregation.
    ///
    /// # Errors
    ///
    /// If the proof is not this key's.
    pub fn verify_possession(&self, proof: &ProofOfPossession<G>) -> Result<ProvenKey<G>, Error> {
        check(proof.0, iter::once((Purpose::Possession.hash(self.to_bytes().as_ref()), *self)))?;
        Ok(ProvenKey(*self))
    }

    /// Admits a key whose possession was checked before it was stored, or by other means, as Ethereum's deposits are.
    ///
    /// **With one unchecked key, its maker can forge aggregates in the name of all the others.**
    pub fn assume_possession(&self) -> ProvenKey<G> {
        ProvenKey(*self)
    }
}

impl<G: Subgroup> ProvenKey<G> {
    /// The key itself.
    pub fn public_key(&self) -> &PublicKey<G> {
        &self.0
    }

    /// The key that verifies what all of these keys have signed together.
    ///
    /// # Errors
    ///
    /// If there is no key, or the keys sum to the identity.
    pub fn aggregate(keys: &[Self]) -> Result<Self, Error> {
        PublicKey::from_point(sum(keys.iter().map(|key| &key.0.0))?).map(Self)
    }
}

fn sum<'a, G: Subgroup>(mut points: impl Iterator<Item = &'a Affine<G>>) -> Result<Affine<G>, Error> {
    let first = points.next().ok_or(Error::EmptyList)?.to_curve();
    Ok(points.fold(first, |sum, point| sum + point).to_affine())
}

impl<G: Subgroup> Signature<G> {
    /// One signature that stands for all of these, which may be aggregates themselves.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn aggregate(signatures: &[Self]) -> Result<Self, Error> {
        sum(signatures.iter().map(|signature| &signature.0)).map(Self)
    }

    /// Checks an aggregate of one message with two pairings: the draft's `FastAggregateVerify`.
    ///
    /// # Errors
    ///
    /// If there is no key, the keys sum to the identity, or not exactly these keys have signed the message.
    pub fn verify_same_message(&self, keys: &[ProvenKey<G>], message: &[u8]) -> Result<(), Error> {
        ProvenKey::aggregate(keys)?.0.verify(message, self)
    }

    /// Checks an aggregate of one message for each key: the draft's `AggregateVerify`. Messages may repeat.
    ///
    /// # Errors
    ///
    /// If the list is empty, or the aggregate is not that of exactly these signatures.
    pub fn verify_aggregate(&self, signed: &[(ProvenKey<G>, &[u8])]) -> Result<(), Error> {
        if signed.is_empty() {
            return Err(Error::EmptyList);
        }
        check(self.0, signed.iter().map(|(key, message)| (Purpose::Signature.hash(message), key.0)))
    }

    /// The basic scheme's `AggregateVerify`.
    ///
    /// # Errors
    ///
    /// If the list is empty, a message repeats, or the aggregate is not that of exactly these signatures.
    #[cfg(feature = "alloc")]
    pub fn verify_aggregate_basic(&self, signed: &[(PublicKey<G>, &[u8])]) -> Result<(), Error> {
        match signed.iter().map(|(_, message)| message).collect::<alloc::collections::BTreeSet<_>>().len() {
            0 => Err(Error::EmptyList),
            distinct if distinct < signed.len() => Err(Error::RepeatedMessage),
            _ => check(self.0, signed.iter().map(|(key, message)| (Purpose::Basic.hash(message), *key))),
        }
    }

    /// The signature with this point, such as one interpolated from threshold shares.
    pub fn from_point(point: Affine<G>) -> Self {
        Self(point)
    }

    /// The secret multiple of the message's hash.
    pub fn to_point(&self) -> Affine<G> {
        self.0
    }
}

macro_rules! encoded_as_point {
    ($($type:ident),*) => {$(
        impl<G: Subgroup> $type<G> {
            /// Reads a compressed point.
            ///
            /// # Errors
            ///
            /// Unless it is a point of the subgroup. The identity can be read, but never verifies.
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                Affine::decode_compressed(bytes).map(Self)
            }

            /// The compressed point.
            pub fn to_bytes(&self) -> <Affine<G> as GroupEncoding>::Repr {
                self.0.to_bytes()
            }
        }
    )*};
}
encoded_as_point!(Signature, ProofOfPossession);

impl<G: Subgroup> signature::Verifier<Signature<G>> for PublicKey<G> {
    fn verify(&self, message: &[u8], signature: &Signature<G>) -> Result<(), signature::Error> {
        Self::verify(self, message, signature).map_err(|_| signature::Error::new())
    }
}
