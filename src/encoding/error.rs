//! Why a key file was refused.

use super::algorithm::Algorithm;
use core::fmt;

/// Why a file gave no key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The file is larger than [`MAX_FILE_SIZE`](super::MAX_FILE_SIZE).
    FileTooLarge,
    /// The key is larger than any RSA key of 8192 bits.
    KeyTooLarge,
    /// The file is not DER, and has no PEM block that holds a key.
    NoKey,
    /// The file holds two different keys, either of which could be meant.
    SeveralKeys,
    /// A private key is needed, and the file holds only a public one.
    NotPrivate,
    /// The key is protected by a password.
    Encrypted,
    /// The key is in one of OpenSSH's own formats, or PuTTY's.
    OpenSsh,
    /// The file holds a certificate or a certificate request, and no bare key.
    Certificate,
    /// The file is a PKCS#12 bundle.
    Pkcs12,
    /// The key's PEM block has no `END` line.
    UnterminatedPem,
    /// The key's PEM block is not valid Base64.
    Base64,
    /// The key's DER is damaged or cut short.
    Malformed,
    /// The RSA key has more than two primes.
    MultiPrime,
    /// The elliptic-curve key does not name its curve.
    UnnamedCurve,
    /// The key is for another algorithm or curve than the one asked for.
    WrongAlgorithm {
        /// What the file holds.
        found: Algorithm,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::FileTooLarge => "the file is over 1 MiB, too large for a key file",
            Self::KeyTooLarge => "the key is too large; an RSA modulus may have at most 8192 bits",
            Self::NoKey => "the file holds no key; expected DER, or PEM with a line like -----BEGIN PRIVATE KEY-----",
            Self::SeveralKeys => "the file holds several different keys; put the one to use in a file of its own",
            Self::NotPrivate => "the file holds a public key, and a private key is needed",
            Self::Encrypted => "the key is encrypted; decrypt it with `openssl pkey`",
            Self::OpenSsh => {
                "the key is in an OpenSSH or PuTTY format; convert a copy with `ssh-keygen -p -m PKCS8` (private), \
                 `ssh-keygen -e -m PKCS8` (public) or `puttygen -O private-openssh`"
            }
            Self::Certificate => {
                "the file holds a certificate or a request for one; extract its public key with `openssl x509 -pubkey` \
                 or `openssl req -pubkey`"
            }
            Self::Pkcs12 => "the file is a PKCS#12 bundle; extract the key with `openssl pkcs12 -nocerts -nodes`",
            Self::UnterminatedPem => "the key's PEM block has no END line; the file may be cut short",
            Self::Base64 => "the key's PEM block is not valid Base64; characters were lost or added",
            Self::Malformed => "the key's DER encoding is damaged or cut short",
            Self::MultiPrime => "the RSA key has more than two primes, and only two-prime keys are supported",
            Self::UnnamedCurve => {
                "the key does not name its curve; convert it with `openssl ec -param_enc named_curve`"
            }
            Self::WrongAlgorithm { found } => return write!(f, "the key is for {found}, which cannot be used here"),
        })
    }
}

impl core::error::Error for Error {}

impl From<der::Error> for Error {
    fn from(_: der::Error) -> Self {
        Self::Malformed
    }
}
