//! Reads keys: tolerantly from files, and strictly through the traits of `pkcs1`, `pkcs8` and `spki`.

use crate::bigint::moduli::Secrecy;
use crate::encoding::{self, FromKeyFile, Key, Receiver, RsaKey, Wanted};
use crate::rsa::error::require;
use crate::rsa::in_place::InPlace;
use crate::rsa::secrets::Secrets;
use crate::rsa::{Error, MIN_BITS, MIN_LEGACY_BITS, PrivateKey, PublicKey};
use crate::words::with_large_frame;

/// A blank key, and the fewest bits that it may be given.
struct Slot<'a, K>(&'a mut K, usize);

impl Receiver for Slot<'_, Secrets> {
    type Error = Error;

    fn load(&mut self, key: Key<'_>) -> Result<(), Error> {
        self.0.load(numbers(key)?, self.1)
    }

    fn is_same_as(&self, key: Key<'_>) -> bool {
        self.0.public.is_half_of(key)
    }
}

impl Receiver for Slot<'_, PublicKey> {
    type Error = Error;

    fn load(&mut self, key: Key<'_>) -> Result<(), Error> {
        self.0.load(numbers(key)?, self.1)
    }

    fn is_same_as(&self, key: Key<'_>) -> bool {
        self.0.is_half_of(key)
    }
}

fn numbers(key: Key<'_>) -> Result<RsaKey<'_>, Error> {
    if let Key::Rsa(numbers) = key { Ok(numbers) } else { Err(key.wrong_algorithm().into()) }
}

fn without_leading_zeros(integer: &[u8]) -> &[u8] {
    &integer[integer.iter().take_while(|&&byte| byte == 0).count()..]
}

fn exponent(integer: &[u8]) -> Result<u64, Error> {
    let integer = without_leading_zeros(integer);
    require(integer.len() <= size_of::<u64>(), Error::PublicExponent)?;
    Ok(integer.iter().fold(0, |value, &byte| value << 8 | u64::from(byte)))
}

fn read_private(contents: &[u8], key: &mut Secrets, min_bits: usize) -> Result<(), Error> {
    encoding::guarded(|| encoding::read(contents, Wanted::Private, &mut Slot(key, min_bits)))
}

impl FromKeyFile for PrivateKey {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::build(&mut |key| read_private(contents, key, MIN_BITS))
    }
}

impl FromKeyFile for PublicKey {
    type Error = Error;

    fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::filled_by(&mut |key| encoding::read(contents, Wanted::Public, &mut Slot(key, MIN_BITS)))
    }
}

impl Secrets {
    #[inline(never)]
    fn load(&mut self, key: RsaKey<'_>, min_bits: usize) -> Result<(), Error> {
        self.public.usage = key.usage;
        self.set(key.modulus, exponent(key.exponent)?, key.secrets.ok_or(encoding::Error::NotPrivate)?, min_bits)
    }
}

impl PrivateKey {
    /// Like [`from_key_file`](FromKeyFile::from_key_file), but accepts weak keys, down to 512 bits.
    #[inline]
    pub fn from_legacy_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::build(&mut |key| read_private(contents, key, MIN_LEGACY_BITS))
    }

    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn from_numbers(numbers: RsaKey<'_>, min_bits: usize) -> Result<Self, Error> {
        Self::build(&mut |key| key.load(numbers, min_bits))
    }
}

impl PublicKey {
    /// Like [`from_key_file`](FromKeyFile::from_key_file), but accepts weak keys, down to 512 bits.
    #[inline]
    pub fn from_legacy_key_file(contents: &[u8]) -> Result<Self, Error> {
        Self::filled_by(&mut |key| encoding::read(contents, Wanted::Public, &mut Slot(key, MIN_LEGACY_BITS)))
    }

    #[cfg(feature = "alloc")]
    #[inline]
    pub(crate) fn from_numbers(numbers: RsaKey<'_>, min_bits: usize) -> Result<alloc::boxed::Box<Self>, Error> {
        Self::boxed(&mut |key| key.load(numbers, min_bits))
    }

    /// A private key is validated whole, so that a damaged file is not mistaken for another key.
    fn load(&mut self, key: RsaKey<'_>, min_bits: usize) -> Result<(), Error> {
        if key.secrets.is_none() {
            return self.load_public(key, min_bits);
        }
        with_large_frame::<{ size_of::<Secrets>() }, _>(|| {
            let mut private = Secrets::BLANK;
            private.load(key, min_bits).map(|()| core::mem::swap(self, &mut private.public))
        })
    }

    #[inline(never)]
    fn load_public(&mut self, key: RsaKey<'_>, min_bits: usize) -> Result<(), Error> {
        self.usage = key.usage;
        self.set(key.modulus, exponent(key.exponent)?, min_bits, Secrecy::Public)
    }

    /// Whether `key` has this modulus and exponent.
    pub(crate) fn is_half_of(&self, key: Key<'_>) -> bool {
        numbers(key).is_ok_and(|key| {
            exponent(key.exponent) == Ok(self.exponent())
                && self.modulus().eq(without_leading_zeros(key.modulus).iter().copied())
        })
    }
}

impl pkcs1::DecodeRsaPrivateKey for PrivateKey {
    fn from_pkcs1_der(der: &[u8]) -> pkcs1::Result<Self> {
        let numbers = RsaKey::from_private_pkcs1(der).map_err(|_| pkcs1::Error::KeyMalformed)?;
        Self::build(&mut |key| key.load(numbers, MIN_BITS).map_err(|_| pkcs1::Error::KeyMalformed))
    }
}

impl pkcs1::DecodeRsaPublicKey for PublicKey {
    fn from_pkcs1_der(der: &[u8]) -> pkcs1::Result<Self> {
        let load = |key: &mut Self| key.load_public(RsaKey::from_public_pkcs1(der)?, MIN_BITS);
        Self::filled_by(&mut |key| load(key).map_err(|_| pkcs1::Error::KeyMalformed))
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
        let load = |key: &mut Secrets| key.load(numbers(Key::from_pkcs8(info.clone())?)?, MIN_BITS);
        Self::build(&mut |key| load(key).map_err(translate))
    }
}

impl TryFrom<spki::SubjectPublicKeyInfoRef<'_>> for PublicKey {
    type Error = spki::Error;

    fn try_from(info: spki::SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
        require_rsa(info.algorithm)?;
        let load = |key: &mut Self| key.load_public(numbers(Key::from_spki(info.clone())?)?, MIN_BITS);
        Self::filled_by(&mut |key| load(key).map_err(|_| spki::Error::KeyMalformed))
    }
}

fn require_rsa(algorithm: spki::AlgorithmIdentifierRef<'_>) -> spki::Result<()> {
    if algorithm.oid == encoding::RSA_PSS {
        return Ok(());
    }
    algorithm.assert_algorithm_oid(pkcs1::ALGORITHM_OID)?;
    if algorithm.parameters_any()?.is_null() { Ok(()) } else { Err(spki::Error::KeyMalformed) }
}
