//! Keys, signatures and ciphertexts pass both ways with the `openssl` command.

use super::model::Model;
use crate::common::openssl::Scratch;
use crate::common::rng::seeded;
use sha1::Sha1;
use sha2::digest::{Digest, const_oid::AssociatedOid};
use sha2::{Sha224, Sha256, Sha384, Sha512, Sha512_256};
use twinlane::encoding::FromKeyFile;
use twinlane::rsa::oaep::Oaep;
use twinlane::rsa::pkcs1::{DecodeRsaPrivateKey, DecodeRsaPublicKey, EncodeRsaPrivateKey, EncodeRsaPublicKey};
use twinlane::rsa::pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding};
use twinlane::rsa::pss::SaltLength;
use twinlane::rsa::signature::{Keypair, RandomizedSigner, Signer, Verifier};
use twinlane::rsa::{PrivateKey, PublicKey, Signature, pkcs1v15, pss};

const MESSAGE: &[u8] = b"to be signed or sealed";

/// A folder that holds `key` and `message`, for a modulus of 2049 bits.
fn prepared(name: &str) -> (Scratch, PrivateKey) {
    let (scratch, key) = (Scratch::recorded(name), Model::of_sizes(1024, 1025, 65537).key());
    scratch.write("key", key.to_pkcs8_pem(LineEnding::LF).unwrap());
    scratch.write("message", MESSAGE);
    (scratch, key)
}

#[test]
fn a_fresh_key_of_openssls_passes_through_every_format_unchanged() {
    let scratch = Scratch::recorded("rsa-formats");
    scratch.openssl("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:2048 -out key");
    let forms = |command: &str| {
        let [der, pem] = ["DER", "PEM"].map(|form| scratch.openssl(&format!("{command} -in key -outform {form}")));
        (der, String::from_utf8(pem).unwrap())
    };
    let key = PrivateKey::from_key_file(&scratch.read("key")).unwrap();
    let public = key.public_key();

    let (der, pem) = forms("rsa -traditional");
    assert_eq!(key.to_pkcs1_der().unwrap().as_bytes(), der);
    assert_eq!(*key.to_pkcs1_pem(LineEnding::LF).unwrap(), pem);
    let mut read = vec![PrivateKey::from_pkcs1_der(&der).unwrap(), PrivateKey::from_pkcs1_pem(&pem).unwrap()];
    let mut private_files = vec![der, pem.into_bytes()];

    let (der, pem) = forms("pkcs8 -topk8 -nocrypt");
    assert_eq!(key.to_pkcs8_der().unwrap().as_bytes(), der);
    assert_eq!(*key.to_pkcs8_pem(LineEnding::LF).unwrap(), pem);
    read.extend([PrivateKey::from_pkcs8_der(&der).unwrap(), PrivateKey::from_pkcs8_pem(&pem).unwrap()]);
    private_files.extend([der, pem.into_bytes()]);

    read.extend(private_files.iter().map(|file| PrivateKey::from_key_file(file).unwrap()));
    for other in read {
        assert_eq!(other.to_pkcs1_der().unwrap().as_bytes(), private_files[0]);
    }

    let (der, pem) = forms("rsa -RSAPublicKey_out");
    assert_eq!(public.to_pkcs1_der().unwrap().as_bytes(), der);
    assert_eq!(public.to_pkcs1_pem(LineEnding::LF).unwrap(), pem);
    let mut read = vec![PublicKey::from_pkcs1_der(&der).unwrap(), PublicKey::from_pkcs1_pem(&pem).unwrap()];
    let mut public_files = vec![der, pem.into_bytes()];

    let (der, pem) = forms("pkey -pubout");
    assert_eq!(public.to_public_key_der().unwrap().as_bytes(), der);
    assert_eq!(public.to_public_key_pem(LineEnding::LF).unwrap(), pem);
    read.extend([PublicKey::from_public_key_der(&der).unwrap(), PublicKey::from_public_key_pem(&pem).unwrap()]);
    public_files.extend([der, pem.into_bytes()]);

    read.extend(public_files.iter().chain(&private_files).map(|file| PublicKey::from_key_file(file).unwrap()));
    assert!(read.iter().all(|other| other == public));
}

#[test]
fn v15_signatures_are_the_same_bytes() {
    fn check<D: Digest + AssociatedOid>((scratch, key): &(Scratch, PrivateKey), hash: &str) {
        let theirs = scratch.openssl(&format!("dgst -{hash} -sign key message"));
        let signer = pkcs1v15::SigningKey::<D>::new(key.clone());
        assert_eq!(signer.sign(MESSAGE).as_ref(), theirs, "{hash}");
        signer.verifying_key().verify(MESSAGE, &Signature::try_from(&theirs[..]).unwrap()).unwrap();
    }
    let folder = prepared("pkcs1v15");
    check::<Sha1>(&folder, "sha1");
    check::<Sha224>(&folder, "sha224");
    check::<Sha256>(&folder, "sha256");
    check::<Sha384>(&folder, "sha384");
    check::<Sha512>(&folder, "sha512");
    check::<Sha512_256>(&folder, "sha512-256");
}

#[test]
fn pss_signatures_pass_both_ways() {
    fn check<D: Digest>((scratch, key): &(Scratch, PrivateKey), hash: &str, length: SaltLength, salt: &str) {
        let command = format!("dgst -{hash} -sigopt rsa_padding_mode:pss -sigopt rsa_pss_saltlen:{salt}");
        let signer = pss::SigningKey::<D>::new(key.clone()).with_salt_length(length);
        scratch.write("ours", signer.sign_with_rng(&mut seeded(1), MESSAGE));
        scratch.openssl(&format!("{command} -prverify key -signature ours message"));
        let theirs = Signature::try_from(&scratch.openssl(&format!("{command} -sign key message"))[..]).unwrap();
        signer.verifying_key().verify(MESSAGE, &theirs).unwrap();
        pss::VerifyingKey::<D>::new(key.public_key().clone()).verify(MESSAGE, &theirs).unwrap();
    }
    let folder = prepared("pss");
    check::<Sha256>(&folder, "sha256", SaltLength::Digest, "digest");
    check::<Sha256>(&folder, "sha256", SaltLength::Largest, "max");
    check::<Sha512>(&folder, "sha512", SaltLength::Bytes(0), "0");
    check::<Sha1>(&folder, "sha1", SaltLength::Bytes(33), "33");
}

#[test]
fn oaep_ciphertexts_pass_both_ways() {
    fn check<D: Digest, M: Digest>((scratch, key): &(Scratch, PrivateKey), oaep: Oaep<D, M>, options: &[&str]) {
        let options: String = options.iter().map(|option| format!(" -pkeyopt rsa_{option}")).collect();
        let command = format!("pkeyutl -inkey key -pkeyopt rsa_padding_mode:oaep{options}");
        scratch.write("ours", oaep.encrypt(key.public_key(), &mut seeded(1), MESSAGE).unwrap());
        assert_eq!(scratch.openssl(&format!("{command} -decrypt -in ours")), MESSAGE);
        let theirs = scratch.openssl(&format!("{command} -encrypt -in message"));
        let mut message = [0; MESSAGE.len()];
        assert_eq!(oaep.decrypt(key, &theirs, &mut message), Ok(MESSAGE.len()));
        assert_eq!(message, MESSAGE);
    }
    let folder = prepared("oaep");
    check(&folder, Oaep::<Sha1>::new(), &[]);
    check(&folder, Oaep::<Sha256>::with_label(&[0xab, 0xcd]), &["oaep_md:sha256", "oaep_label:abcd"]);
    check(&folder, Oaep::<Sha512, Sha1>::new(), &["oaep_md:sha512", "mgf1_md:sha1"]);
}
