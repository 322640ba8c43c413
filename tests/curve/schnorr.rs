//! BIP-340, against its own vectors.

use crate::common::unhex;
use twinlane::curve::secp256k1::schnorr::{Signature, SigningKey, VerifyingKey};

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("../data/curve/bip340.csv").lines().skip(2).map(|line| line.split(',').collect())
}

#[test]
fn the_standards_signatures_are_made() {
    assert_eq!(rows().filter(|row| !row[1].is_empty()).count(), 8);
    for row in rows().filter(|row| !row[1].is_empty()) {
        let key = SigningKey::from_slice(&unhex(row[1])).unwrap();
        assert_eq!(key.verifying_key().to_bytes()[..], unhex(row[2]), "{}", row[0]);
        let signature = key.sign_raw(&unhex(row[4]), &unhex(row[3]).try_into().unwrap()).unwrap();
        assert_eq!(signature.to_bytes()[..], unhex(row[5]), "{}", row[0]);
    }
}

#[test]
fn the_standards_verdicts_are_given() {
    assert_eq!(rows().count(), 19);
    for row in rows() {
        let verify = || {
            VerifyingKey::from_slice(&unhex(row[2]))?
                .verify_raw(&unhex(row[4]), &Signature::from_slice(&unhex(row[5]))?)
        };
        assert_eq!(verify().is_ok(), row[6] == "TRUE", "{}", row[0]);
    }
}

#[test]
fn keys_out_of_range_are_refused_and_secrets_are_not_printed() {
    for bytes in [&[0; 32][..], &[0xff; 32], &[1; 31]] {
        assert!(SigningKey::from_slice(bytes).is_err() && VerifyingKey::from_slice(bytes).is_err());
    }
    let key = SigningKey::from_slice(&[0x11; 32]).unwrap();
    assert_eq!(format!("{key:?}"), format!("SigningKey {{ public: {:?}, .. }}", key.verifying_key()));
}
