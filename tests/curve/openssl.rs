//! Agreement with OpenSSL.

use crate::common::openssl::Scratch;
use crate::curve::subjects::{digest, subject};
use der::Decode;
use num_bigint::BigUint;

#[test]
fn signatures_and_shared_secrets_agree_with_openssl_in_both_directions() {
    for name in ["P-192", "P-256", "P-384", "secp256k1", "brainpoolP320r1", "secp160r1", "P-224", "P-521"] {
        let (curve, scratch) = (subject(name), Scratch::recorded(&format!("exchange-{name}")));
        let [(key, public), (_, peer)] = ["key", "peer"].map(|file| {
            scratch.openssl(&format!("ecparam -name {name} -genkey -noout -outform DER -out {file}"));
            let der = scratch.read(file);
            let parsed = sec1::EcPrivateKey::from_der(&der).unwrap();
            (BigUint::from_bytes_be(parsed.private_key), parsed.public_key.unwrap().to_vec())
        });
        assert_eq!(curve.public_key(&key), public, "{name}: {key:x}");
        let key = curve.scalar_bytes(&key);

        scratch.openssl("pkey -in peer -pubout -out peer.pem");
        let shared = scratch.openssl("pkeyutl -derive -inkey key -peerkey peer.pem");
        assert_eq!(curve.library.diffie_hellman(&key, &peer), shared, "{name}: {key:02x?}, {peer:02x?}");

        let digest = digest("SHA-256", b"message");
        scratch.write("digest", &digest);
        scratch.write("signature", curve.library.der_of(&curve.library.sign("SHA-256", &key, &digest, None)));
        scratch.openssl("pkeyutl -verify -inkey key -in digest -sigfile signature");

        let theirs = curve.library.parse_der(&scratch.openssl("pkeyutl -sign -inkey key -in digest")).unwrap();
        let (r, s) = theirs.split_at(key.len());
        let theirs = [r, &curve.scalar_bytes(&curve.conventional(BigUint::from_bytes_be(s)))].concat();
        assert!(curve.library.verify(&public, &digest, &theirs), "{name}: {key:02x?}, {theirs:02x?}");
    }
}

#[test]
fn openssls_high_s_verifies_on_secp256k1_once_normalised() {
    use twinlane::curve::secp256k1::ecdsa::{Signature, VerifyingKey, signature::Verifier};
    use twinlane::encoding::FromKeyFile;

    let scratch = Scratch::recorded("high-s");
    scratch.write("message", "message");
    scratch.openssl("ecparam -name secp256k1 -genkey -out key");
    let key = VerifyingKey::from_key_file(&scratch.read("key")).unwrap();
    let mut signatures =
        (0..64).map(|_| Signature::from_der(&scratch.openssl("dgst -sha256 -sign key message")).unwrap());
    let high = signatures.find(|signature| signature.normalize_s() != *signature).expect("half of them are high");
    assert!(key.verify(b"message", &high).is_err());
    assert!(key.verify(b"message", &high.normalize_s()).is_ok());
}
