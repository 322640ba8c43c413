//! Agreement with `x25519-dalek` and `ed25519-dalek`.

use super::assert_same;
use crate::common::rng::{random_bytes, seeded};
use crate::edwards::model::{odd_coordinates, odd_signatures};

macro_rules! agreements {
    ($($library:ident)::+) => {{
        use $($library)::+::{EphemeralSecret, PublicKey, ReusableSecret, StaticSecret, X25519_BASEPOINT_BYTES, x25519};

        let (rng, mut lines) = (&mut seeded(10), Vec::new());
        for u in odd_coordinates() {
            let (ours, theirs, peer) = (EphemeralSecret::random_from_rng(rng), StaticSecret::random_from_rng(rng), PublicKey::from(u));
            let shared = ReusableSecret::random_from_rng(rng).diffie_hellman(&peer);
            lines.extend([shared.to_bytes().to_vec(), vec![shared.was_contributory().into(), (peer == [0; 32].into()).into()]]);
            lines.extend([PublicKey::from(&ours).to_bytes(), x25519(theirs.to_bytes(), X25519_BASEPOINT_BYTES)].map(Vec::from));
            lines.push(ours.diffie_hellman(&PublicKey::from(&theirs)).as_bytes().to_vec());
        }
        lines
    }};
}

macro_rules! signatures {
    ($($library:ident)::+) => {{
        use $($library)::+::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
        use $($library)::+::{Digest, Sha512, Signature, Signer, SigningKey, Verifier, VerifyingKey, verify_batch};

        let (rng, mut lines) = (&mut seeded(11), Vec::new());
        for length in 0..24 {
            let (key, message) = (SigningKey::generate(rng), random_bytes(rng, 11 * length));
            let (signature, spki) = (key.sign(&message), key.verifying_key().to_public_key_der().unwrap());
            assert_eq!(SigningKey::from_pkcs8_der(key.to_pkcs8_der().unwrap().as_bytes()).unwrap(), key);
            assert_eq!(SigningKey::from_keypair_bytes(&key.to_keypair_bytes()).unwrap(), key);
            let (public, hash) = (VerifyingKey::from_public_key_der(spki.as_bytes()).unwrap(), Sha512::new_with_prefix(&message));
            let prehashed = key.sign_prehashed(hash.clone(), Some(&message)).unwrap();
            public.verify_prehashed(hash, Some(&message), &prehashed).unwrap();
            verify_batch(&[&message[..]; 2], &[signature; 2], &[public; 2]).unwrap();
            lines.extend([key.to_keypair_bytes().to_vec(), signature.to_vec(), prehashed.to_vec(), spki.into_vec()]);
            lines.push(vec![VerifyingKey::try_from(&random_bytes(rng, 32)[..]).is_ok().into()]);
        }
        for case in odd_signatures() {
            let (key, signature) = (VerifyingKey::from_bytes(&case.key).unwrap(), Signature::from_bytes(&case.signature));
            let verdicts = [key.verify(&case.message, &signature).is_ok(), key.verify_strict(&case.message, &signature).is_ok(), key.is_weak()];
            lines.push(verdicts.map(u8::from).to_vec());
        }
        lines
    }};
}

#[test]
fn a_program_for_x25519_dalek_prints_the_same_bytes() {
    assert_same(agreements!(twinlane::curve::x25519), agreements!(x25519_dalek));
}

#[test]
fn a_program_for_ed25519_dalek_prints_the_same_bytes_and_verdicts() {
    assert_same(signatures!(twinlane::curve::ed25519), signatures!(ed25519_dalek));
}

#[test]
fn dalek_s_key_files_hold_the_public_key_too_and_open() {
    use pkcs8::EncodePrivateKey;
    use twinlane::encoding::FromKeyFile;

    let file = ed25519_dalek::SigningKey::from_bytes(&[7; 32]).to_pkcs8_der().unwrap();
    assert_eq!(twinlane::curve::ed25519::SigningKey::from_key_file(file.as_bytes()), Ok([7; 32].into()));
}
