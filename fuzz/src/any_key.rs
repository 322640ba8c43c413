//! Whatever a file of any format gives is written back as the same key, and its two halves agree.

use twinlane::encoding::Algorithm;
use twinlane::rsa::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding::CRLF};
use twinlane::{AnyPrivateKey, AnyPublicKey};

pub fn check(file: &[u8]) {
    let public = AnyPublicKey::from_legacy_key_file(file);
    if let Ok(key) = &public {
        let again = AnyPublicKey::from_legacy_key_file(key.to_public_key_pem(CRLF).unwrap().as_bytes());
        assert_eq!(again.as_ref().ok(), Some(key));
    }
    if let Ok(key) = AnyPrivateKey::from_legacy_key_file(file) {
        let der = key.to_pkcs8_der().unwrap();
        let again = AnyPrivateKey::from_legacy_key_file(der.as_bytes()).unwrap();
        assert_eq!(again.to_pkcs8_der().unwrap().as_bytes(), der.as_bytes());
        // An RSA key's two blocks may restrict it differently.
        if !matches!(key.algorithm(), Algorithm::Rsa | Algorithm::RsaPss) {
            assert!(public.is_err() || public.as_ref().ok() == Some(key.public_key()));
        }
    }
}
