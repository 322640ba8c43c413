//! PKCS#1 v1.5 encryption, and its implicit rejection.

use super::model::Model;
use crate::common::openssl::Scratch;
use crate::common::rng::{Failing, Replay, Stuck, seeded};
use crate::common::unhex;
use twinlane::encoding::FromKeyFile;
use twinlane::rsa::pkcs1::EncodeRsaPrivateKey;
use twinlane::rsa::{Error, PrivateKey, legacy};

fn decrypt(key: &PrivateKey, ciphertext: &[u8]) -> Result<Vec<u8>, Error> {
    let mut message = vec![0; key.public_key().size() - 11];
    legacy::decrypt(key, ciphertext, &mut message).map(|length| message[..length].to_vec())
}

#[test]
fn good_and_bad_padding_decrypt_to_what_openssl_gives() {
    let keys =
        [&include_bytes!("../../benches/keys/rsa2048.pem")[..], include_bytes!("../../benches/keys/rsa3072.pem")];
    let keys = keys.map(|file| PrivateKey::from_key_file(file).unwrap());
    let cases = include_str!("../data/rsa/implicit_rejection.txt").lines().filter(|line| !line.starts_with('#'));
    assert!(cases.clone().count() > 10);
    for case in cases {
        let [name, ciphertext, message] = case.split(' ').collect::<Vec<_>>()[..] else { panic!("{case}") };
        let ciphertext = unhex(ciphertext);
        let key = keys.iter().find(|key| key.public_key().size() == ciphertext.len()).unwrap();
        assert_eq!(decrypt(key, &ciphertext), Ok(unhex(message)), "{name}");
    }
}

#[test]
fn openssl_decrypts_messages_of_every_extreme_length() {
    let (scratch, key) = (Scratch::recorded("legacy"), Model::small().key());
    scratch.write("key", key.to_pkcs1_der().unwrap().as_bytes());
    for message in [&[][..], &[0], &[7; 117]] {
        scratch.write("ours", legacy::encrypt(key.public_key(), &mut seeded(1), message).unwrap());
        assert_eq!(scratch.openssl("pkeyutl -decrypt -inkey key -keyform DER -in ours"), message);
        let mut blinded = [0; 117];
        let length = legacy::decrypt_with_rng(&key, &mut seeded(2), &scratch.read("ours"), &mut blinded).unwrap();
        assert_eq!(&blinded[..length], message);
    }
}

#[test]
fn zeros_from_the_source_are_drawn_again() {
    let key = Model::small().key();
    let ciphertext = legacy::encrypt(key.public_key(), &mut Replay::new(vec![0, 0, 1, 2, 0, 3, 4]), b"key").unwrap();
    assert_eq!(decrypt(&key, &ciphertext).unwrap(), b"key");
}

#[test]
fn only_what_anyone_can_see_is_an_error() {
    let key = Model::small().key();
    assert_eq!(legacy::encrypt(key.public_key(), &mut seeded(1), &[0; 118]), Err(Error::MessageTooLong));
    assert_eq!(legacy::encrypt(key.public_key(), &mut Stuck(0), &[0; 117]), Err(Error::RandomSource));
    assert_eq!(legacy::encrypt(key.public_key(), &mut Failing, &[]), Err(Error::RandomSource));
    assert_eq!(
        [decrypt(&key, &[1; 127]), decrypt(&key, &[0xff; 128])],
        [Err(Error::Decryption), Err(Error::Decryption)]
    );
    assert_eq!(legacy::decrypt(&key, &[1; 128], &mut [0; 116]), Err(Error::Length));
}
