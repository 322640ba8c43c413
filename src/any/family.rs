//! What each family of keys provides.

use super::error::Error;
use super::scheme::{Hash, Scheme};
use crate::encoding::{Algorithm, Key};
use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::panic::{RefUnwindSafe, UnwindSafe};
use rand_core::{TryCryptoRng, TryRng};
use zeroize::Zeroizing;

pub(super) trait PublicHalf: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn algorithm(&self) -> Algorithm;

    fn duplicate(&self) -> Box<dyn PublicHalf>;

    fn equals(&self, other: &dyn Any) -> bool;

    /// Whether `key` is this one, or its private half.
    fn is_half_of(&self, key: Key<'_>) -> bool;

    fn scheme(&self, hash: Hash) -> Scheme;

    fn default_hash(&self) -> Hash;

    /// The digest has the length of the scheme's hash. For Ed25519 it is the whole message.
    fn verify(&self, scheme: Scheme, digest: &[u8], signature: &[u8]) -> Result<(), Error>;

    fn to_spki(&self) -> spki::Result<der::Document>;
}

pub(super) trait PrivateHalf: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn public(&self) -> Box<dyn PublicHalf>;

    fn duplicate(&self) -> Box<dyn PrivateHalf>;

    /// The digest has the length of the scheme's hash. For Ed25519 it is the whole message.
    fn sign(&self, scheme: Scheme, source: &mut Source<'_>, digest: &[u8]) -> Result<Vec<u8>, Error>;

    /// Nothing, unless the peer's key is of the same kind, and that kind has key agreement.
    #[inline]
    fn agree(&self, _peer: &dyn Any) -> Option<Result<Zeroizing<Vec<u8>>, Error>> {
        None
    }

    fn identifier(&self, hash: Hash) -> spki::Result<spki::AlgorithmIdentifierOwned>;

    fn to_pkcs8(&self) -> pkcs8::Result<der::SecretDocument>;
}

/// The caller's random source, behind one type. It says whether it filled the bytes.
pub(super) struct Source<'a>(pub &'a mut dyn FnMut(&mut [u8]) -> bool);

impl TryRng for Source<'_> {
    type Error = core::fmt::Error;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        rand_core::utils::next_word_via_fill(self)
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        rand_core::utils::next_word_via_fill(self)
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.0(bytes).then_some(()).ok_or(core::fmt::Error)
    }
}

impl TryCryptoRng for Source<'_> {}

/// Whether a constructor takes weak keys.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strength {
    Modern,
    Legacy,
}
