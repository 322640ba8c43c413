//! Diffie-Hellman key agreement, with the bytes of FourQlib and draft-ladd-cfrg-4q.
//!
//! ```
//! use twinlane::fourq::ecdh::{PublicKey, SecretKey};
//!
//! let mut rng = getrandom::SysRng;
//! let (alice, bob) = (SecretKey::generate(&mut rng)?, SecretKey::generate(&mut rng)?);
//!
//! // Either format gives the same secret. The longer one saves the receiver a square root.
//! let from_alice = PublicKey::from_slice(&alice.public_key().to_bytes())?;
//! let from_bob = PublicKey::from_slice(&bob.public_key().to_uncompressed())?;
//! assert_eq!(alice.diffie_hellman(&from_bob).as_bytes(), bob.diffie_hellman(&from_alice).as_bytes());
//! # Ok::<(), twinlane::fourq::Error>(())
//! ```

use super::encoding::{debug, words_to_bytes};
use super::scalar::{random_secret, reduce};
use super::{Error, Point, Scalar, SubgroupPoint};
use crate::backend::guard::guard_to_depth;
use core::fmt;
use ff::Field;
use group::cofactor::CofactorGroup;
use group::{Group, GroupEncoding, UncompressedEncoding};
use rand_core::TryCryptoRng;
use zeroize::{ZeroizeOnDrop, Zeroizing};

/// The stack that a multiple of any point takes, and that all else does.
const AGREEMENT_DEPTH: usize = 7680;
const DEPTH: usize = 3072;

/// A secret key: 32 bytes, read as a little-endian integer with no clamping.
#[derive(Clone)]
pub struct SecretKey {
    bytes: Zeroizing<[u8; 32]>,
    scalar: Zeroizing<Scalar>,
}

impl SecretKey {
    /// Draws a new key.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`].
    pub fn generate<R: TryCryptoRng + ?Sized>(rng: &mut R) -> Result<Self, Error> {
        guard_to_depth(DEPTH, || Self::from_bytes(&*random_secret(rng)?).map_err(|_| Error::RandomSource))
    }

    /// Takes a stored key.
    ///
    /// # Errors
    ///
    /// [`Error::ZeroSecret`], where FourQlib fails only at the key agreement.
    pub fn from_bytes(bytes: &[u8; 32]) -> Result<Self, Error> {
        guard_to_depth(DEPTH, || {
            let scalar = reduce(bytes);
            if scalar.is_zero().into() {
                Err(Error::ZeroSecret)
            } else {
                Ok(Self { bytes: Zeroizing::new(*bytes), scalar })
            }
        })
    }

    /// The secret bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.bytes
    }

    /// Computes the public key.
    pub fn public_key(&self) -> PublicKey {
        guard_to_depth(DEPTH, || PublicKey {
            point: SubgroupPoint::mul_by_generator(&self.scalar).into(),
            cleared: None,
        })
    }

    /// Multiplies the peer's point by 392 and by this key. The result is never the neutral point.
    pub fn diffie_hellman(&self, peer: &PublicKey) -> SharedSecret {
        guard_to_depth(AGREEMENT_DEPTH, || {
            let base = peer.cleared.unwrap_or_else(|| peer.point.clear_cofactor());
            let shared = Zeroizing::new(base * *self.scalar);
            let affine = Zeroizing::new(shared.0.to_affine());
            SharedSecret(Zeroizing::new(words_to_bytes(&affine[1].to_words())))
        })
    }
}

impl ZeroizeOnDrop for SecretKey {}

impl fmt::Debug for SecretKey {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SecretKey").finish_non_exhaustive()
    }
}

/// A public key: a point whose order is not small.
///
/// As in FourQlib it may lie outside the subgroup, since key agreement clears the cofactor. So 392 keys give the same
/// secret, and a protocol that must tell them apart hashes the keys' bytes with it.
#[derive(Clone, Copy)]
pub struct PublicKey {
    point: Point,
    /// 392 times the point, if decoding has computed it.
    cleared: Option<SubgroupPoint>,
}

impl PublicKey {
    /// Decodes a compressed key of 32 bytes or an uncompressed one of 64.
    ///
    /// # Errors
    ///
    /// Those of [`Point::from_slice`], or [`Error::SmallOrder`].
    pub fn from_slice(bytes: &[u8]) -> Result<Self, Error> {
        let point = Point::from_slice(bytes)?;
        let cleared = point.clear_cofactor();
        if cleared.is_identity().into() { Err(Error::SmallOrder) } else { Ok(Self { point, cleared: Some(cleared) }) }
    }

    /// The compressed encoding.
    pub fn to_bytes(&self) -> [u8; 32] {
        self.point.to_bytes()
    }

    /// The uncompressed encoding.
    pub fn to_uncompressed(&self) -> [u8; 64] {
        self.point.to_uncompressed().0
    }
}

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.point == other.point
    }
}

impl Eq for PublicKey {}

impl fmt::Debug for PublicKey {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        debug(formatter, "PublicKey", &self.to_bytes())
    }
}

/// The y coordinate of the shared point. It is not uniformly random: pass it through a key derivation function.
pub struct SharedSecret(Zeroizing<[u8; 32]>);

impl SharedSecret {
    /// The secret bytes.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl ZeroizeOnDrop for SharedSecret {}

impl fmt::Debug for SharedSecret {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("SharedSecret").finish_non_exhaustive()
    }
}
