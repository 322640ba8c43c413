//! The private key.

use super::in_place::InPlace;
use super::secrets::Secrets;
use super::{Error, MIN_BITS, MIN_LEGACY_BITS, PublicKey};
use crate::words::{long, with_large_frame};
use core::fmt;
use core::hash::{Hash, Hasher};
use zeroize::ZeroizeOnDrop;

/// A two-prime RSA private key, validated and ready for use.
///
/// Whatever its size, it takes 20 KiB on ARM and 10 KiB elsewhere. With the feature `alloc`, that is on the heap.
///
/// Read one with [`FromKeyFile`](crate::encoding::FromKeyFile), or with the strict traits of `pkcs1` and `pkcs8`, which
/// also write it. Loading checks that all the numbers agree, but not that the factors are prime: if they are not, private
/// operations fail with [`Error::Fault`].
pub struct PrivateKey {
    #[cfg(feature = "alloc")]
    pub(super) secrets: alloc::boxed::Box<Secrets>,
    #[cfg(not(feature = "alloc"))]
    pub(super) secrets: Secrets,
}

/// The numbers that make a private key, big-endian, with or without leading zeros.
#[derive(Clone, Copy)]
pub struct Components<'a> {
    /// `n`.
    pub modulus: &'a [u8],
    /// `e`.
    pub public_exponent: u64,
    /// `d`, an inverse of `e` modulo λ(n).
    pub private_exponent: &'a [u8],
    /// `p` and `q`, in either order. If both are empty, they are found from the other numbers.
    pub primes: [&'a [u8]; 2],
}

impl Components<'_> {
    #[inline]
    pub(super) fn write_to(self, secrets: &mut Secrets, min_bits: usize) -> Result<(), Error> {
        let Self { modulus, public_exponent, private_exponent: d, primes: [p, q] } = self;
        secrets.set(modulus, public_exponent, [d, p, q, &[], &[], &[]], min_bits)
    }
}

#[cfg(not(feature = "alloc"))]
impl InPlace for PrivateKey {
    const BLANK: Self = Self { secrets: Secrets::BLANK };
}

impl PrivateKey {
    /// Validates a key of 2048 to 8192 bits, and derives its remaining values.
    #[inline]
    pub fn from_components(components: Components<'_>) -> Result<Self, Error> {
        Self::build(&mut |secrets| components.write_to(secrets, MIN_BITS))
    }

    /// Like [`from_components`](Self::from_components), but accepts weak keys, down to 512 bits.
    #[inline]
    pub fn from_legacy_components(components: Components<'_>) -> Result<Self, Error> {
        Self::build(&mut |secrets| components.write_to(secrets, MIN_LEGACY_BITS))
    }

    #[inline(always)]
    pub(super) fn build<E>(fill: &mut dyn FnMut(&mut Secrets) -> Result<(), E>) -> Result<Self, E> {
        core::cfg_select! {
            feature = "alloc" => { Secrets::boxed(fill).map(|secrets| Self { secrets }) }
            _ => { Self::filled_by(&mut |key| fill(&mut key.secrets)) }
        }
    }

    /// The public half of the key.
    pub fn public_key(&self) -> &PublicKey {
        &self.secrets.public
    }
}

impl Clone for PrivateKey {
    #[inline]
    fn clone(&self) -> Self {
        with_large_frame::<{ size_of::<Secrets>() }, _>(|| Self { secrets: self.secrets.clone() })
    }

    /// The key stays at its address.
    #[inline]
    fn clone_from(&mut self, source: &Self) {
        with_large_frame::<{ size_of::<Secrets>() }, _>(|| self.secrets.clone_from(&source.secrets));
    }
}

impl AsRef<PublicKey> for PrivateKey {
    fn as_ref(&self) -> &PublicKey {
        self.public_key()
    }
}

/// Keys are equal if they have the same n, e and d.
impl PartialEq for PrivateKey {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.public_key() == other.public_key() && long::equal(&self.secrets.d, &other.secrets.d).reveal()
    }
}

impl Eq for PrivateKey {}

/// It hashes the public half alone.
impl Hash for PrivateKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.public_key().hash(state);
    }
}

impl ZeroizeOnDrop for PrivateKey {}

impl fmt::Debug for PrivateKey {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PrivateKey").field("public", self.public_key()).finish_non_exhaustive()
    }
}

impl fmt::Debug for Components<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Components").finish_non_exhaustive()
    }
}
