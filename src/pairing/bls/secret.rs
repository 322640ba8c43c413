//! Secret keys.

use super::{ProofOfPossession, ProvenKey, PublicKey, Purpose, Signature};
use crate::backend::guard::guard_to_depth;
use crate::field::bytes::write_be;
use crate::field::{FieldElement, PlainWords};
use crate::pairing::points::read_parts;
use crate::pairing::subgroup::{GroupParameters, ScalarField};
use crate::pairing::{Affine, Error, Projective, Subgroup};
use crate::words::MAX_WORDS;
use core::{fmt, iter};
use ff::{Field, PrimeField};
use group::Curve;
use hkdf::HkdfExtract;
use rand_core::TryCryptoRng;
use sha2::{Digest, Sha256};
use zeroize::{Zeroize, ZeroizeOnDrop, Zeroizing};

const SHORTEST_SEED: usize = 32;
/// The stack that making a key takes.
const KEY_DEPTH: usize = 4096;

type KeyBytes<G> = <<G as Subgroup>::Curve as GroupParameters>::ScalarBytes;

/// A key that signs in the group `G`. It is wiped on drop, and `Debug` does not print it.
#[derive(Clone)]
pub struct SecretKey<G: Subgroup>(Zeroizing<ScalarField<G>>);

impl<G: Subgroup> SecretKey<G> {
    /// A new key.
    ///
    /// # Errors
    ///
    /// If the source fails or is stuck.
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        guard_to_depth(KEY_DEPTH, || {
            let mut seed = Zeroizing::new([0; SHORTEST_SEED]);
            crate::random::fill(rng, seed.as_mut()).map_err(|_| Error::RandomSource)?;
            Self::from_seed(seed.as_ref(), &[])
        })
    }

    /// The draft's `KeyGen`, with the salt of its version 4, as EIP-2333 has it. Each `key_info` gives another key.
    ///
    /// # Errors
    ///
    /// If the seed, which must be secret and unpredictable, is shorter than 32 bytes.
    pub fn from_seed(seed: &[u8], key_info: &[u8]) -> Result<Self, Error> {
        guard_to_depth(KEY_DEPTH, || {
            if seed.len() < SHORTEST_SEED {
                return Err(Error::ShortSeed);
            }
            let length = (3 * ScalarField::<G>::NUM_BITS).div_ceil(16) as u16;
            let mut wide = Zeroizing::new([0; 12 * MAX_WORDS]);
            let wide = &mut wide[..length.into()];
            let mut salt = Sha256::digest(b"BLS-SIG-KEYGEN-SALT-");
            loop {
                let mut extractor = HkdfExtract::<Sha256>::new(Some(&salt));
                extractor.input_ikm(seed);
                extractor.input_ikm(&[0]);
                let (mut extracted, expander) = extractor.finalize();
                extracted.as_mut_slice().zeroize();
                expander.expand_multi_info(&[key_info, &length.to_be_bytes()], wide).expect("the output is short");
                if let Ok(key) = Self::new(FieldElement::reduce_be_bytes(wide)) {
                    return Ok(key);
                }
                salt = Sha256::digest(salt);
            }
        })
    }

    /// Reads a big-endian integer, as long as the group order.
    ///
    /// # Errors
    ///
    /// If the length is wrong, or the integer is zero or not below the order.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        guard_to_depth(KEY_DEPTH, || {
            Error::check_length(size_of::<KeyBytes<G>>(), bytes.len())?;
            let mut scalar = Zeroizing::new(ScalarField::<G>::ZERO);
            read_parts::<ScalarField<G>>(bytes, iter::once(scalar.words_mut()))?;
            Self::new(*scalar)
        })
    }

    /// What [`from_bytes`](Self::from_bytes) reads.
    pub fn to_bytes(&self) -> Zeroizing<KeyBytes<G>> {
        let mut bytes = Zeroizing::<KeyBytes<G>>::default();
        write_be(bytes.as_mut(), self.0.words());
        bytes
    }

    fn new(scalar: ScalarField<G>) -> Result<Self, Error> {
        if scalar.is_zero().into() { Err(Error::ZeroKey) } else { Ok(Self(Zeroizing::new(scalar))) }
    }

    /// Computes the public key, by one scalar multiplication.
    pub fn public_key(&self) -> PublicKey<G> {
        PublicKey(self.times(&Projective::generator()))
    }

    /// The public key, which its holder need not prove to itself.
    pub fn proven_key(&self) -> ProvenKey<G> {
        self.public_key().assume_possession()
    }

    /// Signs in constant time. The same key and message always give the same signature.
    pub fn sign(&self, message: &[u8]) -> Signature<G> {
        Signature(self.times(&Purpose::Signature.hash(message)))
    }

    /// The same in the basic scheme.
    pub fn sign_basic(&self, message: &[u8]) -> Signature<G> {
        Signature(self.times(&Purpose::Basic.hash(message)))
    }

    /// The proof that lets others aggregate this key.
    pub fn prove_possession(&self) -> ProofOfPossession<G> {
        ProofOfPossession(self.times(&Purpose::Possession.hash(self.public_key().to_bytes().as_ref())))
    }

    /// Projective coordinates would tell something of the scalar, so they stay under the guard.
    fn times<H: Subgroup<Curve = G::Curve>>(&self, point: &Projective<H>) -> Affine<H> {
        let scalar: &ScalarField<G> = &self.0;
        guard_to_depth(4096 + 72 * size_of::<Projective<H>>(), || (point * scalar).to_affine())
    }
}

impl<G: Subgroup> ZeroizeOnDrop for SecretKey<G> {}

impl<G: Subgroup> fmt::Debug for SecretKey<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SecretKey").finish_non_exhaustive()
    }
}

impl<G: Subgroup> signature::Signer<Signature<G>> for SecretKey<G> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<G>, signature::Error> {
        Ok(self.sign(message))
    }
}

impl<G: Subgroup> signature::Keypair for SecretKey<G> {
    type VerifyingKey = PublicKey<G>;

    fn verifying_key(&self) -> PublicKey<G> {
        self.public_key()
    }
}
