//! Runs the `sign`, `verify`, `keygen` and `derive` examples as a user would, beside the `openssl` command.

use crate::common::openssl::Scratch;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const RSA_KEY: &str = include_str!("../../benches/keys/rsa2048.pem");

/// The names that `keygen` and OpenSSL give to the curves that are built in.
const CURVES: &[(&str, &str)] = &[
    #[cfg(feature = "p192")]
    ("p192", "prime192v1"),
    #[cfg(feature = "p256")]
    ("p256", "prime256v1"),
    #[cfg(feature = "p384")]
    ("p384", "secp384r1"),
    #[cfg(feature = "p521")]
    ("p521", "secp521r1"),
    #[cfg(feature = "secp256k1")]
    ("secp256k1", "secp256k1"),
];

/// The folder of the examples. `cargo test` builds them, unless it is told to pick its targets.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let names = &["sign", "verify", "keygen", "derive"][..if CURVES.is_empty() { 3 } else { 4 }];
    // How deep a test lies below its profile's folder depends on the version of Cargo.
    let test = std::env::current_exe().unwrap();
    let mut folders = test.ancestors().map(|folder| folder.join("examples"));
    if let Some(built) = folders.find(|folder| names.iter().all(|name| folder.join(name).is_file())) {
        return built;
    }
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--no-default-features", "--features=std,rsa", "--target-dir"]).arg(target);
    cargo.args(CURVES.iter().map(|(feature, _)| format!("--features={feature}")));
    cargo.args(cfg!(all(feature = "x509", feature = "encrypted-keys")).then_some("--features=x509,encrypted-keys"));
    cargo.args(cfg!(all(feature = "x25519", feature = "ed25519")).then_some("--features=x25519,ed25519"));
    assert!(cargo.args(names.iter().map(|name| format!("--example={name}"))).status().unwrap().success());
    target.join("debug/examples")
});

/// Runs a command line, expects this exit code, and returns all that it printed.
fn run(scratch: &Scratch, line: &str, code: i32) -> String {
    let mut words = line.split_whitespace();
    let mut command = Command::new(EXAMPLES.join(words.next().unwrap()));
    let output = command.args(words).current_dir(scratch.folder()).output().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(code), "{line}: {printed}");
    printed
}

fn assert_refused(scratch: &Scratch, line: &str, reason: &str) {
    let printed = run(scratch, line, 2);
    assert!(printed.contains(reason), "{line}: {printed}");
    assert!(!scratch.path("out").exists(), "{line}");
}

fn assert_private(scratch: &Scratch, name: &str) {
    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&scratch.path(name).metadata().unwrap()) & 0o077, 0);
}

/// A folder with an RSA `key`, its `public` half, and a `file` to sign.
fn prepared() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("key", RSA_KEY);
    scratch.openssl("pkey -in key -pubout -out public");
    scratch.write("file", b"firmware\0\r\n".repeat(20_000));
    scratch
}

/// Signs and verifies both ways with `key`, in PEM and in DER.
fn assert_agrees_with_openssl(scratch: &Scratch) {
    scratch.write("empty", "");
    for (form, file, other_file) in [("PEM", "file", "empty"), ("DER", "empty", "file")] {
        scratch.openssl(&format!("pkey -in key -outform {form} -out private"));
        scratch.openssl(&format!("pkey -in key -outform {form} -pubout -out public"));
        assert_eq!(run(scratch, &format!("sign private {file} ours"), 0), "");
        scratch.openssl(&format!("dgst -sha256 -keyform {form} -verify public -signature ours {file}"));
        scratch.openssl(&format!("dgst -sha256 -sign key -out theirs {file}"));
        assert_eq!(run(scratch, &format!("verify public {file} theirs"), 0), "Verified OK\n");
        run(scratch, &format!("verify private {file} ours"), 0);
        assert_eq!(run(scratch, &format!("verify public {other_file} theirs"), 1), "Verification failure\n");
    }
    let good = scratch.read("theirs");
    for bad in [&good[1..], &[&good[..], b"\n"].concat(), &[], &vec![0x30; 2 << 20]] {
        scratch.write("bad", bad);
        run(scratch, "verify public empty bad", 1);
    }
}

#[test]
fn rsa_signatures_are_openssls() {
    let scratch = prepared();
    assert_agrees_with_openssl(&scratch);
    assert_eq!(scratch.read("ours"), scratch.read("theirs"));
}

#[test]
fn ecdsa_signatures_pass_both_ways() {
    let scratch = prepared();
    for (_, curve) in CURVES {
        scratch.openssl(&format!("ecparam -name {curve} -genkey -out key"));
        assert_agrees_with_openssl(&scratch);
        run(&scratch, "sign key file ours", 0);
        scratch.openssl("ec -in key -pubout -conv_form compressed -out public");
        run(&scratch, "verify public file ours", 0);
    }
}

#[cfg(feature = "secp256k1")]
#[test]
fn verify_accepts_both_forms_of_a_secp256k1_signature() {
    use twinlane::curve::secp256k1::ecdsa::Signature;
    let scratch = prepared();
    run(&scratch, "keygen secp256k1 k1", 0);
    run(&scratch, "sign k1 file low", 0);
    let (r, s) = Signature::from_der(&scratch.read("low")).unwrap().split_scalars();
    scratch.write("high", Signature::from_scalars(r, -s).unwrap().to_der());
    scratch.openssl("dgst -sha256 -prverify k1 -signature high file");
    run(&scratch, "verify k1 file high", 0);
    run(&scratch, "verify k1 file low", 0);
}

#[test]
fn keygen_writes_a_private_file_that_openssl_accepts_and_overwrites_nothing() {
    let scratch = Scratch::new();
    for (name, description) in CURVES.iter().chain(&[("rsa2048", "2048 bit")]) {
        run(&scratch, &format!("keygen {name} {name}.pem"), 0);
        let written = scratch.read(&format!("{name}.pem"));
        assert!(written.starts_with(b"-----BEGIN PRIVATE KEY-----\n"));
        assert_private(&scratch, &format!("{name}.pem"));
        let report = String::from_utf8(scratch.openssl(&format!("pkey -in {name}.pem -check -text -noout"))).unwrap();
        assert!(report.contains("Key is valid") && report.contains(description));
        assert_refused(&scratch, &format!("keygen {name} {name}.pem"), "exists");
        assert_eq!(scratch.read(&format!("{name}.pem")), written);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("out", scratch.path("link")).unwrap();
        assert_refused(&scratch, "keygen rsa2048 link", "exists");
    }
}

#[test]
fn derive_gives_openssls_secret() {
    let scratch = prepared();
    for (name, curve) in CURVES {
        scratch.openssl(&format!("ecparam -name {curve} -genkey -out ours"));
        scratch.openssl(&format!("ecparam -name {curve} -genkey -out theirs"));
        scratch.openssl("pkey -in theirs -pubout -out peer");
        run(&scratch, &format!("derive ours peer {name}"), 0);
        assert_eq!(scratch.read(name), scratch.openssl("pkeyutl -derive -inkey ours -peerkey peer"));
        assert_private(&scratch, name);

        scratch.openssl("ecparam -name secp224r1 -genkey -out other");
        assert_refused(&scratch, "derive ours other out", "other: the key is for ");
        assert_refused(&scratch, "derive key peer out", "key: the key is for RSA");
        assert_refused(&scratch, "derive peer peer out", "a private key is needed");
        assert_refused(&scratch, "derive ours peer ours", "also an input");
        let mut off_curve = scratch.openssl("pkey -in theirs -pubout -outform DER");
        *off_curve.last_mut().unwrap() ^= 1;
        scratch.write("peer", off_curve);
        assert_refused(&scratch, "derive ours peer out", "not on the curve");
    }
}

#[cfg(all(feature = "x25519", feature = "ed25519", feature = "p256"))]
#[test]
fn ed25519_signs_the_file_itself_and_x25519_derives() {
    let scratch = prepared();
    for name in ["ed25519", "x25519"] {
        run(&scratch, &format!("keygen {name} {name}"), 0);
        scratch.openssl(&format!("genpkey -algorithm {name} -out other-{name}"));
        scratch.openssl(&format!("pkey -in other-{name} -pubout -out public-{name}"));
    }
    for key in ["ed25519", "other-ed25519"] {
        run(&scratch, &format!("sign {key} file ours"), 0);
        assert_eq!(scratch.read("ours"), scratch.openssl(&format!("pkeyutl -sign -rawin -inkey {key} -in file")));
    }
    run(&scratch, "verify public-ed25519 file ours", 0);
    run(&scratch, "verify public-ed25519 key ours", 1);
    run(&scratch, "derive x25519 public-x25519 shared", 0);
    assert_eq!(scratch.read("shared"), scratch.openssl("pkeyutl -derive -inkey x25519 -peerkey public-x25519"));

    assert_refused(&scratch, "sign x25519 file out", "x25519: the key is for X25519");
    assert_refused(&scratch, "derive ed25519 public-x25519 out", "Ed25519, which has no key agreement");
    assert_refused(&scratch, "derive x25519 public-ed25519 out", "public-ed25519: the key is for Ed25519");
    std::fs::File::create(scratch.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    assert_refused(&scratch, "sign ed25519 huge out", "over 1 GiB");
}

#[cfg(all(feature = "x509", feature = "encrypted-keys"))]
#[test]
fn a_pss_key_under_a_password_signs_for_its_certificate() {
    let scratch = prepared();
    scratch.openssl("genpkey -algorithm RSA-PSS -aes256 -pass pass:sesame -out key");
    scratch.openssl("req -x509 -key key -passin pass:sesame -subj /CN=test -out certificate");
    let mut sign = Command::new(EXAMPLES.join("sign"));
    assert!(
        sign.args(["key", "file", "ours"])
            .env("KEY_PASSWORD", "sesame")
            .current_dir(scratch.folder())
            .status()
            .unwrap()
            .success()
    );
    scratch.openssl("dgst -sha256 -prverify key -passin pass:sesame -signature ours file");
    run(&scratch, "verify certificate file ours", 0);
}

#[test]
fn unusable_input_exits_with_2_and_a_reason_and_writes_nothing() {
    let scratch = prepared();
    scratch.openssl("pkcs8 -topk8 -in key -passout pass:test -out locked");
    scratch.openssl("genpkey -algorithm ED448 -out edwards");
    scratch.openssl("genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:512 -out weak");
    scratch.write("huge", [RSA_KEY, &" ".repeat(1 << 20)].concat());
    let cases = [
        ("sign", "usage: sign KEY FILE SIGNATURE"),
        ("verify key file out extra", "usage: verify KEY FILE SIGNATURE"),
        ("sign missing file out", "missing: "),
        ("sign key missing out", "missing: "),
        ("sign key . out", ".: "),
        ("sign key file missing/out", "missing/out: "),
        ("sign file key out", "file: the file holds no key"),
        ("sign public file out", "a private key is needed"),
        ("sign locked file out", "encrypted"),
        ("sign edwards file out", "Ed448"),
        ("sign weak file out", "too small"),
        ("sign huge file out", "over 1 MiB"),
        ("sign key file ./key", "also an input"),
        ("sign key file file", "also an input"),
        ("verify public file missing", "missing: "),
        ("verify weak file file", "too small"),
        ("keygen rsa1024 out", "too small"),
        ("keygen rsa16384 out", "too large"),
        ("keygen ed448 out", "unknown algorithm"),
    ];
    for (line, reason) in cases {
        assert_refused(&scratch, line, reason);
    }
    assert_eq!(scratch.read("key"), RSA_KEY.as_bytes());
}
