//! The signatures of certificates and handshakes.

use crate::key_exchange::uncompressed;
use rustls::SignatureScheme;
use rustls::crypto::WebPkiSupportedAlgorithms;
use rustls::pki_types::{AlgorithmIdentifier, InvalidSignature, SignatureVerificationAlgorithm, alg_id};
use sha2::digest::const_oid::AssociatedOid;
use sha2::{Digest, Sha256, Sha384, Sha512};
use twinlane::curve::ecdsa::signature::hazmat::PrehashVerifier;
use twinlane::curve::ecdsa::{Signature, VerifyingKey};
use twinlane::curve::{ed25519, p256::NistP256, p384::NistP384, p521::NistP521};
use twinlane::rsa::pkcs1::DecodeRsaPublicKey;
use twinlane::rsa::{self, Pkcs1v15Sign, Pss};

/// Takes the key, the message and the signature.
type Verify = fn(&[u8], &[u8], &[u8]) -> Option<()>;

#[derive(Debug)]
struct Verifier {
    key: AlgorithmIdentifier,
    signature: AlgorithmIdentifier,
    verify: Verify,
}

impl SignatureVerificationAlgorithm for Verifier {
    fn verify_signature(&self, key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), InvalidSignature> {
        (self.verify)(key, message, signature).ok_or(InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        self.key
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.signature
    }
}

/// One curve's verifiers, with SHA-256, SHA-384 and SHA-512.
macro_rules! ecdsa {
    ($curve:ty, $key:ident) => {
        ecdsa!($curve, $key, ECDSA_SHA256 Sha256, ECDSA_SHA384 Sha384, ECDSA_SHA512 Sha512)
    };
    ($curve:ty, $key:ident, $($signature:ident $hash:ty),*) => {
        [$(Verifier {
            key: alg_id::$key,
            signature: alg_id::$signature,
            verify: |key, message, signature| {
                let (key, signature) = (uncompressed::<$curve>(key)?, Signature::<$curve>::from_der(signature).ok()?);
                VerifyingKey::from(key).verify_prehash(&<$hash>::digest(message), &signature).ok()
            },
        }),*]
    };
}

const fn pss<D: Digest>(signature: AlgorithmIdentifier) -> Verifier {
    let verify = |key: &[u8], message: &[u8], signature: &[u8]| {
        let scheme = Pss::<D>::new_with_salt(<D as Digest>::output_size());
        rsa::PublicKey::from_pkcs1_der(key).ok()?.verify(scheme, &D::digest(message), signature).ok()
    };
    Verifier { key: alg_id::RSA_ENCRYPTION, signature, verify }
}

const fn pkcs1<D: Digest + AssociatedOid>(signature: AlgorithmIdentifier) -> Verifier {
    let verify = |key: &[u8], message: &[u8], signature: &[u8]| {
        rsa::PublicKey::from_pkcs1_der(key).ok()?.verify(Pkcs1v15Sign::new::<D>(), &D::digest(message), signature).ok()
    };
    Verifier { key: alg_id::RSA_ENCRYPTION, signature, verify }
}

static P256: [Verifier; 3] = ecdsa!(NistP256, ECDSA_P256);
static P384: [Verifier; 3] = ecdsa!(NistP384, ECDSA_P384);
static P521: [Verifier; 3] = ecdsa!(NistP521, ECDSA_P521);
static PSS: [Verifier; 3] = [
    pss::<Sha256>(alg_id::RSA_PSS_SHA256),
    pss::<Sha384>(alg_id::RSA_PSS_SHA384),
    pss::<Sha512>(alg_id::RSA_PSS_SHA512),
];
/// RFC 4055 asks that the last three, whose identifiers lack the `NULL`, be accepted too.
static PKCS1: [Verifier; 6] = [
    pkcs1::<Sha256>(alg_id::RSA_PKCS1_SHA256),
    pkcs1::<Sha384>(alg_id::RSA_PKCS1_SHA384),
    pkcs1::<Sha512>(alg_id::RSA_PKCS1_SHA512),
    pkcs1::<Sha256>(AlgorithmIdentifier::from_slice(b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x01\x0b")),
    pkcs1::<Sha384>(AlgorithmIdentifier::from_slice(b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x01\x0c")),
    pkcs1::<Sha512>(AlgorithmIdentifier::from_slice(b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x01\x0d")),
];
static ED25519: Verifier = Verifier {
    key: alg_id::ED25519,
    signature: alg_id::ED25519,
    verify: |key, message, signature| {
        ed25519::VerifyingKey::try_from(key).ok()?.verify_strict(message, &signature.try_into().ok()?).ok()
    },
};

pub static ALGORITHMS: WebPkiSupportedAlgorithms = WebPkiSupportedAlgorithms {
    all: &[
        &P256[0], &P256[1], &P256[2], &P384[0], &P384[1], &P384[2], &P521[0], &P521[1], &P521[2], &ED25519, &PSS[0],
        &PSS[1], &PSS[2], &PKCS1[0], &PKCS1[1], &PKCS1[2], &PKCS1[3], &PKCS1[4], &PKCS1[5],
    ],
    // TLS 1.3 takes the first of each list. In TLS 1.2 a scheme names no curve.
    mapping: &[
        (SignatureScheme::ECDSA_NISTP256_SHA256, &[&P256[0], &P384[0], &P521[0]]),
        (SignatureScheme::ECDSA_NISTP384_SHA384, &[&P384[1], &P256[1], &P521[1]]),
        (SignatureScheme::ECDSA_NISTP521_SHA512, &[&P521[2], &P384[2], &P256[2]]),
        (SignatureScheme::ED25519, &[&ED25519]),
        (SignatureScheme::RSA_PSS_SHA256, &[&PSS[0]]),
        (SignatureScheme::RSA_PSS_SHA384, &[&PSS[1]]),
        (SignatureScheme::RSA_PSS_SHA512, &[&PSS[2]]),
        (SignatureScheme::RSA_PKCS1_SHA256, &[&PKCS1[0]]),
        (SignatureScheme::RSA_PKCS1_SHA384, &[&PKCS1[1]]),
        (SignatureScheme::RSA_PKCS1_SHA512, &[&PKCS1[2]]),
    ],
};
