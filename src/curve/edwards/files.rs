//! The key files of RFC 8410.

use super::Error;
use crate::encoding::{Algorithm, Key, RawKey};

/// The secret and the public key of a file, either of which may be missing.
#[inline]
pub(super) fn halves(key: Key<'_>, algorithm: Algorithm) -> Result<[Option<&[u8; 32]>; 2], Error> {
    match key {
        Key::Raw(RawKey { algorithm: found, secret, public }) if found == algorithm => {
            let [secret, public] =
                [secret, public].map(|half| half.map(TryInto::try_into).transpose().map_err(|_| Error::KeyLength));
            Ok([secret?, public?])
        }
        other => Err(other.wrong_algorithm().into()),
    }
}

#[cfg(feature = "alloc")]
#[inline]
fn identifier(algorithm: Algorithm) -> spki::AlgorithmIdentifierRef<'static> {
    spki::AlgorithmIdentifierRef { oid: algorithm.oid().expect("RFC 8410 names both"), parameters: None }
}

/// PKCS#8's first version, without the public key: OpenSSL 3.0 reads no other.
#[cfg(feature = "alloc")]
#[inline]
pub(super) fn to_pkcs8(algorithm: Algorithm, secret: &[u8; 32]) -> pkcs8::Result<der::SecretDocument> {
    use der::{Encode, asn1::OctetStringRef};
    let inner = zeroize::Zeroizing::new(OctetStringRef::new(secret)?.to_der()?);
    Ok(der::SecretDocument::encode_msg(&pkcs8::PrivateKeyInfoRef::new(
        identifier(algorithm),
        OctetStringRef::new(&inner)?,
    ))?)
}

#[cfg(feature = "alloc")]
#[inline]
pub(super) fn to_spki(algorithm: Algorithm, public: &[u8; 32]) -> spki::Result<der::Document> {
    let subject_public_key = der::asn1::BitStringRef::from_bytes(public)?;
    spki::SubjectPublicKeyInfoRef { algorithm: identifier(algorithm), subject_public_key }.try_into()
}

/// Gives a pair of key types every way to read and write their files. `$parse` makes a public key of its bytes.
macro_rules! key_files {
    ($algorithm:ident, $secret:ident, $public:ident, $parse:expr) => {
        const _: () = {
            use $crate::curve::edwards::{Error, files};
            use $crate::encoding::{self, Algorithm, FromKeyFile, Key, Receiver, Wanted};

            impl $secret {
                #[inline]
                pub(crate) fn load(key: Key<'_>) -> Result<Self, Error> {
                    let [secret, stored] = files::halves(key, Algorithm::$algorithm)?;
                    let secret = Self::from(*secret.ok_or(encoding::Error::NotPrivate)?);
                    let agree = stored.is_none_or(|stored| stored == $public::from(&secret).as_bytes());
                    if agree { Ok(secret) } else { Err(Error::KeyMismatch) }
                }
            }

            impl $public {
                #[inline]
                pub(crate) fn load(key: Key<'_>) -> Result<Self, Error> {
                    match files::halves(key, Algorithm::$algorithm)? {
                        [None, Some(public)] => $parse(public),
                        _ => $secret::load(key).map(|secret| Self::from(&secret)),
                    }
                }
            }

            impl Receiver for Option<$secret> {
                type Error = Error;

                #[inline]
                fn load(&mut self, key: Key<'_>) -> Result<(), Error> {
                    $secret::load(key).map(|key| *self = Some(key))
                }

                #[inline]
                fn is_same_as(&self, key: Key<'_>) -> bool {
                    self.as_ref().map($public::from).is_same_as(key)
                }
            }

            impl Receiver for Option<$public> {
                type Error = Error;

                #[inline]
                fn load(&mut self, key: Key<'_>) -> Result<(), Error> {
                    $public::load(key).map(|key| *self = Some(key))
                }

                #[inline]
                fn is_same_as(&self, key: Key<'_>) -> bool {
                    $public::load(key).ok() == *self
                }
            }

            impl FromKeyFile for $secret {
                type Error = Error;

                #[inline]
                fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
                    encoding::guarded(|| encoding::read_one(contents, Wanted::Private))
                }
            }

            impl FromKeyFile for $public {
                type Error = Error;

                #[inline]
                fn from_key_file(contents: &[u8]) -> Result<Self, Error> {
                    encoding::read_one(contents, Wanted::Public)
                }
            }

            impl TryFrom<pkcs8::PrivateKeyInfoRef<'_>> for $secret {
                type Error = pkcs8::Error;

                #[inline]
                fn try_from(info: pkcs8::PrivateKeyInfoRef<'_>) -> pkcs8::Result<Self> {
                    info.algorithm.assert_algorithm_oid(Algorithm::$algorithm.oid().expect("it has one"))?;
                    let load = || Key::from_pkcs8(info).ok().and_then(|key| Self::load(key).ok());
                    encoding::guarded(|| load().ok_or(pkcs8::KeyError::Invalid.into()))
                }
            }

            impl TryFrom<spki::SubjectPublicKeyInfoRef<'_>> for $public {
                type Error = spki::Error;

                #[inline]
                fn try_from(info: spki::SubjectPublicKeyInfoRef<'_>) -> spki::Result<Self> {
                    info.algorithm.assert_algorithm_oid(Algorithm::$algorithm.oid().expect("it has one"))?;
                    Key::from_spki(info).ok().and_then(|key| Self::load(key).ok()).ok_or(spki::Error::KeyMalformed)
                }
            }

            #[cfg(feature = "alloc")]
            impl pkcs8::EncodePrivateKey for $secret {
                #[inline]
                fn to_pkcs8_der(&self) -> pkcs8::Result<der::SecretDocument> {
                    $crate::backend::guard::guard_to_depth(4096, || {
                        files::to_pkcs8(Algorithm::$algorithm, self.as_bytes())
                    })
                }
            }

            #[cfg(feature = "alloc")]
            impl spki::EncodePublicKey for $public {
                #[inline]
                fn to_public_key_der(&self) -> spki::Result<der::Document> {
                    files::to_spki(Algorithm::$algorithm, self.as_bytes())
                }
            }
        };
    };
}
pub(super) use key_files;
