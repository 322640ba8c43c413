//! Writes keys, through the traits of `pkcs1`, `pkcs8` and `spki`.
//!
//! This is mostly those crates' generic code. It is `inline`, so that only a program that writes keys compiles it.

use crate::backend::guard::guard_to_depth;
use crate::encoding::RSA_PSS;
use crate::encoding::usage::{HASHES, Usage};
use crate::rsa::secrets::Secrets;
use crate::rsa::{MAX_BYTES, PrivateKey, PublicKey, pss};
use crate::words::long::{self, Word};
use alloc::{vec, vec::Vec};
use der::asn1::{BitStringRef, OctetStringRef, UintRef};
use der::referenced::{OwnedToRef, RefToOwned};
use der::{Document, SecretDocument};
use spki::AlgorithmIdentifierOwned;
use zeroize::Zeroizing;

/// The stack that writing a private key takes.
const DEPTH: usize = 4096;

/// The big-endian bytes of several integers, in one buffer of equal parts.
#[inline]
fn bytes_of(integers: &[&[Word]], part: usize) -> Zeroizing<Vec<u8>> {
    let mut bytes = Zeroizing::new(vec![0; integers.len() * part]);
    bytes.chunks_exact_mut(part).zip(integers).for_each(|(bytes, integer)| long::write_be(bytes, integer));
    bytes
}

impl Secrets {
    #[inline]
    fn encode(&self) -> der::Result<SecretDocument> {
        let (e, [dp, dq], size) = (long::from_u64(self.public.exponent()), &self.exponents, MAX_BYTES);
        let bytes = bytes_of(&[self.public.n(), &e, &self.d, self.p(), self.q(), dp, dq, &self.coefficient], size);
        let integer = |index: usize| UintRef::new(&bytes[index * size..][..size]);
        SecretDocument::encode_msg(&pkcs1::RsaPrivateKeyRef {
            modulus: integer(0)?,
            public_exponent: integer(1)?,
            private_exponent: integer(2)?,
            prime1: integer(3)?,
            prime2: integer(4)?,
            exponent1: integer(5)?,
            exponent2: integer(6)?,
            coefficient: integer(7)?,
            other_prime_infos: None,
        })
    }
}

impl PublicKey {
    #[inline]
    fn identifier(&self) -> der::Result<AlgorithmIdentifierOwned> {
        match self.usage {
            Usage::Any => Ok(pkcs1::ALGORITHM_ID.ref_to_owned()),
            Usage::Pss => Ok(AlgorithmIdentifierOwned { oid: RSA_PSS, parameters: None }),
            Usage::PssWith { hash, salt_length } => pss::identifier(HASHES[usize::from(hash)].0, salt_length),
        }
    }

    #[inline]
    fn encode(&self) -> der::Result<Document> {
        Document::encode_msg(&pkcs1::RsaPublicKeyRef {
            modulus: UintRef::new(&bytes_of(&[self.n()], self.size()))?,
            public_exponent: UintRef::new(&self.exponent().to_be_bytes())?,
        })
    }
}

impl pkcs1::EncodeRsaPrivateKey for PrivateKey {
    #[inline]
    fn to_pkcs1_der(&self) -> pkcs1::Result<SecretDocument> {
        guard_to_depth(DEPTH, || Ok(self.secrets.encode()?))
    }
}

impl pkcs1::EncodeRsaPublicKey for PublicKey {
    #[inline]
    fn to_pkcs1_der(&self) -> pkcs1::Result<Document> {
        Ok(self.encode()?)
    }
}

impl pkcs8::EncodePrivateKey for PrivateKey {
    #[inline]
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        guard_to_depth(DEPTH, || {
            let (inner, algorithm) = (self.secrets.encode()?, self.public_key().identifier()?);
            pkcs8::PrivateKeyInfoRef::new(algorithm.owned_to_ref(), OctetStringRef::new(inner.as_bytes())?).try_into()
        })
    }
}

impl spki::EncodePublicKey for PublicKey {
    #[inline]
    fn to_public_key_der(&self) -> spki::Result<Document> {
        let (inner, algorithm) = (self.encode()?, self.identifier()?);
        let subject_public_key = BitStringRef::from_bytes(inner.as_bytes())?;
        spki::SubjectPublicKeyInfoRef { algorithm: algorithm.owned_to_ref(), subject_public_key }.try_into()
    }
}
