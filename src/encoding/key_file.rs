//! Chooses the key that a file is meant to give.

use super::algorithm::Algorithm;
use super::error::Error;
use super::key::Key;
use super::sequence::whole_sequence;
use super::{pem, text};
use crate::backend::guard::guard_to_depth;
use crate::words::with_large_frame;
use zeroize::Zeroizing;

/// The size in bytes of the largest key file that is read: 1 MiB.
pub const MAX_FILE_SIZE: usize = 1 << 20;

/// Room for an 8192-bit RSA key whose primes are as unequal as can be, and for PKCS#8 attributes.
const CAPACITY: usize = 5632;
/// Room for the same as PEM.
const TEXT_CAPACITY: usize = 8192;
/// The stack for making a key on any curve, and for RSA's frames above their own guard.
const LOADING_DEPTH: usize = 12 * 1024;
/// Taking the public half of a private RSA key holds the whole key there.
const WHOLE_RSA_KEY: usize = 22 * 1024;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    Private,
    /// Or failing that, a private key.
    Public,
}

/// What takes a file's keys. The first is the one to load, and every later one must be the same.
pub(crate) trait Receiver {
    type Error: From<Error>;

    fn load(&mut self, key: Key<'_>) -> Result<(), Self::Error>;

    /// Whether `key` is the loaded key, or its other half.
    fn is_same_as(&self, key: Key<'_>) -> bool;
}

/// Decrypts PKCS#8 in place, and returns the new length. It is given nothing for PEM's own encryption.
pub(super) type Unlock<'a> = dyn FnMut(Option<&mut [u8]>) -> Result<usize, Error> + 'a;

/// A [`Receiver`] without its types, so that the search is compiled once.
trait Taker {
    fn has_had_a_key(&self) -> bool;

    fn take(&mut self, key: Key<'_>);

    /// Whether a key was loaded, and this is another.
    fn holds_other_than(&self, key: Key<'_>) -> bool;
}

struct Taking<'a, R: Receiver> {
    receiver: &'a mut R,
    /// Of loading the first key.
    outcome: Option<Result<(), R::Error>>,
}

impl<R: Receiver> Taker for Taking<'_, R> {
    fn has_had_a_key(&self) -> bool {
        self.outcome.is_some()
    }

    fn take(&mut self, key: Key<'_>) {
        self.outcome = Some(self.receiver.load(key));
    }

    fn holds_other_than(&self, key: Key<'_>) -> bool {
        matches!(self.outcome, Some(Ok(()))) && !self.receiver.is_same_as(key)
    }
}

/// One pass over a file. An error that names another format leaves it as it was, for that format's reader.
pub(crate) struct Reading<'a> {
    pub(super) wanted: Wanted,
    taker: &'a mut dyn Taker,
}

impl Reading<'_> {
    /// Gives `receiver` what `search` offers. The receiver's error comes before that of the search.
    pub(super) fn run<R: Receiver>(
        wanted: Wanted,
        receiver: &mut R,
        search: impl FnOnce(&mut Reading<'_>) -> Result<(), Error>,
    ) -> Result<(), R::Error> {
        let mut taking = Taking { receiver, outcome: None };
        let searched = search(&mut Reading { wanted, taker: &mut taking });
        match taking.outcome {
            Some(loaded) => loaded.and(searched.map_err(From::from)),
            None => Err(searched.err().unwrap_or(Error::NoKey).into()),
        }
    }

    fn offer(&mut self, key: Key<'_>) -> Result<(), Error> {
        if self.taker.has_had_a_key() {
            return if self.taker.holds_other_than(key) { Err(Error::SeveralKeys) } else { Ok(()) };
        }
        match self.wanted {
            Wanted::Private if !key.is_private() => return Err(Error::NotPrivate),
            Wanted::Public if key.is_private() => {
                let depth = if matches!(key, Key::Rsa(_)) { WHOLE_RSA_KEY } else { LOADING_DEPTH };
                guard_to_depth(depth, || self.taker.take(key));
            }
            _ => self.taker.take(key),
        }
        Ok(())
    }

    /// Offers a key, or reports why a part of the file gave none.
    pub(super) fn offer_if_known(&mut self, key: Result<Key<'_>, Error>) -> Result<(), Error> {
        match key {
            Err(Error::WrongAlgorithm { .. }) if self.taker.has_had_a_key() => Err(Error::SeveralKeys),
            key => self.offer(key?),
        }
    }

    /// PKCS#8, SPKI, PKCS#1 and SEC1, as DER or PEM.
    pub(super) fn standard_formats(&mut self, contents: &[u8], unlock: &mut Unlock<'_>) -> Result<(), Error> {
        // Keys are decoded in this one buffer, which no move copies.
        with_large_frame::<CAPACITY, _>(|| {
            let buffer = &mut Zeroizing::new([0; CAPACITY]);
            let Some(der) = whole_sequence(contents) else { return self.blocks(contents, &mut buffer[..], unlock) };
            let Some(copy) = buffer.get_mut(..der.len()) else { return Key::parse(der).and(Err(Error::KeyTooLarge)) };
            copy.copy_from_slice(der);
            self.offer(parse(copy, unlock)?)
        })
    }

    fn blocks(&mut self, contents: &[u8], buffer: &mut [u8], unlock: &mut Unlock<'_>) -> Result<(), Error> {
        for label in if self.wanted == Wanted::Private { ["PRIVATE", "PUBLIC"] } else { ["PUBLIC", "PRIVATE"] } {
            // A damaged block is an error even beside a good one, since it may be the key that was meant. Only the other
            // half of the key is passed over if it cannot be read.
            let is_other_half = self.taker.has_had_a_key();
            for block in pem::blocks(contents).filter(|block| holds_key(block, label)) {
                match decode(&block, buffer, unlock) {
                    Err(cause) if is_other_half && !matches!(cause, Error::WrongAlgorithm { .. }) => {}
                    key => self.offer_if_known(key)?,
                }
            }
        }
        if self.taker.has_had_a_key() { Ok(()) } else { Err(why_no_key(contents)) }
    }
}

fn holds_key(block: &pem::Block<'_>, label: &str) -> bool {
    let is_foreign = block.label_has("SSH") || block.label_has("PGP");
    block.label_has(label) && block.label_has("KEY") && !is_foreign && !block.is_only_a_mention()
}

fn decode<'a>(block: &pem::Block<'_>, buffer: &'a mut [u8], unlock: &mut Unlock<'_>) -> Result<Key<'a>, Error> {
    let length = if block.is_encrypted_by_header() { unlock(None) } else { block.decode(buffer) }?;
    parse(&mut buffer[..length], unlock)
}

fn parse<'a>(der: &'a mut [u8], unlock: &mut Unlock<'_>) -> Result<Key<'a>, Error> {
    if !matches!(Key::parse(der), Err(Error::Encrypted)) {
        return Key::parse(der);
    }
    let length = unlock(Some(der))?;
    // One wrong password in 256 leaves valid padding.
    Key::parse(&der[..length]).map_err(|cause| if cause == Error::Malformed { Error::WrongPassword } else { cause })
}

fn why_no_key(contents: &[u8]) -> Error {
    const SSH: [&str; 7] =
        ["-BEGIN OPENSSH", " BEGIN SSH2", "ssh-rsa", "ssh-dss ", "ssh-ed25519", "-sha2-nistp", "-User-Key-File"];
    if text::contains(contents, "\"kty\"") {
        Error::Jwk
    } else if SSH.iter().any(|marker| text::contains(contents, marker)) {
        Error::OpenSsh
    } else if pem::blocks(contents).any(|block| block.label_has("CERTIFICATE")) {
        Error::Certificate
    } else if contents.first() == Some(&0x30) && !contents.iter().all(|byte| (b'\t'..=b'~').contains(byte)) {
        Error::Malformed
    } else {
        Error::NoKey
    }
}

/// Lends `read` the file, and if that finds nothing, what the whole file is the Base64 of, as a Kubernetes secret is.
///
/// `with_buffer` lends room for that.
pub(super) fn or_unwrapped(
    contents: &[u8],
    with_buffer: impl FnOnce(&mut dyn FnMut(&mut [u8]) -> Result<(), Error>) -> Result<(), Error>,
    read: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
) -> Result<(), Error> {
    if contents.len() > MAX_FILE_SIZE {
        return Err(Error::FileTooLarge);
    }
    match read(contents) {
        Err(Error::NoKey) if !text::contains(contents, "--") => with_buffer(&mut |buffer| {
            let length = pem::decode(contents, buffer).map_err(|_| Error::NoKey)?;
            read(&buffer[..length])
        }),
        outcome => outcome,
    }
}

/// Runs the reading of a private key under the guard, with all that moves the key into its type.
#[inline(always)]
pub(crate) fn guarded<T>(read: impl FnOnce() -> T) -> T {
    guard_to_depth(TEXT_CAPACITY + CAPACITY + LOADING_DEPTH, read)
}

/// Gives `receiver` the key in a file of one of the standard formats.
pub(crate) fn read<R: Receiver>(contents: &[u8], wanted: Wanted, receiver: &mut R) -> Result<(), R::Error> {
    Reading::run(wanted, receiver, |reading| search_standard_formats(contents, reading))
}

fn search_standard_formats(contents: &[u8], reading: &mut Reading<'_>) -> Result<(), Error> {
    or_unwrapped(
        contents,
        |unwrap| with_large_frame::<TEXT_CAPACITY, _>(|| unwrap(&mut Zeroizing::new([0; TEXT_CAPACITY])[..])),
        &mut |contents| reading.standard_formats(contents, &mut |_| Err(Error::Encrypted)),
    )
}

/// The same, for a key that is small enough to move.
pub(crate) fn read_one<K, E: From<Error>>(contents: &[u8], wanted: Wanted) -> Result<K, E>
where
    Option<K>: Receiver<Error = E>,
{
    let mut key = None;
    read(contents, wanted, &mut key)?;
    key.ok_or(Error::NoKey.into())
}

impl Receiver for Option<Algorithm> {
    type Error = Error;

    fn load(&mut self, key: Key<'_>) -> Result<(), Error> {
        key.algorithm().map(|algorithm| *self = Some(algorithm))
    }

    fn is_same_as(&self, key: Key<'_>) -> bool {
        key.algorithm().ok() == *self
    }
}

impl Algorithm {
    /// Which type should read this file: the algorithm of its private key, or failing that of its public key.
    ///
    /// The key's numbers are neither validated nor compared with those of other keys in the file.
    #[inline]
    pub fn of_key_file(contents: &[u8]) -> Result<Self, Error> {
        let find = |wanted| match read_one(contents, wanted) {
            Err(Error::WrongAlgorithm { found }) => Ok(found),
            outcome => outcome,
        };
        find(Wanted::Private).or_else(|cause| find(Wanted::Public).or(Err(cause)))
    }
}
