//! Chooses the key that a file is meant to give.

use super::algorithm::Algorithm;
use super::error::Error;
use super::structure::{Key, whole_sequence};
use super::{pem, text};
use zeroize::Zeroizing;

/// The size in bytes of the largest key file that is read: 1 MiB.
pub const MAX_FILE_SIZE: usize = 1 << 20;

/// Room for an 8192-bit RSA key whose primes are as unequal as can be, and for PKCS#8 attributes.
const CAPACITY: usize = 5632;

/// The labels of the PEM blocks that hold keys, in order of preference.
const PRIVATE_FIRST: [&str; 2] = ["PRIVATE KEY", "PUBLIC KEY"];
const PUBLIC_FIRST: [&str; 2] = ["PUBLIC KEY", "PRIVATE KEY"];

impl Algorithm {
    /// Which type should read this file: the algorithm of its private key, or failing that of its public key.
    ///
    /// The key's numbers are not validated.
    pub fn of_key_file(contents: &[u8]) -> Result<Self, Error> {
        let find = |labels| match with_key(contents, labels, |key| Ok(key.algorithm())) {
            Err(Error::WrongAlgorithm { found }) => Ok(found),
            outcome => outcome,
        };
        find(PRIVATE_FIRST).or_else(|cause| find(PUBLIC_FIRST).or(Err(cause)))
    }
}

/// Lends `take` the private key in `contents`.
pub(crate) fn with_private_key<T, E: From<Error>>(
    contents: &[u8],
    take: impl FnOnce(Key<'_>) -> Result<T, E>,
) -> Result<T, E> {
    with_key(contents, PRIVATE_FIRST, |key| if key.is_private() { take(key) } else { Err(Error::NotPrivate.into()) })
}

/// Lends `take` the public key in `contents`, or failing that the private key.
pub(crate) fn with_public_key<T, E: From<Error>>(
    contents: &[u8],
    take: impl FnOnce(Key<'_>) -> Result<T, E>,
) -> Result<T, E> {
    with_key(contents, PUBLIC_FIRST, take)
}

/// The buffer stays in this frame, so that no move leaves a copy unwiped.
fn with_key<T, E: From<Error>>(
    contents: &[u8],
    labels: [&str; 2],
    take: impl FnOnce(Key<'_>) -> Result<T, E>,
) -> Result<T, E> {
    let mut buffer = Zeroizing::new([0; CAPACITY]);
    take(find(contents, labels, &mut *buffer)?)
}

fn find<'a>(contents: &'a [u8], labels: [&str; 2], buffer: &'a mut [u8]) -> Result<Key<'a>, Error> {
    if contents.len() > MAX_FILE_SIZE {
        return Err(Error::FileTooLarge);
    }
    if let Some(der) = whole_sequence(contents) {
        return Key::parse(der).and_then(|key| if der.len() > CAPACITY { Err(Error::KeyTooLarge) } else { Ok(key) });
    }
    for label in labels {
        let mut blocks = pem::blocks(contents).filter(|block| {
            block.label_has(label) && !block.label_has("SSH") && !block.label_has("PGP") && !block.is_only_a_mention()
        });
        if let Some(first) = blocks.next() {
            let key = decode(&first, buffer)?;
            // A damaged block is an error even beside a good one, since it may be the key that was meant.
            return blocks.try_for_each(|other| require_same(&other, &key)).map(|()| key);
        }
    }
    Err(why_no_key(contents))
}

fn decode<'a>(block: &pem::Block<'_>, buffer: &'a mut [u8]) -> Result<Key<'a>, Error> {
    let length = block.decode(buffer)?;
    Key::parse(&buffer[..length])
}

#[inline(never)]
fn require_same(block: &pem::Block<'_>, key: &Key<'_>) -> Result<(), Error> {
    let mut buffer = Zeroizing::new([0; CAPACITY]);
    if decode(block, &mut *buffer)?.is_same_as(key) { Ok(()) } else { Err(Error::SeveralKeys) }
}

fn why_no_key(contents: &[u8]) -> Error {
    const SSH: [&str; 6] =
        ["-BEGIN OPENSSH", " BEGIN SSH2", "ssh-rsa ", "ssh-ed25519 ", "-sha2-nistp", "-User-Key-File"];
    if SSH.iter().any(|marker| text::split_once(contents, marker).is_some()) {
        Error::OpenSsh
    } else if pem::blocks(contents).any(|block| block.label_has("CERTIFICATE")) {
        Error::Certificate
    } else if contents.first() == Some(&0x30) && !contents.iter().all(|byte| (b'\t'..=b'~').contains(byte)) {
        Error::Malformed
    } else {
        Error::NoKey
    }
}
