//! JSON Web Keys and sets of them (RFC 7517, 7518 and 8037), by `serde_json`. Members that hold no part of the key are ignored.

use super::algorithm::Algorithm;
use super::error::Error;
use super::key::{EcKey, Key, Offer, RawKey, RsaKey};
use super::text;
use super::usage::Usage;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;
use base64ct::{Base64UrlUnpadded, Encoding};
use serde_json::value::RawValue;
use zeroize::Zeroizing;

/// The values stay in the text, which is wiped.
struct Object<'a>(BTreeMap<String, &'a RawValue>);

type Bytes = Zeroizing<Vec<u8>>;

impl<'a> Object<'a> {
    fn parse(json: &'a str) -> Result<Self, Error> {
        serde_json::from_str(json).map(Self).map_err(|_| Error::MalformedJwk)
    }

    fn string(&self, name: &str) -> Result<Option<&'a str>, Error> {
        self.0.get(name).map_or(Ok(None), |value| serde_json::from_str(value.get()).map_err(|_| Error::MalformedJwk))
    }

    /// Empty if the member is absent.
    fn bytes(&self, name: &str) -> Result<Bytes, Error> {
        let digits = self.string(name)?.unwrap_or_default().trim_end_matches('=');
        let mut bytes = Zeroizing::new(alloc::vec![0; digits.len()]);
        let length = Base64UrlUnpadded::decode(digits, &mut bytes).map_err(|_| Error::MalformedJwk)?.len();
        bytes.truncate(length);
        Ok(bytes)
    }

    fn required(&self, name: &str) -> Result<Bytes, Error> {
        Some(self.bytes(name)?).filter(|bytes| !bytes.is_empty()).ok_or(Error::MalformedJwk)
    }

    fn offer_rsa(&self, offer: &mut Offer<'_>) -> Result<(), Error> {
        if self.0.contains_key("oth") {
            return Err(Error::MultiPrime);
        }
        let (modulus, exponent) = (&self.required("n")?, &self.required("e")?);
        let numbers = ["d", "p", "q", "dp", "dq", "qi"].into_iter().map(|name| self.bytes(name));
        let numbers: Vec<Bytes> = numbers.collect::<Result<_, _>>()?;
        let secrets = (!numbers[0].is_empty()).then(|| core::array::from_fn(|index| &numbers[index][..]));
        offer(Ok(Key::Rsa(RsaKey { modulus, exponent, secrets, usage: Usage::Any })))
    }

    fn offer_ec(&self, curve: Algorithm, length: usize, offer: &mut Offer<'_>) -> Result<(), Error> {
        let mut point = alloc::vec![4];
        for name in ["x", "y"] {
            // Some writers drop leading zeros, or add a sign.
            let coordinate = self.required(name)?;
            let digits = &coordinate[coordinate.iter().take_while(|&&byte| byte == 0).count()..];
            point.resize(point.len() + length.saturating_sub(digits.len()), 0);
            point.extend_from_slice(digits);
        }
        let scalar = self.bytes("d")?;
        let scalar = (!scalar.is_empty()).then_some(&scalar[..]);
        offer(Ok(Key::Ec(EcKey { curve: curve.oid(), scalar, points: [Some(&point), None] })))
    }

    fn offer_raw(&self, algorithm: Algorithm, offer: &mut Offer<'_>) -> Result<(), Error> {
        let (secret, public) = (self.bytes("d")?, self.required("x")?);
        offer(Ok(Key::Raw(RawKey {
            algorithm,
            secret: (!secret.is_empty()).then_some(&secret),
            public: Some(&public),
        })))
    }

    fn offer(&self, offer: &mut Offer<'_>) -> Result<(), Error> {
        let other = match (self.string("kty")?.ok_or(Error::MalformedJwk)?, self.string("crv")?) {
            ("RSA", _) => return self.offer_rsa(offer),
            ("EC", Some("P-192")) => return self.offer_ec(Algorithm::P192, 24, offer),
            ("EC", Some("P-256")) => return self.offer_ec(Algorithm::P256, 32, offer),
            ("EC", Some("P-384")) => return self.offer_ec(Algorithm::P384, 48, offer),
            ("EC", Some("P-521")) => return self.offer_ec(Algorithm::P521, 66, offer),
            ("EC", Some("secp256k1" | "P-256K")) => return self.offer_ec(Algorithm::Secp256k1, 32, offer),
            ("EC" | "OKP", None) => return Err(Error::MalformedJwk),
            ("EC", _) => Algorithm::OtherCurve,
            ("OKP", Some("Ed25519")) => return self.offer_raw(Algorithm::Ed25519, offer),
            ("OKP", Some("X25519")) => return self.offer_raw(Algorithm::X25519, offer),
            ("OKP", Some("Ed448")) => Algorithm::Ed448,
            ("OKP", Some("X448")) => Algorithm::X448,
            _ => Algorithm::Other,
        };
        offer(Err(other.into()))
    }
}

pub(super) fn read(contents: &[u8], offer: &mut Offer<'_>) -> Result<(), Error> {
    let json = text::to_string(contents);
    let object = Object::parse(&json)?;
    let Some(set) = object.0.get("keys") else { return object.offer(offer) };
    let keys: Vec<&RawValue> = serde_json::from_str(set.get()).map_err(|_| Error::MalformedJwk)?;
    keys.into_iter().try_for_each(|key| Object::parse(key.get())?.offer(offer))
}
