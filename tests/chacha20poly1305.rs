//! ChaCha20-Poly1305, against RFC 8439 and the `chacha20poly1305` crate.

use crate::common::rng::{random_bytes, seeded};
use crate::common::unhex;
use twinlane::chacha20poly1305::aead::inout::InOutBuf;
use twinlane::chacha20poly1305::{AeadInOut, ChaCha20Poly1305, Error, KeyInit, Nonce, Tag};

#[test]
fn the_example_of_rfc_8439_holds() {
    crate::common::assert_expected_backend();
    let cipher = ChaCha20Poly1305::new_from_slice(&Vec::from_iter(0x80..0xa0)).unwrap();
    let nonce = Nonce::try_from(&unhex("070000004041424344454647")[..]).unwrap();
    let mut message = *b"Ladies and Gentlemen of the class of '99: If I could offer you only one tip for the future, \
        sunscreen would be it.";
    let tag = cipher.encrypt_inout_detached(&nonce, &unhex("50515253c0c1c2c3c4c5c6c7"), message[..].as_mut().into());
    assert_eq!(message[..16], unhex("d31a8d34648e60db7b86afbc53ef7ec2"));
    assert_eq!(tag.unwrap()[..], unhex("1ae10b594f09e26a7e902ecbd0600691"));
    assert_eq!(format!("{cipher:?}"), "ChaCha20Poly1305 { .. }");
}

#[test]
fn every_length_at_every_offset_gives_the_other_crates_bytes() {
    let rng = &mut seeded(20);
    for length in (0..=1100).chain([16_384, 70_001]) {
        let (key, nonce) = (random_bytes(rng, 32), Nonce::try_from(&random_bytes(rng, 12)[..]).unwrap());
        let (header, message) = (random_bytes(rng, 7 * length % 419), random_bytes(rng, length));
        let (other, mut expected) =
            (::chacha20poly1305::ChaCha20Poly1305::new_from_slice(&key).unwrap(), message.clone());
        let tag = other.encrypt_inout_detached(&nonce, &header, expected[..].as_mut().into()).unwrap();
        let cipher = ChaCha20Poly1305::new_from_slice(&key).unwrap();
        for offset in 0..16 {
            let framed = |bytes: &[u8]| [&[0xaa; 16][..offset], bytes, &[0xaa; 16]].concat();
            let mut buffer = framed(&message);
            let made = cipher.encrypt_inout_detached(&nonce, &header, buffer[offset..][..length].as_mut().into());
            assert!(made == Ok(tag) && buffer == framed(&expected), "{length} bytes at {offset}");
        }
        let mut opened = vec![0; length];
        cipher.decrypt_inout_detached(&nonce, &header, InOutBuf::new(&expected, &mut opened).unwrap(), &tag).unwrap();
        assert_eq!(opened, message);
    }
}

#[test]
fn any_change_is_refused_and_leaves_no_plaintext() {
    let (cipher, mut sealed) = (ChaCha20Poly1305::new(&[7; 32].into()), vec![0x5a; 400]);
    let tag = cipher.encrypt_inout_detached(&[9; 12].into(), b"head", sealed[..].as_mut().into()).unwrap();
    let whole = [&[9; 12][..], b"head", &tag, &sealed].concat();
    for place in 0..whole.len() {
        let mut changed = whole.clone();
        changed[place] ^= 1 << (place % 8);
        let (nonce, tag) = (Nonce::try_from(&changed[..12]).unwrap(), Tag::try_from(&changed[16..32]).unwrap());
        let mut buffer = changed[32..].to_vec();
        assert_eq!(
            cipher.decrypt_inout_detached(&nonce, &changed[12..16], buffer[..].as_mut().into(), &tag),
            Err(Error)
        );
        assert_eq!(buffer, changed[32..]);
    }
}
