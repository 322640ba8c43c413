//! Keys of the built-in curves: files, generation and printing.

use crate::common::openssl::Scratch;
use crate::common::rng::{Failing, Stuck, seeded};
use crate::common::unhex;
use crate::curve::subjects::subject;
use der::Encode;
use twinlane::curve::ecdsa::signature::{Signer, Verifier};
use twinlane::curve::ecdsa::{DigestAlgorithm, Signature, SigningKey, VerifyingKey};
use twinlane::curve::elliptic_curve::pkcs8::{AssociatedOid, EncodePrivateKey, EncodePublicKey, LineEnding};
use twinlane::curve::elliptic_curve::{Group, PublicKey, SecretKey};
use twinlane::curve::{DeclaredCurve, Error, generate_key, numsp256d1, p192, p256, p384, p521, secp256k1};
use twinlane::encoding::{self, FromKeyFile};

fn fixture(name: &str) -> String {
    std::fs::read_to_string(format!("{}/tests/data/curve/{name}", env!("CARGO_MANIFEST_DIR"))).expect(name)
}

fn check_released_signature<C: DeclaredCurve + DigestAlgorithm>(name: &str, key: SecretKey<C>) {
    let (key, released) = (SigningKey::from(key), unhex(&fixture(&format!("{name}.signature.hex"))));
    let signature: Signature<C> = key.sign(b"twinlane");
    assert_eq!(signature.to_vec(), released, "{name}");
    assert!(key.verifying_key().verify(b"twinlane", &Signature::<C>::from_slice(&released).unwrap()).is_ok(), "{name}");
}

fn check_released_files<C: DeclaredCurve + DigestAlgorithm + AssociatedOid>(name: &str) {
    let [pkcs8, sec1, spki] = ["pkcs8", "sec1", "spki"].map(|format| fixture(&format!("{name}.{format}.pem")));
    let key = SecretKey::<C>::from_key_file(pkcs8.as_bytes()).unwrap();
    assert_eq!(SecretKey::from_key_file(sec1.as_bytes()), Ok(key.clone()));
    assert_eq!(PublicKey::from_key_file(spki.as_bytes()), Ok(key.public_key()));
    assert_eq!(*key.to_pkcs8_pem(LineEnding::LF).unwrap(), pkcs8);
    assert_eq!(*key.to_sec1_pem(LineEnding::LF).unwrap(), sec1);
    assert_eq!(key.public_key().to_public_key_pem(LineEnding::LF).unwrap(), spki);
    check_released_signature(name, key);
}

#[test]
fn keys_and_signatures_written_by_release_0_1_still_open() {
    check_released_files::<p192::NistP192>("0.1/p192");
    check_released_files::<p256::NistP256>("0.1/p256");
    check_released_files::<p384::NistP384>("0.1/p384");
    check_released_files::<secp256k1::Secp256k1>("0.1/secp256k1");
    let raw = numsp256d1::SecretKey::from_slice(&unhex(&fixture("0.1/numsp256d1.key.hex"))).unwrap();
    assert_eq!(*raw.public_key().to_sec1_bytes(), unhex(&fixture("0.1/numsp256d1.point.hex")));
    check_released_signature("0.1/numsp256d1", raw);
}

#[test]
fn keys_and_signatures_of_format_0_2_still_open() {
    check_released_files::<p521::NistP521>("0.2/p521");
}

fn check_openssls_files<C: DeclaredCurve + DigestAlgorithm + AssociatedOid>(name: &str) {
    let scratch = Scratch::recorded(&format!("files-{name}"));
    // This file starts with an EC PARAMETERS block.
    scratch.openssl(&format!("ecparam -name {name} -genkey -out key"));
    let key = SigningKey::<C>::from_key_file(&scratch.read("key")).unwrap();
    for command in
        ["pkey", "pkcs8 -topk8 -nocrypt -outform DER", "ec -outform DER -no_public", "ec -conv_form compressed"]
    {
        let file = scratch.openssl(&format!("{command} -in key"));
        assert_eq!(SigningKey::from_key_file(&file), Ok(key.clone()), "{name}: {command}");
    }
    for command in ["pkey", "pkey -pubout", "ec -pubout -outform DER -conv_form compressed"] {
        let file = scratch.openssl(&format!("{command} -in key"));
        assert_eq!(VerifyingKey::from_key_file(&file), Ok(*key.verifying_key()), "{name}: {command}");
    }

    let ours = generate_key::<C, _>(&mut seeded(9)).unwrap();
    for file in [ours.to_pkcs8_pem(LineEnding::LF).unwrap(), ours.to_sec1_pem(LineEnding::LF).unwrap()] {
        scratch.write("ours", &file);
        let public = scratch.openssl("pkey -in ours -pubout -outform DER");
        assert_eq!(public, ours.public_key().to_public_key_der().unwrap().as_bytes(), "{name}");
        scratch.openssl("pkey -in ours -check -noout");
    }
}

#[test]
fn key_files_pass_to_and_from_openssl() {
    check_openssls_files::<p192::NistP192>("P-192");
    check_openssls_files::<p256::NistP256>("P-256");
    check_openssls_files::<p384::NistP384>("P-384");
    check_openssls_files::<p521::NistP521>("P-521");
    check_openssls_files::<secp256k1::Secp256k1>("secp256k1");
}

#[test]
fn a_bad_key_file_gets_an_error_that_names_the_cause() {
    let curve = subject("P-256");
    let read = |private_key: &[u8], public_key: Option<&[u8]>| {
        let file = sec1::EcPrivateKey { private_key, parameters: Some(p256::NistP256::OID.into()), public_key };
        p256::SecretKey::from_key_file(&file.to_der().unwrap()).map(|key| key.to_bytes().to_vec())
    };
    let (one, generator) = (curve.scalar_bytes(&1_u8.into()), curve.sec1(&curve.g));
    assert_eq!(read(&[1], Some(&generator)), Ok(one.clone()));
    assert_eq!(read(&[&[0], &one[..]].concat(), None), Ok(one.clone()));
    for scalar in [vec![0; 32], curve.scalar_bytes(&curve.n), [&[1], &one[..]].concat()] {
        assert_eq!(read(&scalar, None), Err(Error::ScalarOutOfRange));
    }
    assert_eq!(read(&[2], Some(&generator)), Err(Error::KeyMismatch));
    assert_eq!(read(&one, Some(&[0])), Err(Error::Identity));
    assert_eq!(read(&one, Some(&generator[..64])), Err(Error::PointEncoding));
    assert_eq!(read(&one, Some(&[&generator[..64], &[0]].concat())), Err(Error::NotOnCurve));

    let wrong_curve = |error| matches!(error, Error::File(encoding::Error::WrongAlgorithm { .. }));
    assert!(p256::SecretKey::from_key_file(fixture("0.1/secp256k1.sec1.pem").as_bytes()).is_err_and(wrong_curve));
    assert!(p256::PublicKey::from_key_file(fixture("0.1/secp256k1.spki.pem").as_bytes()).is_err_and(wrong_curve));
    let public = p256::SecretKey::from_key_file(fixture("0.1/p256.spki.pem").as_bytes());
    assert_eq!(public, Err(Error::File(encoding::Error::NotPrivate)));
}

#[test]
fn a_stuck_or_failing_source_gives_no_key() {
    for byte in [0, 0x55, 0xff] {
        assert_eq!(generate_key::<p256::NistP256, _>(&mut Stuck(byte)), Err(Error::RandomSource));
        assert!(!bool::from(p256::ProjectivePoint::random(&mut Stuck(byte)).is_identity()));
    }
    assert_eq!(generate_key::<p256::NistP256, _>(&mut Failing), Err(Error::RandomSource));
    let mut rng = seeded(10);
    assert_ne!(generate_key::<p256::NistP256, _>(&mut rng).unwrap(), generate_key(&mut rng).unwrap());
}

#[test]
fn debug_prints_the_same_for_every_secret() {
    let [first, second] = [0x11, 0x22].map(|byte| {
        let key = p256::SecretKey::from_slice(&[byte; 32]).unwrap();
        let (scalar, shared) = (key.to_nonzero_scalar(), key.diffie_hellman(&key.public_key()));
        format!("{key:?} {scalar:?} {:?} {shared:?} {:?}", *scalar, SigningKey::from(&key))
    });
    assert_eq!(first, second);
}
