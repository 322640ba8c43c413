//! Key files from the wild, through the type for any key and through each key's own.

use super::{file, private, public};
use crate::common::openssl::Scratch;
use crate::common::rng::seeded;
use crate::common::unhex;
use der::{Decode, Encode};
use twinlane::any::{Error, Hash, Scheme};
use twinlane::curve::{self, p256, secp256k1};
use twinlane::encoding::{self, Algorithm, FromKeyFile};
use twinlane::{AnyPrivateKey, rsa};

const POINT: &str = "04ed2bc7fb30f3cb86b567e169d9e963d2cc8c30781969f44bd93ebf8d31aaed2b\
                     2808131828b0e0b49b2a9a718956feedd521a58910ecf01bece4ba968bc5745c";

#[test]
fn each_form_of_one_key_gives_that_key() {
    let expected = p256::SecretKey::from_key_file(&file("key-ec-clean.pem")).unwrap();
    let forms = [
        "commented-old.txt",
        "der-padded-ff.der",
        "bare-base64.txt",
        "base64-of-pem.txt",
        "lower-label.txt",
        "nbsp-label.txt",
        "header.txt",
    ];
    for form in forms {
        let contents = file(&format!("key-ec-{form}"));
        assert_eq!(p256::SecretKey::from_key_file(&contents).as_ref(), Ok(&expected), "{form}");
        assert_eq!(private(&contents).unwrap().downcast_ref(), Some(&expected.public_key()), "{form}");
        assert_eq!(Algorithm::of_key_file(&contents), Ok(Algorithm::P256), "{form}");
    }
    assert_eq!(p256::PublicKey::from_key_file(&file("key-ecpub-json-gson-u003d.txt")), Ok(expected.public_key()));
}

#[test]
fn a_private_key_with_anothers_public_key_is_refused() {
    let (contents, several) = (file("key-ec-own-private-and-other-public.txt"), encoding::Error::SeveralKeys);
    assert_eq!([private(&contents), public(&contents)], [Err(several.into()), Err(several.into())]);
    assert_eq!(p256::SecretKey::from_key_file(&contents), Err(several.into()));
    assert_eq!(p256::PublicKey::from_key_file(&contents), Err(several.into()));
    assert_eq!(private([file("key-ec-clean.pem"), file("rsa-pss-public.pem")].concat()), Err(several.into()));

    let key = p256::SecretKey::from_key_file(&file("key-ec-clean.pem")).unwrap();
    let der = pkcs8::EncodePrivateKey::to_pkcs8_der(&key).unwrap();
    let with_public = |point: &[u8]| {
        let public_key = Some(der::asn1::BitStringRef::from_bytes(point).unwrap());
        private(pkcs8::PrivateKeyInfoRef { public_key, ..Decode::from_der(der.as_bytes()).unwrap() }.to_der().unwrap())
    };
    assert_eq!(with_public(&key.public_key().to_sec1_bytes()), private(der.as_bytes()));
    assert_eq!(with_public(&unhex(POINT)), Err(Error::Curve(curve::Error::KeyMismatch)));
}

#[test]
fn a_hybrid_point_and_a_key_that_names_no_curve_open() {
    let expected = p256::PublicKey::from_sec1_bytes(&unhex(POINT)).unwrap();
    for name in ["p256-sec1-without-curve.pem", "p256-hybrid-private.pem", "p256-hybrid-public.pem"] {
        assert_eq!(p256::PublicKey::from_key_file(&file(name)), Ok(expected), "{name}");
        assert_eq!(public(file(name)).unwrap().downcast_ref(), Some(&expected), "{name}");
    }
    let unnamed = encoding::Error::UnnamedCurve;
    assert_eq!(secp256k1::SecretKey::from_key_file(&file("p256-sec1-without-curve.pem")), Err(unnamed.into()));
    let bare = sec1::EcPrivateKey { private_key: &[7; 32], parameters: None, public_key: None };
    assert_eq!(private(bare.to_der().unwrap()), Err(unnamed.into()));

    let mut der = pem_rfc7468::decode_vec(&file("p256-hybrid-public.pem")).unwrap().1;
    let tag = der.len() - 65;
    der[tag] ^= 1;
    assert_eq!(public(der), Err(Error::Curve(curve::Error::PointEncoding)));
}

#[test]
fn unusual_rsa_keys_sign_as_openssl_does() {
    let message = file("message");
    for name in ["rsa-d-above-n.der", "rsa-zero-crt-fields.der", "rsa-pss-traditional.pem"] {
        let key = AnyPrivateKey::from_key_file(&file(name)).unwrap();
        assert_eq!(
            *key.sign(Scheme::Pkcs1v15(Hash::Sha256), &mut seeded(1), &message).unwrap(),
            file("rsa-pkcs1v15.sig")
        );
    }
    for name in ["rsa-pss-private.pem", "rsa-pss-public.pem"] {
        let key = public(file(name)).unwrap();
        assert_eq!((key.algorithm(), key.default_scheme()), (Algorithm::RsaPss, Scheme::Pss(Hash::Sha256)));
        assert_eq!(key.verify(key.default_scheme(), &message, &file("rsa-pss.sig")), Ok(()));
        let refusal = key.verify(Scheme::Pkcs1v15(Hash::Sha256), &message, &file("rsa-pkcs1v15.sig"));
        assert_eq!(refusal, Err(Error::Rsa(rsa::Error::RestrictedToPss)));
    }
}

#[test]
fn what_is_not_der_names_a_remedy_that_works() {
    let scratch = Scratch::recorded("not-der");
    for (name, option, like) in [
        ("rsa-modulus-without-sign-byte.der", "-pubin", "rsa-pss-public.pem"),
        ("p256-long-form-length.der", "", "p256-hybrid-public.pem"),
    ] {
        assert!(public(file(name)).unwrap_err().to_string().contains("`openssl pkey`"), "{name}");
        scratch.write("key", file(name));
        assert_eq!(
            public(scratch.openssl(&format!("pkey -inform DER -in key {option}"))),
            public(file(like)),
            "{name}"
        );
    }
}
