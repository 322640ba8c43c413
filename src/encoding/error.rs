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
    /// The public key that is stored inside a private key is another key's.
    KeyMismatch,
    /// An RSA-PSS key asks for an unknown hash, for another in its mask, or for over 255 bytes of salt.
    PssParameters,
    /// The file holds a JSON Web Key, which this reader does not take.
    Jwk,
    /// The JSON Web Key is not valid JSON, or a member is missing or damaged.
    MalformedJwk,
    /// The OpenSSH key is damaged or cut short.
    MalformedOpenSsh,
    /// The password does not open the key.
    WrongPassword,
    /// The key's password hashing asks for more time or memory than the limits allow.
    PasswordCost,
    /// The key is encrypted in a way that is not supported.
    UnsupportedEncryption,
}

impl fmt::Display for Error {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::FileTooLarge => "the file is over 1 MiB, too large for a key file",
            Self::KeyTooLarge => "the key is too large; an RSA modulus may have at most 8192 bits",
            Self::NoKey => "the file holds no key; expected DER, or PEM with a line like -----BEGIN PRIVATE KEY-----",
            Self::SeveralKeys => "the file holds several different keys; put the one to use in a file of its own",
            Self::NotPrivate => "the file holds a public key, and a private key is needed",
            Self::Encrypted => {
                "the key is encrypted; decrypt it with `openssl pkey`, or give `AnyPrivateKey` its password"
            }
            Self::OpenSsh => {
                "the key is in an OpenSSH or PuTTY format; `AnyPrivateKey` and `AnyPublicKey` read OpenSSH's with the \
                 feature `openssh`; or convert a copy with `ssh-keygen -p -m PKCS8` (private), `ssh-keygen -e -m PKCS8` \
                 (public), `ssh-keygen -i` (SSH2) or `puttygen -O private-openssh`"
            }
            Self::Certificate => {
                "the file holds a certificate or a request for one; `AnyPublicKey` reads it with the feature `x509`; \
                 or extract its public key with `openssl x509 -pubkey` or `openssl req -pubkey`"
            }
            Self::Pkcs12 => "the file is a PKCS#12 bundle; extract the key with `openssl pkcs12 -nocerts -nodes`",
            Self::UnterminatedPem => "the key's PEM block has no END line; the file may be cut short",
            Self::Base64 => "the key's PEM block is not valid Base64; characters were lost or added",
            Self::Malformed => {
                "the key's DER encoding is damaged, cut short or not strict; if OpenSSL reads it, rewrite it with \
                 `openssl pkey`"
            }
            Self::MultiPrime => "the RSA key has more than two primes, and only two-prime keys are supported",
            Self::UnnamedCurve => {
                "the key does not name its curve; convert explicit parameters with `openssl ec -param_enc named_curve`, \
                 and read a key that has none with its own curve's `from_sec1_der`"
            }
            Self::WrongAlgorithm { found } => return write!(f, "the key is for {found}, which cannot be used here"),
            Self::KeyMismatch => "the stored public key does not belong to the private key",
            Self::PssParameters => {
                "the RSA-PSS key must name one SHA-1 or SHA-2 hash for both the message and MGF1, and at most 255 bytes \
                 of salt; OpenSSL needs `rsa_pss_keygen_mgf1_md` for that"
            }
            Self::Jwk => "the file holds a JSON Web Key; `AnyPrivateKey` and `AnyPublicKey` read it with the feature `jwk`",
            Self::MalformedJwk => "the JSON Web Key is not valid JSON, or a member is missing or is not Base64url",
            Self::MalformedOpenSsh => "the OpenSSH key is damaged or cut short; a public key must be on one line",
            Self::WrongPassword => "the password is wrong, or the encrypted key is damaged",
            Self::PasswordCost => {
                "the key's password hashing costs too much; the limits are 10,000,000 iterations of PBKDF2, 256 MiB of \
                 scrypt in all, and 1,024 rounds of bcrypt"
            }
            Self::UnsupportedEncryption => {
                "the key's encryption, or its cost, is not supported; encrypt it again with `openssl pkcs8 -topk8 -v2 aes256`"
            }
        })
    }
}

impl core::error::Error for Error {}

impl From<der::Error> for Error {
    fn from(_: der::Error) -> Self {
        Self::Malformed
    }
}

impl From<Algorithm> for Error {
    fn from(found: Algorithm) -> Self {
        Self::WrongAlgorithm { found }
    }
}
