//! Private keys, and signing with them.

use rustls::crypto::KeyProvider;
use rustls::pki_types::{PrivateKeyDer, SubjectPublicKeyInfoDer};
use rustls::sign::{Signer, SigningKey};
use rustls::{Error, OtherError, SignatureAlgorithm, SignatureScheme};
use std::sync::Arc;
use twinlane::AnyPrivateKey;
use twinlane::any::{Hash, Scheme};
use twinlane::encoding::Algorithm;
use twinlane::rsa::pkcs8::EncodePublicKey;

/// What each kind of key can sign, the preferred first.
const SCHEMES: [(Algorithm, SignatureScheme, Scheme); 10] = [
    (Algorithm::Rsa, SignatureScheme::RSA_PSS_SHA256, Scheme::Pss(Hash::Sha256)),
    (Algorithm::Rsa, SignatureScheme::RSA_PSS_SHA384, Scheme::Pss(Hash::Sha384)),
    (Algorithm::Rsa, SignatureScheme::RSA_PSS_SHA512, Scheme::Pss(Hash::Sha512)),
    (Algorithm::Rsa, SignatureScheme::RSA_PKCS1_SHA256, Scheme::Pkcs1v15(Hash::Sha256)),
    (Algorithm::Rsa, SignatureScheme::RSA_PKCS1_SHA384, Scheme::Pkcs1v15(Hash::Sha384)),
    (Algorithm::Rsa, SignatureScheme::RSA_PKCS1_SHA512, Scheme::Pkcs1v15(Hash::Sha512)),
    (Algorithm::P256, SignatureScheme::ECDSA_NISTP256_SHA256, Scheme::Ecdsa(Hash::Sha256)),
    (Algorithm::P384, SignatureScheme::ECDSA_NISTP384_SHA384, Scheme::Ecdsa(Hash::Sha384)),
    (Algorithm::P521, SignatureScheme::ECDSA_NISTP521_SHA512, Scheme::Ecdsa(Hash::Sha512)),
    (Algorithm::Ed25519, SignatureScheme::ED25519, Scheme::Ed25519),
];

fn because(cause: impl std::error::Error + Send + Sync + 'static) -> Error {
    Error::Other(OtherError(Arc::new(cause)))
}

/// Hands rustls a key that twinlane has read, from any file that it reads, such as an encrypted one.
///
/// # Errors
///
/// Unless the key is for RSA, P-256, P-384, P-521 or Ed25519. rustls has no schemes for an RSA-PSS key.
pub fn signing_key(key: AnyPrivateKey) -> Result<Arc<dyn SigningKey>, Error> {
    let algorithm = key.algorithm();
    if !SCHEMES.iter().any(|scheme| scheme.0 == algorithm) {
        return Err(Error::General(format!(
            "the key is for {algorithm}; TLS needs RSA, P-256, P-384, P-521 or Ed25519"
        )));
    }
    let public = key.public_key().to_public_key_der().map_err(because)?.into_vec();
    Ok(Arc::new(Key { private: Arc::new(key), public }))
}

#[derive(Debug)]
pub struct Loader;

impl KeyProvider for Loader {
    fn load_private_key(&self, key: PrivateKeyDer<'static>) -> Result<Arc<dyn SigningKey>, Error> {
        signing_key(AnyPrivateKey::from_key_file(zeroize::Zeroizing::new(key).secret_der()).map_err(because)?)
    }
}

#[derive(Debug)]
struct Key {
    private: Arc<AnyPrivateKey>,
    public: Vec<u8>,
}

impl SigningKey for Key {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn Signer>> {
        let algorithm = self.private.algorithm();
        let (_, name, scheme) =
            SCHEMES.into_iter().find(|(kind, name, _)| *kind == algorithm && offered.contains(name))?;
        Some(Box::new(Chosen { key: Arc::clone(&self.private), name, scheme }))
    }

    fn public_key(&self) -> Option<SubjectPublicKeyInfoDer<'_>> {
        Some(self.public[..].into())
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        match self.private.algorithm() {
            Algorithm::Rsa => SignatureAlgorithm::RSA,
            Algorithm::Ed25519 => SignatureAlgorithm::ED25519,
            _ => SignatureAlgorithm::ECDSA,
        }
    }
}

#[derive(Debug)]
struct Chosen {
    key: Arc<AnyPrivateKey>,
    name: SignatureScheme,
    scheme: Scheme,
}

impl Signer for Chosen {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        self.key.sign(self.scheme, &mut getrandom::SysRng, message).map(Vec::from).map_err(because)
    }

    fn scheme(&self) -> SignatureScheme {
        self.name
    }
}
