//! X25519 and Ed25519 as families of keys.

use super::error::Error;
use super::family::{PrivateHalf, PublicHalf, Source};
use super::scheme::{Hash, Scheme};
#[cfg(feature = "x25519")]
use crate::backend::guard::guard_to_depth;
use crate::curve::edwards;
use crate::encoding::{Algorithm, Key};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;

/// What the two have in common. The braces hold the rest of each trait.
macro_rules! family {
    ($algorithm:ident, $secret:ty, $public:ty, { $($verifying:item)* }, { $($private:item)* }) => {
        impl PublicHalf for $public {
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
                Self::load(key) == Ok(*self)
            }

            #[inline]
            fn scheme(&self, _: Hash) -> Scheme {
                Scheme::Ed25519
            }

            #[inline]
            fn default_hash(&self) -> Hash {
                Hash::Sha512
            }

            #[inline]
            fn to_spki(&self) -> spki::Result<der::Document> {
                spki::EncodePublicKey::to_public_key_der(self)
            }

            $($verifying)*
        }

        impl PrivateHalf for $secret {
            #[inline]
            fn public(&self) -> Box<dyn PublicHalf> {
                Box::new(<$public>::from(self))
            }

            #[inline]
            fn duplicate(&self) -> Box<dyn PrivateHalf> {
                Box::new(self.clone())
            }

            #[inline]
            fn to_pkcs8(&self) -> pkcs8::Result<der::SecretDocument> {
                pkcs8::EncodePrivateKey::to_pkcs8_der(self)
            }

            $($private)*
        }
    };
}

#[cfg(feature = "ed25519")]
family!(
    Ed25519,
    edwards::ed25519::SigningKey,
    edwards::ed25519::VerifyingKey,
    {
        #[inline]
        fn verify(&self, scheme: Scheme, message: &[u8], signature: &[u8]) -> Result<(), Error> {
            if scheme != Scheme::Ed25519 {
                return Err(Error::WrongScheme(Algorithm::Ed25519, scheme));
            }
            if self.is_weak() {
                return Err(edwards::Error::SmallOrder.into());
            }
            let signature = ed25519::Signature::from_slice(signature).map_err(|_| Error::InvalidSignature)?;
            self.verify_strict(message, &signature).map_err(|_| Error::InvalidSignature)
        }
    },
    {
        #[inline]
        fn sign(&self, scheme: Scheme, _: &mut Source<'_>, message: &[u8]) -> Result<Vec<u8>, Error> {
            let sign = || signature::Signer::sign(self, message).to_vec();
            (scheme == Scheme::Ed25519).then(sign).ok_or(Error::WrongScheme(Algorithm::Ed25519, scheme))
        }

        #[inline]
        fn identifier(&self, _: Hash) -> spki::Result<spki::AlgorithmIdentifierOwned> {
            spki::DynSignatureAlgorithmIdentifier::signature_algorithm_identifier(self)
        }
    }
);

#[cfg(feature = "x25519")]
family!(
    X25519,
    edwards::x25519::StaticSecret,
    edwards::x25519::PublicKey,
    {
        #[inline]
        fn verify(&self, scheme: Scheme, _: &[u8], _: &[u8]) -> Result<(), Error> {
            Err(Error::WrongScheme(Algorithm::X25519, scheme))
        }
    },
    {
        #[inline]
        fn sign(&self, scheme: Scheme, _: &mut Source<'_>, _: &[u8]) -> Result<Vec<u8>, Error> {
            Err(Error::WrongScheme(Algorithm::X25519, scheme))
        }

        #[inline]
        fn agree(&self, peer: &dyn Any) -> Option<Result<zeroize::Zeroizing<Vec<u8>>, Error>> {
            let peer = peer.downcast_ref()?;
            let bytes = guard_to_depth(edwards::SHALLOW_DEPTH, || {
                let shared = self.diffie_hellman(peer);
                shared.was_contributory().then(|| shared.as_bytes().to_vec().into())
            });
            Some(bytes.ok_or(edwards::Error::SmallOrder.into()))
        }

        #[inline]
        fn identifier(&self, _: Hash) -> spki::Result<spki::AlgorithmIdentifierOwned> {
            Err(spki::Error::KeyMalformed)
        }
    }
);
