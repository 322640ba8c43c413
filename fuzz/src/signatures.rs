//! Ed25519 and X25519 against dalek, and BIP-340 against `k256`.

use crate::input::Input;
use ed25519_dalek::{Signature, Signer, Verifier};
use twinlane::curve::secp256k1::schnorr;
use twinlane::curve::{ed25519, x25519};

pub fn check(bytes: &[u8]) {
    let input = &mut Input(bytes);
    input.pick(&[edwards, agreement, bip340])(input);
}

fn little_endian(input: &mut Input) -> [u8; 32] {
    Input(&input.integer(32).to_bytes_le()).bytes(32).try_into().unwrap()
}

fn edwards(input: &mut Input) {
    let (seed, message) = (little_endian(input), input.bytes(3));
    let signer = ed25519_dalek::SigningKey::from_bytes(&seed);
    let signature = signer.sign(&message);
    assert_eq!(ed25519::SigningKey::from_bytes(&seed).sign(&message), signature);

    let damaged = input.near(&[&signer.verifying_key().to_bytes()[..], &signature.to_bytes()].concat());
    let damaged = &mut Input(&damaged);
    let (key, signature) = (damaged.bytes(32).try_into().unwrap(), Signature::from_slice(&damaged.bytes(64)).unwrap());
    macro_rules! verdicts {
        ($module:ident) => {
            $module::VerifyingKey::from_bytes(&key).ok().map(|key| {
                [key.is_weak(), key.verify(&message, &signature).is_ok(), key.verify_strict(&message, &signature).is_ok()]
            })
        };
    }
    assert_eq!(verdicts!(ed25519), verdicts!(ed25519_dalek));
}

fn agreement(input: &mut Input) {
    let (scalar, u) = (little_endian(input), little_endian(input));
    assert_eq!(x25519::x25519(scalar, u), x25519_dalek::x25519(scalar, u));
}

fn bip340(input: &mut Input) {
    let (secret, message, auxiliary) = (little_endian(input), input.bytes(3), little_endian(input));
    let (ours, theirs) = (schnorr::SigningKey::from_slice(&secret), k256::schnorr::SigningKey::from_slice(&secret));
    assert_eq!(ours.is_ok(), theirs.is_ok());
    let (Ok(ours), Ok(theirs)) = (ours, theirs) else { return };
    let signature = theirs.sign_raw(&message, &auxiliary).unwrap().to_bytes();
    assert_eq!(ours.sign_raw(&message, &auxiliary).unwrap().to_bytes(), signature);

    let damaged = Input(&input.near(&[&ours.verifying_key().to_bytes()[..], &signature].concat())).bytes(96);
    macro_rules! verdict {
        ($($module:ident)::+) => {
            $($module)::+::VerifyingKey::from_slice(&damaged[..32]).ok().map(|key| {
                let signature = $($module)::+::Signature::try_from(&damaged[32..]);
                signature.is_ok_and(|signature| key.verify_raw(&message, &signature).is_ok())
            })
        };
    }
    assert_eq!(verdict!(schnorr), verdict!(k256::schnorr));
}
