//! The traits of signers and verifiers, which are the same for both paddings.

use super::error::require;
use super::{Error, PublicKey, Signature};
use digest::{Digest, Output};

/// Implements the traits from a module's `SigningKey::sign_hash` and `VerifyingKey::verify_hash`.
macro_rules! signature_traits {
    ($($bound:ident)?) => {
        impl<D: Digest $(+ $bound)?, K: Borrow<PrivateKey>> signature::hazmat::RandomizedPrehashSigner<Signature> for SigningKey<D, K> {
            fn sign_prehash_with_rng<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                prehash: &[u8],
            ) -> signature::Result<Signature> {
                Ok(self.sign_hash(prehash, (&mut super::random::checked(rng) as &mut Random<'_>).into())?)
            }
        }

        impl<D: Digest $(+ $bound)?, K: Borrow<PrivateKey>> signature::RandomizedSigner<Signature> for SigningKey<D, K> {
            fn try_sign_with_rng<R: rand_core::TryCryptoRng + ?Sized>(
                &self,
                rng: &mut R,
                message: &[u8],
            ) -> signature::Result<Signature> {
                signature::hazmat::RandomizedPrehashSigner::sign_prehash_with_rng(self, rng, &D::digest(message))
            }
        }

        impl<D: Digest + digest::Update $(+ $bound)?, K: Borrow<PrivateKey>> signature::RandomizedDigestSigner<D, Signature> for SigningKey<D, K> {
            fn try_sign_digest_with_rng<R: rand_core::TryCryptoRng + ?Sized, F: Fn(&mut D) -> signature::Result<()>>(
                &self,
                rng: &mut R,
                feed: F,
            ) -> signature::Result<Signature> {
                let hash = super::signer::hash_fed_by(feed)?;
                signature::hazmat::RandomizedPrehashSigner::sign_prehash_with_rng(self, rng, &hash)
            }
        }

        impl<D: Digest $(+ $bound)?, K: Borrow<PublicKey>> signature::hazmat::PrehashVerifier<Signature> for VerifyingKey<D, K> {
            fn verify_prehash(&self, prehash: &[u8], signature: &Signature) -> signature::Result<()> {
                Ok(self.verify_hash(prehash, signature)?)
            }
        }

        impl<D: Digest $(+ $bound)?, K: Borrow<PublicKey>> signature::Verifier<Signature> for VerifyingKey<D, K> {
            fn verify(&self, message: &[u8], signature: &Signature) -> signature::Result<()> {
                Ok(self.verify_hash(&D::digest(message), signature)?)
            }
        }

        impl<D: Digest + digest::Update $(+ $bound)?, K: Borrow<PublicKey>> signature::DigestVerifier<D, Signature> for VerifyingKey<D, K> {
            fn verify_digest<F: Fn(&mut D) -> signature::Result<()>>(
                &self,
                feed: F,
                signature: &Signature,
            ) -> signature::Result<()> {
                Ok(self.verify_hash(&super::signer::hash_fed_by(feed)?, signature)?)
            }
        }

        impl<D> SigningKey<D> {
            /// Binds a key to this scheme.
            pub fn new(key: PrivateKey) -> Self {
                Self::with_key(key)
            }

            /// Generates a key, as [`PrivateKey::generate`] does.
            pub fn random<R: rand_core::TryCryptoRng + ?Sized>(rng: &mut R, bits: usize) -> Result<Self, Error> {
                PrivateKey::generate(rng, bits).map(Self::new)
            }
        }

        impl<D> VerifyingKey<D> {
            /// Binds a key to this scheme.
            pub fn new(key: PublicKey) -> Self {
                Self::with_key(key)
            }
        }

        impl<D> zeroize::ZeroizeOnDrop for SigningKey<D> {}

        #[cfg(feature = "alloc")]
        impl<D, K: Borrow<PrivateKey>> pkcs8::EncodePrivateKey for SigningKey<D, K> {
            fn to_pkcs8_der(&self) -> pkcs8::Result<der::SecretDocument> {
                self.key.borrow().to_pkcs8_der()
            }
        }

        #[cfg(feature = "alloc")]
        impl<D, K: Borrow<PublicKey>> spki::EncodePublicKey for VerifyingKey<D, K> {
            fn to_public_key_der(&self) -> spki::Result<der::Document> {
                self.key.borrow().to_public_key_der()
            }
        }

        super::signer::signature_traits!(@holds SigningKey PrivateKey, pkcs8::PrivateKeyInfoRef<'_>, pkcs8::Error);
        super::signer::signature_traits!(@holds VerifyingKey PublicKey, spki::SubjectPublicKeyInfoRef<'_>, spki::Error);
    };
    (@holds $holder:ident $key:ident, $info:ty, $error:ty) => {
        impl<D> From<$key> for $holder<D> {
            fn from(key: $key) -> Self {
                Self::new(key)
            }
        }

        impl<D> From<$holder<D>> for $key {
            fn from(holder: $holder<D>) -> Self {
                holder.key
            }
        }

        impl<D> TryFrom<$info> for $holder<D> {
            type Error = $error;

            fn try_from(info: $info) -> Result<Self, $error> {
                $key::try_from(info).map(Self::new)
            }
        }

        impl<D> crate::encoding::FromKeyFile for $holder<D> {
            type Error = Error;

            fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
                $key::from_key_file(contents).map(Self::new)
            }
        }

        impl<D, K: Borrow<$key>> AsRef<$key> for $holder<D, K> {
            fn as_ref(&self) -> &$key {
                self.key.borrow()
            }
        }

        impl<D, K: Clone> Clone for $holder<D, K> {
            fn clone(&self) -> Self {
                Self { key: self.key.clone(), ..*self }
            }
        }

        impl<D, K: Borrow<$key>> PartialEq for $holder<D, K> {
            fn eq(&self, other: &Self) -> bool {
                self.as_ref() == other.as_ref() && self.option == other.option
            }
        }

        impl<D, K: Borrow<$key>> Eq for $holder<D, K> {}

        impl<D, K: Borrow<$key>> core::fmt::Debug for $holder<D, K> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($holder)).field("key", self.as_ref()).finish_non_exhaustive()
            }
        }
    };
}
pub(super) use signature_traits;

pub(super) fn require_whole_hash<D: Digest>(prehash: &[u8]) -> Result<(), Error> {
    require(prehash.len() == <D as Digest>::output_size(), Error::Length)
}

pub(super) fn hash_fed_by<D: Digest>(feed: impl Fn(&mut D) -> signature::Result<()>) -> signature::Result<Output<D>> {
    let mut hasher = D::new();
    feed(&mut hasher)?;
    Ok(hasher.finalize())
}

/// Undoes the private operation, and lends the padded block to `is_valid`.
pub(super) fn verify_block(
    key: &PublicKey,
    signature: &Signature,
    is_valid: impl FnOnce(&mut [u8]) -> bool,
) -> Result<(), Error> {
    let mut block = signature.clone();
    require(key.apply(block.bytes_mut()).is_ok() && is_valid(block.bytes_mut()), Error::Verification)
}
