//! OpenSSH's private keys, and the lines of `.pub`, `authorized_keys` and `known_hosts` files, by the `ssh-key` crate.

use super::algorithm::Algorithm;
use super::error::Error;
use super::key::{EcKey, Key, Offer, RawKey, RsaKey};
use super::key_file::Wanted;
use super::usage::Usage;
use super::{pem, text};
use ssh_key::private::KeypairData;
use ssh_key::public::KeyData;
use ssh_key::{Certificate, EcdsaCurve, PrivateKey, PublicKey};

pub(super) fn read(
    contents: &[u8],
    wanted: Wanted,
    password: Option<&[u8]>,
    offer: &mut Offer<'_>,
) -> Result<(), Error> {
    let (mut has_key, mut password) = (false, password);
    for block in pem::blocks(contents).filter(|block| block.label_has("OPENSSH")) {
        let mut key = PrivateKey::from_bytes(&block.decode_to_vec()?).map_err(|_| Error::MalformedOpenSsh)?;
        // The public half is never encrypted. Only one key is opened, since each could cost all that the limit allows.
        if key.is_encrypted() && wanted == Wanted::Private && !has_key {
            key = decrypt(&key, password.take().ok_or(Error::Encrypted)?)?;
        }
        offer(convert(key.public_key().key_data(), Some(key.key_data())))?;
        has_key = true;
    }
    for line in text::to_string(contents).split(['\n', '\r']) {
        let Some([kind, base64]) = key_in(line) else { continue };
        let line = [kind, base64].join(" ");
        let key = if kind.contains("-cert-") {
            Certificate::from_openssh(&line).map(|certificate| certificate.public_key().clone())
        } else {
            PublicKey::from_openssh(&line).map(KeyData::from)
        };
        offer(convert(&key.map_err(|_| Error::MalformedOpenSsh)?, None))?;
        has_key = true;
    }
    if has_key { Ok(()) } else { Err(Error::OpenSsh) }
}

/// The type and the Base64 of a line's key, which come after its options or hosts.
fn key_in(line: &str) -> Option<[&str; 2]> {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let is_gap = |character: char| {
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = character == '\\';
        character.is_ascii_whitespace() && !is_quoted
    };
    let words = line.trim().trim_matches(['"', '\'']).split(is_gap).filter(|word| !word.is_empty());
    let mut words = words.take_while(|word| !word.starts_with('#') && *word != "@revoked").peekable();
    loop {
        let (kind, base64) = (words.next()?, *words.peek()?);
        if base64.starts_with("AAAA") && ["ssh-", "ecdsa-", "sk-"].iter().any(|start| kind.starts_with(start)) {
            return Some([kind, base64]);
        }
    }
}

#[cfg(feature = "encrypted-keys")]
fn decrypt(key: &PrivateKey, password: &[u8]) -> Result<PrivateKey, Error> {
    /// `ssh-keygen` takes 16 or 24 unless told, and guides suggest 100.
    const MOST_ROUNDS: u32 = 1024;
    match key.kdf() {
        ssh_key::Kdf::Bcrypt { rounds: ..=MOST_ROUNDS, .. } => key.decrypt(password).map_err(|_| Error::WrongPassword),
        ssh_key::Kdf::Bcrypt { .. } => Err(Error::PasswordCost),
        _ => Err(Error::MalformedOpenSsh),
    }
}

#[cfg(not(feature = "encrypted-keys"))]
fn decrypt(_: &PrivateKey, _: &[u8]) -> Result<PrivateKey, Error> {
    Err(Error::Encrypted)
}

fn convert<'a>(public: &'a KeyData, pair: Option<&'a KeypairData>) -> Result<Key<'a>, Error> {
    Ok(match public {
        KeyData::Rsa(key) => {
            let secrets = pair.and_then(KeypairData::rsa).map(|pair| {
                let private = pair.private();
                [private.d().as_bytes(), private.p().as_bytes(), private.q().as_bytes(), &[], &[], &[]]
            });
            Key::Rsa(RsaKey { modulus: key.n().as_bytes(), exponent: key.e().as_bytes(), secrets, usage: Usage::Any })
        }
        KeyData::Ecdsa(key) => {
            let curve = match key.curve() {
                EcdsaCurve::NistP256 => Algorithm::P256,
                EcdsaCurve::NistP384 => Algorithm::P384,
                EcdsaCurve::NistP521 => Algorithm::P521,
            };
            let scalar = pair.and_then(KeypairData::ecdsa).map(|pair| pair.private_key_bytes());
            Key::Ec(EcKey { curve: curve.oid(), scalar, points: [Some(key.as_sec1_bytes()), None] })
        }
        KeyData::Ed25519(key) => {
            let secret = pair.and_then(KeypairData::ed25519).map(|pair| &pair.private.as_ref()[..]);
            Key::Raw(RawKey { algorithm: Algorithm::Ed25519, secret, public: Some(&key.0) })
        }
        KeyData::Dsa(_) => return Err(Algorithm::Dsa.into()),
        _ => return Err(Algorithm::Other.into()),
    })
}
