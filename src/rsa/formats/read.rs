//! Reads keys: tolerantly from files, and strictly through the traits of `pkcs1`, `pkcs8` and `spki`.

use crate::bigint::moduli::Secrecy;
use crate::encoding::{self, FromKeyFile, Key, with_private_key, with_public_key};
use crate::rsa::error::require;
use crate::rsa::in_place::InPlace;
use crate::rsa::{Components, Error, MIN_BITS, MIN_LEGACY_BITS, PrivateKey, PublicKey};
use der::asn1::{AnyRef, UintRef};
use der::{Decode, Reader, SliceReader};

impl FromKeyFile for PrivateKey {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::filled_by(&mut |key| key.read(contents, MIN_BITS))
    }
}

impl FromKeyFile for PublicKey {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::filled_by(&mut |key| key.read(contents, MIN_BITS))
    }
}

impl PrivateKey {
    /// Like [`from_key_file`](FromKeyFile::from_key_file), but accepts weak keys, down to 512 bits.
    pub fn from_legacy_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::filled_by(&mut |key| key.read(contents, MIN_LEGACY_BITS))
    }

    #[inline(never)]
    fn read(&mut self, contents: &[u8], min_bits: usize) -> Result<(), Error> {
        with_private_key(contents, |key| match key {
            Key::RsaPrivate(der) => self.decode(der, min_bits),
            other => Err(other.wrong_algorithm().into()),
        })
    }

    #[inline(never)]
    fn decode(&mut self, der: &[u8], min_bits: usize) -> Result<(), Error> {
        let key = parse_private(der)?;
        let components = Components {
            modulus: key.modulus.as_bytes(),
            public_exponent: exponent(key.public_exponent)?,
            private_exponent: key.private_exponent.as_bytes(),
            primes: [key.prime1.as_bytes(), key.prime2.as_bytes()],
        };
        let stored = [key.exponent1.as_bytes(), key.exponent2.as_bytes(), key.coefficient.as_bytes()];
        self.set(components, Some(stored), min_bits)
    }
}

impl PublicKey {
    /// Like [`from_key_file`](FromKeyFile::from_key_file), but accepts weak keys, down to 512 bits.
    pub fn from_legacy_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::filled_by(&mut |key| key.read(contents, MIN_LEGACY_BITS))
    }

    #[inline(never)]
    fn read(&mut self, contents: &[u8], min_bits: usize) -> Result<(), Error> {
        with_public_key(contents, |key| match key {
            Key::RsaPublic(der) => self.decode(der, min_bits),
            Key::RsaPrivate(der) => self.take_from_private(der, min_bits),
            other => Err(other.wrong_algorithm().into()),
        })
    }

    /// Validates the whole private key, so that a damaged file is not mistaken for another key.
    #[inline(never)]
    fn take_from_private(&mut self, der: &[u8], min_bits: usize) -> Result<(), Error> {
        let mut private = PrivateKey::BLANK;
        private.decode(der, min_bits)?;
        core::mem::swap(self, &mut private.public);
        Ok(())
    }

    #[inline(never)]
    fn decode(&mut self, der: &[u8], min_bits: usize) -> Result<(), Error> {
        let key = pkcs1::RsaPublicKeyRef::from_der(der).map_err(encoding::Error::from)?;
        self.set(key.modulus.as_bytes(), exponent(key.public_exponent)?, min_bits, Secrecy::Public)
    }
}

fn parse_private(der: &[u8]) -> Result<pkcs1::RsaPrivateKeyRef<'_>, encoding::Error> {
    // The version is read first because, without an allocator, `pkcs1` takes further primes for damage.
    match SliceReader::new(AnyRef::from_der(der)?.value())?.decode()? {
        pkcs1::Version::TwoPrime => Ok(pkcs1::RsaPrivateKeyRef::from_der(der)?),
        pkcs1::Version::Multi => Err(encoding::Error::MultiPrime),
    }
}

fn exponent(integer: UintRef<'_>) -> Result<u64, Error> {
    require(integer.as_bytes().len() <= size_of::<u64>(), Error::PublicExponent)?;
    Ok(integer.as_bytes().iter().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}

impl pkcs1::DecodeRsaPrivateKey for PrivateKey {
    fn from_pkcs1_der(der: &[u8]) -> pkcs1::Result<Self> {
        Self::filled_by(&mut |key| key.decode(der, MIN_BITS).map_err(|_| pkcs1::Error::KeyMalformed))
    }
}

impl pkcs1::DecodeRsaPublicKey for PublicKey {
    fn from_pkcs1_der(der: &[u8]) -> pkcs1::Result<Self> {
        Self::filled_by(&mut |key| key.decode(der, MIN_BITS).map_err(|_| pkcs1::Error::KeyMalformed))
    }
}

impl TryFrom<pkcs8::PrivateKeyInfoRef<'_>> for PrivateKey {
    type Error = pkcs8::Error;

    fn try_from(info: pkcs8::PrivateKeyInfoRef<'_>) -> pkcs8::Result<Self> {
        require_rsa(info.algorithm)?;
        let translate = |error| match error {
            Error::ModulusTooSmall => pkcs8::KeyError::TooShort.into(),
            Error::ModulusTooLarge => pkcs8::KeyError::TooLong.into(),
            _ => pkcs8::KeyError::Invalid.into(),
        };
        Self::filled_by(&mut |key| key.decode(info.private_key.as_bytes(), MIN_BITS).map_err(translate))
    }
}

impl TryFrom<spki::SubjectPublicKeyInfoRef<'_>> for PublicKey {
    type Error = spki::Error;

    fn try_from(info: spki::SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
        require_rsa(info.algorithm)?;
        let der = info.subject_public_key.as_bytes().ok_or(spki::Error::KeyMalformed)?;
        Self::filled_by(&mut |key| key.decode(der, MIN_BITS).map_err(|_| spki::Error::KeyMalformed))
    }
}

fn require_rsa(algorithm: spki::AlgorithmIdentifierRef<'_>) -> spki::Result<()> {
    algorithm.assert_algorithm_oid(pkcs1::ALGORITHM_OID)?;
    if algorithm.parameters_any()?.is_null() { Ok(()) } else { Err(spki::Error::KeyMalformed) }
}
