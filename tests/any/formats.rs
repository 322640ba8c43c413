//! OpenSSH's formats, JSON Web Keys, and keys under a password.

use super::{file, private, public, text};
use crate::common::openssl::Scratch;
use crate::common::unhex;
use base64ct::{Base64, Encoding};
use serde_json::{Value, json};
use twinlane::any::Error;
use twinlane::encoding::{self, Algorithm};
use twinlane::{AnyPrivateKey, AnyPublicKey};

fn unlock(contents: impl AsRef<[u8]>, password: &str) -> Result<AnyPublicKey, Error> {
    AnyPrivateKey::from_encrypted_key_file(contents.as_ref(), password.as_bytes()).map(|key| key.public_key().clone())
}

fn refusal(cause: encoding::Error) -> Result<AnyPublicKey, Error> {
    Err(cause.into())
}

fn as_windows_saves(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn openssh_keys_and_jwks_are_the_keys_that_they_were_made_from() {
    for name in ["rsa", "p256", "p384", "p521", "ed25519"] {
        let expected = Ok(private(file(&format!("{name}.pem"))).unwrap());
        for form in ["ssh", "jwk"].map(|form| text(&format!("{name}.{form}"))) {
            for contents in [as_windows_saves(&form), Base64::encode_string(form.as_bytes()).into(), form.into()] {
                assert_eq!([private(&contents), public(&contents)], [expected.clone(), expected.clone()], "{name}");
            }
        }
        let line = text(&format!("{name}.ssh.pub"));
        assert_eq!([public(&line), public(as_windows_saves(&line))], [expected.clone(), expected], "{name}");
        assert_eq!(private(&line), refusal(encoding::Error::NotPrivate));
    }
}

#[test]
fn a_line_of_authorized_keys_gives_its_own_key() {
    let (ours, other, expected) = (text("p256.ssh.pub"), text("rsa.ssh.pub"), public(file("p256.pem")));
    for contents in [
        format!("no-pty,from=\"a, b\",command=\"echo \\\" {}\" {ours}", other.trim()),
        format!("# {other}\n\n  {}", ours.replace(' ', "\t")),
        format!("@revoked host {other}host,10.0.0.1 {ours}"),
        format!("{} {other}", ours.trim()),
        format!("\"{}\"", ours.trim()),
        ours.repeat(2),
        text("p256.ssh-cert.pub"),
    ] {
        assert_eq!(public(&contents), expected, "{contents}");
    }
    assert_eq!(public(format!("{ours}{other}")), refusal(encoding::Error::SeveralKeys));
    assert_eq!(private(text("p256.ssh") + &other), refusal(encoding::Error::SeveralKeys));
    assert_eq!(public(&ours[..80]), refusal(encoding::Error::MalformedOpenSsh));
    assert_eq!(public("PuTTY-User-Key-File-3: ssh-rsa\nEncryption: none\n"), refusal(encoding::Error::OpenSsh));
}

#[test]
fn a_jwk_needs_only_its_own_numbers_and_names_what_is_wrong() {
    let [rsa, ec] = ["rsa.jwk", "p256.jwk"].map(|name| text(name).parse::<Value>().unwrap());
    let without = |key: &Value, names: &[&str]| {
        let mut key = key.clone();
        key.as_object_mut().unwrap().retain(|name, _| !names.contains(&name.as_str()));
        key.to_string()
    };
    let with = |key: &Value, name: &str, value: Value| {
        let mut key = key.clone();
        key[name] = value;
        key.to_string()
    };
    assert_eq!(private(without(&rsa, &["p", "q", "dp", "dq", "qi"])), private(file("rsa.pem")));
    assert_eq!(private(json!({ "keys": [ec] }).to_string()), private(file("p256.pem")));
    assert_eq!(public(without(&ec, &["d"])), public(file("p256.pem")));
    let nested = format!(r#"{{"kty": {}"#, "[".repeat(500_000));
    for (contents, cause) in [
        (without(&ec, &["d"]), encoding::Error::NotPrivate),
        (without(&ec, &["y"]), encoding::Error::MalformedJwk),
        (with(&rsa, "n", json!("a+b/")), encoding::Error::MalformedJwk),
        (with(&rsa, "e", json!(65537)), encoding::Error::MalformedJwk),
        (with(&rsa, "oth", json!([])), encoding::Error::MultiPrime),
        (json!({ "keys": [ec, rsa] }).to_string(), encoding::Error::SeveralKeys),
        (ec.to_string().replace('}', ""), encoding::Error::MalformedJwk),
        (nested, encoding::Error::MalformedJwk),
    ] {
        assert_eq!(private(&contents), refusal(cause), "{contents:.200}");
    }
    assert_eq!(private(with(&ec, "d", json!("AQ"))), Err(Error::Curve(twinlane::curve::Error::KeyMismatch)));
    let okp = text("x25519.jwk").parse::<Value>().unwrap();
    assert_eq!(private(okp.to_string()).unwrap(), private(file("x25519.pem")).unwrap());
    assert_eq!(private(with(&okp, "x", ec["x"].clone())), Err(twinlane::curve::x25519::Error::KeyMismatch.into()));
    assert_eq!(public(with(&okp, "crv", json!("X448"))), Err(Error::Unsupported(Algorithm::X448)));
}

#[test]
fn encrypted_pkcs8_opens_with_its_password_alone() {
    let (scratch, expected) = (Scratch::recorded("encrypted"), private(file("p256.pem")));
    scratch.write("key", file("p256.pem"));
    let locked = |options: &str| scratch.openssl(&format!("pkcs8 -topk8 -in key -passout pass:sesame {options}"));
    for options in [
        "-iter 9",
        "-iter 9 -outform DER",
        "-iter 9 -v2 aes128 -v2prf hmacWithSHA1",
        "-iter 9 -v2 des3",
        "-scrypt -scrypt_N 16",
    ] {
        let contents = locked(options);
        assert_eq!(unlock(&contents, "sesame"), expected, "{options}");
        assert_eq!(unlock(&contents, "Sesame"), refusal(encoding::Error::WrongPassword), "{options}");
        assert_eq!(private(&contents), refusal(encoding::Error::Encrypted), "{options}");
    }
    assert_eq!(unlock(file("p256.pem"), "unused"), expected);
    assert_eq!(unlock(locked("-iter 9").repeat(2), "sesame"), refusal(encoding::Error::SeveralKeys));
    assert_eq!(
        unlock([locked("-iter 9"), file("rsa-pss-public.pem")].concat(), "sesame"),
        refusal(encoding::Error::SeveralKeys)
    );
    for contents in [locked("-v1 PBE-SHA1-3DES"), scratch.openssl("ec -in key -aes128 -passout pass:sesame")] {
        assert_eq!(unlock(contents, "sesame"), refusal(encoding::Error::UnsupportedEncryption));
    }
}

/// Each of these would take minutes, or more memory than there is.
#[test]
fn a_hostile_cost_is_refused_before_the_work() {
    let tagged = |tag: u8, parts: &[Vec<u8>]| [vec![tag, parts.concat().len() as u8], parts.concat()].concat();
    let [pbkdf2, scrypt] = ["06092a864886f70d01050c", "06092b06010401da47040b"];
    for (function, costs) in
        [(pbkdf2, "020405f5e100"), (scrypt, "020440000000 020108 020101"), (scrypt, "02024000 020108 02027fff")]
    {
        let function = tagged(0x30, &[unhex(function), tagged(0x30, &[tagged(4, &[vec![7; 8]]), unhex(costs)])]);
        let cipher = tagged(0x30, &[unhex("060960864801650304012a"), tagged(4, &[vec![7; 16]])]);
        let scheme = tagged(0x30, &[unhex("06092a864886f70d01050d"), tagged(0x30, &[function, cipher])]);
        assert_eq!(
            unlock(tagged(0x30, &[scheme, tagged(4, &[vec![7; 16]])]), ""),
            refusal(encoding::Error::PasswordCost),
            "{costs}"
        );
    }

    let digits: String = text("p256.locked.ssh").lines().filter(|line| !line.starts_with('-')).collect();
    let mut bytes = Base64::decode_vec(&digits).unwrap();
    let rounds = bytes.windows(6).position(|window| window == b"bcrypt").unwrap() + 6 + 4 + 4 + 16;
    assert_eq!(bytes[rounds..][..4], [0, 0, 0, 1]);
    bytes[rounds + 2] = 0x08;
    let [begin, end] = ["BEGIN", "END"].map(|word| format!("-----{word} OPENSSH PRIVATE KEY-----"));
    assert_eq!(
        unlock([begin, Base64::encode_string(&bytes), end].join("\n"), "sesame"),
        refusal(encoding::Error::PasswordCost)
    );
}

#[test]
fn an_encrypted_openssh_key_shows_its_public_half_and_opens_with_its_password() {
    let (locked, expected) = (file("p256.locked.ssh"), private(file("p256.pem")));
    assert_eq!([unlock(&locked, "sesame"), public(&locked)], [expected.clone(), expected]);
    assert_eq!(unlock(&locked, "Sesame"), refusal(encoding::Error::WrongPassword));
    assert_eq!(private(&locked), refusal(encoding::Error::Encrypted));
}
