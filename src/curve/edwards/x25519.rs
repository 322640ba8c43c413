//! X25519 key agreement (RFC 7748), with the names of the `x25519-dalek` crate.
//!
//! Any 32 bytes are a key. A peer's key of small order gives the shared secret zero, which
//! [`was_contributory`](SharedSecret::was_contributory) reports. Derive keys from the secret with a KDF.
//!
//! ```
//! use twinlane::curve::x25519::{EphemeralSecret, PublicKey};
//!
//! let ours = EphemeralSecret::try_random_from_rng(&mut getrandom::SysRng)?;
//! let theirs = EphemeralSecret::try_random_from_rng(&mut getrandom::SysRng)?;
//! let (our_public, their_public) = (PublicKey::from(&ours), PublicKey::from(&theirs));
//!
//! let shared = ours.diffie_hellman(&their_public);
//! assert!(shared.was_contributory());
//! assert_eq!(shared.as_bytes(), theirs.diffie_hellman(&our_public).as_bytes());
//! # Ok::<(), twinlane::curve::x25519::Error>(())
//! ```

use super::secret::{BaseMultipleU, Ladder};
use super::{
    Base, COMB_DEPTH, LADDER_DEPTH, SHALLOW_DEPTH, clamped, coordinate, files, random_secret, to_bytes, to_words,
};
use crate::backend::guard::guard_to_depth;
use crate::field::PlainWords;
use core::fmt;
use core::hash::{Hash, Hasher};
use rand_core::{CryptoRng, TryCryptoRng};
use zeroize::{ZeroizeOnDrop, Zeroizing};

pub use super::error::Error;
pub use pkcs8;

/// The u of the base point, 9.
pub const X25519_BASEPOINT_BYTES: [u8; 32] = {
    let mut bytes = [0; 32];
    bytes[0] = 9;
    bytes
};

/// RFC 7748's function of a scalar, which it clamps, and a coordinate.
#[inline]
pub fn x25519(k: [u8; 32], u: [u8; 32]) -> [u8; 32] {
    *agree(&Zeroizing::new(k), &PublicKey(u)).0
}

#[inline]
fn agree(secret: &[u8; 32], peer: &PublicKey) -> SharedSecret {
    guard_to_depth(LADDER_DEPTH, || {
        let product = Zeroizing::new(Base::run(Ladder { scalar: &clamped(secret), u: coordinate(&peer.0).as_words() }));
        SharedSecret(Zeroizing::new(to_bytes(&product)))
    })
}

/// A coordinate u, little-endian. Keys are equal if they stand for the same u.
#[derive(Clone, Copy, Debug, Eq)]
pub struct PublicKey([u8; 32]);

impl From<[u8; 32]> for PublicKey {
    #[inline]
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

impl PartialEq for PublicKey {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        coordinate(&self.0) == coordinate(&other.0)
    }
}

impl Hash for PublicKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        coordinate(&self.0).as_words().hash(state);
    }
}

macro_rules! opaque {
    ($name:ident) => {
        impl ZeroizeOnDrop for $name {}

        impl fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

macro_rules! secret {
    ($(#[$attribute:meta])* $name:ident, $receiver:ty) => {
        $(#[$attribute])*
        pub struct $name(Zeroizing<[u8; 32]>);

        impl $name {
            /// A new secret, or an error if the source fails or is stuck.
            pub fn try_random_from_rng<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
                guard_to_depth(COMB_DEPTH, || random_secret(rng).map(Self))
            }

            /// A new secret. It cannot report a stuck source.
            pub fn random_from_rng<R: CryptoRng + ?Sized>(rng: &mut R) -> Self {
                guard_to_depth(COMB_DEPTH, || {
                    let mut secret = Self(Zeroizing::default());
                    rng.fill_bytes(&mut *secret.0);
                    secret
                })
            }

            /// A new secret from the system's source.
            ///
            /// # Panics
            ///
            /// If that fails.
            #[cfg(feature = "getrandom")]
            #[inline]
            pub fn random() -> Self {
                Self::try_random_from_rng(&mut getrandom::SysRng).expect("the system's random source")
            }

            /// The secret that is shared with the holder of that key.
            #[inline]
            pub fn diffie_hellman(self: $receiver, peer: &PublicKey) -> SharedSecret {
                agree(&self.0, peer)
            }
        }

        impl From<&$name> for PublicKey {
            #[inline]
            fn from(secret: &$name) -> Self {
                guard_to_depth(COMB_DEPTH, || Self(to_bytes(&Base::run(BaseMultipleU(&clamped(&secret.0))))))
            }
        }

        opaque!($name);
    };
}

secret! {
    /// A secret for one exchange, which cannot be exported. It is wiped on drop.
    EphemeralSecret, Self
}

secret! {
    /// A secret for several exchanges, which cannot be exported. It is wiped on drop.
    #[derive(Clone)]
    ReusableSecret, &Self
}

secret! {
    /// A secret that can be stored. It is wiped on drop.
    #[derive(Clone)]
    StaticSecret, &Self
}

impl From<[u8; 32]> for StaticSecret {
    #[inline]
    fn from(bytes: [u8; 32]) -> Self {
        Self(Zeroizing::new(bytes))
    }
}

/// The u of the shared point, wiped on drop.
pub struct SharedSecret(Zeroizing<[u8; 32]>);

impl SharedSecret {
    /// False if the peer's key had a small order, so that the secret is zero whatever ours was.
    #[must_use]
    #[inline]
    pub fn was_contributory(&self) -> bool {
        guard_to_depth(SHALLOW_DEPTH, || !crate::words::is_zero(&to_words(&self.0)).reveal())
    }
}

opaque!(SharedSecret);

macro_rules! as_bytes {
    ($($name:ident),*) => {$(
        impl $name {
            /// The 32 bytes.
            #[inline]
            pub fn as_bytes(&self) -> &[u8; 32] {
                &self.0
            }

            /// A copy of them.
            #[inline]
            pub fn to_bytes(&self) -> [u8; 32] {
                *self.as_bytes()
            }
        }

        impl AsRef<[u8]> for $name {
            #[inline]
            fn as_ref(&self) -> &[u8] {
                self.as_bytes()
            }
        }
    )*};
}
as_bytes!(PublicKey, StaticSecret, SharedSecret);

files::key_files!(X25519, StaticSecret, PublicKey, |bytes: &[u8; 32]| Ok(PublicKey(*bytes)));
