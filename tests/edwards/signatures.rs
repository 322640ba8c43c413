//! Ed25519.

use super::array;
use super::model::{self, BASE, ORDER, Point, bytes, integer};
use crate::common::cases::for_integers_below;
use crate::common::rng::{Failing, Stuck, seeded};
use crate::common::unhex;
use num_bigint::BigUint;
use twinlane::curve::ed25519::{
    Digest, Error, Sha512, Signature, Signer, SigningKey, Verifier, VerifyingKey, verify_batch,
};

#[test]
fn the_vectors_of_rfc_8032_hold_in_all_three_forms() {
    crate::common::assert_expected_backend();
    let rows =
        include_str!("../data/curve/rfc8032.txt").lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    assert_eq!(rows.clone().count(), 5);
    for row in rows {
        let (key, public) = (SigningKey::from_bytes(&array(row[1])), VerifyingKey::from_bytes(&array(row[2])).unwrap());
        let (message, signature) = (unhex(row[3]), Signature::from_bytes(&array(row[4])));
        let hash = || Sha512::new_with_prefix(&message);
        let made = [Ok(key.sign(&message)), key.sign_with_context(&message, b"foo"), key.sign_prehashed(hash(), None)];
        let verdicts = [
            public.verify_strict(&message, &signature),
            public.verify_with_context(&message, b"foo", &signature),
            public.verify_prehashed_strict(hash(), None, &signature),
        ];
        let expected = ["plain", "context", "prehash"].map(|form| form == row[0]);
        assert_eq!(key.verifying_key(), public);
        assert_eq!([made.map(|made| made == Ok(signature)), verdicts.map(|verdict| verdict.is_ok())], [expected; 2]);
    }
}

#[test]
fn keys_and_signatures_equal_the_models() {
    let bound = BigUint::from(1_u8) << 256;
    for_integers_below(&[&bound, &bound], 24, &|integers| {
        let (seed, message) = (bytes(&integers[0].clone().into()), integers[1].to_bytes_le());
        let hash = |pieces: &[&[u8]]| integer(&Sha512::digest(pieces.concat())) % &*ORDER;
        let expanded = Sha512::digest(seed);
        let (a, r) = (model::clamped(&expanded), hash(&[&expanded[32..], &message]));
        let [public, point] = [&a, &r].map(|scalar| BASE.times(scalar).encodings()[0]);
        let expected =
            Signature::from_components(point, bytes(&((r + a * hash(&[&point, &public, &message])) % &*ORDER)));
        let key = SigningKey::from_bytes(&seed);
        assert_eq!((key.verifying_key().to_bytes(), key.sign(&message)), (public, expected));
        assert_eq!(VerifyingKey::from_bytes(&public).unwrap().verify_strict(&message, &expected), Ok(()));
        assert_eq!(key.verify(&message[1..], &expected), Err(Error::InvalidSignature));
    });
}

#[test]
fn odd_points_and_scalars_get_the_stated_verdicts() {
    let cases = model::odd_signatures();
    for case in &cases {
        let (key, signature) = (VerifyingKey::from_bytes(&case.key).unwrap(), Signature::from_bytes(&case.signature));
        let verdicts = [
            key.verify(&case.message, &signature).is_ok(),
            key.verify_strict(&case.message, &signature).is_ok(),
            verify_batch(&[&case.message], &[signature], &[key]).is_ok(),
        ];
        assert_eq!(verdicts, case.verdicts, "{key:?} {signature}");
    }
    assert_eq!(cases.iter().map(|case| case.verdicts).collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn a_key_decodes_if_its_y_has_an_x() {
    for y in (0..19).flat_map(|y| [y.into(), &*model::P + y]) {
        let expected = Point::with_y(&y % &*model::P).map(drop).ok_or(Error::NotOnCurve);
        assert_eq!(VerifyingKey::from_bytes(&bytes(&y)).map(drop), expected, "{y}");
    }
}

#[test]
fn a_batch_fails_wherever_one_signature_does() {
    let (rng, texts) = (&mut seeded(3), Vec::from_iter((0..17_u8).map(|index| vec![index; index.into()])));
    let signed =
        |text: &Vec<u8>| Some(SigningKey::generate(rng)).map(|key| (key.sign(text), key.verifying_key())).unwrap();
    let (signatures, keys): (Vec<_>, Vec<_>) = texts.iter().map(signed).unzip();
    let messages: Vec<&[u8]> = texts.iter().map(Vec::as_slice).collect();
    for count in [0, 1, 2, 7, 8, 9, 17] {
        assert_eq!(verify_batch(&messages[..count], &signatures[..count], &keys[..count]), Ok(()));
    }
    for place in [0, 1, 7, 8, 16] {
        let mut messages = messages.clone();
        messages[place] = b"another";
        assert_eq!(verify_batch(&messages, &signatures, &keys), Err(Error::InvalidSignature), "{place}");
    }
    let shifted = |index: usize, by: i8| {
        Signature::from_components(*signatures[index].r_bytes(), bytes(&(integer(signatures[index].s_bytes()) + by)))
    };
    assert_eq!(
        verify_batch(&messages[..2], &[shifted(0, 1), shifted(1, -1)], &keys[..2]),
        Err(Error::InvalidSignature)
    );
    assert_eq!(verify_batch(&messages, &signatures[1..], &keys), Err(Error::BatchLengths));
}

#[test]
fn misuse_is_named_and_nothing_secret_is_printed() {
    let key = SigningKey::from_bytes(&[7; 32]);
    let mut pair = key.to_keypair_bytes();
    pair[0] ^= 1;
    assert_eq!(SigningKey::from_keypair_bytes(&pair), Err(Error::KeyMismatch));
    assert_eq!(SigningKey::try_from(&pair[..]), Err(Error::KeyLength));
    assert_eq!(VerifyingKey::try_from(&pair[..31]), Err(Error::KeyLength));
    assert_eq!(
        [key.sign_with_context(b"", b""), key.sign_with_context(b"", &[0; 256])],
        [Err(Error::ContextLength); 2]
    );
    assert_eq!(key.sign_prehashed(Sha512::new(), Some(&[0; 256])), Err(Error::ContextLength));
    assert_eq!(key.verify(b"", &Signature::from_components([0; 32], bytes(&ORDER))), Err(Error::ScalarOutOfRange));
    assert_eq!(SigningKey::try_generate(&mut Stuck(7)), Err(Error::RandomSource));
    assert_eq!(SigningKey::try_generate(&mut Failing), Err(Error::RandomSource));
    assert_eq!(format!("{key:?}"), format!("SigningKey {{ public: {:?}, .. }}", key.verifying_key()));
}
