//! The files of RFC 8410.

use crate::common::unhex;
use pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding::LF};
use twinlane::curve::ed25519::{Error, Signer, SigningKey, VerifyingKey};
use twinlane::curve::x25519::{PublicKey, StaticSecret};
use twinlane::encoding::{self, Algorithm, FromKeyFile};

fn sample(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/curve/0.2/{name}", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

#[test]
fn keys_and_signatures_of_format_0_2_still_open() {
    macro_rules! check {
        ($name:literal, $secret:ty, $public:ty) => {{
            let [pkcs8, spki] = ["pkcs8", "spki"].map(|format| sample(&format!("{}.{format}.pem", $name)));
            let key = <$secret>::from_key_file(pkcs8.as_bytes()).unwrap();
            assert_eq!([&pkcs8, &spki].map(|file| <$public>::from_key_file(file.as_bytes())), [Ok((&key).into()); 2]);
            assert_eq!(*key.to_pkcs8_pem(LF).unwrap(), pkcs8);
            assert_eq!(<$public>::from(&key).to_public_key_pem(LF).unwrap(), spki);
            key
        }};
    }
    check!("x25519", StaticSecret, PublicKey);
    let signature = check!("ed25519", SigningKey, VerifyingKey).sign(b"twinlane");
    assert_eq!(signature.to_vec(), unhex(&sample("ed25519.signature.hex")));
}

#[test]
fn a_bad_key_file_gets_an_error_that_names_the_cause() {
    let read = |file: &[u8]| SigningKey::from_key_file(file).map(|key| key.to_bytes());
    let with_public = |public: &[u8]| {
        [&unhex("3051 020101 300506032b6570 04220420")[..], &[7; 32], &[0x81, 0x21, 0], public].concat()
    };
    assert_eq!(read(&with_public(SigningKey::from([7; 32]).verifying_key().as_bytes())), Ok([7; 32]));
    assert_eq!(read(&with_public(&[9; 32])), Err(Error::KeyMismatch));
    assert_eq!(read(&[unhex("302d 020100 300506032b6570 0421041f"), vec![7; 31]].concat()), Err(Error::KeyLength));
    assert_eq!(read(sample("ed25519.spki.pem").as_bytes()), Err(encoding::Error::NotPrivate.into()));
    let found = Algorithm::X25519;
    assert_eq!(read(sample("x25519.pkcs8.pem").as_bytes()), Err(encoding::Error::WrongAlgorithm { found }.into()));
    let off_curve = [unhex("302a 300506032b6570 032100 02"), vec![0; 31]].concat();
    assert_eq!(VerifyingKey::from_key_file(&off_curve), Err(Error::NotOnCurve));
}
