//! The forms of the `rsa` crate: PKCS#8, SPKI and plain signatures, as hexadecimal in text formats and as bytes elsewhere.

use crate::rsa::{PrivateKey, PublicKey, Signature, pkcs1v15, pss};
use pkcs8::{DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey};
use serdect::serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serdect::slice::{deserialize_hex_or_bin_vec, serialize_hex_lower_or_bin};
use zeroize::Zeroizing;

macro_rules! as_der {
    ($write:ident, $read:ident: $([$($hash:ident)?] $key:ty),*) => {$(
        impl<$($hash)?> Serialize for $key {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serialize_hex_lower_or_bin(&self.$write().map_err(ser::Error::custom)?.as_bytes(), serializer)
            }
        }

        impl<'de, $($hash)?> Deserialize<'de> for $key {
            fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
                Self::$read(&Zeroizing::new(deserialize_hex_or_bin_vec(deserializer)?)).map_err(de::Error::custom)
            }
        }
    )*};
}

as_der!(to_pkcs8_der, from_pkcs8_der: [] PrivateKey, [D] pkcs1v15::SigningKey<D>, [D] pss::SigningKey<D>);
as_der!(to_public_key_der, from_public_key_der: [] PublicKey, [D] pkcs1v15::VerifyingKey<D>, [D] pss::VerifyingKey<D>);

impl Serialize for Signature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize_hex_lower_or_bin(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Signature {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        Self::try_from(&deserialize_hex_or_bin_vec(deserializer)?[..]).map_err(de::Error::custom)
    }
}
