//! ECDSA on a run-time curve, with the nonces of RFC 6979. The `ecdsa` crate needs its curves at compile time.

use super::{Bytes, Curve, Point, PublicKey, SecretKey};
use crate::backend::guard::guard_to_depth;
use crate::curve::weierstrass::decoding::{MAX_BYTES, nonzero_scalar};
use crate::curve::weierstrass::error::Error;
use crate::curve::weierstrass::group_law::GroupLaw;
use crate::curve::weierstrass::named::uint_from_words;
use crate::field::{Arithmetic, RuntimeElement};
use core::fmt;
use der::asn1::{AnyRef, UintRef};
use der::{Decode, Reader};
use digest::Digest;
use digest::block_api::BlockSizeUser;
use rand_core::TryCryptoRng;
use rfc6979::KGenerator;
use rfc6979::bigint::U640;
use zeroize::Zeroizing;

/// An ECDSA signature: r and s, each from 1 to n - 1. Both s and n - s are valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature<'c> {
    curve: &'c Curve,
    r_s: [RuntimeElement; 2],
}

impl<'c> Signature<'c> {
    /// Decodes r and then s, each exactly as long as n.
    #[inline]
    pub fn from_bytes(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        let length = curve.scalars.byte_len();
        if bytes.len() != 2 * length {
            return Err(Error::SignatureEncoding);
        }
        Self::from_integers(curve, &bytes[..length], &bytes[length..])
    }

    /// Decodes strict DER.
    #[inline]
    pub fn from_der(curve: &'c Curve, bytes: &[u8]) -> Result<Self, Error> {
        let integers =
            || AnyRef::from_der(bytes)?.sequence(|reader| der::Result::Ok([reader.decode()?, reader.decode()?]));
        let [r, s]: [UintRef; 2] = integers().map_err(|_| Error::SignatureEncoding)?;
        Self::from_integers(curve, r.as_bytes(), s.as_bytes())
    }

    #[inline]
    fn from_integers(curve: &'c Curve, r: &[u8], s: &[u8]) -> Result<Self, Error> {
        let scalar = |bytes| nonzero_scalar(&curve.scalars, bytes).ok_or(Error::SignatureOutOfRange);
        Ok(Self { curve, r_s: [scalar(r)?, scalar(s)?] })
    }

    /// r and then s, each as long as n.
    #[inline]
    pub fn to_bytes(&self) -> Bytes {
        Bytes::new(&[], &self.curve.scalars, &self.r_s)
    }

    /// The DER encoding.
    #[inline]
    pub fn to_der(&self) -> Bytes {
        let bytes = self.to_bytes();
        let (r, s) = bytes.split_at(bytes.len() / 2);
        let encode = || Bytes::from_der(&[UintRef::new(r)?, UintRef::new(s)?]);
        encode().expect("two scalars fit the buffer")
    }
}

impl fmt::Debug for Signature<'_> {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Signature").field(&self.to_bytes()).finish()
    }
}

/// As many leading bits of the digest as n has, reduced.
#[inline]
fn digest_scalar(curve: &Curve, digest: &[u8]) -> RuntimeElement {
    let digest = &digest[..digest.len().min(curve.scalars.byte_len())];
    let excess = (8 * digest.len() as u32).saturating_sub(curve.scalars.bits());
    curve.scalars.reduce_be_bytes(&(U640::from_be_slice_truncated(digest, U640::BITS) >> excess).to_be_bytes())
}

/// The point's x modulo n; zero for the identity.
#[inline]
fn x_scalar(point: &Point) -> RuntimeElement {
    point.curve.scalars.reduce_be_bytes(&Bytes::new(&[], point.curve.field(), &[point.x()]))
}

impl<'c> SecretKey<'c> {
    /// Hashes the message with `D`, and signs it deterministically.
    pub fn sign<D: Digest + BlockSizeUser>(&self, message: &[u8]) -> Signature<'c> {
        self.sign_digest::<D>(&D::digest(message), &[])
    }

    /// Signs a digest of any length deterministically. `D` derives the nonce, and should be the digest's own hash.
    pub fn sign_prehash<D: Digest + BlockSizeUser>(&self, digest: &[u8]) -> Result<Signature<'c>, Error> {
        Ok(self.sign_digest::<D>(not_empty(digest)?, &[]))
    }

    /// Like [`sign_prehash`](Self::sign_prehash), with as many random bytes as n has added to the nonce's seed. The key
    /// stays safe if they are poor.
    pub fn sign_prehash_with_rng<D: Digest + BlockSizeUser, R: TryCryptoRng + ?Sized>(
        &self,
        rng: &mut R,
        digest: &[u8],
    ) -> Result<Signature<'c>, Error> {
        let mut extra = Zeroizing::new([0; MAX_BYTES]);
        let extra = &mut extra[..self.curve.scalars.byte_len()];
        rng.try_fill_bytes(extra).map_err(|_| Error::RandomSource)?;
        Ok(self.sign_digest::<D>(not_empty(digest)?, extra))
    }

    fn sign_digest<D: Digest + BlockSizeUser>(&self, digest: &[u8], extra: &[u8]) -> Signature<'c> {
        guard_to_depth(super::keys::DEPTH, || {
            let (curve, scalars) = (self.curve, &self.curve.scalars);
            let order: U640 = uint_from_words(curve.order());
            let mut nonces = KGenerator::<D, _>::new(self.to_bytes().as_bytes(), digest, extra, &order);
            let mut bytes = Zeroizing::new([0; MAX_BYTES]);
            let bytes = &mut bytes[..scalars.byte_len()];
            loop {
                nonces.fill_next_k(bytes);
                let nonce = Zeroizing::new(scalars.reduce_be_bytes(bytes));
                let r = x_scalar(&Zeroizing::new(curve.generator().multiply::<true>(&nonce)));
                let inverse = Zeroizing::new(scalars.invert(&nonce).unwrap_or(scalars.zero()));
                let sum = Zeroizing::new(scalars.add(&digest_scalar(curve, digest), &scalars.mul(&r, &self.scalar)));
                let s = scalars.mul(&inverse, &sum);
                if bool::from(!(scalars.is_zero(&r) | scalars.is_zero(&s))) {
                    return Signature { curve, r_s: [r, s] };
                }
            }
        })
    }
}

impl PublicKey<'_> {
    /// Verifies a signature of the message hashed with `D`, in variable time.
    pub fn verify<D: Digest>(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_prehash(&D::digest(message), signature)
    }

    /// Verifies a signature of a digest of any length, in variable time. Never take the digest from the signer: anyone
    /// can make up a digest and a signature that match.
    #[inline]
    pub fn verify_prehash(&self, digest: &[u8], signature: &Signature) -> Result<(), Error> {
        let (curve, scalars, [r, s]) = (self.0.curve, &self.0.curve.scalars, &signature.r_s);
        curve.check_same(signature.curve)?;
        let inverse = scalars.invert_vartime(s).ok_or(Error::SignatureOutOfRange)?;
        let multiples = scalars.mul_dual([&digest_scalar(curve, not_empty(digest)?), r], [&inverse; 2]);
        if x_scalar(&self.0.sum_with_generator_vartime(multiples)) == *r {
            Ok(())
        } else {
            Err(Error::InvalidSignature)
        }
    }
}

#[inline]
fn not_empty(digest: &[u8]) -> Result<&[u8], Error> {
    if digest.is_empty() { Err(Error::EmptyDigest) } else { Ok(digest) }
}
