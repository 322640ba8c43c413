//! OAEP, against blocks built by hand.

use super::model::{Model, masked};
use crate::common::be_bytes;
use crate::common::rng::{Failing, Replay, Stuck, random_bytes, seeded};
use num_bigint::BigUint;
use sha2::{Digest, Sha256, Sha512};
use twinlane::rsa::{Error, oaep::Oaep};

const SEED: &[u8; 32] = b"thirty-two bytes to seed the pad";

/// EME-OAEP encoding and encryption, with a chance to damage the block before it is masked.
fn encrypted(model: &Model, message: &[u8], damage: impl Fn(&mut [u8])) -> Vec<u8> {
    let padding = vec![0; model.size() - message.len() - 66];
    let mut block = [&[0], &SEED[..], &Sha256::digest([]), &padding, &[1], message].concat();
    damage(&mut block);
    let data = masked(&block[33..], SEED);
    model.public(&[&block[..1], &masked(SEED, &data), &data].concat())
}

#[test]
fn messages_of_every_length_pass_both_ways() {
    let model = Model::of_sizes(512, 257, 3);
    let (key, oaep, rng) = (model.key(), Oaep::<Sha256>::new(), &mut seeded(1));
    assert_eq!(oaep.max_message_length(key.public_key()), Ok(31));
    // Messages of zeros and ones look like padding.
    for message in (0..=31).map(|length| random_bytes(&mut seeded(2), length)).chain([vec![0; 9], vec![1; 31]]) {
        let ciphertext = oaep.encrypt(key.public_key(), &mut Replay::new(SEED.to_vec()), &message).unwrap();
        assert_eq!(ciphertext.as_ref(), encrypted(&model, &message, |_| ()));
        let mut roomy = [0xee; 200];
        assert_eq!(oaep.decrypt(&key, ciphertext.as_ref(), &mut roomy), Ok(message.len()));
        assert_eq!(roomy[..], [&message[..], &vec![0xee; 200 - message.len()]].concat());
        let mut exact = vec![0xee; message.len()];
        assert_eq!(oaep.decrypt_with_rng(&key, rng, ciphertext.as_ref(), &mut exact), Ok(message.len()));
        assert_eq!(exact, message);
    }
    assert_eq!(oaep.encrypt(key.public_key(), rng, &[0; 32]), Err(Error::MessageTooLong));
}

#[test]
fn every_kind_of_failure_gives_one_error_and_no_output() {
    let model = Model::of_sizes(512, 257, 3);
    let (key, oaep) = (model.key(), Oaep::<Sha256>::new());
    let good = encrypted(&model, b"secret", |_| ());
    assert_eq!(oaep.decrypt(&key, &good, &mut [0; 6]), Ok(6));
    let cases = [
        ("the first byte", encrypted(&model, b"secret", |block| block[0] = 1)),
        ("the label's first byte", encrypted(&model, b"secret", |block| block[33] ^= 1)),
        ("the label's last byte", encrypted(&model, b"secret", |block| block[64] ^= 0x80)),
        ("the padding", encrypted(&model, b"secret", |block| block[70] = 0x80)),
        ("the separator", encrypted(&model, b"secret", |block| block[90] = 3)),
        ("no separator", encrypted(&model, b"", |block| block[96] = 0)),
        ("too long for the buffer", encrypted(&model, &[1; 31], |_| ())),
        ("unreduced", be_bytes(&(BigUint::from_bytes_be(&good) + &model.n), 97)),
        ("the modulus", model.n.to_bytes_be()),
        ("zero", vec![0; 97]),
        ("long", [&[0], &good[..]].concat()),
        ("short", good[1..].to_vec()),
        ("empty", vec![]),
    ];
    for (name, ciphertext) in cases {
        let mut message = [0xee; 30];
        assert_eq!(oaep.decrypt(&key, &ciphertext, &mut message), Err(Error::Decryption), "{name}");
        assert_eq!(message, [0xee; 30], "{name}");
    }
    assert_eq!(Oaep::<Sha256>::with_label(b"other").decrypt(&key, &good, &mut [0; 6]), Err(Error::Decryption));
}

#[test]
fn a_digest_too_large_for_the_key_is_refused() {
    let (key, oaep) = (Model::small().key(), Oaep::<Sha512>::new());
    assert_eq!(oaep.encrypt(key.public_key(), &mut seeded(1), b""), Err(Error::DigestTooLarge));
    assert_eq!(oaep.decrypt(&key, &[1; 128], &mut []), Err(Error::DigestTooLarge));
}

#[test]
fn a_stuck_or_failing_source_is_refused() {
    let (key, oaep) = (Model::small().key(), Oaep::<Sha256>::new());
    assert_eq!(oaep.encrypt(key.public_key(), &mut Stuck(0), b""), Err(Error::RandomSource));
    assert_eq!(oaep.encrypt(key.public_key(), &mut Failing, b""), Err(Error::RandomSource));
    assert_eq!(oaep.decrypt_with_rng(&key, &mut Stuck(1), &[1; 128], &mut []), Err(Error::RandomSource));
}
