//! RSA as a family of keys.

use super::error::Error;
use super::family::{PrivateHalf, PublicHalf, Source, Strength};
use super::scheme::{Hash, Scheme, with_hash};
use crate::encoding::usage::{HASHES, Usage};
use crate::encoding::{Algorithm, Key};
use crate::rsa::{self, Pkcs1v15Sign, PrivateKey, Pss, PublicKey, pkcs1v15, pss};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use der::referenced::RefToOwned;
use spki::DynSignatureAlgorithmIdentifier;

#[inline]
pub(super) fn min_bits(strength: Strength) -> usize {
    if strength == Strength::Legacy { rsa::MIN_LEGACY_BITS } else { rsa::MIN_BITS }
}

impl PublicHalf for PublicKey {
    #[inline]
    fn algorithm(&self) -> Algorithm {
        self.usage.algorithm()
    }

    #[inline]
    fn duplicate(&self) -> Box<dyn PublicHalf> {
        Box::new(self.clone())
    }

    #[inline]
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    #[inline]
    fn is_half_of(&self, key: Key<'_>) -> bool {
        self.is_half_of(key)
    }

    #[inline]
    fn scheme(&self, hash: Hash) -> Scheme {
        if self.usage == Usage::Any { Scheme::Pkcs1v15(hash) } else { Scheme::Pss(hash) }
    }

    #[inline]
    fn default_hash(&self) -> Hash {
        let is_named = |known: &Hash| matches!(self.usage, Usage::PssWith { hash, .. } if HASHES[usize::from(hash)].0 == known.oid());
        [Hash::Sha224, Hash::Sha384, Hash::Sha512].into_iter().find(is_named).unwrap_or(Hash::Sha256)
    }

    #[inline]
    fn verify(&self, scheme: Scheme, digest: &[u8], signature: &[u8]) -> Result<(), Error> {
        Ok(match scheme {
            Scheme::Pkcs1v15(hash) => self.verify(with_hash!(hash, |D| Pkcs1v15Sign::new::<D>()), digest, signature),
            Scheme::Pss(hash) => with_hash!(hash, |D| self.verify(Pss::<D>::new(), digest, signature)),
            _ => return Err(Error::WrongScheme(self.algorithm(), scheme)),
        }?)
    }

    #[inline]
    fn to_spki(&self) -> spki::Result<der::Document> {
        spki::EncodePublicKey::to_public_key_der(self)
    }
}

impl PrivateHalf for PrivateKey {
    #[inline]
    fn public(&self) -> Box<dyn PublicHalf> {
        self.public_key().duplicate()
    }

    #[inline]
    fn duplicate(&self) -> Box<dyn PrivateHalf> {
        Box::new(self.clone())
    }

    #[inline]
    fn sign(&self, scheme: Scheme, source: &mut Source<'_>, digest: &[u8]) -> Result<Vec<u8>, Error> {
        Ok(match scheme {
            Scheme::Pkcs1v15(hash) => {
                self.sign_with_rng(source, with_hash!(hash, |D| Pkcs1v15Sign::new::<D>()), digest)
            }
            Scheme::Pss(hash) => with_hash!(hash, |D| self.sign_with_rng(source, Pss::<D>::new(), digest)),
            _ => return Err(Error::WrongScheme(self.public_key().algorithm(), scheme)),
        }?)
    }

    #[inline]
    fn identifier(&self, hash: Hash) -> spki::Result<spki::AlgorithmIdentifierOwned> {
        if self.public_key().usage == Usage::Any {
            return Ok(pkcs1v15::identifier(hash.oid()).ref_to_owned());
        }
        with_hash!(hash, |D| pss::SigningKey::<D>::with_key(self).signature_algorithm_identifier())
    }

    #[inline]
    fn to_pkcs8(&self) -> pkcs8::Result<der::SecretDocument> {
        pkcs8::EncodePrivateKey::to_pkcs8_der(self)
    }
}
