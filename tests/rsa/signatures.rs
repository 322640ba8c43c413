//! The two signature paddings, against blocks built by hand.

use super::model::{Model, cause, masked, tagged};
use crate::common::rng::{Failing, Replay, Stuck, seeded};
use crate::common::{be_bytes, unhex};
use num_bigint::BigUint;
use sha2::{Digest, Sha256, Sha384, Sha512};
use twinlane::rsa::pss::SaltLength;
use twinlane::rsa::signature::hazmat::{PrehashSigner, PrehashVerifier, RandomizedPrehashSigner};
use twinlane::rsa::signature::{
    DigestSigner, DigestVerifier, Keypair, RandomizedDigestSigner, RandomizedSigner, SignatureEncoding, Signer,
    Verifier,
};
use twinlane::rsa::{Error, Signature, pkcs1v15, pss};

const MESSAGE: &[u8] = b"message";

/// The prefix is that of RFC 8017, 9.2, note 1.
fn digest_info(message: &[u8]) -> Vec<u8> {
    [&unhex("3031300d060960864801650304020105000420"), &Sha256::digest(message)[..]].concat()
}

fn padded(size: usize, tail: &[u8]) -> Vec<u8> {
    [&[0, 1], &vec![0xff; size - tail.len() - 3][..], &[0], tail].concat()
}

fn signature(bytes: &[u8]) -> Signature {
    Signature::try_from(bytes).unwrap()
}

#[test]
fn every_way_to_sign_v15_gives_the_standard_block() {
    let model = Model::small();
    let signer = pkcs1v15::SigningKey::<Sha256>::new(model.key());
    let (rng, hash) = (&mut seeded(1), Sha256::digest(MESSAGE));
    let feed = |hasher: &mut Sha256| hasher.update(MESSAGE);
    let expected = signature(&model.private(&padded(128, &digest_info(MESSAGE))));
    assert_eq!(signer.sign(MESSAGE), expected);
    assert_eq!(signer.sign_digest(feed), expected);
    assert_eq!(signer.sign_prehash(&hash).unwrap(), expected);
    assert_eq!(signer.sign_with_rng(rng, MESSAGE), expected);
    assert_eq!(signer.sign_digest_with_rng(rng, feed), expected);
    assert_eq!(signer.sign_prehash_with_rng(rng, &hash).unwrap(), expected);

    let verifier = signer.verifying_key();
    verifier.verify(MESSAGE, &expected).unwrap();
    verifier.verify_prehash(&hash, &expected).unwrap();
    let feed_fallibly = |hasher: &mut Sha256| {
        feed(hasher);
        Ok(())
    };
    verifier.verify_digest(feed_fallibly, &expected).unwrap();
    assert_eq!(cause(verifier.verify_digest(|_| Ok(()), &expected)), Error::Verification);
    assert_eq!(cause(verifier.verify(b"another", &expected)), Error::Verification);
}

#[test]
fn v15_refuses_every_other_block() {
    let model = Model::small();
    let verifier = pkcs1v15::VerifyingKey::<Sha256>::new(model.key().public_key().clone());
    let info = digest_info(MESSAGE);
    let good = padded(128, &info);
    let changed = |place: usize, byte: u8| [&good[..place], &[byte], &good[place + 1..]].concat();
    let with_algorithm = |algorithm: &str| {
        let fields = [tagged(0x30, &unhex(algorithm)), tagged(4, &Sha256::digest(MESSAGE))];
        padded(128, &tagged(0x30, &fields.concat()))
    };
    assert_eq!(with_algorithm("0609 608648016503040201 0500"), good);
    let cases = [
        ("first byte", changed(0, 1)),
        ("block type 0", changed(1, 0)),
        ("block type 2", changed(1, 2)),
        ("a padding byte", changed(20, 0xfe)),
        ("no separator", changed(127 - info.len(), 0xff)),
        ("last byte", changed(127, !good[127])),
        ("short padding, then rubbish", [padded(info.len() + 4, &info), vec![0x55; 124 - info.len()]].concat()),
        ("a trailing byte", padded(128, &[&info[..], &[0]].concat())),
        ("the identifier of SHA-512/256", with_algorithm("0609 608648016503040206 0500")),
        ("no parameters", with_algorithm("0609 608648016503040201")),
        ("rubbish in the parameters", with_algorithm("0609 608648016503040201 0502abcd")),
        ("a long-form length", with_algorithm("068109 608648016503040201 0500")),
        ("a bare digest", padded(128, &Sha256::digest(MESSAGE))),
    ];
    verifier.verify(MESSAGE, &signature(&model.private(&good))).unwrap();
    for (name, block) in cases {
        assert_eq!(cause(verifier.verify(MESSAGE, &signature(&model.private(&block)))), Error::Verification, "{name}");
    }
}

#[test]
fn a_signature_must_be_reduced_and_exactly_as_long_as_the_modulus() {
    // With 513 bits, s + n fits the same length, and s often starts with a zero byte.
    let model = Model::of_sizes(256, 257, 3);
    let signer = pkcs1v15::SigningKey::<Sha256>::new(model.key());
    let mut signed = (0..=255).map(|byte| ([byte], signer.sign(&[byte]).to_vec()));
    let (message, good) = signed.find(|(_, bytes)| bytes[0] == 0).unwrap();
    let verifier = signer.verifying_key();
    verifier.verify(&message, &signature(&good)).unwrap();
    let unreduced = be_bytes(&(BigUint::from_bytes_be(&good) + &model.n), 65);
    let resized = [good[1..].to_vec(), [&[0], &good[..]].concat(), [&good[..], &[0]].concat()];
    for bad in resized.into_iter().chain([unreduced, model.n.to_bytes_be(), vec![0; 65]]) {
        assert_eq!(cause(verifier.verify(&message, &signature(&bad))), Error::Verification);
    }
    for length in [0, 63, 1025] {
        assert_eq!(Signature::try_from(&vec![1; length][..]), Err(Error::Length));
    }
}

#[test]
fn a_prehash_must_be_as_long_as_the_hash() {
    let key = Model::small().key();
    let (v15, pss) = (pkcs1v15::SigningKey::<Sha256>::new(key.clone()), pss::SigningKey::<Sha256>::new(key));
    for prehash in [&[0; 31][..], &[0; 33], &[]] {
        assert_eq!(cause(v15.sign_prehash(prehash)), Error::Length);
        assert_eq!(cause(pss.sign_prehash_with_rng(&mut seeded(1), prehash)), Error::Length);
        assert_eq!(cause(v15.verifying_key().verify_prehash(prehash, &signature(&[1; 128]))), Error::Length);
    }
}

#[test]
fn a_digest_too_large_for_the_key_is_refused() {
    let key = Model::of_sizes(256, 256, 3).key();
    let (rng, any) = (&mut seeded(1), signature(&[1; 64]));
    let v15 = pkcs1v15::SigningKey::<Sha384>::new(key.clone());
    assert_eq!(cause(v15.try_sign(MESSAGE)), Error::DigestTooLarge);
    assert_eq!(cause(v15.verifying_key().verify(MESSAGE, &any)), Error::DigestTooLarge);
    let unsalted = pss::SigningKey::<Sha512>::new(key.clone()).with_salt_length(SaltLength::Bytes(0));
    assert_eq!(cause(unsalted.try_sign_with_rng(rng, MESSAGE)), Error::DigestTooLarge);
    assert_eq!(cause(unsalted.verifying_key().verify(MESSAGE, &any)), Error::DigestTooLarge);
    for length in [SaltLength::Digest, SaltLength::Bytes(31), SaltLength::Bytes(usize::MAX)] {
        let signer = pss::SigningKey::<Sha256>::new(key.clone()).with_salt_length(length);
        assert_eq!(cause(signer.try_sign_with_rng(rng, MESSAGE)), Error::DigestTooLarge);
    }
}

/// EMSA-PSS-ENCODE, with a chance to damage the data block before it is masked.
fn pss_block(model: &Model, salt: &[u8], damage: impl Fn(&mut [u8])) -> BigUint {
    let bits = model.n.bits() - 1;
    let seal = Sha256::digest([&[0; 8], &Sha256::digest(MESSAGE)[..], salt].concat());
    let mut data = [&vec![0; bits.div_ceil(8) as usize - salt.len() - 34][..], &[1], salt].concat();
    damage(&mut data);
    BigUint::from_bytes_be(&[&masked(&data, &seal)[..], &seal, &[0xbc]].concat()) % (BigUint::from(1u8) << bits)
}

/// Moduli of 8k, 8k + 1 and 8k + 5 bits.
fn pss_models() -> [Model; 3] {
    [(512, 256), (512, 257), (512, 61)].map(|(p, q)| Model::of_sizes(p, q, 3))
}

#[test]
fn pss_salts_of_each_length_are_detected_or_fixed() {
    for model in pss_models() {
        let key = model.key();
        let detecting = pss::VerifyingKey::<Sha256>::new(key.public_key().clone());
        let largest = (model.n.bits() - 1).div_ceil(8) as usize - 34;
        let lengths = [
            (SaltLength::Bytes(0), 0),
            (SaltLength::Bytes(1), 1),
            (SaltLength::Digest, 32),
            (SaltLength::Largest, largest),
        ];
        for (setting, length) in lengths {
            let signer = pss::SigningKey::<Sha256>::new(key.clone()).with_salt_length(setting);
            let signed = signer.sign_with_rng(&mut Replay::new((0..=255).collect()), MESSAGE);
            let salt: Vec<u8> = (0..length as u8).collect();
            assert_eq!(BigUint::from_bytes_be(&model.public(signed.as_ref())), pss_block(&model, &salt, |_| ()));
            detecting.verify(MESSAGE, &signed).unwrap();
            assert_eq!(cause(detecting.verify(b"another", &signed)), Error::Verification);
            for (required, required_length) in lengths {
                let outcome = detecting.clone().with_salt_length(required).verify(MESSAGE, &signed);
                assert_eq!(outcome.is_ok(), required_length == length);
            }
        }
    }
}

#[test]
fn pss_refuses_every_other_block() {
    for model in pss_models() {
        let verifier = pss::VerifyingKey::<Sha256>::new(model.key().public_key().clone());
        let verify = |block: &BigUint| verifier.verify(MESSAGE, &signature(&model.private(&block.to_bytes_be())));
        let top_bit = BigUint::from(1u8) << (model.n.bits() - 1);
        let mut salts = (0..=255).map(|byte| [byte; 8]);
        let salt = salts.find(|salt| pss_block(&model, salt, |_| ()) + &top_bit < model.n).unwrap();
        let good = pss_block(&model, &salt, |_| ());
        verify(&good).unwrap();
        let cases = [
            ("the bit above the block", &good + top_bit),
            ("the trailer", &good + 1u8),
            ("the hash", &good ^ BigUint::from(0x100u16)),
            ("the padding", pss_block(&model, &salt, |data| data[3] = 0x80)),
            ("the separator", pss_block(&model, &salt, |data| data[data.len() - 9] = 2)),
            ("the salt", pss_block(&model, &salt, |data| data[data.len() - 1] ^= 1)),
            ("nothing but padding", pss_block(&model, &[], |data| data.fill(0))),
        ];
        for (name, block) in cases {
            assert_eq!(cause(verify(&block)), Error::Verification, "{name}");
        }
    }
}

#[test]
fn signing_refuses_a_stuck_or_failing_source() {
    let key = Model::small().key();
    let v15 = pkcs1v15::SigningKey::<Sha256>::new(key.clone());
    assert_eq!(cause(v15.try_sign_with_rng(&mut Stuck(0), MESSAGE)), Error::RandomSource);
    assert_eq!(cause(v15.try_sign_with_rng(&mut Failing, MESSAGE)), Error::RandomSource);
    for length in [SaltLength::Bytes(0), SaltLength::Digest] {
        let pss = pss::SigningKey::<Sha256>::new(key.clone()).with_salt_length(length);
        assert_eq!(cause(pss.try_sign_with_rng(&mut Stuck(0x55), MESSAGE)), Error::RandomSource);
        assert_eq!(cause(pss.try_sign_with_rng(&mut Failing, MESSAGE)), Error::RandomSource);
    }
}
