//! The named curves as a family of keys.

use super::error::Error;
use super::family::{PrivateHalf, PublicHalf, Source, Strength};
use super::scheme::{Hash, Scheme};
use crate::backend::guard::guard_to_depth;
use crate::curve::weierstrass::named::keys::{load_public_key, load_secret_key};
use crate::curve::{self, generate_key};
use crate::encoding::{self, Algorithm, Key};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use ecdsa::signature::hazmat::{PrehashVerifier, RandomizedPrehashSigner};
use ecdsa::{Signature, SigningKey, VerifyingKey};
use elliptic_curve::{PublicKey, SecretKey};
use zeroize::Zeroizing;

/// How to make the keys of one curve.
pub(super) struct Curve {
    algorithm: Algorithm,
    pub private: fn(Key<'_>) -> Result<Box<dyn PrivateHalf>, curve::Error>,
    pub public: fn(Key<'_>) -> Result<Box<dyn PublicHalf>, curve::Error>,
    pub generate: fn(&mut Source<'_>) -> Result<Box<dyn PrivateHalf>, curve::Error>,
}

impl Curve {
    #[inline]
    pub(super) fn named(algorithm: Algorithm, strength: Strength) -> Result<&'static Self, Error> {
        let curve = CURVES.iter().find(|curve| curve.algorithm == algorithm).ok_or(Error::Unsupported(algorithm))?;
        let is_weak = algorithm == Algorithm::P192 && strength != Strength::Legacy;
        if is_weak { Err(Error::WeakCurve(algorithm)) } else { Ok(curve) }
    }

    /// The curve that the key names, or else the one that its point shows.
    #[inline]
    pub(super) fn of(key: Key<'_>, strength: Strength) -> Result<&'static Self, Error> {
        let shown = |_| CURVES.iter().find(|curve| (curve.public)(key).is_ok()).map(|curve| curve.algorithm);
        Self::named(key.algorithm().map_or_else(shown, Some).ok_or(encoding::Error::UnnamedCurve)?, strength)
    }
}

/// The stack that signing and agreement take.
const fn depth<C: elliptic_curve::Curve>() -> usize {
    2048 + 240 * size_of::<elliptic_curve::FieldBytes<C>>()
}

/// The types of `ecdsa` have bounds that generic code can hardly state.
macro_rules! curves {
    ($($feature:literal $algorithm:ident $hash:ident $curve:ty;)*) => {
        const CURVES: &[Curve] = &[$(
            #[cfg(feature = $feature)]
            Curve {
                algorithm: Algorithm::$algorithm,
                private: |key| Ok(Box::new(SigningKey::from(load_secret_key::<$curve>(key)?))),
                public: |key| Ok(Box::new(load_public_key::<$curve>(key)?)),
                generate: |source| Ok(Box::new(SigningKey::from(generate_key::<$curve, _>(source)?))),
            },
        )*];

        $(#[cfg(feature = $feature)]
        impl PublicHalf for PublicKey<$curve> {
            #[inline]
            fn algorithm(&self) -> Algorithm {
                Algorithm::$algorithm
            }

            #[inline]
            fn duplicate(&self) -> Box<dyn PublicHalf> {
                Box::new(*self)
            }

            #[inline]
            fn equals(&self, other: &dyn Any) -> bool {
                other.downcast_ref() == Some(self)
            }

            #[inline]
            fn is_half_of(&self, key: Key<'_>) -> bool {
                load_public_key(key) == Ok(*self)
            }

            #[inline]
            fn scheme(&self, hash: Hash) -> Scheme {
                Scheme::Ecdsa(hash)
            }

            #[inline]
            fn default_hash(&self) -> Hash {
                Hash::$hash
            }

            #[inline]
            fn verify(&self, scheme: Scheme, digest: &[u8], signature: &[u8]) -> Result<(), Error> {
                let signature = match scheme {
                    Scheme::Ecdsa(_) => Signature::<$curve>::from_der(signature),
                    Scheme::EcdsaFixed(_) => Signature::from_slice(signature),
                    _ => return Err(Error::WrongScheme(self.algorithm(), scheme)),
                };
                let verify = |signature: Signature<_>| VerifyingKey::from(self).verify_prehash(digest, &signature.normalize_s());
                signature.and_then(verify).map_err(|_| Error::InvalidSignature)
            }

            #[inline]
            fn to_spki(&self) -> spki::Result<der::Document> {
                spki::EncodePublicKey::to_public_key_der(self)
            }
        }

        #[cfg(feature = $feature)]
        impl PrivateHalf for SigningKey<$curve> {
            #[inline]
            fn public(&self) -> Box<dyn PublicHalf> {
                Box::new(PublicKey::from(self.verifying_key()))
            }

            #[inline]
            fn duplicate(&self) -> Box<dyn PrivateHalf> {
                Box::new(self.clone())
            }

            #[inline]
            fn sign(&self, scheme: Scheme, source: &mut Source<'_>, digest: &[u8]) -> Result<Vec<u8>, Error> {
                let encode: fn(Signature<$curve>) -> Vec<u8> = match scheme {
                    Scheme::Ecdsa(_) => |signature| signature.to_der().as_bytes().to_vec(),
                    Scheme::EcdsaFixed(_) => |signature| signature.to_vec(),
                    _ => return Err(Error::WrongScheme(Algorithm::$algorithm, scheme)),
                };
                let signature = guard_to_depth(depth::<$curve>(), || self.sign_prehash_with_rng(source, digest).map(encode));
                signature.map_err(|_| curve::Error::RandomSource.into())
            }

            #[inline]
            fn agree(&self, peer: &dyn Any) -> Option<Result<Zeroizing<Vec<u8>>, Error>> {
                let peer = peer.downcast_ref::<PublicKey<$curve>>()?.as_affine();
                let shared = || elliptic_curve::ecdh::diffie_hellman(self.as_nonzero_scalar(), peer).raw_secret_bytes().to_vec();
                Some(Ok(Zeroizing::new(guard_to_depth(depth::<$curve>(), shared))))
            }

            #[inline]
            fn identifier(&self, hash: Hash) -> spki::Result<spki::AlgorithmIdentifierOwned> {
                Ok(ecdsa_identifier(hash))
            }

            #[inline]
            fn to_pkcs8(&self) -> pkcs8::Result<der::SecretDocument> {
                pkcs8::EncodePrivateKey::to_pkcs8_der(&SecretKey::from(self))
            }
        })*
    };
}

curves! {
    "p192" P192 Sha256 curve::p192::NistP192;
    "p256" P256 Sha256 curve::p256::NistP256;
    "p384" P384 Sha384 curve::p384::NistP384;
    "p521" P521 Sha512 curve::p521::NistP521;
    "secp256k1" Secp256k1 Sha256 curve::secp256k1::Secp256k1;
}

#[inline]
fn ecdsa_identifier(hash: Hash) -> spki::AlgorithmIdentifierOwned {
    let oid = match hash {
        Hash::Sha224 => ecdsa::ECDSA_SHA224_OID,
        Hash::Sha256 => ecdsa::ECDSA_SHA256_OID,
        Hash::Sha384 => ecdsa::ECDSA_SHA384_OID,
        Hash::Sha512 => ecdsa::ECDSA_SHA512_OID,
    };
    spki::AlgorithmIdentifierOwned { oid, parameters: None }
}
