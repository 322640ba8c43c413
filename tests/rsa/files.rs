//! Key files as people have them.

use super::model::{Model, tagged};
use crate::common::openssl::Scratch;
use crate::common::unhex;
use base64ct::{Base64, Encoding};
use twinlane::encoding::{Algorithm, Error, FromKeyFile, MAX_FILE_SIZE};
use twinlane::rsa::pkcs1::{EncodeRsaPrivateKey, EncodeRsaPublicKey};
use twinlane::rsa::pkcs8::{EncodePrivateKey, EncodePublicKey, LineEnding::LF};
use twinlane::rsa::{self, PrivateKey, PublicKey};

const CERTIFICATE: &str = "-----BEGIN CERTIFICATE-----\nMIIBszCCAVmgAwIBAgIU\n-----END CERTIFICATE-----\n";
const PARAMETERS: &str = "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n";

fn rewrapped(pem: &str, width: usize) -> String {
    let lines: Vec<&str> = pem.lines().collect();
    let body = lines[1..lines.len() - 1].concat();
    let body: Vec<&str> = body.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect();
    format!("{}\n{}\n{}\n", lines[0], body.join("\n"), lines[lines.len() - 1])
}

fn untidy(pem: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", pem.replace('\n', "\r\n")).encode_utf16().flat_map(to_bytes).collect()
    };
    let commented = |sign: &str| -> String {
        include_str!("../data/keys/key-ec-clean.pem").lines().map(|line| format!("{sign}{line}\n")).collect()
    };
    let texts = [
        ("CRLF", pem.replace('\n', "\r\n")),
        ("CR", pem.replace('\n', "\r")),
        ("a byte-order mark", format!("\u{feff}{pem}")),
        ("no last newline", pem.trim_end().into()),
        ("blank lines", format!("\n\n{}", pem.replace('\n', "\n\n"))),
        ("indented, with trailing spaces", format!("key: |\n\t{}", pem.replace('\n', "  \n\t"))),
        ("no-break spaces", pem.replace('\n', "\u{a0}\n")),
        ("a backslash ends each line", rewrapped(pem, 1).replace('\n', "\\\n")),
        ("form feeds and vertical tabs", pem.replace('\n', "\x0b\x0c")),
        ("Unicode's line separator", pem.replace('\n', "\u{2028}")),
        ("76 columns", rewrapped(pem, 76)),
        ("an odd width", rewrapped(pem, 13)),
        ("one long line", rewrapped(pem, 10_000)),
        ("newlines turned to spaces", pem.replace('\n', " ")),
        ("newlines lost", pem.replace('\n', "")),
        ("no Base64 padding", pem.replace('=', "")),
        ("in JSON", format!("{{\"key\": \"{}\"}}", pem.replace('\n', "\\r\\n").replace('/', "\\/"))),
        ("quoted in mail", pem.lines().map(|line| format!("> {line}\n")).collect()),
        ("text around", format!("Bag Attributes\n    friendlyName: Zo\u{eb}\n{pem}Modulus: 00:c1\n\0")),
        ("text that starts like DER", format!("0 keys were replaced\n{pem}")),
        ("text that quotes the first line", format!("Paste from {} on:\n{pem}", pem.lines().next().unwrap())),
        ("other blocks around", format!("{CERTIFICATE}{PARAMETERS}{pem}{CERTIFICATE}")),
        ("twice", pem.repeat(2)),
        (
            "labels in lower case",
            pem.lines()
                .map(|line| if line.starts_with('-') { line.to_lowercase() } else { line.into() } + "\n")
                .collect(),
        ),
        ("no-break spaces in the labels", pem.replace(' ', "\u{a0}")),
        ("a hyphen in the labels", pem.replace("BEGIN ", "BEGIN RSA-PSS ")),
        ("headers", pem.replacen('\n', "\nComment: ours\r\nDate: 12:00\n\n", 1)),
        ("a header in JSON", pem.replacen('\n', "\nComment: ours\n", 1).replace('\n', "\\n")),
        ("JSON's numeric escapes", pem.replace('=', "\\u003d").replace('+', "\\u002B").replace('\n', "\\u000a")),
        ("after an old key behind #", commented("# ") + pem),
        ("before an old key behind //", pem.to_owned() + &commented("  //")),
        ("no boundaries", pem.lines().filter(|line| !line.starts_with('-')).collect()),
        ("in Base64", Base64::encode_string(pem.as_bytes()) + "\n"),
        ("as large as may be", format!("{pem}{}", " ".repeat(MAX_FILE_SIZE - pem.len()))),
    ];
    let texts = texts.into_iter().map(|(name, text)| (name, text.into_bytes()));
    let utf32 = pem.chars().flat_map(|character| u32::from(character).to_le_bytes()).collect();
    texts
        .chain([("UTF-16LE", utf16(u16::to_le_bytes)), ("UTF-16BE", utf16(u16::to_be_bytes)), ("UTF-32", utf32)])
        .collect()
}

fn key() -> PrivateKey {
    Model::of_sizes(256, 256, 3).key()
}

fn read_private(file: impl AsRef<[u8]>) -> Result<Vec<u8>, rsa::Error> {
    PrivateKey::from_legacy_key_file(file.as_ref()).map(|key| key.to_pkcs1_der().unwrap().as_bytes().to_vec())
}

fn read_public(file: impl AsRef<[u8]>) -> Result<PublicKey, rsa::Error> {
    PublicKey::from_legacy_key_file(file.as_ref())
}

#[test]
fn untidy_pem_gives_the_same_key() {
    let key = key();
    let expected = Ok(key.to_pkcs1_der().unwrap().as_bytes().to_vec());
    for pem in [key.to_pkcs8_pem(LF).unwrap(), key.to_pkcs1_pem(LF).unwrap()] {
        for (name, file) in untidy(&pem) {
            assert_eq!(read_private(file), expected, "{name}");
        }
    }
    for (name, file) in untidy(&key.public_key().to_public_key_pem(LF).unwrap()) {
        assert_eq!(read_public(file).as_ref(), Ok(key.public_key()), "{name}");
    }
}

#[test]
fn the_contents_decide_the_format_and_not_the_label() {
    let key = key();
    let expected = read_private(key.to_pkcs1_der().unwrap().as_bytes());
    assert_eq!(read_private(key.to_pkcs1_pem(LF).unwrap().replace("RSA ", "")), expected);
    assert_eq!(read_private(key.to_pkcs8_pem(LF).unwrap().replace(" PRIVATE", " RSA PRIVATE")), expected);
    let public = key.public_key();
    assert_eq!(read_public(public.to_pkcs1_pem(LF).unwrap().replace("RSA ", "")).as_ref(), Ok(public));
}

#[test]
fn der_may_have_a_line_ending_after_it_and_attributes_in_it() {
    let pkcs1 = Model::of_sizes(256, 256, 3).pkcs1();
    assert_eq!(read_private([&pkcs1[..], b"\r\n"].concat()).as_ref(), Ok(&pkcs1));
    assert_eq!(read_private([&pkcs1[..], b"x"].concat()), Err(Error::Malformed.into()));
    // Windows adds the key's usage.
    let [header, usage] = ["020100 300d06092a864886f70d0101010500", "a00d 300b 0603551d0f 3104 03020490"].map(unhex);
    assert_eq!(read_private(tagged(0x30, &[header, tagged(4, &pkcs1), usage].concat())), Ok(pkcs1));
}

#[test]
fn a_file_with_several_keys_is_read_only_if_the_choice_is_plain() {
    let (ours, other) = (key(), Model::small().key());
    let [private, other_private] = [&ours, &other].map(|key| key.to_pkcs8_pem(LF).unwrap().to_string());
    let [public, other_public] = [&ours, &other].map(|key| key.public_key().to_public_key_pem(LF).unwrap());
    let expected = read_private(&private);
    assert_eq!(read_private(format!("{public}{private}")), expected);
    assert_eq!(read_private(format!("{private}{}", *ours.to_pkcs1_pem(LF).unwrap())), expected);
    assert_eq!(read_public(format!("{private}{public}")).as_ref(), Ok(ours.public_key()));
    assert_eq!(read_private(format!("{other_public}{private}")), Err(Error::SeveralKeys.into()));
    assert_eq!(read_public(format!("{other_private}{public}")), Err(Error::SeveralKeys.into()));
    assert_eq!(read_private(format!("{private}{other_private}")), Err(Error::SeveralKeys.into()));
    assert_eq!(read_public(format!("{public}{other_public}")), Err(Error::SeveralKeys.into()));
    assert_eq!(read_private(format!("{}{other_private}", &private[..200])), Err(Error::UnterminatedPem.into()));
    assert_eq!(read_private(&public), Err(Error::NotPrivate.into()));
}

#[test]
fn damaged_and_foreign_text_names_its_cause() {
    let pem = key().to_pkcs8_pem(LF).unwrap();
    let without_line = |number: usize| -> String {
        pem.split_inclusive('\n').enumerate().filter(|line| line.0 != number).map(|line| line.1).collect()
    };
    let cases = [
        (String::new(), Error::NoKey),
        ("hello\n".into(), Error::NoKey),
        ("0123 is no key\n".into(), Error::NoKey),
        (PARAMETERS.into(), Error::NoKey),
        (without_line(0), Error::NoKey),
        (without_line(2), Error::Malformed),
        (pem.replacen("MII", "MI*", 1), Error::Base64),
        ("-----BEGIN PRIVATE KEY-----\n-----END PRIVATE KEY-----\n".into(), Error::Malformed),
        (format!("{}{}", *pem, " ".repeat(MAX_FILE_SIZE + 1 - pem.len())), Error::FileTooLarge),
        ("-----BEGIN PRIVATE KEY".repeat(MAX_FILE_SIZE / 100), Error::NoKey),
        (
            "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1r\n-----END OPENSSH PRIVATE KEY-----\n".into(),
            Error::OpenSsh,
        ),
        ("---- BEGIN SSH2 PUBLIC KEY ----\nAAAAB3NzaC1y\n---- END SSH2 PUBLIC KEY ----\n".into(), Error::OpenSsh),
        (r#"{"kty": "RSA"}"#.into(), Error::Jwk),
        ("ssh-rsa AAAAB3NzaC1yc2E user@host\n".into(), Error::OpenSsh),
        ("ecdsa-sha2-nistp256 AAAAE2VjZHNh\n".into(), Error::OpenSsh),
        ("PuTTY-User-Key-File-3: ssh-rsa\nEncryption: none\n".into(), Error::OpenSsh),
    ];
    for (index, (file, error)) in cases.into_iter().enumerate() {
        assert_eq!(read_private(&file), Err(error.into()), "case {index}");
        assert_eq!(read_public(&file), Err(error.into()), "case {index}");
    }
}

#[test]
fn openssls_other_files_name_their_cause() {
    let scratch = Scratch::recorded("other-files");
    scratch.write("key", Model::small().key().to_pkcs8_pem(LF).unwrap());
    scratch.openssl("req -x509 -key key -subj /CN=test -out certificate");
    scratch.openssl("ecparam -name secp384r1 -genkey -out ec");
    scratch.openssl("dsaparam -genkey -out dsa 1024");
    let wrong = |found| Error::WrongAlgorithm { found };
    let in_both_forms = [
        ("pkcs8 -topk8 -in key -passout pass:test", Error::Encrypted),
        ("x509 -in certificate", Error::Certificate),
        ("req -new -key key -subj /CN=test", Error::Certificate),
        ("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024 -pkeyopt rsa_keygen_primes:3", Error::MultiPrime),
        (
            "genpkey -algorithm RSA-PSS -pkeyopt rsa_keygen_bits:512 -pkeyopt rsa_pss_keygen_md:sha256",
            Error::PssParameters,
        ),
        ("genpkey -algorithm ED25519", wrong(Algorithm::Ed25519)),
        ("dsa -in dsa", wrong(Algorithm::Dsa)),
        ("ecparam -name prime256v1 -genkey", wrong(Algorithm::P256)),
        ("ec -in ec", wrong(Algorithm::P384)),
        ("pkcs8 -topk8 -nocrypt -in ec", wrong(Algorithm::P384)),
        ("ec -in ec -param_enc explicit", Error::UnnamedCurve),
        ("ecparam -name brainpoolP256r1 -genkey -noout", wrong(Algorithm::OtherCurve)),
    ];
    let in_one_form = [
        ("rsa -in key -traditional -aes128 -passout pass:test", Error::Encrypted),
        ("pkcs12 -export -inkey key -in certificate -passout pass:test", Error::Pkcs12),
    ];
    let commands = in_both_forms
        .into_iter()
        .flat_map(|(command, error)| ["PEM", "DER"].map(|form| (format!("{command} -outform {form}"), error)));
    for (command, error) in commands.chain(in_one_form.map(|(command, error)| (command.into(), error))) {
        let file = scratch.openssl(&command);
        assert_eq!(PrivateKey::from_key_file(&file).unwrap_err(), error.into(), "{command}");
        assert_eq!(PublicKey::from_key_file(&file), Err(error.into()), "{command}");
        if let Error::WrongAlgorithm { found } = error {
            assert_eq!(Algorithm::of_key_file(&file), Ok(found), "{command}");
        }
    }
}

#[test]
fn a_public_key_opens_beside_an_encrypted_private_one() {
    let (scratch, key) = (Scratch::recorded("beside-encrypted"), key());
    scratch.write("key", key.to_pkcs8_pem(LF).unwrap());
    let locked = scratch.openssl("pkcs8 -topk8 -in key -passout pass:test");
    assert_eq!(Algorithm::of_key_file(&locked), Err(Error::Encrypted));
    let both = [locked, scratch.openssl("pkey -in key -pubout")].concat();
    assert_eq!(Algorithm::of_key_file(&both), Ok(Algorithm::Rsa));
    assert_eq!(read_public(&both).as_ref(), Ok(key.public_key()));
    assert_eq!(read_private(&both), Err(Error::Encrypted.into()));
}

#[test]
fn openssls_annotated_files_give_the_key() {
    let (scratch, model) = (Scratch::recorded("annotated"), Model::small());
    scratch.write("key", model.key().to_pkcs8_pem(LF).unwrap());
    scratch.openssl("req -x509 -key key -subj /CN=test -out certificate");
    scratch.openssl("pkcs12 -export -inkey key -in certificate -passout pass:test -out bundle");
    for command in
        ["pkey -in key -text", "rsa -in key -text -traditional", "pkcs12 -in bundle -passin pass:test -nodes"]
    {
        assert_eq!(read_private(scratch.openssl(command)), Ok(model.pkcs1()), "{command}");
    }
    assert_eq!(read_public(scratch.openssl("x509 -in certificate -pubkey")).as_ref(), Ok(model.key().public_key()));
}
