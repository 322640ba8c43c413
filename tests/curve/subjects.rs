//! One interface to declared and run-time curves, so that each test covers both.

use crate::common::rng::Stuck;
use crate::curve::reference::{Point, Reference};
use num_bigint::BigUint;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512, digest::block_api::BlockSizeUser};
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::LazyLock;
use twinlane::curve::ecdsa::signature::hazmat::PrehashVerifier;
use twinlane::curve::ecdsa::{EcdsaCurve, Signature, VerifyingKey, hazmat};
use twinlane::curve::elliptic_curve::ops::{LinearCombination, MulByGeneratorVartime};
use twinlane::curve::elliptic_curve::sec1::{FromSec1Point, ToSec1Point};
use twinlane::curve::elliptic_curve::{FieldBytes, PrimeField, PublicKey, SecretKey};
use twinlane::curve::{self, DeclaredCurve, ProjectivePoint, Scalar, runtime};

twinlane::prime_field! {
    type BrainpoolBase = Fp<BrainpoolP>;
    modulus = "0xd35e472036bc4fb7e13c785ed201e065f98fcfa6f6f40def4f92b9ec7893ec28fcd412b1f1b32e27";
    generator = 5;
}
twinlane::prime_field! {
    type BrainpoolResidue = Fp<BrainpoolN>;
    modulus = "0xd35e472036bc4fb7e13c785ed201e065f98fcfa5b68f12a32d482ec7ee8658e98691555b44c59311";
    generator = 3;
}
twinlane::weierstrass_curve! {
    /// A user's curve, with no special coefficient, and shorter than its `Uint`.
    struct Brainpool;
    base = BrainpoolBase;
    residue = BrainpoolResidue;
    a = "0x3ee30b568fbab0f883ccebd46d3f3bb8a2a73513f5eb79da66190eb085ffa9f492f375a97d860eb4";
    b = "0x520883949dfdbc42d3ad198640688a6fe13f41349554b49acc31dccd884539816f5eb4ac8fb1f1a6";
    x = "0x43bd7e9afb53d8b85289bcc48ee5bfe6f20137d10a087eb6e7871e2a10a599c710af8d0d39e20611";
    y = "0x14fdd05545ec1cc8ab4093247f77275e0743ffed117182eaa9c77877aaac6ac7d35245d1692e8ee1";
    digest = Sha256;
}

/// Points are uncompressed SEC1, and scalars are as long as the order.
pub trait Library: Send + Sync {
    fn add(&self, p: &[u8], q: &[u8]) -> Vec<u8>;
    fn mul(&self, point: &[u8], scalar: &[u8], constant_time: bool) -> Vec<u8>;
    fn mul_generator(&self, scalar: &[u8]) -> Vec<u8>;
    /// `a * G + b * point`
    fn mul_add(&self, a: &[u8], b: &[u8], point: &[u8]) -> Vec<u8>;
    /// None where the interface has no such sum.
    fn sum_of_multiples(&self, terms: &[(Vec<u8>, Vec<u8>)]) -> Option<Vec<u8>>;
    fn recode_public_key(&self, sec1: &[u8], compress: bool) -> Option<Vec<u8>>;
    fn recode_secret_key(&self, bytes: &[u8]) -> Option<Vec<u8>>;
    fn diffie_hellman(&self, key: &[u8], peer: &[u8]) -> Vec<u8>;
    /// With a `hedge`, the nonce's seed also takes a scalar's length of that byte.
    fn sign(&self, hash: &str, key: &[u8], digest: &[u8], hedge: Option<u8>) -> Vec<u8>;
    fn verify(&self, key: &[u8], digest: &[u8], signature: &[u8]) -> bool;
    fn der_of(&self, signature: &[u8]) -> Vec<u8>;
    fn parse_der(&self, der: &[u8]) -> Option<Vec<u8>>;
}

pub struct Subject {
    pub name: &'static str,
    pub reference: Reference,
    pub library: Box<dyn Library>,
}

impl Deref for Subject {
    type Target = Reference;

    fn deref(&self) -> &Reference {
        &self.reference
    }
}

impl Subject {
    /// s as the curve's signer leaves it.
    pub fn conventional(&self, s: BigUint) -> BigUint {
        if self.name == "secp256k1" { self.low(s) } else { s }
    }

    /// The library's public key, for tests of other things.
    pub fn public_key(&self, key: &BigUint) -> Vec<u8> {
        self.library.mul_generator(&self.scalar_bytes(key))
    }

    pub fn point(&self, sec1: &[u8]) -> Point {
        let (x, y) = sec1[1..].split_at(sec1.len() / 2);
        (sec1 != [0]).then(|| (BigUint::from_bytes_be(x), BigUint::from_bytes_be(y)))
    }
}

pub static SUBJECTS: LazyLock<Vec<Subject>> = LazyLock::new(|| {
    let declared: [(&str, Box<dyn Library>); 7] = [
        ("P-192", Box::new(Declared::<curve::p192::NistP192>(PhantomData))),
        ("P-256", Box::new(Declared::<curve::p256::NistP256>(PhantomData))),
        ("P-384", Box::new(Declared::<curve::p384::NistP384>(PhantomData))),
        ("P-521", Box::new(Declared::<curve::p521::NistP521>(PhantomData))),
        ("secp256k1", Box::new(Declared::<curve::secp256k1::Secp256k1>(PhantomData))),
        ("numsp256d1", Box::new(Declared::<curve::numsp256d1::NumsP256d1>(PhantomData))),
        ("brainpoolP320r1", Box::new(Declared::<Brainpool>(PhantomData))),
    ];
    // The shortest field, an order longer than its field, p = 1 mod 4, the three BN curves and the longest field.
    let at_run_time = ["secp128r1", "secp160r1", "P-224", "bn254_b22", "bn384_b12", "bn510_b23", "bn638"]
        .map(|name| (name, Box::new(Reference::named(name).at_run_time().expect(name)) as Box<dyn Library>));
    let subject = |(name, library)| Subject { name, reference: Reference::named(name), library };
    declared.into_iter().chain(at_run_time).map(subject).collect()
});

pub fn subject(name: &str) -> &'static Subject {
    SUBJECTS.iter().find(|subject| subject.name == name).expect(name)
}

pub fn built_in() -> &'static [Subject] {
    &SUBJECTS[..6]
}

/// Calls a generic function with the named hash.
macro_rules! with_hash {
    ($hash:expr, $function:ident$(::<$curve:ty>)?($($argument:expr),*)) => {
        match $hash {
            "SHA-224" => $function::<Sha224, $($curve)?>($($argument),*),
            "SHA-256" => $function::<Sha256, $($curve)?>($($argument),*),
            "SHA-384" => $function::<Sha384, $($curve)?>($($argument),*),
            "SHA-512" => $function::<Sha512, $($curve)?>($($argument),*),
            other => panic!("no hash is called {other}"),
        }
    };
}

pub fn digest(hash: &str, message: &[u8]) -> Vec<u8> {
    fn digest<D: Digest>(message: &[u8]) -> Vec<u8> {
        D::digest(message).to_vec()
    }
    with_hash!(hash, digest(message))
}

struct Declared<C>(PhantomData<C>);

fn point<C: DeclaredCurve>(sec1: &[u8]) -> ProjectivePoint<C> {
    // Adding the identity gives the point a Z other than 1.
    ProjectivePoint::from_sec1_bytes(sec1).unwrap() + ProjectivePoint::IDENTITY
}

fn scalar<C: DeclaredCurve>(bytes: &[u8]) -> Scalar<C> {
    Scalar::from_repr(FieldBytes::<C>::try_from(bytes).unwrap()).unwrap()
}

fn sec1<C: DeclaredCurve>(point: ProjectivePoint<C>) -> Vec<u8> {
    point.to_sec1_point(false).as_bytes().to_vec()
}

impl<C: DeclaredCurve + EcdsaCurve> Library for Declared<C>
where
    curve::ecdsa::der::MaxSize<C>: curve::elliptic_curve::array::ArraySize,
    <C::FieldBytesSize as std::ops::Add>::Output: std::ops::Add<curve::ecdsa::der::MaxOverhead>,
{
    fn add(&self, p: &[u8], q: &[u8]) -> Vec<u8> {
        sec1(point::<C>(p) + point(q))
    }

    fn mul(&self, base: &[u8], k: &[u8], constant_time: bool) -> Vec<u8> {
        let (base, k) = (point::<C>(base), scalar(k));
        sec1(if constant_time { base * k } else { base.mul_vartime(&k) })
    }

    fn mul_generator(&self, k: &[u8]) -> Vec<u8> {
        sec1(ProjectivePoint::<C>::mul_by_generator(&scalar(k)))
    }

    fn mul_add(&self, a: &[u8], b: &[u8], base: &[u8]) -> Vec<u8> {
        sec1(ProjectivePoint::<C>::mul_by_generator_and_mul_add_vartime(&scalar(a), &scalar(b), &point(base)))
    }

    fn sum_of_multiples(&self, terms: &[(Vec<u8>, Vec<u8>)]) -> Option<Vec<u8>> {
        let terms: Vec<_> = terms.iter().map(|(base, k)| (point::<C>(base), scalar(k))).collect();
        Some(sec1(ProjectivePoint::lincomb_vartime(terms.as_slice())))
    }

    fn recode_public_key(&self, sec1: &[u8], compress: bool) -> Option<Vec<u8>> {
        Some(PublicKey::<C>::from_sec1_bytes(sec1).ok()?.to_sec1_point(compress).as_bytes().to_vec())
    }

    fn recode_secret_key(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        Some(SecretKey::<C>::from_slice(bytes).ok()?.to_bytes().to_vec())
    }

    fn diffie_hellman(&self, key: &[u8], peer: &[u8]) -> Vec<u8> {
        let (key, peer) = (SecretKey::<C>::from_slice(key).unwrap(), PublicKey::from_sec1_bytes(peer).unwrap());
        key.diffie_hellman(&peer).raw_secret_bytes().to_vec()
    }

    fn sign(&self, hash: &str, key: &[u8], digest: &[u8], hedge: Option<u8>) -> Vec<u8> {
        fn sign<D: Digest + BlockSizeUser, C: DeclaredCurve + EcdsaCurve>(
            key: &[u8],
            digest: &[u8],
            extra: &[u8],
        ) -> Vec<u8> {
            let key = SecretKey::<C>::from_slice(key).unwrap().to_nonzero_scalar();
            hazmat::sign_prehashed_rfc6979::<C, D>(&key, digest, extra).0.to_vec()
        }
        with_hash!(hash, sign::<C>(key, digest, &hedge.map_or(vec![], |byte| vec![byte; key.len()])))
    }

    fn verify(&self, key: &[u8], digest: &[u8], signature: &[u8]) -> bool {
        let key = VerifyingKey::<C>::from_sec1_bytes(key).unwrap();
        Signature::<C>::from_slice(signature).and_then(|signature| key.verify_prehash(digest, &signature)).is_ok()
    }

    fn der_of(&self, signature: &[u8]) -> Vec<u8> {
        Signature::<C>::from_slice(signature).unwrap().to_der().as_bytes().to_vec()
    }

    fn parse_der(&self, der: &[u8]) -> Option<Vec<u8>> {
        Some(Signature::<C>::from_der(der).ok()?.to_vec())
    }
}

fn runtime_point<'c>(curve: &'c runtime::Curve, sec1: &[u8]) -> runtime::Point<'c> {
    runtime::Point::from_sec1(curve, sec1).unwrap().add(&curve.identity()).unwrap()
}

impl Library for runtime::Curve {
    fn add(&self, p: &[u8], q: &[u8]) -> Vec<u8> {
        runtime_point(self, p).add(&runtime_point(self, q)).unwrap().to_sec1(false).to_vec()
    }

    fn mul(&self, base: &[u8], k: &[u8], constant_time: bool) -> Vec<u8> {
        let base = runtime_point(self, base);
        if constant_time { base.mul(k) } else { base.mul_vartime(k) }.to_sec1(false).to_vec()
    }

    fn mul_generator(&self, k: &[u8]) -> Vec<u8> {
        self.generator().mul(k).to_sec1(false).to_vec()
    }

    fn mul_add(&self, a: &[u8], b: &[u8], base: &[u8]) -> Vec<u8> {
        runtime_point(self, base).mul_add_generator_vartime(a, b).to_sec1(false).to_vec()
    }

    fn sum_of_multiples(&self, _: &[(Vec<u8>, Vec<u8>)]) -> Option<Vec<u8>> {
        None
    }

    fn recode_public_key(&self, sec1: &[u8], compress: bool) -> Option<Vec<u8>> {
        Some(runtime::PublicKey::from_sec1(self, sec1).ok()?.to_sec1(compress).to_vec())
    }

    fn recode_secret_key(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        Some(runtime::SecretKey::from_bytes(self, bytes).ok()?.to_bytes().as_bytes().to_vec())
    }

    fn diffie_hellman(&self, key: &[u8], peer: &[u8]) -> Vec<u8> {
        let peer = runtime::PublicKey::from_sec1(self, peer).unwrap();
        runtime::SecretKey::from_bytes(self, key).unwrap().diffie_hellman(&peer).unwrap().as_bytes().to_vec()
    }

    fn sign(&self, hash: &str, key: &[u8], digest: &[u8], hedge: Option<u8>) -> Vec<u8> {
        fn sign<D: Digest + BlockSizeUser>(key: &runtime::SecretKey, digest: &[u8], hedge: Option<u8>) -> Vec<u8> {
            let signature = match hedge {
                Some(byte) => key.sign_prehash_with_rng::<D, _>(&mut Stuck(byte), digest),
                None => key.sign_prehash::<D>(digest),
            };
            signature.unwrap().to_bytes().to_vec()
        }
        with_hash!(hash, sign(&runtime::SecretKey::from_bytes(self, key).unwrap(), digest, hedge))
    }

    fn verify(&self, key: &[u8], digest: &[u8], signature: &[u8]) -> bool {
        let key = runtime::PublicKey::from_sec1(self, key).unwrap();
        runtime::Signature::from_bytes(self, signature)
            .and_then(|signature| key.verify_prehash(digest, &signature))
            .is_ok()
    }

    fn der_of(&self, signature: &[u8]) -> Vec<u8> {
        runtime::Signature::from_bytes(self, signature).unwrap().to_der().to_vec()
    }

    fn parse_der(&self, der: &[u8]) -> Option<Vec<u8>> {
        Some(runtime::Signature::from_der(self, der).ok()?.to_bytes().to_vec())
    }
}
