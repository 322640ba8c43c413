//! Signing, verifying and agreeing, with the scheme chosen at run time.

use super::{file, private, public};
use crate::common::openssl::Scratch;
use crate::common::rng::{Failing, Stuck, seeded};
use pkcs8::EncodePrivateKey;
use twinlane::any::{Error, Hash, Scheme};
use twinlane::curve::{self, p384};
use twinlane::encoding::Algorithm;
use twinlane::{AnyPrivateKey, AnyPublicKey, rsa};

const HASHES: [(Hash, &str); 4] =
    [(Hash::Sha224, "sha224"), (Hash::Sha256, "sha256"), (Hash::Sha384, "sha384"), (Hash::Sha512, "sha512")];
const CURVES: [Algorithm; 5] =
    [Algorithm::P192, Algorithm::P256, Algorithm::P384, Algorithm::P521, Algorithm::Secp256k1];

fn generated(curve: Algorithm, seed: u64) -> AnyPrivateKey {
    AnyPrivateKey::generate_legacy(curve, &mut seeded(seed)).unwrap()
}

fn loaded(name: &str) -> AnyPrivateKey {
    AnyPrivateKey::from_key_file(&file(name)).unwrap()
}

#[test]
fn signatures_with_each_hash_pass_both_ways_with_openssl() {
    let scratch = Scratch::recorded("any-signatures");
    scratch.write("message", "message");
    for key in CURVES.map(|curve| generated(curve, 1)).into_iter().chain(["rsa.pem", "rsa-pss-private.pem"].map(loaded))
    {
        scratch.write("key", key.to_pkcs8_pem(Default::default()).unwrap());
        for (hash, name) in HASHES {
            let (verifier, scheme) = (key.public_key(), key.public_key().scheme(hash));
            scratch.write("ours", key.sign(scheme, &mut seeded(2), b"message").unwrap());
            scratch.openssl(&format!("dgst -{name} -prverify key -signature ours message"));
            let theirs = scratch.openssl(&format!("dgst -{name} -sign key message"));
            assert_eq!(verifier.verify(scheme, b"message", &theirs), Ok(()), "{key:?}, {scheme}");
            assert_eq!(verifier.verify(scheme, b"massage", &theirs), Err(Error::InvalidSignature));
            assert_eq!(verifier.verify(scheme, b"message", &theirs[1..]), Err(Error::InvalidSignature));
        }
    }
}

#[test]
fn the_fixed_form_is_r_and_then_s() {
    let (key, [der, fixed]) =
        (loaded("p384.pem"), [Scheme::Ecdsa, Scheme::EcdsaFixed].map(|scheme| scheme(Hash::Sha384)));
    assert_eq!(key.public_key().default_scheme(), der);
    let [long, short] = [der, fixed].map(|scheme| key.sign(scheme, &mut seeded(3), b"message").unwrap());
    assert_eq!(p384::ecdsa::Signature::from_der(&long).unwrap().to_vec(), *short);
    assert_eq!(key.public_key().verify(fixed, b"message", &short), Ok(()));
    assert_eq!(key.public_key().verify(fixed, b"message", &long), Err(Error::InvalidSignature));
}

#[test]
fn agreement_gives_openssls_secret() {
    let scratch = Scratch::recorded("any-agreement");
    for curve in CURVES.into_iter().chain([Algorithm::X25519]) {
        let [ours, theirs] = [4, 5].map(|seed| generated(curve, seed));
        scratch.write("key", theirs.to_pkcs8_pem(Default::default()).unwrap());
        scratch.write("peer", spki::EncodePublicKey::to_public_key_pem(ours.public_key(), Default::default()).unwrap());
        assert_eq!(
            *ours.agree(theirs.public_key()).unwrap(),
            scratch.openssl("pkeyutl -derive -inkey key -peerkey peer")
        );
    }
}

#[test]
fn ed25519_signs_whole_messages_and_x25519_refuses_a_peer_of_small_order() {
    let ([signer, agreer], scratch) = (["ed25519.pem", "x25519.pem"].map(loaded), Scratch::recorded("any-ed25519"));
    scratch.write("key", file("ed25519.pem"));
    scratch.write("message", "message");
    let (scheme, theirs) =
        (signer.public_key().default_scheme(), scratch.openssl("pkeyutl -sign -rawin -inkey key -in message"));
    assert_eq!(*signer.sign(scheme, &mut Failing, b"message").unwrap(), theirs);
    assert_eq!(signer.public_key().verify(scheme, b"message", &theirs), Ok(()));
    assert_eq!(signer.public_key().verify(scheme, b"message", &theirs[1..]), Err(Error::InvalidSignature));
    assert_eq!(signer.sign_prehash(scheme, &mut Failing, &[0; 64]), Err(Error::DigestLength));
    assert_eq!(agreer.sign(scheme, &mut Failing, b""), Err(Error::WrongScheme(Algorithm::X25519, scheme)));
    assert_eq!(agreer.agree(signer.public_key()), Err(Error::NoAgreement(Algorithm::X25519, Algorithm::Ed25519)));
    let zero = spki::EncodePublicKey::to_public_key_der(&curve::x25519::PublicKey::from([0; 32])).unwrap();
    assert_eq!(agreer.agree(&public(zero).unwrap()), Err(curve::x25519::Error::SmallOrder.into()));
}

#[test]
fn misuse_is_named() {
    let ([rsa, p256, p384], rng) = (["rsa.pem", "p256.pem", "p384.pem"].map(loaded), &mut seeded(6));
    let (pss, ecdsa) = (Scheme::Pss(Hash::Sha256), Scheme::Ecdsa(Hash::Sha256));
    assert_eq!(p256.sign(pss, rng, b""), Err(Error::WrongScheme(Algorithm::P256, pss)));
    assert_eq!(rsa.public_key().verify(ecdsa, b"", &[]), Err(Error::WrongScheme(Algorithm::Rsa, ecdsa)));
    for digest in [&[][..], &[0; 31], &[0; 48]] {
        assert_eq!(p256.sign_prehash(ecdsa, rng, digest), Err(Error::DigestLength));
        assert_eq!(p256.public_key().verify_prehash(ecdsa, digest, &[]), Err(Error::DigestLength));
    }
    assert_eq!(p256.agree(p384.public_key()), Err(Error::NoAgreement(Algorithm::P256, Algorithm::P384)));
    assert_eq!(rsa.agree(rsa.public_key()), Err(Error::NoAgreement(Algorithm::Rsa, Algorithm::Rsa)));
    assert_eq!(p256.sign(ecdsa, &mut Failing, b""), Err(Error::Curve(curve::Error::RandomSource)));
    assert_eq!(rsa.sign(pss, &mut Stuck(1), b""), Err(Error::Rsa(rsa::Error::RandomSource)));
    assert_eq!(
        AnyPrivateKey::generate(Algorithm::Rsa, &mut Failing).unwrap_err(),
        Error::Rsa(rsa::Error::RandomSource)
    );
    assert_eq!(AnyPrivateKey::generate(Algorithm::Dsa, rng).unwrap_err(), Error::Unsupported(Algorithm::Dsa));
    assert_eq!(format!("{p256:?}"), "AnyPrivateKey { algorithm: P256, .. }");
    assert!(rsa.downcast_ref::<rsa::PrivateKey>().is_some() && p256.downcast_ref::<rsa::PrivateKey>().is_none());
}

#[test]
fn weak_keys_need_a_legacy_constructor() {
    let small = rsa::PrivateKey::generate_legacy(&mut seeded(512), 512).unwrap().into();
    for (key, error) in [
        (generated(Algorithm::P192, 7), Error::WeakCurve(Algorithm::P192)),
        (small, rsa::Error::ModulusTooSmall.into()),
    ] {
        let der = key.to_pkcs8_der().unwrap();
        assert_eq!([private(der.as_bytes()), public(der.as_bytes())], [Err(error), Err(error)]);
        assert_eq!(AnyPublicKey::from_legacy_key_file(der.as_bytes()).as_ref(), Ok(key.public_key()));
        assert_eq!(AnyPrivateKey::from_legacy_key_file(der.as_bytes()).unwrap().public_key(), key.public_key());
    }
    assert_eq!(
        AnyPrivateKey::generate(Algorithm::P192, &mut seeded(7)).unwrap_err(),
        Error::WeakCurve(Algorithm::P192)
    );
}
