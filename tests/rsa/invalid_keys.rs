//! Keys that must be refused, and secrets that must not be printed.

use super::model::{Model, prime, sequence};
use num_bigint::BigUint;
use sha2::Sha256;
use twinlane::encoding::{self, FromKeyFile};
use twinlane::rsa::pkcs1::{DecodeRsaPrivateKey, DecodeRsaPublicKey, EncodeRsaPublicKey};
use twinlane::rsa::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use twinlane::rsa::{Components, Error, PrivateKey, PublicKey, pkcs1v15, pss};

fn power_of_two(exponent: usize) -> BigUint {
    BigUint::from(1u8) << exponent
}

#[test]
fn each_inconsistency_is_named() {
    type Case = (&'static str, fn(&mut Model), Error);
    let of_components: [Case; 17] = [
        ("p = 0", |key| key.p = 0u8.into(), Error::Primes),
        ("q = 0", |key| key.q = 0u8.into(), Error::Primes),
        ("p = 1, q = n", |key| (key.p, key.q) = (1u8.into(), key.n.clone()), Error::Primes),
        ("p = n, q = 1", |key| (key.p, key.q) = (key.n.clone(), 1u8.into()), Error::Primes),
        ("p = q", |key| (key.n, key.q) = (&key.p * &key.p, key.p.clone()), Error::Primes),
        ("n is not pq", |key| key.n += 2u8, Error::Primes),
        ("p overflows", |key| key.p += power_of_two(8192), Error::Primes),
        ("even n", |key| (key.n, key.p) = (&key.n * 2u8, &key.p * 2u8), Error::EvenModulus),
        ("n = 0", |key| key.n = 0u8.into(), Error::ModulusTooSmall),
        ("e = 0", |key| key.e = 0u8.into(), Error::PublicExponent),
        ("e = 1", |key| (key.e, key.d) = (1u8.into(), 1u8.into()), Error::PublicExponent),
        ("even e", |key| key.e += 1u8, Error::PublicExponent),
        ("d = 0", |key| key.d = 0u8.into(), Error::PrivateExponent),
        ("d is right only for p", |key| key.d += &key.p - 1u8, Error::PrivateExponent),
        ("d is right only for q", |key| key.d += &key.q - 1u8, Error::PrivateExponent),
        (
            "a wrong d, and no primes",
            |key| (key.d, key.p, key.q) = (&key.d + 2u8, 0u8.into(), 0u8.into()),
            Error::PrivateExponent,
        ),
        ("d overflows", |key| key.d += power_of_two(8192), Error::PrivateExponent),
    ];
    let of_files: [Case; 8] = [
        ("e of 65 bits", |key| key.e += power_of_two(64), Error::PublicExponent),
        ("wrong dP", |key| key.dp += 2u8, Error::CrtValue),
        ("wrong dQ", |key| key.dq += 2u8, Error::CrtValue),
        ("dP overflows", |key| key.dp += power_of_two(8192), Error::CrtValue),
        ("wrong qInv", |key| key.q_inverse += 1u8, Error::CrtValue),
        ("qInv = 0", |key| key.q_inverse = 0u8.into(), Error::CrtValue),
        ("unreduced qInv", |key| key.q_inverse += &key.p, Error::CrtValue),
        ("pInv for qInv", |key| key.q_inverse = key.p.modinv(&key.q).unwrap(), Error::CrtValue),
    ];
    let sound = Model::of_sizes(1024, 1024, 65537);
    for (index, (name, damage, error)) in of_components.into_iter().chain(of_files).enumerate() {
        let mut model = sound.clone();
        damage(&mut model);
        assert_eq!(PrivateKey::from_key_file(&model.pkcs1()).unwrap_err(), error, "{name}");
        assert_eq!(PublicKey::from_key_file(&model.pkcs1()), Err(error), "{name}");
        assert!(PrivateKey::from_pkcs1_der(&model.pkcs1()).is_err(), "{name}");
        if index < of_components.len() {
            assert_eq!(model.through(PrivateKey::from_components).unwrap_err(), error, "{name}");
        }
    }
}

#[test]
fn factors_with_a_common_divisor_are_refused() {
    let mut model = Model::small();
    (model.p, model.q) = (prime(512, 0) * 3u8, prime(512, 1) * 3u8);
    (model.n, model.e) = (&model.p * &model.q, 65537u32.into());
    model.d = model.e.modinv(&((&model.p - 1u8) * (&model.q - 1u8))).unwrap();
    assert_eq!(model.through(PrivateKey::from_legacy_components).unwrap_err(), Error::Primes);
}

#[test]
fn the_limits_on_size_are_exact() {
    let modulus = |bits: usize| (power_of_two(bits - 1) + 1u8).to_bytes_be();
    let (small, large) = (Err(Error::ModulusTooSmall), Err(Error::ModulusTooLarge));
    let cases = [
        (511, small, small),
        (512, small, Ok(512)),
        (2047, small, Ok(2047)),
        (2048, Ok(2048), Ok(2048)),
        (8192, Ok(8192), Ok(8192)),
        (8193, large, large),
    ];
    for (bits, default, legacy) in cases {
        assert_eq!(PublicKey::from_components(&modulus(bits), 3).map(|key| key.bits()), default);
        assert_eq!(PublicKey::from_legacy_components(&modulus(bits), 3).map(|key| key.bits()), legacy);
    }
    assert_eq!(PublicKey::from_components(&[], 3), Err(Error::ModulusTooSmall));
}

#[test]
fn a_weak_key_needs_a_legacy_constructor() {
    let model = Model::small();
    let key = model.through(PrivateKey::from_legacy_components).unwrap();
    let public = key.public_key();
    assert_eq!(model.through(PrivateKey::from_components).unwrap_err(), Error::ModulusTooSmall);
    assert_eq!(PrivateKey::from_key_file(&model.pkcs1()).unwrap_err(), Error::ModulusTooSmall);
    assert!(PrivateKey::from_pkcs1_der(&model.pkcs1()).is_err());
    assert!(PrivateKey::from_pkcs8_der(key.to_pkcs8_der().unwrap().as_bytes()).is_err());
    assert!(PublicKey::from_pkcs1_der(public.to_pkcs1_der().unwrap().as_bytes()).is_err());
    let spki = public.to_public_key_der().unwrap();
    assert!(PublicKey::from_public_key_der(spki.as_bytes()).is_err());
    assert_eq!(PublicKey::from_key_file(spki.as_bytes()), Err(Error::ModulusTooSmall));
    assert_eq!(PublicKey::from_legacy_key_file(spki.as_bytes()).as_ref(), Ok(public));
}

#[test]
fn a_modulus_of_a_megabyte_is_refused() {
    let huge = BigUint::from_bytes_le(&vec![0x7f; 1_000_000]);
    assert_eq!(PublicKey::from_components(&huge.to_bytes_be(), 3), Err(Error::ModulusTooLarge));
    let public = sequence(&[&huge, &3u8.into()]);
    assert_eq!(PublicKey::from_key_file(&public), Err(Error::ModulusTooLarge));
    assert!(PublicKey::from_pkcs1_der(&public).is_err());
    let private = Model { n: huge, ..Model::small() }.pkcs1();
    assert_eq!(PrivateKey::from_key_file(&private).unwrap_err(), Error::ModulusTooLarge);
    assert!(PrivateKey::from_pkcs1_der(&private).is_err());
    let pem = format!("-----BEGIN PUBLIC KEY-----\n{}\n-----END PUBLIC KEY-----\n", "MIIB".repeat(250_000));
    assert_eq!(PublicKey::from_key_file(pem.as_bytes()), Err(Error::ModulusTooLarge));
}

#[test]
fn every_truncation_is_refused() {
    let model = Model::of_sizes(256, 256, 3);
    let key = model.key();
    let pkcs8 = key.to_pkcs8_der().unwrap();
    let spki = key.public_key().to_public_key_der().unwrap();
    for der in [&model.pkcs1(), pkcs8.as_bytes(), spki.as_bytes()] {
        assert!(PublicKey::from_legacy_key_file(der).is_ok());
        for length in 0..der.len() {
            let error = PublicKey::from_legacy_key_file(&der[..length]).unwrap_err();
            assert!(length < 5 || error == Error::File(encoding::Error::Malformed), "{length}: {error}");
        }
    }
    let pem = key.to_pkcs8_pem(Default::default()).unwrap();
    for length in "-----BEGIN PRIVATE KEY-----\nM".len()..pem.find("END").unwrap() {
        let error = PrivateKey::from_legacy_key_file(&pem.as_bytes()[..length]).unwrap_err();
        assert_eq!(error, Error::File(encoding::Error::UnterminatedPem));
    }
}

#[test]
fn no_changed_byte_gives_a_private_key() {
    let der = Model::of_sizes(256, 256, 3).key().to_pkcs8_der().unwrap();
    for place in 0..der.as_bytes().len() {
        let mut damaged = der.as_bytes().to_vec();
        damaged[place] ^= 1 << (place % 8);
        assert!(PrivateKey::from_legacy_key_file(&damaged).is_err(), "byte {place}");
    }
}

#[test]
fn debug_prints_no_secret() {
    let model = Model::small();
    let key = model.key();
    let public = format!("PublicKey {{ modulus: {:x}, exponent: 3 }}", model.n);
    let private = format!("PrivateKey {{ public: {public}, .. }}");
    assert_eq!(format!("{key:?}"), private);
    let signer = format!("SigningKey {{ key: {private}, .. }}");
    assert_eq!(format!("{:?}", pkcs1v15::SigningKey::<Sha256>::new(key.clone())), signer);
    assert_eq!(format!("{:?}", pss::SigningKey::<Sha256>::new(key)), signer);
    let components = Components { modulus: &[15], public_exponent: 3, private_exponent: &[3], primes: [&[3], &[5]] };
    assert_eq!(format!("{components:?}"), "Components { .. }");
}
