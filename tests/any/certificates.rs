//! Keys from certificates, and certificates from keys.

use super::{file, private, public};
use crate::common::openssl::Scratch;
use crate::common::rng::seeded;
use der::EncodePem;
use sha2::{Sha256, Sha384, Sha512};
use signature::{Keypair, RandomizedSigner};
use spki::{DynSignatureAlgorithmIdentifier, EncodePublicKey, SignatureBitStringEncoding, SubjectPublicKeyInfo};
use std::time::Duration;
use twinlane::curve::{p256, p384, secp256k1};
use twinlane::encoding::{self, Algorithm, FromKeyFile};
use twinlane::rsa::{self, pkcs1v15, pss};
use twinlane::{AnyPrivateKey, any};
use x509_cert::builder::{Builder, CertificateBuilder, profile::BuilderProfile};
use x509_cert::name::Name;
use x509_cert::request::RequestBuilder;
use x509_cert::time::{Time, Validity};

#[test]
fn a_certificate_a_request_and_a_chain_in_any_order_give_the_subjects_key() {
    let (scratch, expected) = (Scratch::recorded("certificates"), public(file("p256.pem")));
    scratch.write("key", file("p256.pem"));
    scratch.write("authority", file("rsa.pem"));
    scratch.openssl("req -x509 -key authority -subj /CN=root -out root");
    scratch.openssl("req -new -key key -subj /CN=leaf -out request");
    scratch.openssl(&format!(
        "x509 -req -in request -CA root -CAkey authority -set_serial 0x{} -out leaf",
        "7f".repeat(24)
    ));
    let [root, leaf] = ["root", "leaf"].map(|name| scratch.read(name));
    let converted = [
        "x509 -in leaf -outform DER",
        "x509 -in leaf -text",
        "x509 -in leaf -trustout -addtrust serverAuth",
        "req -in request",
        "req -in request -outform DER",
    ];
    let joined = [[&leaf[..], &root].concat(), [&root[..], &leaf].concat(), [file("p256.pem"), root.clone()].concat()];
    for contents in converted.map(|command| scratch.openssl(command)).into_iter().chain(joined) {
        assert_eq!(public(&contents), expected, "{}", String::from_utf8_lossy(&contents));
    }
    assert_eq!(public(&root), public(file("rsa.pem")));
    assert_eq!(private(&leaf), Err(encoding::Error::NotPrivate.into()));
    let unrelated = scratch.openssl("req -x509 -key key -subj /CN=other");
    assert_eq!(public([root, unrelated].concat()), Err(encoding::Error::SeveralKeys.into()));
    assert_eq!(public(&leaf[..300]), Err(encoding::Error::UnterminatedPem.into()));
}

struct SelfSigned(Name);

impl BuilderProfile for SelfSigned {
    fn get_issuer(&self, subject: &Name) -> Name {
        subject.clone()
    }

    fn get_subject(&self) -> Name {
        self.0.clone()
    }

    fn build_extensions(
        &self,
        _: spki::SubjectPublicKeyInfoRef<'_>,
        _: spki::SubjectPublicKeyInfoRef<'_>,
        _: &x509_cert::TbsCertificate,
    ) -> x509_cert::builder::Result<Vec<x509_cert::ext::Extension>> {
        Ok(Vec::new())
    }
}

fn assert_openssl_verifies<T: SignatureBitStringEncoding>(
    scratch: &Scratch,
    signer: &(impl RandomizedSigner<T> + Keypair<VerifyingKey: EncodePublicKey> + DynSignatureAlgorithmIdentifier),
) {
    let (name, rng): (Name, _) = ("CN=twinlane".parse().unwrap(), &mut seeded(1));
    let request = RequestBuilder::new(name.clone()).unwrap().build_with_rng(signer, rng).unwrap();
    scratch.write("request", request.to_pem(Default::default()).unwrap());
    // `req -verify` succeeds whatever it finds, but `x509 -req` does not.
    scratch.openssl("x509 -req -in request -key authority -out issued");

    let start = Time::UtcTime(der::asn1::UtcTime::from_unix_duration(Duration::from_secs(1 << 30)).unwrap());
    let key = SubjectPublicKeyInfo::from_key(&signer.verifying_key()).unwrap();
    let builder =
        CertificateBuilder::new(SelfSigned(name), 1u32.into(), Validity::new(start, Time::INFINITY), key).unwrap();
    scratch.write("certificate", builder.build_with_rng(signer, rng).unwrap().to_pem(Default::default()).unwrap());
    scratch.openssl("verify -check_ss_sig -CAfile certificate certificate");
}

#[test]
fn every_type_of_key_signs_a_request_and_a_certificate_that_openssl_verifies() {
    let scratch = &Scratch::recorded("builders");
    scratch.write("authority", file("p256.pem"));
    let key = &rsa::PrivateKey::from_key_file(&file("rsa.pem")).unwrap();
    assert_openssl_verifies(scratch, &pkcs1v15::SigningKey::<Sha256>::with_key(key));
    assert_openssl_verifies(scratch, &pkcs1v15::SigningKey::<Sha512>::with_key(key));
    assert_openssl_verifies(scratch, &pss::SigningKey::<Sha384>::with_key(key));
    assert_openssl_verifies::<p256::ecdsa::DerSignature>(
        scratch,
        &p256::ecdsa::SigningKey::from_slice(&[7; 32]).unwrap(),
    );
    assert_openssl_verifies::<p384::ecdsa::DerSignature>(
        scratch,
        &p384::ecdsa::SigningKey::from_slice(&[7; 48]).unwrap(),
    );
    assert_openssl_verifies::<secp256k1::ecdsa::DerSignature>(
        scratch,
        &secp256k1::ecdsa::SigningKey::from_slice(&[7; 32]).unwrap(),
    );
    let loaded = ["rsa.pem", "rsa-pss-private.pem", "p256.pem", "p384.pem", "p521.pem", "ed25519.pem"]
        .map(|name| AnyPrivateKey::from_key_file(&file(name)));
    let made =
        [Algorithm::P192, Algorithm::Secp256k1].map(|curve| AnyPrivateKey::generate_legacy(curve, &mut seeded(2)));
    for key in loaded.into_iter().chain(made) {
        assert_openssl_verifies::<any::Signature>(scratch, &key.unwrap());
    }
}
