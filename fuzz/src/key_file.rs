//! Whatever a file gives is written back as the same key, and no reader contradicts another.

use twinlane::curve::{p192, p256, p384, secp256k1};
use twinlane::encoding::Error::{SeveralKeys, UnnamedCurve};
use twinlane::encoding::{Algorithm, FromKeyFile};
use twinlane::rsa::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding::CRLF};
use twinlane::rsa::{PrivateKey, PublicKey, hazmat};

pub fn check(file: &[u8]) {
    let algorithm = Algorithm::of_key_file(file);
    if let Ok(key) = PrivateKey::from_legacy_key_file(file) {
        assert!(matches!(algorithm, Ok(Algorithm::Rsa | Algorithm::RsaPss) | Err(SeveralKeys)));
        let again = PrivateKey::from_legacy_key_file(key.to_pkcs8_pem(CRLF).unwrap().as_bytes()).unwrap();
        assert_eq!(again.to_pkcs8_der().unwrap().as_bytes(), key.to_pkcs8_der().unwrap().as_bytes());
        let mut block = vec![1; key.public_key().size()];
        block[0] = 0;
        assert!(matches!(hazmat::private_operation(&key, &mut block), Ok(()) | Err(twinlane::rsa::Error::Fault)));
    }
    if let Ok(key) = PublicKey::from_legacy_key_file(file) {
        assert_eq!(PublicKey::from_legacy_key_file(key.to_public_key_der().unwrap().as_bytes()), Ok(key));
    }
    macro_rules! curves {
        ($($module:ident $variant:ident),*) => {$(
            if let Ok(key) = $module::SecretKey::from_key_file(file) {
                assert!(matches!(algorithm, Ok(Algorithm::$variant) | Err(UnnamedCurve | SeveralKeys)));
                assert_eq!($module::SecretKey::from_key_file(key.to_pkcs8_der().unwrap().as_bytes()), Ok(key));
            }
            if let Ok(key) = $module::PublicKey::from_key_file(file) {
                assert_eq!($module::PublicKey::from_key_file(key.to_public_key_pem(CRLF).unwrap().as_bytes()), Ok(key));
            }
        )*};
    }
    curves!(p192 P192, p256 P256, p384 P384, secp256k1 Secp256k1);
}
