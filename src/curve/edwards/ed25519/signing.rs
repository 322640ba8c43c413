//! Secret keys, and signing.

use super::hashing::Message;
use super::verifying::VerifyingKey;
use crate::backend::guard::guard_to_depth;
use crate::curve::edwards::secret::BaseMultiple;
use crate::curve::edwards::{Base, COMB_DEPTH, Error, Scalar, clamped, random_secret, reduce, to_bytes};
use crate::field::PlainWords;
use core::fmt;
use digest::consts::U64;
use ed25519::Signature;
use rand_core::{CryptoRng, TryCryptoRng};
use sha2::{Digest, Sha512};
use subtle::ConstantTimeEq;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// A secret key with its public key, wiped on drop. No call takes the two apart, since signing with another public key
/// would reveal the secret.
#[derive(Clone)]
pub struct SigningKey {
    seed: Zeroizing<[u8; 32]>,
    scalar: Zeroizing<Scalar>,
    /// What makes the nonces secret.
    prefix: Zeroizing<[u8; 32]>,
    public: VerifyingKey,
}

impl SigningKey {
    /// The key of these bytes, which may be any.
    #[inline]
    pub fn from_bytes(seed: &[u8; 32]) -> Self {
        guard_to_depth(COMB_DEPTH, || {
            let mut digest = Zeroizing::new([0; 64]);
            Sha512::new_with_prefix(seed).finalize_into((&mut *digest).into());
            let halves = digest.as_chunks::<32>().0;
            let scalar = Zeroizing::new(reduce(&*Zeroizing::new(to_bytes(&clamped(&halves[0])))));
            let public = VerifyingKey::from_point(Base::run(BaseMultiple(scalar.as_words())));
            Self { seed: Zeroizing::new(*seed), scalar, prefix: Zeroizing::new(halves[1]), public }
        })
    }

    /// Reads the secret key and then its public key. Refuses any other public key.
    #[inline]
    pub fn from_keypair_bytes(bytes: &[u8; 64]) -> Result<Self, Error> {
        guard_to_depth(COMB_DEPTH, || {
            let halves = bytes.as_chunks::<32>().0;
            Some(Self::from_bytes(&halves[0]))
                .filter(|key| *key.public.as_bytes() == halves[1])
                .ok_or(Error::KeyMismatch)
        })
    }

    /// A new key, or an error if the source fails or is stuck.
    pub fn try_generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        guard_to_depth(COMB_DEPTH, || random_secret(rng).map(|seed| Self::from_bytes(&seed)))
    }

    /// A new key. It cannot report a stuck source.
    pub fn generate<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
        guard_to_depth(COMB_DEPTH, || {
            let mut seed = Zeroizing::new([0; 32]);
            rng.fill_bytes(&mut *seed);
            Self::from_bytes(&seed)
        })
    }

    /// The secret bytes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.seed
    }

    /// A copy of them.
    #[inline]
    pub fn to_bytes(&self) -> [u8; 32] {
        *self.seed
    }

    /// What [`from_keypair_bytes`](Self::from_keypair_bytes) reads.
    #[inline]
    pub fn to_keypair_bytes(&self) -> [u8; 64] {
        core::array::from_fn(|index| if index < 32 { self.seed[index] } else { self.public.as_bytes()[index - 32] })
    }

    /// The public key.
    #[inline]
    pub fn verifying_key(&self) -> VerifyingKey {
        self.public
    }

    /// Ed25519ph: signs the message that `hash` has taken in, under a context of at most 255 bytes.
    pub fn sign_prehashed<D: Digest<OutputSize = U64>>(
        &self,
        hash: D,
        context: Option<&[u8]>,
    ) -> Result<Signature, Error> {
        Message::prehashed(&[&hash.finalize()], context).map(|message| self.sign_message(message))
    }

    /// Ed25519ctx: signs a message under a context of 1 to 255 bytes.
    #[inline]
    pub fn sign_with_context(&self, message: &[u8], context: &[u8]) -> Result<Signature, Error> {
        Message::with_context(&[message], context).map(|message| self.sign_message(message))
    }

    /// Verifies with the public key, by the rule of `Verifier::verify`.
    #[inline]
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.public.check(Message::plain(&[message]), signature).map(drop)
    }

    #[inline]
    fn sign_message(&self, message: Message<'_>) -> Signature {
        guard_to_depth(COMB_DEPTH, || {
            let nonce = Zeroizing::new(message.scalar(&[&self.prefix]));
            let r = Base::run(BaseMultiple(nonce.as_words())).encode();
            let product = Zeroizing::new(message.scalar(&[&r, self.public.as_bytes()]) * *self.scalar);
            Signature::from_components(r, to_bytes((*product + *nonce).as_words()))
        })
    }
}

impl signature::Signer<Signature> for SigningKey {
    #[inline]
    fn try_sign(&self, message: &[u8]) -> signature::Result<Signature> {
        Ok(self.sign_message(Message::plain(&[message])))
    }
}

impl signature::MultipartSigner<Signature> for SigningKey {
    #[inline]
    fn try_multipart_sign(&self, pieces: &[&[u8]]) -> signature::Result<Signature> {
        Ok(self.sign_message(Message::plain(pieces)))
    }
}

impl AsRef<VerifyingKey> for SigningKey {
    #[inline]
    fn as_ref(&self) -> &VerifyingKey {
        &self.public
    }
}

impl signature::KeypairRef for SigningKey {
    type VerifyingKey = VerifyingKey;
}

impl spki::SignatureAlgorithmIdentifier for SigningKey {
    type Params = der::AnyRef<'static>;

    const SIGNATURE_ALGORITHM_IDENTIFIER: spki::AlgorithmIdentifierRef<'static> = ed25519::pkcs8::ALGORITHM_ID;
}

impl From<[u8; 32]> for SigningKey {
    #[inline]
    fn from(seed: [u8; 32]) -> Self {
        Self::from_bytes(&Zeroizing::new(seed))
    }
}

impl From<&[u8; 32]> for SigningKey {
    #[inline]
    fn from(seed: &[u8; 32]) -> Self {
        Self::from_bytes(seed)
    }
}

impl TryFrom<&[u8]> for SigningKey {
    type Error = Error;

    #[inline]
    fn try_from(seed: &[u8]) -> Result<Self, Error> {
        seed.try_into().map(Self::from_bytes).map_err(|_| Error::KeyLength)
    }
}

impl From<&SigningKey> for VerifyingKey {
    #[inline]
    fn from(key: &SigningKey) -> Self {
        key.public
    }
}

impl PartialEq for SigningKey {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.seed.ct_eq(&*other.seed).into()
    }
}

impl Eq for SigningKey {}

impl ZeroizeOnDrop for SigningKey {}

impl fmt::Debug for SigningKey {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey").field("public", &self.public).finish_non_exhaustive()
    }
}
