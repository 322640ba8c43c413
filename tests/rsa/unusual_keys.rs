//! Valid keys that lack their primes, have a large d, are restricted to PSS, or are shared.

use super::model::{Model, cause, prime, tagged};
use crate::common::openssl::Scratch;
use crate::common::rng::seeded;
use crate::common::unhex;
use num_bigint::BigUint;
use sha2::{Sha256, Sha384};
use std::sync::Arc;
use twinlane::encoding::{self, FromKeyFile};
use twinlane::rsa::oaep::Oaep;
use twinlane::rsa::pkcs1::EncodeRsaPrivateKey;
use twinlane::rsa::pkcs8::{DecodePrivateKey, EncodePrivateKey, EncodePublicKey};
use twinlane::rsa::pss::SaltLength;
use twinlane::rsa::signature::{Keypair, RandomizedSigner, Signer, Verifier};
use twinlane::rsa::{Error, PrivateKey, PublicKey, Signature, hazmat, pkcs1v15, pss};

fn assert_private_operation(key: &PrivateKey, model: &Model) {
    let mut block = [vec![0], vec![0x5a; model.size() - 1]].concat();
    let expected = model.private(&block);
    hazmat::private_operation(key, &mut block).unwrap();
    assert_eq!(block, expected);
}

fn phi(model: &Model) -> BigUint {
    (&model.p - 1u8) * (&model.q - 1u8)
}

#[test]
fn the_primes_are_found_from_n_e_and_d() {
    for (p_bits, q_bits, e) in [(256, 256, 3), (512, 512, 65537), (1025, 1024, 65537), (1024, 256, u64::MAX - 1000)] {
        let whole = Model::of_sizes(p_bits, q_bits, e);
        let ordered = Model::new((&whole.p).max(&whole.q).clone(), (&whole.p).min(&whole.q).clone(), e);
        for d in [ordered.d.clone(), ordered.e.modinv(&phi(&ordered)).unwrap(), &ordered.d + phi(&ordered) * 5u8] {
            let expected = Model { d, ..ordered.clone() };
            let [p, q, dp, dq, q_inverse] = [BigUint::ZERO; 5];
            let bare = Model { p, q, dp, dq, q_inverse, ..expected.clone() };
            for key in [bare.key(), bare.through(PrivateKey::from_legacy_components).unwrap()] {
                assert_eq!(key.to_pkcs1_der().unwrap().as_bytes(), expected.pkcs1(), "{p_bits}, {q_bits}");
            }
        }
    }
}

#[test]
fn a_modulus_that_is_not_two_primes_is_not_factored() {
    let (p, q, r) = (prime(256, 0), prime(256, 1), prime(512, 0));
    let e = BigUint::from(65537u32);
    for (n, order) in
        [(&p * &q * &r, (&p - 1u8) * (&q - 1u8) * (&r - 1u8)), (r.clone(), &r - 1u8), (&r * &r, &r * (&r - 1u8))]
    {
        let model = Model {
            n,
            d: e.modinv(&order).unwrap(),
            e: e.clone(),
            p: BigUint::ZERO,
            q: BigUint::ZERO,
            ..Model::small()
        };
        assert_eq!(model.through(PrivateKey::from_legacy_components).unwrap_err(), Error::PrivateExponent);
    }
}

#[test]
fn d_may_be_far_above_n_and_the_crt_values_may_all_be_zero() {
    let small = Model::small();
    for factor in [BigUint::from(2u8), BigUint::from(1u8) << 7000] {
        let model = Model { d: &small.d + phi(&small) * factor, ..small.clone() };
        assert_eq!(model.key().to_pkcs1_der().unwrap().as_bytes(), model.pkcs1());
        assert_private_operation(&model.key(), &small);
    }
    let [dp, dq, q_inverse] = [BigUint::ZERO; 3];
    assert_eq!(Model { dp, dq, q_inverse, ..small.clone() }.key().to_pkcs1_der().unwrap().as_bytes(), small.pkcs1());
}

#[test]
fn the_public_key_inside_pkcs8_must_be_the_private_keys() {
    let [ours, other] = [1024, 1025].map(|bits| Model::of_sizes(1024, bits, 65537));
    let with_public = |public: &Model| {
        let public = tagged(0x81, &[vec![0], super::model::sequence(&[&public.n, &public.e])].concat());
        tagged(0x30, &[unhex("020101 300d06092a864886f70d0101010500"), tagged(4, &ours.pkcs1()), public].concat())
    };
    assert_eq!(PrivateKey::from_key_file(&with_public(&ours)), Ok(ours.key()));
    assert_eq!(PrivateKey::from_pkcs8_der(&with_public(&ours)), Ok(ours.key()));
    assert_eq!(PrivateKey::from_key_file(&with_public(&other)), Err(encoding::Error::KeyMismatch.into()));
    assert_eq!(PublicKey::from_key_file(&with_public(&other)), Err(encoding::Error::KeyMismatch.into()));
    assert!(PrivateKey::from_pkcs8_der(&with_public(&other)).is_err());
}

#[test]
fn a_pss_key_keeps_to_its_parameters_and_is_written_with_them() {
    let scratch = Scratch::recorded("pss-key");
    let options = ["keygen_bits:1024", "pss_keygen_md:sha384", "pss_keygen_mgf1_md:sha384", "pss_keygen_saltlen:24"];
    scratch.openssl(&format!("genpkey -algorithm RSA-PSS -out key -pkeyopt rsa_{}", options.join(" -pkeyopt rsa_")));
    let key = PrivateKey::from_legacy_key_file(&scratch.read("key")).unwrap();
    assert_eq!(key.to_pkcs8_der().unwrap().as_bytes(), scratch.openssl("pkcs8 -topk8 -nocrypt -in key -outform DER"));
    assert_eq!(
        key.public_key().to_public_key_der().unwrap().as_bytes(),
        scratch.openssl("pkey -in key -pubout -outform DER")
    );

    let (signer, rng) = (pss::SigningKey::<Sha384>::with_key(&key), &mut seeded(1));
    scratch.write("message", "message");
    scratch.write("ours", signer.sign_with_rng(rng, b"message"));
    scratch.openssl("dgst -sha384 -prverify key -signature ours message");
    let theirs = Signature::try_from(&scratch.openssl("dgst -sha384 -sign key message")[..]).unwrap();
    let verifier = pss::VerifyingKey::<Sha384>::with_key(key.public_key());
    verifier.verify(b"message", &theirs).unwrap();

    let unrestricted = PrivateKey::from_legacy_key_file(key.to_pkcs1_der().unwrap().as_bytes()).unwrap();
    let short = pss::SigningKey::<Sha384>::new_with_salt_len(unrestricted, 23).sign_with_rng(rng, b"message");
    assert_eq!(cause(verifier.verify(b"message", &short)), Error::Verification);
    let refusals = [
        cause(signer.with_salt_length(SaltLength::Bytes(23)).try_sign_with_rng(rng, b"message")),
        cause(pss::SigningKey::<Sha256>::with_key(&key).try_sign_with_rng(rng, b"message")),
        cause(pss::VerifyingKey::<Sha256>::with_key(key.public_key()).verify(b"message", &theirs)),
        cause(pkcs1v15::SigningKey::<Sha384>::with_key(&key).try_sign(b"message")),
        cause(pkcs1v15::VerifyingKey::<Sha384>::with_key(key.public_key()).verify(b"message", &theirs)),
        Oaep::<Sha256>::new().encrypt(key.public_key(), rng, b"").unwrap_err(),
        Oaep::<Sha256>::new().decrypt(&key, &theirs, &mut []).unwrap_err(),
    ];
    assert_eq!(refusals, [Error::RestrictedToPss; 7]);
}

#[test]
fn signers_that_borrow_or_share_a_key_sign_as_its_owner_does() {
    let key = Arc::new(Model::small().key());
    let expected = pkcs1v15::SigningKey::<Sha256>::new((*key).clone()).sign(b"message");
    assert_eq!(pkcs1v15::SigningKey::<Sha256>::with_key(&*key).sign(b"message"), expected);
    let shared = pkcs1v15::SigningKey::<Sha256>::with_key(Arc::clone(&key));
    shared.verifying_key().verify(b"message", &expected).unwrap();
    assert_eq!(std::thread::spawn(move || shared.sign(b"message")).join().unwrap(), expected);
}
